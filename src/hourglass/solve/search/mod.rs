//! The search, for any number of glasses of any size: A* (`astar`) over a lazily built graph of sand
//! states (`graph`). It finds the front in order of rising steps, so it can stop as soon as the options'
//! answer is proven.

mod astar;
pub mod graph;

use crate::budget::WorkBudget;
use crate::error::{Error, Result};
use crate::hourglass::answer::Answer;
use crate::hourglass::rules::{Options, Plan, Prefer, Puzzle, plan};
use crate::{Remedy, Source};
use astar::{Halt, Search};
use graph::Graph;

/// The extra work budget, once the answer is proven, for learning what other options would give.
const HINT_WORK: u64 = 300_000;
/// The depth limit that is suggested where a search runs out of work.
const USUAL_DEPTH: u64 = 12;

/// The answer to a puzzle whose target is a multiple of its glasses' divisor.
pub fn solve(puzzle: &Puzzle, options: &Options, budget: &mut WorkBudget) -> Result<Answer> {
    let longest = puzzle.glasses().minutes().iter().copied().max().unwrap_or(1);
    prove(puzzle, options, budget).map_err(|halt| {
        if let Halt::TooManySteps(steps) = halt {
            return plan::too_many_steps(steps);
        }
        let error = Error::limit("no plan could be proved best within the search limit");
        // A depth limit helps only where some plan could be within it.
        let error = match options.depth {
            _ if puzzle.target().div_ceil(longest) > USUAL_DEPTH / 2 => {
                error.with(Remedy::Advice("try a target that is a sum of whole glasses"))
            }
            Some(_) => error.with(Remedy::LowerDepth),
            None if options.prefer == Prefer::Steps && !options.all => error.with(Remedy::Depth(USUAL_DEPTH)),
            None => error.with(Remedy::Depth(USUAL_DEPTH)).with(Remedy::PreferSteps),
        };
        error.with(Remedy::Advice("use fewer or smaller glasses"))
    })
}

/// Searches until the answer under `options` is proven optimal, or proven not to exist.
fn prove(puzzle: &Puzzle, options: &Options, budget: &mut WorkBudget) -> Result<Answer, Halt> {
    let mut graph = Graph::new(puzzle.glasses().minutes());
    let mut answer = Answer { measurable: true, perfect_exists: None, ..Answer::impossible(Source::Search) };
    let too_deep = |search: &Search| options.depth.is_some_and(|depth| search.next_steps() > depth.into());

    // Perfect plans are a far smaller search, and where there is one it is usually the answer.
    if options.no_setup || (options.prefer != Prefer::Steps && !options.all) {
        let mut search = Search::new(puzzle, false);
        search.run_until(too_deep, &mut graph, budget)?;
        answer.perfect_exists = search.is_complete().then_some(!search.front.is_empty());
        if let Some(plan) = search.front.pop() {
            answer.least_setup = Some(plan.cost());
            answer.plans.push(plan);
            return Ok(answer);
        }
    }

    let mut search = Search::new(puzzle, true);
    if !options.no_setup {
        let first_will_do = !options.all && options.prefer != Prefer::Time;
        let proven = |search: &Search| too_deep(search) || (first_will_do && !search.front.is_empty());
        search.run_until(proven, &mut graph, budget)?;
        answer.plans = search.front[options.choose(&search.front, Plan::cost)].into();
    }
    if search.run_until(|_| false, &mut graph, &mut WorkBudget(HINT_WORK)).is_ok() {
        answer.least_setup = search.front.last().map(Plan::cost);
        answer.perfect_exists = answer.least_setup.map(|cost| cost.setup == 0);
    }
    answer.fewest_steps = search.front.first().map(Plan::cost);
    Ok(answer)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Tables;
    use crate::hourglass::rules::replay::Replay;
    use crate::hourglass::solver::Solver;

    #[test]
    fn agrees_with_the_two_glass_sweep_under_every_option() {
        let mut sweep = Solver::new(&Tables::none());
        let usual = Options::default();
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
            let puzzles = (1..=30)
                .chain([97, 345, 10_000_000_001])
                .map(|target| Puzzle::new(&glasses, target).unwrap());
            for puzzle in puzzles.filter(|puzzle| puzzle.target() % puzzle.glasses().divisor() == 0) {
                for options in &options {
                    let found = solve(&puzzle, options, &mut WorkBudget(u64::MAX)).unwrap();
                    let known = sweep.solve(&puzzle, options).unwrap();
                    let played = found
                        .plans()
                        .iter()
                        .map(|plan| Replay::of_plan(&glasses, puzzle.target(), plan).unwrap());
                    let best: Vec<_> = known.plans().iter().map(|plan| plan.cost().into()).collect();
                    assert_eq!(played.collect::<Vec<_>>(), best, "{puzzle:?} {options:?}");
                    assert_eq!(found.least_setup(), known.least_setup(), "{puzzle:?} {options:?}");
                    assert_eq!(found.perfect_exists(), known.perfect_exists(), "{puzzle:?} {options:?}");
                }
            }
        }
    }
}
