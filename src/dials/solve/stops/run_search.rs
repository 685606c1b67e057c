//! Solves dials with stops where a *run*, one move played one way any number of times, costs 1. A
//! breadth-first search goes out from the goal in layers that are one run apart. It stops once it has reached
//! the state that is asked for, and resumes from there for the next state.

use crate::budget::{OutOfWork, WorkBudget};
use crate::dials::rules::{Play, Rules, State};
use crate::dials::solve::graph::{self, Direction, Edge, Graph, Numbering};
use crate::dials::solve::linear::group::Group;
use crate::error::{Error, Result};
use crate::limits;
use crate::progress::Meter;
use crate::store::Zeroed;

/// Past this many plays a run reads memory that no cache holds, so each play is charged double.
const SHORT_RUN: u64 = 64;

/// A distance to the goal: runs in the high 32 bits and single plays in the low, so runs are compared first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cost(u64);

impl Cost {
    const RUN: u64 = 1 << 32;

    fn plus(self, runs: u64, plays: u64) -> Self {
        Self(self.0 + runs * Self::RUN + plays)
    }

    fn runs(self) -> u64 {
        self.0 / Self::RUN
    }
}

/// Every state's cost, stored as its complement so that zeroed memory reads as `UNKNOWN`, the most costly.
struct Costs(Zeroed<u64>);

impl Costs {
    const UNKNOWN: Cost = Cost(u64::MAX);

    fn get(&self, state: u32) -> Cost {
        Cost(!self.0[state as usize])
    }

    fn set(&mut self, state: u32, cost: Cost) {
        self.0[state as usize] = !cost.0;
    }
}

pub struct RunSearch {
    graph: Graph,
    /// The edges of the single plays, forwards for reading off an answer and undone for searching from the goal.
    made: Vec<Edge>,
    undone: Vec<Edge>,
    costs: Costs,
    /// The states that were found last. Their costs are final.
    layer: Vec<u32>,
    /// How many runs each state of `layer` is from the goal.
    runs: u64,
    /// The work that is left. Once it has run out, the next layer stays half found.
    budget: WorkBudget,
}

fn past_limit() -> Error {
    Error::limit(
        "there are too many states to search with both stops and any amount; use fewer dials or positions, or leave out any amount",
    )
}

impl RunSearch {
    pub fn memory_bytes(&self) -> usize {
        size_of_val(&self.costs.0[..]) + size_of_val(&self.layer[..])
    }

    pub fn new(rules: &Rules, group: &Group) -> Result<Self> {
        let is_small = graph::states(rules, group) <= limits::RUN_SEARCH_STATES;
        let graph =
            Graph::new(rules, group, &Numbering::Dials).filter(|_| is_small).ok_or_else(past_limit)?;
        let mut costs = Costs(Zeroed::new(graph.space.states() as usize).map_err(|_| Error::no_memory())?);
        let layer = graph.goals(rules);
        layer.iter().for_each(|&goal| costs.set(goal, Cost(0)));
        let moving = || rules.plays().filter(|&play| graph.amounts(play).any(|amount| amount != 0));
        let made = graph.edges(moving(), Direction::Made);
        let undone = graph.edges(moving(), Direction::Undone);
        Ok(Self { graph, made, undone, costs, layer, runs: 0, budget: WorkBudget(limits::RUN_SEARCH_WORK) })
    }

    /// The runs that take a state to the goal, if any do.
    pub fn solve(&mut self, state: &State, meter: &mut Meter) -> Result<Option<Vec<Play>>> {
        let mut state = self.graph.index.of_state(state);
        meter.expect(self.graph.space.states().into());
        while self.costs.get(state).runs() > self.runs {
            if self.layer.is_empty() {
                return Ok(None);
            }
            meter.step(self.layer.len() as u64)?;
            self.find_next_layer().map_err(|OutOfWork| past_limit())?;
        }
        let mut runs = Vec::new();
        while let Some((run, nearer)) = self.first_best_run(state) {
            runs.push(run);
            state = nearer;
        }
        Ok(Some(runs))
    }

    fn find_next_layer(&mut self) -> Result<(), OutOfWork> {
        // The budget is put back only on success, so that no later call goes on from a half-found layer.
        let mut budget = WorkBudget(std::mem::take(&mut self.budget.0));
        let mut next = Vec::new();
        for &end in &self.layer {
            let end_cost = self.costs.get(end);
            budget.spend(self.undone.len().div_ceil(2) as u64)?;
            for edge in &self.undone {
                for (plays, start) in (1..).zip(edge.run_from(end)) {
                    budget.spend(if plays > SHORT_RUN { 2 } else { 1 })?;
                    let known = self.costs.get(start);
                    // From states further back, a run that stops at `start` is as good as one that goes on to
                    // `end`.
                    if known <= end_cost.plus(0, plays) {
                        break;
                    }
                    if known == Costs::UNKNOWN {
                        next.push(start);
                    }
                    self.costs.set(start, known.min(end_cost.plus(1, plays)));
                }
            }
        }
        // Sorted, so that the next pass reads neighbouring costs together.
        next.sort_unstable();
        self.layer = next;
        self.runs += 1;
        self.budget = budget;
        Ok(())
    }

    /// The first run in dictionary order that begins a best answer, and where it leads. The goal has none.
    fn first_best_run(&self, state: u32) -> Option<(Play, u32)> {
        let cost = self.costs.get(state);
        self.made.iter().find_map(|edge| {
            let is_best = |&(plays, end): &(u64, u32)| {
                let rest = self.costs.get(end);
                rest.runs() < cost.runs() && rest.plus(1, plays) == cost
            };
            let (plays, end) = (1..).zip(edge.run_from(state)).find(is_best)?;
            Some((Play { times: edge.play.times * plays as i32, ..edge.play }, end))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dials::notation::definition::changes::Changes;
    use crate::dials::rules::Definition;

    #[test]
    fn work_runs_out_inside_a_layer_and_the_finished_layers_still_answer() {
        let changes = Changes {
            positions: Some(vec![200]),
            stops: true,
            reversible: true,
            any_amount: true,
            ..Changes::default()
        };
        let definition = Definition::from_moves(vec![vec![1, 0], vec![0, 1]], &changes).unwrap();
        let rules = definition.rules();
        let mut search = RunSearch::new(rules, &Group::of(rules)).unwrap();
        search.budget = WorkBudget(5000);
        let mut runs = |state: [u16; 2]| {
            search.solve(&state.into(), &mut Meter::unwatched()).map(|runs| runs.unwrap().len())
        };
        assert_eq!([runs([1, 1]), runs([0, 9]), runs([1, 1])], [Err(past_limit()), Ok(1), Err(past_limit())]);
    }
}
