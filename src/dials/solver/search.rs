//! Answers a state that no table file covers: by a search for that one state, until such searches have cost as
//! much as a table would, and then from a table that is made in memory.

use std::num::NonZeroU32;
use std::sync::Arc;

use super::{Effort, Solver};
use crate::budget::{MeteredBudget, OutOfWork, WorkBudget};
use crate::dials::answer::Answer;
use crate::dials::rules::{Solution, State};
use crate::dials::solve::graph;
use crate::dials::solve::search::Found;
use crate::dials::solve::stops::counters;
use crate::dials::table::build_plan::BuildPlan;
use crate::error::{Error, Result};
use crate::store::Fault;
use crate::text::{counted, product_in_words};
use crate::{Remedy, Source, limits};

/// About what planning and building even the smallest table takes, in units of search work. Until a solver has
/// searched that much, a *tiny* puzzle needs no plan. That makes a batch of such puzzles five times as fast.
const LEAST_TABLE_WORK: u64 = 1 << 17;
const TINY_STATES: u64 = 1 << 20;
/// An answer that has taken this much work is kept, in case it is asked for again.
const HARD_WORK: u64 = 1 << 26;

/// What a caller wants where the shortest answer cannot be proved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum IfUnproved {
    /// The best answer that can be found.
    Improve,
    /// An error, which offers that answer.
    Offer,
    /// An error that does not, since only the optimum will do.
    Refuse,
}

/// How a search within a budget ends: with an answer, with `None` for a state that has none, or out of work.
type Searched<T> = Result<Option<T>, OutOfWork>;

/// An answer, with all that it depends on but the rules.
pub struct HardAnswer {
    question: (State, Effort, IfUnproved),
    answer: Answer,
}

fn proved(solution: Option<Solution>) -> Answer {
    Answer { source: Source::Search, solution, lower_bound: None }
}

impl Solver {
    pub(super) fn search(&mut self, state: &State, if_unproved: IfUnproved) -> Result<Answer> {
        self.miss()?;
        if let Some(table) = &self.in_memory {
            return self.model.look_up(table, state).map(proved).map_err(Fault::in_memory);
        }
        self.handle.check_may_search()?;
        let model = Arc::clone(&self.model);
        let rules = model.definition.rules();
        if rules.moves_commute() || rules.has_counters() {
            let is_tiny = model.group().is_ok_and(|group| graph::states(rules, group) <= TINY_STATES);
            if is_tiny
                && let Some(work_left) = LEAST_TABLE_WORK.checked_sub(self.search_work)
                && let Ok(solution) = self.prove_alone(state, work_left)?
            {
                return Ok(proved(solution));
            }
            let table_work = model.quick_build_plan().map(BuildPlan::work);
            if table_work.is_none() && rules.moves_commute() {
                return self.recall_or_search(state, if_unproved);
            }
            let most_work = table_work.map_or(u64::MAX, |work| work.saturating_sub(self.search_work));
            if let Ok(solution) = self.prove_alone(state, most_work)? {
                return Ok(proved(solution));
            }
            if table_work.is_none() && rules.can_have_table() {
                return Err(self.past_limit("the shortest answer cannot be proved within the search limit"));
            }
        }
        if !rules.can_have_table() {
            return model.search_runs(state, &mut self.handle.meter()).map(proved);
        }
        model.look_up(self.table_in_memory()?, state).map(proved).map_err(Fault::in_memory)
    }

    /// Solves one state with no table, where the sequence of the plays cannot matter: moves commute, or the
    /// dials are counters.
    fn prove_alone(&mut self, state: &State, most_work: u64) -> Result<Searched<Solution>> {
        let model = Arc::clone(&self.model);
        let rules = model.definition.rules();
        let solution = |counts| Solution::of_counts(counts, rules.metric);
        if rules.moves_commute() {
            let Some(most_work) = most_work.checked_sub(model.system()?.work(state.len())) else {
                return Ok(Err(OutOfWork));
            };
            return Ok(match self.decode(state, most_work, 0)? {
                Some(Found::Proved(optimum)) => Ok(Some(solution(optimum.counts))),
                Some(Found::Unproved(_)) => Err(OutOfWork),
                None => Ok(None),
            });
        }
        let most_work = most_work.min(limits::DIAL_SEARCH_WORK);
        let mut budget = WorkBudget(most_work);
        let counts = counters::solve(rules, state, &mut budget);
        self.search_work = self.search_work.saturating_add(most_work - budget.0);
        Ok(counts.map(|found| found.map(|counts| Solution::in_sequence(&solution(counts).runs(), rules))))
    }

    fn recall_or_search(&mut self, state: &State, if_unproved: IfUnproved) -> Result<Answer> {
        let question = |solver: &Self| (solver.model.offset(state), solver.effort, if_unproved);
        if let Some(last) = self.last_hard.as_ref().filter(|last| last.question == question(self)) {
            return Ok(last.answer.clone());
        }
        let work_before = self.search_work;
        let answer = self.search_with_no_table(state, if_unproved)?;
        if self.search_work - work_before >= HARD_WORK {
            self.last_hard = Some(HardAnswer { question: question(self), answer: answer.clone() }.into());
        }
        Ok(answer)
    }

    /// Solves a state of a puzzle whose moves commute, and which is too large for a table in memory.
    fn search_with_no_table(&mut self, state: &State, if_unproved: IfUnproved) -> Result<Answer> {
        let improving_work =
            if if_unproved == IfUnproved::Improve { self.effort.improving_work() } else { 0 };
        let (best, lower_bound) = match self.decode(state, u64::MAX, improving_work)? {
            None => return Ok(proved(None)),
            Some(Found::Proved(optimum)) => (optimum, None),
            Some(Found::Unproved(bracket)) if if_unproved == IfUnproved::Improve => {
                let plain_bound = self.definition().rules().fewest_moves(&self.model.offset(state));
                (bracket.best, Some(bracket.lower_bound.max(plain_bound)))
            }
            Some(Found::Unproved(_)) => return Err(self.unproved(if_unproved)?),
        };
        // Only a large puzzle's answer can be so long.
        if best.length > limits::ANSWER_MOVES.into() {
            return Err(Error::limit(format_args!(
                "the answer is past the limit of {} moves; use fewer cells or positions, or count any amount of a move as one move",
                limits::ANSWER_MOVES
            )));
        }
        let lower_bound = lower_bound.map(|bound| NonZeroU32::new(bound as u32).unwrap_or(NonZeroU32::MIN));
        let solution = Solution::of_counts(best.counts, self.definition().rules().metric);
        Ok(Answer { lower_bound, ..proved(Some(solution)) })
    }

    /// Searches one state of a puzzle whose moves commute. The proof may take `most_work`, within the solver's
    /// effort. If it fails, `improving_work` more goes on the answer.
    pub(crate) fn decode(
        &mut self,
        state: &State,
        most_work: u64,
        improving_work: u64,
    ) -> Result<Option<Found>> {
        let decoder = self.model.decoder()?;
        let proof_work = most_work.min(self.effort.proof_work());
        let mut budget = MeteredBudget::new(proof_work + improving_work, self.handle.meter());
        let found = decoder.solve(self.model.offset(state), proof_work, &mut budget);
        let work = budget.finish()? + decoder.system.work(state.len());
        self.search_work = self.search_work.saturating_add(work);
        Ok(found)
    }

    /// The refusal of a state that can be solved, but whose shortest answer has not been proved.
    fn unproved(&self, if_unproved: IfUnproved) -> Result<Error> {
        let decoder = self.model.decoder()?;
        let solutions = counted(product_in_words(&decoder.system.solutions()), "solution");
        // More effort cannot help where the search could not even begin.
        let can_search = decoder.classes().is_some();
        let limit = if can_search { "the search limit" } else { "the limit on quiet patterns" };
        let can_build = self.model.build_plan().is_some();
        let no_table = if can_build { ", and there is no table" } else { "" };
        let mut error = Error::limit(format_args!(
            "this state can be solved, but the best of its {solutions} cannot be proved within {limit}{no_table}"
        ));
        if if_unproved == IfUnproved::Offer {
            error = error.with(Remedy::BestEffort);
        }
        error = error.with(if can_search {
            Remedy::MoreEffort
        } else {
            Remedy::Advice("use fewer dials or moves")
        });
        Ok(match can_build {
            true => error.with(self.handle.build_remedy(self.definition().build_args())),
            false => error,
        })
    }
}
