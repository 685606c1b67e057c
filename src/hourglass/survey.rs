//! Surveys of the cube of two-glass puzzles, by the steps of each one's default answer.

use rayon::prelude::*;

use super::pair::Sweep;

use super::pair::line::{Pair, Reduction};
use super::table::generate::work;
use super::table::{FAMILY, Range, Table};
use super::{Cost, Options, Puzzle, Solver};
use crate::error::{Error, Result};
use crate::progress::Meter;
use crate::store::Fault;
use crate::survey::{Census, Distribution, Draw, Pool, Stats, Tally};
use crate::{Remedy, Source, limits};

impl Solver {
    /// Counts the solvable ordered triples with glasses and target up to `max`, by length.
    pub fn stats(&mut self, max: u64) -> Result<Stats<Puzzle>> {
        let (census, source) = self.survey(max, &Census::default(), |census, glasses, target, answer| {
            let number = number(glasses, target);
            census.add(number..number + 1, answer.steps);
        })?;
        census.stats(source, puzzle)
    }

    /// The same for `count` triples that are drawn from [`Pool::Solvable`].
    pub fn sample(&mut self, max: u64, count: usize, seed: u64) -> Result<Distribution<Puzzle>> {
        let picked = self.draw(max, &Draw::from_pool(Pool::Solvable, count, seed))?;
        let source = if self.has_table_of(check_max(max)?) { Source::Table } else { Source::Search };
        Ok(Distribution::of_sample(picked, source))
    }

    pub(super) fn has_table_of(&self, cube: Range) -> bool {
        self.probe.table().is_some_and(|table| table.range().contains(cube))
    }

    /// Has `add` put every solvable triple and its default answer into a copy of `blank`, and merges the copies.
    pub(super) fn survey<T: Tally>(
        &mut self,
        max: u64,
        blank: &T,
        add: impl Fn(&mut T, [u64; 2], u64, Gist) + Sync,
    ) -> Result<(T, Source)> {
        let cube = check_max(max)?;
        let meter = &mut self.probe.meter();
        if let Some(table) = self.probe.table().filter(|table| table.range().contains(cube)) {
            match tally(cube, blank, &add, meter, |_, pair, max| answers_in_table(table, pair, max)) {
                Ok(tally) => return Ok((tally, Source::Table)),
                Err(fault) if !fault.is_damage() => return Err(fault.in_memory()),
                Err(fault) => {
                    let recipe = table.range().recipe();
                    self.probe.discard(&fault, recipe);
                }
            }
        }
        self.miss(max, max)?;
        Ok((tally(cube, blank, &add, meter, answers_by_sweep).map_err(Fault::in_memory)?, Source::Search))
    }
}

/// What a survey knows of a default answer. A multiple of the puzzle has the same.
#[derive(Clone, Copy)]
pub(super) struct Gist {
    pub steps: u64,
    pub is_perfect: bool,
}

impl From<Cost> for Gist {
    fn from(cost: Cost) -> Self {
        Self { steps: cost.steps, is_perfect: cost.setup == 0 }
    }
}

impl Stats<Puzzle> {
    /// These figures as the JSON object of the manual.
    pub fn report(&self) -> impl serde::Serialize {
        self.report_as(FAMILY, minutes)
    }
}

impl Distribution<Puzzle> {
    /// These figures as the JSON object of the manual. `number` makes your format's own of a count's digits.
    pub fn report<N: serde::Serialize>(&self, number: fn(String) -> N) -> impl serde::Serialize {
        self.report_as(FAMILY, minutes, number)
    }
}

fn minutes(puzzle: &Puzzle) -> Vec<u64> {
    [puzzle.glasses().minutes(), &[puzzle.target()]].concat()
}

/// Triples are numbered as three digits in this base.
const BASE: u64 = 1 << 16;

pub(super) fn number([a, b]: [u64; 2], target: u64) -> u64 {
    ((a * BASE + b) * BASE).wrapping_add(target)
}

/// The cube up to `max`, if it may be surveyed.
pub(super) fn check_max(max: u64) -> Result<Range> {
    let most = limits::SURVEY_MAX;
    if max > most.into() {
        return Err(Error::limit(format_args!("a range to {max} is past a survey's limit of {most}"))
            .with(Remedy::SmallerRange));
    }
    Range::new(max, max)
}

pub(super) fn puzzle(number: u64) -> Result<Puzzle> {
    Puzzle::new(&[number / BASE / BASE, number / BASE % BASE], number % BASE)
}

fn default_answer(front: impl Iterator<Item = Cost>) -> Gist {
    let front: smallvec::SmallVec<[Cost; 4]> = front.collect();
    front[Options::default().choose(&front, |&cost| cost)].first().copied().unwrap_or_default().into()
}

fn answers_in_table(table: &Table, pair: Pair, max: u64) -> Result<Vec<Gist>, Fault> {
    let reduction = Reduction::new(pair.x, pair.y);
    let answer = |target| Ok(default_answer(table.front(reduction, pair.fold(target))?.costs()));
    (1..=max).map(answer).collect()
}

fn answers_by_sweep(sweep: &mut Sweep, pair: Pair, max: u64) -> Result<Vec<Gist>, Fault> {
    sweep.solve(pair, 1..=max);
    Ok((1..=max).map(|target| default_answer(sweep.front(target).map(|point| point.cost(pair)))).collect())
}

/// Adds every triple of the cube to a tally, given the answers of each reduced pair's targets.
fn tally<T: Tally>(
    cube: Range,
    blank: &T,
    add: &(impl Fn(&mut T, [u64; 2], u64, Gist) + Sync),
    meter: &mut Meter,
    answers: impl Fn(&mut Sweep, Pair, u64) -> Result<Vec<Gist>, Fault> + Sync + Send,
) -> Result<T, Fault> {
    let max = u64::from(cube.max());
    let pairs: Vec<Pair> = Pair::up_to(cube.max()).collect();
    let of_part = |pairs: &[Pair]| {
        let mut tally = blank.clone();
        let mut sweep = Sweep::default();
        for &pair in pairs {
            let answers = answers(&mut sweep, pair, max)?;
            for scale in 1..=max / pair.y {
                let x = pair.x * scale;
                let y = pair.y * scale;
                for (target, &answer) in (scale..=max).step_by(scale as usize).zip(&answers) {
                    add(&mut tally, [x, y], target, answer);
                    if x != y {
                        add(&mut tally, [y, x], target, answer);
                    }
                }
            }
        }
        Ok(tally)
    };
    meter.expect(pairs.iter().copied().map(work).sum());
    pairs.chunks(2048).try_fold(blank.clone(), |total, wave| {
        let tally = wave
            .par_chunks(256)
            .map(of_part)
            .try_reduce(|| blank.clone(), |left, right| Ok::<_, Fault>(left.merge(right)))?;
        meter.advance(wave.iter().copied().map(work).sum())?;
        Ok(total.merge(tally))
    })
}
