//! A request for random puzzles, which is called a *draw*, and the puzzles that it picks.

use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::error::{Error, Result};
use crate::limits;

pub(crate) fn check_count(count: u128) -> Result<()> {
    if count > limits::COUNT as u128 {
        return Err(Error::limit(format_args!("a count of {count} is past the limit of {}", limits::COUNT)));
    }
    Ok(())
}

/// The puzzles that a draw is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Pool {
    /// The puzzles of each of the draw's lengths in turn.
    EachLength,
    /// All solvable puzzles, each equally likely.
    Solvable,
    /// All unsolvable puzzles, each equally likely.
    Impossible,
}

/// What to pick. Start from [`Draw::new`] or [`Draw::from_pool`] and set fields.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Draw {
    /// What is drawn from.
    pub pool: Pool,
    /// The lengths of the optimal answers, for [`Pool::EachLength`].
    pub lengths: RangeInclusive<u64>,
    /// How many puzzles to pick: of each length for [`Pool::EachLength`], and otherwise in all.
    pub count: usize,
    /// The same seed always gives the same puzzles, so change it to get others.
    pub seed: u64,
    /// For dials: only states with one optimal answer.
    pub unique: bool,
    /// For hourglasses: only this target.
    pub target: Option<u64>,
    /// For hourglasses: no target that is a sum of whole glasses.
    pub no_trivial: bool,
    /// For hourglasses: only riddles that have a perfect plan.
    pub no_setup: bool,
    /// No two puzzles that are the same after swapping or scaling the glasses, or after a turn or a mirror
    /// of the board that leaves its rules and goal alone.
    pub distinct: bool,
    /// For dials from [`Pool::Solvable`]: leave each length at 0, and so spare its proof. The picks are the same.
    #[serde(default)]
    pub skips_lengths: bool,
}

impl Draw {
    /// A draw with no conditions.
    pub fn new(lengths: RangeInclusive<u64>, count: usize, seed: u64) -> Self {
        Self {
            pool: Pool::EachLength,
            lengths,
            count,
            seed,
            unique: false,
            target: None,
            no_trivial: false,
            no_setup: false,
            distinct: false,
            skips_lengths: false,
        }
    }

    /// A draw from a whole pool, with no conditions.
    pub fn from_pool(pool: Pool, count: usize, seed: u64) -> Self {
        Self { pool, ..Self::new(0..=0, count, seed) }
    }

    /// The draw's *buckets*, each to be filled with `count` puzzles: one for each length, or one for its
    /// pool.
    pub(crate) fn buckets(&self) -> RangeInclusive<u64> {
        if self.pool == Pool::EachLength { self.lengths.clone() } else { 0..=0 }
    }

    /// The bucket for a puzzle of this optimal length (`None` if unsolvable), if the draw takes such puzzles.
    #[inline]
    pub(crate) fn bucket(&self, length: Option<u64>) -> Option<u64> {
        match self.pool {
            Pool::EachLength => length.filter(|length| self.lengths.contains(length)),
            Pool::Solvable => length.map(|_| 0),
            Pool::Impossible => length.is_none().then_some(0),
        }
    }

    /// Whether some puzzles of the right length may be turned down.
    pub(crate) fn has_conditions(&self) -> bool {
        self.unique || self.distinct
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.pool == Pool::Impossible && (self.unique || self.no_setup) {
            return Err(Error::input(
                "an impossible puzzle has no answer, so it cannot be picked for a unique answer or for no setup",
            ));
        }
        let span = self.buckets().end().checked_sub(*self.buckets().start());
        let span = span.ok_or_else(|| Error::input("a range of lengths must rise"))?;
        let lengths = u128::from(span) + 1;
        check_count(lengths * self.count.max(1) as u128)
    }
}

/// A puzzle that was drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picked<P> {
    /// The length of its optimal answer; 0 if it is from [`Pool::Impossible`], or the draw skips lengths.
    pub length: u64,
    /// The puzzle.
    pub puzzle: P,
}
