//! One quarter of the moves, and the list of its cheapest counts for one state.

use std::sync::OnceLock;

use fearless_simd::dispatch;
use rayon::prelude::*;

use super::marks::{Marks, Savings};
use crate::budget::{MeteredBudget, OutOfWork};
use crate::dials::solve::linear::echelon::{Form, Pivot};
use crate::dials::solve::linear::null_space::{NullSpace, selected};
use crate::dials::solve::search::transform::{Listed, Transform};
use crate::dials::solve::search::{Prices, Problem};

/// A list has room for this many entries for each square root of the quarter's choices. The second best quarter
/// of an optimum is then nearly always on it, and most of those that are worse.
const ROOM_A_ROOT: u64 = 16;
const MOST_ROOM: u64 = 1 << 21;
/// The work of keeping one entry: choosing it, sorting it and marking it.
const ENTRY_WORK: u64 = 192;

pub struct Quarter {
    pub moves: Vec<usize>,
    /// The moves whose counts fix those of the whole quarter.
    pub pivots: Vec<usize>,
    /// The null space as the quarter's moves show it, and with the same rows, as its pivots do.
    pub null_space: NullSpace,
    at_pivots: NullSpace,
    transform: Transform,
    /// The most entries of a list.
    pub room: u64,
    completion: OnceLock<Completion>,
}

/// What it takes to search all the solutions that share one entry of a quarter.
pub struct Completion {
    /// The null space as the quarter's pivots show it, and then the whole problem's.
    lifting: NullSpace,
    /// The quiet patterns that play none of the quarter.
    pub null_space: NullSpace,
    pub transform: Option<Transform>,
}

impl Quarter {
    pub fn new(whole: &NullSpace, max_cost: u64, moves: Vec<usize>) -> Option<Self> {
        let null_space = whole.arranged(&moves, Form::Echelon);
        let columns = Vec::from_iter(null_space.pivot_columns());
        let narrowed = |(column, pivot): (usize, &Pivot)| Pivot {
            column,
            row: selected(&pivot.row, &columns),
            ..*pivot
        };
        let at_pivots = NullSpace {
            orders: selected(&null_space.orders, &columns),
            rows: null_space.rows.iter().enumerate().map(narrowed).collect(),
        };
        Some(Self {
            pivots: selected(&moves, &columns),
            transform: Transform::new(&null_space, max_cost)?,
            room: MOST_ROOM.min(ROOM_A_ROOT * null_space.size().isqrt()),
            completion: OnceLock::new(),
            moves,
            null_space,
            at_pivots,
        })
    }

    pub fn listing_work(&self) -> u64 {
        self.transform.shortlist_work() + ENTRY_WORK * self.room
    }

    pub fn list(
        &self,
        problem: Problem,
        marks: Marks,
        budget: &mut MeteredBudget,
    ) -> Result<List<'_>, OutOfWork> {
        let (solution, prices) =
            (selected(problem.solution, &self.moves), problem.prices.selected(&self.moves));
        let own = Problem { solution: &solution, prices: &prices, null_space: &self.null_space, ..problem };
        budget.spend(ENTRY_WORK * self.room)?;
        let shortlist = self.transform.shortlist(own, u64::MAX, self.room as usize, budget)?;
        // If all choices are listed, a floor just past the dearest keeps the savings small.
        let floor = shortlist.listed.last().map_or(shortlist.floor, |dearest| dearest.cost + 1);
        let mut list = List {
            quarter: self,
            start: selected(problem.solution, &self.pivots),
            solution,
            prices,
            entries: shortlist.listed,
            floor,
            savings: Savings::new(&[]),
        };
        let marked = |counts: &mut Vec<u32>, rank: usize| {
            dispatch!(problem.level, _simd => list.write_counts(rank, counts));
            (marks.of(counts), list.saving(rank))
        };
        let ranks = (0..list.entries.len()).into_par_iter().with_min_len(1 << 12);
        let marked: Vec<_> = ranks.map_with(list.start.clone(), marked).collect();
        list.savings = Savings::new(&marked);
        Ok(list)
    }

    pub fn completion(&self, whole: &NullSpace, max_cost: u64) -> &Completion {
        self.completion.get_or_init(|| {
            let columns = Vec::from_iter(self.pivots.iter().copied().chain(whole.pivot_columns()));
            let null_space = whole.without(&self.pivots);
            let transform = Transform::new(&null_space, max_cost);
            Completion { lifting: whole.arranged(&columns, Form::Echelon), null_space, transform }
        })
    }
}

/// All of a quarter's choices that cost less than `floor`, for one state. An entry's *rank* is its place,
/// cheapest first.
pub struct List<'a> {
    pub quarter: &'a Quarter,
    /// The given solution's counts at the quarter's pivots; and at all its moves, with their prices.
    start: Vec<u32>,
    solution: Vec<u32>,
    prices: Prices,
    entries: Vec<Listed>,
    pub floor: u32,
    pub savings: Savings,
}

impl List<'_> {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// What the entry of this rank saves, which is nothing past the list's end.
    pub fn saving(&self, rank: usize) -> u32 {
        self.entries.get(rank).map_or(0, |entry| self.floor - entry.cost)
    }

    /// How many entries save `least` or more.
    pub fn saving_at_least(&self, least: u64) -> usize {
        self.entries.partition_point(|entry| u64::from(self.floor - entry.cost) >= least)
    }

    /// Writes an entry's counts at the quarter's pivots.
    #[inline(always)]
    pub fn write_counts(&self, rank: usize, counts: &mut [u32]) {
        let at_pivots = &self.quarter.at_pivots;
        counts.copy_from_slice(&self.start);
        at_pivots.add_numbered(&at_pivots.rows, self.entries[rank].number, counts);
    }

    /// The quarter's share of the whole `problem`.
    pub fn own<'a>(&'a self, problem: Problem<'a>) -> Problem<'a> {
        Problem {
            solution: &self.solution,
            prices: &self.prices,
            null_space: &self.quarter.null_space,
            ..problem
        }
    }

    /// Some solution of the `problem` that has this entry.
    pub fn solution_with(&self, rank: usize, problem: Problem, completion: &Completion) -> Vec<u32> {
        let mut wanted = self.start.clone();
        self.write_counts(rank, &mut wanted);
        let mut counts = self.start.clone();
        counts.extend(problem.null_space.pivot_columns().map(|column| problem.solution[column]));
        completion.lifting.move_to(&wanted, &mut counts);
        problem.solution_with(&counts[wanted.len()..])
    }
}
