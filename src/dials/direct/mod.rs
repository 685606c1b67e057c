//! Solves one state with no table. Elimination gives one solution, and the others differ from it by
//! the null space. The cheapest of them is found by whichever of three exact methods has the least
//! predicted work: [`branch`], [`walsh`] or [`trellis`].

mod branch;
#[cfg(test)]
mod tests;
mod trellis;
mod walsh;

use std::cmp::Ordering;
use std::ops::{Deref, Range};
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
    pub length: u64,
    /// It saturates.
    pub ties: u128,
}

impl Optimum {
    /// Takes in more answers, which are not among those so far.
    fn absorb(&mut self, other: Self, metric: Metric) {
        match self.length.cmp(&other.length) {
            Ordering::Less => {}
            Ordering::Greater => *self = other,
            Ordering::Equal => {
                self.ties = self.ties.saturating_add(other.ties);
                if metric.compare_plays(&other.counts, &self.counts).is_lt() {
                    self.counts = other.counts;
                }
            }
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
    /// The most that all moves can cost together.
    dearest: u64,
    choice: OnceLock<Choice>,
}

/// A puzzle, and what its moves cost for one state.
#[derive(Clone, Copy)]
pub struct Priced<'a> {
    direct: &'a Direct,
    /// For each move, a price for each count; or nothing, where the metric tells them.
    listed: &'a [u32],
}

impl Deref for Priced<'_> {
    type Target = Direct;

    fn deref(&self) -> &Direct {
        self.direct
    }
}

impl Direct {
    /// `group` is that of the rules' moves.
    pub fn new(rules: &Rules, group: &Arc<Group>) -> Self {
        let group = if rules.goal == Goal::Same {
            let all_dials = vec![1; rules.positions.len()];
            Group::new(&rules.positions, &[rules.matrix(), vec![all_dials]].concat()).into()
        } else {
            Arc::clone(group)
        };
        let turned = (0..rules.turns.len()).map(|of_move| rules.turned_by(of_move).collect()).collect();
        let dearest = Group::orders(&group).iter().map(|&order| u64::from(rules.metric.dearest(order))).sum();
        Self {
            group,
            moves: rules.turns.len(),
            turned,
            metric: rules.metric,
            dearest,
            choice: OnceLock::new(),
        }
    }

    /// Moves of one order, each of which stands for many, and which cost at most `dearest` together.
    pub fn of_classes(group: Group, metric: Metric, dearest: u64) -> Self {
        let moves = group.orders().len();
        Self {
            group: group.into(),
            moves,
            turned: vec![Vec::new(); moves],
            metric,
            dearest,
            choice: OnceLock::new(),
        }
    }

    pub fn priced<'a>(&'a self, listed: &'a [u32]) -> Priced<'a> {
        Priced { direct: self, listed }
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
        self.group.solve(offset).map(|counts| self.priced(&[]).search(counts, allowance)).transpose()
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
}

impl Priced<'_> {
    /// The best of the solutions that `counts` is one of.
    pub fn search(self, counts: Vec<u32>, allowance: &mut Allowance) -> Result<Optimum, OutOfWork> {
        let Choice { method, work } = self.choice();
        if !matches!(method, Method::Branch) && *work > LITTLE_WORK {
            // Branching proves a short answer at once, which the other methods cannot.
            let mut trial = Allowance(work / 32);
            let found = branch::search(self, counts.clone(), true, &mut trial);
            allowance.spend(work / 32 - trial.0)?;
            if let Ok(optimum) = found {
                return Ok(optimum);
            }
        }
        match method {
            Method::Branch => branch::search(self, counts, *work > limits::DIAL_SEARCH_WORK, allowance),
            Method::Walsh(walsh) => allowance.spend(*work).map(|()| walsh.search(self, counts)),
            Method::Trellis(trellis) => {
                allowance.spend(*work).and_then(|()| trellis.search(self, &counts, allowance))
            }
        }
    }

    /// What it costs to play a move a count of times that is below its order.
    #[inline]
    fn price(self, of_move: usize, count: u32) -> u32 {
        let order = self.group.orders()[of_move];
        match self.listed {
            _ if of_move >= self.moves => 0,
            [] => self.metric.price(self.metric.signed(count, order)),
            listed => listed[of_move * order as usize + count as usize],
        }
    }

    /// The same for a range of moves, of which these are all the counts.
    #[inline]
    fn cost(self, counts: &[u32], moves: Range<usize>) -> u64 {
        if !self.listed.is_empty() {
            return moves.map(|of_move| u64::from(self.price(of_move, counts[of_move]))).sum();
        }
        let metric = self.metric;
        let priced = moves.start.min(self.moves)..moves.end.min(self.moves);
        let counts = counts[priced.clone()].iter().zip(&self.group.orders()[priced]);
        counts.map(|(&count, &order)| metric.price(metric.signed(count, order))).sum::<u32>().into()
    }

    fn optimum(self, counts: &[u32], ties: u128) -> Optimum {
        Optimum { counts: self.signed(counts), length: self.cost(counts, 0..counts.len()), ties }
    }

    fn signed(&self, counts: &[u32]) -> Counts {
        counts[..self.moves]
            .iter()
            .zip(self.group.orders())
            .map(|(&count, &order)| self.metric.signed(count, order))
            .collect()
    }
}
