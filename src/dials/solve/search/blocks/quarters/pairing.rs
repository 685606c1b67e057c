//! Joins an entry of the best quarter and one of the second best into whole solutions.
//!
//! Each entry by itself is reduced by the null space, with the other's counts taken as 0. That leaves a *half*.
//! Two entries are in one solution if their halves are equal on both quarters. The rest of that solution is then
//! the sum of the halves, plus any quiet pattern that plays neither quarter.

use std::hash::BuildHasher;
use std::ops::Range;

use fearless_simd::dispatch;
use rustc_hash::FxBuildHasher;

use super::marks::Marks;
use super::quarter::{List, Quarter};
use super::solutions;
use crate::dials::solve::linear::echelon::Form;
use crate::dials::solve::linear::modular::{add, subtract};
use crate::dials::solve::linear::null_space::{NullSpace, selected, size_of};
use crate::dials::solve::search::Problem;

/// The most solutions that may share both entries.
const MOST_SHARING: u64 = 1 << 8;

pub struct Pairing {
    pub best: usize,
    pub second: usize,
    pub others: [usize; 2],
    /// The pivots of the best quarter, of the second and of the others, and last those of the whole
    /// problem. `spans` has the place of each of those five.
    columns: Vec<usize>,
    spans: [Range<usize>; 5],
    /// The rows that play either quarter, and those that play neither.
    fixing: NullSpace,
    sharing: NullSpace,
    /// The others' marks in each sum of the rows that play neither.
    pub sharing_marks: Vec<[u64; 2]>,
    /// How many solutions a pair of entries has, on average.
    pub solutions_a_pair: f64,
    marks: Marks,
}

pub struct Half {
    counts: Vec<u32>,
    /// A hash of the half on both quarters.
    pub key: u64,
    pub marks: [u64; 2],
}

impl Pairing {
    /// `None` if too many solutions share two entries.
    pub fn new(
        whole: &NullSpace,
        quarters: &[Quarter],
        [best, second]: [usize; 2],
        marks: Marks,
    ) -> Option<Self> {
        let mut others = (0..4).filter(|quarter| ![best, second].contains(quarter));
        let others = [others.next()?, others.next()?];
        let pivots = |quarter: usize| quarters[quarter].pivots.clone();
        let pieces = [
            pivots(best),
            pivots(second),
            pivots(others[0]),
            pivots(others[1]),
            whole.pivot_columns().collect(),
        ];
        let mut columns = Vec::new();
        let spans = pieces.map(|piece| {
            columns.extend(&piece);
            columns.len() - piece.len()..columns.len()
        });
        let mut fixing = whole.arranged(&columns, Form::Reduced);
        let rows = fixing.rows.split_off(fixing.rows.partition_point(|pivot| pivot.column < spans[1].end));
        let sharing = NullSpace { orders: fixing.orders.clone(), rows };
        let sharers = Some(size_of(&sharing.rows)).filter(|&sharers| sharers <= MOST_SHARING)?;
        let marks_of = |number| {
            let mut counts = vec![0; columns.len()];
            sharing.add_numbered(&sharing.rows, number, &mut counts);
            [2, 3].map(|span| marks.of(&counts[spans[span].clone()]))
        };
        let sharing_marks = (0..sharers).map(marks_of).collect();
        let solutions_a_pair = solutions(whole)
            / solutions(&quarters[best].null_space)
            / solutions(&quarters[second].null_space);
        Some(Self {
            best,
            second,
            others,
            columns,
            spans,
            fixing,
            sharing,
            sharing_marks,
            solutions_a_pair,
            marks,
        })
    }

    /// Roughly the work of making a half.
    pub fn half_work(&self) -> u64 {
        (self.fixing.rows.len() * (16 + self.columns.len() / 16)) as u64 + 128
    }

    /// The half of an entry of the best quarter. It is the given solution less the entry, reduced.
    pub fn best_half(&self, problem: Problem, list: &List, rank: usize) -> Half {
        let mut counts = selected(problem.solution, &self.columns);
        let mut entry = vec![0; self.spans[0].len()];
        dispatch!(problem.level, _simd => {
            list.write_counts(rank, &mut entry);
            subtract(&mut counts, &entry, 1, &self.fixing.orders);
            self.reduce(&mut counts);
        });
        self.half(counts)
    }

    /// The half of an entry of the second quarter. It is the entry, reduced, and negated outside both quarters.
    pub fn second_half(&self, problem: Problem, list: &List, rank: usize) -> Half {
        let mut counts = vec![0; self.columns.len()];
        dispatch!(problem.level, _simd => {
            list.write_counts(rank, &mut counts[self.spans[1].clone()]);
            self.reduce(&mut counts);
            for (count, &order) in counts.iter_mut().zip(&self.fixing.orders).skip(self.spans[1].end) {
                *count = if *count == 0 { 0 } else { order - *count };
            }
        });
        self.half(counts)
    }

    /// Makes the counts on both quarters the least that quiet patterns can.
    #[inline(always)]
    fn reduce(&self, counts: &mut [u32]) {
        for pivot in &self.fixing.rows {
            subtract(counts, &pivot.row, counts[pivot.column] / pivot.stride, &self.fixing.orders);
        }
    }

    fn half(&self, counts: Vec<u32>) -> Half {
        let marks = [2, 3].map(|span| self.marks.of(&counts[self.spans[span].clone()]));
        Half { key: FxBuildHasher.hash_one(&counts[..self.spans[1].end]), marks, counts }
    }

    /// Joins two halves into the solution that has this place among the `sharing_marks`. `None` if the halves
    /// only happen to have the same key.
    pub fn join(&self, best: &Half, second: &Half, sharer: usize) -> Option<Joined<'_>> {
        let both = self.spans[1].end;
        (best.counts[..both] == second.counts[..both]).then(|| {
            let mut counts = best.counts.clone();
            add(&mut counts, &second.counts, &self.fixing.orders);
            self.sharing.add_numbered(&self.sharing.rows, sharer as u64, &mut counts);
            Joined { pairing: self, counts }
        })
    }
}

/// A solution, as the counts that fix the rest.
pub struct Joined<'a> {
    pairing: &'a Pairing,
    counts: Vec<u32>,
}

impl Joined<'_> {
    /// The counts at the pivots of the first of the other quarters.
    pub fn at_third(&self) -> &[u32] {
        &self.counts[self.pairing.spans[2].clone()]
    }

    /// The counts at the pivots of the whole problem.
    pub fn at_pivots(&self) -> &[u32] {
        &self.counts[self.pairing.spans[4].clone()]
    }
}
