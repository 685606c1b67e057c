//! Surveys of the cube of two-glass puzzles, by the steps of each one's default answer.

use rayon::prelude::*;

use super::line::{Pair, Reduction};
use super::route::Front;
use super::sweep::Sweep;
use super::table::{MALFORMED, Range, Table};
use super::{Cost, Options, Puzzle, Solver};
use crate::error::{Error, Result};
use crate::store::Fault;
use crate::survey::{Census, Lottery, Stats, Tally};
use crate::{Source, limits};

impl Solver {
    /// Counts the solvable ordered triples with glasses and target up to `max`, by length.
    pub fn stats(&mut self, max: u64) -> Result<Stats<Puzzle>> {
        let (census, source) = self.survey(max, &Census::default())?;
        census.stats(source, puzzle)
    }

    /// Up to `count` distinct triples to `max` whose default answer has `length` steps; fewer
    /// only if there are no more. One seed gives one pick, on every machine.
    pub fn pick(&mut self, max: u64, length: u64, count: usize, seed: u64) -> Result<Vec<Puzzle>> {
        let (lottery, _) = self.survey(max, &Lottery::new(length, count, seed)?)?;
        lottery.winners().map(puzzle).collect()
    }

    fn survey<T: Tally>(&mut self, max: u64, blank: &T) -> Result<(T, Source)> {
        if max > limits::SURVEY_MAX.into() {
            let most = limits::SURVEY_MAX;
            return Err(Error::limit(format_args!("--max {max} is past a survey's limit of {most}")));
        }
        let cube = Range::new(max, max)?;
        if let Some(table) = self.probe.table().filter(|table| table.range().contains(cube)) {
            match tally(cube, blank, || table.clone(), lengths_in_table) {
                Ok(tally) => return Ok((tally, Source::Table)),
                Err(fault) => {
                    let arguments = table.range().build_arguments();
                    self.probe.discard(&fault, &arguments);
                }
            }
        }
        self.miss(max, max)?;
        Ok((tally(cube, blank, Sweep::default, lengths_by_sweep)?, Source::Search))
    }
}

/// Triples are numbered as three digits in this base.
const BASE: u64 = 1 << 16;

fn puzzle(number: u64) -> Result<Puzzle> {
    Puzzle::new(&[number / BASE / BASE, number / BASE % BASE], number % BASE)
}

fn default_length(front: impl Iterator<Item = Cost>) -> u64 {
    let front: smallvec::SmallVec<[Cost; 4]> = front.collect();
    front[Options::default().choose(&front, |&cost| cost)].first().map_or(0, |cost| cost.steps)
}

fn lengths_in_table(table: &mut Table, pair: Pair, max: u64) -> Result<Vec<u64>, Fault> {
    let reduction = Reduction::new(pair.x, pair.y);
    let length = |target| {
        Ok(default_length(Front::decode(table.routes(pair, target)?, reduction).ok_or(MALFORMED)?.costs()))
    };
    (1..=max).map(length).collect()
}

fn lengths_by_sweep(sweep: &mut Sweep, pair: Pair, max: u64) -> Result<Vec<u64>> {
    sweep.solve(pair, 1..=max);
    Ok((1..=max).map(|target| default_length(sweep.front(target).map(|point| point.cost(pair)))).collect())
}

/// Adds every triple of the cube to a tally, given the lengths of each reduced pair's targets.
fn tally<T: Tally, W, E: Send>(
    cube: Range,
    blank: &T,
    worker: impl Fn() -> W + Sync + Send,
    lengths: impl Fn(&mut W, Pair, u64) -> Result<Vec<u64>, E> + Sync + Send,
) -> Result<T, E> {
    let max = u64::from(cube.max());
    let pairs: Vec<Pair> = Pair::up_to(cube.max()).collect();
    let share = |pairs: &[Pair]| {
        let (mut tally, mut worker) = (blank.clone(), worker());
        for &pair in pairs {
            let lengths = lengths(&mut worker, pair, max)?;
            for scale in 1..=max / pair.y {
                let (x, y) = (pair.x * scale, pair.y * scale);
                for (target, &length) in (scale..=max).step_by(scale as usize).zip(&lengths) {
                    tally.add((x * BASE + y) * BASE + target, length);
                    if x != y {
                        tally.add((y * BASE + x) * BASE + target, length);
                    }
                }
            }
        }
        Ok(tally)
    };
    pairs.par_chunks(1024).map(share).try_reduce(|| blank.clone(), |left, right| Ok(left.merge(right)))
}
