//! Prices every solution, at a few additions each: the fast Walsh-Hadamard transform, carried over to any
//! numbers of positions.
//!
//! A solution's *number* has a digit for each null row, which says how often that row is added to the given
//! solution. Row 0 has the highest digit. The first few digits are chosen outright, one choice in each SIMD
//! lane, and a *batch* is one vector of such choices. A [`circuit`] of additions, which the [`kernel`] runs,
//! then prices every choice of the other digits. The prices that are low enough go to a [`Collector`].

mod circuit;
mod collectors;
mod kernel;

use fearless_simd::{dispatch, u16x32, u32x16};
use rayon::prelude::*;

use super::{Optimum, Problem};
use crate::budget::{MeteredBudget, OutOfWork};
use crate::dials::solve::linear::null_space::{NullSpace, size_of};
use circuit::{Circuit, Entries};
use collectors::{Cheapest, Collector};
pub use collectors::{Listed, Shortlist};

/// A lane prices up to this many solutions for each move. Setting a lane up takes a pass over the moves, which
/// is then a small share of its time.
const LANE_SOLUTIONS_A_MOVE: u64 = 256;
/// The work of any batch, however small.
const BATCH_WORK: u64 = 512;
/// How many vector additions make a unit of work.
const ADDITIONS_A_UNIT: u64 = 5;
/// How many times as long a shortlist takes, since its cutoff is too high for many twigs to be passed over.
const SHORTLIST_FACTOR: u64 = 2;
/// Numbers of solutions and the work of pricing them stay within 64 bits.
const MOST_SOLUTIONS: u64 = 1 << 56;

pub struct Transform {
    /// How many of the first rows have their digits chosen outright.
    outer_rows: usize,
    circuit: Circuit,
    /// Whether a cost needs more than 16 bits, so that a vector has half the lanes.
    is_wide: bool,
    /// The lanes of the first batch, which a small problem would otherwise spend most of its time on.
    first_offsets: Vec<u16>,
    batches: u64,
    batch_work: u64,
}

impl Transform {
    /// For problems in which no solution costs more than `max_cost`. `None` if the solutions are too many to
    /// number, or the moves' orders are so high that the circuit would be too large.
    pub fn new(null_space: &NullSpace, max_cost: u64) -> Option<Self> {
        let fit_lanes = null_space.orders.iter().all(|&order| order <= u16::MAX.into());
        if !fit_lanes || null_space.size() > MOST_SOLUTIONS || max_cost > u32::MAX.into() {
            return None;
        }
        let is_wide = max_cost > u16::MAX.into();
        let lanes = if is_wide { 16 } else { 32 };
        let outer_rows = outer_rows(null_space, lanes);
        let (outer, inner) = null_space.rows.split_at(outer_rows);
        let circuit = Circuit::new(&null_space.orders, inner)?;
        let batches = size_of(outer).div_ceil(lanes);
        let offsetting =
            if batches > 1 { lanes * ((2 + outer_rows / 4) * null_space.orders.len()) as u64 } else { 0 };
        let of_move =
            |(entries, &order): (&Entries, &u32)| entries.table.len() as u64 * u64::from(order).min(lanes);
        let setting_up = BATCH_WORK
            + offsetting
            + circuit.of_moves.iter().zip(&null_space.orders).map(of_move).sum::<u64>();
        let first_offsets = kernel::lane_offsets(null_space, outer_rows, 0, lanes as usize);
        let batch_work = setting_up + circuit.additions() / ADDITIONS_A_UNIT;
        Some(Self { outer_rows, circuit, is_wide, first_offsets, batches, batch_work })
    }

    /// The work of [`Self::cheapest`].
    pub fn work(&self) -> u64 {
        self.batches.saturating_mul(self.batch_work)
    }

    /// The work of [`Self::shortlist`].
    pub fn shortlist_work(&self) -> u64 {
        self.work().saturating_mul(SHORTLIST_FACTOR)
    }

    /// Roughly the work of making a transform for so many rows and moves.
    pub fn planning_work(rows: usize, moves: usize) -> u64 {
        32 * (rows * moves) as u64
    }

    /// The problem's best solution.
    pub fn cheapest(&self, problem: Problem, budget: &mut MeteredBudget) -> Result<Optimum, OutOfWork> {
        Ok(self.collect(Cheapest::new(problem), problem, self.batch_work, budget)?.into_optimum())
    }

    /// The cheapest solutions: all that cost at most `cutoff`, or as many whole lengths as have `room`.
    pub fn shortlist(
        &self,
        problem: Problem,
        cutoff: u64,
        room: usize,
        budget: &mut MeteredBudget,
    ) -> Result<Shortlist, OutOfWork> {
        Ok(self
            .collect(Shortlist::new(cutoff, room), problem, SHORTLIST_FACTOR * self.batch_work, budget)?
            .sorted())
    }

    /// Runs every batch. They go in waves, after each of which progress is told and the cutoff falls.
    fn collect<C: Collector>(
        &self,
        mut collector: C,
        problem: Problem,
        batch_work: u64,
        budget: &mut MeteredBudget,
    ) -> Result<C, OutOfWork> {
        budget.check_has(self.batches.saturating_mul(batch_work))?;
        let run = |batch: u64, mut collector: C| {
            match self.is_wide {
                true => {
                    dispatch!(problem.level, simd => self.run::<_, u32x16<_>>(simd, problem, batch, &mut collector))
                }
                false => {
                    dispatch!(problem.level, simd => self.run::<_, u16x32<_>>(simd, problem, batch, &mut collector))
                }
            }
            collector
        };
        if self.batches == 1 {
            return budget.spend(batch_work).map(|()| run(0, collector));
        }
        let wave = 4 * rayon::current_num_threads();
        for first in (0..self.batches).step_by(wave) {
            let batches = first..self.batches.min(first + wave as u64);
            budget.spend((batches.end - first) * batch_work)?;
            let found: Vec<C> =
                batches.into_par_iter().map(|batch| run(batch, collector.fork(self.batches))).collect();
            found.into_iter().for_each(|found| collector.merge(found));
        }
        Ok(collector)
    }
}

/// How many of the first rows to spread over the `lanes` and the batches: enough to fill the lanes well, and to
/// keep each batch short.
fn outer_rows(null_space: &NullSpace, lanes: u64) -> usize {
    let moves = null_space.orders.len() as u64;
    let is_enough = |&rows: &usize| {
        let (outer, inner) = null_space.rows.split_at(rows);
        let (choices, solutions) = (size_of(outer), size_of(inner));
        let wasted_lanes = choices.next_multiple_of(lanes) - choices;
        let is_full = 8 * wasted_lanes <= choices || (2 * choices >= lanes && solutions <= 16 * moves);
        is_full && solutions <= LANE_SOLUTIONS_A_MOVE * moves
    };
    (0..null_space.rows.len()).find(is_enough).unwrap_or(null_space.rows.len())
}
