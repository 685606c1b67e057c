//! The length of every state's answer, all in memory, for surveys and for `verify`.
//!
//! Where a table has only the low bits of distances, the whole lengths come from running the bitset search
//! again. Their low bits are then compared with the table's.

use fearless_simd::Level;
use rayon::prelude::*;

use super::bfs::bitset::{LowBits, Search};
use super::dial_reader::DialReader;
use super::distances::{BAD_DISTANCE, BLOCK_STATES, Distances, bit_length, entry};
use super::{Body, Table};
use crate::dials::rules::Play;
use crate::dials::solve::graph::Graph;
use crate::progress::Meter;
use crate::store::{Fault, Zeroed};

/// The states that a thread takes at a time.
const PART_STATES: usize = 1 << 15;
/// The states that are taken between two reports of progress.
const WAVE_STATES: usize = 16 * PART_STATES;

/// An integer that lengths are read into. The narrower it is, the more of them fit a vector.
pub trait Length: Copy + Ord + From<u8> + Into<u32> + Send + Sync {
    /// Marks a state that cannot reach the goal, or not within the length that was asked for.
    const NONE: Self;

    /// Converts a length, saturating at [`Self::NONE`].
    fn of(length: u32) -> Self;
}

impl Length for u8 {
    const NONE: Self = Self::MAX;

    fn of(length: u32) -> Self {
        length.min(Self::MAX.into()) as Self
    }
}

impl Length for u32 {
    const NONE: Self = Self::MAX;

    fn of(length: u32) -> Self {
        length
    }
}

pub enum Lengths {
    /// Lengths of at most 8 bits, as one bitset for each bit.
    Sliced(LowBits),
    Listed(Zeroed<u32>),
}

/// Spreads a byte over a word: bit k of the index becomes the lowest bit of byte k.
static SPREAD: [u64; 256] = {
    let mut spread = [0; 256];
    let mut byte = 1;
    while byte < spread.len() {
        spread[byte] = spread[byte / 2] << 8 | (byte % 2) as u64;
        byte += 1;
    }
    spread
};

pub fn wrong(state: u32) -> Fault {
    Fault::WrongAnswer(format!("state number {state}").into())
}

impl Lengths {
    /// The lengths of a table's states. Those past `most` may be left as [`Length::NONE`]. The meter advances
    /// by up to 1 a state.
    pub fn of_table(table: &Table, most: u32, meter: &mut Meter) -> Result<Self, Fault> {
        table.reader.check_every_block()?;
        match &table.contents.body {
            Body::Distances(distances, _) if distances.is_whole() => {
                list(table, meter, |first, lengths| copy_distances(table, *distances, first, lengths))
            }
            Body::Distances(distances, edges) => {
                let plays = Vec::from_iter(edges.iter().map(|edge| edge.play));
                let layers =
                    search_layers(&table.contents.graph, &plays, most.min(distances.longest), meter)?;
                compare(&layers, table, *distances, most >= distances.longest)?;
                Ok(Self::Sliced(layers))
            }
            Body::Answers(_) | Body::Planes(_) => {
                let dial_reader = DialReader::of_all_dials(&table.contents.rules, &table.contents.graph);
                list(table, meter, |first, lengths| measure_answers(table, &dial_reader, first, lengths))
            }
        }
    }

    /// The lengths up to `most`, found with no table. The moves must commute, and `most` must fit 8 bits.
    pub fn by_search(graph: &Graph, plays: &[Play], most: u32, meter: &mut Meter) -> Result<Self, Fault> {
        search_layers(graph, plays, most, meter).map(Self::Sliced)
    }

    /// Whether a byte can hold every length, and [`Length::NONE`] beside them.
    pub fn fit_bytes(&self) -> bool {
        matches!(self, Self::Sliced(layers) if layers.longest < u8::NONE.into())
    }

    /// Fills `out` with the lengths of the states from `first` on.
    pub fn read<L: Length>(&self, first: usize, out: &mut [L]) {
        match self {
            Self::Listed(lengths) => {
                out.iter_mut().zip(&lengths[first..]).for_each(|(out, &length)| *out = L::of(length))
            }
            Self::Sliced(layers) => {
                for (first, out) in (first..).step_by(BLOCK_STATES).zip(out.chunks_mut(BLOCK_STATES)) {
                    read_sliced(layers, first, out);
                }
            }
        }
    }
}

fn read_sliced<L: Length>(layers: &LowBits, first: usize, out: &mut [L]) {
    let mut words = layers.words(first);
    let unreached = !words.next().unwrap_or(0);
    let spread = |word: u64| word.to_le_bytes().map(|byte| SPREAD[usize::from(byte)]);
    let mut lengths = [0; 8];
    for (bit, word) in words.enumerate() {
        lengths.iter_mut().zip(spread(word)).for_each(|(eight, bits)| *eight |= bits << bit);
    }
    let lengths = lengths.map(u64::to_le_bytes);
    let are_unreached = spread(unreached).map(u64::to_le_bytes);
    for ((out, &length), &is_unreached) in
        out.iter_mut().zip(lengths.as_flattened()).zip(are_unreached.as_flattened())
    {
        *out = if is_unreached == 0 { length.into() } else { L::NONE };
    }
}

/// Runs the bitset search as far as the distance `most`, keeping whole distances.
fn search_layers(graph: &Graph, plays: &[Play], most: u32, meter: &mut Meter) -> Result<LowBits, Fault> {
    Ok(Search::new(Level::new(), graph, plays, bit_length(most))?.run(most, meter)?)
}

/// Checks that the layers have the table's low bits, and if they `are_all` that every state is in one.
fn compare(layers: &LowBits, table: &Table, distances: Distances, are_all: bool) -> Result<(), Fault> {
    let states = table.contents.graph.space.states() as usize;
    (0..states.div_ceil(BLOCK_STATES)).into_par_iter().with_min_len(PART_STATES / BLOCK_STATES).try_for_each(
        |block| {
            let first = block * BLOCK_STATES;
            let mut words = layers.words(first).chain(std::iter::repeat(0));
            let reached = words.next().ok_or(BAD_DISTANCE)?;
            let stored = distances.words(&table.reader, block)?;
            let differing =
                stored.iter().zip(words).fold(0, |differing, (stored, found)| differing | (stored ^ found));
            let faulty = (differing & reached) | if are_all { !reached } else { 0 };
            // The last block's padding stands for no state, so it may hold anything.
            match first + faulty.trailing_zeros() as usize {
                state if faulty != 0 && state < states => Err(wrong(state as u32)),
                _ => Ok(()),
            }
        },
    )
}

/// Lists every length, in parallel. `part` fills a slice of them, given the number of its first state.
fn list(
    table: &Table,
    meter: &mut Meter,
    part: impl Fn(u32, &mut [u32]) -> Result<(), Fault> + Sync,
) -> Result<Lengths, Fault> {
    let mut lengths = Zeroed::new(table.contents.graph.space.states() as usize)?;
    for (first, wave) in (0..).step_by(WAVE_STATES).zip(lengths.chunks_mut(WAVE_STATES)) {
        let parts = wave.par_chunks_mut(PART_STATES).enumerate();
        parts.try_for_each(|(number, lengths)| part((first + number * PART_STATES) as u32, lengths))?;
        meter.advance(wave.len() as u64)?;
    }
    Ok(Lengths::Listed(lengths))
}

fn copy_distances(table: &Table, distances: Distances, first: u32, lengths: &mut [u32]) -> Result<(), Fault> {
    for (block, lengths) in (first as usize / BLOCK_STATES..).zip(lengths.chunks_mut(BLOCK_STATES)) {
        let words = distances.words(&table.reader, block)?;
        for (state, length) in (0..).zip(lengths) {
            let entry = entry(&words, state);
            *length = if entry == distances.mask() { u32::NONE } else { entry };
        }
    }
    Ok(())
}

/// Fills `lengths` by looking each state up as a query would, which also replays its answer.
fn measure_answers(
    table: &Table,
    dial_reader: &DialReader,
    first: u32,
    lengths: &mut [u32],
) -> Result<(), Fault> {
    let rules = &table.contents.rules;
    let mut counts = vec![0; rules.turns.len()];
    for (state, length) in (first..).zip(lengths) {
        counts.fill(0);
        if !table.fill_counts(&dial_reader.of(state), &mut counts).unwrap_or(false) {
            return Err(wrong(state));
        }
        *length = rules.metric.length(&counts) as u32;
    }
    Ok(())
}
