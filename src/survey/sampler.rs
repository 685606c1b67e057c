//! Draws puzzles uniformly from a survey, by bottom-k sampling.
//!
//! Each puzzle's *rank* is a seeded hash of its number, and the k puzzles of lowest rank are the sample. So
//! the sample does not depend on the order of the puzzles, and a larger k only extends it.

use std::collections::BTreeMap;

use super::bottom_k::BottomK;
use super::{SplitMix64, Tally};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked {
    rank: u64,
    puzzle: u64,
}

/// A sampled puzzle, by the `name` that it was entered with.
#[derive(Clone, Copy)]
pub(crate) struct Sampled {
    pub bucket: u64,
    pub name: u64,
}

/// Keeps the puzzles of lowest rank in each of a draw's buckets.
#[derive(Clone)]
pub(crate) struct Sampler {
    random: SplitMix64,
    capacity: usize,
    ranks: BTreeMap<u64, BottomK<Ranked>>,
}

impl Sampler {
    /// A sampler that keeps up to `capacity` puzzles in each bucket.
    pub fn new(seed: u64, capacity: usize) -> Self {
        Self { random: SplitMix64::new(seed), capacity, ranks: BTreeMap::new() }
    }

    /// Offers a puzzle. Its `number` decides its rank, and its `name` identifies it in the sample.
    pub fn enter(&mut self, bucket: u64, number: u64, name: u64) {
        let rank = Ranked { rank: self.random.nth(number), puzzle: name };
        self.ranks.entry(bucket).or_insert_with(|| BottomK::new(self.capacity)).offer(rank);
    }

    /// The sampled puzzles, by bucket and then by rank.
    pub fn into_sample(self) -> impl Iterator<Item = Sampled> {
        self.ranks.into_iter().flat_map(|(bucket, ranks)| {
            ranks.into_sorted().into_iter().map(move |rank| Sampled { bucket, name: rank.puzzle })
        })
    }
}

impl Tally for Sampler {
    fn merge(mut self, other: Self) -> Self {
        for (bucket, ranks) in other.ranks {
            self.ranks.entry(bucket).or_insert_with(|| BottomK::new(self.capacity)).absorb(ranks);
        }
        self
    }
}
