//! Answers dial queries: from the table, else by search, one state at a time, else from a table made in memory.
//!
//! This file chooses between those ways, and [`model`] holds what a solver's clones share.

pub mod model;

use std::io::Cursor;
use std::sync::Arc;

use fearless_simd::Level;

use crate::budget::{OutOfWork, WorkBudget};
use crate::dials::answer::Answer;
use crate::dials::rules::Solution;
use crate::dials::rules::{Definition, Goal, State};
use crate::dials::solve::graph;
use crate::dials::solve::graph::space::MOST_STATES;
use crate::dials::solve::linear::echelon::radices;
use crate::dials::solve::search::Optimum;
use crate::dials::solve::stops::counters;
use crate::dials::table::build_plan::BuildPlan;
use crate::dials::table::generate::generate;
use crate::dials::table::{Table, header};
use crate::error::{Error, Result};
use crate::progress::Megabytes;
use crate::store::{Fault, Reader};
use crate::tables::handle::TableHandle;
use crate::text::{counted, product_in_words};
use crate::{Control, Progress, Source, Tables, limits};
use model::Model;

/// About what planning and building even the smallest table takes, in units of search work. Until a solver has
/// searched that much, a *tiny* puzzle needs no plan. That makes a batch of such puzzles five times as fast.
const LEAST_TABLE_WORK: u64 = 1 << 17;
const TINY_STATES: u64 = 1 << 20;

/// How a search within a budget ends: with an answer, with `None` for a state that has none, or out of work.
type Searched<T> = Result<Option<T>, OutOfWork>;

/// Answers the states of one dial puzzle. Give each thread a clone: clones share the mapped table.
#[derive(Clone)]
pub struct Solver {
    pub(super) model: Arc<Model>,
    pub(super) handle: TableHandle<Table>,
    /// The total work of searching for single states so far, which decides when a table in memory would pay.
    pub(super) search_work: u64,
    in_memory: Option<Table>,
}

impl Solver {
    /// Opens the puzzle's table in `tables`, if there is one, in a time that does not depend on its size.
    pub fn new(tables: &Tables, definition: Definition) -> Self {
        Self::with_handle(TableHandle::new(tables), definition)
    }

    pub(super) fn with_handle(mut handle: TableHandle<Table>, definition: Definition) -> Self {
        let model = Model::new(definition);
        let rules = model.definition.rules();
        // A puzzle that no table can hold may be large, and its fingerprint slow to take.
        if rules.can_have_table()
            && let Ok(group) = model.group()
            && graph::states(rules, group) <= MOST_STATES
        {
            let label = header::label(&model.definition);
            let read = |reader| Table::of(reader, &label, rules, group);
            handle.open(&header::stem(&label), read, |_| model.definition.build_args());
        }
        Self { model: model.into(), handle, search_work: 0, in_memory: None }
    }

    /// Reports the progress of each long job to `watcher`, which may stop it. The long jobs are surveys,
    /// draws and making a table in memory.
    pub fn watch<C: Into<Control>>(&mut self, watcher: impl Fn(Progress) -> C + Send + Sync + 'static) {
        self.handle.watch(watcher);
    }

    /// A solver that answers only from the table, or from one that this solver has made in memory. Any other
    /// state is an error. Many threads can each have one, while only the original takes memory for a search.
    pub fn for_lookups(&self) -> Self {
        Self { handle: self.handle.for_lookups(), ..self.clone() }
    }

    /// The puzzle.
    pub fn definition(&self) -> &Definition {
        &self.model.definition
    }

    /// Makes `goal` the goal of the states that follow. That is as quick as a lookup if the definition
    /// [`is_alike_with`](Definition::is_alike_with) it, and otherwise starts afresh.
    pub fn aim_at(&mut self, goal: &Goal) -> Result<()> {
        let definition = &self.model.definition;
        match goal {
            _ if *goal == definition.rules().goal => {}
            Goal::State(state) if definition.is_alike_with(goal) => {
                definition.check_state(state)?;
                Arc::make_mut(&mut self.model).aim_at(state);
            }
            _ => {
                *self = Self::with_handle(
                    self.handle.for_another_puzzle(),
                    definition.clone().with_goal(goal.clone())?,
                )
            }
        }
        Ok(())
    }

    /// Roughly the memory that the solver holds between states, for a caller that keeps many solvers.
    pub fn memory_bytes(&self) -> usize {
        let table = self.in_memory.as_ref().and_then(|_| self.model.build_plan());
        self.model.memory_bytes() + table.map_or(0, |build_plan| build_plan.estimate().file_bytes as usize)
    }

    /// The shortest way from `state` to the goal. It is the same with and without a table.
    #[inline(always)]
    pub fn solve(&mut self, state: &State) -> Result<Answer> {
        self.model.definition.check_state(state)?;
        if let Some(table) = self.handle.table() {
            match self.model.look_up(table, state) {
                Ok(solution) => return Ok(Answer { source: Source::Table, solution }),
                Err(fault) if fault.is_damage() => {
                    self.handle.discard(&fault, self.model.definition.build_args())
                }
                Err(fault) => return Err(fault.in_memory()),
            }
        }
        Ok(Answer { source: Source::Search, solution: self.search(state)? })
    }

    /// Why the solver has done without its table, as the error that [`Tables::table_only`] would have caused.
    /// Each reason is returned only once.
    pub fn take_fallback(&mut self) -> Option<Error> {
        self.handle.take_fallback()
    }

    /// Answers a state without the table file.
    fn search(&mut self, state: &State) -> Result<Option<Solution>> {
        self.miss()?;
        if let Some(table) = &self.in_memory {
            return self.model.look_up(table, state).map_err(Fault::in_memory);
        }
        self.handle.check_may_search()?;
        let model = Arc::clone(&self.model);
        let rules = model.definition.rules();
        if rules.moves_commute() || rules.has_counters() {
            // Search one state at a time until that has cost as much as a table would, and then make the table.
            let is_tiny = model.group().is_ok_and(|group| graph::states(rules, group) <= TINY_STATES);
            if is_tiny
                && let Some(work_left) = LEAST_TABLE_WORK.checked_sub(self.search_work)
                && let Ok(solution) = self.solve_alone(state, work_left)?
            {
                return Ok(solution);
            }
            let table_work = model.quick_build_plan().map(BuildPlan::work);
            let most_work = table_work.map_or(u64::MAX, |work| work.saturating_sub(self.search_work));
            if let Ok(solution) = self.solve_alone(state, most_work)? {
                solution.iter().try_for_each(check_length)?;
                return Ok(solution);
            }
            if table_work.is_none() && (rules.moves_commute() || rules.can_have_table()) {
                return Err(self.past_limit("the shortest answer cannot be proven within the search limit"));
            }
        }
        if !rules.can_have_table() {
            return model.search_runs(state, &mut self.handle.meter());
        }
        model.look_up(self.table_in_memory()?, state).map_err(Fault::in_memory)
    }

    /// Solves one state with no table, where the sequence of the plays cannot matter: moves commute, or the
    /// dials are counters.
    fn solve_alone(&mut self, state: &State, most_work: u64) -> Result<Searched<Solution>> {
        let model = Arc::clone(&self.model);
        let rules = model.definition.rules();
        let solution = |counts| Solution::of_counts(counts, rules.metric);
        if rules.moves_commute() {
            return Ok(self
                .decode(state, most_work)?
                .map(|found| found.map(|optimum| solution(optimum.counts))));
        }
        let counts = self.with_budget(most_work.min(limits::DIAL_SEARCH_WORK), |budget| {
            counters::solve(rules, state, budget)
        });
        Ok(counts.map(|found| found.map(|counts| Solution::in_sequence(&solution(counts).runs(), rules))))
    }

    /// Runs `search` with a work budget of `most_work`, and adds what it uses to `search_work`.
    fn with_budget<T>(&mut self, most_work: u64, search: impl FnOnce(&mut WorkBudget) -> T) -> T {
        let mut budget = WorkBudget(most_work);
        let found = search(&mut budget);
        self.search_work = self.search_work.saturating_add(most_work - budget.0);
        found
    }

    /// Solves one state of a puzzle whose moves commute.
    pub(super) fn decode(&mut self, state: &State, most_work: u64) -> Result<Searched<Optimum>> {
        let model = Arc::clone(&self.model);
        let decoder = model.decoder()?;
        Ok(self.with_budget(most_work.min(decoder.work_limit()), |budget| {
            decoder.solve(model.offset(state), budget)
        }))
    }

    /// Notes that no table file covers a query, which is an error if only tables may answer.
    pub(super) fn miss(&mut self) -> Result<()> {
        self.handle.miss(|_| self.model.build_plan().map(|_| self.model.definition.build_args()))
    }

    pub(super) fn table_in_memory(&mut self) -> Result<&Table> {
        let table = self.in_memory.take().map_or_else(|| self.build_in_memory(), Ok)?;
        Ok(self.in_memory.insert(table))
    }

    fn build_in_memory(&self) -> Result<Table> {
        let definition = &self.model.definition;
        let group = self.model.group()?;
        let Some(build_plan) = self.model.quick_build_plan() else {
            return Err(self.past_limit("there are too many states to solve them all on the spot"));
        };
        let mut bytes = Vec::new();
        bytes.try_reserve(build_plan.estimate().file_bytes as usize).map_err(|_| Error::no_memory())?;
        let build = || {
            generate(
                build_plan,
                definition,
                Level::new(),
                Cursor::new(&mut bytes),
                &mut self.handle.meter(),
            )?;
            Table::of(Reader::new(bytes)?, &header::label(definition), definition.rules(), group)
        };
        build().map_err(Fault::in_memory)
    }

    /// The limit error that begins with `what`, and goes on to the remedy that suits this puzzle.
    pub(super) fn past_limit(&self, what: &str) -> Error {
        let definition = &self.model.definition;
        match self.model.build_plan() {
            Some(build_plan) => {
                let size = Megabytes(build_plan.estimate().file_bytes);
                Error::limit(format_args!("{what}, and a table would take up to {size}"))
                    .with(self.handle.build_remedy(definition.build_args()))
            }
            None if definition.has_stops() => {
                Error::limit(format_args!("{what}, or for a table; with stops, use fewer dials or positions"))
            }
            None => self.model.system().map_or_else(|error| error, |system| {
                let name = definition.name();
                let states = product_in_words(&system.solvable(definition.positions()));
                let solutions = counted(product_in_words(&radices(system.group().null_space())), "solution");
                Error::limit(format_args!(
                    "{what}: {name} has {states} solvable states, too many for a table, and {solutions} to each; try fewer dials or moves"
                ))
            }),
        }
    }
}

/// Refuses an answer past the limit on its length. Only a large board's can be that long.
fn check_length(solution: &Solution) -> Result<()> {
    if solution.counts.len() <= limits::MOVES || solution.length() <= limits::ANSWER_MOVES.into() {
        return Ok(());
    }
    Err(Error::limit(format_args!(
        "the shortest answer is past the limit of {} moves; use fewer cells or positions, or let any amount be one move",
        limits::ANSWER_MOVES
    )))
}
