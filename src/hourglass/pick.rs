//! Draws hourglass riddles: by the steps of the default answer, or from a whole pool.
//!
//! Every triple holds a ticket, and the lowest tickets of a shelf win. So triples are solved in the
//! order of their tickets, and only until there are enough. If the lowest few do not suffice for a length,
//! a survey of the whole cube is the quicker way.

use std::ops::RangeInclusive;

use num_integer::Integer;
use rayon::prelude::*;

use super::survey::{Gist, check_max, number, puzzle};
use super::{Options, Puzzle, Solver};
use crate::error::{Error, Result};

use crate::survey::{Draw, Lottery, Picked, Pool, Random, Winner};

/// Where the tickets so far do not fill a pool's shelf, so many times more are taken.
const GROWTH: u64 = 4;

/// A triple, by its ticket.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    ticket: u64,
    glasses: [u64; 2],
    target: u64,
}

/// Whether a target is a sum of whole glasses.
pub(super) fn is_trivial([a, b]: [u64; 2], target: u64) -> bool {
    (0..=a.min(target / b)).any(|runs| (target - runs * b).is_multiple_of(a))
}

/// Whether a triple has the lowest ticket of all that the draw ranges over and are the same riddle, with
/// the glasses swapped or all minutes scaled.
fn is_first_of_its_kind([a, b]: [u64; 2], target: u64, max: u64, draw: &Draw) -> bool {
    let random = Random::new(draw.seed);
    let own_ticket = random.nth(number([a, b], target));
    let own_scale = a.gcd(&b).gcd(&target);
    let [a, b, target] = [a, b, target].map(|minutes| minutes / own_scale);
    let mut scales =
        if draw.target.is_some() { own_scale..=own_scale } else { 1..=max / a.max(b).max(target) };
    scales.all(|scale| {
        let orders = [[a * scale, b * scale], [b * scale, a * scale]];
        orders.into_iter().all(|glasses| random.nth(number(glasses, target * scale)) >= own_ticket)
    })
}

fn meets_conditions(glasses: [u64; 2], target: u64, max: u64, draw: &Draw) -> bool {
    (!draw.no_trivial || !is_trivial(glasses, target))
        && (!draw.distinct || is_first_of_its_kind(glasses, target, max, draw))
}

/// Whether a triple is worth solving for a draw.
fn may_fit([a, b]: [u64; 2], target: u64, draw: &Draw) -> bool {
    match draw.pool {
        // No wait is longer than the larger glass, and all but one have a flip.
        Pool::EachLength => target.div_ceil(a.max(b)).saturating_mul(2) - 1 <= *draw.lengths.end(),
        Pool::Solvable => true,
        Pool::Impossible => !target.is_multiple_of(a.gcd(&b)),
    }
}

/// The shelf of a riddle with this default answer, if the draw takes it.
fn shelf(answer: Option<Gist>, draw: &Draw) -> Option<u64> {
    let is_admitted = !draw.no_setup || answer.is_some_and(|answer| answer.is_perfect);
    draw.shelf(answer.map(|answer| answer.steps)).filter(|_| is_admitted)
}

impl Solver {
    /// Up to `count` distinct triples to `max` whose default answer has `length` steps; fewer
    /// only if there are no more. One seed gives one pick, on every machine.
    pub fn pick(&mut self, max: u64, length: u64, count: usize, seed: u64) -> Result<Vec<Puzzle>> {
        let picked = self.draw(max, &Draw::new(length..=length, count, seed))?;
        Ok(picked.into_iter().map(|picked| picked.puzzle).collect())
    }

    /// The same for a range of lengths, shortest first, or for a whole pool; and with the draw's conditions.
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

        let mut basket = Basket::new(draw);
        let mut tickets = 0..=last_of_lowest_tickets(max, draw);
        loop {
            self.fill_by_ticket(&mut basket, max, &tickets)?;
            let last = *tickets.end();
            if basket.missing == 0 || last == u64::MAX {
                basket.picked.sort_by_key(|picked| draw.shelf(Some(picked.length)));
                return Ok(basket.picked);
            }
            if draw.pool == Pool::EachLength {
                return self.draw_by_survey(max, draw);
            }
            tickets = last + 1..=last.saturating_mul(GROWTH);
        }
    }

    fn fill_by_ticket(&mut self, basket: &mut Basket, max: u64, tickets: &RangeInclusive<u64>) -> Result<()> {
        let draw = basket.draw;
        let entries = entries(max, draw, tickets);
        let mut meter = self.probe.meter();
        meter.expect(entries.len() as u64);
        for Entry { glasses, target, .. } in entries {
            if basket.missing == 0 {
                break;
            }
            meter.step(1)?;
            if !may_fit(glasses, target, draw) || !meets_conditions(glasses, target, max, draw) {
                continue;
            }
            let puzzle = Puzzle::new(&glasses, target)?;
            let answer = self.solve(&puzzle, &Options::default())?;
            basket.offer(puzzle, answer.plans().first().map(|plan| plan.cost().into()));
        }
        Ok(())
    }

    fn draw_by_survey(&mut self, max: u64, draw: &Draw) -> Result<Vec<Picked<Puzzle>>> {
        let enter = |lottery: &mut Lottery, glasses, target, answer| {
            if let Some(shelf) = shelf(Some(answer), draw)
                && meets_conditions(glasses, target, max, draw)
            {
                lottery.enter(shelf, number(glasses, target), number(glasses, target));
            }
        };
        let (lottery, _) = self.survey(max, &Lottery::new(draw.seed, draw.count), enter)?;
        lottery
            .winners()
            .map(|Winner { shelf, name }| Ok(Picked { length: shelf, puzzle: puzzle(name)? }))
            .collect()
    }
}

/// The riddles that have been picked so far.
struct Basket<'a> {
    draw: &'a Draw,
    picked: Vec<Picked<Puzzle>>,
    /// How many more are wanted on each shelf, and on all together.
    wanted: Vec<usize>,
    missing: usize,
}

impl<'a> Basket<'a> {
    fn new(draw: &'a Draw) -> Self {
        // No plan has fewer than two steps.
        let can_fill = |shelf| draw.pool != Pool::EachLength || shelf >= 2;
        let wanted = Vec::from_iter(draw.shelves().map(|shelf| if can_fill(shelf) { draw.count } else { 0 }));
        Self { draw, picked: Vec::new(), missing: wanted.iter().sum(), wanted }
    }

    fn offer(&mut self, puzzle: Puzzle, answer: Option<Gist>) {
        let Some(shelf) = shelf(answer, self.draw) else { return };
        let wanted = &mut self.wanted[(shelf - self.draw.shelves().start()) as usize];
        if *wanted > 0 {
            *wanted -= 1;
            self.missing -= 1;
            self.picked.push(Picked { length: answer.map_or(0, |answer| answer.steps), puzzle });
        }
    }
}

/// The tickets to try first: all for one target, or else as many as take a fraction of a survey's time to solve.
fn last_of_lowest_tickets(max: u64, draw: &Draw) -> u64 {
    if draw.target.is_some() { u64::MAX } else { u64::MAX / 8 / max }
}

/// The triples that hold these tickets, in their order.
fn entries(max: u64, draw: &Draw, tickets: &RangeInclusive<u64>) -> Vec<Entry> {
    let targets = draw.target.map_or(1..=max, |target| target..=target);
    let span = tickets.end() - tickets.start();
    let random = Random::new(draw.seed);
    let with_first = |a: u64| {
        let mut entries = Vec::new();
        for b in 1..=max {
            // An inclusive range would test for its end twice in each round.
            for target in (0..targets.end() - targets.start() + 1).map(|more| targets.start() + more) {
                let ticket = random.nth(number([a, b], target));
                if ticket.wrapping_sub(*tickets.start()) <= span {
                    entries.push(Entry { ticket, glasses: [a, b], target });
                }
            }
        }
        entries
    };
    let mut entries: Vec<Entry> = (1..=max).into_par_iter().flat_map_iter(with_first).collect();
    entries.sort_unstable();
    entries
}
