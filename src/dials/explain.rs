//! The facts of a dial puzzle that its author asks after: how many states can be solved, which moves
//! change nothing, and how many optimal answers a state has.

use std::fmt;

use num_bigint::BigUint;
use serde::Serialize;

use super::direct::Optimum;
use super::forms::counts;
use super::witness::Witness;
use super::{Solver, State};
use crate::Status;
use crate::error::{Error, Result};
use crate::text::counted;

/// The quiet patterns that the text shows.
const MOST_SHOWN: usize = 8;

/// It serialises as the JSON object of the manual, and displays for people.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// Whether the state can be solved. With no state it is solved.
    pub status: Status,
    /// The puzzle's name.
    pub puzzle: String,
    /// The number of all states, in decimal.
    pub states: String,
    /// The number of states that can reach the goal, in decimal.
    pub solvable: String,
    /// Counts of moves that change nothing, and generate all such. There are none with stops.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quiet: Option<Vec<Vec<i32>>>,
    /// The length of the state's optimal answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u64>,
    /// How many different optimal counts the state has. There is no such number with stops.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optimal_answers: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    witness: Option<Witness>,
    #[serde(skip)]
    paragraphs: Vec<String>,
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.paragraphs.join("\n\n"))
    }
}

fn product(factors: impl IntoIterator<Item = u32>) -> BigUint {
    factors.into_iter().product()
}

impl Solver {
    /// Explains the puzzle, and one `state` of it if that is given.
    pub fn explain(&mut self, state: Option<&State>) -> Result<Explanation> {
        let states = product(self.definition().positions().iter().map(|&positions| positions.into()));
        let moves_commute = self.definition().rules().moves_commute();
        let solvable = if moves_commute {
            product(self.model.direct().group.basis().iter().map(|pivot| pivot.radix))
        } else {
            self.count_solvable()?.into()
        };
        let share = match &states / &solvable {
            _ if states == solvable => "all of them".into(),
            each if &each * &solvable == states => format!("{solvable} of them, or 1 in {each},"),
            _ => format!("{solvable} of them"),
        };
        let name = self.definition().name();
        let mut explanation = Explanation {
            paragraphs: vec![format!("{name} has {states} states, and {share} can be solved.")],
            status: Status::Solved,
            puzzle: name.into(),
            states: states.to_string(),
            solvable: solvable.to_string(),
            quiet: None,
            length: None,
            optimal_answers: None,
            reason: None,
            witness: None,
        };
        if moves_commute {
            self.explain_quiet(&mut explanation);
        }
        state.map_or(Ok(()), |state| self.explain_state(state, &mut explanation)).map(|()| explanation)
    }

    fn count_solvable(&mut self) -> Result<u64> {
        let stats = match self.definition().rules().can_have_table() {
            true => self.stats()?,
            // What a play costs has no bearing on where it leads.
            false => Self::new(self.probe.tables(), self.definition().charged_per_play()).stats()?,
        };
        Ok(stats.histogram.iter().sum())
    }

    fn explain_quiet(&self, explanation: &mut Explanation) {
        let definition = self.definition();
        let group = &self.model.group;
        let signed = |row: &[u32]| {
            row.iter()
                .zip(group.orders())
                .map(|(&count, &order)| definition.rules().metric.signed(count, order))
                .collect()
        };
        let mut quiet: Vec<Vec<i32>> = group.null_space().iter().map(|pivot| signed(&pivot.row)).collect();
        let ways = product(group.null_space().iter().map(|pivot| pivot.radix));
        explanation.paragraphs.push(match quiet.len() {
            0 => "Only whole circles of a move change nothing, so a solvable state has one solution to each goal.".into(),
            count => format!(
                "A solvable state has {ways} solutions to each goal. They differ by sums of {}, counts of moves that change nothing{}:",
                counted(count, "quiet pattern"),
                if count > MOST_SHOWN { format!("; these are the first {MOST_SHOWN}") } else { String::new() }
            ),
        });
        explanation
            .paragraphs
            .extend(quiet.iter().take(MOST_SHOWN).map(|counts| counts::rows(definition, counts).join("\n")));

        // A move may come full circle before every dial would.
        let is_early =
            |order: &u32| group.positions().iter().any(|&positions| !order.is_multiple_of(positions));
        for (circle, _) in group.circles().zip(group.orders()).filter(|(_, order)| is_early(order)) {
            quiet.push(circle.into_iter().map(|count| count as i32).collect());
        }
        explanation.quiet = Some(quiet);
    }

    fn explain_state(&mut self, state: &State, explanation: &mut Explanation) -> Result<()> {
        if self.definition().rules().moves_commute() {
            let optimum = self.count_optimal(state)?;
            let metric = self.definition().rules().metric;
            explanation.length = optimum.as_ref().map(|optimum| metric.length(&optimum.counts));
            explanation.optimal_answers = Some(optimum.map_or(0, |optimum| optimum.ties));
        } else {
            explanation.length = self.solve(state)?.length();
        }
        let paragraph = match (explanation.length, explanation.optimal_answers) {
            (Some(length), Some(answers)) => format!(
                "This state has {}, of {}.",
                counted(answers, "optimal answer"),
                counted(length, "move")
            ),
            (Some(length), None) => format!("This state takes {}.", counted(length, "move")),
            (None, _) => {
                explanation.status = Status::Impossible;
                explanation.witness = self.witness(state);
                format!(
                    "This state is impossible: {}.",
                    explanation.reason.insert(self.reason(state, explanation.witness.as_ref()))
                )
            }
        };
        explanation.paragraphs.push(paragraph);
        Ok(())
    }

    /// A state's optimal answer and the exact number of such, if it has any.
    pub(super) fn count_optimal(&mut self, state: &State) -> Result<Option<Optimum>> {
        self.definition().check_state(state)?;
        let too_many = || {
            Error::limit(
                "the optimal answers cannot be counted within the search limit; try fewer dials or moves",
            )
        };
        match self.solve_directly(state, u64::MAX).map_err(|_| too_many())? {
            Some(optimum) if optimum.ties == u128::MAX => Err(too_many()),
            optimum => Ok(optimum),
        }
    }
}
