//! What the commands need from each family of puzzles, `dials` and `hourglass`. A family implements
//! [`RowFormat`] to be read, [`Family`] to be solved and printed, and [`Surveyable`] for `stats` and `pick`.

pub mod dials;
pub mod hourglass;

use puztab::dials::Grid;
use puztab::{Attempt, Distribution, Draw, Error, Picked, Report, Tables};
use serde::Serialize;

use crate::common::bar::Bar;
use crate::input::RowFormat;
use crate::output::Csv;

/// How a family's puzzles are solved and laid out as CSV or JSON. The library's [`Report`] does the rest.
pub trait Family: RowFormat {
    type Solver: Send + Sync;
    type Report<'a>: Report;
    const SOLUTION_COLUMNS: &[&str];

    fn solver(&self, tables: &Tables) -> Self::Solver;
    /// A solver for a worker thread, which never searches: whatever it cannot look up is an error.
    fn for_lookups(solver: &Self::Solver) -> Self::Solver;

    /// Solves `puzzle`, and grades `attempt` if there is one.
    fn ask<'a>(
        &self,
        solver: &'a mut Self::Solver,
        puzzle: &'a Self::Puzzle,
        attempt: Option<Attempt>,
    ) -> Result<Self::Report<'a>, Error>;
    /// Why the solver did without its table, if it did. Each reason is given only once.
    fn take_fallback(solver: &mut Self::Solver) -> Option<Error>;

    fn check_can_be_drawn(&self, _puzzle: &Self::Puzzle) -> Result<(), Error> {
        Ok(())
    }

    /// Whether each puzzle brings a board of its own size.
    fn has_mixed_sizes(&self) -> bool {
        false
    }

    /// The size of a puzzle's own board under `--grid auto`.
    fn own_size(_puzzle: &Self::Puzzle) -> Option<Grid> {
        None
    }

    /// The JSON keys that say what was asked, for a puzzle with no report.
    fn question<'a>(&'a self, puzzle: &'a Self::Puzzle) -> impl Serialize;
    /// The names of the CSV columns that hold a puzzle of this many `values`.
    fn puzzle_columns(values: usize) -> Vec<String>;
    fn puzzle_cells(&self, puzzle: &Self::Puzzle, values: usize, csv: &mut Csv);
    /// How many solutions a report has. Each gets a CSV record.
    fn solutions(report: &Self::Report<'_>) -> usize;
    fn solution_cells(report: &Self::Report<'_>, solution: usize, csv: &mut Csv);
}

/// The sample of `stats --sample`: the puzzles of any length that `pick` draws with this count and seed.
#[derive(Clone, Copy)]
pub struct Sample {
    pub count: usize,
    pub seed: u64,
}

/// What `stats` and `pick` need of a family, beyond [`Family`].
pub trait Surveyable: Family {
    /// A puzzle as the library's draws and histograms give it.
    type Drawn: Clone + Into<Self::Puzzle>;
    /// What an answer's length counts, in the singular: "move" or "step".
    const UNIT: &str;

    fn name(&self) -> &str;
    /// Shows the progress of the solver's long jobs on `bar`.
    fn watch(solver: &mut Self::Solver, bar: &Bar);
    /// A puzzle as a row that `--batch` reads.
    fn row(&self, puzzle: &Self::Puzzle) -> String;
    /// The Rubik's Clock scramble that leads to `puzzle`, if `--wca` asks for one.
    fn scramble(&self, _puzzle: &Self::Drawn) -> Result<Option<String>, Error> {
        Ok(None)
    }

    fn stats(
        &self,
        solver: &mut Self::Solver,
        sample: Option<Sample>,
    ) -> Result<Distribution<Self::Drawn>, Error>;

    fn stats_object<'a>(&'a self, stats: &'a Distribution<Self::Drawn>) -> impl Serialize;
    fn draw(&self, solver: &mut Self::Solver, draw: &Draw) -> Result<Vec<Picked<Self::Drawn>>, Error>;
}
