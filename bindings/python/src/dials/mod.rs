//! The native calls for dial puzzles. `rules` loads a puzzle and reads its states, and this file solves them.

mod rules;

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use puztab::Attempt;
use puztab::dials::{Definition, Effort, Goal, Script, Solver, State};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::failure::{Failure, Result, warn_of_damage};
use crate::{exchange, job};
use rules::Given;
pub use rules::{Rules, are_pairs, decode};

#[pyclass(frozen, module = "puztab._puztab")]
pub struct Dials {
    rules: Py<Rules>,
    /// Solvers not in use. Each call takes or makes its own, so threads that share a puzzle never wait.
    idle: Mutex<Vec<Solver>>,
    dir: Option<PathBuf>,
    effort: Effort,
}

impl Dials {
    /// Has `ask` use a solver that is aimed at `goal`, or else at the puzzle's own.
    fn with_solver<T: Send>(
        &self,
        py: Python<'_>,
        goal: Option<Goal>,
        ask: impl FnOnce(&mut Solver) -> Result<T> + Send,
    ) -> Result<T> {
        let goal = goal.map_or_else(|| self.rules.get().definition().map(Definition::goal), Ok)?;
        // The lock is only ever taken with the GIL, so that no fork finds it held.
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let mut solver = idle().pop();
        let outcome = job::run(py, || {
            let solver = solver.get_or_insert_with(|| {
                let mut solver = self.rules.get().solver(&job::tables(self.dir.clone()));
                solver.watch(job::watcher);
                solver
            });
            solver.aim_at(&goal)?;
            solver.set_effort(self.effort);
            solver.set_best_effort(false);
            let answer = ask(solver)?;
            warn_of_damage(solver.take_fallback())?;
            Ok(answer)
        });
        idle().extend(solver);
        outcome
    }
}

/// Solves each row of `states`, an array of 16-bit positions. Returns the lengths and the counts as arrays of
/// 32-bit integers, with -1 and zeros for an impossible state. All are native-endian bytes.
fn solve_rows(solver: &mut Solver, states: &[u8]) -> Result<[Vec<u8>; 2]> {
    let dials = solver.definition().positions().len();
    let moves = solver.definition().move_count();
    let rows = states.chunks_exact(2 * dials);
    let mut lengths = room_for(rows.len())?;
    let mut counts = room_for(rows.len().saturating_mul(moves))?;
    let mut stride = 1;
    let mut next_check = 0;
    let mut checked = Instant::now();
    for (number, row) in rows.enumerate() {
        // Reading the time costs as much as a lookup, so checks are spaced out while rows are quick.
        if number == next_check {
            job::check_signals()?;
            stride = if checked.elapsed() < job::SIGNAL_INTERVAL / 64 { 2 * stride } else { 1 };
            next_check = number + stride;
            checked = Instant::now();
        }
        let state: State = row.as_chunks().0.iter().map(|&position| u16::from_ne_bytes(position)).collect();
        let answer = solver.solve(&state).map_err(|error| Failure::at(&error, &format!("row {number}: ")))?;
        lengths.extend(answer.length().map_or(-1, |length| length as i32).to_ne_bytes());
        match answer.counts() {
            Some(found) => counts.extend_from_slice(bytemuck::cast_slice(found)),
            None => counts.resize(counts.len() + 4 * moves, 0),
        }
    }
    Ok([lengths, counts])
}

/// An empty buffer for this many 32-bit integers. Too many raise `MemoryError`, rather than abort Python.
fn room_for(integers: usize) -> PyResult<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(integers.saturating_mul(4)).map_err(|_| {
        PyMemoryError::new_err("the answers do not fit in memory; solve fewer states at once")
    })?;
    Ok(bytes)
}

#[pymethods]
impl Dials {
    #[new]
    fn new(rules: Py<Rules>, dir: Option<PathBuf>, effort: f64) -> Result<Self> {
        Ok(Self { rules, idle: Mutex::default(), dir, effort: effort.try_into()? })
    }

    fn report(
        &self,
        py: Python<'_>,
        state: Given,
        check: Option<&str>,
        script: Option<&str>,
        search: (f64, bool),
        form: &str,
    ) -> Result<String> {
        let (typed, goal) = self.rules.get().read(&state)?;
        let script = script.map(|name| if name == "counts" { Script::Counts } else { Script::Twizzle });
        self.with_solver(py, goal, |solver| {
            let (effort, is_best_effort) = search;
            solver.set_effort(effort.try_into()?);
            solver.set_best_effort(is_best_effort);
            let mut report =
                if check.is_some() { solver.report_to_judge(&typed) } else { solver.report_on(&typed) }?;
            script.map(|script| report.write_in(script)).transpose()?;
            if let Some(attempt) = check {
                report.judge(Attempt::Lenient(attempt));
            }
            exchange::show(&report, form)
        })
    }

    fn explain(&self, py: Python<'_>, state: Option<Given>, form: &str) -> Result<String> {
        let (typed, goal) = state.map(|state| self.rules.get().read(&state)).transpose()?.unzip();
        let state = typed.as_ref().map(|typed| &typed.state);
        let explanation = self.with_solver(py, goal.flatten(), |solver| Ok(solver.explain(state)?))?;
        if form == "text" { Ok(explanation.to_string()) } else { exchange::json(&explanation) }
    }

    fn stats(&self, py: Python<'_>, sample: Option<(usize, u64)>) -> Result<String> {
        self.with_solver(py, None, |solver| {
            let stats = match sample {
                Some((count, seed)) => solver.sample(count, seed)?,
                None => solver.distribution()?,
            };
            exchange::json(&stats.report(solver.definition(), exchange::number))
        })
    }

    fn pick_scrambles(&self, py: Python<'_>, draw: &str) -> Result<Vec<String>> {
        self.with_solver(py, None, |solver| {
            Script::Wca.check_suits(solver.definition())?;
            let picked = solver.draw(&exchange::parse(draw)?)?;
            picked.iter().map(|picked| Ok(solver.definition().scramble(&picked.puzzle)?)).collect()
        })
    }

    fn pick(&self, py: Python<'_>, draw: &str) -> Result<Vec<Vec<u16>>> {
        let picked = self.with_solver(py, None, |solver| Ok(solver.draw(&exchange::parse(draw)?)?))?;
        Ok(picked.iter().map(|picked| picked.puzzle.to_vec()).collect())
    }

    fn solve_many<'py>(&self, py: Python<'py>, states: &[u8]) -> Result<Vec<Bound<'py, PyByteArray>>> {
        let arrays = self.with_solver(py, None, |solver| solve_rows(solver, states))?;
        let copy = |bytes: Vec<u8>| {
            PyByteArray::new_with(py, bytes.len(), |array| {
                array.copy_from_slice(&bytes);
                Ok(())
            })
        };
        Ok(arrays.into_iter().map(copy).collect::<PyResult<_>>()?)
    }
}
