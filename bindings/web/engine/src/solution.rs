//! The page's Solve screen: a dial puzzle's answer step by step, or the proof that there is none.

use puztab::dials::{Proof, State, Step, Typed};
use serde::Serialize;

use crate::Refusal;
use crate::workspace::Workspace;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Solved {
    /// The number of moves, or `None` if the state is impossible.
    length: Option<u64>,
    /// Why the state is impossible, if it is.
    proof: Option<Proof>,
    steps: Vec<Step>,
    /// The first step's sentence with no word of turning the puzzle over, since a player may face either side.
    hint: Option<String>,
}

impl Workspace {
    pub fn solve(&mut self, state: &State) -> Result<Solved, Refusal> {
        let typed = Typed::from(state.clone());
        let report = self.solver.report_on(&typed)?;
        let length = report.answer().length();
        let proof = report.proof();
        let steps = Vec::from_iter(report.steps());
        let first = steps.first().map(|step| self.solver.definition().make(state, step.play)).transpose()?;
        Ok(Solved { length, proof, steps, hint: first.map(|step| step.sentence) })
    }
}
