//! What the commands need from each family of puzzles, `dials` and `hourglass`. A family implements
//! [`RowFormat`] to be read, [`Family`] to be solved and printed, and [`Surveyable`] for `stats` and `pick`.

pub mod dials;
pub mod hourglass;

use std::borrow::Cow;

use puztab::{Attempt, Distribution, Draw, Error, Picked, Report, Tables};
use serde::Serialize;

use crate::common::bar::Bar;
use crate::common::failure::{Exit, Failure};
use crate::input::{Cell, Record, RowFormat};
use crate::output::Csv;

/// How a family's puzzles are solved and laid out as CSV or JSON. The library's [`Report`] does the rest.
pub trait Family: RowFormat {
    type Report<'a>: Report;
    const SOLUTION_COLUMNS: &[&str];

    fn workspace(&self, tables: &Tables) -> Self::Workspace;
    /// A workspace for a worker thread, which never searches: whatever it cannot look up is an error.
    fn for_worker(workspace: &Self::Workspace) -> Self::Workspace;
    /// Takes over what the rows that a `worker` has read have shown, which later rows must follow.
    fn follow(_workspace: &mut Self::Workspace, _worker: &Self::Workspace) {}

    /// Solves `puzzle`, and grades `attempt` if there is one.
    fn ask<'a>(
        &self,
        workspace: &'a mut Self::Workspace,
        puzzle: &'a Self::Puzzle,
        attempt: Option<Attempt>,
    ) -> Result<Self::Report<'a>, Error>;
    /// Why the last solver did without its table, if it did. Each reason is given only once.
    fn take_fallback(workspace: &mut Self::Workspace) -> Option<Error>;

    /// Whether a solution may be given that is not proved the best.
    fn gives_unproved(&self) -> bool {
        false
    }

    fn check_can_be_drawn(&self, _puzzle: &Self::Puzzle) -> Result<(), Error> {
        Ok(())
    }

    /// The JSON keys that say what was asked, for a puzzle with no report.
    fn question<'a>(&'a self, puzzle: &'a Self::Puzzle) -> impl Serialize;
    /// The number of values that a puzzle needs CSV columns for, where that varies.
    fn width_of(_puzzle: &Self::Puzzle) -> usize {
        0
    }
    /// The names of the CSV columns that hold a puzzle of this many `values`.
    fn puzzle_columns(values: usize) -> Vec<String>;
    fn puzzle_cells(&self, puzzle: &Self::Puzzle, values: usize, csv: &mut Csv);
    /// A row's `cell` for `rule`, as CSV must have it to read back as the same puzzle.
    fn rule_cell<'a>(&self, _puzzle: &Self::Puzzle, _rule: &str, cell: &'a Cell) -> Cow<'a, str> {
        cell.text().into()
    }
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
    type Drawn: Clone;
    /// What an answer's length counts, in the singular: "move" or "step".
    const UNIT: &str;

    fn name(&self) -> &str;
    /// Shows the progress of the solver's long jobs on `bar`.
    fn watch(workspace: &mut Self::Workspace, bar: &Bar);
    /// A puzzle that has been drawn, as the command would ask it.
    fn pose(&self, drawn: Self::Drawn) -> Self::Puzzle;
    /// A puzzle as a row that `--batch` reads.
    fn row(&self, puzzle: &Self::Puzzle) -> String;
    /// The Rubik's Clock scramble that leads to `puzzle`, if `--wca` asks for one.
    fn scramble(&self, _puzzle: &Self::Drawn) -> Result<Option<String>, Error> {
        Ok(None)
    }

    fn stats(
        &self,
        workspace: &mut Self::Workspace,
        sample: Option<Sample>,
    ) -> Result<Distribution<Self::Drawn>, Error>;
    fn stats_object<'a>(&'a self, stats: &'a Distribution<Self::Drawn>) -> impl Serialize;
    fn draw(&self, workspace: &mut Self::Workspace, draw: &Draw) -> Result<Vec<Picked<Self::Drawn>>, Error>;
}

/// The failure of a row whose `rule` is not the one that `flag` has given.
fn differs(rule: &str, flag: &str) -> Failure {
    Failure::input(format_args!(
        "the row's {rule} differs from the command's {flag}; leave out one of the two"
    ))
}

/// Adds the offer of `--rename` to the failure of a row that states rules, since a column of that name may
/// mean something else.
fn offering_rename(failure: Failure, record: Record) -> Failure {
    let stated = record.header.rules.iter().filter(|&&(_, column)| !record.cell(column).text().is_empty());
    let headings = stated.filter_map(|&(_, column)| record.header.headings.get(column));
    let renames = Vec::from_iter(headings.map(|heading| format!("{heading}=own_{heading}")));
    if failure.exit != Exit::BadInput || renames.is_empty() {
        return failure;
    }
    Failure::input(format_args!(
        "{failure}; if the column is not meant as a rule, rename it, as in --rename {}",
        renames.join(",")
    ))
}
