//! What a solver and its clones know of their puzzle. A lookup needs little of it, so the rest is worked
//! out when it is first needed.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::dials::notation::answer::moves::MoveWords;
use crate::dials::rules::{Definition, Goal, State};
use crate::dials::rules::{Solution, zero_counts};
use crate::dials::solve::decoder::Decoder;
use crate::dials::solve::linear::group::Group;
use crate::dials::solve::linear::system::System;
use crate::dials::solve::stops::run_search::RunSearch;
use crate::dials::table::Table;
use crate::dials::table::build_plan::BuildPlan;
use crate::error::Error;
use crate::limits;
use crate::progress::Meter;
use crate::store::Fault;

#[derive(Clone)]
pub(crate) struct Model {
    pub definition: Definition,
    /// The group of all the moves. `None` for a large puzzle, which is solved by chasing.
    group: Option<Arc<Group>>,
    pub move_words: Arc<MoveWords>,
    /// Whether the goal is all zeros, so that a state is its own offset. Subtracting the goal regardless
    /// makes a batch of Clocks a tenth slower.
    goal_is_zero: bool,
    /// Shared with the copies that [`Self::aim_at`] has given other goals.
    worked_out: Arc<WorkedOut>,
}

/// What is made on first use.
#[derive(Default)]
struct WorkedOut {
    decoder: OnceLock<Result<Decoder, Error>>,
    build_plan: OnceLock<Option<BuildPlan>>,
    run_search: Mutex<Option<RunSearch>>,
}

fn is_zero(state: &State) -> bool {
    state.iter().fold(0, |any, position| any | position) == 0
}

impl Model {
    pub fn new(definition: Definition) -> Self {
        let rules = definition.rules();
        Self {
            group: (!definition.is_large()).then(|| Group::of(rules).into()),
            move_words: MoveWords::new(&definition).into(),
            goal_is_zero: rules.goal.state().is_some_and(is_zero),
            worked_out: Arc::default(),
            definition,
        }
    }

    /// Puts another state in place of the goal. Moves must commute, so that nothing else depends on it.
    pub fn aim_at(&mut self, goal: &State) {
        self.definition.replace_goal_state(goal);
        self.goal_is_zero = is_zero(goal);
    }

    /// Roughly the memory that the model holds: the matrices of elimination, what it keeps for each dial, and
    /// any search for the fewest runs.
    pub fn memory_bytes(&self) -> usize {
        let rules = self.definition.rules();
        let (dials, moves) = (rules.positions.len(), rules.turns.len());
        let eliminated = self.worked_out.decoder.get().and_then(|decoder| decoder.as_ref().ok());
        let group = self.group.as_deref().or(eliminated.map(|decoder| decoder.system.group()));
        let side = group.map_or(0, |group| group.positions().len() + group.orders().len());
        let run_search = self.worked_out.run_search.lock().unwrap_or_else(PoisonError::into_inner);
        16 * side * side + 64 * (dials + moves) + run_search.as_ref().map_or(0, RunSearch::memory_bytes)
    }

    /// The group of all the moves, for work on every state. It is an error for a large puzzle.
    pub fn group(&self) -> Result<&Arc<Group>, Error> {
        self.group
            .as_ref()
            .ok_or_else(|| self.definition.rules().size().too_large_for("going through every state"))
    }

    /// The decoder, which solves one state where moves commute. An error if a chase cannot make a large puzzle
    /// small.
    pub fn decoder(&self) -> Result<&Decoder, Error> {
        let rules = self.definition.rules();
        let decoder = || {
            let system = System::new(rules, self.group.as_ref(), self.definition.pressed_board())?;
            Ok(Decoder::new(rules, system))
        };
        self.worked_out.decoder.get_or_init(decoder).as_ref().map_err(Error::clone)
    }

    pub fn system(&self) -> Result<&System, Error> {
        Ok(&self.decoder()?.system)
    }

    /// How the puzzle's table is built, or `None` if it cannot have one within the limits.
    pub fn build_plan(&self) -> Option<&BuildPlan> {
        let fits = |build_plan: &BuildPlan| build_plan.estimate().memory_bytes <= limits::BUILD_MEMORY;
        self.worked_out
            .build_plan
            .get_or_init(|| BuildPlan::new(self.definition.rules(), self.group.as_ref()?).filter(fits))
            .as_ref()
    }

    /// The build plan, if the table is quick enough for a solver to make in memory.
    pub fn quick_build_plan(&self) -> Option<&BuildPlan> {
        self.build_plan().filter(|build_plan| build_plan.is_quick())
    }

    /// Solves a state where there are stops and a run costs 1. Clones share one search, and resume it in turn.
    pub fn search_runs(&self, state: &State, meter: &mut Meter) -> Result<Option<Solution>, Error> {
        let rules = self.definition.rules();
        let mut kept = self.worked_out.run_search.lock().unwrap_or_else(PoisonError::into_inner);
        let search = kept.take().map_or_else(|| RunSearch::new(rules, self.group()?), Ok)?;
        Ok(kept.insert(search).solve(state, meter)?.map(|runs| Solution::in_sequence(&runs, rules)))
    }

    /// A state's *offset*: the state less its goal. Where moves commute nothing else matters, so one table
    /// serves every goal. Under the goal "same" the offset is the state itself.
    pub fn offset(&self, state: &State) -> State {
        self.definition
            .rules()
            .goal
            .state()
            .filter(|_| !self.goal_is_zero)
            .map_or_else(|| state.clone(), |goal| self.difference(state, goal))
    }

    fn difference(&self, state: &State, goal: &State) -> State {
        let mut offset = State::zeros(state.len());
        let dials = state.iter().zip(&**goal).zip(self.definition.positions());
        for (difference, ((&value, &goal), &positions)) in offset.0.iter_mut().zip(dials) {
            *difference = value + if value < goal { positions } else { 0 } - goal;
        }
        offset
    }

    #[inline(always)]
    pub fn look_up(&self, table: &Table, state: &State) -> Result<Option<Solution>, Fault> {
        let rules = self.definition.rules();
        if !rules.moves_commute() {
            return Ok(table.plays(state)?.map(|plays| Solution::in_sequence(&plays, rules)));
        }
        match &rules.goal {
            _ if self.goal_is_zero => self.look_up_offset(table, state),
            goal => self.look_up_towards(table, state, goal),
        }
    }

    #[inline(never)]
    fn look_up_towards(&self, table: &Table, state: &State, goal: &Goal) -> Result<Option<Solution>, Fault> {
        if let Goal::State(goal) = goal {
            return self.look_up_offset(table, &self.difference(state, goal));
        }
        let rules = self.definition.rules();
        let mut solutions = Vec::new();
        for goal in goal.states(&rules.positions) {
            solutions.extend(self.look_up_offset(table, &self.difference(state, &goal))?);
        }
        Ok(solutions.into_iter().min_by(|left, right| rules.metric.compare(&left.counts, &right.counts)))
    }

    #[inline(always)]
    fn look_up_offset(&self, table: &Table, offset: &State) -> Result<Option<Solution>, Fault> {
        let rules = self.definition.rules();
        let mut counts = zero_counts(rules.turns.len());
        Ok(table.fill_counts(offset, &mut counts)?.then(|| Solution::of_counts(counts, rules.metric)))
    }
}
