//! Viterbi's algorithm: takes the moves one at a time, keeping the least cost of each partial sum that
//! the remaining moves can still complete.
//!
//! Every solution is the first one plus one multiple of each of some null rows, the [`rows`]. A
//! partial sum is known by the multiples of the strands that have begun and not yet ended, so a layer
//! is a dense array with a digit for each. Its size is known beforehand, and depends on the [`sequence`].

mod rows;
mod sequence;
mod stage;

use std::sync::Mutex;

use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;

use super::{Optimum, Problem};
use crate::budget::{OutOfWork, WorkBudget};
use crate::dials::rules::Counts;
use crate::dials::solve::linear::classes::NullSpace;
use crate::limits;
use stage::{Place, Stage};

/// What an edge of an optimal path costs to follow, for each move: its counts are copied and kept.
const TRACE_WORK: u64 = 32;

/// The memory of so many partial sums is kept for the next state, since fresh memory takes a fault for each page.
const KEPT_SUMS: usize = 1 << 25;

pub struct Trellis {
    stages: Vec<Stage>,
    work: u64,
    kept_memory: Mutex<Vec<u16>>,
}

/// For the partial sums of one layer that lie on an optimal path: the best way on, and the number of ways.
type BestSuffixes = FxHashMap<usize, Optimum>;

impl Trellis {
    /// `None` unless it takes less work than `ceiling`.
    pub fn new(null_space: &NullSpace, max_cost: u64, dials_of: &[Vec<usize>], ceiling: u64) -> Option<Self> {
        // A layer holds its costs in 16 bits, and choosing a sequence takes the square of its length.
        if max_cost >= u16::MAX.into() || null_space.orders.len() > limits::FREE_MOVES {
            return None;
        }
        let sequence = sequence::choose(null_space, dials_of, ceiling)?;
        let rows = rows::shortest(null_space, &sequence);

        let mut trellis = Self { stages: Vec::new(), work: 0, kept_memory: Mutex::default() };
        let mut sums = 0u64;
        for (at, &move_index) in sequence.iter().enumerate() {
            sums = sums.saturating_add(stage::size(&stage::layer(&rows, at + 1)));
            if sums > limits::TRELLIS_SUMS {
                return None;
            }
            let stage = Stage::new(&rows, at, move_index, null_space.orders[move_index]);
            trellis.work = trellis.work.saturating_add(stage.work());
            trellis.stages.push(stage);
        }
        (trellis.work < ceiling).then_some(trellis)
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    /// The problem's best solution.
    pub fn search(&self, problem: Problem, budget: &mut WorkBudget) -> Result<Optimum, OutOfWork> {
        let mut memory =
            self.kept_memory.lock().map(|mut kept| std::mem::take(&mut *kept)).unwrap_or_default();
        let sums = 1 + self.stages.iter().map(Stage::sums).sum::<usize>();
        memory.try_reserve_exact(sums - memory.len()).map_err(|_| OutOfWork)?;
        memory.resize(sums, 0);
        let layers = self.fill_layers(problem, &mut memory);
        let optimum = self.trace_back(problem, &layers, budget);
        if let Ok(mut kept) = self.kept_memory.lock()
            && sums <= KEPT_SUMS
        {
            *kept = memory;
        }
        optimum
    }

    /// The least costs of each layer, one after another in `memory`. The first layer is its first number, a 0.
    fn fill_layers<'a>(&self, problem: Problem, memory: &'a mut [u16]) -> Vec<&'a [u16]> {
        let (first, mut rest) = memory.split_at_mut(1);
        let mut layers = vec![&*first];
        for stage in &self.stages {
            let after;
            (after, rest) = rest.split_at_mut(stage.sums());
            let before = layers[layers.len() - 1];
            dispatch!(Level::new(), _simd => stage.advance(problem, before, after));
            layers.push(after);
        }
        layers
    }

    fn trace_back(
        &self,
        problem: Problem,
        layers: &[&[u16]],
        budget: &mut WorkBudget,
    ) -> Result<Optimum, OutOfWork> {
        let mut tails = BestSuffixes::from_iter([(
            0,
            Optimum { counts: Counts::from_elem(0, problem.solution.len()), length: 0, ties: 1 },
        )]);
        for (stage, pair) in self.stages.iter().zip(layers.windows(2)).rev() {
            let trace = Trace { problem, stage, before: pair[0], after: pair[1] };
            tails = trace.lengthen(tails, budget)?;
        }
        tails.remove(&0).ok_or(OutOfWork)
    }
}

/// One stage of the way back along every optimal path.
struct Trace<'a> {
    problem: Problem<'a>,
    stage: &'a Stage,
    before: &'a [u16],
    after: &'a [u16],
}

impl Trace<'_> {
    /// The tails of the layer before the stage, from those of the layer after it.
    fn lengthen(&self, tails: BestSuffixes, budget: &mut WorkBudget) -> Result<BestSuffixes, OutOfWork> {
        let Self { problem, stage, .. } = *self;
        let mut longer = BestSuffixes::default();
        for (to, tail) in tails {
            budget.spend(stage.trace_work())?;
            for Place { from, count, .. } in stage.edges_into(to, problem.solution[stage.move_index]) {
                let price = problem.prices.get(stage.move_index, count);
                if u32::from(self.before[from]) + price != self.after[to].into() {
                    continue;
                }
                budget.spend(TRACE_WORK * problem.solution.len() as u64)?;
                let mut tail = Optimum { length: tail.length + u64::from(price), ..tail.clone() };
                tail.counts[stage.move_index] = problem.metric.signed(count, stage.order);
                longer
                    .entry(from)
                    .and_modify(|known| known.absorb(tail.clone(), problem.metric))
                    .or_insert(tail);
            }
        }
        Ok(longer)
    }
}
