//! Solves dials with stops where a run costs 1: a breadth-first search from the goal whose layers are
//! one run apart. It goes only as far as it is asked to, and goes on from there for the next state.

use super::definition::rules::Rules;
use super::group::Group;
use super::table::graph::{self, Direction, Edge, Graph, Numbering};
use super::{Play, State};
use crate::error::{Error, Result};
use crate::limits;
use crate::progress::Meter;
use crate::store::Zeroed;

/// The runs to the goal and then the single plays, in one number whose order is theirs.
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

/// Every state's cost. It is kept as its complement, so that fresh memory reads as the dearest.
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
    /// The single plays, and the same undone.
    made: Vec<Edge>,
    undone: Vec<Edge>,
    costs: Costs,
    /// The states that were found last. Their costs are final.
    layer: Vec<u32>,
    /// The single plays that have been tried.
    work: u64,
}

fn past_limit() -> Error {
    Error::limit(
        "there are too many states to find the fewest runs; use fewer dials or positions, or count single moves",
    )
}

impl RunSearch {
    pub fn new(rules: &Rules, group: &Group) -> Result<Self> {
        let is_small = graph::states(rules, group) <= limits::RUN_SEARCH_STATES;
        let graph =
            Graph::new(rules, group, &Numbering::Dials).filter(|_| is_small).ok_or_else(past_limit)?;
        let mut costs =
            Costs(Zeroed::new(graph.space.states() as usize).map_err(|_| Error::out_of_memory())?);
        let layer = graph.goals(rules);
        layer.iter().for_each(|&goal| costs.set(goal, Cost(0)));
        let moving = || rules.plays().filter(|&play| graph.amounts(play).any(|amount| amount != 0));
        let made = graph.edges(moving(), Direction::Made);
        let undone = graph.edges(moving(), Direction::Undone);
        Ok(Self { graph, made, undone, costs, layer, work: 0 })
    }

    /// The runs that take a state to the goal, if any do.
    pub fn solve(&mut self, state: &State, meter: &mut Meter) -> Result<Option<Vec<Play>>> {
        let mut state = self.graph.index.of_state(state);
        meter.expect(self.graph.space.states().into());
        while self.costs.get(state) == Costs::UNKNOWN {
            if self.layer.is_empty() {
                return Ok(None);
            }
            if self.work + (self.layer.len() * self.undone.len()) as u64 > limits::STOPS_WORK_IN_MEMORY {
                return Err(past_limit());
            }
            meter.step(self.layer.len() as u64)?;
            self.find_next_layer();
        }
        let mut runs = Vec::new();
        while let Some((run, nearer)) = self.first_best_run(state) {
            runs.push(run);
            state = nearer;
        }
        Ok(Some(runs))
    }

    fn find_next_layer(&mut self) {
        let mut next = Vec::new();
        for &end in &self.layer {
            let end_cost = self.costs.get(end);
            for edge in &self.undone {
                for (plays, start) in (1..).zip(edge.run_from(end)) {
                    self.work += 1;
                    let known = self.costs.get(start);
                    // A run that ends here does no worse than one that goes through.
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
        self.work += (self.layer.len() * self.undone.len()) as u64 / 2;
        // In their own order, neighbouring states have neighbouring costs to read.
        next.sort_unstable();
        self.layer = next;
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
