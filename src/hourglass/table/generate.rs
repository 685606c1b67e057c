//! Writes the hourglass table. Pairs are solved in parallel, a batch (a *wave*) at a time, while the previous
//! wave is written. So memory does not grow with the table, and order does not depend on threads.

use std::io::{self, Seek, Write};
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::Range;
use super::header::{self, Details};
use super::section::{self, RECORD_BYTES};
use crate::hourglass::solve::pair::Sweep;
use crate::hourglass::solve::pair::line::Pair;
use crate::progress::{Estimate, Meter};
use crate::store::Writer;

/// The targets that a thread solves in one wave, unless a single pair has more.
const WAVE_TARGETS: usize = 1 << 16;

fn pairs_per_wave(range: Range) -> usize {
    rayon::current_num_threads() * WAVE_TARGETS.div_ceil(range.last_target(range.largest_pair()) as usize)
}

/// The relative time that a pair takes per target: a fixed part for tracing, and one unit a mark.
pub fn work(pair: Pair) -> u64 {
    400 + pair.middle()
}

pub fn estimate(range: Range) -> Estimate {
    let targets = range.last_target(range.largest_pair());
    let section = RECORD_BYTES * targets + 8;
    // Of all pairs, 6 / pi^2 are coprime.
    let pairs = range.slots() * 61 / 100 + 1;
    // A thread with no pair to solve takes no memory, and a wave holds no more pairs than there are.
    let busy_threads = pairs.min(rayon::current_num_threads() as u64);
    let sweeps = busy_threads * Sweep::memory(range.largest_pair(), targets);
    let waves = 4 * pairs.min(pairs_per_wave(range) as u64) * (section + 64);
    let file_bytes = pairs * section + 8 * range.slots();
    Estimate { file_bytes, memory_bytes: sweeps + waves + 8 * range.slots() + file_bytes / 500 }
}

struct Section {
    pair: Pair,
    bytes: Vec<u8>,
}

/// Solves a wave. Each worker keeps its own sweep and takes one pair at a time, so that all finish together.
fn solve_wave(pairs: &[Pair], range: Range, sweeps: &mut [Sweep]) -> Vec<Section> {
    let taken = AtomicUsize::new(0);
    let solve_share = |sweep: &mut Sweep| {
        let own = std::iter::from_fn(|| pairs.get(taken.fetch_add(1, Ordering::Relaxed)));
        own.map(|&pair| Section { pair, bytes: section::solve(sweep, pair, range.last_target(pair)) })
            .collect::<Vec<_>>()
    };
    let mut sections: Vec<Section> = sweeps.par_iter_mut().flat_map_iter(solve_share).collect();
    sections.sort_by_key(|section| super::slot(section.pair));
    sections
}

pub fn generate(range: Range, sink: impl Write + Seek + Send, meter: &mut Meter) -> io::Result<()> {
    let details = Details { max: range.max(), max_target: range.max_target() };
    let mut writer = Writer::new(io::BufWriter::with_capacity(1 << 18, sink), &header::label(), &details)?;
    let mut directory = vec![0; 8 * range.slots() as usize];
    let mut write = |sections: &[Section]| {
        sections.iter().try_for_each(|section| {
            let slot = 8 * super::slot(section.pair) as usize;
            directory[slot..slot + 8].copy_from_slice(&writer.position().to_le_bytes());
            writer.append(&section.bytes)
        })
    };

    let pairs: Vec<Pair> = Pair::up_to(range.max()).collect();
    meter.expect(pairs.iter().copied().map(work).sum());
    let mut solved = Vec::new();
    let mut sweeps = vec![Sweep::default(); rayon::current_num_threads()];
    for wave in pairs.chunks(pairs_per_wave(range)) {
        let (written, next) = rayon::join(|| write(&solved), || solve_wave(wave, range, &mut sweeps));
        written?;
        solved = next;
        meter.advance(wave.iter().copied().map(work).sum())?;
    }
    write(&solved)?;
    writer.append(&directory)?;
    writer.finish()
}
