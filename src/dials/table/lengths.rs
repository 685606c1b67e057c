//! The length of the answer that a table gives to each of its states, all in memory, for surveys
//! and for `verify`.

use std::ops::Range;

use bytemuck::Pod;
use rayon::prelude::*;

use super::distances::{BLOCK_STATES, Descent, Distances};
use super::states::Readings;
use super::{Body, Table};
use crate::progress::Meter;
use crate::store::{Fault, Zeroed};

pub const PART_STATES: usize = 1 << 15;
pub const WAVE_STATES: usize = 16 * PART_STATES;
/// The length of a state that cannot reach the goal past the stops.
pub const UNSOLVABLE: u32 = u32::MAX;

pub enum Lengths {
    Short(Zeroed<u8>),
    Long(Zeroed<u32>),
}

pub fn wrong(state: u32) -> Fault {
    Fault::WrongAnswer(format!("state number {state}").into())
}

impl Lengths {
    pub fn get(&self, state: u32) -> u32 {
        match self {
            Self::Short(lengths) => lengths[state as usize].into(),
            Self::Long(lengths) => lengths[state as usize],
        }
    }

    /// Reads every entry of a table. The meter advances by its states.
    pub fn read(table: &Table, meter: &mut Meter) -> Result<Self, Fault> {
        match &table.contents.body {
            Body::Distances(distances, _) if distances.is_whole() => {
                fill(table, meter, |first, _, lengths| copy_distances(table, *distances, first, lengths))
                    .map(Self::Long)
            }
            Body::Distances(distances, edges) => {
                let descent = Descent {
                    distances: *distances,
                    reader: &table.reader,
                    graph: &table.contents.graph,
                    edges,
                };
                fill(table, meter, |first, earlier, lengths| {
                    Part { descent: &descent, first, earlier, lengths }.fill()
                })
                .map(Self::Short)
            }
            Body::Answers(_) | Body::Planes(_) => {
                let readings = Readings::of_all_dials(&table.contents);
                fill(table, meter, |first, _, lengths| measure_answers(table, &readings, first, lengths))
                    .map(Self::Long)
            }
        }
    }
}

fn copy_distances(table: &Table, distances: Distances, first: u32, lengths: &mut [u32]) -> Result<(), Fault> {
    for (first, lengths) in (first..).step_by(BLOCK_STATES).zip(lengths.chunks_mut(BLOCK_STATES)) {
        let entries = (first..).map(distances.block(&table.reader, first)?);
        for (length, entry) in lengths.iter_mut().zip(entries) {
            *length = if entry == distances.mask() { UNSOLVABLE } else { entry };
        }
    }
    Ok(())
}

/// Each answer is looked up as a query's is, and so is replayed.
fn measure_answers(table: &Table, readings: &Readings, first: u32, lengths: &mut [u32]) -> Result<(), Fault> {
    let rules = &table.contents.rules;
    let mut counts = vec![0; rules.turns.len()];
    for (state, length) in (first..).zip(lengths) {
        counts.fill(0);
        if !table.fill_counts(&readings.of(state), &mut counts).unwrap_or(false) {
            return Err(wrong(state));
        }
        *length = rules.metric.length(&counts) as u32;
    }
    Ok(())
}

/// The parts of a range of states, for threads to share.
pub fn parts(states: Range<usize>) -> impl IndexedParallelIterator<Item = Range<u32>> {
    states
        .clone()
        .into_par_iter()
        .step_by(PART_STATES)
        .map(move |first| first as u32..states.end.min(first + PART_STATES) as u32)
}

/// Has `part` fill the lengths from a first state on, a wave at a time. It is shown those of the earlier waves.
fn fill<T: Pod + Send + Sync>(
    table: &Table,
    meter: &mut Meter,
    part: impl Fn(u32, &[T], &mut [T]) -> Result<(), Fault> + Sync,
) -> Result<Zeroed<T>, Fault> {
    table.reader.check_every_block()?;
    let states = table.contents.graph.space.states() as usize;
    let mut lengths = Zeroed::new(states)?;
    for wave in (0..states).step_by(WAVE_STATES) {
        let (earlier, later) = lengths[..states.min(wave + WAVE_STATES)].split_at_mut(wave);
        let parts = later.par_chunks_mut(PART_STATES).enumerate();
        parts
            .try_for_each(|(number, lengths)| part((wave + number * PART_STATES) as u32, earlier, lengths))?;
        meter.advance(later.len() as u64)?;
    }
    Ok(lengths)
}

/// Finds whole lengths from low bits, by descending from each state until one whose length is known.
struct Part<'a> {
    descent: &'a Descent<'a>,
    first: u32,
    /// The lengths of the waves before.
    earlier: &'a [u8],
    lengths: &'a mut [u8],
}

impl Part<'_> {
    fn fill(self) -> Result<(), Fault> {
        let Descent { distances, reader, .. } = *self.descent;
        for block_start in (0..self.lengths.len()).step_by(BLOCK_STATES) {
            let block = distances.block(reader, self.first + block_start as u32)?;
            for at in block_start..self.lengths.len().min(block_start + BLOCK_STATES) {
                let state = self.first + at as u32;
                let entry = block(state);
                let length = self.descend(state, entry)?;
                if length > distances.longest || length & distances.mask() != entry {
                    return Err(wrong(state));
                }
                self.lengths[at] = length as u8;
            }
        }
        Ok(())
    }

    /// A state's length, if it was found before that of `start`.
    fn known(&self, state: u32, start: u32) -> Option<u32> {
        let own = &self.lengths[..(start - self.first) as usize];
        let length = self.earlier.get(state as usize).or(own.get(state.wrapping_sub(self.first) as usize));
        length.map(|&length| length.into())
    }

    fn descend(&self, start: u32, entry: u32) -> Result<u32, Fault> {
        let distances = self.descent.distances;
        let mut edges = self.descent.edges.iter().peekable();
        let mut state = start;
        let mut steps = 0;
        loop {
            if let Some(rest) = self.known(state, start).or((state == 0).then_some(0)) {
                return Ok(rest + steps);
            }
            let edge = edges.peek().filter(|_| steps <= distances.longest).ok_or_else(|| wrong(start))?;
            let here = entry.wrapping_sub(steps);
            // A known length gives a neighbour's low bits without a look at the table.
            let nearer = match edge.follow(state).and_then(|next| Some((next, self.known(next, start)?))) {
                Some((next, length)) => {
                    (here.wrapping_sub(length + 1) & distances.mask() == 0).then_some(next)
                }
                None => self.descent.nearer(edge, state, here)?,
            };
            if let Some(next) = nearer {
                state = next;
                steps += 1;
            } else {
                // Moves commute, so a play that does not help now never will.
                edges.next();
            }
        }
    }
}
