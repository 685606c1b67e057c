//! Draws puzzles evenly from a survey.

use std::collections::BTreeMap;

use super::bottom_k::Least;
use super::{Random, Tally};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ticket {
    rank: u64,
    puzzle: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct Winner {
    pub shelf: u64,
    pub name: u64,
}

/// Gives each puzzle a random ticket, and keeps the lowest tickets of each of a draw's shelves.
#[derive(Clone)]
pub(crate) struct Lottery {
    random: Random,
    room: usize,
    tickets: BTreeMap<u64, Least<Ticket>>,
}

impl Lottery {
    /// It has `room` for so many winners on each shelf.
    pub fn new(seed: u64, room: usize) -> Self {
        Self { random: Random::new(seed), room, tickets: BTreeMap::new() }
    }

    /// Enters a puzzle. Its ticket goes by its `number`, and it is known by its `name` if it wins.
    pub fn enter(&mut self, shelf: u64, number: u64, name: u64) {
        let ticket = Ticket { rank: self.random.nth(number), puzzle: name };
        self.tickets.entry(shelf).or_insert_with(|| Least::new(self.room)).offer(ticket);
    }

    /// By shelf and then by ticket.
    pub fn winners(self) -> impl Iterator<Item = Winner> {
        self.tickets.into_iter().flat_map(|(shelf, tickets)| {
            tickets.into_sorted().into_iter().map(move |ticket| Winner { shelf, name: ticket.puzzle })
        })
    }
}

impl Tally for Lottery {
    fn merge(mut self, other: Self) -> Self {
        for (shelf, tickets) in other.tickets {
            self.tickets.entry(shelf).or_insert_with(|| Least::new(self.room)).absorb(tickets);
        }
        self
    }
}
