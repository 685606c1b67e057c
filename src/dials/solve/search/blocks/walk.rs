//! Lists a block's cheap counts, depth first. Each level chooses a multiple of one null row. The rows are in
//! echelon form, so deeper levels cannot change the counts before the next row's pivot, and the cost of those
//! counts is a lower bound. A walk can be put down and taken up again.

use fearless_simd::{Level, dispatch};

use crate::dials::solve::linear::modular::add_multiple;
use crate::dials::solve::search::{Optimum, Problem};

/// The work of trying one multiple by its pivot's count, and of going on with it, beyond touching the counts.
const TRY_WORK: u64 = 18;
const VISIT_WORK: u64 = 6;
/// How many counts one unit of work adds or compares, in vectors.
const COUNTS_A_UNIT: u64 = 8;

/// The level of one null row. Nothing need be undone when it ends: a level runs through the same coset from
/// whichever member it starts at.
struct Choice {
    /// What the counts before the row's pivot cost.
    fixed: u64,
    untried: u32,
    /// The pivot's count in the next try, and how often the row must be added to get there. Most tries are too
    /// dear by that count alone, and then the row is not added.
    count: u32,
    behind: u32,
}

pub struct Walk {
    /// The solution at hand.
    counts: Vec<u32>,
    /// The block is the first `own` moves, and may cost at most `cap`.
    own: usize,
    cap: u64,
    choices: Vec<Choice>,
}

impl Walk {
    /// A walk of the first `own` moves of a problem, which must fix a solution.
    pub fn new(problem: Problem, own: usize, cap: u64) -> Self {
        let mut walk = Self { counts: problem.solution.to_vec(), own, cap, choices: Vec::new() };
        walk.begin_level(problem, problem.cost(problem.solution, 0..problem.null_space.rows[0].column));
        walk
    }

    /// About the most work for each solution, where a block is all of so many `moves`.
    pub fn leaf_work(moves: usize) -> u64 {
        2 * (moves as u64 + TRY_WORK + VISIT_WORK)
    }

    pub fn is_finished(&self) -> bool {
        self.choices.is_empty()
    }

    #[inline(always)]
    fn begin_level(&mut self, problem: Problem, fixed: u64) {
        let pivot = &problem.null_space.rows[self.choices.len()];
        self.choices.push(Choice {
            fixed,
            untried: pivot.radix,
            count: self.counts[pivot.column],
            behind: 0,
        });
    }

    /// Goes on until the walk ends or has done more than a `slice` of work, and returns that work. `meet` gets the
    /// counts and the block's cost of each solution in which that is within the cap and the `best` length. It
    /// returns its own work.
    pub fn advance(
        &mut self,
        problem: Problem,
        slice: u64,
        best: &mut Optimum,
        meet: impl FnMut(&[u32], u64, &mut Optimum) -> u64,
    ) -> u64 {
        dispatch!(problem.level, _simd => self.advance_in_vectors(problem, slice, best, meet))
    }

    #[inline(always)]
    fn advance_in_vectors(
        &mut self,
        problem: Problem,
        slice: u64,
        best: &mut Optimum,
        mut meet: impl FnMut(&[u32], u64, &mut Optimum) -> u64,
    ) -> u64 {
        let (rows, orders) = (&problem.null_space.rows, &problem.null_space.orders);
        let mut work = 0;
        while let depth @ 1.. = self.choices.len()
            && work <= slice
        {
            let (choice, pivot) = (&mut self.choices[depth - 1], &rows[depth - 1]);
            if choice.untried == 0 {
                self.choices.pop();
                continue;
            }
            let first = pivot.column;
            let cap = self.cap.min(best.length);
            let cost = choice.fixed + u64::from(problem.prices.get(first, choice.count));
            let next_count = choice.count + pivot.stride;
            choice.count = next_count.min(next_count.wrapping_sub(orders[first]));
            choice.untried -= 1;
            work += TRY_WORK;
            if cost > cap {
                choice.behind += 1;
                continue;
            }

            let times = std::mem::replace(&mut choice.behind, 1);
            add_multiple(&mut self.counts[first..], &pivot.row[first..], times, &orders[first..]);
            let next = rows.get(depth).map_or(self.own, |next| next.column);
            let cost = cost + problem.cost(&self.counts, first + 1..next);
            work += u64::from(times).min(4 * COUNTS_A_UNIT) * (orders.len() - first) as u64 / COUNTS_A_UNIT;
            work += VISIT_WORK + (next - first - 1) as u64;
            match depth < rows.len() {
                _ if cost > cap => {}
                true => self.begin_level(problem, cost),
                false => work += meet(&self.counts, cost, best),
            }
        }
        work
    }
}

/// Some moves outside a block, whose counts show in a few vector steps that most solutions are too dear.
pub struct Screen {
    cheapest: Vec<u32>,
    /// The least that each move costs at another count, but so little that no sum overflows.
    otherwise: Vec<u32>,
}

impl Screen {
    /// The screen of some moves, from each one's cheapest count and the least price of its others.
    pub fn new(moves: impl ExactSizeIterator<Item = (u32, u32)>) -> Self {
        let most = u32::MAX / moves.len().max(1) as u32;
        let (cheapest, otherwise) =
            moves.map(|(cheapest, otherwise)| (cheapest, otherwise.min(most))).unzip();
        Self { cheapest, otherwise }
    }

    pub fn work(&self) -> u64 {
        self.cheapest.len() as u64 / COUNTS_A_UNIT
    }

    /// A lower bound on what these `counts` of the screen's moves cost.
    pub fn least_cost(&self, level: Level, counts: &[u32]) -> u64 {
        let moves = counts.iter().zip(&self.cheapest).zip(&self.otherwise);
        let price =
            |((count, cheapest), &otherwise): ((&u32, &u32), &u32)| u32::from(count != cheapest) * otherwise;
        dispatch!(level, _simd => moves.map(price).sum::<u32>()).into()
    }
}
