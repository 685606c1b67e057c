//! Two-objective A* over (sand, minutes left), for steps and setup. A state is visited again with more steps
//! only if that takes less setup.
//!
//! The heuristic: no wait is longer than the largest glass, so the minutes left give a lower bound on the
//! steps to come. States are taken in order of that bound on a whole plan, so only those that waste few
//! minutes on shorter waits are ever met.
//!
//! A run of the largest glass from all empty to all empty wastes nothing, and fits at any timed moment with
//! all glasses empty. So the search leaves such runs out, and adds them afterwards as *padding*: a plan that
//! has had such a moment is finished when the minutes left are whole runs. The work then does not grow with
//! the target.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::graph::{Edge, Graph, Node};
use crate::budget::{OutOfWork, WorkBudget};
use crate::hourglass::rules::{Flip, Plan, Puzzle, Run};

/// What keeping one visit takes from the work budget. Following an edge takes 1.
const VISIT_WORK: u64 = 10;

/// Why a search gave up.
pub enum Halt {
    OutOfWork,
    TooManySteps(u128),
}

impl From<OutOfWork> for Halt {
    fn from(_: OutOfWork) -> Self {
        Self::OutOfWork
    }
}

/// A search state. The timer starts as late as it can: while `left` is the whole target, a wait may be either
/// setup or the first timed one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    left: u64,
    sand: Node,
    /// Whether the plan has had a moment where padding fits, and `left` has room for a run of it.
    may_pad: bool,
}

/// One way to reach a state: its cost, and the flip and wait that led there from the `parent` visit.
#[derive(Clone, Copy)]
struct Visit {
    state: State,
    setup: u128,
    steps: u32,
    parent: u32,
    flip: Flip,
    wait: u64,
}

/// The order in which visits are expanded: by the lower bound on a whole plan's steps, then by steps so far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    bound: u128,
    steps: u32,
    /// Whether to follow the edges with a flip (two steps) or those without (one step, and only straight
    /// after the start). Their bounds differ, so they are queued apart.
    flips: bool,
}

pub struct Search {
    target: u64,
    /// A run of the largest glass.
    longest: Run,
    /// Only visits with less setup than this can still add to the front.
    setup_to_beat: u128,
    visits: Vec<Visit>,
    /// Each state's latest visit. `earlier` links each visit to the previous one of the same state.
    latest: FxHashMap<State, u32>,
    earlier: Vec<Option<u32>>,
    /// The open list of A*.
    agenda: BTreeMap<Priority, Vec<u32>>,
    pub front: Vec<Plan>,
}

impl Search {
    pub fn new(puzzle: &Puzzle, with_setup: bool) -> Self {
        let minutes = puzzle.glasses().minutes();
        let glass = (0..minutes.len()).rev().max_by_key(|&glass| minutes[glass]).unwrap_or(0);
        let mut search = Self {
            target: puzzle.target(),
            longest: Run { flip: Flip(1 << glass), wait: minutes[glass], times: 1 },
            setup_to_beat: if with_setup { u128::MAX } else { 1 },
            visits: Vec::new(),
            latest: FxHashMap::default(),
            earlier: Vec::new(),
            agenda: BTreeMap::new(),
            front: Vec::new(),
        };
        let state = search.state(search.target, Node::EMPTY, false);
        search.offer(Visit { state, setup: 0, steps: 0, parent: 0, flip: Flip::default(), wait: 0 });
        search
    }

    fn state(&self, left: u64, sand: Node, has_been_empty: bool) -> State {
        State { left, sand, may_pad: (has_been_empty || sand == Node::EMPTY) && left >= self.longest.wait }
    }

    pub fn is_complete(&self) -> bool {
        self.setup_to_beat == 0 || self.agenda.is_empty()
    }

    /// The least bound on the agenda. The front is known for all plans of fewer steps than this.
    pub fn next_steps(&self) -> u128 {
        self.agenda.first_key_value().map_or(u128::MAX, |(priority, _)| priority.bound)
    }

    /// Extends the front one bound at a time, until it is complete or `stop` says so.
    pub fn run_until(
        &mut self,
        stop: impl Fn(&Self) -> bool,
        graph: &mut Graph,
        budget: &mut WorkBudget,
    ) -> Result<(), Halt> {
        while !self.is_complete() && !stop(self) {
            let bound = self.next_steps();
            let mut arrival = None;
            if bound > u64::MAX.into() {
                return Err(Halt::TooManySteps(bound));
            }
            while let Some(priority) = self
                .agenda
                .first_entry()
                .filter(|priority| priority.key().bound == bound && self.setup_to_beat > 0)
            {
                let (Priority { flips, .. }, visits) = priority.remove_entry();
                visits
                    .into_iter()
                    .try_for_each(|visit| self.follow(visit, flips, &mut arrival, graph, budget))?;
            }
            self.front.extend(arrival.map(|last| self.plan(last, graph)));
        }
        Ok(())
    }

    /// Follows a visit's edges with a flip, or those without. An edge that ends a plan becomes the `arrival`.
    fn follow(
        &mut self,
        parent: u32,
        flips: bool,
        arrival: &mut Option<Visit>,
        graph: &mut Graph,
        budget: &mut WorkBudget,
    ) -> Result<(), OutOfWork> {
        let from = self.visits[parent as usize];
        let known = self.visits.len();
        let State { left, sand, may_pad } = from.state;
        if from.setup >= self.setup_to_beat {
            return Ok(());
        }
        // Whole runs of the largest glass finish the plan, and nothing from here does better.
        if may_pad && flips && left.is_multiple_of(self.longest.wait) {
            self.setup_to_beat = from.setup;
            *arrival = Some(from);
            return Ok(());
        }
        for &Edge { flip, wait, to } in
            graph.edges(sand, budget)?.iter().filter(|edge| edge.flip.is_empty() != flips)
        {
            let visit = |state, setup| Visit {
                state,
                setup,
                steps: from.steps + 1 + u32::from(flips),
                parent,
                flip,
                wait,
            };
            let timed = self.state(left.saturating_sub(wait), to, may_pad);
            let untimed = self.state(left, to, false);
            // A run of the largest glass from all empty is left out, to be put in at the end.
            if wait < left && (sand, wait) != (Node::EMPTY, self.longest.wait) {
                self.offer(visit(timed, from.setup));
            } else if wait == left && from.setup < self.setup_to_beat {
                self.setup_to_beat = from.setup;
                *arrival = Some(visit(timed, from.setup));
            }
            // Until the timer starts, the same wait may be setup instead.
            if flips && left == self.target {
                self.offer(visit(untimed, from.setup + u128::from(wait)));
            }
        }
        budget.spend(VISIT_WORK * (self.visits.len() - known) as u64)
    }

    /// Keeps a visit unless one of no more steps and no more setup is known.
    fn offer(&mut self, visit: Visit) {
        if visit.setup >= self.setup_to_beat {
            return;
        }
        let next = self.visits.len() as u32;
        let mut rival = self.latest.get(&visit.state).copied();
        while let Some(at) = rival {
            let known = &mut self.visits[at as usize];
            if known.setup <= visit.setup && known.steps <= visit.steps {
                return;
            }
            // A known visit of no fewer steps has not been expanded yet, so it can be replaced or disabled.
            if known.steps == visit.steps {
                *known = visit;
                return;
            }
            if known.steps > visit.steps && known.setup >= visit.setup {
                known.setup = u128::MAX;
            }
            rival = self.earlier[at as usize];
        }
        self.earlier.push(self.latest.insert(visit.state, next));
        self.visits.push(visit);
        self.schedule(next);
    }

    /// Puts a new visit on the agenda.
    fn schedule(&mut self, visit: u32) {
        let Visit { steps, state, .. } = self.visits[visit as usize];
        let fewest_waits = state.left.div_ceil(self.longest.wait);
        let bound = u128::from(steps) + 2 * u128::from(fewest_waits);
        self.agenda.entry(Priority { bound, steps, flips: true }).or_default().push(visit);
        if state.left == self.target && state.sand != Node::EMPTY {
            self.agenda.entry(Priority { bound: bound - 1, steps, flips: false }).or_default().push(visit);
        }
    }

    /// Rebuilds the plan that ends with the visit `last`, padded to use up its minutes left.
    fn plan(&self, last: Visit, graph: &Graph) -> Plan {
        let parent = |visit: &Visit| (visit.steps > 0).then(|| self.visits[visit.parent as usize]);
        let path: Vec<Visit> = std::iter::successors(Some(last), parent).collect();
        let mut padding = Some(Run { times: last.state.left / self.longest.wait, ..self.longest })
            .filter(|run| run.times > 0);
        let mut plan = Plan::default();
        for (at, visit) in path.iter().enumerate().rev() {
            let run = Run { flip: visit.flip, wait: visit.wait, times: 1 };
            if visit.state.left < self.target {
                plan.start_timer();
            }
            match path.get(at + 1) {
                Some(from) if at == 0 && (padding.is_none() || visit.state.sand != Node::EMPTY) => {
                    plan.finish(run, graph.last_flip(from.state.sand, run.flip, run.wait))
                }
                Some(_) => plan.push(run),
                None => {}
            }
            // A plan with setup also begins all empty, but that moment is not timed and so takes no padding.
            let is_timed = visit.state.left < self.target || last.setup == 0;
            if let Some(run) = padding.take_if(|_| visit.state.sand == Node::EMPTY && is_timed) {
                plan.start_timer();
                plan.push(run);
            }
        }
        plan
    }
}
