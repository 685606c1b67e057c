//! Writes a dial puzzle's table: runs the breadth-first search that its build plan names, and streams the
//! result through bincode.

use std::cmp::Reverse;
use std::io::{self, Seek, Write};
use std::ops::Range;

use bytemuck::Pod;
use fearless_simd::Level;
use rayon::prelude::*;

use super::answers::AnswerRecords;
use super::bfs::{bitset, queue};
use super::build_plan::{BUFFER_BYTES, BuildPlan, Method};
use super::distances::{BLOCK_STATES, Distances};
use super::header;
use crate::dials::rules::{Definition, Play};
use crate::progress::Meter;
use crate::store::{Writer, Zeroed, codec};

/// The body is encoded in *waves* of this many parallel parts. Two waves are in memory at once.
const WAVE_PARTS: usize = 16;
const PART_BYTES: u64 = BUFFER_BYTES / 2 / WAVE_PARTS as u64;

pub fn generate(
    build_plan: &BuildPlan,
    definition: &Definition,
    level: Level,
    sink: impl Write + Seek + Send,
    meter: &mut Meter,
) -> io::Result<()> {
    meter.expect(build_plan.states());
    let build = Build { build_plan, definition, sink, meter };
    match build_plan.method {
        Method::Answers(ref records) => build.answers(records),
        Method::LowBits(bits) => build.low_bits(bits, level),
        // An entry is a distance's complement, so that fresh memory reads as "cannot be solved".
        Method::WholeDistances if build_plan.longest < u16::MAX.into() => {
            build.whole_distances(|distance| !distance as u16)
        }
        Method::WholeDistances => build.whole_distances(|distance| !distance),
    }
}

struct Build<'a, 'm, W> {
    build_plan: &'a BuildPlan,
    definition: &'a Definition,
    sink: W,
    meter: &'a mut Meter<'m>,
}

impl<W: Write + Seek + Send> Build<'_, '_, W> {
    fn states(&self) -> usize {
        self.build_plan.states() as usize
    }

    fn answers(self, records: &AnswerRecords) -> io::Result<()> {
        let found = records.search(&self.build_plan.graph, &self.build_plan.plays, self.meter)?;
        let states = self.states();
        self.write(None, states, records.bytes(1), |states, out| {
            found.records(states).for_each(|record| codec::append_record(out, record));
        })
    }

    fn low_bits(self, bits: u32, level: Level) -> io::Result<()> {
        let BuildPlan { graph, plays, longest, .. } = self.build_plan;
        let found = bitset::Search::new(level, graph, plays, bits)?.run(*longest, self.meter)?;
        // The true greatest distance may need fewer bits than the bound did.
        let distances =
            Distances { bits: bits.min(Distances::whole(found.longest).bits), longest: found.longest };
        self.write_blocks(distances, |first, block| {
            block.iter_mut().zip(found.words(first).skip(1)).for_each(|(word, bits)| *word = bits);
        })
    }

    fn whole_distances<T>(self, entry: impl Fn(u32) -> T + Sync) -> io::Result<()>
    where
        T: Pod + Default + Send + Sync + Into<u32>,
    {
        let graph = &self.build_plan.graph;
        let mut found =
            Entries { entries: Zeroed::new(self.states().next_multiple_of(BLOCK_STATES))?, entry };
        let search =
            queue::Search::new(graph, &self.quickest_plays(), &graph.goals(self.definition.rules()))?;
        let distances = Distances::whole(search.run(&mut found, self.meter)?);
        let entries = &found.entries[..];
        self.write_blocks(distances, |first, block| transpose(&entries[first..first + BLOCK_STATES], block))
    }

    /// The plays in the sequence that is quickest to search, since distances have no ties to break. Moves of
    /// high order go first: few plays are tried on a state whose answer begins with an early one. Moves along
    /// the lowest axes go last, so that states that are found together lie together in memory.
    fn quickest_plays(&self) -> Vec<Play> {
        let orders: Vec<u32> = self.definition.rules().orders().collect();
        let steps = self.build_plan.graph.steps();
        let highest_axis = |play: &Play| steps[play.move_index].iter().rposition(|&amount| amount != 0);
        let mut plays = self.build_plan.plays.clone();
        plays.sort_by_key(|play| Reverse((orders[play.move_index].ilog2() / 2, highest_axis(play))));
        plays
    }

    /// Writes a table of distances. `fill` makes a block's words, given the number of its first state.
    fn write_blocks(self, distances: Distances, fill: impl Fn(usize, &mut [u64]) + Sync) -> io::Result<()> {
        let blocks = self.states().div_ceil(BLOCK_STATES);
        self.write(Some(distances), blocks, distances.bytes(1), |blocks, out| {
            let block = &mut [0; u32::BITS as usize][..distances.bits as usize];
            for number in blocks {
                fill(number * BLOCK_STATES, block);
                codec::append_record(out, block);
            }
        })
    }

    /// Writes the header, and `count` records of one `width`. A wave of them is encoded in parallel
    /// while the wave before is written.
    fn write(
        self,
        distances: Option<Distances>,
        count: usize,
        width: u64,
        encode: impl Fn(Range<usize>, &mut Vec<u8>) + Sync,
    ) -> io::Result<()> {
        let details = header::encodable(self.definition.rules(), &self.build_plan.numbering, distances);
        let mut writer = Writer::new(self.sink, &header::label(self.definition), &details)?;
        let part = PART_BYTES.div_ceil(width) as usize;
        let mut encoded = vec![Vec::new(); WAVE_PARTS];
        let mut encoding = encoded.clone();
        // One extra, empty wave is run, so that the last real one gets written.
        for wave in (0..count + WAVE_PARTS * part).step_by(WAVE_PARTS * part) {
            let encode_part = |(number, out): (usize, &mut Vec<u8>)| {
                let first = wave + number * part;
                out.clear();
                encode(count.min(first)..count.min(first + part), out);
            };
            let append = || encoded.iter().try_for_each(|bytes| writer.append(bytes));
            rayon::join(append, || encoding.par_iter_mut().enumerate().for_each(encode_part)).0?;
            std::mem::swap(&mut encoded, &mut encoding);
            self.meter.advance(0)?;
        }
        writer.finish()
    }
}

/// Records `entry(distance)` for each state that the queue search finds.
struct Entries<T, F> {
    entries: Zeroed<T>,
    entry: F,
}

impl<T: Pod + Default + Send, F: Fn(u32) -> T + Sync> queue::Visitor for Entries<T, F> {
    fn left(&mut self, layers: queue::Layers) {
        let entry = &self.entry;
        layers.scatter(&mut self.entries, |_, distance| entry(distance));
    }
}

/// Transposes 64 complemented distances into a block, which has one word for each bit of a distance. It
/// gathers one bit of eight entries at a time.
fn transpose<T: Copy + Into<u32>>(entries: &[T], block: &mut [u64]) {
    for (byte, words) in block.chunks_mut(8).enumerate() {
        let bytes: [u8; BLOCK_STATES] =
            std::array::from_fn(|state| !(entries[state].into() >> (8 * byte)) as u8);
        for (bit, word) in words.iter_mut().enumerate() {
            // The product moves one bit of each byte into the top byte.
            let gather = |eight: [u8; 8]| {
                ((u64::from_le_bytes(eight) >> bit & 0x0101_0101_0101_0101)
                    .wrapping_mul(0x0102_0408_1020_4080)
                    >> 56) as u8
            };
            *word = u64::from_le_bytes(std::array::from_fn(|eighth| gather(bytes.as_chunks().0[eighth])));
        }
    }
}
