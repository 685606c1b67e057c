//! Runs a transform's circuit on one batch, in SIMD that is chosen at run time.

use fearless_simd::{Simd, prelude::*};

use super::Transform;
use super::circuit::{Stage, Sums, steps};
use super::collectors::Collector;
use crate::dials::solve::linear::null_space::size_of;
use crate::dials::solve::search::Problem;

/// The integer type of one lane of costs.
pub trait Cost: Copy + Into<u32> + std::ops::AddAssign {
    fn saturating(cost: u32) -> Self;
}

impl Cost for u16 {
    #[inline(always)]
    fn saturating(cost: u32) -> Self {
        cost.try_into().unwrap_or(Self::MAX)
    }
}

impl Cost for u32 {
    #[inline(always)]
    fn saturating(cost: u32) -> Self {
        cost
    }
}

impl Transform {
    /// Prices the solutions of one `batch`, and offers those within its cutoff to the `collector`.
    #[inline(always)]
    pub(super) fn run<S: Simd, V: SimdInt<S, Element: Cost>>(
        &self,
        simd: S,
        problem: Problem,
        batch: u64,
        collector: &mut impl Collector,
    ) {
        let (outer, inner) = problem.null_space.rows.split_at(self.outer_rows);
        let first_choice = batch * V::LEN as u64;
        let lanes = (size_of(outer) - first_choice).min(V::LEN as u64) as usize;
        let solutions = size_of(inner);
        let stages = &self.circuit.stages;

        let zeros = |entries| vec![V::splat(simd, Cost::saturating(0)); entries];
        let mut tables = vec![zeros(self.circuit.entries)];
        tables.extend(stages.iter().map(|stage| zeros(stage.outputs)));
        self.set_up(problem, first_choice, lanes, &mut tables[0]);

        // A walk, depth first. For each stage: the go that it is at, and the number of its input's first node.
        let mut goes = vec![0; stages.len()];
        let mut firsts = vec![0; stages.len() + 1];
        let mut depth = 0;
        loop {
            let cutoff = V::splat(simd, Cost::saturating(collector.cutoff()));
            'twig: {
                for (at, stage) in stages.iter().enumerate().skip(depth) {
                    let (above, below) = tables.split_at_mut(at + 1);
                    let input = &above[at][goes[at] * stage.inputs..][..stage.inputs];
                    if at == self.circuit.twig_stage && self.least_cost(input).simd_le(cutoff).all_false() {
                        break 'twig;
                    }
                    add_up(stage, input, &mut below[0]);
                    firsts[at + 1] = (firsts[at] + (goes[at] * stage.nodes) as u64) * stage.choices as u64;
                }
                let first = first_choice * solutions + firsts[stages.len()];
                offer(&tables[stages.len()], cutoff, lanes, |lane, node, cost| {
                    collector.take(first + lane as u64 * solutions + node as u64, cost)
                });
            }
            let Some(next) = (0..stages.len()).rfind(|&at| goes[at] + 1 < stages[at].goes) else { return };
            goes[next] += 1;
            goes[next + 1..].fill(0);
            depth = next;
        }
    }

    /// In each lane, a cost that no solution of a `twig` is below.
    #[inline(always)]
    fn least_cost<S: Simd, V: SimdInt<S>>(&self, twig: &[V]) -> V {
        let starts = &self.circuit.twig_tables;
        let mut total = least(&twig[..starts[1]]);
        for table in starts[1..].windows(2) {
            total += least(&twig[table[0]..table[1]]);
        }
        total
    }

    /// Fills the first node: in each lane, the tables of one choice for the outer rows, from `first_choice` on.
    /// Lanes past the first `lanes` repeat the last, so that they stay above the cutoff if it does.
    #[inline(always)]
    fn set_up<S: Simd, V: SimdInt<S, Element: Cost>>(
        &self,
        problem: Problem,
        first_choice: u64,
        lanes: usize,
        node: &mut [V],
    ) {
        let null_space = problem.null_space;
        let mut counts = problem.solution.to_vec();
        for lane in 0..V::LEN {
            counts.copy_from_slice(problem.solution);
            let choice = first_choice + lane.min(lanes - 1) as u64;
            null_space.add_numbered(&null_space.rows[..self.outer_rows], choice, &mut counts);
            for (move_index, entries) in self.circuit.of_moves.iter().enumerate() {
                let counts = steps(counts[move_index], entries.step, null_space.orders[move_index]);
                for (entry, count) in node[entries.table.clone()].iter_mut().zip(counts) {
                    entry[lane] += V::Element::saturating(problem.prices.get(move_index, count));
                }
            }
        }
    }
}

/// Makes one go of a stage. The usual numbers of terms get loops of their own, which the compiler unrolls.
#[inline(always)]
fn add_up<S: Simd, V: SimdInt<S>>(stage: &Stage, input: &[V], output: &mut [V]) {
    for Sums { terms, places } in &stage.sums {
        match terms {
            1 => add_each(1, places, input, output),
            2 => add_each(2, places, input, output),
            3 => add_each(3, places, input, output),
            4 => add_each(4, places, input, output),
            5 => add_each(5, places, input, output),
            6 => add_each(6, places, input, output),
            _ => add_each(*terms, places, input, output),
        }
    }
}

#[inline(always)]
fn add_each<S: Simd, V: SimdInt<S>>(terms: usize, places: &[u32], input: &[V], output: &mut [V]) {
    for sum in places.chunks_exact(terms + 1) {
        let mut total = input[sum[1] as usize];
        for &place in &sum[2..] {
            total += input[place as usize];
        }
        output[sum[0] as usize] = total;
    }
}

#[inline(always)]
fn least<S: Simd, V: SimdInt<S>>(vectors: &[V]) -> V {
    let mut least = vectors[0];
    for &vector in &vectors[1..] {
        least = least.min(vector);
    }
    least
}

/// Gives `take` the lane, the node and the cost of each of the `costs` in the first `lanes` that is within `cutoff`.
#[inline(always)]
fn offer<S: Simd, V: SimdInt<S, Element: Cost>>(
    costs: &[V],
    cutoff: V,
    lanes: usize,
    mut take: impl FnMut(usize, usize, u32),
) {
    if least(costs).simd_le(cutoff).all_false() {
        return;
    }
    for (node, vector) in costs.iter().enumerate() {
        let mut within = vector.simd_le(cutoff).to_bitmask() & ((1 << lanes) - 1);
        while within != 0 {
            let lane = within.trailing_zeros() as usize;
            take(lane, node, vector[lane].into());
            within &= within - 1;
        }
    }
}
