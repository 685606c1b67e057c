//! Why a state cannot be solved, in words.

use serde::Serialize;

use crate::dials::rules::{Definition, Look, State};
use crate::dials::solve::linear::witness::Witness;
use crate::dials::solver::Solver;
use crate::text::{listed, plural, product_in_words};

/// The most dials that a proof in words names. A larger proof points to its picture.
const MOST_NAMED: usize = 64;
/// The most bytes that a proof's list of dials may take.
const LONGEST_LIST: usize = 520;

/// Why a state cannot be solved, for a shell that can mark dials.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Proof {
    /// The argument in words. It speaks of the dials that have a weight as "marked".
    pub reason: String,
    /// Each dial's weight in the sum that no move changes. Empty with stops, where the proof is that all
    /// moves were tried.
    pub weights: Vec<u32>,
}

impl Solver {
    /// The proof for a state that is known to be impossible.
    pub(crate) fn proof(&self, state: &State) -> Proof {
        match self.witness(state) {
            Some(witness) => {
                Proof { reason: witness.in_words(self.definition(), state, true), weights: witness.weights }
            }
            None => Proof { reason: self.reason(state, None), weights: Vec::new() },
        }
    }

    /// The *witness* that a state cannot be solved: a weighted sum of the dials that no move changes, and
    /// that differs from the goal's. `None` with stops, where the only proof is the search.
    pub(crate) fn witness(&self, state: &State) -> Option<Witness> {
        self.definition()
            .rules()
            .moves_commute()
            .then(|| self.model.system().ok()?.witness(&self.model.offset(state)))?
    }

    /// Why a state cannot be solved, as text that names the dials and so needs no drawing beside it.
    pub(crate) fn reason(&self, state: &State, witness: Option<&Witness>) -> String {
        let Some((witness, system)) = witness.and_then(|witness| Some((witness, self.model.system().ok()?)))
        else {
            return "no sequence of moves reaches the goal without passing a stop; all were tried".into();
        };
        let proof = witness.in_words(self.definition(), state, false);
        let name = self.definition().name();
        let states = product_in_words(&system.strides());
        format!("{proof}. Only 1 in {states} states of {name} is solvable")
    }
}

impl Witness {
    /// The proof in words. Where the dials are `marked` in a drawing, it does not name them.
    pub fn in_words(&self, definition: &Definition, state: &State, marked: bool) -> String {
        let verb = definition.verb();
        let now = self.remainder(state);
        // Under the goal "same", every goal has the remainder of all zeros.
        let goal = definition.rules().goal.state().map_or(0, |goal| self.remainder(goal));
        let count = self.weights.iter().filter(|weight| **weight != 0).count();
        let dials = self.dials_in_words(definition, marked);
        if definition.look() == Look::Lights && count > 1 {
            let parity = |remainder: u64| if remainder == 0 { "even" } else { "odd" };
            return format!(
                "every {verb} changes an even number of {dials}; an {} number of them are lit, and the goal needs an {} number",
                parity(now),
                parity(goal)
            );
        }
        let counting = match definition.spec.symbols {
            Some(_) => {
                format!(", counting {} as 0, {} as 1 and so on", definition.symbol(0), definition.symbol(1))
            }
            None if definition.has_clock_notation() => ", in quarter turns past twelve".into(),
            None => String::new(),
        };
        let sum = if count == 1 && !marked { "take" } else { "add up" };
        format!(
            "{sum} {dials}{counting}: no {verb} changes the remainder on dividing by {}, which is {now} here and {goal} at the goal",
            self.modulus
        )
    }

    fn dials_in_words(&self, definition: &Definition, marked: bool) -> String {
        let (noun, nouns) = (definition.noun(), plural(definition.noun()));
        let weighing =
            if self.weights.iter().all(|&weight| weight <= 1) { "" } else { ", each times its weight" };
        let term = |(dial, &weight): (usize, &u32)| match weight {
            0 => None,
            1 => Some(definition.dial_name(dial)),
            _ => Some(format!("{} (times {weight})", definition.dial_name(dial))),
        };
        let terms: Vec<String> = self.weights.iter().enumerate().filter_map(term).take(MOST_NAMED).collect();
        let marker = if definition.is_large() { "the witness in JSON" } else { "the picture" };
        let is_short = terms.iter().map(|term| term.len() + 2).sum::<usize>() <= LONGEST_LIST;
        match self.weights.iter().filter(|&&weight| weight != 0).count() {
            _ if marked => format!("the marked {nouns}{weighing}"),
            1 => format!("{noun} {}", listed(terms)),
            2..=MOST_NAMED if is_short => format!("the {nouns} {}", listed(terms)),
            count => format!("the {count} {nouns} that {marker} marks{weighing}"),
        }
    }
}
