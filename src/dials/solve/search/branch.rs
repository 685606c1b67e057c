//! Depth-first branch and bound over the null space. Each level chooses a multiple of one null row. The rows
//! are in echelon form, so deeper levels cannot change the counts before the next row's pivot, and the cost
//! of those counts is a lower bound.

use super::{Optimum, Problem};
use crate::budget::{OutOfWork, WorkBudget};
use crate::dials::solve::linear::classes::NullSpace;
use crate::dials::solve::linear::modular::add;

/// What visiting a solution costs beyond touching its counts.
const VISIT_WORK: u64 = 24;

/// The most work that the search can take.
pub fn worst_work(null_space: &NullSpace) -> u64 {
    null_space.size().saturating_mul(2).saturating_mul(null_space.orders.len() as u64 + VISIT_WORK)
}

/// The problem's best solution. `deepening` is iterative deepening: look only for answers within a cap, and
/// raise the cap until one is found. That can prove a short answer where the solutions are too many to visit.
pub fn search(problem: Problem, deepening: bool, budget: &mut WorkBudget) -> Result<Optimum, OutOfWork> {
    let counts = problem.solution.to_vec();
    let best = problem.optimum(&counts, 0);
    let cap = if deepening { 1 } else { u64::MAX };
    let mut search = Search { problem, counts, best, cap, budget };
    loop {
        let fixed = problem.cost(&search.counts, 0..search.first_count(0));
        // Each stage revisits the last one's solutions, so ties are counted afresh.
        search.best.ties = 0;
        search.descend(0, fixed)?;
        if search.best.length <= search.cap {
            return Ok(search.best);
        }
        search.cap += 1 + search.cap / 4;
    }
}

struct Search<'a> {
    problem: Problem<'a>,
    /// The solution at hand, each count below its move's order.
    counts: Vec<u32>,
    best: Optimum,
    /// The greatest length that this stage looks for.
    cap: u64,
    budget: &'a mut WorkBudget,
}

impl Search<'_> {
    /// The first count that the null rows from `depth` on can change.
    fn first_count(&self, depth: usize) -> usize {
        self.problem.null_space.rows.get(depth).map_or(self.counts.len(), |pivot| pivot.column)
    }

    /// Tries every multiple of the null rows from `depth` on; the counts that they cannot change cost
    /// `fixed`. Nothing need be undone: a level runs through the same coset from whichever member it starts at.
    fn descend(&mut self, depth: usize, fixed: u64) -> Result<(), OutOfWork> {
        let problem = self.problem;
        let NullSpace { orders, rows } = problem.null_space;
        let Some(pivot) = rows.get(depth) else {
            self.best.absorb(
                Optimum { counts: problem.signed(&self.counts), length: fixed, ties: 1 },
                problem.metric,
            );
            return Ok(());
        };
        let first = pivot.column;
        let next = self.first_count(depth + 1);
        for _ in 0..pivot.radix {
            self.budget.spend((self.counts.len() - first) as u64 + VISIT_WORK)?;
            add(&mut self.counts[first..], &pivot.row[first..], &orders[first..]);
            let cost = fixed + problem.cost(&self.counts, first..next);
            if cost <= self.best.length.min(self.cap) {
                self.descend(depth + 1, cost)?;
            }
        }
        Ok(())
    }
}
