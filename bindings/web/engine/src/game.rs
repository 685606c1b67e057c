//! The page's Play screen: the optimal lengths on offer, dealing a state, and making the player's moves.

use puztab::dials::{Play, State, Step};
use puztab::{Draw, Pool};
use serde::Serialize;

use crate::Refusal;
use crate::workspace::Workspace;

/// A puzzle with up to this many states has its lengths counted exactly, which takes a moment at most.
const MOST_COUNTED_STATES: u64 = 1 << 25;
/// How many random states of a larger puzzle are solved to find a long answer.
const SAMPLES: u64 = 6;

/// The optimal lengths that a game can have. Every length from 1 to `longest` has a state.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Lengths {
    longest: u32,
    /// Whether it is known that no state needs more than `longest` moves.
    is_exact: bool,
}

/// A game after the player's moves so far.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Played {
    pub start: State,
    /// The moves that count: all but those that are blocked, are a whole turn, or come after the goal.
    pub steps: Vec<Step>,
    /// Why the last blocked move cannot be made.
    blocked: Option<String>,
    is_solved: bool,
}

impl Workspace {
    pub fn lengths(&mut self) -> Result<Lengths, Refusal> {
        let positions = self.solver.definition().positions();
        let states = positions.iter().fold(1, |states: u64, &more| states.saturating_mul(more.into()));
        if states <= MOST_COUNTED_STATES {
            let longest = self.solver.distribution()?.counts().len().saturating_sub(1) as u32;
            return Ok(Lengths { longest, is_exact: true });
        }
        // With stops, drawing even one state goes through all of them.
        let samples = if self.solver.definition().has_stops() { 0 } else { SAMPLES };
        // Each state is drawn by itself, so that one that is past the search limit is only left out.
        let length =
            |seed| Some(self.solver.draw(&Draw::from_pool(Pool::Solvable, 1, seed)).ok()?.pop()?.length);
        let longest = (0..samples).filter_map(length).max();
        Ok(Lengths { longest: longest.unwrap_or(1) as u32, is_exact: false })
    }

    /// A random state, as typed, of this optimal length; or of the longest known, if this one has none.
    pub fn deal(&mut self, length: u64, seed: u64) -> Result<String, Refusal> {
        let of_length = |length| Draw::new(length..=length, 1, seed);
        let mut picked = self.solver.draw(&of_length(length))?;
        if picked.is_empty() {
            let longest = self.lengths()?.longest;
            picked = self.solver.draw(&of_length(longest.max(1).into()))?;
        }
        let first = picked.first().ok_or_else(|| Refusal::of("no move of this puzzle changes anything"))?;
        self.write(&first.puzzle)
    }

    pub fn play(&self, start: &str, moves: &[Play]) -> Result<Played, Refusal> {
        let start = self.read_written(start)?;
        let definition = self.solver.definition();
        let goal = definition.goal();
        let mut state = start.clone();
        let mut steps = Vec::new();
        let mut blocked = None;
        for &made in moves {
            if goal.is_met_by(&state) {
                break;
            }
            match definition.make(&state, made) {
                // A player who turns a move all the way round has taken it back.
                Ok(step) if definition.has_any_amount() && step.after == state => {}
                Ok(step) => {
                    state.clone_from(&step.after);
                    steps.push(step);
                }
                Err(error) => blocked = Some(error.to_string()),
            }
        }
        Ok(Played { start, steps, blocked, is_solved: goal.is_met_by(&state) })
    }
}
