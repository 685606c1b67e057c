//! Solves a pair of glasses for a range of targets, and traces each point of each front back
//! through the kernel's rows into a route.

use std::ops::RangeInclusive;

use fearless_simd::Level;

use super::kernel::{Costs, Lane, MARGIN, Point};
use super::line::{Line, Pair};
use super::route::{Move, RouteWriter};
use crate::limits;

const NO_POINT: u32 = u32::MAX;

/// A solver for one pair at a time, which keeps its memory between pairs. It is aligned so that
/// two threads' sweeps share no cache line.
#[derive(Clone, Default)]
#[repr(align(128))]
pub struct Sweep {
    line: Line,
    narrow: Costs<u16, 32>,
    wide: Costs<u32, 16>,
    is_wide: bool,
    points: Vec<Point>,
    first_target: usize,
    /// For each target, its point of fewest steps.
    heads: Vec<u32>,
    /// For each point, the next one of the same front.
    links: Vec<u32>,
}

impl Sweep {
    fn cells(pair: Pair, target: u64) -> u64 {
        // The constant stands for a mark's own description as well as its row's margins.
        pair.middle().saturating_add(3).saturating_mul(target.saturating_add(4 * MARGIN as u64))
    }

    pub fn can_solve(pair: Pair, target: u64) -> bool {
        Self::cells(pair, target) <= limits::SWEEP_CELLS
    }

    /// A plan takes two steps for each mark of setup and at most two for each timed minute.
    fn needs_wide_lanes(pair: Pair, target: u64) -> bool {
        2 * (pair.middle() + target) >= u64::from(u16::MAX)
    }

    /// The bytes of memory that solving every target up to `target` takes.
    pub fn memory(pair: Pair, target: u64) -> u64 {
        Self::cells(pair, target) * if Self::needs_wide_lanes(pair, target) { 4 } else { 2 } + 40 * target
    }

    /// Solves `targets`, which [`Self::can_solve`] must admit.
    pub fn solve(&mut self, pair: Pair, targets: RangeInclusive<u64>) {
        self.solve_with(Level::new(), Self::needs_wide_lanes(pair, *targets.end()), pair, targets);
    }

    pub fn solve_with(&mut self, level: Level, wide: bool, pair: Pair, targets: RangeInclusive<u64>) {
        let targets = *targets.start() as usize..=*targets.end() as usize;
        self.line.draw(pair);
        self.is_wide = wide;
        self.first_target = *targets.start();
        self.heads.clear();
        self.heads.resize(targets.clone().count(), NO_POINT);
        self.points.clear();
        if wide {
            self.wide.sweep(level, &self.line, targets, &mut self.points);
        } else {
            self.narrow.sweep(level, &self.line, targets, &mut self.points);
        }
        self.links.clear();
        self.links.extend((0..).zip(&self.points).map(|(index, point)| {
            std::mem::replace(&mut self.heads[point.target as usize - self.first_target], index)
        }));
    }

    /// The front of a solved target, fewest steps first.
    #[inline]
    pub fn front(&self, target: u64) -> impl Iterator<Item = Point> {
        let mut next = self.heads[target as usize - self.first_target] as usize;
        std::iter::from_fn(move || {
            let point = *self.points.get(next)?;
            next = self.links[next] as usize;
            Some(point)
        })
    }

    /// Appends the routes of a solved target's front, as the table stores them.
    #[inline]
    pub fn append_routes(&self, target: u64, record: &mut Vec<u8>) {
        for point in self.front(target) {
            if self.is_wide {
                trace(&self.line, &self.wide, point, record);
            } else {
                trace(&self.line, &self.narrow, point, record);
            }
        }
    }
}

/// Writes a point's route. Ties go to the first move, in the order tried here, that leaves the
/// rest of the plan optimal; the rows are exact, so that depends on no table's range.
#[inline(always)]
fn trace<L: Lane<N>, const N: usize>(line: &Line, costs: &Costs<L, N>, point: Point, record: &mut Vec<u8>) {
    let mut route = RouteWriter::new(record, point.mark);
    let (mut at, mut left) = (point.mark as usize, point.target as usize);
    let mut steps = point.steps - 2 * point.mark;
    // Only a wait without a flip takes an odd number of steps.
    if steps % 2 == 1 {
        route.push(Move::Coast, 1);
        (at, left, steps) = (0, left - line.mark(at).running, steps - 1);
    }
    while steps > 0 {
        let mark = line.mark(at);
        // Most routes end by turning to and fro, and turns win every tie.
        if at != 0 && line.turned(at) != 0 && 2 * left == steps as usize * mark.behind {
            route.push(Move::Turn, steps / 2);
            break;
        }
        steps -= 2;
        let drains = |minutes: usize| minutes <= left && costs.steps(0, left - minutes) == steps;
        let walks = |to: usize, minutes: usize| {
            let (mark, Some(rest)) = (line.mark(to), left.checked_sub(minutes)) else { return false };
            costs.steps(mark.row, rest) == steps
                || (mark.drain_back <= rest
                    && costs.steps(0, rest - mark.drain_back) == steps.wrapping_sub(2))
        };
        let (chosen, to, minutes) = if at != 0 && walks(line.turned(at), mark.behind) {
            (Move::Turn, line.turned(at), mark.behind)
        } else if drains(mark.drain_onward) {
            (Move::DrainOnward, 0, mark.drain_onward)
        } else if drains(mark.drain_back) {
            (Move::DrainBack, 0, mark.drain_back)
        } else if walks(line.onward(at), mark.ahead) {
            (Move::Onward, line.onward(at), mark.ahead)
        } else {
            (Move::DrainTurned, 0, mark.drain_turned)
        };
        route.push(chosen, 1);
        (at, left) = (to, left - minutes);
    }
    route.finish();
}
