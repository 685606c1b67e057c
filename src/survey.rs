//! Counting and drawing puzzles by optimal length, for any family that can number its puzzles.
//! Both tallies ignore the order of their input, so threads cannot change a result.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use serde::Serialize;

use crate::error::{Error, Result};
use crate::{Source, Status, limits};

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

#[derive(Serialize)]
struct StatsReport<'a, V> {
    status: Status,
    source: Source,
    histogram: &'a [u64],
    hardest: Vec<V>,
    solvable: u64,
    puzzle: &'a str,
}

impl<P> Stats<P> {
    pub(crate) fn report_as<'a, V: Serialize>(
        &'a self,
        puzzle: &'a str,
        values: fn(&P) -> V,
    ) -> impl Serialize {
        StatsReport {
            status: Status::Solved,
            source: self.source,
            histogram: &self.histogram,
            hardest: self.hardest.iter().map(values).collect(),
            solvable: self.histogram.iter().sum(),
            puzzle,
        }
    }
}

pub(crate) trait Tally: Clone + Send + Sync {
    fn merge(self, other: Self) -> Self;
}

pub(crate) fn check_count(count: usize) -> Result<()> {
    if count > limits::COUNT {
        return Err(Error::limit(format_args!("a count of {count} is past the limit of {}", limits::COUNT)));
    }
    Ok(())
}

/// The least few of the values offered. They may be millions, for which a heap would miss the cache at
/// every step, so spares are left to gather and are then dropped together.
#[derive(Clone)]
struct Least<T> {
    room: usize,
    kept: Vec<T>,
    least_dropped: Option<T>,
}

impl<T: Ord + Copy> Least<T> {
    fn new(room: usize) -> Self {
        Self { room, kept: Vec::new(), least_dropped: None }
    }

    fn offer(&mut self, value: T) {
        if self.least_dropped.is_none_or(|dropped| value < dropped) {
            self.kept.push(value);
            if self.kept.len() > self.room + self.room / 4 {
                self.drop_spares();
            }
        }
    }

    fn drop_spares(&mut self) {
        if self.kept.len() > self.room {
            self.least_dropped = Some(*self.kept.select_nth_unstable(self.room).1);
            self.kept.truncate(self.room);
        }
    }

    fn absorb(&mut self, other: Self) {
        other.kept.into_iter().for_each(|value| self.offer(value));
    }

    fn into_sorted(mut self) -> Vec<T> {
        self.drop_spares();
        self.kept.sort_unstable();
        self.kept
    }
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

/// The numbers of a [`Random`], taken in turn.
pub(crate) struct Dice {
    random: Random,
    rolled: u64,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { random: Random::new(seed), rolled: 0 }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.rolled += 1;
        (self.random.nth(self.rolled - 1) % bound as u64) as usize
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ticket {
    rank: u64,
    puzzle: u64,
}

/// What to pick. Start from [`Draw::new`] and set fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draw {
    /// The lengths of the optimal answers.
    pub lengths: RangeInclusive<u64>,
    /// How many puzzles of each length.
    pub count: usize,
    /// One seed gives one pick, on every machine.
    pub seed: u64,
    /// For dials: only states with one optimal answer.
    pub unique: bool,
    /// For hourglasses: only this target.
    pub target: Option<u64>,
    /// For hourglasses: no target that is a sum of whole glasses.
    pub no_trivial: bool,
    /// No two puzzles that are the same after swapping or scaling the glasses, or after a turn or a mirror
    /// of the board that leaves its rules and goal alone.
    pub distinct: bool,
}

impl Draw {
    /// A draw with no conditions.
    pub fn new(lengths: RangeInclusive<u64>, count: usize, seed: u64) -> Self {
        Self { lengths, count, seed, unique: false, target: None, no_trivial: false, distinct: false }
    }

    /// Whether some puzzles of the right length may be turned down.
    pub(crate) fn has_conditions(&self) -> bool {
        self.unique || self.distinct
    }

    pub(crate) fn check(&self) -> Result<()> {
        let span = self.lengths.end().checked_sub(*self.lengths.start());
        let span = span.ok_or_else(|| Error::input("a range of lengths must rise"))?;
        let lengths = usize::try_from(span).unwrap_or(usize::MAX).saturating_add(1);
        check_count(lengths.saturating_mul(self.count.max(1)))
    }
}

/// A puzzle that was drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picked<P> {
    /// The length of its optimal answer.
    pub length: u64,
    /// The puzzle.
    pub puzzle: P,
}

/// Gives each puzzle a random ticket, and keeps the lowest tickets of each length.
#[derive(Clone)]
pub(crate) struct Lottery {
    random: Random,
    room: usize,
    tickets: BTreeMap<u64, Least<Ticket>>,
}

impl Lottery {
    /// It has `room` for so many winners of each length.
    pub fn new(seed: u64, room: usize) -> Self {
        Self { random: Random::new(seed), room, tickets: BTreeMap::new() }
    }

    /// Enters a puzzle. Its ticket goes by its `number`, and it is known by its `name` if it wins.
    pub fn enter(&mut self, length: u64, number: u64, name: u64) {
        let ticket = Ticket { rank: self.random.nth(number), puzzle: name };
        self.tickets.entry(length).or_insert_with(|| Least::new(self.room)).offer(ticket);
    }

    /// The winners' names, by length and then by ticket.
    pub fn winners(self) -> impl Iterator<Item = Picked<u64>> {
        self.tickets.into_iter().flat_map(|(length, tickets)| {
            tickets.into_sorted().into_iter().map(move |Ticket { puzzle, .. }| Picked { length, puzzle })
        })
    }
}

impl Tally for Lottery {
    fn merge(mut self, other: Self) -> Self {
        for (length, tickets) in other.tickets {
            self.tickets.entry(length).or_insert_with(|| Least::new(self.room)).absorb(tickets);
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_values_are_those_that_sorting_puts_first() {
        let mut dice = Dice::new(1);
        for room in [0, 1, 3, 10, 150, 500] {
            let mut values: Vec<usize> = (0..400).map(|_| dice.below(300)).collect();
            let parts = values.chunks(170).map(|part| {
                let mut least = Least::new(room);
                part.iter().for_each(|&value| least.offer(value));
                least
            });
            let mut least = Least::new(room);
            parts.for_each(|part| least.absorb(part));
            values.sort_unstable();
            values.truncate(room);
            assert_eq!(least.into_sorted(), values, "room {room}");
        }
    }
}
