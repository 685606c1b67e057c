//! Draws hourglass riddles: by the steps of the default answer, or from a whole pool.
//!
//! This is bottom-k sampling. The seed gives every triple (two glasses and a target) a pseudo-random *rank*,
//! and each *bucket* (one length, or the whole pool) takes its triples of lowest rank. So triples are solved
//! in order of rank, and only until there are enough. If the lowest few do not fill a length's bucket, a
//! survey of all triples is quicker. Either way gives up after too much work with no find.

mod bounds;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use num_integer::Integer;
use rayon::prelude::*;

use super::stats::{AnswerSummary, check_max, number, puzzle, too_rare};
use crate::error::{Error, Result};
use crate::hourglass::rules::{Options, Puzzle};
use crate::hourglass::solve::pair::line::Reduction;
use crate::hourglass::solver::Solver;
use crate::limits;
use crate::survey::{Draw, Picked, Pool, Sampled, Sampler, SplitMix64};

/// The factor by which the range of ranks grows while a pool's bucket is not full.
const GROWTH: u64 = 4;

/// A triple and its rank, ordered by rank.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    rank: u64,
    glasses: [u64; 2],
    target: u64,
}

/// Whether a target is a sum of whole glasses.
pub(crate) fn is_trivial([a, b]: [u64; 2], target: u64) -> bool {
    (0..=a.min(target / b)).any(|runs| (target - runs * b).is_multiple_of(a))
}

/// Whether a triple has the lowest rank among the draw's triples that are the same riddle, but for swapping
/// the glasses or scaling all the minutes.
fn has_lowest_rank_of_equivalents([a, b]: [u64; 2], target: u64, max: u64, draw: &Draw) -> bool {
    let random = SplitMix64::new(draw.seed);
    let own_rank = random.nth(number([a, b], target));
    let own_scale = a.gcd(&b).gcd(&target);
    let [a, b, target] = [a, b, target].map(|minutes| minutes / own_scale);
    let mut scales =
        if draw.target.is_some() { own_scale..=own_scale } else { 1..=max / a.max(b).max(target) };
    scales.all(|scale| {
        let orders = [[a * scale, b * scale], [b * scale, a * scale]];
        orders.into_iter().all(|glasses| random.nth(number(glasses, target * scale)) >= own_rank)
    })
}

fn meets_conditions(glasses: [u64; 2], target: u64, max: u64, draw: &Draw) -> bool {
    (!draw.no_trivial || !is_trivial(glasses, target))
        && (!draw.distinct || has_lowest_rank_of_equivalents(glasses, target, max, draw))
}

/// Whether a triple is worth solving for a draw.
fn may_fit([a, b]: [u64; 2], target: u64, draw: &Draw) -> bool {
    let Reduction { pair, divisor, .. } = Reduction::new(a, b);
    let is_measurable = target.is_multiple_of(divisor);
    match draw.pool {
        Pool::EachLength => {
            is_measurable
                && bounds::fewest_steps(pair, target / divisor) <= *draw.lengths.end()
                && bounds::may_reach(pair, target / divisor, &draw.lengths, draw.no_setup)
        }
        Pool::Solvable => is_measurable,
        Pool::Impossible => !is_measurable,
    }
}

/// The bucket of a riddle with this default answer, if the draw takes it.
fn bucket(answer: Option<AnswerSummary>, draw: &Draw) -> Option<u64> {
    let is_admitted = !draw.no_setup || answer.is_some_and(|answer| answer.is_perfect);
    draw.bucket(answer.map(|answer| answer.steps)).filter(|_| is_admitted)
}

impl Solver {
    /// The distinct triples up to `max` that `draw` asks for, shortest first; fewer only if there are no
    /// more. A triple's length is the steps of its default answer. One seed gives one pick, on every machine.
    pub fn draw(&mut self, max: u64, draw: &Draw) -> Result<Vec<Picked<Puzzle>>> {
        draw.check()?;
        if draw.unique {
            return Err(Error::input("only dial puzzles can be picked for a unique answer"));
        }
        let cube = check_max(max)?;
        Puzzle::new(&[1, 1], draw.target.unwrap_or(1))?;
        if draw.target.is_none() && !self.has_table_of(cube) {
            self.miss(max, max)?;
        }
        self.draw_from(max, draw, last_of_lowest_ranks(max, draw))
    }

    /// Draws by trying the ranks up to `last_rank` first. `last_rank` affects the speed but not the pick.
    fn draw_from(&mut self, max: u64, draw: &Draw, last_rank: u64) -> Result<Vec<Picked<Puzzle>>> {
        let mut selection = Selection::new(draw);
        let mut ranks = 0..=last_rank;
        loop {
            self.fill_by_rank(&mut selection, max, &ranks)?;
            let last = *ranks.end();
            if selection.missing == 0 || last == u64::MAX {
                break;
            }
            if draw.pool == Pool::EachLength {
                self.fill_by_survey(&mut selection, max)?;
                break;
            }
            ranks = last + 1..=last.saturating_mul(GROWTH);
        }
        selection.picked.sort_by_key(|picked| draw.bucket(Some(picked.length)));
        Ok(selection.picked)
    }

    fn fill_by_rank(
        &mut self,
        selection: &mut Selection,
        max: u64,
        ranks: &RangeInclusive<u64>,
    ) -> Result<()> {
        let draw = selection.draw;
        // Ranks that a survey follows need no work budget: they are few, and it may find what they miss.
        let is_last_chance = draw.pool != Pool::EachLength || *ranks.end() == u64::MAX;
        let entries = entries(max, draw, ranks);
        let mut meter = self.handle.meter();
        meter.expect(entries.len() as u64);
        let mut work_at_last_find = self.work;
        for Entry { glasses, target, .. } in entries {
            if selection.missing == 0 {
                break;
            }
            meter.step(1)?;
            if !may_fit(glasses, target, draw) || !meets_conditions(glasses, target, max, draw) {
                continue;
            }
            let puzzle = Puzzle::new(&glasses, target)?;
            let answer = self.solve(&puzzle, &Options::default())?;
            if selection.offer(puzzle, answer.plans().first().map(|plan| plan.cost().into())) {
                work_at_last_find = self.work;
            } else if is_last_chance && self.work - work_at_last_find > limits::FRUITLESS_CELLS {
                return Err(too_rare());
            }
        }
        Ok(())
    }

    /// Refills by a survey the buckets that are not full, from the pairs that may have riddles for them.
    fn fill_by_survey(&mut self, selection: &mut Selection, max: u64) -> Result<()> {
        let draw = selection.draw;
        let shortest = draw.buckets().find(|&bucket| selection.wants(bucket));
        let longest = draw.buckets().rfind(|&bucket| selection.wants(bucket));
        let (Some(shortest), Some(longest)) = (shortest, longest) else { return Ok(()) };
        let is_worth_solving = |pair| bounds::may_reach(pair, max, &(shortest..=longest), draw.no_setup);
        let enter = |sampler: &mut Sampler, glasses, target, answer| {
            if let Some(bucket) = selection.open_bucket(Some(answer))
                && meets_conditions(glasses, target, max, draw)
            {
                sampler.enter(bucket, number(glasses, target), number(glasses, target));
                return true;
            }
            false
        };
        let (sampler, _) = self.survey(max, is_worth_solving, &Sampler::new(draw.seed, draw.count), enter)?;
        let mut of_full_buckets = std::mem::take(&mut selection.picked);
        of_full_buckets.retain(|picked| !selection.wants(picked.length));
        selection.picked = of_full_buckets;
        for Sampled { bucket, name } in sampler.into_sample() {
            selection.picked.push(Picked { length: bucket, puzzle: puzzle(name)? });
        }
        Ok(())
    }
}

/// The riddles that have been picked so far.
struct Selection<'a> {
    draw: &'a Draw,
    picked: Vec<Picked<Puzzle>>,
    /// How many more riddles each bucket needs. `missing` is their sum.
    wanted: Vec<usize>,
    missing: usize,
}

impl<'a> Selection<'a> {
    fn new(draw: &'a Draw) -> Self {
        // The shortest plan runs one whole glass, in two steps, and every perfect plan has an even number.
        let shortest = if draw.no_trivial { 3 } else { 2 };
        let can_fill = |bucket: u64| {
            draw.pool != Pool::EachLength
                || (bucket >= shortest && (bucket.is_multiple_of(2) || !draw.no_setup))
        };
        let wanted =
            Vec::from_iter(draw.buckets().map(|bucket| if can_fill(bucket) { draw.count } else { 0 }));
        Self { draw, picked: Vec::new(), missing: wanted.iter().sum(), wanted }
    }

    /// A bucket's index in `wanted`.
    fn place(&self, bucket: u64) -> usize {
        (bucket - self.draw.buckets().start()) as usize
    }

    fn wants(&self, bucket: u64) -> bool {
        self.wanted[self.place(bucket)] > 0
    }

    /// The bucket of a riddle with this default answer, if that bucket has room.
    fn open_bucket(&self, answer: Option<AnswerSummary>) -> Option<u64> {
        bucket(answer, self.draw).filter(|&bucket| self.wants(bucket))
    }

    /// Keeps a riddle if its bucket has room, and says whether it did.
    fn offer(&mut self, puzzle: Puzzle, answer: Option<AnswerSummary>) -> bool {
        let Some(bucket) = self.open_bucket(answer) else { return false };
        let place = self.place(bucket);
        self.wanted[place] -= 1;
        self.missing -= 1;
        self.picked.push(Picked { length: answer.map_or(0, |answer| answer.steps), puzzle });
        true
    }
}

/// The last rank of the first round. That round has every rank if the target is fixed, and otherwise as many
/// as take a fraction of a survey's time to solve.
fn last_of_lowest_ranks(max: u64, draw: &Draw) -> u64 {
    if draw.target.is_some() { u64::MAX } else { u64::MAX / 8 / max }
}

/// The triples whose ranks are in this range, lowest rank first.
fn entries(max: u64, draw: &Draw, ranks: &RangeInclusive<u64>) -> Vec<Entry> {
    let targets = draw.target.map_or(1..=max, |target| target..=target);
    let span = ranks.end() - ranks.start();
    let random = SplitMix64::new(draw.seed);
    let with_first = |a: u64| {
        let mut entries = Vec::new();
        for b in 1..=max {
            // An inclusive range would test for its end twice in each round.
            for target in (0..targets.end() - targets.start() + 1).map(|more| targets.start() + more) {
                let rank = random.nth(number([a, b], target));
                if rank.wrapping_sub(*ranks.start()) <= span {
                    entries.push(Entry { rank, glasses: [a, b], target });
                }
            }
        }
        entries
    };
    let mut entries: Vec<Entry> = (1..=max).into_par_iter().flat_map_iter(with_first).collect();
    entries.sort_unstable();
    entries
}
