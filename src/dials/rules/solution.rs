//! A way to the goal, as the solvers and the tables give it.

use smallvec::SmallVec;

use super::{Metric, Play, Rules};

/// How often each move is played; negative for backwards.
pub type Counts = SmallVec<[i32; 16]>;

/// No plays of any of so many `moves`. As with `State::zeros`, zeroing the whole inline array saves a call.
#[inline(always)]
pub fn zero_counts(moves: usize) -> Counts {
    if moves <= 16 { Counts::from_buf_and_len([0; 16], moves) } else { vec![0; moves].into() }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub counts: Counts,
    metric: Metric,
    /// The runs in playing order. `Some` only with stops, where the order can matter.
    pub sequence: Option<Box<[Play]>>,
}

impl Solution {
    pub fn of_counts(counts: Counts, metric: Metric) -> Self {
        Self { counts, metric, sequence: None }
    }

    /// The solution that makes `plays` in this order. Consecutive plays of one move, one way, become one run.
    pub fn in_sequence(plays: &[Play], rules: &Rules) -> Self {
        let mut counts = Counts::from_elem(0, rules.turns.len());
        plays.iter().for_each(|play| counts[play.move_index] += play.times);
        let runs = plays
            .chunk_by(|one, next| one.move_index == next.move_index && (one.times < 0) == (next.times < 0));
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
        let runs = self.counts.iter().enumerate().map(|(move_index, &times)| Play { move_index, times });
        runs.filter(|run| run.times != 0).collect()
    }
}
