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

use std::ops::RangeInclusive;

use fearless_simd::{Level, Simd, SimdIntElement, dispatch, prelude::*};

use super::Cost;
use super::line::{Line, Pair};

/// Cells of [`Lane::FAR`] before each row: as many as the widest vector has lanes.
pub const MARGIN: usize = 32;

/// An integer wide enough for a sweep's step counts.
pub trait Lane: SimdIntElement + Ord + Into<u32> {
    type Vector<S: Simd>: SimdInt<S, Element = Self>;
    /// No plan at all. Sums saturate at it.
    const FAR: Self;

    fn of(steps: usize) -> Self;
}

macro_rules! lane {
    ($integer:ty, $vector:ident) => {
        impl Lane for $integer {
            type Vector<S: Simd> = S::$vector;
            const FAR: Self = Self::MAX;

            #[inline(always)]
            fn of(steps: usize) -> Self {
                steps as Self
            }
        }
    };
}
lane!(u16, u16s);
lane!(u32, u32s);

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
}

/// The rows of one pair. The memory is kept from one pair to the next.
#[derive(Default)]
pub struct Costs<L> {
    cells: Vec<L>,
    layout: Layout,
}

impl<L: Lane> Costs<L> {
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

struct Kernel<'a, S, L> {
    simd: S,
    cells: &'a mut [L],
    layout: Layout,
    line: &'a Line,
}

impl<S: Simd, L: Lane> Kernel<'_, S, L> {
    const LANES: usize = <L::Vector<S>>::LEN;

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
        let (line, start) = (self.line, self.layout.row(row));
        let mark = line.mark(row);
        let drain_onward = self.origin_after(mark.drain_onward);
        let drain_turned = self.origin_after(mark.drain_turned);
        let back_from_next = self.origin_after(mark.ahead + line.mark(line.onward(row)).drain_back);
        let back_from_last = self.origin_after(mark.behind + line.mark(line.turned(row)).drain_back);
        let far = self.splat(usize::MAX);
        let mut stop = <L::Vector<S>>::from_fn(self.simd, |lane| if lane == 0 { L::of(0) } else { L::FAR });
        self.cells[start - MARGIN..start].fill(L::FAR);
        for at in (0..self.layout.width).step_by(Self::LANES) {
            let at_once = self.load(drain_onward + at).min(self.load(drain_turned + at));
            let walked = self.load(back_from_next + at).min(self.load(back_from_last + at));
            let best = at_once.min(walked.saturating_add(self.splat(2))).saturating_add(self.splat(2));
            self.store(start + at, best.min(stop));
            stop = far;
        }
    }

    /// Lets plans from `row` begin by walking `minutes` to the mark of row `to`.
    #[inline(always)]
    fn step(&mut self, row: usize, to: usize, minutes: usize) {
        let (row, to) = (self.layout.row(row), self.layout.row(to));
        let mut at = minutes / Self::LANES * Self::LANES;
        while at < self.layout.width {
            self.relax(row + at, to + at - minutes, 2);
            at += Self::LANES;
        }
    }

    /// Lets plans from `row` begin with a round trip of `minutes` and `steps`, any number of times.
    #[inline(always)]
    fn repeat(&mut self, row: usize, mut minutes: usize, mut steps: usize) {
        let row = self.layout.row(row);
        // A trip shorter than a vector would depend on its own lanes, so it is doubled instead.
        while minutes < Self::LANES {
            let mut at = self.layout.width;
            while at > 0 {
                at -= Self::LANES;
                self.relax(row + at, row + at - minutes, steps);
            }
            (minutes, steps) = (2 * minutes, 2 * steps);
        }
        let mut at = minutes / Self::LANES * Self::LANES;
        while at < self.layout.width {
            self.relax(row + at, row + at - minutes, steps);
            at += Self::LANES;
        }
    }

    #[inline(always)]
    fn find_fronts(&mut self, targets: RangeInclusive<usize>, points: &mut Vec<Point>) {
        let (origin, best) = (self.layout.row(0), self.layout.row(self.line.middle() + 1));
        // Nothing saves steps on 0, so the lanes that are not asked for stay silent.
        self.cells[best..best + self.layout.width].fill(L::of(0));
        self.cells[best + targets.start()..=best + targets.end()].fill(L::FAR);
        let lanes = targets.start() / Self::LANES * Self::LANES..targets.end() + 1;
        for row in 0..=self.line.middle() {
            let (mark, start) = (self.line.mark(row), self.layout.row(row));
            let (coast, drain_back) = match row {
                0 => (self.origin_after(usize::MAX), origin),
                _ => (self.origin_after(mark.running), self.origin_after(mark.drain_back)),
            };
            for at in lanes.clone().step_by(Self::LANES) {
                let drained =
                    self.load(coast + at).min(self.load(drain_back + at).saturating_add(self.splat(1)));
                let timed = self.load(start + at).min(drained.saturating_add(self.splat(1)));
                let (steps, so_far) = (timed.saturating_add(self.splat(2 * row)), self.load(best + at));
                let mut saving = steps.simd_lt(so_far).to_bitmask();
                self.store(best + at, steps.min(so_far));
                while saving != 0 {
                    let target = at + saving.trailing_zeros() as usize;
                    points.push(Point {
                        target: target as u32,
                        mark: row as u32,
                        steps: self.cells[best + target].into(),
                    });
                    saving &= saving - 1;
                }
            }
        }
    }

    /// Where row 0 starts when shifted by `minutes`; the blank row before it fills the gap.
    #[inline(always)]
    fn origin_after(&self, minutes: usize) -> usize {
        self.layout.row(0) - minutes.min(self.layout.width)
    }

    #[inline(always)]
    fn relax(&mut self, cell: usize, rest: usize, steps: usize) {
        let via = self.load(rest).saturating_add(self.splat(steps));
        self.store(cell, self.load(cell).min(via));
    }

    #[inline(always)]
    fn splat(&self, steps: usize) -> L::Vector<S> {
        <L::Vector<S>>::splat(self.simd, L::of(steps))
    }

    #[inline(always)]
    fn load(&self, cell: usize) -> L::Vector<S> {
        <L::Vector<S>>::from_slice(self.simd, &self.cells[cell..cell + Self::LANES])
    }

    #[inline(always)]
    fn store(&mut self, cell: usize, value: L::Vector<S>) {
        value.store_slice(&mut self.cells[cell..cell + Self::LANES]);
    }
}
