//! Runs a transform's circuit on one batch, in SIMD that is chosen at run time.

use fearless_simd::{Simd, prelude::*};

use super::Transform;
use super::circuit::{Stage, Sums, steps};
use super::collectors::Collector;
use crate::dials::solve::linear::null_space::{NullSpace, size_of};
use crate::dials::solve::search::Problem;

/// Up to this order, a move's prices are chosen for all lanes at once, a count at a time. Looking each lane's up
/// makes a batch of 9x9 boards three times as slow.
const FEW_COUNTS: u32 = 16;

/// What the outer rows add to each move in each of so many `lanes`, whose choices begin at `first_choice`. The lanes of
/// one move are together. Those past the last choice repeat it, so that they stay above the cutoff if it does.
pub fn lane_offsets(null_space: &NullSpace, outer_rows: usize, first_choice: u64, lanes: usize) -> Vec<u16> {
    let outer = &null_space.rows[..outer_rows];
    let mut offsets = vec![0; null_space.orders.len() * lanes];
    for lane in 0..lanes {
        let mut counts = vec![0; null_space.orders.len()];
        null_space.add_numbered(outer, (first_choice + lane as u64).min(size_of(outer) - 1), &mut counts);
        offsets[lane..]
            .iter_mut()
            .step_by(lanes)
            .zip(counts)
            .for_each(|(offset, count)| *offset = count as u16);
    }
    offsets
}

/// The integer type of one lane of costs.
pub trait Cost: Copy + Into<u32> {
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
        let own_offsets =
            (batch > 0).then(|| lane_offsets(problem.null_space, self.outer_rows, first_choice, V::LEN));
        self.set_up(simd, problem, own_offsets.as_ref().unwrap_or(&self.first_offsets), &mut tables[0]);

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

    /// Fills the first node: in each lane, the tables of the given solution plus that lane's `offsets`.
    #[inline(always)]
    fn set_up<S: Simd, V: SimdInt<S, Element: Cost>>(
        &self,
        simd: S,
        problem: Problem,
        offsets: &[u16],
        node: &mut [V],
    ) {
        let splat = |value: u32| V::splat(simd, Cost::saturating(value));
        for (move_index, (entries, offsets)) in
            self.circuit.of_moves.iter().zip(offsets.chunks_exact(V::LEN)).enumerate()
        {
            let order = problem.null_space.orders[move_index];
            let price = |count: u32| problem.prices.get(move_index, count.min(count.wrapping_sub(order)));
            let lanes = V::from_fn(simd, |lane| Cost::saturating(offsets[lane].into()));
            let counts = steps(problem.solution[move_index], entries.step, order);
            for (entry, count) in node[entries.table.clone()].iter_mut().zip(counts) {
                if order > FEW_COUNTS {
                    *entry +=
                        V::from_fn(simd, |lane| Cost::saturating(price(count + u32::from(offsets[lane]))));
                    continue;
                }
                let mut prices = splat(price(count));
                for offset in 1..order {
                    prices = lanes.simd_eq(splat(offset)).select(splat(price(count + offset)), prices);
                }
                *entry += prices;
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
        output[sum[0] as usize] = total(&sum[1..], input);
    }
}

#[inline(always)]
fn total<S: Simd, V: SimdInt<S>>(places: &[u32], input: &[V]) -> V {
    let mut total = input[places[0] as usize];
    for &place in &places[1..] {
        total += input[place as usize];
    }
    total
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
