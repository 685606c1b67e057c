//! The answer to a dial query.

use std::fmt;

use super::product::Product;
use super::rules::length;
use super::table::Counts;
use crate::Source;

/// The shortest way to the goal, or the certainty that there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub(super) source: Source,
    pub(super) counts: Option<Counts>,
}

impl Answer {
    /// Whether a table gave the answer.
    pub fn source(&self) -> Source {
        self.source
    }

    /// How often to play each move, in the definition's order; a negative count plays it
    /// backwards. `None` if the state cannot reach the goal.
    #[inline]
    pub fn counts(&self) -> Option<&[i32]> {
        self.counts.as_deref()
    }

    /// The number of moves in all, or `None` if the state cannot reach the goal.
    pub fn length(&self) -> Option<u64> {
        self.counts().map(length)
    }
}

/// The share of all states that are solvable. It displays as `1 in 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share(pub(super) Product);

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1 in {}", self.0)
    }
}
