//! Proofs that a state cannot be solved: a weighted sum of the dials that no move changes.
//!
//! The moves clear a state dial by dial, until one is left at less than its stride. That dial gets a
//! weight that a stride cannot be seen through, and each dial before it the weight that hides its own
//! pivot row. It is enough to work modulo the powers of one prime.

use num_integer::Integer;
use serde::Serialize;

use super::echelon::prime_factors;
use super::group::Group;
use crate::dials::rules::{Definition, Look, State};
use crate::text::listed;

/// The dials that a proof in words names. A larger proof points to its picture.
const MOST_NAMED: usize = 64;
const LONGEST_LIST: usize = 520;

/// No move, and no full turn of a dial, changes the weighted sum modulo `modulus`; and the state's sum is no goal's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Witness {
    pub weights: Vec<u32>,
    pub modulus: u32,
}

/// The greatest power of a prime that divides a number.
fn power_in(number: u32, prime: u32) -> u32 {
    prime_factors(number).filter(|&factor| factor == prime).product()
}

impl Witness {
    /// `None` if the group's moves can bring `offset` to zero.
    pub fn find(group: &Group, offset: &[u16]) -> Option<Self> {
        let rest = group.reduce(offset);
        let strides = group.strides();
        let stuck = (0..strides.len()).find(|&dial| rest[dial] != 0)?;
        let prime = prime_factors(strides[stuck])
            .find(|&prime| !rest[stuck].is_multiple_of(power_in(strides[stuck], prime)))?;
        let modulus = i64::from(group.positions().iter().map(|&positions| power_in(positions, prime)).max()?);

        let mut weights = vec![0; strides.len()];
        weights[stuck] = modulus / i64::from(power_in(strides[stuck], prime));
        for pivot in group.basis().iter().rev().filter(|pivot| pivot.column < stuck) {
            let sum: i64 =
                pivot.row.iter().zip(&weights).map(|(&turn, weight)| i64::from(turn) * weight).sum();
            let shared = i64::from(pivot.stride).extended_gcd(&modulus);
            weights[pivot.column] = (-sum / shared.gcd * shared.x).rem_euclid(modulus / shared.gcd);
        }
        let common = weights.iter().fold(modulus, |common, weight| common.gcd(weight));
        Some(Self {
            weights: weights.iter().map(|weight| (weight / common) as u32).collect(),
            modulus: (modulus / common) as u32,
        })
    }

    fn remainder(&self, state: &[u16]) -> u64 {
        self.weights
            .iter()
            .zip(state)
            .map(|(&weight, &value)| u64::from(weight) * u64::from(value))
            .sum::<u64>()
            % u64::from(self.modulus)
    }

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
        let counting = match definition.facts.symbols {
            Some(_) => {
                format!(", counting {} as 0, {} as 1 and so on", definition.symbol(0), definition.symbol(1))
            }
            None if definition.has_clock_notation() => ", in quarter turns past twelve".into(),
            None => String::new(),
        };
        let sum = if count == 1 && !marked { "take" } else { "add up" };
        format!(
            "{sum} {dials}{counting}: no {verb} changes the remainder by {}, which is {now} here and {goal} at the goal",
            self.modulus
        )
    }

    fn dials_in_words(&self, definition: &Definition, marked: bool) -> String {
        let noun = definition.noun();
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
            _ if marked => format!("the marked {noun}s{weighing}"),
            1 => format!("{noun} {}", listed(terms)),
            2..=MOST_NAMED if is_short => format!("the {noun}s {}", listed(terms)),
            count => format!("the {count} {noun}s that {marker} marks{weighing}"),
        }
    }
}
