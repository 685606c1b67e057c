//! Draws hourglass riddles whose default answer has a given number of steps.
//!
//! Every triple holds a ticket, and the lowest tickets of a length win. So triples are solved in the
//! order of their tickets, and only until there are enough. If the lowest few do not suffice, a survey of
//! the whole cube is the quicker way.

use rayon::prelude::*;

use super::survey::{check_max, number, puzzle};
use super::{Options, Puzzle, Solver};
use crate::error::{Error, Result};
use crate::store::Fault;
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

impl Solver {
    /// Up to `count` distinct triples to `max` whose default answer has `length` steps; fewer
    /// only if there are no more. One seed gives one pick, on every machine.
    pub fn pick(&mut self, max: u64, length: u64, count: usize, seed: u64) -> Result<Vec<Puzzle>> {
        Ok(self
            .draw(max, &Draw::new(length..=length, count, seed))?
            .into_iter()
            .map(|picked| picked.puzzle)
            .collect())
    }

    /// The same for a range of lengths, shortest first, and with the draw's conditions.
    pub fn draw(&mut self, max: u64, draw: &Draw) -> Result<Vec<Picked<Puzzle>>> {
        let lottery = Lottery::new(draw, draw.count)?;
        if draw.unique {
            return Err(Error::input("only dial puzzles can be picked for a unique answer"));
        }
        let cube = check_max(max)?;
        Puzzle::new(&[1, 1], draw.target.unwrap_or(1))?;
        if draw.target.is_none() && !self.probe.table().is_some_and(|table| table.range().contains(cube)) {
            self.miss(max, max)?;
        }

        let (mut picked, mut meter) = (Vec::new(), self.probe.meter());
        let (entries, is_all) = lowest_tickets(max, draw);
        // No plan has fewer than two steps.
        let mut wanted: Vec<usize> =
            draw.lengths.clone().map(|length| if length < 2 { 0 } else { draw.count }).collect();
        let mut missing: usize = wanted.iter().sum();
        meter.expect(entries.len() as u64);
        for Entry { glasses, target, .. } in entries {
            if missing == 0 {
                break;
            }
            meter.advance(1).map_err(|stopped| Fault::from(stopped).in_memory())?;
            let waits = target.div_ceil(glasses[0].max(glasses[1]));
            if waits.saturating_mul(2) - 1 > *draw.lengths.end()
                || (draw.no_trivial && is_trivial(glasses, target))
            {
                continue;
            }
            let puzzle = Puzzle::new(&glasses, target)?;
            let length =
                self.solve(&puzzle, &Options::default())?.plans().first().map(|plan| plan.cost().steps);
            if let Some(length) = length.filter(|length| draw.lengths.contains(length))
                && let wanted @ 1.. = &mut wanted[(length - draw.lengths.start()) as usize]
            {
                (*wanted, missing) = (*wanted - 1, missing - 1);
                picked.push(Picked { length, puzzle });
            }
        }
        if missing == 0 || is_all {
            picked.sort_by_key(|picked| picked.length);
            return Ok(picked);
        }
        let (lottery, _) = self.survey(max, &lottery, |lottery, glasses, target, length| {
            if draw.lengths.contains(&length) && !(draw.no_trivial && is_trivial(glasses, target)) {
                lottery.enter(length, number(glasses, target), number(glasses, target));
            }
        })?;
        lottery
            .winners()
            .map(|Picked { length, puzzle: number }| Ok(Picked { length, puzzle: puzzle(number)? }))
            .collect()
    }
}

/// The lowest tickets in order, as many as take a fraction of a survey's time to solve; and whether those are all.
fn lowest_tickets(max: u64, draw: &Draw) -> (Vec<Entry>, bool) {
    let (targets, highest) =
        draw.target.map_or((1..=max, u64::MAX / 8 / max), |target| (target..=target, u64::MAX));
    let random = Random::new(draw.seed);
    let with_first = |a: u64| {
        let mut entries = Vec::new();
        for b in 1..=max {
            for target in (0..=targets.end() - targets.start()).map(|more| targets.start() + more) {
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
    (entries, draw.target.is_some())
}
