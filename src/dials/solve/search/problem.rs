//! The one problem that every search method solves, and its answer.

use std::cmp::Ordering;
use std::ops::Range;

use super::Prices;
use crate::dials::rules::Counts;
use crate::dials::rules::Metric;
use crate::dials::solve::linear::classes::NullSpace;

/// Find the cheapest of the counts that are `solution` plus something in the `null_space`. There is one count
/// for each class of moves, and it is below the class's order.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub solution: &'a [u32],
    pub null_space: &'a NullSpace,
    pub prices: &'a Prices,
    /// Only breaks ties, and says which counts are played backwards. What counts cost is up to the `prices`.
    pub metric: Metric,
}

impl Problem<'_> {
    /// The total price of a range of `classes`. `counts` has an entry for every class.
    #[inline]
    pub fn cost(self, counts: &[u32], classes: Range<usize>) -> u64 {
        classes.map(|class| u64::from(self.prices.get(class, counts[class]))).sum()
    }

    /// The counts as they are played: negative where backwards is allowed and shorter.
    pub fn signed(self, counts: &[u32]) -> Counts {
        counts
            .iter()
            .zip(&self.null_space.orders)
            .map(|(&count, &order)| self.metric.signed(count, order))
            .collect()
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
    /// Merges in the optimum of another set of answers. The sets must be disjoint, or ties are counted twice.
    pub fn absorb(&mut self, other: Self, metric: Metric) {
        match self.length.cmp(&other.length) {
            Ordering::Less => {}
            Ordering::Greater => *self = other,
            Ordering::Equal => {
                self.ties = self.ties.saturating_add(other.ties);
                if metric.compare_plays(&other.counts, &self.counts).is_lt() {
                    self.counts = other.counts;
                }
            }
        }
    }
}
