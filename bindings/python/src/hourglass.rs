//! The native calls for hourglass riddles.

use std::path::PathBuf;

use puztab::hourglass::{Glasses, Puzzle, Solver};
use pyo3::prelude::*;

use crate::failure::{Result, warn_of_damage, wording};
use crate::{exchange, job};

/// One riddle with its options, read from the attributes of `_arguments.Question`.
#[derive(FromPyObject)]
pub struct Question {
    glasses: Vec<u64>,
    target: u64,
    /// The library's `Options`, in JSON.
    options: String,
    unit: String,
    check: Option<String>,
    dir: Option<PathBuf>,
}

fn with_solver<T: Send>(
    py: Python<'_>,
    dir: Option<PathBuf>,
    ask: impl FnOnce(&mut Solver) -> Result<T> + Send,
) -> Result<T> {
    job::run(py, || {
        let mut solver = Solver::new(&job::tables(dir));
        solver.watch(job::watcher);
        let answer = ask(&mut solver)?;
        warn_of_damage(solver.take_fallback())?;
        Ok(answer)
    })
}

#[pyfunction]
pub fn hourglass(py: Python<'_>, question: Question, form: &str) -> Result<String> {
    let puzzle = Puzzle::new(&question.glasses, question.target)?.in_unit(question.unit.parse()?);
    let options = exchange::parse(&question.options)?;
    with_solver(py, question.dir, |solver| {
        exchange::show(&solver.report(&puzzle, &options, question.check.as_deref(), wording)?, form)
    })
}

#[pyfunction]
pub fn times(py: Python<'_>, glasses: Vec<u64>, count: usize) -> Result<String> {
    let glasses = Glasses::new(&glasses)?;
    job::run(py, || exchange::json(&glasses.times(count)?.report(&glasses)))
}

#[pyfunction]
pub fn hourglass_stats(
    py: Python<'_>,
    max: u64,
    sample: Option<(usize, u64)>,
    dir: Option<PathBuf>,
) -> Result<String> {
    with_solver(py, dir, |solver| {
        let stats = match sample {
            Some((count, seed)) => solver.sample(max, count, seed)?,
            None => solver.distribution(max)?,
        };
        exchange::json(&stats.report(exchange::number))
    })
}

#[pyfunction]
pub fn hourglass_pick(py: Python<'_>, max: u64, draw: &str, dir: Option<PathBuf>) -> Result<Vec<Vec<u64>>> {
    let picked = with_solver(py, dir, |solver| Ok(solver.draw(max, &exchange::parse(draw)?)?))?;
    Ok(picked
        .iter()
        .map(|picked| [picked.puzzle.glasses().minutes(), &[picked.puzzle.target()]].concat())
        .collect())
}
