//! The *sweep*, which solves one pair of glasses for a whole range of targets at once.
//!
//! `line` models the pair as a walk on a number line, and `period` reduces long targets to short ones.
//! `kernel` finds each front's costs by dynamic programming, and `trace` recovers its routes, which `route`
//! encodes. `front` decodes them to answer a query, and `walker` turns a route into a plan.

pub mod front;
mod kernel;
pub mod line;
pub mod period;
mod route;
#[cfg(test)]
mod tests;
mod trace;
mod walker;

use std::ops::RangeInclusive;

use fearless_simd::Level;

use crate::limits;
use kernel::{CostRows, MARGIN, Point};
use line::{Line, Pair};
use trace::{Tail, Tracer};

const NO_POINT: u32 = u32::MAX;
/// The fixed overhead of one sweep, in cells.
const SWEEP_WORK: u64 = 8000;

/// The size in bytes of a vector lane, which holds one count of moves.
#[derive(Clone, Copy, Debug, Default)]
pub enum Width {
    #[default]
    Byte = 1,
    Narrow = 2,
    Wide = 4,
}

impl Width {
    /// The narrowest width that holds the move count of every plan in these targets' fronts.
    fn for_targets(pair: Pair, targets: &RangeInclusive<u64>) -> Self {
        // A move takes at least a minute. But past X * Y, single runs of the glasses make a perfect plan,
        // and no plan of a front has more moves than its perfect one.
        let shortest_mean_move = if *targets.start() > pair.x * pair.y { pair.x } else { 1 };
        Self::for_moves(targets.end() / shortest_mean_move)
    }

    /// The narrowest width that holds `moves`, with its greatest value kept to mean "no plan".
    fn for_moves(moves: u64) -> Self {
        match moves {
            ..0xfe => Self::Byte,
            0xfe..0xfffe => Self::Narrow,
            _ => Self::Wide,
        }
    }
}

/// A solver for one pair at a time, which keeps its memory between pairs. It is aligned so that
/// two threads' sweeps share no cache line.
#[derive(Clone, Default)]
#[repr(align(128))]
pub struct Sweep {
    line: Line,
    bytes: CostRows<u8, 64>,
    narrow: CostRows<u16, 32>,
    wide: CostRows<u32, 16>,
    width: Width,
    points: Vec<Point>,
    first_target: usize,
    /// For each target, the index in `points` of its point of fewest steps.
    heads: Vec<u32>,
    /// For each point, the index of the next point of the same front.
    links: Vec<u32>,
}

impl Sweep {
    /// The size of a sweep up to `target`, as rows times minutes. Work and memory are estimated from it.
    pub fn cells(pair: Pair, target: u64) -> u64 {
        // Beside its minutes, a row has a margin of padding and a `Mark` on the line, each counted as `MARGIN`.
        pair.middle().saturating_add(3).saturating_mul(target.saturating_add(2 * MARGIN as u64))
    }

    /// About what solving one target takes, in cells.
    pub fn work(pair: Pair, target: u64) -> u64 {
        SWEEP_WORK + Self::cells(pair, target)
    }

    pub fn can_solve(pair: Pair, target: u64) -> bool {
        Self::cells(pair, target) <= limits::SWEEP_CELLS
    }

    /// The longest target that a sweep of `pair` can solve, or 0 if there is none.
    pub fn longest(pair: Pair) -> u64 {
        (limits::SWEEP_CELLS / (pair.middle() + 3)).saturating_sub(2 * MARGIN as u64)
    }

    /// The bytes of memory that solving every target up to `target` takes.
    pub fn memory(pair: Pair, target: u64) -> u64 {
        Self::cells(pair, target) * Width::for_moves(target) as u64 + 60 * target
    }

    /// Solves `targets`, which [`Self::can_solve`] must admit.
    pub fn solve(&mut self, pair: Pair, targets: RangeInclusive<u64>) {
        self.solve_with(Level::new(), Width::for_targets(pair, &targets), pair, targets);
    }

    pub fn solve_with(&mut self, level: Level, width: Width, pair: Pair, targets: RangeInclusive<u64>) {
        let targets = *targets.start() as usize..=*targets.end() as usize;
        self.line.mark_out(pair);
        self.width = width;
        self.first_target = *targets.start();
        self.heads.clear();
        self.heads.resize(targets.clone().count(), NO_POINT);
        self.points.clear();
        match width {
            Width::Byte => self.bytes.fill(level, &self.line, targets, &mut self.points),
            Width::Narrow => self.narrow.fill(level, &self.line, targets, &mut self.points),
            Width::Wide => self.wide.fill(level, &self.line, targets, &mut self.points),
        }
        self.links.clear();
        self.links.extend((0..).zip(&self.points).map(|(index, point)| {
            std::mem::replace(&mut self.heads[point.target as usize - self.first_target], index)
        }));
    }

    /// The front of a solved target, fewest steps first.
    pub fn front(&self, target: u64) -> impl Iterator<Item = Point> {
        let mut next = self.heads[target as usize - self.first_target] as usize;
        std::iter::from_fn(move || {
            let point = *self.points.get(next)?;
            next = self.links[next] as usize;
            Some(point)
        })
    }

    /// Appends the routes of a solved target's front, as the table stores them, and returns the length of its
    /// [`Tail`]. `tails` locates in `out` the tails of targets 1, 2, ..., which routes copy to save tracing.
    pub fn append_routes(&self, target: u64, tails: &[Tail], out: &mut Vec<u8>) -> usize {
        let line = &self.line;
        let front = self.front(target);
        match self.width {
            Width::Byte => Tracer { line, rows: self.bytes.rows(), tails }.append(front, out),
            Width::Narrow => Tracer { line, rows: self.narrow.rows(), tails }.append(front, out),
            Width::Wide => Tracer { line, rows: self.wide.rows(), tails }.append(front, out),
        }
    }
}
