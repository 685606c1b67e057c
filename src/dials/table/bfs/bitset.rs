//! The search with each layer as a bitset.
//!
//! The first few axes make a row of bits, and the others number the rows. A play sends rows to rows,
//! and rotates each along the axes inside it. Every row of the next layer is pulled from its source
//! rows in the last one, so rows are independent and are shared among threads.

use std::io;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::kernel::{Kernel, LANES, Rotation};
use crate::dials::definition::rules::Play;
use crate::dials::table::graph::Graph;
use crate::dials::table::space::{Shift, Space};
use crate::progress::Meter;
use crate::store::Zeroed;

/// A row has about this many states: enough to pay for its bookkeeping, and few enough for the first-level cache.
const ROW_STATES: u32 = 1 << 14;
/// The words that one task fills, and that are filled between two reports of progress.
const TASK_WORDS: usize = 1 << 12;
const WAVE_WORDS: usize = 1 << 20;

/// How the states are cut into rows.
#[derive(Clone, Copy)]
pub struct Cut {
    /// The axes inside a row.
    axes: usize,
    states: usize,
    words: usize,
    rows: usize,
}

impl Cut {
    pub fn new(space: &Space) -> Self {
        let (mut axes, mut states) = (0, 1);
        while let Some(wider) = space
            .sizes()
            .get(axes)
            .map(|size| states * size)
            .filter(|&wider| wider <= ROW_STATES || states < 512)
        {
            (axes, states) = (axes + 1, wider);
        }
        let words = (states as usize).div_ceil(64).next_multiple_of(LANES);
        Self { axes, states: states as usize, words, rows: (space.states() / states) as usize }
    }

    /// The bytes that a search takes, if it keeps this many bits of each distance.
    pub fn memory(self, bits: u32, plays: usize) -> u64 {
        8 * self.words as u64 * ((3 + u64::from(bits)) * self.rows as u64 + (self.axes * plays) as u64)
    }
}

/// A play, as it draws a row from the last layer.
struct Pull {
    source: Shift,
    rotations: Vec<usize>,
}

/// The low bits of every state's distance.
pub struct Planes {
    cut: Cut,
    bits: usize,
    /// For each row: the states that have been reached, and then each bit of their distances.
    rows: Zeroed<u64>,
    pub longest: u32,
}

impl Planes {
    /// One bit of the distances of 64 states.
    pub fn word(&self, first: usize, bit: usize) -> u64 {
        let Cut { states, words, rows, .. } = self.cut;
        let (row, column) = (first / states, first % states);
        let plane = |row: usize| &self.rows[(row * (self.bits + 1) + bit + 1) * words..][..words];
        let pair = u128::from(plane(row)[column / 64])
            | u128::from(plane(row).get(column / 64 + 1).copied().unwrap_or(0)) << 64;
        let carried =
            if states - column < 64 && row + 1 < rows { plane(row + 1)[0] << (states - column) } else { 0 };
        (pair >> (column % 64)) as u64 | carried
    }
}

/// What is known of a row without reading it.
#[derive(Clone, Copy, Default)]
struct Summary {
    is_in_layer: bool,
    is_full: bool,
}

/// Finds the low `bits` of every state's distance from state 0. The meter advances by a row for each row of each layer.
pub fn search(
    level: Level,
    graph: &Graph,
    plays: &[Play],
    bits: u32,
    meter: &mut Meter,
    most_layers: u32,
) -> io::Result<Planes> {
    let (cut, bits) = (Cut::new(&graph.space), bits as usize);
    let (pulls, rotations) = pulls(graph, plays, cut);
    let Cut { words, rows, .. } = cut;
    let valid = Rotation::mask(words, |state| state < cut.states);

    // A rotation reads a little more than a row on either side of its source, and masks that out.
    let margin = words + LANES;
    let (mut layer, mut next) =
        (Zeroed::new(rows * words + 2 * margin)?, Zeroed::new(rows * words + 2 * margin)?);
    let mut planes = Planes { cut, bits, rows: Zeroed::new(rows * (bits + 1) * words)?, longest: 0 };
    let mut summaries = vec![Summary::default(); rows];
    (layer[margin], planes.rows[0], summaries[0].is_in_layer) = (1, 1, true);

    let (task, wave) = (TASK_WORDS.div_ceil(words), WAVE_WORDS.div_ceil(words));
    while !summaries.iter().all(|row| row.is_full) {
        let (last, sources, distance) = (&layer[..], summaries.clone(), planes.longest + 1);
        for first in (0..rows).step_by(wave) {
            let end = rows.min(first + wave);
            let fresh = next[margin..][first * words..end * words].par_chunks_mut(task * words);
            let known = planes.rows[first * (bits + 1) * words..].par_chunks_mut(task * (bits + 1) * words);
            let tasks = fresh.zip(known).zip(summaries[first..end].par_chunks_mut(task)).enumerate();
            tasks.for_each_init(
                || [(); 2].map(|()| vec![0; words + 2 * margin]),
                |spares, (number, ((fresh, known), summaries))| dispatch!(level, simd => {
                    let mut kernel = Kernel { simd, spares, margin };
                    let rows = fresh.chunks_mut(words).zip(known.chunks_mut((bits + 1) * words)).zip(summaries);
                    for (row, ((fresh, known), summary)) in (first + number * task..).zip(rows) {
                        let mut is_drawn = false;
                        for pull in if summary.is_full { &[][..] } else { &pulls } {
                            let source = pull.source.apply(row as u32) as usize;
                            if sources[source].is_in_layer {
                                if !std::mem::replace(&mut is_drawn, true) {
                                    fresh.fill(0);
                                }
                                kernel.draw(fresh, &last[source * words..], &pull.rotations, &rotations);
                            }
                        }
                        summary.is_in_layer = false;
                        if is_drawn {
                            [summary.is_in_layer, summary.is_full] = kernel.settle(fresh, known, &valid, distance);
                        }
                    }
                }),
            );
            meter.advance(
                (graph.space.states() / most_layers.max(1)) as u64 * (end - first) as u64 / rows as u64,
            )?;
        }
        if !summaries.iter().any(|row| row.is_in_layer) {
            break;
        }
        planes.longest = distance;
        std::mem::swap(&mut layer, &mut next);
    }
    Ok(planes)
}

fn pulls(graph: &Graph, plays: &[Play], cut: Cut) -> (Vec<Pull>, Vec<Rotation>) {
    let (inside, outside) = graph.space.sizes().split_at(cut.axes);
    let (row_numbers, mut rotations, mut known) =
        (Space::new(outside.to_vec()), Vec::new(), FxHashMap::default());
    let mut pull = |&play: &Play| {
        let amounts =
            graph.amounts(play).zip(inside).map(|(amount, &size)| amount.rem_euclid(size.into()) as usize);
        let mut rotation = |(axis, amount): (usize, usize)| {
            *known.entry((axis, amount)).or_insert_with(|| {
                let place = inside[..axis].iter().product::<u32>() as usize;
                rotations.push(Rotation::new(cut.words, place, inside[axis] as usize, amount));
                rotations.len() - 1
            })
        };
        Pull {
            rotations: amounts.enumerate().filter(|(_, amount)| *amount != 0).map(&mut rotation).collect(),
            source: row_numbers.shift(graph.amounts(play).skip(cut.axes)),
        }
    };
    let pulls = plays.iter().map(&mut pull).collect();
    (pulls, rotations)
}
