//! The answer to a dial query.

use smallvec::SmallVec;

use super::rules::{Metric, Play, Rules};
use crate::Source;

/// One signed number a move.
pub type Counts = SmallVec<[i32; 16]>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Solution {
    pub counts: Counts,
    metric: Metric,
    /// The runs in the sequence of play, where moves do not commute.
    pub sequence: Option<Box<[Play]>>,
}

impl Solution {
    pub fn of_counts(counts: Counts, metric: Metric) -> Self {
        Self { counts, metric, sequence: None }
    }

    /// Neighbouring plays of one move, made one way, become one run.
    pub fn in_sequence(plays: &[Play], rules: &Rules) -> Self {
        let mut counts = Counts::from_elem(0, rules.turns.len());
        plays.iter().for_each(|play| counts[play.of_move] += play.times);
        let runs =
            plays.chunk_by(|one, next| one.of_move == next.of_move && (one.times < 0) == (next.times < 0));
        let joined = runs.map(|run| Play { times: run.iter().map(|play| play.times).sum(), ..run[0] });
        Self { counts, metric: rules.metric, sequence: Some(joined.collect()) }
    }

    pub fn length(&self) -> u64 {
        match &self.sequence {
            Some(runs) => runs.iter().map(|run| u64::from(self.metric.price(run.times))).sum(),
            None => self.metric.length(&self.counts),
        }
    }

    /// The runs, in a sequence in which they can be played.
    pub fn runs(&self) -> Vec<Play> {
        if let Some(runs) = &self.sequence {
            return runs.to_vec();
        }
        let runs = self.counts.iter().enumerate().map(|(of_move, &times)| Play { of_move, times });
        runs.filter(|run| run.times != 0).collect()
    }
}

/// The shortest way to the goal, or the certainty that there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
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
        self.solution.as_ref().map(Solution::runs).unwrap_or_default()
    }

    /// The number of moves in all, or `None` if the state cannot reach the goal.
    pub fn length(&self) -> Option<u64> {
        self.solution.as_ref().map(Solution::length)
    }
}
