//! Minimum-weight decoding: the shortest answer to one state of a puzzle whose moves commute, with no table.
//!
//! The [`System`] gives some solution, and the null space by which all others differ from it. That falls into
//! independent parts (see [`MoveClasses`]). With a price for each count of each class of moves, each part makes
//! a [`Problem`], whose cheapest solution [`CosetSearch`] finds. Every puzzle, small or large, takes this path.

#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use fearless_simd::Level;

use super::linear::classes::{MoveClasses, Part};
use super::linear::null_space::selected;
use super::linear::system::System;
use super::search::{Bracket, CosetSearch, Found, Hints, Optimum, Prices, Problem, Wiring, improve};
use crate::budget::{MeteredBudget, OutOfWork};
use crate::dials::rules::{Rules, State};

/// A part with more solutions than this may take some time to plan a search for.
const MANY_SOLUTIONS: u64 = 1 << 20;

/// Solves the states of one puzzle. The classes and their searches are made on first use and then kept.
pub struct Decoder {
    rules: Arc<Rules>,
    pub system: System,
    classes: OnceLock<Option<MoveClasses>>,
    searches: OnceLock<Searches>,
}

/// What all states share of their search.
struct Searches {
    /// The quickest first, so that the hard parts get whatever work those leave.
    parts: Vec<PartSearch>,
    /// `Some` where each class is one move, since only then do all states have the same prices.
    prices: Option<Prices>,
}

struct PartSearch {
    /// The part's place among those of the classes.
    part: usize,
    /// The most that the part's moves can cost together.
    max_cost: u64,
    search: CosetSearch,
}

/// What the parts' searches have shown of the answer that they make together.
enum Certainty {
    Proved {
        ties: u128,
    },
    /// The optimum may be shorter by up to `gap`.
    Unproved {
        gap: u64,
    },
}

impl Decoder {
    pub fn new(rules: &Arc<Rules>, system: System) -> Self {
        Self { rules: Arc::clone(rules), system, classes: OnceLock::new(), searches: OnceLock::new() }
    }

    /// The best counts that bring `offset`, a state less its goal, to zero, if any do. The proof may take up to
    /// `proof_work` of the `budget`. If it fails, the rest goes on improving the answer.
    pub fn solve(&self, offset: State, proof_work: u64, budget: &mut MeteredBudget) -> Option<Found> {
        let mut counts = self.system.solve(offset)?;
        let is_only_best = self.system.pattern_count() == 0 || counts.iter().all(|&count| count == 0);
        let certainty = match is_only_best {
            true => Certainty::Proved { ties: 1 },
            false => self.make_cheapest(&mut counts, proof_work, budget),
        };
        // The move that the goal "same" adds is no part of the answer.
        counts.truncate(self.rules.turns.len());
        let counts = self.system.signed(counts, self.rules.metric);
        let best = Optimum { length: self.rules.metric.length(&counts), counts: counts.into(), ties: 0 };
        Some(match certainty {
            Certainty::Proved { ties } => Found::Proved(Optimum { ties, ..best }),
            Certainty::Unproved { gap } => {
                Found::Unproved(Bracket { lower_bound: best.length.saturating_sub(gap), best })
            }
        })
    }

    /// The classes of the moves, or `None` if the quiet patterns are too many to hold.
    pub fn classes(&self) -> Option<&MoveClasses> {
        self.classes.get_or_init(|| self.system.classes()).as_ref()
    }

    /// Turns a solution into the best one that can be found.
    fn make_cheapest(&self, counts: &mut [u32], proof_work: u64, budget: &mut MeteredBudget) -> Certainty {
        let Some(classes) = self.classes() else { return Certainty::Unproved { gap: u64::MAX } };
        let searches = self.searches.get_or_init(|| self.plan_searches(classes));
        let improving_work = budget.left().saturating_sub(proof_work);
        let mut class_counts = classes.split(counts);
        let prices = budget.within(proof_work, |budget| self.prices(searches, classes, counts, budget));
        let certainty = prices.map_or(Certainty::Unproved { gap: u64::MAX }, |prices| {
            let parts = Parts { decoder: self, classes, prices: &prices };
            parts.search(&searches.parts, &mut class_counts, improving_work, budget)
        });
        classes.join(counts, &class_counts);
        certainty
    }

    fn prices<'a>(
        &self,
        searches: &'a Searches,
        classes: &MoveClasses,
        leads: &[u32],
        budget: &mut MeteredBudget,
    ) -> Result<Cow<'a, Prices>, OutOfWork> {
        match &searches.prices {
            Some(shared) => Ok(Cow::Borrowed(shared)),
            None => Prices::of_classes(classes, leads, self.rules.metric, budget).map(Cow::Owned),
        }
    }

    fn plan_searches(&self, classes: &MoveClasses) -> Searches {
        let Rules { metric, ref turns, .. } = *self.rules;
        let sizes = classes.sizes();
        let wiring = &Wiring::new(&self.rules);
        let hard_parts = classes.parts.iter().filter(|part| part.null_space.size() > MANY_SOLUTIONS).count();
        let plan = |(part, Part { classes: own, null_space }): (usize, &Part)| {
            let dearest =
                |&class: &usize| u64::from(sizes[class]) * u64::from(metric.max_cost(classes.orders[class]));
            let max_cost = own.iter().map(dearest).sum();
            let hints = Hints { wiring, moves: selected(&classes.first_moves, own), hard_parts };
            PartSearch { part, max_cost, search: CosetSearch::new(null_space, max_cost, &hints) }
        };
        let mut parts = Vec::from_iter(classes.parts.iter().enumerate().map(plan));
        parts.sort_by_key(|part| part.search.usual_work());
        let are_singletons =
            classes.parts.iter().flat_map(|part| &part.classes).all(|&class| sizes[class] == 1);
        Searches { parts, prices: are_singletons.then(|| Prices::of_moves(classes, turns.len(), metric)) }
    }
}

/// The parts of one state's search.
struct Parts<'a> {
    decoder: &'a Decoder,
    classes: &'a MoveClasses,
    prices: &'a Prices,
}

impl Parts<'_> {
    /// Makes `class_counts` the best that the `searches` find. `improving_work` of the `budget` is kept for the
    /// parts that are not proved.
    fn search(
        &self,
        searches: &[PartSearch],
        class_counts: &mut [u32],
        improving_work: u64,
        budget: &mut MeteredBudget,
    ) -> Certainty {
        let mut ties = 1u128;
        let mut unproved = Vec::new();
        for (done, part) in searches.iter().enumerate() {
            let left = budget.left().saturating_sub(improving_work);
            // A part that cannot expect to finish shares the work with those after it, which are no easier.
            let share =
                if part.search.usual_work() <= left { left } else { left / (searches.len() - done) as u64 };
            let search =
                |problem: Problem| budget.within(share, |budget| part.search.cheapest(problem, budget));
            match self.replace(part, class_counts, search) {
                Found::Proved(optimum) => ties = ties.saturating_mul(optimum.ties),
                Found::Unproved(bracket) => unproved.push((part, bracket)),
            }
        }
        if unproved.is_empty() {
            return Certainty::Proved { ties };
        }

        let share = improving_work / unproved.len() as u64;
        let gap = |(part, mut bracket): (&PartSearch, Bracket)| {
            let lower_bound = bracket.lower_bound;
            let search = |problem: Problem| {
                budget.within(share, |budget| improve(problem, part.max_cost, &mut bracket, budget));
                Found::Unproved(bracket)
            };
            self.replace(part, class_counts, search).best().length - lower_bound
        };
        Certainty::Unproved { gap: unproved.into_iter().map(gap).sum() }
    }

    /// Runs a `search` on the problem of one part, and puts the best that it finds into `class_counts`.
    fn replace(
        &self,
        part: &PartSearch,
        class_counts: &mut [u32],
        search: impl FnOnce(Problem) -> Found,
    ) -> Found {
        let Part { classes, null_space } = &self.classes.parts[part.part];
        let problem = Problem {
            solution: &selected(class_counts, classes),
            null_space,
            prices: &self.prices.selected(classes),
            metric: self.decoder.rules.metric,
            level: Level::new(),
        };
        let found = search(problem);
        classes
            .iter()
            .zip(problem.unsigned(&found.best().counts))
            .for_each(|(&class, count)| class_counts[class] = count);
        found
    }
}
