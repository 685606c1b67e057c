//! Surveys the *cube*: every triple (glass A, glass B, target) with all three up to some maximum. A triple's
//! *length* is the steps of its answer under the default options.

use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::hourglass::rules::{Cost, Options, Puzzle};
use crate::hourglass::solve::pair::Sweep;
use crate::hourglass::solve::pair::line::{Pair, Reduction};
use crate::hourglass::solver::Solver;
use crate::hourglass::table::generate::work;
use crate::hourglass::table::{FAMILY, Range, Table};
use crate::progress::Meter;
use crate::store::Fault;
use crate::survey::{Distribution, Draw, Histogram, Pool, Tally};
use crate::{Remedy, Source, limits};

/// The pairs in a chunk, which one worker takes at a time.
const CHUNK_PAIRS: usize = 256;
/// The pairs that are solved between two reports of progress.
const WAVE_PAIRS: usize = 8 * CHUNK_PAIRS;

impl Solver {
    /// Counts the solvable ordered triples with glasses and target up to `max`, by length.
    pub fn distribution(&mut self, max: u64) -> Result<Distribution<Puzzle>> {
        let count = |histogram: &mut Histogram, glasses, target, answer: AnswerSummary| {
            let number = number(glasses, target);
            histogram.add(number..number + 1, answer.steps);
            true
        };
        let (histogram, source) = self.survey(max, |_| true, &Histogram::default(), count)?;
        histogram.into_distribution(source, puzzle)
    }

    /// Counts by length a sample of `count` triples, drawn from [`Pool::Solvable`].
    pub fn sample(&mut self, max: u64, count: usize, seed: u64) -> Result<Distribution<Puzzle>> {
        let picked = self.draw(max, &Draw::from_pool(Pool::Solvable, count, seed))?;
        let source = if self.has_table_of(check_max(max)?) { Source::Table } else { Source::Search };
        Ok(Distribution::of_sample(picked, source))
    }

    pub(crate) fn has_table_of(&self, cube: Range) -> bool {
        self.handle.table().is_some_and(|table| table.range().contains(cube))
    }

    /// Tallies the solvable triples in parallel: `add` puts each triple and its default answer into a copy of
    /// `blank`, and says whether the triple was of use. The copies are merged. Glasses are left out if their
    /// reduced pair fails `is_wanted`.
    pub(crate) fn survey<T: Tally>(
        &mut self,
        max: u64,
        is_wanted: impl Fn(Pair) -> bool,
        blank: &T,
        add: impl Fn(&mut T, [u64; 2], u64, AnswerSummary) -> bool + Sync,
    ) -> Result<(T, Source)> {
        let cube = check_max(max)?;
        let pairs = Vec::from_iter(Pair::up_to(cube.max()).filter(|&pair| is_wanted(pair)));
        let job = Job { max, pairs: &pairs, blank, add };
        let meter = &mut self.handle.meter();
        if let Some(table) = self.handle.table().filter(|table| table.range().contains(cube)) {
            // Reading a table is several times faster than sweeping, and is the remedy for a pick that
            // sweeping refuses, so it has no work budget.
            match job.tally(u64::MAX, meter, |_, pair, max| answers_in_table(table, pair, max)) {
                Ok(tally) => return Ok((tally, Source::Table)),
                Err(fault) if !fault.is_damage() => return Err(fault.in_memory()),
                Err(fault) => {
                    let build_args = table.range().build_args();
                    self.handle.discard(&fault, build_args);
                }
            }
        }
        self.miss(max, max)?;
        let tally =
            job.tally(limits::FRUITLESS_CELLS, meter, answers_by_sweep).map_err(|fault| match fault {
                Fault::PastLimit(error) => error.with(self.handle.build_remedy(cube.build_args())),
                other => other.in_memory(),
            })?;
        Ok((tally, Source::Search))
    }
}

/// What a survey needs of a default answer. Scaling a puzzle's minutes does not change it.
#[derive(Clone, Copy)]
pub(crate) struct AnswerSummary {
    pub steps: u64,
    pub is_perfect: bool,
}

impl From<Cost> for AnswerSummary {
    fn from(cost: Cost) -> Self {
        Self { steps: cost.steps, is_perfect: cost.setup == 0 }
    }
}

impl Distribution<Puzzle> {
    /// These figures as the JSON object of the manual. `number` turns a count's decimal digits into a number
    /// of the caller's format.
    pub fn report<N: serde::Serialize>(&self, number: fn(String) -> N) -> impl serde::Serialize {
        self.report_as(FAMILY, minutes, number)
    }
}

fn minutes(puzzle: &Puzzle) -> Vec<u64> {
    [puzzle.glasses().minutes(), &[puzzle.target()]].concat()
}

/// Triples are numbered as three digits in this base.
const BASE: u64 = 1 << 16;

pub(crate) fn number([a, b]: [u64; 2], target: u64) -> u64 {
    ((a * BASE + b) * BASE).wrapping_add(target)
}

/// The cube up to `max`, if it may be surveyed.
pub(crate) fn check_max(max: u64) -> Result<Range> {
    let most = limits::SURVEY_MAX;
    if max > most.into() {
        return Err(Error::limit(format_args!(
            "glasses and targets up to {max} are past the limit of {most} for counting and picking"
        ))
        .with(Remedy::SmallerRange));
    }
    Range::new(max, max)
}

/// The triple with this [`number`].
pub(crate) fn puzzle(number: u64) -> Result<Puzzle> {
    Puzzle::new(&[number / BASE / BASE, number / BASE % BASE], number % BASE)
}

fn default_answer(front: impl Iterator<Item = Cost>) -> AnswerSummary {
    let front: smallvec::SmallVec<[Cost; 4]> = front.collect();
    front[Options::default().choose(&front, |&cost| cost)].first().copied().unwrap_or_default().into()
}

fn answers_in_table(table: &Table, pair: Pair, max: u64) -> Result<Vec<AnswerSummary>, Fault> {
    let reduction = Reduction::new(pair.x, pair.y);
    let answer = |target| Ok(default_answer(table.front(reduction, pair.fold(target))?.costs()));
    (1..=max).map(answer).collect()
}

fn answers_by_sweep(sweep: &mut Sweep, pair: Pair, max: u64) -> Result<Vec<AnswerSummary>, Fault> {
    sweep.solve(pair, 1..=max);
    Ok((1..=max).map(|target| default_answer(sweep.front(target).map(|point| point.cost(pair)))).collect())
}

/// The error of a pick that has spent its work budget since it last found a riddle.
pub(crate) fn too_rare() -> Error {
    Error::limit("without a table, such puzzles are too rare to pick within the search limit")
        .with(Remedy::Advice("ask for a more usual length, fewer conditions or smaller glasses"))
}

/// A survey of the triples up to `max` whose glasses are multiples of these `pairs`.
struct Job<'a, T, F> {
    max: u64,
    pairs: &'a [Pair],
    blank: &'a T,
    add: F,
}

impl<T: Tally, F: Fn(&mut T, [u64; 2], u64, AnswerSummary) -> bool + Sync> Job<'_, T, F> {
    /// Adds every triple to a tally, given the answers of each pair's targets. Gives up after sweeping more
    /// than `most_fruitless` cells in a row with no triple of use.
    fn tally(
        &self,
        most_fruitless: u64,
        meter: &mut Meter,
        answers: impl Fn(&mut Sweep, Pair, u64) -> Result<Vec<AnswerSummary>, Fault> + Sync + Send,
    ) -> Result<T, Fault> {
        let nothing = || (self.blank.clone(), false);
        let of_part = |pairs: &[Pair]| {
            let (mut tally, mut has_found) = nothing();
            let mut sweep = Sweep::default();
            for &pair in pairs {
                has_found |= self.add_multiples(&mut tally, pair, &answers(&mut sweep, pair, self.max)?);
            }
            Ok::<_, Fault>((tally, has_found))
        };
        meter.expect(self.pairs.iter().copied().map(work).sum());
        let mut total = self.blank.clone();
        let mut fruitless = 0;
        for wave in self.pairs.chunks(WAVE_PAIRS) {
            if fruitless > most_fruitless {
                return Err(Fault::PastLimit(too_rare()));
            }
            let (tally, has_found) = wave
                .par_chunks(CHUNK_PAIRS)
                .map(of_part)
                .try_reduce(nothing, |left, right| Ok((left.0.merge(right.0), left.1 || right.1)))?;
            total = total.merge(tally);
            let cells: u64 = wave.iter().map(|&pair| Sweep::cells(pair, self.max)).sum();
            fruitless = if has_found { 0 } else { fruitless + cells };
            meter.advance(wave.iter().copied().map(work).sum())?;
        }
        Ok(total)
    }

    /// Adds the triples that scale down to `pair`, and says whether any was of use.
    fn add_multiples(&self, tally: &mut T, pair: Pair, answers: &[AnswerSummary]) -> bool {
        let mut has_found = false;
        for scale in 1..=self.max / pair.y {
            let x = pair.x * scale;
            let y = pair.y * scale;
            for (target, &answer) in (scale..=self.max).step_by(scale as usize).zip(answers) {
                has_found |= (self.add)(tally, [x, y], target, answer);
                if x != y {
                    has_found |= (self.add)(tally, [y, x], target, answer);
                }
            }
        }
        has_found
    }
}
