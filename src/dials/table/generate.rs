//! Writes a dial puzzle's table: chooses its layout, runs the breadth-first search, and streams the
//! result through bincode.

use std::io::{self, Seek, Write};
use std::ops::Range;

use bytemuck::Pod;
use fearless_simd::Level;
use rayon::prelude::*;

use super::answers::Records;
use super::axes::Axes;
use super::bfs::{bitset, queue};
use super::distances::{BLOCK_STATES, Distances, LONGEST_FROM_LOW_BITS, bit_length, low_bits};
use super::graph::{self, Graph, Numbering};
use super::{Details, Layout};
use crate::dials::Definition;
use crate::dials::definition::rules::{Kind, Play, Rules};
use crate::dials::group::Group;
use crate::dials::index::Index;
use crate::error::{Error, Result};
use crate::limits;
use crate::progress::{Estimate, Meter};
use crate::store::{Writer, Zeroed, codec};

/// The bytes that one task encodes, and the tasks that run while those before them are written.
const PART_BYTES: u64 = 1 << 16;
const WAVE_PARTS: usize = 16;

enum Method {
    /// Whole answers, by a queue.
    Answers(Records),
    /// This many low bits of each distance, by bitsets.
    LowBits(u32),
    /// Whole distances, by a queue.
    WholeDistances,
}

/// How a puzzle's table is made. It follows from the rules alone.
pub struct Blueprint {
    numbering: Numbering,
    pub graph: Graph,
    plays: Vec<Play>,
    method: Method,
    /// No optimal answer is longer than this.
    longest: u32,
}

impl Blueprint {
    /// `None` if the puzzle is too large for a table.
    pub fn new(rules: &Rules, group: &Group) -> Option<Self> {
        let states =
            Some(graph::states(rules, group)).filter(|&states| states <= limits::DIAL_TABLE_STATES)?;
        let plays: Vec<Play> = rules.plays().take(limits::DIAL_TABLE_PLAYS + 1).collect();
        if plays.len() > limits::DIAL_TABLE_PLAYS
            || (rules.kind == Kind::AnyAmount && states * plays.len() as u64 > limits::ANY_AMOUNT_TABLE_WORK)
        {
            return None;
        }
        let (numbering, method, longest) = if rules.has_stops() {
            (Numbering::Dials, Method::WholeDistances, states as u32 - 1)
        } else {
            let (index, records) = (Index::new(group), Records::new(group.orders(), rules.tariff()));
            let Axes { sizes, steps, longest } = Axes::new(rules, &index);
            let by_moves = Numbering::Moves { sizes, steps };
            if states <= limits::WHOLE_ANSWER_STATES && records.bytes(states) <= limits::WHOLE_ANSWER_BYTES {
                (
                    if index.is_plain() { Numbering::Dials } else { by_moves },
                    Method::Answers(records),
                    longest,
                )
            } else if longest <= LONGEST_FROM_LOW_BITS {
                (by_moves, Method::LowBits(low_bits(rules).min(bit_length(longest + 1))), longest)
            } else {
                (by_moves, Method::WholeDistances, longest)
            }
        };
        Some(Self { graph: Graph::new(rules, group, &numbering)?, numbering, plays, method, longest })
    }

    pub fn of(definition: &Definition) -> Result<Self> {
        let (rules, name) = (definition.rules(), definition.name());
        let group = Group::new(&rules.positions, &rules.turns);
        Self::new(rules, &group).ok_or_else(|| {
            let most = limits::DIAL_TABLE_STATES;
            Error::limit(match graph::states(rules, &group) {
                _ if rules.has_stops() => {
                    format!("{name} has more states than a table's limit of {most}; use fewer dials")
                }
                states if states <= most => {
                    format!("{name} has too many amounts of moves for a table; it is solved on the spot")
                }
                _ => format!(
                    "{name} has {} solvable states, past a table's limit of {most}; it is solved on the spot",
                    group.size()
                ),
            })
        })
    }

    fn states(&self) -> u64 {
        self.graph.space.states().into()
    }

    pub fn estimate(&self) -> Estimate {
        let (states, longest) = (self.states(), self.longest);
        let (body, memory) = match &self.method {
            Method::Answers(records) => {
                (records.bytes(states), records.bytes(states) + 4 * states + queue::memory(states))
            }
            &Method::LowBits(bits) => (
                Distances { bits, longest }.bytes(states),
                bitset::Cut::new(&self.graph.space).memory(bits, self.plays.len()),
            ),
            Method::WholeDistances => {
                (Distances::whole(longest).bytes(states), 4 * states + queue::memory(states))
            }
        };
        let file_bytes = body + body / 1000 + 1000;
        Estimate { file_bytes, memory_bytes: memory + 2 * PART_BYTES * WAVE_PARTS as u64 + body / 500 }
    }

    /// About how long the search takes, in the units of the direct solver.
    pub fn work(&self) -> u64 {
        let plays = self.plays.len() as u64;
        self.states()
            * if matches!(self.method, Method::LowBits(_)) {
                2 + plays * u64::from(self.longest) / 256
            } else {
                40 + plays
            }
    }

    /// Whether a solver may make this table in memory.
    pub fn is_quick(&self, rules: &Rules) -> bool {
        let most = if rules.has_stops() { limits::STOPS_WORK_IN_MEMORY } else { limits::DIAL_WORK_IN_MEMORY };
        self.states() <= limits::DIAL_STATES_IN_MEMORY && self.states() * self.plays.len() as u64 <= most
    }

    pub fn generate(
        &self,
        definition: &Definition,
        level: Level,
        sink: impl Write + Seek + Send,
        meter: &mut Meter,
    ) -> io::Result<()> {
        let (rules, states) = (definition.rules(), self.states() as usize);
        let open = |layout| {
            Writer::new(
                sink,
                &super::label(definition),
                &Details { rules: rules.clone(), numbering: self.numbering.clone(), layout },
            )
        };
        meter.expect(self.states());
        match &self.method {
            Method::Answers(records) => {
                let found = records.search(&self.graph, &self.plays, meter)?;
                write(open(Layout::Answers)?, states, records.bytes(1), meter, |states, out| {
                    found.records(states).for_each(|record| codec::append_record(out, record));
                })
            }
            &Method::LowBits(bits) => {
                let planes = bitset::search(level, &self.graph, &self.plays, bits, meter, self.longest)?;
                let distances = Distances {
                    bits: bits.min(Distances::whole(planes.longest).bits),
                    longest: planes.longest,
                };
                write_blocks(open(Layout::Distances(distances))?, distances, states, meter, |first, block| {
                    block.iter_mut().enumerate().for_each(|(bit, word)| *word = planes.word(first, bit));
                })
            }
            Method::WholeDistances if self.longest < u16::MAX.into() => {
                self.whole_distances(rules, |distance| !distance as u16, open, meter)
            }
            Method::WholeDistances => self.whole_distances(rules, |distance| !distance, open, meter),
        }
    }

    /// `entry` complements a distance, so that fresh memory reads as "cannot be solved".
    fn whole_distances<T: Pod + Default + Send + Sync + Into<u32>, W: Write + Seek + Send>(
        &self,
        rules: &Rules,
        entry: impl Fn(u32) -> T + Sync,
        open: impl FnOnce(Layout) -> io::Result<Writer<W>>,
        meter: &mut Meter,
    ) -> io::Result<()> {
        // Distances have no ties to break. A state whose answer begins with a long move tries few others;
        // and with the moves along the lowest axes last, states that are found together lie together.
        let (mut plays, orders, states) =
            (self.plays.clone(), rules.orders().collect::<Vec<_>>(), self.states() as usize);
        let highest_axis =
            |play: &Play| self.graph.steps()[play.of_move].iter().rposition(|&amount| amount != 0);
        plays.sort_by_key(|play| std::cmp::Reverse((orders[play.of_move].ilog2() / 2, highest_axis(play))));

        let mut found = Entries { entries: Zeroed::new(states.next_multiple_of(BLOCK_STATES))?, entry };
        let distances = Distances::whole(queue::search(
            &self.graph,
            &plays,
            &self.graph.goals(rules),
            !rules.has_stops(),
            meter,
            &mut found,
        )?);
        let entries = &found.entries[..];
        write_blocks(open(Layout::Distances(distances))?, distances, states, meter, |first, block| {
            transpose(&entries[first..first + BLOCK_STATES], block)
        })
    }
}

struct Entries<T, F> {
    entries: Zeroed<T>,
    entry: F,
}

impl<T: Pod + Default + Send, F: Fn(u32) -> T + Sync> queue::Findings for Entries<T, F> {
    fn left(&mut self, layers: queue::Layers) {
        let entry = &self.entry;
        layers.scatter(&mut self.entries, |_, distance| entry(distance));
    }
}

/// Makes a block of 64 complemented entries, eight bits of eight entries at a time.
fn transpose<T: Copy + Into<u32>>(entries: &[T], block: &mut [u64]) {
    for (byte, words) in block.chunks_mut(8).enumerate() {
        let bytes: [u8; BLOCK_STATES] =
            std::array::from_fn(|state| !(entries[state].into() >> (8 * byte)) as u8);
        for (bit, word) in words.iter_mut().enumerate() {
            let gather = |eight: [u8; 8]| {
                ((u64::from_le_bytes(eight) >> bit & 0x0101_0101_0101_0101)
                    .wrapping_mul(0x0102_0408_1020_4080)
                    >> 56) as u8
            };
            *word = u64::from_le_bytes(std::array::from_fn(|eighth| gather(bytes.as_chunks().0[eighth])));
        }
    }
}

fn write_blocks(
    writer: Writer<impl Write + Seek + Send>,
    distances: Distances,
    states: usize,
    meter: &mut Meter,
    fill: impl Fn(usize, &mut [u64]) + Sync,
) -> io::Result<()> {
    write(writer, states.div_ceil(BLOCK_STATES), distances.bytes(1), meter, |blocks, out| {
        let block = &mut [0; u32::BITS as usize][..distances.bits as usize];
        for number in blocks {
            fill(number * BLOCK_STATES, block);
            codec::append_record(out, block);
        }
    })
}

/// Writes `count` records of one `width`. A wave of them is encoded in parallel while the wave before is written.
fn write(
    mut writer: Writer<impl Write + Seek + Send>,
    count: usize,
    width: u64,
    meter: &mut Meter,
    encode: impl Fn(Range<usize>, &mut Vec<u8>) + Sync,
) -> io::Result<()> {
    let part = PART_BYTES.div_ceil(width) as usize;
    let [mut encoded, mut encoding] = [(); 2].map(|()| vec![Vec::new(); WAVE_PARTS]);
    for wave in (0..count + WAVE_PARTS * part).step_by(WAVE_PARTS * part) {
        let encode_part = |(number, out): (usize, &mut Vec<u8>)| {
            out.clear();
            encode(count.min(wave + number * part)..count.min(wave + (number + 1) * part), out);
        };
        let append = || encoded.iter().try_for_each(|bytes| writer.append(bytes));
        rayon::join(append, || encoding.par_iter_mut().enumerate().for_each(encode_part)).0?;
        std::mem::swap(&mut encoded, &mut encoding);
        meter.advance(0)?;
    }
    writer.finish()
}
