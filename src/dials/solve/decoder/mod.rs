//! Minimum-weight decoding: the shortest answer to one state of a puzzle whose moves commute, with no table.
//!
//! The [`System`] gives some solution, and the null space by which all others differ from it. With a price
//! for each count of each class of moves (see [`MoveClasses`]), these make a [`Problem`], whose cheapest
//! solution [`CosetSearch`] finds. Small puzzles and large, chased boards share this one path.

#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use super::linear::classes::MoveClasses;
use super::linear::system::System;
use super::search::{CosetSearch, Optimum, Prices, Problem};
use crate::budget::{OutOfWork, WorkBudget};
use crate::dials::rules::{Rules, State};
use crate::limits;

/// Solves the states of one puzzle. The classes, search and prices are made on first use and then kept.
pub struct Decoder {
    rules: Arc<Rules>,
    pub system: System,
    classes: OnceLock<Option<MoveClasses>>,
    search: OnceLock<CosetSearch>,
    /// Used only where each class is one move, since only then do all states have the same prices.
    shared_prices: OnceLock<Prices>,
}

impl Decoder {
    pub fn new(rules: &Arc<Rules>, system: System) -> Self {
        Self {
            rules: Arc::clone(rules),
            system,
            classes: OnceLock::new(),
            search: OnceLock::new(),
            shared_prices: OnceLock::new(),
        }
    }

    /// The most work that one state may take.
    pub fn work_limit(&self) -> u64 {
        // Where a move has many amounts at one price, branching hardly prunes, so a puzzle that no other
        // method fits gets less work. Only whole systems are tested for that: the test would need a chased
        // puzzle's classes, which many states never need.
        let is_hopeless = self.rules.metric.is_any_amount()
            && matches!(self.system, System::Whole(_))
            && self.classes().is_some_and(|classes| self.search(classes).is_past_limit());
        limits::DIAL_SEARCH_WORK / if is_hopeless { 16 } else { 1 }
    }

    /// The best counts that bring `offset`, a state less its goal, to zero, if any do.
    pub fn solve(&self, offset: State, budget: &mut WorkBudget) -> Result<Option<Optimum>, OutOfWork> {
        budget.spend(self.system.work(offset.len()))?;
        let Some(mut counts) = self.system.solve(offset) else { return Ok(None) };
        let is_only_best =
            self.system.group().null_space().is_empty() || counts.iter().all(|&count| count == 0);
        let ties = if is_only_best { 1 } else { self.make_cheapest(&mut counts, budget)? };
        // The move that the goal "same" adds is no part of the answer.
        counts.truncate(self.rules.turns.len());
        let counts = self.system.signed(counts, self.rules.metric);
        Ok(Some(Optimum { length: self.rules.metric.length(&counts), counts: counts.into(), ties }))
    }

    /// The classes of the moves, or `None` if the quiet patterns are too many to hold.
    pub fn classes(&self) -> Option<&MoveClasses> {
        self.classes.get_or_init(|| self.system.classes()).as_ref()
    }

    /// Turns a solution into the best one, and returns the number of optimal answers.
    fn make_cheapest(&self, counts: &mut [u32], budget: &mut WorkBudget) -> Result<u128, OutOfWork> {
        let classes = self.classes().ok_or(OutOfWork)?;
        let problem = Problem {
            solution: &classes.split(counts),
            null_space: &classes.null_space,
            prices: &*self.prices(classes, counts, budget)?,
            metric: self.rules.metric,
        };
        let best = self.search(classes).cheapest(problem, budget)?;
        classes.join(counts, &best.counts);
        Ok(best.ties)
    }

    fn prices(
        &self,
        classes: &MoveClasses,
        leads: &[u32],
        budget: &mut WorkBudget,
    ) -> Result<Cow<'_, Prices>, OutOfWork> {
        let Rules { metric, ref turns, .. } = *self.rules;
        if !classes.are_singletons() {
            return Prices::of_classes(classes, leads, metric, budget).map(Cow::Owned);
        }
        let of_moves = || Prices::of_moves(&classes.null_space.orders, turns.len(), metric);
        Ok(Cow::Borrowed(self.shared_prices.get_or_init(of_moves)))
    }

    fn search(&self, classes: &MoveClasses) -> &CosetSearch {
        self.search.get_or_init(|| {
            CosetSearch::new(&classes.null_space, self.max_cost(classes), &self.dials_of(classes))
        })
    }

    /// The most that all moves can cost together.
    fn max_cost(&self, classes: &MoveClasses) -> u64 {
        let orders = classes.class_of.iter().map(|&class| classes.null_space.orders[class as usize]);
        orders.map(|order| u64::from(self.rules.metric.max_cost(order))).sum()
    }

    /// The dials that each class turns, which help a trellis to order the classes. Left empty for a chased
    /// puzzle, whose classes are spread all over the board and would give no hint.
    fn dials_of(&self, classes: &MoveClasses) -> Vec<Vec<usize>> {
        let turns = &self.rules.turns;
        match self.system {
            System::Whole(_) => {
                (0..turns.len()).map(|move_index| turns.dials(move_index).collect()).collect()
            }
            System::Chased(_) => vec![Vec::new(); classes.first_moves.len()],
        }
    }
}
