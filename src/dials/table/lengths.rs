//! The length of the answer that a table gives to each of its states, all in memory, for surveys
//! and for `verify`.

use std::ops::Range;

use bytemuck::Pod;
use rayon::prelude::*;

use super::distances::{BLOCK_STATES, Descent};
use super::states::Readings;
use super::{Body, Contents, Table};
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
        let Contents { rules, graph, body, .. } = &*table.contents;
        match body {
            Body::Distances(distances, edges) if !distances.is_whole() => {
                fill(table, meter, |first, earlier, lengths: &mut [u8]| {
                    let descent = Descent { distances: *distances, reader: &table.reader, graph, edges };
                    count_descents(descent, first, earlier, lengths)
                })
                .map(Self::Short)
            }
            Body::Distances(distances, _) => fill(table, meter, |first, _, lengths: &mut [u32]| {
                for (first, lengths) in (first..).step_by(BLOCK_STATES).zip(lengths.chunks_mut(BLOCK_STATES))
                {
                    let entries = (first..).map(distances.block(&table.reader, first)?);
                    lengths.iter_mut().zip(entries).for_each(|(length, entry)| {
                        *length = if entry == distances.mask() { UNSOLVABLE } else { entry }
                    });
                }
                Ok(())
            })
            .map(Self::Long),
            Body::Answers(_) | Body::Version1(_) => {
                let readings = Readings::new(&table.contents, &Vec::from_iter(0..rules.positions.len()));
                fill(table, meter, |first, _, lengths: &mut [u32]| {
                    (first..).zip(lengths).try_for_each(|(state, length)| {
                        let counts =
                            table.counts(&readings.of(state)).ok().flatten().ok_or_else(|| wrong(state))?;
                        *length = rules.tariff().length(&counts) as u32;
                        Ok(())
                    })
                })
                .map(Self::Long)
            }
        }
    }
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
fn count_descents(descent: Descent, first: u32, earlier: &[u8], lengths: &mut [u8]) -> Result<(), Fault> {
    let (distances, edges) = (descent.distances, descent.edges);
    let mut block = distances.block(descent.reader, first)?;
    for at in 0..lengths.len() {
        let start = first + at as u32;
        if at.is_multiple_of(BLOCK_STATES) {
            block = distances.block(descent.reader, start)?;
        }
        let known = |state: u32| {
            earlier
                .get(state as usize)
                .or(lengths[..at].get(state.wrapping_sub(first) as usize))
                .map(|&length| u32::from(length))
        };
        let (mut state, mut steps, mut edges, entry) = (start, 0, edges.iter().peekable(), block(start));
        let length = loop {
            if let Some(rest) = known(state).or((state == 0).then_some(0)) {
                break rest + steps;
            }
            let (edge, here) = (
                edges.peek().filter(|_| steps <= distances.longest).ok_or_else(|| wrong(start))?,
                entry.wrapping_sub(steps),
            );
            // A known length gives a neighbour's low bits without a look at the table.
            let nearer = match edge.follow(state).and_then(|next| Some((next, known(next)?))) {
                Some((next, length)) => {
                    (here.wrapping_sub(length + 1) & distances.mask() == 0).then_some(next)
                }
                None => descent.nearer(edge, state, here)?,
            };
            match nearer {
                Some(next) => (state, steps) = (next, steps + 1),
                None => _ = edges.next(),
            }
        };
        if length > distances.longest || length & distances.mask() != entry {
            return Err(wrong(start));
        }
        lengths[at] = length as u8;
    }
    Ok(())
}
