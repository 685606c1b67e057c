//! Counting and drawing puzzles by optimal length, for any family that can number its puzzles.
//! Both tallies ignore the order of their input, so threads cannot change a result.

use std::collections::BinaryHeap;

use crate::error::{Error, Result};
use crate::{Source, limits};

/// How many of the hardest puzzles are named.
const HARDEST: usize = 10;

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

pub(crate) trait Tally: Clone + Send + Sync {
    fn add(&mut self, puzzle: u64, length: u64);
    fn merge(self, other: Self) -> Self;
}

pub(crate) fn check_count(count: usize) -> Result<()> {
    if count > limits::COUNT {
        return Err(Error::limit(format_args!("a count of {count} is past the limit of {}", limits::COUNT)));
    }
    Ok(())
}

/// The least few of the values offered.
#[derive(Clone)]
struct Least<T> {
    room: usize,
    kept: BinaryHeap<T>,
}

impl<T: Ord> Least<T> {
    fn new(room: usize) -> Self {
        Self { room, kept: BinaryHeap::new() }
    }

    fn offer(&mut self, value: T) {
        if self.kept.len() < self.room {
            self.kept.push(value);
        } else if let Some(mut greatest) = self.kept.peek_mut().filter(|greatest| value < **greatest) {
            *greatest = value;
        }
    }

    fn absorb(&mut self, other: Self) {
        other.kept.into_iter().for_each(|value| self.offer(value));
    }
}

#[derive(Clone)]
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
        let hardest = self.hardest.kept.into_sorted_vec().into_iter().map(puzzle).collect::<Result<_>>()?;
        Ok(Stats { histogram: self.histogram, hardest, source })
    }
}

impl Tally for Census {
    #[inline]
    fn add(&mut self, puzzle: u64, length: u64) {
        let length = length as usize;
        if length >= self.histogram.len() {
            self.histogram.resize(length + 1, 0);
            self.hardest.kept.clear();
        }
        self.histogram[length] += 1;
        if length + 1 == self.histogram.len() {
            self.hardest.offer(puzzle);
        }
    }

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

/// SplitMix64, written out because a seed must give the same pick for ever.
#[derive(Clone, Copy)]
pub(crate) struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Self(seed).nth(0))
    }

    pub fn nth(self, n: u64) -> u64 {
        let mut z = self.0.wrapping_add(n.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ z >> 31
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ticket {
    draw: u64,
    puzzle: u64,
}

/// Gives each puzzle of one length a random ticket, and keeps the lowest tickets.
#[derive(Clone)]
pub(crate) struct Lottery {
    length: u64,
    random: Random,
    tickets: Least<Ticket>,
}

impl Lottery {
    pub fn new(length: u64, count: usize, seed: u64) -> Result<Self> {
        check_count(count)?;
        Ok(Self { length, random: Random::new(seed), tickets: Least::new(count) })
    }

    pub fn winners(self) -> impl Iterator<Item = u64> {
        self.tickets.kept.into_sorted_vec().into_iter().map(|ticket| ticket.puzzle)
    }
}

impl Tally for Lottery {
    #[inline]
    fn add(&mut self, puzzle: u64, length: u64) {
        if length == self.length {
            self.tickets.offer(Ticket { draw: self.random.nth(puzzle), puzzle });
        }
    }

    fn merge(mut self, other: Self) -> Self {
        self.tickets.absorb(other.tickets);
        self
    }
}
