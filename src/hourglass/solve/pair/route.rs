//! Routes: two-glass plans as runs of moves on the line, with no minutes in them. They are what
//! the sweep finds and the table stores; steps, setup and the plan follow from the pair.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::line::Move;
use crate::store::codec;

const MOVES: [Move; 6] =
    [Move::Turn, Move::Onward, Move::DrainOnward, Move::DrainBack, Move::DrainTurned, Move::Coast];

/// The number of marks that a route walks before the timer starts. It opens the route's record.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Setup(pub u32);

/// A move made several times over, packed so that most take one byte of bincode.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Stretch(u32);

impl Stretch {
    /// Each move has two codes: one for a route's last stretch, and one for any other.
    const KINDS: u32 = 2 * MOVES.len() as u32;

    fn new(of: Move, times: u32, last: bool) -> Self {
        Self((times - 1) * Self::KINDS + 2 * of as u32 + u32::from(last))
    }

    /// The move that is repeated.
    pub fn of(self) -> Move {
        MOVES[(self.0 % Self::KINDS / 2) as usize]
    }

    pub fn times(self) -> u64 {
        u64::from(self.0 / Self::KINDS) + 1
    }

    pub fn is_last(self) -> bool {
        self.0 % 2 == 1
    }
}

/// Appends a route's stretches to a record, joining equal moves.
pub struct RouteWriter<'a> {
    record: &'a mut Vec<u8>,
    current: Move,
    times: u32,
}

impl<'a> RouteWriter<'a> {
    pub fn new(record: &'a mut Vec<u8>) -> Self {
        Self { record, current: Move::Coast, times: 0 }
    }

    pub fn push(&mut self, next: Move, times: u32) {
        if next != self.current && self.times > 0 {
            codec::append(self.record, &Stretch::new(self.current, self.times, false));
            self.times = 0;
        }
        self.current = next;
        self.times += times;
    }

    pub fn finish(self) {
        codec::append(self.record, &Stretch::new(self.current, self.times, true));
    }

    /// Ends the route with a copy of the stretches at `tail`, earlier in the record.
    pub fn finish_with(mut self, tail: Range<usize>) {
        let mut rest = &self.record[tail.clone()];
        let Some(first) = codec::take::<Stretch>(&mut rest) else { return };
        let rest = tail.end - rest.len()..tail.end;
        self.push(first.of(), first.times() as u32);
        codec::append(self.record, &Stretch::new(self.current, self.times, first.is_last()));
        self.record.extend_from_within(rest);
    }
}
