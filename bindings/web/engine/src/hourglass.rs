//! Hourglass riddles for the page. Numbers are sent as text, since they may pass 2^53.

use puztab::hourglass::{Instruction, Options, Plan, Puzzle, Solver};
use puztab::text::whole_number;
use puztab::{Remedy, Tables};
use serde::Serialize;

use crate::Refusal;

#[derive(Serialize)]
struct Line {
    number: String,
    action: String,
    /// The glasses that it turns over.
    flipped: Vec<usize>,
    timer: Option<String>,
    sand: Vec<String>,
}

#[derive(Serialize)]
struct Way {
    cost: String,
    notation: String,
    lines: Vec<Line>,
}

#[derive(Serialize)]
pub struct Measured {
    task: String,
    glasses: Vec<String>,
    /// Why there is no plan.
    reason: Option<String>,
    /// The front, fewest steps first.
    plans: Vec<Way>,
    /// The place in it of the default answer.
    preferred: usize,
}

pub fn solve(minutes: &[String]) -> Result<Measured, Refusal> {
    let mut glasses = minutes.iter().map(|text| whole_number(text)).collect::<Result<Vec<u64>, _>>()?;
    let target = glasses.pop().unwrap_or(0);
    let puzzle = Puzzle::new(&glasses, target)?;
    let mut solver = Solver::new(&Tables::none());
    let mut options = Options::default();
    let usual = solver.report(&puzzle, &options, None, Remedy::to_string)?;
    options.all = true;
    // The whole front may be past the search's limit where its default plan is not.
    let front = solver.solve(&puzzle, &options).unwrap_or_else(|_| usual.answer().clone());
    let way = |plan: &Plan| Way {
        cost: plan.cost().to_string(),
        notation: plan.to_string(),
        lines: plan.instructions(&puzzle).into_iter().map(line).collect(),
    };
    let preferred = usual.answer().plans().first().map(Plan::cost);
    Ok(Measured {
        task: puzzle.to_string(),
        glasses: glasses.iter().map(u64::to_string).collect(),
        reason: usual.reason(),
        preferred: front.plans().iter().position(|plan| Some(plan.cost()) == preferred).unwrap_or(0),
        plans: front.plans().iter().map(way).collect(),
    })
}

fn line(Instruction { number, action, flip, timer, sand, .. }: Instruction) -> Line {
    Line {
        number,
        action,
        flipped: flip.glasses().collect(),
        timer: timer.map(|timer| timer.to_string()),
        sand: sand.iter().map(u64::to_string).collect(),
    }
}
