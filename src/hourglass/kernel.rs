//! The vector kernel: for every mark of a pair's line and every number of minutes, the fewest
//! steps that spend exactly those minutes from that mark.
//!
//! A mark's costs are one row, a minute to a lane, so a move of `t` minutes is a neighbour's row
//! shifted by `t` lanes and merged by minimum. A walk's steps can be reordered, at no cost, so
//! that it changes course at most twice and does all its to-and-fro on the middle stretch. Four
//! sweeps along the line therefore settle every row, given row 0, to which every drain returns.
//! Row 0 depends only on the few marks within reach of it, and is settled first.
//!
//! Setup is always a straight walk: turning back reaches only marks already passed, and what
//! can be done there heading inward could be done heading outward at no greater cost. So the
//! front is found by trying the marks in order and keeping each one that saves steps.

#[cfg(test)]
mod plain;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use fearless_simd::{Level, Simd, SimdIntElement, dispatch, prelude::*, u16x32, u32x16};

use super::Cost;
use super::line::{Line, Pair};

/// Cells of [`Lane::FAR`] before each row: as many as the widest vector has lanes.
pub const MARGIN: usize = 32;

/// An integer wide enough for a sweep's step counts, `N` of which make 64 bytes. A CPU with
/// narrower vectors takes several for each.
pub trait Lane<const N: usize>: SimdIntElement + Ord + Into<u32> {
    type Vector<S: Simd>: SimdInt<S, Element = Self, Array = [Self; N]>;
    /// No plan at all. Sums saturate at it.
    const FAR: Self;

    fn of(steps: usize) -> Self;
}

macro_rules! lane {
    ($integer:ty, $lanes:literal, $vector:ident) => {
        impl Lane<$lanes> for $integer {
            type Vector<S: Simd> = $vector<S>;
            const FAR: Self = Self::MAX;

            #[inline(always)]
            fn of(steps: usize) -> Self {
                steps as Self
            }
        }
    };
}
lane!(u16, 32, u16x32);
lane!(u32, 16, u32x16);

/// A point of the front of `target`: set up as far as `mark`, and take `steps` in all.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub target: u32,
    pub mark: u32,
    pub steps: u32,
}

impl Point {
    pub fn cost(self, pair: Pair) -> Cost {
        Cost { steps: self.steps.into(), setup: pair.position(self.mark.into()).into() }
    }
}

/// Where rows lie among the cells: a blank row, row 0 to the middle mark's, and a scratch row.
#[derive(Clone, Copy, Default)]
struct Layout {
    first: usize,
    width: usize,
}

impl Layout {
    #[inline(always)]
    fn row(self, row: usize) -> usize {
        self.first + (row + 1) * (self.width + MARGIN)
    }

    /// Row 0 shifted by `minutes`; the blank row before it fills the gap.
    #[inline(always)]
    fn origin_after<L, const N: usize>(self, cells: &[L], minutes: usize) -> &[[L; N]] {
        cells[self.row(0) - minutes.min(self.width)..][..self.width].as_chunks().0
    }
}

/// The rows of one pair. The memory is kept from one pair to the next.
#[derive(Clone, Default)]
pub struct Costs<L, const N: usize> {
    cells: Vec<L>,
    layout: Layout,
}

impl<L: Lane<N>, const N: usize> Costs<L, N> {
    /// Fills the rows, and appends the fronts of `targets` to `points` in order of rising setup.
    pub fn sweep(
        &mut self,
        level: Level,
        line: &Line,
        targets: RangeInclusive<usize>,
        points: &mut Vec<Point>,
    ) {
        let width = (targets.end() + 1).next_multiple_of(MARGIN);
        let needed = Layout { first: MARGIN, width }.row(line.middle() + 2);
        if self.cells.len() < needed {
            self.cells.resize(needed, L::FAR);
        }
        // Rows start on a cache line, where the allocation allows it.
        self.layout = Layout { first: self.cells.as_ptr().align_offset(64) % MARGIN, width };
        let (cells, layout) = (&mut self.cells[..], self.layout);
        dispatch!(level, simd => {
            let mut kernel = Kernel { simd, cells, layout, line };
            kernel.settle_origin(*targets.end());
            kernel.settle_marks(line.middle());
            kernel.find_fronts(targets, points);
        });
    }

    /// The fewest steps that spend `minutes` from a mark. Unless the mark is 0, this leaves out
    /// draining back at once, the one move that tells a mark from its mirror image.
    #[inline(always)]
    pub fn steps(&self, row: usize, minutes: usize) -> u32 {
        self.cells[self.layout.row(row) + minutes].into()
    }
}

struct Kernel<'a, S, L, const N: usize> {
    simd: S,
    cells: &'a mut [L],
    layout: Layout,
    line: &'a Line,
}

impl<S: Simd, L: Lane<N>, const N: usize> Kernel<'_, S, L, N> {
    #[inline(always)]
    fn settle_origin(&mut self, minutes: usize) {
        let (origin, width) = (self.layout.row(0), self.layout.width);
        self.cells[..origin + width].fill(L::FAR);
        self.cells[origin] = L::of(0);
        let alone = self.line.mark(0);
        let (mut reach, mut position) = (0, alone.ahead);
        while reach < self.line.middle() && position <= minutes {
            reach += 1;
            position += self.line.mark(reach).ahead;
        }
        // Each round admits plans that leave 0 once more.
        loop {
            self.repeat(0, alone.drain_back, 2);
            self.repeat(0, alone.drain_onward, 2);
            if reach == 0 {
                return;
            }
            self.settle_marks(reach);
            let before = self.layout.row(self.line.middle() + 1);
            self.cells.copy_within(origin..=origin + minutes, before);
            self.step(0, 1, alone.ahead);
            if self.cells[origin..=origin + minutes] == self.cells[before..=before + minutes] {
                return;
            }
        }
    }

    /// Settles rows 1 to `last`. Each sweep puts one more stretch at the front of the walks.
    #[inline(always)]
    fn settle_marks(&mut self, last: usize) {
        let line = self.line;
        for row in (1..=last).rev() {
            self.seed(row);
            if row < last {
                self.step(row, row + 1, line.mark(row).ahead);
            }
        }
        for row in 1..=last {
            let gap = line.mark(row).behind;
            self.step(row, row - 1, gap);
            self.repeat(row, 2 * gap, 4);
        }
        if last > 0 && line.mark(line.onward(last)).row == last {
            // The mirror stands inside this gap, so crossing it leads to the same row.
            self.repeat(last, line.mark(last).ahead, 2);
        }
        for row in (1..last).rev() {
            let gap = line.mark(row).ahead;
            self.step(row, row + 1, gap);
            self.repeat(row, 2 * gap, 4);
        }
        for row in 2..=last {
            self.step(row, row - 1, line.mark(row).behind);
        }
    }

    /// Starts a row with the ways to leave the line: stop, drain, or walk and then drain back.
    #[inline(always)]
    fn seed(&mut self, row: usize) {
        let (simd, line, layout) = (self.simd, self.line, self.layout);
        let mark = line.mark(row);
        let (above, rest) = self.cells.split_at_mut(layout.row(row) - MARGIN);
        let (margin, rest) = rest.split_at_mut(MARGIN);
        margin.fill(L::FAR);
        let cells = rest[..layout.width].as_chunks_mut().0;
        let drain_onward = layout.origin_after(above, mark.drain_onward);
        let drain_turned = layout.origin_after(above, mark.drain_turned);
        let back_from_next = layout.origin_after(above, mark.ahead + line.mark(line.onward(row)).drain_back);
        let back_from_last = layout.origin_after(above, mark.behind + line.mark(line.turned(row)).drain_back);
        let mut stop = <L::Vector<S>>::from_fn(simd, |lane| if lane == 0 { L::of(0) } else { L::FAR });
        for (at, cell) in cells.iter_mut().enumerate() {
            let at_once = Self::load(simd, &drain_onward[at]).min(Self::load(simd, &drain_turned[at]));
            let walked = Self::load(simd, &back_from_next[at]).min(Self::load(simd, &back_from_last[at]));
            Self::plus(at_once.min(Self::plus(walked, 2)), 2).min(stop).store_array(cell);
            stop = <L::Vector<S>>::splat(simd, L::FAR);
        }
    }

    /// Lets plans from `row` begin by walking `minutes` to the mark of row `to`.
    #[inline(always)]
    fn step(&mut self, row: usize, to: usize, minutes: usize) {
        let first = minutes / N * N;
        let Some(length) = self.layout.width.checked_sub(first) else { return };
        let (cells, rests) = (self.layout.row(row) + first, self.layout.row(to) + first - minutes);
        let (before, after) = self.cells.split_at_mut(cells.max(rests));
        let (cells, rests) =
            if row < to { (&mut before[cells..], &*after) } else { (after, &before[rests..]) };
        let (cells, rests) = (cells[..length].as_chunks_mut().0, rests[..length].as_chunks().0);
        for at in 0..cells.len() {
            Self::relax(&mut cells[at], Self::plus(Self::load(self.simd, &rests[at]), 2), self.simd);
        }
    }

    /// Lets plans from `row` begin with a round trip of `minutes` and `steps`, any number of times.
    /// Doubling the trip lets each pass run backwards, so that no load waits on the store before it.
    #[inline(always)]
    fn repeat(&mut self, row: usize, mut minutes: usize, mut steps: usize) {
        while minutes < self.layout.width {
            let start = self.layout.row(row);
            let mut cells = &mut self.cells[start + minutes / N * N - minutes..start + self.layout.width];
            while let Some(rest) =
                cells.len().checked_sub(minutes + N).and_then(|at| cells[at..].first_chunk())
            {
                let via = Self::plus(Self::load(self.simd, rest), steps);
                let Some((below, cell)) = cells.split_last_chunk_mut() else { break };
                Self::relax(cell, via, self.simd);
                cells = below;
            }
            (minutes, steps) = (2 * minutes, 2 * steps);
        }
    }

    #[inline(always)]
    fn find_fronts(&mut self, targets: RangeInclusive<usize>, points: &mut Vec<Point>) {
        let (simd, layout) = (self.simd, self.layout);
        let (rows, best) = self.cells.split_at_mut(layout.row(self.line.middle() + 1));
        // Nothing saves steps on 0, so the lanes that are not asked for stay silent.
        let best = &mut best[..layout.width];
        best.fill(L::of(0));
        best[targets.clone()].fill(L::FAR);
        let best = best.as_chunks_mut().0;
        for row in 0..=self.line.middle() {
            let mark = self.line.mark(row);
            let walks = rows[layout.row(row)..][..layout.width].as_chunks().0;
            let coasts = layout.origin_after(rows, if row == 0 { usize::MAX } else { mark.running });
            let drains = layout.origin_after(rows, mark.drain_back);
            for at in targets.start() / N..best.len() {
                let drained = Self::load(simd, &coasts[at]).min(Self::plus(Self::load(simd, &drains[at]), 1));
                let steps = Self::plus(Self::load(simd, &walks[at]).min(Self::plus(drained, 1)), 2 * row);
                let mut saving = steps.simd_lt(Self::load(simd, &best[at])).to_bitmask();
                Self::relax(&mut best[at], steps, simd);
                while saving != 0 {
                    let lane = saving.trailing_zeros() as usize % N;
                    points.push(Point {
                        target: (at * N + lane) as u32,
                        mark: row as u32,
                        steps: best[at][lane].into(),
                    });
                    saving &= saving - 1;
                }
            }
        }
    }

    #[inline(always)]
    fn load(simd: S, cells: &[L; N]) -> L::Vector<S> {
        <L::Vector<S>>::load_array_ref(simd, cells)
    }

    #[inline(always)]
    fn plus(costs: L::Vector<S>, steps: usize) -> L::Vector<S> {
        costs.saturating_add(L::of(steps))
    }

    #[inline(always)]
    fn relax(cells: &mut [L; N], costs: L::Vector<S>, simd: S) {
        Self::load(simd, cells).min(costs).store_array(cells);
    }
}
