//! A dial puzzle's answer, step by step.

use puztab::dials::{self, Form, Play, State, Turn};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Refusal;
use crate::desk::Desk;

/// A [`Play`], as the page has it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Move {
    index: usize,
    times: i32,
}

impl From<Move> for Play {
    fn from(Move { index, times }: Move) -> Self {
        Self { of_move: index, times }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ClockTurn {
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
struct Step {
    #[serde(flatten)]
    made: Move,
    word: String,
    sentence: String,
    after: State,
    turn: Option<ClockTurn>,
}

impl From<dials::Step> for Step {
    fn from(dials::Step { play, word, sentence, after, turn, .. }: dials::Step) -> Self {
        let made = Move { index: play.of_move, times: play.times };
        Self { made, word, sentence, after, turn: turn.map(ClockTurn::from) }
    }
}

#[derive(Serialize)]
pub struct Solved {
    report: Value,
    proof: Option<String>,
    steps: Vec<Step>,
}

impl Desk {
    pub fn solve(&mut self, state: &State) -> Result<Solved, Refusal> {
        let report = self.solver.report(state, None, Form::Moves)?;
        Ok(Solved {
            report: crate::value(&report)?,
            proof: report.proof(),
            steps: report.steps().map(Step::from).collect(),
        })
    }
}
