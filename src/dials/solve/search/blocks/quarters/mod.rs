//! The search by quarters: four blocks, each with about the square root of the number of solutions.
//!
//! A transform lists each [`quarter`]'s cheapest counts. A listed entry's *saving* is how much less it costs than
//! the least that an unlisted one can. A solution is within a target if its four savings add up to some `needed`
//! amount. Then its best quarter saves at least `needed / 4`, and its second best at least a third of the rest.
//! Few entries save so much, and the two together fix the solution, or nearly. So only such pairs are tried, by a
//! [`pairing`] of the two quarters. [`marks`] turn most of them down with two lookups.
//!
//! On 79x79 that is four transforms of 2^32 and some billions of pairs, in place of 2^64 solutions.

mod marks;
mod pairing;
mod quarter;
mod round;

use super::super::{Bracket, Problem};
use crate::budget::{MeteredBudget, OutOfWork};
use crate::dials::solve::linear::null_space::NullSpace;
use marks::Marks;
use pairing::Pairing;
use quarter::Quarter;
use round::Rounds;

/// About the work of trying the pairs, for each square root of the number of solutions.
const PAIRS_WORK: f64 = 4.0;

pub struct Quarters {
    quarters: Vec<Quarter>,
    /// One for each best quarter and second best.
    pairings: Vec<Pairing>,
    marks: Marks,
    max_cost: u64,
    usual_work: u64,
}

impl Quarters {
    /// `None` unless all moves have one small order, each of the `blocks` can be listed, and any two of them
    /// leave few solutions. No solution may cost more than `max_cost`.
    pub fn new(null_space: &NullSpace, max_cost: u64, blocks: [Vec<usize>; 4]) -> Option<Self> {
        let marks = Marks::new(&null_space.orders)?;
        let quarters: Vec<Quarter> = blocks
            .into_iter()
            .map(|moves| Quarter::new(null_space, max_cost, moves))
            .collect::<Option<_>>()?;
        let pairs = (0..4)
            .flat_map(|best| (0..4).map(move |second| [best, second]))
            .filter(|[best, second]| best != second);
        let pairings =
            pairs.map(|pair| Pairing::new(null_space, &quarters, pair, marks)).collect::<Option<_>>()?;
        let listing_work: u64 = quarters.iter().map(Quarter::listing_work).sum();
        let usual_work = listing_work.saturating_add((PAIRS_WORK * solutions(null_space).sqrt()) as u64);
        Some(Self { quarters, pairings, marks, max_cost, usual_work })
    }

    /// The same search with lists of this length. Those of a small test would otherwise have every choice.
    #[cfg(test)]
    pub fn with_room(mut self, room: u64) -> Self {
        self.quarters.iter_mut().for_each(|quarter| quarter.room = room);
        self
    }

    /// About the work of a whole search, for a state that is drawn at random.
    pub fn usual_work(&self) -> u64 {
        self.usual_work
    }

    /// Raises the `bracket`'s bound until it proves the best. It fails if the work runs out, or if ties keep the
    /// lists too short.
    pub fn search(
        &self,
        problem: Problem,
        bracket: &mut Bracket,
        budget: &mut MeteredBudget,
    ) -> Result<(), OutOfWork> {
        let mut rounds = Rounds::new(self, problem, budget)?;
        bracket.lower_bound = bracket.lower_bound.max(rounds.least_cost());
        let step = rounds.step();
        bracket.deepen(|bound| bound + step, |target, best| rounds.run(target, best, budget))
    }
}

/// The number of solutions, which may be past what an integer holds.
fn solutions(null_space: &NullSpace) -> f64 {
    null_space.rows.iter().map(|pivot| f64::from(pivot.radix)).product()
}
