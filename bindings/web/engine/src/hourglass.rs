//! Hourglass riddles for the page. Numbers are sent as text, since they may pass 2^53.

use puztab::hourglass::{Instruction, Options, Plan, Puzzle, Solver};
use puztab::text::whole_minutes;
use puztab::{Remedy, Tables};
use serde::Serialize;

use crate::Refusal;

/// The page steps through at most this many rounds of a repeat, and then jumps to its end.
const MOST_ROUNDS: usize = 200;

/// One numbered instruction of a plan: the library's [`Instruction`], as the page gets it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Line {
    number: String,
    action: String,
    /// The glasses that this step turns over.
    flipped: Vec<usize>,
    /// The timer after this step, if it has started.
    timer: Option<String>,
    /// The sand on top of each glass after this step.
    sand: Vec<String>,
    /// For a repeat, the steps of its first rounds.
    rounds: Vec<Vec<Line>>,
    has_more_rounds: bool,
}

/// One plan: its cost in words, its notation and its instructions.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Way {
    cost: String,
    notation: String,
    lines: Vec<Line>,
}

/// A riddle, with its best plan or the reason that it has none.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Measured {
    task: String,
    /// The target with its unit, such as `27 minutes`.
    target: String,
    glasses: Vec<String>,
    /// Why there is no plan.
    reason: Option<String>,
    /// The best plan under the default options.
    best: Option<Way>,
}

/// The riddle whose glasses, and then target, are typed in `times`.
pub fn read(times: &[String], unit: &str) -> Result<Puzzle, Refusal> {
    let mut glasses = times.iter().map(|text| whole_minutes(text)).collect::<Result<Vec<u64>, _>>()?;
    let target = glasses.pop().unwrap_or(0);
    Ok(Puzzle::new(&glasses, target)?.in_unit(unit.parse()?))
}

pub fn measure(puzzle: &Puzzle) -> Result<Measured, Refusal> {
    let options = Options::default();
    let mut solver = Solver::new(&Tables::none());
    let report = solver.report(puzzle, &options, None, Remedy::to_string)?;
    Ok(Measured {
        task: puzzle.to_string(),
        target: puzzle.glasses().unit().in_words(puzzle.target()),
        glasses: puzzle.glasses().minutes().iter().map(u64::to_string).collect(),
        reason: report.reason(),
        best: report.answer().plans().first().map(|plan| way(plan, puzzle)),
    })
}

/// The front, fewest steps first: the plans that no other beats on both steps and setup. Finding it may pass
/// the search's limit even where finding the best plan does not.
pub fn front(puzzle: &Puzzle) -> Result<Vec<Way>, Refusal> {
    let mut options = Options::default();
    options.all = true;
    let answer = Solver::new(&Tables::none()).solve(puzzle, &options)?;
    Ok(answer.plans().iter().map(|plan| way(plan, puzzle)).collect())
}

fn way(plan: &Plan, puzzle: &Puzzle) -> Way {
    Way {
        cost: plan.cost().in_words(puzzle.glasses().unit()),
        notation: plan.to_string(),
        lines: plan.instructions(puzzle).into_iter().map(line).collect(),
    }
}

fn line(instruction: Instruction) -> Line {
    let rounds =
        instruction.rounds().take(MOST_ROUNDS).map(|round| round.into_iter().map(line).collect()).collect();
    let has_more_rounds = instruction.rounds().nth(MOST_ROUNDS).is_some();
    let Instruction { number, action, flip, timer, sand, .. } = instruction;
    Line {
        rounds,
        has_more_rounds,
        number,
        action,
        flipped: flip.glasses().collect(),
        timer: timer.map(|timer| timer.to_string()),
        sand: sand.iter().map(u64::to_string).collect(),
    }
}
