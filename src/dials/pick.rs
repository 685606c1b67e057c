//! Draws dial states of a given optimal length.

use rustc_hash::FxHashSet;

use super::table::graph;
use super::table::states::Readings;
use super::{Goal, Solver, State};
use crate::error::{Error, Result};
use crate::limits;
use crate::survey::{Draw, Lottery, Picked, Random};

impl Solver {
    /// Up to `count` distinct states whose optimal answer has `length` moves; fewer only if there
    /// are no more. One seed gives one pick, on every machine.
    pub fn pick(&mut self, length: u64, count: usize, seed: u64) -> Result<Vec<State>> {
        Ok(self
            .draw(&Draw::new(length..=length, count, seed))?
            .into_iter()
            .map(|picked| picked.puzzle)
            .collect())
    }

    /// The same for a range of lengths, shortest first, and with the draw's conditions.
    pub fn draw(&mut self, draw: &Draw) -> Result<Vec<Picked<State>>> {
        Lottery::new(draw, 0)?;
        let rules = self.puzzle.definition.rules();
        if draw.target.is_some() || draw.no_trivial {
            return Err(Error::input("only hourglass riddles can be picked by their target"));
        }
        if draw.unique && rules.has_stops() {
            return Err(Error::input(
                "with stops the optimal answers are not counted, so none can be picked as unique",
            ));
        }
        if graph::states(rules, &self.puzzle.group) <= limits::DIAL_STATES_IN_MEMORY || rules.has_stops() {
            return self.pick_by_lottery(draw);
        }
        let mut picked = Vec::new();
        for length in draw.lengths.clone() {
            picked.extend(
                self.pick_by_scrambling(length, draw)?.into_iter().map(|puzzle| Picked { length, puzzle }),
            );
        }
        Ok(picked)
    }

    fn pick_by_lottery(&mut self, draw: &Draw) -> Result<Vec<Picked<State>>> {
        // A ticket goes by a state's number in the index, which no change to the tables can alter.
        let (survey, mut meter, solving_before) = (self.survey()?, self.probe.meter(), self.direct_work);
        let (index, classes) = (&survey.contents().graph.index, survey.classes());
        let (digits, readings) =
            (Readings::new(survey.contents(), &Vec::from_iter(index.dials())), survey.readings());
        let mut room = draw.count;
        loop {
            let lottery =
                survey.tally(&Lottery::new(draw, room)?, &mut meter, |lottery, entry, length| {
                    if draw.lengths.contains(&length) {
                        let number = u64::from(index.number(digits.of(entry).iter().copied()));
                        (0..classes).for_each(|class| {
                            lottery.enter(
                                length,
                                number * classes + class,
                                u64::from(entry) * classes + class,
                            )
                        });
                    }
                })?;
            let (winners, mut picked, mut is_settled) = (Vec::from_iter(lottery.winners()), Vec::new(), true);
            for of_one_length in winners.chunk_by(|one, next| one.length == next.length) {
                let enough = picked.len() + draw.count;
                for &Picked { length, puzzle: name } in of_one_length {
                    let puzzle = survey.state(&readings, (name / classes) as u32, name % classes);
                    if picked.len() < enough && (!draw.unique || self.is_unique(&puzzle)?) {
                        picked.push(Picked { length, puzzle });
                    }
                    if self.direct_work - solving_before > 4 * limits::DIAL_SEARCH_WORK {
                        return Err(too_few(picked.len()));
                    }
                }
                is_settled &= picked.len() == enough || of_one_length.len() < room;
            }
            if is_settled {
                return Ok(picked);
            }
            // Too few of the winners have a unique answer, so more are drawn.
            room = 16 * room + 1000;
        }
    }

    fn is_unique(&mut self, state: &State) -> Result<bool> {
        Ok(matches!(self.count_optimal(state)?, Some((_, 1))))
    }

    /// For a puzzle too large to list: scramble the goal by `length` moves, and keep the states
    /// that no shorter answer solves.
    fn pick_by_scrambling(
        &mut self,
        length: u64,
        &Draw { count, seed, unique, .. }: &Draw,
    ) -> Result<Vec<State>> {
        let puzzle = std::sync::Arc::clone(&self.puzzle);
        let (definition, orders, tariff) =
            (&puzzle.definition, puzzle.group.orders(), puzzle.definition.rules().tariff());
        let most: Vec<u32> = orders.iter().map(|&order| tariff.dearest(order)).collect();
        if length > most.iter().map(|&most| u64::from(most)).sum() {
            return Ok(Vec::new());
        }
        let (random, mut draws) = (Random::new(seed), 0..);
        let mut below = |bound: usize| (random.nth(draws.next().unwrap_or(0)) % bound as u64) as usize;
        let positions = definition.positions();

        let (mut picked, mut seen) = (Vec::new(), FxHashSet::default());
        let (solving_before, mut scrambling) = (self.direct_work, 0);
        while picked.len() < count {
            scrambling += 16 * length + (2 * most.len() * positions.len()) as u64;
            if scrambling + self.direct_work - solving_before > limits::DIAL_SEARCH_WORK {
                return Err(too_few(picked.len()));
            }
            let mut counts = vec![0i32; most.len()];
            let mut open: Vec<usize> = (0..most.len()).filter(|&of_move| most[of_move] > 0).collect();
            for _ in 0..length {
                let choice = below(open.len());
                let count = &mut counts[open[choice]];
                *count += match *count {
                    _ if tariff.any_amount => 1 + below(orders[open[choice]] as usize - 1) as i32,
                    0 if tariff.reversible && below(2) == 1 => 1,
                    0 => -1,
                    count => count.signum(),
                };
                if tariff.price(*count) == most[open[choice]] {
                    open.swap_remove(choice);
                }
            }
            let goal = match definition.goal() {
                Goal::State(goal) => goal,
                Goal::Same => vec![below(positions[0].into()) as u16; positions.len()][..].into(),
            };
            let state = definition.play(&goal, &counts)?;
            if self.solve(&state)?.length() == Some(length)
                && seen.insert(state.clone())
                && (!unique || self.is_unique(&state)?)
            {
                picked.push(state);
            }
            if length == 0 && definition.goal() != Goal::Same {
                break;
            }
        }
        Ok(picked)
    }
}

fn too_few(found: usize) -> Error {
    let found = match found {
        0 => "no such puzzle turned up within the search limit; ask".into(),
        found => format!("only {found} of the puzzles turned up within the search limit; ask for fewer, or"),
    };
    Error::limit(format_args!("{found} for a more usual length"))
}
