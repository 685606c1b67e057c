//! The one problem that every search method solves, and its answer.

use std::cmp::Ordering;

use fearless_simd::{Level, dispatch};

use super::Prices;
use crate::dials::rules::Counts;
use crate::dials::rules::Metric;
use crate::dials::solve::linear::null_space::NullSpace;

/// Find the cheapest of the counts that are `solution` plus something in the `null_space`. There is one count
/// for each class of moves, and it is below the class's order.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub solution: &'a [u32],
    pub null_space: &'a NullSpace,
    pub prices: &'a Prices,
    /// Only breaks ties, and says which counts are played backwards. What counts cost is up to the `prices`.
    pub metric: Metric,
    /// The vector instructions to use, on which no result depends.
    pub level: Level,
}

impl Problem<'_> {
    /// The total price of some `classes`. `counts` has an entry for every class.
    #[inline]
    pub fn cost(self, counts: &[u32], classes: impl Iterator<Item = usize>) -> u64 {
        classes.map(|class| u64::from(self.prices.get(class, counts[class]))).sum()
    }

    /// The solution that has these counts at the null space's pivots.
    pub fn solution_with(self, at_pivots: &[u32]) -> Vec<u32> {
        let mut counts = self.solution.to_vec();
        dispatch!(self.level, _simd => self.null_space.move_to(at_pivots, &mut counts));
        counts
    }

    /// Roughly the work of [`Self::solution_with`], and of pricing the result.
    pub fn completing_work(self) -> u64 {
        (self.solution.len() * (4 + self.null_space.rows.len() / 16)) as u64 + 64
    }

    /// The counts as they are played: negative where backwards is allowed and shorter.
    pub fn signed(self, counts: &[u32]) -> Counts {
        counts
            .iter()
            .zip(&self.null_space.orders)
            .map(|(&count, &order)| self.metric.signed(count, order))
            .collect()
    }

    /// The inverse of [`Self::signed`].
    pub fn unsigned(self, counts: &[i32]) -> Vec<u32> {
        let orders = &self.null_space.orders;
        counts.iter().zip(orders).map(|(&count, &order)| count.rem_euclid(order as i32) as u32).collect()
    }

    /// Prices and signs `counts` to make an [`Optimum`].
    pub fn optimum(self, counts: &[u32], ties: u128) -> Optimum {
        Optimum { counts: self.signed(counts), length: self.cost(counts, 0..counts.len()), ties }
    }
}

/// The answer that the tie rule picks, and how many are as short.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Optimum {
    pub counts: Counts,
    pub length: u64,
    /// The number of answers of this length, saturating at `u128::MAX`.
    pub ties: u128,
}

impl Optimum {
    /// A copy with no ties counted, in which another thread gathers what it finds.
    pub fn fork(&self) -> Self {
        Self { ties: 0, ..self.clone() }
    }

    /// Merges in the optimum of another set of answers. The sets must be disjoint, or ties are counted twice.
    pub fn absorb(&mut self, other: Self, metric: Metric) {
        match self.length.cmp(&other.length) {
            Ordering::Less => {}
            Ordering::Greater => *self = other,
            Ordering::Equal => {
                self.ties = self.ties.saturating_add(other.ties);
                if other.counts != self.counts && metric.compare_plays(&other.counts, &self.counts).is_lt() {
                    self.counts = other.counts;
                }
            }
        }
    }
}

/// What an unfinished search knows: the optimum is no longer than `best`, and no shorter than `lower_bound`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bracket {
    /// The best answer so far. Its ties are only those that the search has met in its present round.
    pub best: Optimum,
    pub lower_bound: u64,
}

impl Bracket {
    /// What is known before any search.
    pub fn of(problem: Problem) -> Self {
        Self { best: problem.optimum(problem.solution, 0), lower_bound: 0 }
    }

    /// Iterative deepening. A `round` must absorb, once each, all solutions that cost no more than its target
    /// and the best so far. Targets rise by `next_target`, until a round has proved the best to be the optimum.
    pub fn deepen<E>(
        &mut self,
        next_target: impl Fn(u64) -> u64,
        mut round: impl FnMut(u64, &mut Optimum) -> Result<(), E>,
    ) -> Result<(), E> {
        loop {
            let target = next_target(self.lower_bound).min(self.best.length);
            // Each round meets the last one's solutions again, so ties are counted afresh.
            self.best.ties = 0;
            round(target, &mut self.best)?;
            if self.best.length <= target {
                return Ok(());
            }
            self.lower_bound = target + 1;
        }
    }
}

/// How a search has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Found {
    Proved(Optimum),
    /// The work ran out. The bounds may even have met, with the tie still to be settled.
    Unproved(Bracket),
}

impl Found {
    pub fn best(&self) -> &Optimum {
        match self {
            Self::Proved(best) | Self::Unproved(Bracket { best, .. }) => best,
        }
    }
}
