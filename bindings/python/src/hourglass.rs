//! Hourglass puzzles.

use std::path::PathBuf;

use puztab::hourglass::{Glasses, Options, Prefer, Puzzle, Solver};
use pyo3::prelude::*;

use crate::failure::{Failure, Result, warn_of_damage, wording};
use crate::wanted::{Sample, Wanted};
use crate::{job, view};

#[derive(FromPyObject)]
pub struct Question {
    glasses: Vec<u64>,
    target: u64,
    depth: Option<u64>,
    prefer: String,
    no_setup: bool,
    all: bool,
    check: Option<String>,
    dir: Option<PathBuf>,
}

impl Question {
    fn options(&self) -> Result<Options> {
        let mut options = Options::default();
        options.depth = self.depth;
        options.no_setup = self.no_setup;
        options.all = self.all;
        options.prefer = match self.prefer.as_str() {
            "perfect" => Prefer::Perfect,
            "time" => Prefer::Time,
            "steps" => Prefer::Steps,
            other => {
                return Err(Failure::input(format!(
                    "prefer is \"perfect\", \"time\" or \"steps\", not {other:?}"
                )));
            }
        };
        Ok(options)
    }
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
pub fn hourglass(py: Python<'_>, question: Question, view: &str) -> Result<String> {
    let puzzle = Puzzle::new(&question.glasses, question.target)?;
    let options = question.options()?;
    with_solver(py, question.dir, |solver| {
        view::show(&solver.report(&puzzle, &options, question.check.as_deref(), wording)?, view)
    })
}

#[pyfunction]
pub fn times(py: Python<'_>, glasses: Vec<u64>, count: usize) -> Result<String> {
    let glasses = Glasses::new(&glasses)?;
    job::run(py, || view::json(&glasses.times(count)?.report(&glasses)))
}

#[pyfunction]
pub fn hourglass_stats(
    py: Python<'_>,
    max: u64,
    sample: Option<Sample>,
    dir: Option<PathBuf>,
) -> Result<String> {
    with_solver(py, dir, |solver| {
        let stats = match sample {
            Some(Sample { count, seed }) => solver.sample(max, count, seed)?,
            None => solver.distribution(max)?,
        };
        view::json(&stats.report(view::number))
    })
}

#[pyfunction]
pub fn hourglass_pick(
    py: Python<'_>,
    max: u64,
    wanted: Wanted,
    dir: Option<PathBuf>,
) -> Result<Vec<Vec<u64>>> {
    let picked = with_solver(py, dir, |solver| Ok(solver.draw(max, &wanted.into())?))?;
    Ok(picked
        .iter()
        .map(|picked| [picked.puzzle.glasses().minutes(), &[picked.puzzle.target()]].concat())
        .collect())
}
