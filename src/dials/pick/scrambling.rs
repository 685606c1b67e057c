//! Picks from a puzzle that is too large to list: scrambles the goal by as many moves as are wanted,
//! and keeps the states that no shorter answer solves. A seed must keep its pick, so the numbers that
//! are rolled here, and their sequence, are fixed for ever.

use rustc_hash::FxHashSet;

use super::too_few;
use crate::dials::model::Model;
use crate::dials::{Goal, Solver, State};
use crate::error::Result;
use crate::limits;
use crate::survey::{Dice, Draw, Picked};

pub fn draw(solver: &mut Solver, draw: &Draw) -> Result<Vec<Picked<State>>> {
    let mut picked = Vec::new();
    for length in draw.lengths.clone() {
        picked.extend(of_length(solver, draw, length)?.into_iter().map(|puzzle| Picked { length, puzzle }));
    }
    Ok(picked)
}

fn of_length(solver: &mut Solver, draw: &Draw, length: u64) -> Result<Vec<State>> {
    let model = solver.model.clone();
    let mut scrambler = Scrambler::new(&model, draw.seed);
    if length > scrambler.longest() {
        return Ok(Vec::new());
    }
    let is_the_goal_alone = length == 0 && model.definition.goal() != Goal::Same;
    let wanted = if is_the_goal_alone { draw.count.min(1) } else { draw.count };
    let work_before = solver.direct_work;
    let mut picked = Vec::new();
    let mut seen = FxHashSet::default();
    while picked.len() < wanted {
        let state = scrambler.scramble(length)?;
        if scrambler.work + (solver.direct_work - work_before) > limits::DIAL_SEARCH_WORK {
            return Err(too_few(picked.len()));
        }
        let has_length = solver.solve(&state)?.length() == Some(length);
        if has_length && seen.insert(state.clone()) && solver.meets_conditions(&state, draw)? {
            picked.push(state);
        }
    }
    Ok(picked)
}

struct Scrambler<'a> {
    model: &'a Model,
    /// The most that each move need cost.
    dearest: Vec<u32>,
    dice: Dice,
    /// What scrambling has taken so far, in the units of the direct solver.
    work: u64,
}

impl<'a> Scrambler<'a> {
    fn new(model: &'a Model, seed: u64) -> Self {
        let metric = model.definition.rules().metric;
        let dearest = model.group.orders().iter().map(|&order| metric.dearest(order)).collect();
        Self { model, dearest, dice: Dice::new(seed), work: 0 }
    }

    fn longest(&self) -> u64 {
        self.dearest.iter().map(|&price| u64::from(price)).sum()
    }

    /// A state that `length` moves solve, and perhaps fewer.
    fn scramble(&mut self, length: u64) -> Result<State> {
        let definition = &self.model.definition;
        let positions = definition.positions();
        self.work += 16 * length + (2 * self.dearest.len() * positions.len()) as u64;
        let counts = self.counts(length);
        let goal = match definition.goal() {
            Goal::State(goal) => goal,
            Goal::Same => State::all_at(self.dice.below(positions[0].into()) as u16, positions.len()),
        };
        definition.play(&goal, &counts)
    }

    /// Counts that cost `length` to undo.
    fn counts(&mut self, length: u64) -> Vec<i32> {
        let metric = self.model.definition.rules().metric;
        let mut counts = vec![0i32; self.dearest.len()];
        // The moves that can still be made dearer.
        let mut open: Vec<usize> = (0..counts.len()).filter(|&of_move| self.dearest[of_move] > 0).collect();
        for _ in 0..length {
            let choice = self.dice.below(open.len());
            let of_move = open[choice];
            let order = self.model.group.orders()[of_move] as usize;
            counts[of_move] += match counts[of_move] {
                _ if metric.is_flat() => 1 + self.dice.below(order - 1) as i32,
                0 if metric.is_reversible && self.dice.below(2) == 1 => 1,
                // Played backwards here, it is played forwards in the answer.
                0 => -1,
                count => count.signum(),
            };
            if metric.price(counts[of_move]) == self.dearest[of_move] {
                open.swap_remove(choice);
            }
        }
        counts
    }
}
