//! Branch and bound over the null space. Each null row leaves the counts before its own alone, so
//! their cost is a lower bound for all that lies deeper.

use std::ops::Range;

use super::{Direct, Optimum};
use crate::dials::echelon::add;
use crate::dials::group::Group;
use crate::progress::{Allowance, OutOfWork};

/// What visiting a solution costs beyond touching its counts.
const VISIT_WORK: u64 = 24;

/// The work of finding one solution.
pub fn elimination_work(group: &Group) -> u64 {
    ((group.basis().len() + 1) * (group.positions().len() + group.orders().len())) as u64 + 20 * VISIT_WORK
}

/// The most work that the search can take.
pub fn worst_work(group: &Group) -> u64 {
    group.solutions().saturated().saturating_mul(2).saturating_mul(group.orders().len() as u64 + VISIT_WORK)
}

/// The best of the solutions that `counts` is one of. Where they are out of reach as a whole, a short
/// answer can still be proven `by_stages`: look only for answers under a cap, and raise it until one is found.
pub fn search(
    direct: &Direct,
    counts: Vec<u32>,
    by_stages: bool,
    allowance: &mut Allowance,
) -> Result<Optimum, OutOfWork> {
    let best = Optimum { counts: direct.signed(&counts), ties: 0 };
    let shortest = direct.metric.length(&best.counts) as u32;
    let cap = if by_stages { 1 } else { u32::MAX };
    let mut search = Search { direct, counts, best, shortest, cap, allowance };
    loop {
        let fixed = search.cost(0..search.first_count(0));
        // Each stage meets again all that the last one did.
        search.best.ties = 0;
        search.descend(0, fixed)?;
        if search.shortest <= search.cap {
            return Ok(search.best);
        }
        search.cap += 1 + search.cap / 4;
    }
}

struct Search<'a> {
    direct: &'a Direct,
    /// The solution at hand, each count below its move's order.
    counts: Vec<u32>,
    best: Optimum,
    /// The length of `best`.
    shortest: u32,
    /// No longer answer is looked for in this stage.
    cap: u32,
    allowance: &'a mut Allowance,
}

impl Search<'_> {
    /// The first count that the null rows from `depth` on can change.
    fn first_count(&self, depth: usize) -> usize {
        self.direct.group.null_space().get(depth).map_or(self.counts.len(), |pivot| pivot.column)
    }

    fn cost(&self, moves: Range<usize>) -> u32 {
        let metric = self.direct.metric;
        let priced = moves.start.min(self.direct.moves)..moves.end.min(self.direct.moves);
        let counts = self.counts[priced.clone()].iter().zip(&self.direct.group.orders()[priced]);
        counts.map(|(&count, &order)| metric.price(metric.signed(count, order))).sum()
    }

    /// Tries every multiple of the null rows from `depth` on; the counts before them cost `fixed`.
    /// Nothing is undone: a deeper level leaves the counts in the coset that it runs through.
    fn descend(&mut self, depth: usize, fixed: u32) -> Result<(), OutOfWork> {
        let group = &*self.direct.group;
        let Some(pivot) = group.null_space().get(depth) else {
            self.best
                .absorb(Optimum { counts: self.direct.signed(&self.counts), ties: 1 }, self.direct.metric);
            self.shortest = fixed;
            return Ok(());
        };
        let first = pivot.column;
        let next = self.first_count(depth + 1);
        for _ in 0..pivot.radix {
            self.allowance.spend((self.counts.len() - first) as u64 + VISIT_WORK)?;
            add(&mut self.counts[first..], &pivot.row[first..], &group.orders()[first..]);
            let cost = fixed + self.cost(first..next);
            if cost <= self.shortest.min(self.cap) {
                self.descend(depth + 1, cost)?;
            }
        }
        Ok(())
    }
}
