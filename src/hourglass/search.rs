//! The sparse search, for any glasses of any size: breadth first by steps over (sand, minutes
//! timed), where a state is met again only if that takes less setup. It finds the front in order
//! of rising steps, so it can stop as soon as the options' answer is proven.

use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::graph::{Allowance, Edge, Graph, Node, OutOfWork};
use super::{Answer, Flip, Options, Plan, Prefer, Puzzle, Run};
use crate::error::{Error, Result};
use crate::{Source, limits};

/// The work allowed, once the answer is proven, for learning what other options would give.
const HINT_WORK: u64 = 300_000;
const VISIT_WORK: usize = 10;

/// The answer to a puzzle whose target is a multiple of its glasses' divisor.
pub fn solve(puzzle: &Puzzle, options: &Options) -> Result<Answer> {
    prove(puzzle, options).map_err(|OutOfWork| {
        let help = match options.depth {
            Some(_) => "try a smaller -d",
            None if options.prefer == Prefer::Steps && !options.all => "try a depth limit such as -d 12",
            None => "try a depth limit such as -d 12, or --prefer steps without --all",
        };
        Error::limit(format_args!(
            "no plan could be proven best within the search limit; {help}, or fewer or smaller glasses"
        ))
    })
}

fn prove(puzzle: &Puzzle, options: &Options) -> Result<Answer, OutOfWork> {
    let mut graph = Graph::new(puzzle.glasses().minutes());
    let mut allowance = Allowance(limits::HOURGLASS_SEARCH_WORK);
    let mut answer = Answer { measurable: true, perfect_exists: None, ..Answer::impossible(Source::Search) };
    let too_deep = |search: &Search| !options.allows_steps(search.steps + 1);

    // Perfect plans are a far smaller search, and where there is one it is usually the answer.
    if options.no_setup || (options.prefer != Prefer::Steps && !options.all) {
        let mut search = Search::new(puzzle.target(), false);
        search.run_until(too_deep, &mut graph, &mut allowance)?;
        answer.perfect_exists = search.is_complete().then_some(!search.front.is_empty());
        if let Some(plan) = search.front.pop() {
            answer.least_setup = Some(plan.cost());
            answer.plans.push(plan);
            return Ok(answer);
        }
    }

    let mut search = Search::new(puzzle.target(), true);
    if !options.no_setup {
        let first_will_do = !options.all && options.prefer != Prefer::Time;
        let proven = |search: &Search| too_deep(search) || (first_will_do && !search.front.is_empty());
        search.run_until(proven, &mut graph, &mut allowance)?;
        answer.plans = search.front[options.choose(&search.front, Plan::cost)].into();
    }
    if search.run_until(|_| false, &mut graph, &mut Allowance(HINT_WORK)).is_ok() {
        answer.least_setup = search.front.last().map(Plan::cost);
        answer.perfect_exists = answer.least_setup.map(|cost| cost.setup == 0);
    }
    answer.fewest_steps = search.front.first().map(Plan::cost);
    Ok(answer)
}

/// The timer counts as started at the last moment that it can be: while `timed` is 0, a wait may
/// go to the setup or be the first timed one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    sand: Node,
    timed: u64,
}

/// A way to reach a state.
#[derive(Clone, Copy)]
struct Visit {
    state: State,
    setup: u128,
    parent: u32,
    flip: Flip,
    wait: u64,
}

struct Search {
    target: u64,
    /// Only visits with less setup than this can still add to the front.
    setup_to_beat: u128,
    visits: Vec<Visit>,
    /// Each state's visit of least setup.
    best: FxHashMap<State, u32>,
    /// The front is known up to this many steps.
    steps: u64,
    /// The visits of `steps` steps, and those of one fewer.
    last_layer: Range<usize>,
    layer_before: Range<usize>,
    front: Vec<Plan>,
}

impl Search {
    fn new(target: u64, with_setup: bool) -> Self {
        let state = State { sand: Node::EMPTY, timed: 0 };
        Self {
            target,
            setup_to_beat: if with_setup { u128::MAX } else { 1 },
            visits: vec![Visit { state, setup: 0, parent: 0, flip: Flip::default(), wait: 0 }],
            best: FxHashMap::from_iter([(state, 0)]),
            steps: 0,
            last_layer: 0..1,
            layer_before: 0..0,
            front: Vec::new(),
        }
    }

    fn is_complete(&self) -> bool {
        self.setup_to_beat == 0 || (self.last_layer.is_empty() && self.layer_before.is_empty())
    }

    fn run_until(
        &mut self,
        stop: impl Fn(&Self) -> bool,
        graph: &mut Graph,
        allowance: &mut Allowance,
    ) -> Result<(), OutOfWork> {
        while !self.is_complete() && !stop(self) {
            self.add_layer(graph, allowance)?;
        }
        Ok(())
    }

    fn add_layer(&mut self, graph: &mut Graph, allowance: &mut Allowance) -> Result<(), OutOfWork> {
        let layer = self.visits.len();
        let mut arrival: Option<Visit> = None;
        for parent in self.layer_before.clone().chain(self.last_layer.clone()) {
            let from = self.visits[parent];
            // A flip and a wait are two steps; a wait straight after the start is one.
            let flips = self.layer_before.contains(&parent);
            if from.setup >= self.setup_to_beat || !(flips || from.state.timed == 0) {
                continue;
            }
            let known = self.visits.len();
            for &Edge { flip, wait, to } in graph.edges(from.state.sand, allowance)? {
                if flip.is_empty() == flips {
                    continue;
                }
                let visit = |timed, setup| Visit {
                    state: State { sand: to, timed },
                    setup,
                    parent: parent as u32,
                    flip,
                    wait,
                };
                let left = self.target - from.state.timed;
                if wait < left {
                    self.offer(visit(from.state.timed + wait, from.setup), layer);
                } else if wait == left && from.setup < self.setup_to_beat {
                    self.setup_to_beat = from.setup;
                    arrival = Some(visit(self.target, from.setup));
                }
                if flips && from.state.timed == 0 {
                    self.offer(visit(0, from.setup + u128::from(wait)), layer);
                }
            }
            allowance.spend(VISIT_WORK * (self.visits.len() - known))?;
        }
        self.front.extend(arrival.map(|last| self.plan(last)));
        self.layer_before = std::mem::replace(&mut self.last_layer, layer..self.visits.len());
        self.steps += 1;
        Ok(())
    }

    /// Keeps a visit unless one of no more steps and no more setup is known.
    fn offer(&mut self, visit: Visit, layer: usize) {
        if visit.setup >= self.setup_to_beat {
            return;
        }
        let next = self.visits.len() as u32;
        match self.best.entry(visit.state) {
            Entry::Vacant(slot) => drop(slot.insert(next)),
            Entry::Occupied(mut slot) => {
                let known = *slot.get() as usize;
                if self.visits[known].setup <= visit.setup {
                    return;
                }
                if known >= layer {
                    self.visits[known] = visit;
                    return;
                }
                slot.insert(next);
            }
        }
        self.visits.push(visit);
    }

    fn plan(&self, last: Visit) -> Plan {
        let parent = |visit: &&Visit| (visit.parent > 0).then(|| &self.visits[visit.parent as usize]);
        let path: Vec<&Visit> = std::iter::successors(Some(&last), parent).collect();
        let mut plan = Plan::default();
        for visit in path.into_iter().rev() {
            if visit.state.timed > 0 {
                plan.start_timer();
            }
            plan.push(Run { flip: visit.flip, wait: visit.wait, times: 1 });
        }
        plan
    }
}

#[cfg(test)]
mod tests {
    use super::super::replay::Replay;
    use super::*;
    use crate::Tables;
    use crate::hourglass::{Cost, Solver};

    #[test]
    fn agrees_with_the_two_glass_sweep_under_every_option() {
        let (mut sweep, usual) = (Solver::new(&Tables::none()), Options::default());
        let options = [
            usual,
            Options { all: true, ..usual },
            Options { prefer: Prefer::Time, ..usual },
            Options { prefer: Prefer::Steps, ..usual },
            Options { no_setup: true, ..usual },
            Options { depth: Some(11), ..usual },
            Options { depth: Some(12), prefer: Prefer::Time, ..usual },
            Options { depth: Some(8), no_setup: true, all: true, ..usual },
        ];
        for glasses in (1..=14).flat_map(|a| (1..=14).map(move |b| [a, b])) {
            let puzzles = (1..=30).map(|target| Puzzle::new(&glasses, target).unwrap());
            for puzzle in puzzles.filter(|puzzle| puzzle.target() % puzzle.glasses().divisor() == 0) {
                for options in &options {
                    let (found, known) =
                        (solve(&puzzle, options).unwrap(), sweep.solve(&puzzle, options).unwrap());
                    let played = found
                        .plans()
                        .iter()
                        .map(|plan| Replay::of_plan(&glasses, puzzle.target(), plan).unwrap());
                    let best: Vec<Cost> = known.plans().iter().map(Plan::cost).collect();
                    assert_eq!(played.collect::<Vec<_>>(), best, "{puzzle:?} {options:?}");
                    assert_eq!(found.least_setup(), known.least_setup(), "{puzzle:?} {options:?}");
                    assert_eq!(found.perfect_exists(), known.perfect_exists(), "{puzzle:?} {options:?}");
                }
            }
        }
    }
}
