//! The two families of puzzles, as far as the commands must tell them apart. Each also brings its
//! [`RowFormat`], which is how its puzzles are typed.

pub mod dials;
pub mod hourglass;

use puztab::dials::Grid;
use puztab::{Attempt, Distribution, Draw, Error, Picked, Report, Tables};
use serde::Serialize;

use crate::common::bar::Bar;
use crate::input::RowFormat;
use crate::output::Csv;

/// How a family's puzzles are asked, and put in a table. The library's [`Report`] does the rest.
pub trait Family: RowFormat {
    type Solver: Send + Sync;
    type Report<'a>: Report;
    const SOLUTION_COLUMNS: &[&str];

    fn solver(&self, tables: &Tables) -> Self::Solver;
    /// A solver for a helper: it fails whatever it cannot look up.
    fn for_lookups(solver: &Self::Solver) -> Self::Solver;

    fn ask<'a>(
        &self,
        solver: &'a mut Self::Solver,
        puzzle: &'a Self::Puzzle,
        attempt: Option<Attempt>,
    ) -> Result<Self::Report<'a>, Error>;
    fn take_fallback(solver: &mut Self::Solver) -> Option<Error>;

    fn check_can_be_drawn(&self, _puzzle: &Self::Puzzle) -> Result<(), Error> {
        Ok(())
    }

    /// Whether each puzzle brings a board of its own size.
    fn has_mixed_sizes(&self) -> bool {
        false
    }

    fn own_size(_puzzle: &Self::Puzzle) -> Option<Grid> {
        None
    }

    /// The keys that say what was asked, for a puzzle with no report.
    fn question<'a>(&'a self, puzzle: &'a Self::Puzzle) -> impl Serialize;
    /// The columns of puzzles that were read from this many `values`.
    fn puzzle_columns(values: usize) -> Vec<String>;
    fn puzzle_cells(&self, puzzle: &Self::Puzzle, values: usize, csv: &mut Csv);
    /// How many solutions a report has. Each gets a record.
    fn solutions(report: &Self::Report<'_>) -> usize;
    fn solution_cells(report: &Self::Report<'_>, solution: usize, csv: &mut Csv);
}

/// The puzzles that `pick` would draw, of any length.
#[derive(Clone, Copy)]
pub struct Sample {
    pub count: usize,
    pub seed: u64,
}

/// What `stats` and `pick` need of a family besides.
pub trait Surveyable: Family {
    /// A puzzle as the library gives it.
    type Drawn: Clone + Into<Self::Puzzle>;
    /// What a length counts.
    const UNIT: &str;

    fn name(&self) -> &str;
    /// Has the bar follow the solver's long jobs.
    fn watch(solver: &mut Self::Solver, bar: &Bar);
    /// A puzzle as a row that `--batch` reads.
    fn row(&self, puzzle: &Self::Puzzle) -> String;
    /// The scramble that leaves a puzzle, if it is to be written as one.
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
