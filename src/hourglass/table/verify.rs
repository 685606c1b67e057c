//! Checks every answer of an hourglass table: each plan is played out under the step rules, and
//! each front is compared with a fresh sweep's.

use rayon::prelude::*;

use super::Table;
use super::generate::work;
use crate::Source;
use crate::hourglass::Options;
use crate::hourglass::pair::Sweep;

use crate::hourglass::pair::line::{Pair, Reduction};
use crate::hourglass::plan::replay::Replay;
use crate::progress::Meter;
use crate::store::Fault;

const PAIRS_PER_REPORT: usize = 256;

pub fn verify(table: &Table, meter: &mut Meter) -> Result<(), Fault> {
    let pairs: Vec<Pair> = Pair::up_to(table.range().max()).collect();
    meter.expect(pairs.iter().copied().map(work).sum());
    for wave in pairs.chunks(PAIRS_PER_REPORT) {
        wave.par_iter().try_for_each_init(Sweep::default, |sweep, &pair| verify_pair(table, sweep, pair))?;
        meter.advance(wave.iter().copied().map(work).sum())?;
    }
    Ok(())
}

fn verify_pair(table: &Table, sweep: &mut Sweep, pair: Pair) -> Result<(), Fault> {
    let glasses = [pair.x, pair.y];
    let targets = 1..=table.range().last_target(pair);
    let reduction = Reduction::new(pair.x, pair.y);
    let all = Options { all: true, ..Options::default() };
    sweep.solve(pair, targets.clone());
    for target in targets {
        let answer = table
            .front(reduction, pair.fold(target))
            .ok()
            .and_then(|front| front.answer(&all, Source::Table));
        let optimal = sweep.front(target).map(|point| Some(point.cost(pair).into()));
        if !answer.is_some_and(|answer| {
            answer.plans().iter().map(|plan| Replay::of_plan(&glasses, target, plan)).eq(optimal)
        }) {
            return Err(Fault::WrongAnswer(format!("{} {} {target}", pair.x, pair.y).into()));
        }
    }
    Ok(())
}
