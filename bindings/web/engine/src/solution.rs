//! A dial puzzle's answer, step by step.

use puztab::dials::{self, Play, State, Turn, Typed};
use serde::{Deserialize, Serialize};

use crate::Refusal;
use crate::workspace::Workspace;

/// A [`Play`], as the page has it.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Move {
    index: usize,
    times: i32,
}

impl From<Move> for Play {
    fn from(Move { index, times }: Move) -> Self {
        Self { move_index: index, times }
    }
}

/// A move of Rubik's Clock. Corners go upper left, upper right, lower left, lower right.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ClockTurn {
    is_on_back: bool,
    pins_up: [bool; 4],
    wheel: usize,
    hours: i32,
    word: String,
}

impl From<Turn> for ClockTurn {
    fn from(turn: Turn) -> Self {
        let Turn { is_on_back, hours, .. } = turn;
        Self { is_on_back, pins_up: turn.pins_up(), wheel: turn.wheel(), hours, word: turn.word() }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Step {
    #[serde(flatten)]
    made: Move,
    word: String,
    sentence: String,
    after: Vec<u16>,
    turn: Option<ClockTurn>,
}

impl From<dials::Step> for Step {
    fn from(dials::Step { play, word, sentence, after, turn, .. }: dials::Step) -> Self {
        let made = Move { index: play.move_index, times: play.times };
        Self { made, word, sentence, after: after.to_vec(), turn: turn.map(ClockTurn::from) }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Solved {
    /// An impossible state has none.
    length: Option<u32>,
    /// Why it is impossible, and the weight that this gives each dial.
    reason: Option<String>,
    weights: Vec<u32>,
    steps: Vec<Step>,
    /// The first step by itself, for a player who may be facing either side.
    hint: Option<String>,
}

/// What the page needs of a report's JSON.
#[derive(Deserialize)]
struct Keys {
    length: Option<u32>,
    reason: Option<String>,
    witness: Option<Witness>,
}

#[derive(Deserialize)]
struct Witness {
    weights: Vec<u32>,
}

impl Workspace {
    pub fn solve(&mut self, state: &State) -> Result<Solved, Refusal> {
        let typed = Typed::from(state.clone());
        let report = self.solver.report_on(&typed)?;
        let Keys { length, reason, witness } =
            serde_json::to_value(&report).and_then(serde_json::from_value).map_err(Refusal::of)?;
        let reason = report.proof().or(reason);
        let steps: Vec<Step> = report.steps().map(Step::from).collect();
        let hint =
            steps.first().map(|step| self.solver.definition().make(state, step.made.into())).transpose()?;
        let weights = witness.map(|witness| witness.weights).unwrap_or_default();
        Ok(Solved { length, reason, weights, steps, hint: hint.map(|step| step.sentence) })
    }
}
