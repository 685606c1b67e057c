//! The layout of a small table: each state's whole optimal answer, as a bincode record of fixed
//! width. A lookup is one offset and one decode.

use std::io;

use super::bfs::queue::{self, Layers, Visitor};
use super::distances::bit_length;
use crate::dials::rules::{Metric, Play};
use crate::dials::solve::graph::Graph;
use crate::progress::Meter;
use crate::store::{Fault, Reader, Zeroed, codec};

/// Where a record keeps one move's count.
#[derive(Clone, Copy, Debug)]
struct Field {
    word: usize,
    shift: u32,
    mask: u32,
    order: u32,
}

impl Field {
    fn count(self, record: &[u32]) -> u32 {
        record[self.word] >> self.shift & self.mask
    }
}

/// The records as the search finds them.
pub struct Found<'a> {
    layout: &'a AnswerRecords,
    /// The records in the order found, as far as `end`.
    records: Zeroed<u32>,
    end: usize,
    /// For each state, its record if that is one word, or else its index among the records.
    entries: Zeroed<u32>,
}

impl Visitor for Found<'_> {
    /// A state's answer is one play more than a nearer state's.
    fn joined(&mut self, play: Play, nearer: &[u32]) {
        let words = self.layout.words;
        let field = self.layout.fields[play.move_index];
        let (known, fresh) = self.records.split_at_mut(self.end);
        for (record, &place) in fresh.chunks_exact_mut(words).zip(nearer) {
            let nearer = &known[place as usize * words..][..words];
            if words > 1 {
                record.copy_from_slice(nearer);
            }
            let sum = field.count(nearer) as i32 + play.times;
            let count = (sum + if sum < 0 { field.order as i32 } else { 0 }) as u32;
            record[field.word] = nearer[field.word] & !(field.mask << field.shift) | count << field.shift;
        }
        self.end += nearer.len() * words;
    }

    fn left(&mut self, layers: Layers) {
        let records = &self.records[..];
        let is_one_word = self.layout.words == 1;
        layers.scatter(&mut self.entries, |place, _| if is_one_word { records[place] } else { place as u32 });
    }
}

impl Found<'_> {
    pub fn records(&self, states: std::ops::Range<usize>) -> impl Iterator<Item = &[u32]> {
        let all = &self.records[..];
        let words = self.layout.words;
        self.entries[states].iter().map(move |entry| {
            if words == 1 { std::slice::from_ref(entry) } else { &all[*entry as usize * words..][..words] }
        })
    }
}

/// The shape of a record: a tuple of 32-bit words, with each move's count in as few bits as its order needs.
#[derive(Clone, Debug)]
pub struct AnswerRecords {
    fields: Vec<Field>,
    pub words: usize,
    metric: Metric,
}

impl AnswerRecords {
    pub fn new(orders: &[u32], metric: Metric) -> Self {
        let mut word = 0;
        let mut used = 0;
        let field = |&order: &u32| {
            let bits = bit_length(order - 1);
            if used + bits > u32::BITS {
                word += 1;
                used = 0;
            }
            used += bits;
            Field { word, shift: (used - bits) % u32::BITS, mask: (1 << bits) - 1, order }
        };
        Self { fields: orders.iter().map(field).collect(), words: word + 1, metric }
    }

    pub fn bytes(&self, states: u64) -> u64 {
        4 * self.words as u64 * states
    }

    /// Every state's record, by breadth-first search.
    pub fn search(&self, graph: &Graph, plays: &[Play], meter: &mut Meter) -> io::Result<Found<'_>> {
        let states = graph.space.states() as usize;
        let mut found = Found {
            layout: self,
            records: Zeroed::new(states * self.words)?,
            // The goal's record is all zeros.
            end: self.words,
            entries: Zeroed::new(states)?,
        };
        queue::Search::new(graph, plays, &[0])?.run(&mut found, meter)?;
        Ok(found)
    }

    pub fn read(&self, reader: &Reader, state: u32, counts: &mut [i32]) -> Result<(), Fault> {
        let bytes = reader.read(self.bytes(state.into()), self.bytes(1))?;
        let record = codec::read_record::<u32>(bytes).ok_or(Fault::Malformed("record"))?;
        let record = &record[..];
        let mut is_valid = true;
        for (signed, field) in counts.iter_mut().zip(&self.fields) {
            let count = field.count(record);
            is_valid &= count < field.order;
            *signed = self.metric.signed(count, field.order);
        }
        if is_valid { Ok(()) } else { Err(Fault::Malformed("record")) }
    }
}
