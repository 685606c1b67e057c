//! Answers dial queries: from the table, else by search, one state at a time, else from a table made in memory.
//!
//! This file looks answers up, and `search` does without the table, within an `effort`. [`model`] holds what
//! a solver's clones share.

mod effort;
pub mod model;
mod search;

use std::io::Cursor;
use std::sync::Arc;

use fearless_simd::Level;

use crate::dials::answer::Answer;
use crate::dials::rules::{Definition, Goal, State};
use crate::dials::solve::graph;
use crate::dials::solve::graph::space::MOST_STATES;
use crate::dials::table::generate::generate;
use crate::dials::table::{Table, header};
use crate::error::{Error, Result};
use crate::progress::Megabytes;
use crate::store::{Fault, Reader};
use crate::tables::handle::TableHandle;
use crate::text::{counted, product_in_words};
use crate::{Control, Progress, Source, Tables};
pub use effort::Effort;
use model::Model;
use search::HardAnswer;
pub(crate) use search::IfUnproved;

/// Answers the states of one dial puzzle. Give each thread a clone: clones share the mapped table.
#[derive(Clone)]
pub struct Solver {
    pub(super) model: Arc<Model>,
    pub(super) handle: TableHandle<Table>,
    /// The total work of searching for single states so far, which decides when a table in memory would pay.
    pub(super) search_work: u64,
    in_memory: Option<Table>,
    /// The last answer that took long to find. Python asks again for its words and for its picture.
    last_hard: Option<Arc<HardAnswer>>,
    pub(super) effort: Effort,
    /// Whether an answer that is not proved shortest may be given.
    pub(super) is_best_effort: bool,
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
        Self {
            model: model.into(),
            handle,
            search_work: 0,
            in_memory: None,
            last_hard: None,
            effort: Effort::default(),
            is_best_effort: false,
        }
    }

    /// Reports the progress of each long job to `watcher`, which may stop it. The long jobs are surveys,
    /// draws, hard searches and making a table in memory.
    pub fn watch<C: Into<Control>>(&mut self, watcher: impl Fn(Progress) -> C + Send + Sync + 'static) {
        self.handle.watch(watcher);
    }

    /// Changes the limit on the work for one state.
    pub fn set_effort(&mut self, effort: Effort) {
        self.effort = effort;
    }

    /// Chooses what a state gets whose shortest answer cannot be proved: the best that is found, with its
    /// [`lower_bound`](Answer::lower_bound), or as at first an error.
    pub fn set_best_effort(&mut self, is_best_effort: bool) {
        self.is_best_effort = is_best_effort;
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
                let Self { effort, is_best_effort, .. } = *self;
                let aimed = definition.clone().with_goal(goal.clone())?;
                *self = Self {
                    effort,
                    is_best_effort,
                    ..Self::with_handle(self.handle.for_another_puzzle(), aimed)
                };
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
        self.solve_or(state, self.if_unproved())
    }

    /// What the user has chosen for a state whose shortest answer cannot be proved.
    #[inline(always)]
    pub(super) fn if_unproved(&self) -> IfUnproved {
        if self.is_best_effort { IfUnproved::Improve } else { IfUnproved::Offer }
    }

    /// The length of a state's shortest answer, whether or not the solver may give others.
    pub(crate) fn optimal_length(&mut self, state: &State) -> Result<Option<u64>> {
        Ok(self.solve_or(state, IfUnproved::Refuse)?.length())
    }

    #[inline(always)]
    pub(crate) fn solve_or(&mut self, state: &State, if_unproved: IfUnproved) -> Result<Answer> {
        self.model.definition.check_state(state)?;
        if let Some(table) = self.handle.table() {
            match self.model.look_up(table, state) {
                Ok(solution) => return Ok(Answer { source: Source::Table, solution, lower_bound: None }),
                Err(fault) if fault.is_damage() => {
                    self.handle.discard(&fault, self.model.definition.build_args())
                }
                Err(fault) => return Err(fault.in_memory()),
            }
        }
        self.search(state, if_unproved)
    }

    /// Why the solver has done without its table, as the error that [`Tables::table_only`] would have caused.
    /// Each reason is returned only once.
    pub fn take_fallback(&mut self) -> Option<Error> {
        self.handle.take_fallback()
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
                Error::limit(format_args!("{what}, and too many for a table; with stops, use fewer dials or positions"))
            }
            None => self.model.system().map_or_else(|error| error, |system| {
                let name = definition.name();
                let states = product_in_words(&system.solvable(definition.positions()));
                let solutions = counted(product_in_words(&system.solutions()), "solution");
                Error::limit(format_args!(
                    "{what}: {name} has {states} solvable states, too many for a table, and {solutions} to each; try fewer dials or moves"
                ))
            }),
        }
    }
}
