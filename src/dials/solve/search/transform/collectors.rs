//! What is kept of the solutions that a transform prices. The result never depends on the sequence in which
//! the batches end, and so not on the threads.

use crate::dials::solve::linear::modular::add_multiple;
use crate::dials::solve::linear::null_space::size_of;
use crate::dials::solve::search::{Optimum, Problem};

/// So many tied solutions are gathered before the tie rule thins them to one.
const MOST_TIED: usize = 1 << 12;

pub trait Collector: Send + Sync {
    /// The greatest cost that is still of interest.
    fn cutoff(&self) -> u32;
    /// Offers the solution of this `number`, whose cost may be past the cutoff.
    fn take(&mut self, number: u64, cost: u32);
    /// An empty collector with the same cutoff, for one of so many `batches`.
    fn fork(&self, batches: u64) -> Self;
    fn merge(&mut self, forked: Self);
}

/// The cheapest solution by the tie rule, and how many are as cheap.
pub struct Cheapest<'a> {
    problem: Problem<'a>,
    cost: u32,
    ties: u64,
    /// Solutions of that cost, among which is the one that the tie rule picks.
    tied: Vec<u64>,
}

impl<'a> Cheapest<'a> {
    pub fn new(problem: Problem<'a>) -> Self {
        let cost = problem.cost(problem.solution, 0..problem.solution.len()) as u32;
        Self { problem, cost, ties: 0, tied: Vec::new() }
    }

    fn note(&mut self, cost: u32, ties: u64, tied: &[u64]) {
        if cost < self.cost {
            (self.cost, self.ties) = (cost, 0);
            self.tied.clear();
        }
        if cost == self.cost {
            self.ties += ties;
            self.tied.extend(tied);
        }
        if self.tied.len() > MOST_TIED {
            self.break_tie();
        }
    }

    /// Keeps only the solution that the tie rule picks, and gives its counts. Two solutions first differ at the
    /// pivot of the first row whose digits differ, so the digits can be settled one at a time.
    fn break_tie(&mut self) -> Vec<u32> {
        let Problem { solution, null_space, metric, .. } = self.problem;
        let mut counts = solution.to_vec();
        if let [only] = self.tied[..] {
            null_space.add_numbered(&null_space.rows, only, &mut counts);
            return counts;
        }
        for (row, pivot) in null_space.rows.iter().enumerate() {
            let (order, place_value) =
                (null_space.orders[pivot.column], size_of(&null_space.rows[row + 1..]));
            let digit_of = |number: &u64| (number / place_value % u64::from(pivot.radix)) as u32;
            let played =
                |digit: u32| [metric.signed((counts[pivot.column] + digit * pivot.stride) % order, order)];
            let digits = self.tied.iter().map(digit_of);
            let digit =
                digits.min_by(|&one, &other| metric.compare_plays(&played(one), &played(other))).unwrap_or(0);
            self.tied.retain(|number| digit_of(number) == digit);
            add_multiple(&mut counts, &pivot.row, digit, &null_space.orders);
        }
        counts
    }

    pub fn into_optimum(mut self) -> Optimum {
        let counts = self.break_tie();
        self.problem.optimum(&counts, self.ties.into())
    }
}

impl Collector for Cheapest<'_> {
    #[inline(always)]
    fn cutoff(&self) -> u32 {
        self.cost
    }

    fn take(&mut self, number: u64, cost: u32) {
        self.note(cost, 1, &[number]);
    }

    fn fork(&self, _: u64) -> Self {
        Self { ties: 0, tied: Vec::new(), ..*self }
    }

    fn merge(&mut self, forked: Self) {
        self.note(forked.cost, forked.ties, &forked.tied);
    }
}

/// A solution on a [`Shortlist`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Listed {
    pub cost: u32,
    pub number: u64,
}

/// Every solution that costs less than `floor`.
pub struct Shortlist {
    pub listed: Vec<Listed>,
    /// The least that a solution can cost if it is not listed. It falls until the list has room.
    pub floor: u32,
    room: usize,
}

impl Shortlist {
    pub(super) fn new(cutoff: u64, room: usize) -> Self {
        Self { listed: Vec::new(), floor: cutoff.saturating_add(1).try_into().unwrap_or(u32::MAX), room }
    }

    fn make_room(&mut self) {
        if self.listed.len() > self.room {
            let first_left_out = self.listed.select_nth_unstable_by_key(self.room, |listed| listed.cost).1;
            self.floor = self.floor.min(first_left_out.cost);
        }
        self.listed.retain(|listed| listed.cost < self.floor);
    }

    /// The finished list, cheapest first.
    pub(super) fn sorted(mut self) -> Self {
        self.make_room();
        self.listed.sort_unstable();
        self
    }
}

impl Collector for Shortlist {
    #[inline(always)]
    fn cutoff(&self) -> u32 {
        self.floor.saturating_sub(1)
    }

    fn take(&mut self, number: u64, cost: u32) {
        if cost < self.floor {
            self.listed.push(Listed { cost, number });
        }
        if self.listed.len() > 2 * self.room {
            self.make_room();
        }
    }

    /// A batch gets room for several times its share, so that its floor soon falls, but seldom too far.
    fn fork(&self, batches: u64) -> Self {
        let share = (4 * self.room as u64 / batches) as usize;
        Self { listed: Vec::new(), room: share.max(MOST_TIED).min(self.room), ..*self }
    }

    fn merge(&mut self, forked: Self) {
        self.floor = self.floor.min(forked.floor);
        forked.listed.into_iter().for_each(|listed| self.take(listed.number, listed.cost));
    }
}
