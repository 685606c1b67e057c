//! Counts puzzles by length, one at a time.

use std::ops::Range;

use super::Tally;
use super::least::Least;
use crate::Source;
use crate::error::Result;

/// How many of the hardest puzzles are named.
pub const HARDEST: usize = 10;

/// A family's solvable puzzles, by optimal length.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats<P> {
    /// How many puzzles have each length, from 0 to the greatest.
    pub histogram: Vec<u64>,
    /// Up to ten puzzles of the greatest length.
    pub hardest: Vec<P>,
    /// Whether a table gave the lengths.
    pub source: Source,
}

/// It is aligned so that no two threads' copies share a cache line.
#[derive(Clone)]
#[repr(align(128))]
pub(crate) struct Census {
    histogram: Vec<u64>,
    hardest: Least<u64>,
}

impl Default for Census {
    fn default() -> Self {
        Self { histogram: Vec::new(), hardest: Least::new(HARDEST) }
    }
}

impl Census {
    pub fn stats<P>(self, source: Source, puzzle: impl FnMut(u64) -> Result<P>) -> Result<Stats<P>> {
        let hardest = self.hardest.into_sorted().into_iter().map(puzzle).collect::<Result<_>>()?;
        Ok(Stats { histogram: self.histogram, hardest, source })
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
            self.hardest = Least::new(HARDEST);
        }
        for puzzle in puzzles.take(HARDEST) {
            self.hardest.offer(puzzle);
        }
    }
}

impl Tally for Census {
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
