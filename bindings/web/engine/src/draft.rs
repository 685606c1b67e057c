//! A puzzle as it is described by tapping, and the definition that it stands for.

use serde::{Deserialize, Serialize};

use crate::Refusal;

const MOST_ACROSS: usize = 12;

/// Moves and the goal have a value for every cell, holes included.
#[derive(Clone, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    name: String,
    rows: usize,
    columns: usize,
    holes: Vec<usize>,
    positions: u16,
    /// Whether positions are shown from 1 instead of from 0.
    from_one: bool,
    moves: Vec<Vec<i64>>,
    /// `None` asks for all dials equal.
    goal: Option<Vec<u16>>,
    reversible: bool,
    stops: bool,
    any_amount: bool,
}

#[derive(Serialize)]
struct File<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    dials: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Vec<String>>,
    positions: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    symbols: Option<Vec<String>>,
    goal: Goal,
    reversible: bool,
    stops: bool,
    any_amount: bool,
    #[serde(rename = "move")]
    moves: Vec<Move>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Goal {
    State(Vec<u16>),
    Same(&'static str),
}

#[derive(Serialize)]
struct Move {
    name: String,
    turns: Vec<i64>,
}

impl Draft {
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        let fits = |draft: &Self| {
            let sides_fit = [draft.rows, draft.columns].iter().all(|side| (1..=MOST_ACROSS).contains(side));
            let mut lengths = draft.moves.iter().map(Vec::len).chain(draft.goal.as_ref().map(Vec::len));
            sides_fit
                && !draft.moves.is_empty()
                && draft.positions >= 2
                && lengths.all(|length| length == draft.rows * draft.columns)
        };
        serde_json::from_str(text)
            .ok()
            .filter(fits)
            .ok_or_else(|| Refusal("the rules in the link are cut short or changed".into()))
    }

    fn of_dials<T: Copy>(&self, of_cells: &[T]) -> Vec<T> {
        of_cells
            .iter()
            .enumerate()
            .filter(|(cell, _)| !self.holes.contains(cell))
            .map(|(_, &value)| value)
            .collect()
    }

    pub fn to_toml(&self) -> Result<String, Refusal> {
        let is_plain_row = self.rows == 1 && self.holes.is_empty();
        let row = |row: usize| {
            (0..self.columns)
                .map(|column| if self.holes.contains(&(row * self.columns + column)) { '.' } else { '#' })
                .collect()
        };
        let file = File {
            name: &self.name,
            dials: is_plain_row.then_some(self.columns),
            board: (!is_plain_row).then(|| (0..self.rows).map(row).collect()),
            positions: self.positions,
            symbols: self
                .from_one
                .then(|| (1..=self.positions).map(|position| position.to_string()).collect()),
            goal: self.goal.as_ref().map_or(Goal::Same("same"), |goal| Goal::State(self.of_dials(goal))),
            reversible: self.reversible,
            stops: self.stops,
            any_amount: self.any_amount,
            moves: (1..)
                .zip(&self.moves)
                .map(|(number, turns): (usize, _)| Move {
                    name: number.to_string(),
                    turns: self.of_dials(turns),
                })
                .collect(),
        };
        toml::to_string(&file).map_err(|error| Refusal(error.to_string()))
    }
}
