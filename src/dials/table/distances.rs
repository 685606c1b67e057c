//! The layout of a large table, and of one with stops: each state's *entry* is its distance from the goal, or
//! only the low bits of that, in bit-sliced blocks of 64 states. An answer is found by *descent*: at each
//! state, make the first play that leads one nearer.
//!
//! Low bits are enough while they tell "one nearer" from every other change that a play can make. A play that
//! can be undone changes the distance by at most 1, and any other raises it by less than its move's order.

use smallvec::SmallVec;

use crate::dials::rules::{Play, Rules};
use crate::dials::solve::graph::{Edge, Graph};
use crate::store::{Fault, Reader, codec};
use crate::{Error, limits};

pub const BLOCK_STATES: usize = 64;
/// The longest answer of a table that keeps only low bits.
pub const LONGEST_FROM_LOW_BITS: u32 = u8::MAX as u32;
/// The fault of distances that do not lead to the goal.
pub const BAD_DISTANCE: Fault = Fault::Malformed("distance");

/// The shape of a body of distances. A block has one 64-bit word for each of the `bits` kept, lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Distances {
    pub bits: u32,
    /// The greatest distance.
    pub longest: u32,
}

pub fn bit_length(value: u32) -> u32 {
    u32::BITS - value.leading_zeros()
}

/// The positions of a word's set bits, from the lowest.
pub fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(lowest)
    })
}

/// A state's entry in its block.
pub fn entry(block: &[u64], state: u32) -> u32 {
    block.iter().rev().fold(0, |entry, word| entry << 1 | (word >> (state % BLOCK_STATES as u32) & 1) as u32)
}

/// Refuses an answer that is too long to write out, or to have a place in a histogram.
pub fn check_length(length: u32) -> Result<(), Fault> {
    if length <= limits::ANSWER_MOVES {
        return Ok(());
    }
    Err(Fault::PastLimit(Error::limit(format_args!(
        "an answer takes {length} moves, past the limit of {}; use fewer positions",
        limits::ANSWER_MOVES
    ))))
}

/// How many low bits of each distance a descent needs.
pub fn low_bits(rules: &Rules) -> u32 {
    if !rules.moves_commute() {
        u32::BITS
    } else if rules.metric.is_symmetric() {
        2
    } else {
        bit_length(rules.orders().max().unwrap_or(1))
    }
}

impl Distances {
    /// The layout with enough bits for every distance, and a spare value for "unsolvable".
    pub fn whole(longest: u32) -> Self {
        Self { bits: bit_length(longest + 1), longest }
    }

    pub fn is_whole(self) -> bool {
        self.longest < self.mask()
    }

    /// Whether a descent can work with these values, which come from a header and may be anything.
    pub fn suits(self, rules: &Rules, states: u32) -> bool {
        (1..=u32::BITS).contains(&self.bits)
            && self.longest < states
            && (self.is_whole() || (self.bits >= low_bits(rules) && self.longest <= LONGEST_FROM_LOW_BITS))
    }

    /// An entry of all ones. Between stops, it marks a state that cannot reach the goal.
    pub fn mask(self) -> u32 {
        u32::MAX >> (u32::BITS - self.bits)
    }

    pub fn bytes(self, states: u64) -> u64 {
        8 * u64::from(self.bits) * states.div_ceil(BLOCK_STATES as u64)
    }

    /// Reads the words of one block.
    pub fn words(self, reader: &Reader, block: usize) -> Result<SmallVec<[u64; 8]>, Fault> {
        let bytes = reader.read(self.bytes((block * BLOCK_STATES) as u64), self.bytes(1))?;
        codec::read_record(bytes).ok_or(BAD_DISTANCE)
    }

    /// A bit for each state of a block whose entry is that of `distance`.
    pub fn states_at(self, reader: &Reader, block: usize, distance: u32) -> Result<u64, Fault> {
        let agreeing = |(bit, &word): (usize, &u64)| if distance >> bit & 1 == 1 { word } else { !word };
        Ok(self.words(reader, block)?.iter().enumerate().map(agreeing).fold(u64::MAX, |all, one| all & one))
    }

    pub fn read(self, reader: &Reader, state: u32) -> Result<u32, Fault> {
        Ok(entry(&self.words(reader, state as usize / BLOCK_STATES)?, state))
    }
}

/// Finds answers by walking down a table's distances.
pub struct Descent<'a> {
    pub distances: Distances,
    pub reader: &'a Reader,
    pub graph: &'a Graph,
    pub edges: &'a [Edge],
}

impl Descent<'_> {
    /// Descends from a state to state 0, where moves commute, passing each play to `made`. A play that fails
    /// to lead nearer would fail later too, so each is tried only until then. Ends even on a damaged table.
    pub fn commuting(&self, mut state: u32, mut made: impl FnMut(Play)) -> Result<(), Fault> {
        let mut entry = self.distances.read(self.reader, state)?;
        let mut left = self.distances.longest;
        for edge in self.edges {
            while state != 0
                && let Some(nearer) = self.nearer(edge, state, entry)?
            {
                let (nearer, times) = self.extend_run(edge.play, nearer, entry, left)?;
                left = left.checked_sub(times).ok_or(BAD_DISTANCE)?;
                state = nearer;
                entry = entry.wrapping_sub(times) & self.distances.mask();
                made(Play { times: edge.play.times * times as i32, ..edge.play });
            }
        }
        if state == 0 && entry == 0 { Ok(()) } else { Err(BAD_DISTANCE) }
    }

    /// Finds by binary search how often a play keeps leading nearer, given that it has led once from a state
    /// at `distance` to `state`. Returns the state reached and the times played, counting the first. The
    /// search needs whole distances and pays only where answers are long, so it is skipped elsewhere.
    /// On two dials of 2,000 positions it makes a lookup 45 times as fast.
    fn extend_run(&self, play: Play, mut state: u32, distance: u32, left: u32) -> Result<(u32, u32), Fault> {
        let mut times = 1;
        if self.distances.longest > LONGEST_FROM_LOW_BITS {
            for leap in (0..bit_length(distance.min(left))).rev().map(|power| 1 << power) {
                let amounts = self.graph.amounts(play).map(|amount| amount * i64::from(leap));
                let further = self.graph.space.shift(amounts).apply(state);
                if Some(self.distances.read(self.reader, further)?) == distance.checked_sub(times + leap) {
                    state = further;
                    times += leap;
                }
            }
        }
        Ok((state, times))
    }

    /// A state's distance where moves do not commute; `None` if it cannot reach the goal.
    pub fn distance(&self, state: u32) -> Result<Option<u32>, Fault> {
        let distance = self.distances.read(self.reader, state)?;
        if distance == self.distances.mask() {
            return self.check_is_cut_off(state).map(|()| None);
        }
        if distance > self.distances.longest {
            return Err(BAD_DISTANCE);
        }
        check_length(distance).map(|()| Some(distance))
    }

    /// The first in dictionary order of the shortest answers to a state at this `distance`.
    pub fn in_sequence(&self, mut state: u32, distance: u32) -> Result<Vec<Play>, Fault> {
        let mut plays = Vec::new();
        for distance in (1..=distance).rev() {
            let (play, nearer) = self.first_nearer(state, distance)?;
            plays.push(play);
            state = nearer;
        }
        Ok(plays)
    }

    /// Checks a state that is marked unsolvable: no play may lead from it to a solvable one.
    fn check_is_cut_off(&self, state: u32) -> Result<(), Fault> {
        for next in self.edges.iter().filter_map(|edge| edge.follow(state)) {
            if self.distances.read(self.reader, next)? != self.distances.mask() {
                return Err(BAD_DISTANCE);
            }
        }
        Ok(())
    }

    /// The first play that leads nearer, and where it leads.
    fn first_nearer(&self, state: u32, entry: u32) -> Result<(Play, u32), Fault> {
        for edge in self.edges {
            if let Some(nearer) = self.nearer(edge, state, entry)? {
                return Ok((edge.play, nearer));
            }
        }
        Err(BAD_DISTANCE)
    }

    /// Where an edge leads, if that is one nearer than a state whose entry is given.
    fn nearer(&self, edge: &Edge, state: u32, entry: u32) -> Result<Option<u32>, Fault> {
        let Some(next) = edge.follow(state) else { return Ok(None) };
        Ok((self.distances.read(self.reader, next)? == entry.wrapping_sub(1) & self.distances.mask())
            .then_some(next))
    }
}
