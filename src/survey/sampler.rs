//! Draws puzzles evenly from a survey.

use std::collections::BTreeMap;

use super::bottom_k::BottomK;
use super::{SplitMix64, Tally};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked {
    rank: u64,
    puzzle: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct Sampled {
    pub bucket: u64,
    pub name: u64,
}

/// Gives each puzzle a random ticket, and keeps the lowest tickets of each of a draw's shelves.
#[derive(Clone)]
pub(crate) struct Sampler {
    random: SplitMix64,
    room: usize,
    ranks: BTreeMap<u64, BottomK<Ranked>>,
}

impl Sampler {
    /// It has `room` for so many winners on each shelf.
    pub fn new(seed: u64, room: usize) -> Self {
        Self { random: SplitMix64::new(seed), room, ranks: BTreeMap::new() }
    }

    /// Enters a puzzle. Its ticket goes by its `number`, and it is known by its `name` if it wins.
    pub fn enter(&mut self, bucket: u64, number: u64, name: u64) {
        let rank = Ranked { rank: self.random.nth(number), puzzle: name };
        self.ranks.entry(bucket).or_insert_with(|| BottomK::new(self.room)).offer(rank);
    }

    /// By shelf and then by ticket.
    pub fn into_sample(self) -> impl Iterator<Item = Sampled> {
        self.ranks.into_iter().flat_map(|(bucket, ranks)| {
            ranks.into_sorted().into_iter().map(move |rank| Sampled { bucket, name: rank.puzzle })
        })
    }
}

impl Tally for Sampler {
    fn merge(mut self, other: Self) -> Self {
        for (bucket, ranks) in other.ranks {
            self.ranks.entry(bucket).or_insert_with(|| BottomK::new(self.room)).absorb(ranks);
        }
        self
    }
}
