//! The traceback of the dynamic programme: recovers a route for each point of a front from the cost rows.
//!
//! Ties go to the first move, in the order tried here, that leaves the rest of the plan optimal. The
//! rows are exact, so a route depends on no table's range.

use std::ops::Range;

use super::kernel::{Point, Rows};
use super::line::{Line, Mark, Move};
use super::route::{RouteWriter, Setup};
use crate::store::codec;

/// Where the stretches of a target's perfect route lie in the output. Once both glasses are empty, any route
/// goes on as the perfect one for its minutes left, and so can copy that tail.
pub type Tail = Range<usize>;

/// What a route has still to spend, or what a part of it spends.
#[derive(Clone, Copy)]
struct Remaining {
    minutes: usize,
    moves: u32,
}

impl Remaining {
    fn less(self, spent: Self) -> Self {
        Self { minutes: self.minutes - spent.minutes, moves: self.moves - spent.moves }
    }
}

pub struct Tracer<'a, L> {
    pub line: &'a Line,
    pub rows: Rows<'a, L>,
    /// The tails of targets 1, 2, ..., as far as they are known.
    pub tails: &'a [Tail],
}

impl<L: Copy + Into<u64>> Tracer<'_, L> {
    /// Appends a front's routes. Returns the bytes of its tail, which comes last, or 0 if none is perfect.
    pub fn append(&self, front: impl Iterator<Item = Point>, out: &mut Vec<u8>) -> usize {
        let mut tail_bytes = 0;
        for point in front {
            codec::append(out, &Setup(point.mark));
            let start = out.len();
            self.trace(point, RouteWriter::new(out));
            tail_bytes = if point.mark == 0 { out.len() - start } else { 0 };
        }
        tail_bytes
    }

    fn trace(&self, point: Point, mut route: RouteWriter) {
        let mut at = point.mark as usize;
        let mut left = Remaining { minutes: point.target as usize, moves: point.steps / 2 - point.mark };
        // Only a wait without a flip takes an odd number of steps.
        if point.steps % 2 == 1 {
            route.push(Move::Coast, 1);
            left.minutes -= self.line.mark(at).running;
            at = 0;
        }
        while left.moves > 0 {
            if at == 0
                && let Some(tail) = self.tails.get(left.minutes - 1)
            {
                return route.finish_with(tail.clone());
            }
            let moves_before = left.moves;
            let other = self.walk_on(at, &mut left);
            let walked = moves_before - left.moves;
            if walked > 0 {
                route.push(Move::Onward, walked);
            }
            // A drain leads back to 0, and so does walking off the end of the line.
            at = match other {
                Some((Move::Turn, _)) => self.line.turned(at + walked as usize),
                _ => 0,
            };
            if let Some((other, spent)) = other {
                route.push(other, spent.moves);
                left = left.less(spent);
            }
        }
        route.finish();
    }

    /// Walks on from a mark for as long as the route does, and returns the move that it then makes, if any.
    /// Walking on is the commonest move, so it has this loop to itself.
    fn walk_on(&self, from: usize, left: &mut Remaining) -> Option<(Move, Remaining)> {
        for mark in self.line.marks_from(from) {
            if let Some(other) = self.other_move(mark, *left) {
                return Some(other);
            }
            *left = left.less(Remaining { minutes: mark.ahead, moves: 1 });
            if left.moves == 0 {
                break;
            }
        }
        None
    }

    /// The move that a route makes at a mark and what that spends, or `None` if the route walks on.
    fn other_move(&self, mark: &Mark, left: Remaining) -> Option<(Move, Remaining)> {
        let rows = self.rows;
        let minutes = left.minutes;
        let moves = u64::from(left.moves);
        let once = |of: Move, minutes: usize| Some((of, Remaining { minutes, moves: 1 }));
        let drains = |drain: usize| rows.origin_takes(minutes, drain, moves - 1);
        let walks = |row: usize, gap: usize, gap_and_drain: usize| {
            rows.is_fewest(row, minutes, gap, moves - 1)
                || rows.origin_takes(minutes, gap_and_drain, moves.wrapping_sub(2))
        };
        let walks_on = || {
            let next = self.line.mark(self.line.onward(mark.number));
            walks(next.row, mark.ahead, mark.ahead + next.drain_back)
        };
        // Most routes end by turning to and fro, and turns win every tie.
        if minutes == moves as usize * mark.behind && mark.number > 1 {
            Some((Move::Turn, left))
        } else if walks(mark.previous_row, mark.behind, mark.back_from_previous) && mark.number > 0 {
            once(Move::Turn, mark.behind)
        } else if drains(mark.drain_onward) {
            once(Move::DrainOnward, mark.drain_onward)
        } else if drains(mark.drain_back) {
            once(Move::DrainBack, mark.drain_back)
        } else if drains(mark.drain_turned) && !walks_on() {
            once(Move::DrainTurned, mark.drain_turned)
        } else {
            None
        }
    }
}
