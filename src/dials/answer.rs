//! The answer to a dial query.

use std::fmt;

use smallvec::SmallVec;

use super::definition::rules::{Play, Rules, Tariff};
use super::product::Product;
use crate::Source;
use crate::outcome::Asked;

/// One signed number a move.
pub type Counts = SmallVec<[i32; 16]>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Solution {
    pub counts: Counts,
    tariff: Tariff,
    /// The plays, where their order matters.
    pub order: Option<Box<[Play]>>,
}

impl Solution {
    pub fn new(counts: Counts, tariff: Tariff) -> Self {
        Self { counts, tariff, order: None }
    }

    pub fn length(&self) -> u64 {
        self.order.as_ref().map_or_else(|| self.tariff.length(&self.counts), |plays| plays.len() as u64)
    }

    /// The plays in order, with those of one move in a row made one.
    pub fn plays(&self) -> Vec<Play> {
        match &self.order {
            Some(plays) => plays
                .chunk_by(Play::eq)
                .map(|run| Play { times: run[0].times * run.len() as i32, ..run[0] })
                .collect(),
            None => self
                .counts
                .iter()
                .enumerate()
                .filter(|(_, times)| **times != 0)
                .map(|(of_move, &times)| Play { of_move, times })
                .collect(),
        }
    }

    pub fn in_order(plays: Vec<Play>, rules: &Rules) -> Self {
        let mut counts = Counts::from_elem(0, rules.turns.len());
        plays.iter().for_each(|play| counts[play.of_move] += play.times);
        Self { counts, tariff: rules.tariff(), order: Some(plays.into()) }
    }
}

/// The shortest way to the goal, or the certainty that there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub(super) asked: Asked,
    pub(super) source: Source,
    pub(super) solution: Option<Solution>,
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

    /// The moves in an order in which they can be played. There are none if the state cannot reach the goal.
    pub fn plays(&self) -> Vec<Play> {
        self.solution.as_ref().map(Solution::plays).unwrap_or_default()
    }

    /// The number of moves in all, or `None` if the state cannot reach the goal.
    pub fn length(&self) -> Option<u64> {
        self.solution.as_ref().map(Solution::length)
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
