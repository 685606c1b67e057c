//! The two families of puzzles, as far as the commands must tell them apart. Each also brings its
//! [`Shape`], which is how its puzzles are typed.

pub mod dials;
pub mod hourglass;

use puztab::{Attempt, Draw, Error, Picked, Report, Stats, Tables};
use serde::Serialize;

use crate::input::Shape;
use crate::output::Records;

/// How a family's puzzles are asked, and put in a table. The library's [`Report`] does the rest.
pub trait Family: Shape {
    type Solver: Clone + Send + Sync;
    type Report<'a>: Report;
    const SOLUTION_COLUMNS: &[&str];

    fn solver(&self, tables: &Tables) -> Self::Solver;
    fn ask<'a>(
        &self,
        solver: &'a mut Self::Solver,
        puzzle: &'a Self::Puzzle,
        attempt: Option<Attempt>,
    ) -> Result<Self::Report<'a>, Error>;
    fn take_fallback(solver: &mut Self::Solver) -> Option<Error>;

    /// The keys that say what was asked, for a puzzle with no report.
    fn question<'a>(&'a self, puzzle: &'a Self::Puzzle) -> impl Serialize;
    /// The columns of puzzles that were read from this many `values`.
    fn puzzle_columns(values: usize) -> Vec<String>;
    fn puzzle_cells(&self, puzzle: &Self::Puzzle, values: usize, records: &mut impl Records);
    /// How many solutions a report has. Each gets a record.
    fn solutions(report: &Self::Report<'_>) -> usize;
    fn solution_cells(report: &Self::Report<'_>, solution: usize, records: &mut impl Records);
}

/// What `stats` and `pick` need of a family besides.
pub trait Surveyed: Family {
    /// What a length counts.
    const UNIT: &str;

    fn name(&self) -> &str;
    /// A puzzle as a row that `--batch` reads.
    fn row(&self, puzzle: &Self::Puzzle) -> String;
    fn stats(&self, solver: &mut Self::Solver) -> Result<Stats<Self::Puzzle>, Error>;
    fn stats_object<'a>(&'a self, stats: &'a Stats<Self::Puzzle>) -> impl Serialize;
    fn draw(&self, solver: &mut Self::Solver, draw: &Draw) -> Result<Vec<Picked<Self::Puzzle>>, Error>;
    fn worksheet<'a>(
        solver: &'a mut Self::Solver,
        puzzles: &'a [Self::Puzzle],
    ) -> impl Iterator<Item = Result<String, Error>>;
}
