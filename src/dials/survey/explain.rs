//! Explains a dial puzzle to its author: how many states can be solved, which counts of moves change nothing
//! (the *quiet patterns*), and how many optimal answers a state has.

use std::fmt;

use num_bigint::BigUint;
use serde::Serialize;

use crate::dials::notation::answer::appended;
use crate::dials::notation::answer::counts::{self, Layout};
use crate::dials::rules::State;
use crate::dials::solve::linear::echelon::radices;
use crate::dials::solve::linear::witness::Witness;
use crate::dials::solve::search::{Found, Optimum};
use crate::dials::solver::Solver;
use crate::error::{Error, Result};
use crate::text::{counted, product_in_words};
use crate::{Remedy, Status, limits};

/// The most quiet patterns that the text shows.
const MOST_SHOWN: usize = 8;

/// What [`Solver::explain`] finds. It serialises as the JSON object of the manual, and displays as prose.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// Whether the state can be solved; [`Status::Solved`] if no state was given.
    pub status: Status,
    /// The puzzle's name.
    pub puzzle: String,
    /// The number of all states, in decimal.
    pub states: String,
    /// The number of states that can reach the goal, in decimal.
    pub solvable: String,
    /// The number of solutions that each solvable state has to one goal, in decimal. `None` with stops.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<String>,
    /// Quiet patterns: counts of moves that change nothing, and whose sums give all such counts. `None` with stops.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quiet: Option<Vec<Vec<i32>>>,
    /// The length of the state's optimal answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u64>,
    /// How many optimal answers the state has, told apart by their counts. `None` with stops, or with no state.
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

fn product(factors: &[u32]) -> BigUint {
    factors.chunk_by(u32::eq).map(|alike| BigUint::from(alike[0]).pow(alike.len() as u32)).product()
}

impl Solver {
    /// Explains the puzzle, and one `state` of it if that is given.
    pub fn explain(&mut self, state: Option<&State>) -> Result<Explanation> {
        let all = self.count_states()?;
        let moves_commute = self.definition().rules().moves_commute();
        let positions =
            Vec::from_iter(self.definition().positions().iter().map(|&positions| positions.into()));
        // The solvable states, in digits and in words, and in how many states there is one of them.
        let (reaching, in_words, each) = if moves_commute {
            let system = self.model.system()?;
            let (solvable, strides) = (system.solvable(self.definition().positions()), system.strides());
            (&all / product(&strides), product_in_words(&solvable), Some(product_in_words(&strides)))
        } else {
            let reaching = self.count_solvable()?;
            let each = (&all % &reaching == BigUint::ZERO).then(|| (&all / &reaching).to_string());
            (reaching.clone(), reaching.to_string(), each)
        };
        let states = all.to_string();
        let solvable = if reaching == all { states.clone() } else { reaching.to_string() };
        let share = match each {
            _ if reaching == all => "all of them".into(),
            Some(each) => format!("{in_words} of them, or 1 in {each},"),
            None => format!("{in_words} of them"),
        };
        let name = self.definition().name();
        let mut explanation = Explanation {
            paragraphs: vec![format!(
                "{name} has {} states, and {share} can be solved.",
                product_in_words(&positions)
            )],
            status: Status::Solved,
            puzzle: name.into(),
            states,
            solvable,
            solutions: None,
            quiet: None,
            length: None,
            optimal_answers: None,
            reason: None,
            witness: None,
        };
        if moves_commute {
            self.explain_quiet(&mut explanation)?;
        }
        state.map_or(Ok(()), |state| self.explain_state(state, &mut explanation)).map(|()| explanation)
    }

    fn count_states(&self) -> Result<BigUint> {
        let positions = self.definition().positions();
        let bits: u64 =
            positions.iter().map(|positions| u64::from(positions.next_power_of_two().ilog2())).sum();
        if bits > limits::STATE_BITS {
            return Err(Error::limit(format_args!(
                "the number of states is past the limit of {} bits; use fewer cells or positions",
                limits::STATE_BITS
            )));
        }
        Ok(product(&Vec::from_iter(positions.iter().map(|&positions| positions.into()))))
    }

    fn count_solvable(&mut self) -> Result<BigUint> {
        let stats = match self.definition().rules().can_have_table() {
            true => self.count_each_state()?,
            // What a play costs has no bearing on where it leads.
            false => {
                Self::with_handle(self.handle.for_another_puzzle(), self.definition().charged_per_play())
                    .count_each_state()?
            }
        };
        Ok(stats.histogram.iter().sum())
    }

    fn explain_quiet(&self, explanation: &mut Explanation) -> Result<()> {
        let definition = self.definition();
        let rules = definition.rules();
        let (solutions, patterns) = self.quiet_patterns()?;
        let orders = Vec::from_iter(rules.orders());
        let signed = |row: Vec<u32>| {
            row.into_iter().zip(&orders).map(|(count, &order)| rules.metric.signed(count, order)).collect()
        };
        let mut quiet: Vec<Vec<i32>> = patterns.into_iter().map(signed).collect();
        let shown = if definition.is_large() { 0 } else { MOST_SHOWN };
        let ways = product_in_words(&solutions);
        explanation.solutions = Some(product(&solutions).to_string());
        let ending = match shown {
            0 => ". The JSON output lists them.".into(),
            _ if quiet.len() > shown => format!(". These are the first {shown}:"),
            _ => ":".into(),
        };
        let for_each =
            if rules.goal.state().is_some() { "" } else { " for each position that the dials can end at" };
        explanation.paragraphs.push(match quiet.len() {
            0 => format!(
                "A solvable state has exactly one solution{for_each}, apart from repeating a move until its dials \
                 are back where they began."
            ),
            count => format!(
                "A solvable state has {ways} solutions{for_each}. They differ by combinations of {}. A quiet \
                 pattern says how often to make each move so that nothing changes{ending}",
                counted(count, "quiet pattern")
            ),
        });
        let laid_out =
            |counts: &Vec<i32>| appended(|out| counts::append(definition, counts, Layout::Rows, out));
        explanation.paragraphs.extend(quiet.iter().take(shown).map(laid_out));

        // A move may come full circle before every dial would. The JSON lists that circle as quiet too.
        let mut sizes = rules.positions.clone();
        sizes.dedup();
        let is_early = |&move_index: &usize| {
            sizes.iter().any(|&positions| !orders[move_index].is_multiple_of(positions.into()))
        };
        let early = Vec::from_iter((0..orders.len()).filter(is_early));
        check_quiet_size(quiet.len() + early.len(), orders.len())?;
        for move_index in early {
            let mut circle = vec![0; orders.len()];
            circle[move_index] = orders[move_index] as i32;
            quiet.push(circle);
        }
        explanation.quiet = Some(quiet);
        Ok(())
    }

    /// Factors of the number of solutions to one goal, and each quiet pattern as counts from 0 up.
    fn quiet_patterns(&self) -> Result<(Vec<u32>, Vec<Vec<u32>>)> {
        if let Ok(group) = self.model.group() {
            let rows = group.null_space();
            return Ok((radices(rows), rows.iter().map(|pivot| pivot.row.clone()).collect()));
        }
        let decoder = self.model.decoder()?;
        let count = decoder.system.pattern_count();
        check_quiet_size(count, self.definition().move_count())?;
        let patterns = match count {
            0 => Vec::new(),
            _ => decoder.classes().ok_or_else(|| too_many_quiet(count))?.patterns().collect(),
        };
        Ok((decoder.system.solutions(), patterns))
    }

    fn explain_state(&mut self, state: &State, explanation: &mut Explanation) -> Result<()> {
        if self.definition().rules().moves_commute() {
            let optimum = self.count_optimal(state)?;
            explanation.length = optimum.as_ref().map(|optimum| optimum.length);
            explanation.optimal_answers = Some(optimum.map_or(0, |optimum| optimum.ties));
        } else {
            explanation.length = self.optimal_length(state)?;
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

    /// A state's optimal answer with the exact number of ties, or `None` if the state is impossible.
    pub(crate) fn count_optimal(&mut self, state: &State) -> Result<Option<Optimum>> {
        self.definition().check_state(state)?;
        match self.decode(state, u64::MAX, 0)? {
            None => Ok(None),
            Some(Found::Proved(optimum)) if optimum.ties < u128::MAX => Ok(Some(optimum)),
            Some(Found::Proved(_)) => Err(Error::limit(
                "the state has 2^128 optimal answers or more, too many to count; try fewer dials or moves",
            )),
            Some(Found::Unproved(_)) => {
                let cause = "this state can be solved, but its optimal answers cannot be counted within the search limit";
                Err(Error::limit(cause).with(Remedy::MoreEffort))
            }
        }
    }
}

fn check_quiet_size(patterns: usize, moves: usize) -> Result<()> {
    if patterns.saturating_mul(moves) <= limits::QUIET_COUNTS {
        Ok(())
    } else {
        Err(too_many_quiet(patterns))
    }
}

fn too_many_quiet(patterns: usize) -> Error {
    Error::limit(format_args!(
        "the board has {patterns} quiet patterns, too many of its size to list; use a smaller board"
    ))
}
