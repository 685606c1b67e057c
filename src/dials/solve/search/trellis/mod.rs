//! Viterbi's algorithm on a minimal trellis of the null space: takes the moves one at a time, keeping the
//! least cost of each partial sum that the remaining moves can still complete.
//!
//! Every solution is the given one plus a multiple of each trellis row (see [`rows`]). A row is *open*
//! between its first move and its last. A *partial sum*, or trellis state, is a choice of multiples of the
//! open rows, so a *layer* of them is a dense array with a digit for each open row. A [`stage`] fills one
//! layer from the one before. The layers' sizes are known beforehand, and depend on the [`sequence`] of the moves.

mod rows;
mod sequence;
mod stage;

use fearless_simd::dispatch;
use rustc_hash::FxHashMap;

use super::{Hints, Optimum, Problem};
use crate::budget::{MeteredBudget, OutOfWork};
use crate::dials::rules::Counts;
use crate::dials::solve::linear::null_space::NullSpace;
use crate::limits;
use stage::{Place, Stage};

/// The work of tracing one edge of an optimal path, for each move of the puzzle, since all counts are copied.
const TRACE_WORK: u64 = 32;
/// The most additions that shortening the rows could take. It usually takes far fewer.
const MOST_SHORTENING: u64 = 1 << 34;

pub struct Trellis {
    stages: Vec<Stage>,
    work: u64,
}

/// For each partial sum of a layer that is on an optimal path: the best way to the end, and how many tie.
type BestSuffixes = FxHashMap<usize, Optimum>;

impl Trellis {
    /// `None` unless the trellis is within the limits, and a search of it takes less work than `ceiling`.
    pub fn new(null_space: &NullSpace, max_cost: u64, hints: &Hints, ceiling: u64) -> Option<Self> {
        let (rows, moves) = (null_space.rows.len() as u64, null_space.orders.len() as u64);
        // A layer holds its costs in 16 bits.
        if max_cost >= u16::MAX.into() || rows * rows * moves > MOST_SHORTENING {
            return None;
        }
        let sequence = sequence::choose(null_space, hints, ceiling)?;
        let rows = rows::shortest(null_space, &sequence);

        let mut trellis = Self { stages: Vec::new(), work: 0 };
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
    pub fn search(&self, problem: Problem, budget: &mut MeteredBudget) -> Result<Optimum, OutOfWork> {
        budget.spend(self.work)?;
        let mut memory = Vec::new();
        let sums = 1 + self.stages.iter().map(Stage::sums).sum::<usize>();
        memory.try_reserve_exact(sums).map_err(|_| OutOfWork)?;
        memory.resize(sums, 0);
        let layers = self.fill_layers(problem, &mut memory);
        self.trace_back(problem, &layers, budget)
    }

    /// The forward pass: lays each layer's least costs end to end in `memory`, whose first entry must be 0.
    fn fill_layers<'a>(&self, problem: Problem, memory: &'a mut [u16]) -> Vec<&'a [u16]> {
        let (first, mut rest) = memory.split_at_mut(1);
        let mut layers = vec![&*first];
        for stage in &self.stages {
            let after;
            (after, rest) = rest.split_at_mut(stage.sums());
            let before = layers[layers.len() - 1];
            dispatch!(problem.level, _simd => stage.advance(problem, before, after));
            layers.push(after);
        }
        layers
    }

    /// The backward pass: follows every optimal path, to count the ties and to apply the tie rule.
    fn trace_back(
        &self,
        problem: Problem,
        layers: &[&[u16]],
        budget: &mut MeteredBudget,
    ) -> Result<Optimum, OutOfWork> {
        let mut suffixes = BestSuffixes::from_iter([(
            0,
            Optimum { counts: Counts::from_elem(0, problem.solution.len()), length: 0, ties: 1 },
        )]);
        for (stage, pair) in self.stages.iter().zip(layers.windows(2)).rev() {
            let trace = Trace { problem, stage, before: pair[0], after: pair[1] };
            suffixes = trace.extend_back(suffixes, budget)?;
        }
        suffixes.remove(&0).ok_or(OutOfWork)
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
    /// Extends the best suffixes of the layer after the stage back to the layer before it.
    fn extend_back(
        &self,
        suffixes: BestSuffixes,
        budget: &mut MeteredBudget,
    ) -> Result<BestSuffixes, OutOfWork> {
        let Self { problem, stage, .. } = *self;
        let mut longer = BestSuffixes::default();
        for (to, tail) in suffixes {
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
