//! The sweep's dynamic programme, in SIMD: for every mark of a pair's line and every number of minutes, the
//! fewest moves that spend exactly those minutes from that mark. A move is a flip and a wait, and so two
//! steps.
//!
//! A mark's costs are one row, a minute to a lane, so a move of `t` minutes is a neighbour's row shifted by
//! `t` lanes and merged by minimum. A walk's moves can be reordered, at no cost, so that it has at most three
//! parts, alternately outward and inward, with all its to-and-fro in the middle part. Four passes along the
//! line therefore *settle* every row (make it exact), given row 0, to which every drain returns. Row 0
//! depends only on the few marks within reach of it, and is settled first.
//!
//! Setup is always a straight walk: turning back reaches only marks already passed, and what
//! can be done there heading inward could be done heading outward at no greater cost. So the
//! front is found by trying the marks in order and keeping each one that saves steps.

use std::ops::RangeInclusive;

use fearless_simd::{Level, Simd, SimdIntElement, dispatch, prelude::*, u8x64, u16x32, u32x16};

use super::line::{Line, Pair};
use crate::hourglass::rules::Cost;

/// The cells of [`Lane::NO_PLAN`] before each row, into which a shifted load may reach. There are as many as the
/// widest vector has lanes.
pub const MARGIN: usize = 64;

/// An integer wide enough for a sweep's counts of moves, `N` of which make 64 bytes. A CPU with
/// narrower vectors takes several for each.
pub trait Lane<const N: usize>: SimdIntElement + Ord + Into<u32> {
    type Vector<S: Simd>: SimdInt<S, Element = Self, Array = [Self; N]>;
    /// The cost that means "no plan". Sums saturate at it.
    const NO_PLAN: Self;

    /// `moves` as a lane value, saturating at [`Self::NO_PLAN`].
    fn of(moves: usize) -> Self;
}

macro_rules! lane {
    ($integer:ty, $lanes:literal, $vector:ident) => {
        impl Lane<$lanes> for $integer {
            type Vector<S: Simd> = $vector<S>;
            const NO_PLAN: Self = Self::MAX;

            #[inline(always)]
            fn of(moves: usize) -> Self {
                moves.min(Self::MAX as usize) as Self
            }
        }
    };
}
lane!(u8, 64, u8x64);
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

/// Where rows lie among the cells: a blank row, row 0 to the middle mark's, and two scratch rows.
#[derive(Clone, Copy, Default)]
struct Spacing {
    first: usize,
    width: usize,
}

impl Spacing {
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

/// The cost rows of one pair. The memory is kept from one pair to the next.
#[derive(Clone, Default)]
pub struct CostRows<L, const N: usize> {
    cells: Vec<L>,
    spacing: Spacing,
}

impl<L: Lane<N>, const N: usize> CostRows<L, N> {
    /// Fills the rows, and appends the fronts of `targets` to `points` in order of rising setup.
    pub fn fill(
        &mut self,
        level: Level,
        line: &Line,
        targets: RangeInclusive<usize>,
        points: &mut Vec<Point>,
    ) {
        let width = (targets.end() + 1).next_multiple_of(N);
        let needed = Spacing { first: MARGIN, width }.row(line.middle() + 3);
        if self.cells.len() < needed {
            self.cells.resize(needed, L::NO_PLAN);
        }
        // Rows start on a cache line, where the allocation allows it.
        self.spacing = Spacing { first: self.cells.as_ptr().align_offset(64) % MARGIN, width };
        let cells = &mut self.cells[..];
        let spacing = self.spacing;
        dispatch!(level, simd => {
            let mut kernel = Kernel { simd, cells, spacing, line };
            if kernel.settle_origin(*targets.end()) < line.middle() {
                kernel.settle_marks(line.middle());
            }
            kernel.find_fronts(targets, points);
        });
    }

    pub fn rows(&self) -> Rows<'_, L> {
        let Spacing { first, width } = self.spacing;
        Rows { cells: &self.cells[first..], stride: width + MARGIN }
    }
}

/// A view of filled cost rows, from the blank row on, for tracing.
#[derive(Clone, Copy)]
pub struct Rows<'a, L> {
    cells: &'a [L],
    stride: usize,
}

impl<L: Copy + Into<u64>> Rows<'_, L> {
    /// Whether `moves` are the fewest that spend `left - spent` minutes from the mark of `row`. Rows other
    /// than 0 leave out draining back at once, the one move that tells a mark from its mirror image.
    pub fn is_fewest(self, row: usize, left: usize, spent: usize, moves: u64) -> bool {
        // If `spent` exceeds `left`, this reads the margin, which matches no count of moves.
        self.cells[(row + 1) * self.stride + left - spent.min(left + 1)].into() == moves
    }

    /// [`Self::is_fewest`] for row 0. False if `spent` exceeds `left`, which lands in or before the blank row.
    pub fn origin_takes(self, left: usize, spent: usize, moves: u64) -> bool {
        self.cells.get((self.stride + left).wrapping_sub(spent)).is_some_and(|&cell| cell.into() == moves)
    }
}

struct Kernel<'a, S, L, const N: usize> {
    simd: S,
    cells: &'a mut [L],
    spacing: Spacing,
    line: &'a Line,
}

impl<S: Simd, L: Lane<N>, const N: usize> Kernel<'_, S, L, N> {
    /// Settles row 0 and the rows of the marks within `minutes` of it, and returns the last row settled.
    #[inline(always)]
    fn settle_origin(&mut self, minutes: usize) -> usize {
        let origin = self.spacing.row(0);
        let width = self.spacing.width;
        self.cells[..origin + width].fill(L::NO_PLAN);
        self.cells[origin] = L::of(0);
        let alone = self.line.mark(0);
        // The marks that a plan from 0 has the minutes to walk to.
        let mut reach = 0;
        let mut position = alone.ahead;
        while reach < self.line.middle() && position <= minutes {
            reach += 1;
            position += self.line.mark(reach).ahead;
        }
        // Each round admits plans that leave 0 once more.
        loop {
            self.repeat(0, alone.drain_back, 1);
            self.repeat(0, alone.drain_onward, 1);
            if reach == 0 {
                return reach;
            }
            self.settle_marks(reach);
            let before = self.spacing.row(self.line.middle() + 1);
            self.cells.copy_within(origin..=origin + minutes, before);
            self.step(0, 1, alone.ahead);
            if self.cells[origin..=origin + minutes] == self.cells[before..=before + minutes] {
                return reach;
            }
        }
    }

    /// Settles rows 1 to `last`. Walks are built backwards: each pass lets them begin with one more part.
    #[inline(always)]
    fn settle_marks(&mut self, last: usize) {
        let line = self.line;
        // A walk's last part: outward, and then off the line.
        for row in (1..=last).rev() {
            self.seed(row);
            if row < last {
                self.step(row, row + 1, line.mark(row).ahead);
            }
        }
        // A middle part that heads inward, with any to-and-fro.
        for row in 1..=last {
            let gap = line.mark(row).behind;
            self.step(row, row - 1, gap);
            // If the previous gap has the same length, its to-and-fro is as good and has been tried.
            if row == 1 || gap != line.mark(row - 1).behind {
                self.repeat(row, 2 * gap, 2);
            }
        }
        if last > 0 && line.mark(line.onward(last)).row == last {
            // The line's point of symmetry is inside this gap, so crossing it leads to the same row.
            self.repeat(last, line.mark(last).ahead, 1);
        }
        // A middle part that heads outward, with any to-and-fro.
        for row in (1..last).rev() {
            let gap = line.mark(row).ahead;
            self.step(row, row + 1, gap);
            if row + 1 == last || gap != line.mark(row + 1).ahead {
                self.repeat(row, 2 * gap, 2);
            }
        }
        // A walk's first part: inward.
        for row in 2..=last {
            self.step(row, row - 1, line.mark(row).behind);
        }
    }

    /// Starts a row with the ways to leave the line: stop, drain, or walk and then drain back.
    #[inline(always)]
    fn seed(&mut self, row: usize) {
        let simd = self.simd;
        let line = self.line;
        let spacing = self.spacing;
        let mark = line.mark(row);
        let (above, rest) = self.cells.split_at_mut(spacing.row(row) - MARGIN);
        let (margin, rest) = rest.split_at_mut(MARGIN);
        margin.fill(L::NO_PLAN);
        let cells = rest[..spacing.width].as_chunks_mut().0;
        let drain_onward = spacing.origin_after(above, mark.drain_onward);
        let drain_turned = spacing.origin_after(above, mark.drain_turned);
        let back_from_next = spacing.origin_after(above, mark.ahead + line.mark(line.onward(row)).drain_back);
        let back_from_previous = spacing.origin_after(above, mark.back_from_previous);
        let mut stop = <L::Vector<S>>::from_fn(simd, |lane| if lane == 0 { L::of(0) } else { L::NO_PLAN });
        for (at, cell) in cells.iter_mut().enumerate() {
            let at_once = Self::load(simd, &drain_onward[at]).min(Self::load(simd, &drain_turned[at]));
            let walked = Self::load(simd, &back_from_next[at]).min(Self::load(simd, &back_from_previous[at]));
            Self::plus(at_once.min(Self::plus(walked, 1)), 1).min(stop).store_array(cell);
            stop = <L::Vector<S>>::splat(simd, L::NO_PLAN);
        }
    }

    /// Lets plans from `row` begin by walking `minutes` to the mark of row `to`.
    #[inline(always)]
    fn step(&mut self, row: usize, to: usize, minutes: usize) {
        let first = minutes / N * N;
        let Some(length) = self.spacing.width.checked_sub(first) else { return };
        let cells = self.spacing.row(row) + first;
        let rests = self.spacing.row(to) + first - minutes;
        let (before, after) = self.cells.split_at_mut(cells.max(rests));
        let (cells, rests) =
            if row < to { (&mut before[cells..], &*after) } else { (after, &before[rests..]) };
        let cells = cells[..length].as_chunks_mut().0;
        let rests = rests[..length].as_chunks().0;
        for at in 0..cells.len() {
            Self::relax(&mut cells[at], Self::plus(Self::load(self.simd, &rests[at]), 1), self.simd);
        }
    }

    /// Lets plans from `row` begin with a round trip of `minutes` and `moves`, any number of times.
    /// Doubling the trip lets each pass run backwards, so that no load waits on the store before it.
    #[inline(always)]
    fn repeat(&mut self, row: usize, mut minutes: usize, mut moves: usize) {
        while minutes < self.spacing.width {
            let start = self.spacing.row(row);
            let mut cells = &mut self.cells[start + minutes / N * N - minutes..start + self.spacing.width];
            while let Some(rest) =
                cells.len().checked_sub(minutes + N).and_then(|at| cells[at..].first_chunk())
            {
                let via = Self::plus(Self::load(self.simd, rest), moves);
                let Some((below, cell)) = cells.split_last_chunk_mut() else { break };
                Self::relax(cell, via, self.simd);
                cells = below;
            }
            minutes *= 2;
            moves *= 2;
        }
    }

    /// Tries each mark in turn as the end of the setup, and records a point wherever that saves steps.
    ///
    /// A plan from a mark takes two steps a move, and one more if it begins by coasting (a wait with no
    /// flip). So that a lane need hold only moves, two rows give the moves to beat from the current mark:
    /// `even` for plans that begin with a flip, and `odd` for those that coast. Both fall by one with each
    /// mark of setup.
    #[inline(always)]
    fn find_fronts(&mut self, targets: RangeInclusive<usize>, points: &mut Vec<Point>) {
        let simd = self.simd;
        let spacing = self.spacing;
        let (rows, scratch) = self.cells.split_at_mut(spacing.row(self.line.middle() + 1));
        let (even, odd) = scratch[..2 * spacing.width].split_at_mut(spacing.width);
        // Nothing beats 0 moves, so the lanes outside `targets` give no points.
        even.fill(L::of(0));
        even[targets.clone()].fill(L::NO_PLAN);
        odd.copy_from_slice(even);
        let even = even.as_chunks_mut().0;
        let odd = odd.as_chunks_mut().0;
        let far = <L::Vector<S>>::splat(simd, L::NO_PLAN);
        let mut first = targets.start() / N;
        let mut end = even.len();
        for row in 0..=self.line.middle() {
            let mark = self.line.mark(row);
            let walks = rows[spacing.row(row)..][..spacing.width].as_chunks().0;
            let coasts = spacing.origin_after(rows, if row == 0 { usize::MAX } else { mark.running });
            let drains = spacing.origin_after(rows, mark.drain_back);
            for at in first..end {
                let flipping = Self::load(simd, &walks[at]).min(Self::plus(Self::load(simd, &drains[at]), 1));
                let coasting = Self::load(simd, &coasts[at]);
                let even_before = Self::load(simd, &even[at]);
                let odd_before = Self::load(simd, &odd[at]);
                let even_now = even_before.min(flipping).min(Self::plus(coasting, 1));
                let odd_now = odd_before.min(flipping).min(coasting);
                let mut saving = (flipping.simd_lt(even_before) | coasting.simd_lt(odd_before)).to_bitmask();
                while saving != 0 {
                    let lane = saving.trailing_zeros() as usize % N;
                    let steps = 2 * row as u32 + even_now[lane].into() + odd_now[lane].into();
                    points.push(Point { target: (at * N + lane) as u32, mark: row as u32, steps });
                    saving &= saving - 1;
                }
                let has_none = even_now.simd_eq(far);
                has_none.select(far, even_now.saturating_sub(L::of(1))).store_array(&mut even[at]);
                has_none.select(far, odd_now.saturating_sub(L::of(1))).store_array(&mut odd[at]);
            }
            // Where nothing is left to beat, later marks need not be tried.
            while first < end && even[first] == [L::of(0); N] {
                first += 1;
            }
            while first < end && even[end - 1] == [L::of(0); N] {
                end -= 1;
            }
        }
    }

    #[inline(always)]
    fn load(simd: S, cells: &[L; N]) -> L::Vector<S> {
        <L::Vector<S>>::load_array_ref(simd, cells)
    }

    #[inline(always)]
    fn plus(costs: L::Vector<S>, moves: usize) -> L::Vector<S> {
        costs.saturating_add(L::of(moves))
    }

    #[inline(always)]
    fn relax(cells: &mut [L; N], costs: L::Vector<S>, simd: S) {
        Self::load(simd, cells).min(costs).store_array(cells);
    }
}
