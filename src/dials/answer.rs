//! The answer to a dial query.

use std::num::NonZeroU32;

use super::rules::{Play, Solution};
use crate::Source;

/// The shortest way to the goal, or the certainty that there is none. A solver that has been allowed its
/// [best effort](super::Solver::set_best_effort) may give a way that is not proved shortest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub(super) source: Source,
    pub(super) solution: Option<Solution>,
    /// `Some` if the solution is not proved to be the best.
    pub(super) lower_bound: Option<NonZeroU32>,
}

impl Answer {
    /// Whether a table gave the answer.
    pub fn source(&self) -> Source {
        self.source
    }

    /// How often to play each move, in the definition's order; a negative count plays it
    /// backwards. `None` if the state cannot reach the goal.
    pub fn counts(&self) -> Option<&[i32]> {
        self.solution.as_ref().map(|solution| &solution.counts[..])
    }

    /// The moves, in an order in which they can be played. Empty if the state cannot reach the goal.
    pub fn plays(&self) -> Vec<Play> {
        self.solution.as_ref().map(Solution::runs).unwrap_or_default()
    }

    /// `None` if the answer is proved. Otherwise it is only the best that was found, and this is a length that no
    /// answer can beat.
    pub fn lower_bound(&self) -> Option<u64> {
        self.lower_bound.map(|bound| bound.get().into())
    }

    /// The number of moves in all, or `None` if the state cannot reach the goal.
    pub fn length(&self) -> Option<u64> {
        self.solution.as_ref().map(Solution::length)
    }
}
