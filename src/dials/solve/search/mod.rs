//! Coset search: finds the cheapest of a state's solutions, which are a coset of the null space.
//!
//! Three exact methods solve the same [`Problem`]: [`branch`], [`walsh`] and [`trellis`]. The work of each
//! can be predicted from the null space alone, so the cheapest method is chosen once for a puzzle. In this
//! folder a "move" is a column of the null space, which on a large board is a whole class of moves. A
//! "null row" is one of the quiet patterns that generate the null space.

mod branch;
mod prices;
mod problem;
#[cfg(test)]
mod tests;
mod trellis;
mod walsh;

use super::linear::classes::NullSpace;
use crate::budget::{OutOfWork, WorkBudget};
use crate::limits;
pub use prices::Prices;
pub use problem::{Optimum, Problem};
use trellis::Trellis;
use walsh::Walsh;

/// Below this much work, looking for a better method would cost more than it could save.
const LITTLE_WORK: u64 = 1 << 20;

enum Method {
    Branch,
    Walsh(Walsh),
    Trellis(Trellis),
}

/// The search method chosen for one null space, ready for any number of its problems.
pub struct CosetSearch {
    method: Method,
    /// The most work that the method takes for one problem.
    work: u64,
}

impl CosetSearch {
    /// Chooses the method for problems in which no solution costs more than `max_cost`. `dials_of` has the
    /// dials that each class turns, as a hint for ordering a trellis; classes past its end are left last.
    pub fn new(null_space: &NullSpace, max_cost: u64, dials_of: &[Vec<usize>]) -> Self {
        let mut best = Self { work: branch::worst_work(null_space), method: Method::Branch };
        // An eighth of the limit is kept for tracing the answer, and for the short try at branching that
        // `cheapest` makes before any other method.
        let ceiling = |best: u64| best.min(limits::DIAL_SEARCH_WORK / 8 * 7);
        if let Some(walsh) =
            Walsh::new(null_space, max_cost).filter(|walsh| walsh.work() < ceiling(best.work))
        {
            best = Self { work: walsh.work(), method: Method::Walsh(walsh) };
        }
        if best.work > LITTLE_WORK
            && let Some(trellis) = Trellis::new(null_space, max_cost, dials_of, ceiling(best.work))
        {
            best = Self { work: trellis.work(), method: Method::Trellis(trellis) };
        }
        best
    }

    /// Whether no method is sure to finish within the limit on work, so that only short answers can be proved.
    pub fn is_past_limit(&self) -> bool {
        self.work > limits::DIAL_SEARCH_WORK
    }

    /// Solves a problem of the null space that this search was made for.
    pub fn cheapest(&self, problem: Problem, budget: &mut WorkBudget) -> Result<Optimum, OutOfWork> {
        let Self { ref method, work } = *self;
        if !matches!(method, Method::Branch) && work > LITTLE_WORK {
            // Branching proves a short answer at once, which the other methods cannot.
            let mut trial = WorkBudget(work / 32);
            let found = branch::search(problem, true, &mut trial);
            budget.spend(work / 32 - trial.0)?;
            if let Ok(optimum) = found {
                return Ok(optimum);
            }
        }
        match method {
            Method::Branch => branch::search(problem, self.is_past_limit(), budget),
            Method::Walsh(walsh) => budget.spend(work).map(|()| walsh.search(problem)),
            Method::Trellis(trellis) => budget.spend(work).and_then(|()| trellis.search(problem, budget)),
        }
    }
}
