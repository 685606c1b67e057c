//! Answers dial queries: from the table, else directly, else from a table made in memory.

use std::io::Cursor;
use std::sync::{Arc, OnceLock};

use super::answer::Solution;
use super::direct::{Direct, Optimum};
use super::group::Group;
use super::spelling::Spelling;
use super::table::generate::Blueprint;
use super::table::{self, Table, graph};
use super::{Answer, Counts, Definition, Share, State};
use crate::error::{Error, Result};
use crate::outcome::Asked;
use crate::progress::{Allowance, Megabytes, OutOfWork};
use crate::store::{Fault, Reader};
use crate::tables::probe::Probe;
use crate::text::counted;
use crate::{Notice, Source, Tables, limits};

/// Answers the states of one dial puzzle. Give each thread a clone: clones share the mapped table.
#[derive(Clone)]
pub struct Solver {
    pub(super) puzzle: Arc<Puzzle>,
    pub(super) probe: Probe<Table>,
    pub(super) direct_work: u64,
    in_memory: Option<Table>,
}

/// What a solver knows of its puzzle. A lookup needs little of it, so the rest is worked out when first needed.
pub(super) struct Puzzle {
    pub definition: Definition,
    pub group: Arc<Group>,
    pub spelling: Spelling,
    digest: u64,
    goal_is_zero: bool,
    direct: OnceLock<Direct>,
    blueprint: OnceLock<Option<Blueprint>>,
}

impl Puzzle {
    pub fn direct(&self) -> &Direct {
        self.direct.get_or_init(|| {
            Direct::new(self.definition.rules(), &self.group, self.definition.facts.goal.is_none())
        })
    }

    /// How its table is made, if it can have one.
    fn blueprint(&self) -> Option<&Blueprint> {
        let fits = |blueprint: &Blueprint| blueprint.estimate().memory_bytes <= limits::BUILD_MEMORY;
        self.blueprint
            .get_or_init(|| Blueprint::new(self.definition.rules(), &self.group).filter(fits))
            .as_ref()
    }

    /// The same, if a solver may make the table in memory.
    pub fn quick_blueprint(&self) -> Option<&Blueprint> {
        self.blueprint().filter(|blueprint| blueprint.is_quick(self.definition.rules()))
    }

    /// A state less its goal. Only that matters where dials wrap round, so one table serves every goal.
    pub fn offset(&self, state: &State) -> State {
        self.difference(state, self.definition.facts.goal.iter().flatten().copied())
    }

    fn difference(&self, state: &State, goal: impl Iterator<Item = u16>) -> State {
        let mut offset = State::from(&state[..]);
        for ((value, goal), &positions) in offset.0.iter_mut().zip(goal).zip(self.definition.positions()) {
            *value = *value + if *value < goal { positions } else { 0 } - goal;
        }
        offset
    }

    fn look_up(&self, table: &Table, state: &State) -> Result<Option<Solution>, Fault> {
        let (rules, tariff) = (self.definition.rules(), self.definition.rules().tariff());
        if rules.has_stops() {
            return Ok(table.plays(state)?.map(|plays| Solution::in_order(plays, rules)));
        }
        if self.definition.facts.goal.is_some() {
            let mut counts = match rules.turns.len() {
                // A fixed size is cleared in place, with no call.
                moves @ ..=16 => Counts::from_buf_and_len([0; 16], moves),
                moves => Counts::from_elem(0, moves),
            };
            let is_solvable = match self.goal_is_zero {
                true => table.fill_counts(state, &mut counts)?,
                false => table.fill_counts(&self.offset(state), &mut counts)?,
            };
            return Ok(is_solvable.then(|| Solution::new(counts, tariff)));
        }
        let goals = (0..rules.positions[0])
            .map(|position| table.counts(&self.difference(state, std::iter::repeat(position))));
        let answers = goals.filter_map(Result::transpose).collect::<Result<Vec<_>, _>>()?;
        Ok(answers
            .into_iter()
            .min_by(|left, right| tariff.compare(left, right))
            .map(|counts| Solution::new(counts, tariff)))
    }
}

impl Solver {
    /// Opens the puzzle's table in `tables`, if there is one, in a time that does not depend on its size.
    pub fn new(tables: &Tables, definition: Definition) -> Self {
        let rules = definition.rules();
        let (group, mut probe) = (Arc::new(Group::new(&rules.positions, &rules.turns)), Probe::new(tables));
        if graph::states(rules, &group) <= limits::DIAL_TABLE_STATES {
            let label = table::label(&definition);
            probe.open(
                &table::stem(&label),
                |reader| Table::of(reader, &label, rules, &group),
                |_| definition.recipe(),
            );
        }
        let (spelling, digest) =
            (Spelling::new(definition.move_names(), rules.tariff()), definition.digest());
        let goal_is_zero =
            definition.facts.goal.as_ref().is_some_and(|goal| goal.iter().all(|&position| position == 0));
        let puzzle = Puzzle {
            goal_is_zero,
            definition,
            group,
            spelling,
            digest,
            direct: OnceLock::new(),
            blueprint: OnceLock::new(),
        };
        Self { puzzle: puzzle.into(), probe, direct_work: 0, in_memory: None }
    }

    /// The puzzle.
    pub fn definition(&self) -> &Definition {
        &self.puzzle.definition
    }

    /// The shortest way from `state` to the goal. It is the same with and without a table.
    pub fn solve(&mut self, state: &State) -> Result<Answer> {
        self.puzzle.definition.check_state(state)?;
        let asked = Asked::of((self.puzzle.digest, state));
        if let Some(table) = self.probe.table() {
            match self.puzzle.look_up(table, state) {
                Ok(solution) => return Ok(Answer { asked, source: Source::Table, solution }),
                Err(fault) => self.probe.discard(&fault, self.puzzle.definition.recipe()),
            }
        }
        Ok(Answer { asked, source: Source::Search, solution: self.search(state)? })
    }

    /// The share of all states that can reach the goal, if no dial has stops.
    pub fn solvable_share(&self) -> Share {
        Share(self.puzzle.direct().group.strides().into_iter().collect())
    }

    /// Why the solver has done without its table: the error that [`Tables::table_only`] would have
    /// made of it. It is given once.
    pub fn take_fallback(&mut self) -> Option<Error> {
        self.probe.take_fallback()
    }

    /// The same as [`take_fallback`](Self::take_fallback), as a notice.
    pub fn take_notice(&mut self) -> Option<Notice> {
        self.take_fallback().map(Notice::of)
    }

    fn search(&mut self, state: &State) -> Result<Option<Solution>> {
        self.miss()?;
        let puzzle = Arc::clone(&self.puzzle);
        let rules = puzzle.definition.rules();
        if self.in_memory.is_none() && !rules.has_stops() {
            // Solve directly until that has cost as much as solving every state would, and then do that.
            let table_work = puzzle.quick_blueprint().map(Blueprint::work);
            match self.solve_directly(
                state,
                table_work.map_or(u64::MAX, |work| work.saturating_sub(self.direct_work)),
            ) {
                Ok(optimum) => {
                    return Ok(optimum.map(|optimum| Solution::new(optimum.counts, rules.tariff())));
                }
                Err(OutOfWork) if table_work.is_some() => {}
                Err(OutOfWork) => {
                    return Err(
                        self.past_limit("the shortest answer cannot be proven within the search limit")
                    );
                }
            }
        }
        puzzle.look_up(self.table_in_memory()?, state).map_err(Fault::in_memory)
    }

    pub(super) fn solve_directly(
        &mut self,
        state: &State,
        most_work: u64,
    ) -> Result<Option<Optimum>, OutOfWork> {
        let direct = self.puzzle.direct();
        let budget = most_work.min(direct.allowance());
        let mut allowance = Allowance(budget);
        let found = direct.solve(&self.puzzle.offset(state), &mut allowance);
        self.direct_work = self.direct_work.saturating_add(budget - allowance.0);
        found
    }

    pub(super) fn miss(&mut self) -> Result<()> {
        self.probe.miss(|_| self.puzzle.blueprint().map(|_| self.puzzle.definition.recipe()))
    }

    pub(super) fn table_in_memory(&mut self) -> Result<&Table> {
        let table = match (self.in_memory.take(), self.puzzle.quick_blueprint()) {
            (Some(table), _) => table,
            (None, None) => {
                return Err(self.past_limit("there are too many states to solve them all on the spot"));
            }
            (None, Some(blueprint)) => {
                let (definition, mut bytes) = (&self.puzzle.definition, Vec::new());
                bytes
                    .try_reserve(blueprint.estimate().file_bytes as usize)
                    .map_err(|_| Error::out_of_memory())?;
                let (label, rules) = (table::label(definition), definition.rules());
                let generated = blueprint.generate(
                    definition,
                    fearless_simd::Level::new(),
                    Cursor::new(&mut bytes),
                    &mut self.probe.meter(),
                );
                let reader = generated.map_err(Fault::from).and_then(|()| Reader::new(bytes));
                reader
                    .and_then(|reader| Table::of(reader, &label, rules, &self.puzzle.group))
                    .map_err(Fault::in_memory)?
            }
        };
        Ok(self.in_memory.insert(table))
    }

    pub(super) fn past_limit(&self, what: &str) -> Error {
        let Puzzle { definition, group, .. } = &*self.puzzle;
        let (name, states, solutions) =
            (definition.name(), group.size(), counted(group.solutions(), "solution"));
        match self.puzzle.blueprint() {
            Some(blueprint) => {
                let size = Megabytes(blueprint.estimate().file_bytes);
                Error::limit(format_args!("{what}, and a table would take up to {size}"))
                    .with(self.probe.build(definition.recipe()))
            }
            None if definition.rules().has_stops() => {
                Error::limit(format_args!("{what}, or for a table; with stops, use fewer dials or positions"))
            }
            None => Error::limit(format_args!(
                "{what}: {name} has {states} solvable states, too many for a table, and {solutions} to each; try fewer dials or moves"
            )),
        }
    }
}
