//! Draws hourglass riddles whose default answer has a given number of steps.
//!
//! Every triple holds a ticket, and the lowest tickets of a length win. So triples are solved in the
//! order of their tickets, and only until there are enough. If the lowest few do not suffice, a survey of
//! the whole cube is the quicker way.

use num_integer::Integer;
use rayon::prelude::*;

use super::survey::{check_max, number, puzzle};
use super::{Options, Puzzle, Solver};
use crate::error::{Error, Result};

use crate::survey::{Draw, Lottery, Picked, Random};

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

impl Solver {
    /// Up to `count` distinct triples to `max` whose default answer has `length` steps; fewer
    /// only if there are no more. One seed gives one pick, on every machine.
    pub fn pick(&mut self, max: u64, length: u64, count: usize, seed: u64) -> Result<Vec<Puzzle>> {
        let picked = self.draw(max, &Draw::new(length..=length, count, seed))?;
        Ok(picked.into_iter().map(|picked| picked.puzzle).collect())
    }

    /// The same for a range of lengths, shortest first, and with the draw's conditions.
    pub fn draw(&mut self, max: u64, draw: &Draw) -> Result<Vec<Picked<Puzzle>>> {
        draw.check()?;
        if draw.unique {
            return Err(Error::input("only dial puzzles can be picked for a unique answer"));
        }
        let cube = check_max(max)?;
        Puzzle::new(&[1, 1], draw.target.unwrap_or(1))?;
        if draw.target.is_none() && !self.probe.table().is_some_and(|table| table.range().contains(cube)) {
            self.miss(max, max)?;
        }

        let mut basket = Basket::new(draw);
        self.fill_by_ticket(&mut basket, max)?;
        // With one target, the lowest tickets are all that there are.
        if basket.missing > 0 && draw.target.is_none() {
            return self.draw_by_survey(max, draw);
        }
        basket.picked.sort_by_key(|picked| picked.length);
        Ok(basket.picked)
    }

    fn fill_by_ticket(&mut self, basket: &mut Basket, max: u64) -> Result<()> {
        let draw = basket.draw;
        let entries = lowest_tickets(max, draw);
        let mut meter = self.probe.meter();
        meter.expect(entries.len() as u64);
        for Entry { glasses, target, .. } in entries {
            if basket.missing == 0 {
                break;
            }
            meter.step(1)?;
            // No wait is longer than the larger glass, and all but one have a flip.
            let fewest_steps = target.div_ceil(glasses[0].max(glasses[1])).saturating_mul(2) - 1;
            if fewest_steps > *draw.lengths.end() || !meets_conditions(glasses, target, max, draw) {
                continue;
            }
            let puzzle = Puzzle::new(&glasses, target)?;
            if let Some(plan) = self.solve(&puzzle, &Options::default())?.plans().first() {
                basket.offer(Picked { length: plan.cost().steps, puzzle });
            }
        }
        Ok(())
    }

    fn draw_by_survey(&mut self, max: u64, draw: &Draw) -> Result<Vec<Picked<Puzzle>>> {
        let enter = |lottery: &mut Lottery, glasses, target, length| {
            if draw.lengths.contains(&length) && meets_conditions(glasses, target, max, draw) {
                lottery.enter(length, number(glasses, target), number(glasses, target));
            }
        };
        let (lottery, _) = self.survey(max, &Lottery::new(draw.seed, draw.count), enter)?;
        lottery
            .winners()
            .map(|Picked { length, puzzle: number }| Ok(Picked { length, puzzle: puzzle(number)? }))
            .collect()
    }
}

/// The riddles that have been picked so far.
struct Basket<'a> {
    draw: &'a Draw,
    picked: Vec<Picked<Puzzle>>,
    /// How many more are wanted of each length, from the shortest, and of all together.
    wanted: Vec<usize>,
    missing: usize,
}

impl<'a> Basket<'a> {
    fn new(draw: &'a Draw) -> Self {
        // No plan has fewer than two steps.
        let wanted: Vec<usize> =
            draw.lengths.clone().map(|length| if length < 2 { 0 } else { draw.count }).collect();
        Self { draw, picked: Vec::new(), missing: wanted.iter().sum(), wanted }
    }

    fn offer(&mut self, riddle: Picked<Puzzle>) {
        if !self.draw.lengths.contains(&riddle.length) {
            return;
        }
        let wanted = &mut self.wanted[(riddle.length - self.draw.lengths.start()) as usize];
        if *wanted > 0 {
            *wanted -= 1;
            self.missing -= 1;
            self.picked.push(riddle);
        }
    }
}

/// The lowest tickets in order: all for one target, or else as many as take a fraction of a survey's time to solve.
fn lowest_tickets(max: u64, draw: &Draw) -> Vec<Entry> {
    let targets = draw.target.map_or(1..=max, |target| target..=target);
    let highest = if draw.target.is_some() { u64::MAX } else { u64::MAX / 8 / max };
    let random = Random::new(draw.seed);
    let with_first = |a: u64| {
        let mut entries = Vec::new();
        for b in 1..=max {
            // An inclusive range would test for its end twice in each round.
            for target in (0..targets.end() - targets.start() + 1).map(|more| targets.start() + more) {
                let ticket = random.nth(number([a, b], target));
                if ticket <= highest {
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
