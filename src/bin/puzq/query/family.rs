//! The two families of puzzles, as far as a query must tell them apart.

use puztab::dials::{self, State};
use puztab::hourglass::{self, Options, Puzzle};
use puztab::{Error, Report, Tables};
use serde::Serialize;

use crate::common::failure::as_flags;
use crate::input::{Minutes, Shape, States};
use crate::output::csv::Sheet;

/// How a family's puzzles are asked. The library's [`Report`] does the rest.
pub trait Family: Shape + Tabular {
    type Solver: Clone + Send + Sync;
    type Report<'a>: Report + Solutions;

    fn solver(&self, tables: &Tables) -> Self::Solver;
    fn ask<'a>(
        solver: &'a mut Self::Solver,
        puzzle: &'a Self::Puzzle,
        attempt: Option<&str>,
    ) -> Result<Self::Report<'a>, Error>;
    fn take_fallback(solver: &mut Self::Solver) -> Option<Error>;
}

/// A puzzle in a row of output, answered or not.
pub trait Tabular: Shape {
    /// The CSV columns of puzzles that were read from this many `values`.
    fn columns(values: usize) -> Vec<String>;
    fn cells(&self, puzzle: &Self::Puzzle, values: usize, sheet: &mut Sheet);
    fn keys<'a>(&'a self, puzzle: &'a Self::Puzzle) -> impl Serialize;
}

/// A report's solutions, which get a CSV record each.
pub trait Solutions {
    const COLUMNS: &[&str];
    fn count(&self) -> usize;
    fn cells(&self, solution: usize, sheet: &mut Sheet);
}

impl Family for States {
    type Solver = (dials::Solver, dials::Form);
    type Report<'a> = dials::Report<'a>;

    fn solver(&self, tables: &Tables) -> Self::Solver {
        (dials::Solver::new(tables, (*self.definition).clone()), self.form)
    }

    fn ask<'a>(
        (solver, form): &'a mut Self::Solver,
        state: &'a State,
        attempt: Option<&str>,
    ) -> Result<dials::Report<'a>, Error> {
        solver.report(state, attempt, *form)
    }

    fn take_fallback((solver, _): &mut Self::Solver) -> Option<Error> {
        solver.take_fallback()
    }
}

impl Tabular for States {
    fn columns(_: usize) -> Vec<String> {
        vec!["state".into()]
    }

    fn cells(&self, state: &State, _: usize, sheet: &mut Sheet) {
        sheet.text(&self.text.write(state));
    }

    fn keys<'a>(&'a self, state: &'a State) -> impl Serialize {
        self.definition.question(state)
    }
}

impl Solutions for dials::Report<'_> {
    const COLUMNS: &'static [&'static str] = &["length", "moves"];

    fn count(&self) -> usize {
        self.answer().length().is_some().into()
    }

    fn cells(&self, _: usize, sheet: &mut Sheet) {
        sheet.number(self.answer().length().unwrap_or(0)).words(|out| self.append_line(out));
    }
}

impl Family for Minutes {
    type Solver = (hourglass::Solver, Options);
    type Report<'a> = hourglass::Report<'a>;

    fn solver(&self, tables: &Tables) -> Self::Solver {
        (hourglass::Solver::new(tables), self.options)
    }

    fn ask<'a>(
        (solver, options): &'a mut Self::Solver,
        puzzle: &'a Puzzle,
        attempt: Option<&str>,
    ) -> Result<hourglass::Report<'a>, Error> {
        solver.report(puzzle, options, attempt, as_flags)
    }

    fn take_fallback((solver, _): &mut Self::Solver) -> Option<Error> {
        solver.take_fallback()
    }
}

impl Tabular for Minutes {
    fn columns(values: usize) -> Vec<String> {
        match values {
            3 => ["x", "y", "z"].map(String::from).into(),
            _ => (1..values).map(|glass| format!("glass{glass}")).chain(["target".into()]).collect(),
        }
    }

    fn cells(&self, puzzle: &Puzzle, values: usize, sheet: &mut Sheet) {
        let glasses = puzzle.glasses().minutes();
        glasses
            .iter()
            .copied()
            .fold(sheet, Sheet::number)
            .blank(values - 1 - glasses.len())
            .number(puzzle.target());
    }

    fn keys<'a>(&'a self, puzzle: &'a Puzzle) -> impl Serialize {
        puzzle
    }
}

impl Solutions for hourglass::Report<'_> {
    const COLUMNS: &'static [&'static str] = &["steps", "setup", "plan"];

    fn count(&self) -> usize {
        self.answer().plans().len()
    }

    fn cells(&self, solution: usize, sheet: &mut Sheet) {
        let plan = &self.answer().plans()[solution];
        let cost = plan.cost();
        sheet.number(cost.steps).number(cost.setup).words(|out| plan.append_notation(out));
    }
}
