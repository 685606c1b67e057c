//! What was asked, as JSON: the puzzle's name, the state, the goal, and every rule that was stated beside the
//! name. A batch reads those keys back as the same puzzle.

use serde::Serialize;

use crate::dials::notation::definition::moves;
use crate::dials::notation::definition::schema::{PositionsEntry, PressEntry};
use crate::dials::rules::{Amounts, Board, Definition, Goal, Moves, Press, State, Symbols, uniform};

#[derive(Serialize)]
struct Question<'a> {
    puzzle: &'a str,
    state: &'a State,
    goal: &'a Goal,
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    press: Option<PressEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    edges: Option<Vec<[u32; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turns: Option<TurnsEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    positions: Option<PositionsEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    symbols: Option<&'a [String]>,
    #[serde(skip_serializing_if = "is_off")]
    wrap: bool,
    #[serde(skip_serializing_if = "is_off")]
    reversible: bool,
    #[serde(skip_serializing_if = "is_off")]
    stops: bool,
    #[serde(skip_serializing_if = "is_off")]
    any_amount: bool,
}

/// The most amounts that are written out, zeros and all.
const MOST_AMOUNTS: usize = 1 << 22;

#[derive(Serialize)]
#[serde(untagged)]
enum TurnsEntry {
    Amounts(Vec<Vec<i64>>),
    Typed(String),
}

impl TurnsEntry {
    fn of(turns: &[Amounts], dials: usize) -> Self {
        match turns.len().saturating_mul(dials) {
            ..=MOST_AMOUNTS => {
                Self::Amounts(turns.iter().map(|amounts| moves::for_every_dial(amounts, dials)).collect())
            }
            _ => Self::Typed(moves::written(turns, dials)),
        }
    }
}

fn is_off(switch: &bool) -> bool {
    !switch
}

impl Definition {
    /// The keys of a report's JSON that say what was asked: `puzzle`, `state`, `goal` and each stated rule.
    /// The goal is the puzzle's own unless another is given.
    pub fn question<'a>(&'a self, state: &'a State, goal: Option<&'a Goal>) -> impl Serialize {
        let (spec, stated) = (&*self.spec, &self.stated);
        let (press, turns) = match &spec.moves {
            Moves::Press(Press::Cross) => {
                (stated.press.as_ref().map(|_| PressEntry::Named("cross".into())), None)
            }
            Moves::Press(_) => (stated.press.clone().map(PressEntry::Drawn), None),
            Moves::Listed { turns, .. } => {
                (None, stated.turns.then(|| TurnsEntry::of(turns, spec.positions.len())))
            }
            Moves::Graph(_) => (None, None),
        };
        let positions = || match uniform(&spec.positions) {
            Some(all) => PositionsEntry::All(all.into()),
            None => PositionsEntry::Each(spec.positions.iter().map(|&each| each.into()).collect()),
        };
        Question {
            puzzle: self.name(),
            state,
            goal: goal.unwrap_or(&self.rules.goal),
            grid: self.grid().filter(|_| stated.grid).map(|grid| [grid.rows, grid.columns]),
            cells: spec.board.as_ref().filter(|_| stated.cells).map(Board::drawing),
            press,
            edges: spec.graph().filter(|_| stated.edges).map(|graph| graph.pairs().collect()),
            turns,
            positions: stated.positions.then(positions),
            symbols: spec.symbols.as_ref().filter(|_| stated.symbols).map(Symbols::all),
            wrap: stated.wrap,
            reversible: stated.reversible,
            stops: stated.stops,
            any_amount: stated.any_amount,
        }
    }
}
