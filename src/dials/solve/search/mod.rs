//! Coset search: finds the cheapest of a state's solutions, which are a coset of the null space.
//!
//! The search always holds a [`Bracket`]: the best solution so far, and a lower bound. It ends when they meet,
//! or when its work is spent. The searches by [`blocks`] raise the bound step by step, and so prove short
//! answers at once. The [`transform`] and the [`trellis`] are *exhaustive*: their work is known beforehand, and
//! they give nothing until all of it is done. Where nothing proves an answer, [`descent`] improves it.
//!
//! In this folder a "move" is a column of the null space, which stands for a whole class of moves. A "null
//! row" is one of the quiet patterns that generate the null space.

mod blocks;
mod descent;
mod hints;
mod prices;
mod problem;
#[cfg(test)]
pub mod tests;
mod transform;
mod trellis;

use super::linear::null_space::NullSpace;
use crate::budget::{MeteredBudget, OutOfWork};
use blocks::information_sets::{self, InformationSets};
use blocks::quarters::Quarters;
pub use descent::improve;
pub use hints::{Hints, Wiring};
pub use prices::Prices;
pub use problem::{Bracket, Found, Optimum, Problem};
use transform::Transform;
use trellis::Trellis;

/// Below this much work, looking for a better method would cost more than it could save.
const LITTLE_WORK: u64 = 1 << 20;
/// Before a long search, this fraction of its work goes on looking for a short answer.
const TRIAL_SHARE: u64 = 32;

/// A method that goes through every solution, in work that is known beforehand.
enum Exhaustive {
    /// The search by blocks with one block, which needs no preparing.
    OneBlock,
    Transform(Transform),
    Trellis(Trellis),
}

impl Exhaustive {
    /// The quicker of the methods that do not depend on the sequence of the moves, and its most work.
    fn plain(null_space: &NullSpace, max_cost: u64) -> (Self, u64) {
        let work = information_sets::one_block_work(null_space);
        let is_worth_planning =
            work > Transform::planning_work(null_space.rows.len(), null_space.orders.len());
        match is_worth_planning.then(|| Transform::new(null_space, max_cost)).flatten() {
            Some(transform) if transform.work() < work => {
                let work = transform.work();
                (Self::Transform(transform), work)
            }
            _ => (Self::OneBlock, work),
        }
    }

    fn search(&self, problem: Problem, budget: &mut MeteredBudget) -> Result<Optimum, OutOfWork> {
        match self {
            Self::OneBlock => information_sets::search_one_block(problem, budget),
            Self::Transform(transform) => transform.cheapest(problem, budget),
            Self::Trellis(trellis) => trellis.search(problem, budget),
        }
    }
}

/// The search methods that suit one null space, ready for any number of its problems.
pub struct CosetSearch {
    information_sets: InformationSets,
    /// `Some` if the search by quarters is likely to be much quicker than the exhaustive one.
    quarters: Option<Quarters>,
    exhaustive: Exhaustive,
    exhaustive_work: u64,
}

impl CosetSearch {
    /// Chooses the methods for problems in which no solution costs more than `max_cost`.
    pub fn new(null_space: &NullSpace, max_cost: u64, hints: &Hints) -> Self {
        let (exhaustive, exhaustive_work) = Exhaustive::plain(null_space, max_cost);
        let mut search = Self {
            information_sets: InformationSets::default(),
            quarters: None,
            exhaustive,
            exhaustive_work,
        };
        if exhaustive_work <= LITTLE_WORK {
            return search;
        }
        search.quarters = hints.quarters().and_then(|quarters| Quarters::new(null_space, max_cost, quarters));
        if let Some(trellis) = Trellis::new(null_space, max_cost, hints, search.usual_work()) {
            search.exhaustive_work = trellis.work();
            search.exhaustive = Exhaustive::Trellis(trellis);
        }
        search.quarters.take_if(|quarters| quarters.usual_work() > search.exhaustive_work / 2);
        search
    }

    /// About the work of proving an answer that is not short.
    pub fn usual_work(&self) -> u64 {
        self.quarters.as_ref().map_or(u64::MAX, Quarters::usual_work).min(self.exhaustive_work)
    }

    /// Solves a problem of the null space that this search was made for, as far as the `budget` goes.
    pub fn cheapest(&self, problem: Problem, budget: &mut MeteredBudget) -> Found {
        let mut bracket = Bracket::of(problem);
        // What the exhaustive method needs is kept from the others, so that it is sure to finish.
        let kept = Some(self.exhaustive_work).filter(|&work| work <= budget.left());
        let spare = budget.left() - kept.unwrap_or(0);
        let quarters = self.quarters.as_ref().filter(|quarters| quarters.usual_work() <= spare);
        let may_go_deep = kept.is_some() || quarters.is_some();
        if may_go_deep && self.exhaustive_work > LITTLE_WORK {
            let is_proved = budget.within(spare.min(self.exhaustive_work), |budget| {
                let trial = (self.usual_work() / TRIAL_SHARE).min(spare / 8);
                budget
                    .within(trial, |budget| self.information_sets.search(problem, &mut bracket, budget))
                    .is_ok()
                    || quarters.is_some_and(|quarters| quarters.search(problem, &mut bracket, budget).is_ok())
            });
            if is_proved {
                return Found::Proved(bracket.best);
            }
        }
        if let Some(Ok(optimum)) = kept.map(|_| self.exhaustive.search(problem, budget)) {
            return Found::Proved(optimum);
        }
        match self.information_sets.search(problem, &mut bracket, budget) {
            Ok(()) => Found::Proved(bracket.best),
            Err(OutOfWork) => Found::Unproved(bracket),
        }
    }
}
