//! The page's Solve screen: a dial puzzle's answer step by step, or the proof that there is none.

use puztab::dials::{Proof, State, Step, Typed};
use serde::Serialize;

use crate::Refusal;
use crate::workspace::Workspace;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Solved {
    /// The number of moves, or `None` if the state is impossible.
    pub length: Option<u64>,
    /// If the answer is not proved shortest, the fewest moves that any answer could have.
    pub lower_bound: Option<u64>,
    /// Why the state is impossible, if it is.
    proof: Option<Proof>,
    pub steps: Vec<Step>,
}

impl Workspace {
    pub fn solve(&mut self, state: &State) -> Result<Solved, Refusal> {
        let typed = Typed::from(state.clone());
        let report = self.solver.report_on(&typed)?;
        let answer = report.answer();
        Ok(Solved {
            length: answer.length(),
            // A bound that equals the length proves it, though the search has not settled the tie.
            lower_bound: answer.lower_bound().filter(|&bound| Some(bound) != answer.length()),
            proof: report.proof(),
            steps: report.steps().collect(),
        })
    }
}
