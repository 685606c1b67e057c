//! Makes random states, and *scrambles*: states that a given number of moves solve, one at random or all in
//! turn. A seed must keep its pick, so the random numbers that are drawn here, and their sequence, are fixed
//! for ever.

use crate::dials::rules::{Goal, Metric, State};
use crate::dials::solver::model::Model;
use crate::error::Result;
use crate::limits;
use crate::survey::Rng;

pub struct Scrambler<'a> {
    model: &'a Model,
    metric: Metric,
    orders: Vec<u32>,
    /// The most that each move need cost.
    max_cost: Vec<u32>,
    rng: Rng,
}

/// Counts for the first few moves, and what the others must still cost.
struct Prefix {
    counts: Vec<i32>,
    left: u64,
}

impl<'a> Scrambler<'a> {
    pub fn new(model: &'a Model, seed: u64) -> Self {
        let metric = model.definition.rules().metric;
        let orders = Vec::from_iter(model.definition.rules().orders());
        let max_cost = orders.iter().map(|&order| metric.max_cost(order)).collect();
        Self { model, metric, orders, max_cost, rng: Rng::new(seed) }
    }

    /// The most that all moves can cost together, which no optimal answer exceeds.
    pub fn longest(&self) -> u64 {
        self.max_cost_from(0)
    }

    /// The most that the moves from `move_index` on can cost together.
    fn max_cost_from(&self, move_index: usize) -> u64 {
        self.max_cost[move_index..].iter().map(|&price| u64::from(price)).sum()
    }

    /// The work of making one scramble, in the units of a search's work budget.
    pub fn work(&self, length: u64) -> u64 {
        16 * length
            + (2 * self.max_cost.len() * self.model.definition.positions().len().min(limits::DIALS)) as u64
    }

    pub fn any_state(&mut self) -> State {
        let positions = self.model.definition.positions();
        positions.iter().map(|&positions| self.rng.below(positions.into()) as u16).collect()
    }

    /// A solvable state, each being equally likely.
    pub fn any_solvable(&mut self) -> State {
        let counts = Vec::from_iter(self.orders.iter().map(|&order| self.rng.below(order as usize) as i32));
        self.scrambled_goal(&counts)
    }

    /// A state that `length` moves solve, and perhaps fewer.
    pub fn at_random(&mut self, length: u64) -> State {
        let counts = self.random_counts(length);
        self.scrambled_goal(&counts)
    }

    fn scrambled_goal(&mut self, counts: &[i32]) -> State {
        let definition = &self.model.definition;
        let positions = definition.positions();
        let mut state = match definition.goal() {
            Goal::State(goal) => goal,
            Goal::Same => State::all_at(self.rng.below(positions[0].into()) as u16, positions.len()),
        };
        definition.rules().play(&mut state.0, counts);
        state
    }

    /// Counts that cost `length` to undo.
    fn random_counts(&mut self, length: u64) -> Vec<i32> {
        let mut counts = vec![0i32; self.max_cost.len()];
        // The moves that have not reached their greatest cost.
        let mut open: Vec<usize> =
            (0..counts.len()).filter(|&move_index| self.max_cost[move_index] > 0).collect();
        for _ in 0..length {
            let choice = self.rng.below(open.len());
            let move_index = open[choice];
            let order = self.orders[move_index] as usize;
            counts[move_index] += match counts[move_index] {
                _ if self.metric.is_any_amount() => 1 + self.rng.below(order - 1) as i32,
                0 if self.metric.is_reversible && self.rng.below(2) == 1 => 1,
                // The scramble plays the move backwards, so that the answer plays it forwards.
                0 => -1,
                count => count.signum(),
            };
            if self.metric.price(counts[move_index]) == self.max_cost[move_index] {
                open.swap_remove(choice);
            }
        }
        counts
    }

    /// Whether there are no more than `most` scrambles of a length to any one goal.
    pub fn has_at_most(&self, most: usize, length: u64) -> bool {
        // Listing a large puzzle's scrambles would take time quadratic in its moves.
        let can_list = length == 0 || !self.model.definition.is_large();
        can_list && self.all_counts(length).nth(most).is_none()
    }

    /// Every scramble of this length, from every goal. A state may come up more than once.
    pub fn all(&self, length: u64) -> impl Iterator<Item = Result<State>> {
        let definition = &self.model.definition;
        self.all_counts(length).flat_map(move |counts| {
            definition
                .rules()
                .goal
                .states(definition.positions())
                .map(move |goal| definition.play(&goal, &counts))
        })
    }

    /// All counts that cost `length` to undo, by a depth-first walk that meets no dead end.
    fn all_counts(&self, length: u64) -> impl Iterator<Item = Vec<i32>> {
        let mut unfinished = vec![self.continuations(Prefix { counts: Vec::new(), left: length })];
        std::iter::from_fn(move || {
            loop {
                match unfinished.last_mut()?.next() {
                    None => _ = unfinished.pop(),
                    Some(Prefix { mut counts, left: 0 }) => {
                        counts.resize(self.max_cost.len(), 0);
                        return Some(counts);
                    }
                    Some(beginning) => unfinished.push(self.continuations(beginning)),
                }
            }
        })
    }

    /// Each way to give the next move a count, after which the others can make up what is left.
    fn continuations(&self, Prefix { counts, left }: Prefix) -> impl Iterator<Item = Prefix> + use<> {
        let metric = self.metric;
        let order = self.orders[counts.len()];
        let prices = left.saturating_sub(self.max_cost_from(counts.len() + 1))..=left;
        // Where each play costs 1, no count further from 0 can fit.
        let reach = if metric.is_any_amount() { order } else { order.min(left as u32) };
        let forwards = (0..order).take(reach as usize + 1);
        let backwards = (reach + 1).max(order.saturating_sub(reach))..order;
        forwards.chain(backwards).filter_map(move |count| {
            let count = metric.signed(count, order);
            let price = u64::from(metric.price(count));
            prices
                .contains(&price)
                .then(|| Prefix { counts: [&counts[..], &[-count]].concat(), left: left - price })
        })
    }
}
