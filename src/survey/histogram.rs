//! Counts puzzles by length, one at a time.

use std::ops::Range;

use super::bottom_k::BottomK;
use super::{Distribution, Tally};
use crate::Source;
use crate::error::Result;

/// How many of the hardest puzzles are named.
pub const HARDEST: usize = 10;

/// A count of the puzzles of each length, with the lowest-numbered of the hardest. Aligned so that no two
/// threads' copies share a cache line.
#[derive(Clone)]
#[repr(align(128))]
pub(crate) struct Histogram {
    histogram: Vec<u64>,
    hardest: BottomK<u64>,
}

impl Default for Histogram {
    fn default() -> Self {
        Self { histogram: Vec::new(), hardest: BottomK::new(HARDEST) }
    }
}

impl Histogram {
    /// The finished distribution. `puzzle` makes each of the hardest puzzles from its number.
    pub fn into_distribution<P>(
        self,
        source: Source,
        puzzle: impl FnMut(u64) -> Result<P>,
    ) -> Result<Distribution<P>> {
        let hardest = self.hardest.into_sorted().into_iter().map(puzzle).collect::<Result<_>>()?;
        let histogram = self.histogram.into_iter().map(Into::into).collect();
        Ok(Distribution { histogram, hardest, source, sample: None })
    }

    /// Counts the puzzles of these numbers, which all have one length.
    #[inline]
    pub fn add(&mut self, puzzles: Range<u64>, length: u64) {
        let length = length as usize;
        if length + 1 >= self.histogram.len() {
            self.note_hardest(puzzles.clone(), length);
        }
        self.histogram[length] += puzzles.end - puzzles.start;
    }

    #[cold]
    fn note_hardest(&mut self, puzzles: Range<u64>, length: usize) {
        if length >= self.histogram.len() {
            self.histogram.resize(length + 1, 0);
            self.hardest = BottomK::new(HARDEST);
        }
        for puzzle in puzzles.take(HARDEST) {
            self.hardest.offer(puzzle);
        }
    }
}

impl Tally for Histogram {
    fn merge(mut self, other: Self) -> Self {
        if self.histogram.len() < other.histogram.len() {
            return other.merge(self);
        }
        if self.histogram.len() == other.histogram.len() {
            self.hardest.absorb(other.hardest);
        }
        self.histogram.iter_mut().zip(other.histogram).for_each(|(count, more)| *count += more);
        self
    }
}
