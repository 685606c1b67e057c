//! Bottom-up breadth-first search, with each layer as a bitset.
//!
//! The first few axes make a *row* of bits, and the other axes number the rows. A play sends rows to rows,
//! and rotates each along the axes inside it. Each row of the next layer is *pulled*: it is the union, over
//! the plays, of a rotated source row of the last layer. So rows are independent, and threads share them out.

use std::io;
use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::kernel::{Kernel, LANES, Rotation, Summary};
use crate::dials::rules::Play;
use crate::dials::solve::graph::Graph;
use crate::dials::solve::graph::space::{Shift, Space};
use crate::progress::Meter;
use crate::store::Zeroed;

/// A row has about this many states: enough to pay for its bookkeeping, and few enough for the first-level cache.
const ROW_STATES: u32 = 1 << 14;
/// The words that one task fills.
const TASK_WORDS: usize = 1 << 12;
/// The words that are filled between two reports of progress.
const WAVE_WORDS: usize = 1 << 20;

/// How the states are cut into rows.
#[derive(Clone, Copy)]
pub struct RowLayout {
    /// How many axes lie inside a row.
    axes: usize,
    /// The states in one row.
    states: usize,
    words: usize,
    rows: usize,
}

impl RowLayout {
    pub fn new(space: &Space) -> Self {
        let mut axes = 0;
        let mut states = 1;
        for size in space.sizes() {
            // A row shorter than a vector would be mostly padding, so it takes an axis however long.
            if states * size > ROW_STATES && states as usize >= 64 * LANES {
                break;
            }
            axes += 1;
            states *= size;
        }
        let words = (states as usize).div_ceil(64).next_multiple_of(LANES);
        Self { axes, states: states as usize, words, rows: (space.states() / states) as usize }
    }

    /// The bytes that a search takes, if it keeps this many bits of each distance.
    pub fn memory(self, bits: u32, plays: usize) -> u64 {
        // A bitset each for two layers, the states reached and every bit kept; and a mask for each rotation.
        let rows = (3 + u64::from(bits)) * self.rows as u64 + (self.axes * plays) as u64;
        8 * self.words as u64 * rows
    }

    /// The words of padding at each end of a layer. A rotation reads a little more than a row on either side
    /// of its source, and masks that out.
    fn margin(self) -> usize {
        self.words + LANES
    }
}

/// A play, as it pulls a row from the last layer.
struct Pull {
    /// Takes a row's number to that of its source row.
    source: Shift,
    /// The play's rotations, as indices into [`Pulls::rotations`].
    rotations: Vec<usize>,
}

struct Pulls {
    each: Vec<Pull>,
    /// Plays that rotate an axis alike share one of these.
    rotations: Vec<Rotation>,
}

/// The low bits of every state's distance.
pub struct LowBits {
    layout: RowLayout,
    bits: usize,
    /// For each row: a bitset of the states reached, and then one for each bit of their distances.
    rows: Zeroed<u64>,
    pub longest: u32,
}

impl LowBits {
    /// For the 64 states from `first` on: which have been reached, and then each bit of their distances.
    pub fn words(&self, first: usize) -> impl Iterator<Item = u64> {
        let RowLayout { states, words, rows, .. } = self.layout;
        let row = first / states;
        let column = first % states;
        (0..=self.bits).map(move |plane| {
            let of_row = |row: usize| &self.rows[(row * (self.bits + 1) + plane) * words..][..words];
            // A row need not be whole words long, so the states may lie in two words, and run on into the next row.
            let pair = u128::from(of_row(row)[column / 64])
                | u128::from(of_row(row).get(column / 64 + 1).copied().unwrap_or(0)) << 64;
            let runs_on = states - column < 64 && row + 1 < rows;
            (pair >> (column % 64)) as u64 | if runs_on { of_row(row + 1)[0] << (states - column) } else { 0 }
        })
    }
}

/// A search outwards from the goal, which is state 0.
pub struct Search {
    level: Level,
    layout: RowLayout,
    pulls: Pulls,
    /// The bits of a row that stand for states.
    valid: Vec<u64>,
    /// The last layer and the one being found, each between two margins.
    layer: Zeroed<u64>,
    next: Zeroed<u64>,
    summaries: Vec<Summary>,
    found: LowBits,
}

/// Neighbouring rows, which one thread fills.
struct Task<'a> {
    first_row: usize,
    next: &'a mut [u64],
    found: &'a mut [u64],
    summaries: &'a mut [Summary],
}

/// What every task of one layer reads.
struct Sources<'a> {
    layout: RowLayout,
    pulls: &'a Pulls,
    valid: &'a [u64],
    layer: &'a [u64],
    summaries: &'a [Summary],
    /// The distance of the layer being found.
    distance: u32,
}

impl Search {
    /// A search that keeps the lowest `bits` bits of each distance.
    pub fn new(level: Level, graph: &Graph, plays: &[Play], bits: u32) -> io::Result<Self> {
        let layout = RowLayout::new(&graph.space);
        let bits = bits as usize;
        let layer_words = layout.rows * layout.words + 2 * layout.margin();
        let mut search = Self {
            level,
            layout,
            pulls: Pulls::new(graph, plays, layout),
            valid: Rotation::mask(layout.words, |state| state < layout.states),
            layer: Zeroed::new(layer_words)?,
            next: Zeroed::new(layer_words)?,
            summaries: vec![Summary::default(); layout.rows],
            found: LowBits {
                layout,
                bits,
                rows: Zeroed::new(layout.rows * (bits + 1) * layout.words)?,
                longest: 0,
            },
        };
        search.layer[layout.margin()] = 1;
        search.found.rows[0] = 1;
        search.summaries[0].is_in_layer = true;
        Ok(search)
    }

    /// Finds the layers up to the distance `most_layers`. In all, the meter advances by at most 1 a state.
    pub fn run(mut self, most_layers: u32, meter: &mut Meter) -> io::Result<LowBits> {
        let wave_rows = WAVE_WORDS.div_ceil(self.layout.words);
        while self.found.longest < most_layers && !self.summaries.iter().all(|row| row.is_full) {
            let last_summaries = self.summaries.clone();
            for first in (0..self.layout.rows).step_by(wave_rows) {
                let rows = first..self.layout.rows.min(first + wave_rows);
                meter.advance((rows.len() * self.layout.states) as u64 / u64::from(most_layers))?;
                self.find_rows(rows, &last_summaries);
            }
            if !self.summaries.iter().any(|row| row.is_in_layer) {
                break;
            }
            self.found.longest += 1;
            std::mem::swap(&mut self.layer, &mut self.next);
        }
        Ok(self.found)
    }

    /// Finds some rows of the next layer, on all threads.
    fn find_rows(&mut self, rows: Range<usize>, last_summaries: &[Summary]) {
        let Self { level, layout, .. } = *self;
        let sources = Sources {
            layout,
            pulls: &self.pulls,
            valid: &self.valid,
            layer: &self.layer,
            summaries: last_summaries,
            distance: self.found.longest + 1,
        };
        let task_rows = TASK_WORDS.div_ceil(layout.words);
        let found_words = (self.found.bits + 1) * layout.words;
        let next = &mut self.next[layout.margin()..][rows.start * layout.words..rows.end * layout.words];
        let found = &mut self.found.rows[rows.start * found_words..rows.end * found_words];
        let tasks = (
            rows.clone().into_par_iter().step_by(task_rows),
            next.par_chunks_mut(task_rows * layout.words),
            found.par_chunks_mut(task_rows * found_words),
            self.summaries[rows].par_chunks_mut(task_rows),
        );
        let spare_rows = || [(); 2].map(|()| vec![0; layout.words + 2 * layout.margin()]);
        tasks.into_par_iter().for_each_init(spare_rows, |spares, (first_row, next, found, summaries)| {
            let task = Task { first_row, next, found, summaries };
            dispatch!(level, simd => sources.fill(task, Kernel { simd, spares, margin: layout.margin() }));
        });
    }
}

impl Sources<'_> {
    #[inline(always)]
    fn fill(&self, task: Task, mut kernel: Kernel<impl Simd>) {
        let found_words = task.found.len() / task.summaries.len();
        let rows = task.next.chunks_mut(self.layout.words).zip(task.found.chunks_mut(found_words));
        for (row, ((next, found), summary)) in (task.first_row..).zip(rows.zip(task.summaries)) {
            if !summary.is_full && self.pull_row(row, next, &mut kernel) {
                *summary = kernel.settle(next, found, self.valid, self.distance);
            } else {
                // The row's words are stale, and this keeps them from being read.
                summary.is_in_layer = false;
            }
        }
    }

    /// Sets `next` to the states of `row` from which one play leads into the last layer. Returns false, and
    /// leaves `next` stale, if no source row has a state in that layer.
    #[inline(always)]
    fn pull_row(&self, row: usize, next: &mut [u64], kernel: &mut Kernel<impl Simd>) -> bool {
        let mut has_source = false;
        for pull in &self.pulls.each {
            let source = pull.source.apply(row as u32) as usize;
            if !self.summaries[source].is_in_layer {
                continue;
            }
            if !has_source {
                next.fill(0);
                has_source = true;
            }
            kernel.pull(
                next,
                &self.layer[source * self.layout.words..],
                &pull.rotations,
                &self.pulls.rotations,
            );
        }
        has_source
    }
}

impl Pulls {
    fn new(graph: &Graph, plays: &[Play], layout: RowLayout) -> Self {
        let (inside, outside) = graph.space.sizes().split_at(layout.axes);
        let row_numbers = Space::new(outside.to_vec());
        let mut pulls = Self { each: Vec::new(), rotations: Vec::new() };
        let mut known = FxHashMap::default();
        for &play in plays {
            let mut rotations = Vec::new();
            for (axis, (amount, &size)) in graph.amounts(play).zip(inside).enumerate() {
                let amount = amount.rem_euclid(size.into()) as usize;
                if amount == 0 {
                    continue;
                }
                rotations.push(*known.entry((axis, amount)).or_insert_with(|| {
                    let spacing = inside[..axis].iter().product::<u32>() as usize;
                    pulls.rotations.push(Rotation::new(layout.words, spacing, size as usize, amount));
                    pulls.rotations.len() - 1
                }));
            }
            pulls
                .each
                .push(Pull { rotations, source: row_numbers.shift(graph.amounts(play).skip(layout.axes)) });
        }
        pulls
    }
}
