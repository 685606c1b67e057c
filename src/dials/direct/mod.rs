//! Solves one state with no table. Elimination gives one solution, and the others differ from it by
//! the null space. The cheapest of them is found by whichever of three exact methods has the least
//! predicted work: [`branch`], [`walsh`] or [`trellis`].

mod branch;
#[cfg(test)]
mod tests;
mod trellis;
mod walsh;

use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

use super::definition::metric::Metric;
use super::definition::rules::Rules;
use super::group::Group;
use super::{Counts, Goal};
use crate::limits;
use crate::progress::{Allowance, OutOfWork};
use trellis::Trellis;
use walsh::Walsh;

/// Below this much work, looking for a better method would cost more than it could save.
const LITTLE_WORK: u64 = 1 << 20;

/// The answer that the tie rule picks, and how many are as short.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Optimum {
    pub counts: Counts,
    /// It saturates.
    pub ties: u128,
}

impl Optimum {
    /// Takes in more answers, which are not among those so far.
    fn absorb(&mut self, other: Self, metric: Metric) {
        self.ties = match metric.length(&self.counts).cmp(&metric.length(&other.counts)) {
            Ordering::Less => self.ties,
            Ordering::Equal => self.ties.saturating_add(other.ties),
            Ordering::Greater => other.ties,
        };
        if metric.compare(&other.counts, &self.counts).is_lt() {
            self.counts = other.counts;
        }
    }
}

enum Method {
    Branch,
    Walsh(Walsh),
    Trellis(Trellis),
}

struct Choice {
    method: Method,
    /// The most that it takes for one state.
    work: u64,
}

/// The solutions of a puzzle's states, and what they cost.
pub struct Direct {
    /// For the goal "same", the group has one move more, which turns every dial and is free.
    pub group: Arc<Group>,
    moves: usize,
    /// The dials that each of the rules' moves turns.
    turned: Vec<Vec<usize>>,
    metric: Metric,
    choice: OnceLock<Choice>,
}

impl Direct {
    /// `group` is that of the rules' moves.
    pub fn new(rules: &Rules, group: &Arc<Group>) -> Self {
        let group = if rules.goal == Goal::Same {
            let all_dials = vec![1; rules.positions.len()];
            Group::new(&rules.positions, &rules.turns.iter().chain([&all_dials]).collect::<Vec<_>>()).into()
        } else {
            Arc::clone(group)
        };
        let turned = (0..rules.turns.len()).map(|of_move| rules.turned_by(of_move).collect()).collect();
        Self { group, moves: rules.turns.len(), turned, metric: rules.metric, choice: OnceLock::new() }
    }

    /// The most work that one state may take.
    pub fn allowance(&self) -> u64 {
        // Where a move has many amounts at one price, branching hardly prunes, so it is not worth a wait.
        let is_hopeless = self.metric.is_flat() && self.choice().work > limits::DIAL_SEARCH_WORK;
        limits::DIAL_SEARCH_WORK / if is_hopeless { 16 } else { 1 }
    }

    /// The best counts that bring `offset` to the goal, if any do.
    pub fn solve(&self, offset: &[u16], allowance: &mut Allowance) -> Result<Option<Optimum>, OutOfWork> {
        allowance.spend(branch::elimination_work(&self.group))?;
        let Some(counts) = self.group.solve(offset) else { return Ok(None) };
        let Choice { method, work } = self.choice();
        if !matches!(method, Method::Branch) && *work > LITTLE_WORK {
            // Branching proves a short answer at once, which the other methods cannot.
            let mut trial = Allowance(work / 32);
            let found = branch::search(self, counts.clone(), true, &mut trial);
            allowance.spend(work / 32 - trial.0)?;
            if let Ok(optimum) = found {
                return Ok(Some(optimum));
            }
        }
        match method {
            Method::Branch => branch::search(self, counts, *work > limits::DIAL_SEARCH_WORK, allowance),
            Method::Walsh(walsh) => allowance.spend(*work).map(|()| walsh.search(self, counts)),
            Method::Trellis(trellis) => {
                allowance.spend(*work).and_then(|()| trellis.search(self, &counts, allowance))
            }
        }
        .map(Some)
    }

    fn choice(&self) -> &Choice {
        self.choice.get_or_init(|| {
            let mut best = Choice { work: branch::worst_work(&self.group), method: Method::Branch };
            // Some of the allowance is kept for the trial of branching, and for tracing the answer.
            let ceiling = |best: u64| best.min(limits::DIAL_SEARCH_WORK / 8 * 7);
            if let Some(walsh) = Walsh::new(self).filter(|walsh| walsh.work() < ceiling(best.work)) {
                best = Choice { work: walsh.work(), method: Method::Walsh(walsh) };
            }
            if best.work > LITTLE_WORK
                && let Some(trellis) = Trellis::new(self, ceiling(best.work))
            {
                best = Choice { work: trellis.work(), method: Method::Trellis(trellis) };
            }
            best
        })
    }

    /// What it costs to play a move a count of times that is below its order.
    fn price(&self, of_move: usize, count: u32) -> u32 {
        if of_move < self.moves {
            self.metric.price(self.metric.signed(count, self.group.orders()[of_move]))
        } else {
            0
        }
    }

    fn signed(&self, counts: &[u32]) -> Counts {
        counts[..self.moves]
            .iter()
            .zip(self.group.orders())
            .map(|(&count, &order)| self.metric.signed(count, order))
            .collect()
    }
}
