//! Checks every answer of an hourglass table. Each plan is played out under the step rules, and each front is
//! compared with the optimum. For all pairs, or a fixed sample of them, the optimum comes from the plain
//! solver, which shares nothing with the generator. For the rest it comes from a fresh sweep.

use rayon::prelude::*;

use super::generate::work;
use super::{Range, Table};
use crate::hourglass::rules::Plan;
use crate::hourglass::rules::replay::{Replay, ReplayCost};
use crate::hourglass::solve::pair::Sweep;
use crate::hourglass::solve::pair::line::{Pair, Reduction};
use crate::hourglass::solve::plain;
use crate::progress::Meter;
use crate::store::Fault;
use crate::{Proved, VerifyMode};

const PAIRS_PER_REPORT: usize = 256;
/// The plain solver's work budget, in sand states times targets: over twice what the default table takes.
const PLAIN_CELLS: u64 = 1 << 24;
/// However large a table is, the plain solver checks at least one pair in this many.
const WIDEST_STRIDE: u64 = 128;

pub fn verify(table: &Table, mode: VerifyMode, meter: &mut Meter) -> Result<Proved, Fault> {
    let pairs: Vec<Pair> = Pair::up_to(table.range().max()).collect();
    let stride = if mode == VerifyMode::Full { 1 } else { sample_stride(table.range(), &pairs) };
    meter.expect(pairs.iter().copied().map(work).sum());
    for (first, wave) in (0..).step_by(PAIRS_PER_REPORT).zip(pairs.chunks(PAIRS_PER_REPORT)) {
        wave.par_iter().enumerate().try_for_each_init(Sweep::default, |sweep, (number, &pair)| {
            // The sample is counted from the last pair, which is the largest.
            let is_sampled = (pairs.len() - 1 - first - number).is_multiple_of(stride);
            if is_sampled { against_plain_solver(table, pair) } else { against_sweep(table, pair, sweep) }
        })?;
        meter.advance(wave.iter().copied().map(work).sum())?;
    }
    Ok(match stride {
        1 => Proved::EveryPlan,
        _ => Proved::Sample { proved: pairs.len().div_ceil(stride), pairs: pairs.len() },
    })
}

fn sample_stride(range: Range, pairs: &[Pair]) -> usize {
    let cells: u64 = pairs.iter().map(|&pair| (pair.x + pair.y) * range.last_target(pair)).sum();
    cells.div_ceil(PLAIN_CELLS).min(WIDEST_STRIDE) as usize
}

fn against_plain_solver(table: &Table, pair: Pair) -> Result<(), Fault> {
    let fronts = plain::fronts(pair.x as usize, pair.y as usize, table.range().last_target(pair) as usize);
    (1..).zip(fronts).try_for_each(|(target, front)| {
        let optimum =
            front.iter().map(|cost| ReplayCost { steps: cost.steps.into(), setup: cost.setup as u128 });
        check_front(table, pair, target, optimum)
    })
}

fn against_sweep(table: &Table, pair: Pair, sweep: &mut Sweep) -> Result<(), Fault> {
    let mut targets = 1..=table.range().last_target(pair);
    sweep.solve(pair, targets.clone());
    targets.try_for_each(|target| {
        check_front(table, pair, target, sweep.front(target).map(|point| point.cost(pair).into()))
    })
}

/// Checks that a record's plans can be played, and at the costs of the `optimum`.
fn check_front(
    table: &Table,
    pair: Pair,
    target: u64,
    optimum: impl Iterator<Item = ReplayCost>,
) -> Result<(), Fault> {
    let wrong = || Fault::WrongAnswer(format!("{} {} {target}", pair.x, pair.y).into());
    let front = table
        .front(Reduction { pair, divisor: 1, swapped: false }, pair.fold(target))
        .map_err(|_| wrong())?;
    let play = |plan: Option<Plan>| Replay::of_plan(&[pair.x, pair.y], target, &plan?);
    if front.stored_plans().map(play).eq(optimum.map(Some)) { Ok(()) } else { Err(wrong()) }
}
