//! A puzzle as the editor has it, to and from the definition that it stands for.

use puztab::dials::{self, Definition, Look};
use serde::{Deserialize, Serialize};

use crate::Refusal;

const LONGEST_NAME: usize = 64;

/// Moves, sizes and the goal have a value for every cell, holes included.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    #[serde(flatten)]
    kept: Kept,
    /// Each cell's positions, if they differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    sizes: Option<Vec<u16>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    symbols: Option<Vec<String>>,
    /// The names of the moves, if they are not numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    names: Option<Vec<String>>,
}

/// The keys that a draft and a definition have alike.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Kept {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    about: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    notation: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    look: Option<String>,
    /// It takes the place of the moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    press: Option<Press>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    wrap: Option<bool>,
}

#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
enum Press {
    Drawn(Vec<String>),
    Named(String),
}

#[derive(Serialize)]
struct File {
    name: String,
    dials: Option<usize>,
    board: Option<Vec<String>>,
    positions: Positions,
    symbols: Option<Vec<String>>,
    goal: Goal,
    reversible: bool,
    stops: bool,
    any_amount: bool,
    #[serde(flatten)]
    kept: Kept,
    #[serde(rename = "move", skip_serializing_if = "Vec::is_empty")]
    moves: Vec<Move>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Positions {
    All(u16),
    Each(Vec<u16>),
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

/// A definition's name is also a file's, so a title that is no such name goes under `about`.
fn name_for(title: &str) -> String {
    let words = title.split(|c: char| !c.is_ascii_alphanumeric() && !"_'’".contains(c));
    let words = words.map(|word| word.replace(['\'', '’'], "")).filter(|word| !word.is_empty());
    let name: String = Vec::from_iter(words).join("-").chars().take(LONGEST_NAME).collect();
    if name.is_empty() { "my-puzzle".into() } else { name }
}

fn counting_from(first: u16, positions: u16) -> Vec<String> {
    (0..positions).map(|position| (u32::from(first) + u32::from(position)).to_string()).collect()
}

impl Draft {
    /// The draft of a definition, given also the keys of its file.
    pub fn of(definition: &Definition, keys: toml::Table) -> Result<Self, Refusal> {
        let has_symbols = keys.contains_key("symbols");
        let mut kept: Kept = keys.try_into().map_err(Refusal::of)?;
        let title = kept.about.take_if(|about| name_for(about) == definition.name());

        if definition.look() == Look::Lock {
            kept.look = Some("lock".into());
        }
        let sizes = definition.positions();
        let cells = definition.cells();
        let rows = cells.iter().map(|cell| cell.row + 1).max().unwrap_or(1);
        let columns = cells.iter().map(|cell| cell.column + 1).max().unwrap_or(sizes.len());
        let mut dial_at = vec![None; rows * columns];
        for dial in 0..sizes.len() {
            dial_at[cells.get(dial).map_or(dial, |cell| cell.row * columns + cell.column)] = Some(dial);
        }

        let positions = sizes.iter().copied().max().unwrap_or(2);
        let labels = Vec::from_iter((0..positions).map(|position| definition.label(position)));
        let from_one = has_symbols && labels == counting_from(1, positions);
        let listed = if definition.has_presses() { Vec::new() } else { definition.turns() };
        let of_cells = |values: &[u16], hole| {
            Vec::from_iter(dial_at.iter().map(|dial: &Option<usize>| dial.map_or(hole, |dial| values[dial])))
        };
        let the_short_way = |turn: i32, size: u16| match i64::from(turn) {
            turn if !definition.has_stops() && 2 * turn > size.into() => turn - i64::from(size),
            turn => turn,
        };
        let turns_of_cells = |turns: &Vec<i32>| {
            Vec::from_iter(
                dial_at.iter().map(|dial| dial.map_or(0, |dial| the_short_way(turns[dial], sizes[dial]))),
            )
        };
        Ok(Self {
            name: title.unwrap_or_else(|| definition.name().into()),
            rows,
            columns,
            holes: (0..dial_at.len()).filter(|&cell| dial_at[cell].is_none()).collect(),
            positions,
            from_one,
            moves: listed.iter().map(turns_of_cells).collect(),
            goal: if let dials::Goal::State(goal) = definition.goal() {
                Some(of_cells(&goal, 0))
            } else {
                None
            },
            reversible: definition.is_reversible(),
            stops: definition.has_stops(),
            any_amount: definition.has_any_amount(),
            kept,
            sizes: sizes.iter().any(|&size| size != positions).then(|| of_cells(sizes, positions)),
            symbols: (has_symbols && !from_one).then_some(labels),
            names: (!listed.is_empty()).then(|| definition.move_names().into()),
        })
    }

    pub fn without_look(&self) -> Self {
        Self { kept: Kept { look: None, ..self.kept.clone() }, ..self.clone() }
    }

    fn of_dials<T: Copy>(&self, of_cells: &[T]) -> Vec<T> {
        let cells = of_cells.iter().enumerate();
        cells.filter(|(cell, _)| !self.holes.contains(cell)).map(|(_, &value)| value).collect()
    }

    fn listed_moves(&self) -> Vec<Move> {
        let name = |move_index: usize| {
            let given = self.names.as_ref().and_then(|names| names.get(move_index));
            given.cloned().unwrap_or_else(|| (move_index + 1).to_string())
        };
        let moves = self.moves.iter().enumerate();
        moves
            .map(|(move_index, turns)| Move { name: name(move_index), turns: self.of_dials(turns) })
            .collect()
    }

    pub fn to_toml(&self) -> Result<String, Refusal> {
        let has_presses = self.kept.press.is_some();
        let is_plain_row = self.rows == 1 && self.holes.is_empty() && !has_presses;
        let row = |row: usize| {
            (0..self.columns)
                .map(|column| if self.holes.contains(&(row * self.columns + column)) { '.' } else { '#' })
                .collect()
        };
        let name = name_for(&self.name);
        let title = Some(self.name.trim()).filter(|&title| title != name && !title.is_empty());
        let about = self.kept.about.clone().or(title.map(String::from));
        let file = File {
            name,
            dials: is_plain_row.then_some(self.columns),
            board: (!is_plain_row).then(|| (0..self.rows).map(row).collect()),
            positions: match &self.sizes {
                Some(sizes) => Positions::Each(self.of_dials(sizes)),
                None => Positions::All(self.positions),
            },
            symbols: self.symbols.clone().or_else(|| self.from_one.then(|| counting_from(1, self.positions))),
            goal: self.goal.as_ref().map_or(Goal::Same("same"), |goal| Goal::State(self.of_dials(goal))),
            reversible: self.reversible,
            stops: self.stops,
            any_amount: self.any_amount,
            kept: Kept { about, wrap: self.kept.wrap.filter(|_| has_presses), ..self.kept.clone() },
            moves: if has_presses { Vec::new() } else { self.listed_moves() },
        };
        toml::to_string(&file).map_err(Refusal::of)
    }
}
