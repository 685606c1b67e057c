//! The hourglass family, whose puzzles are some glasses and a target. `row_format` reads them, from the
//! `columns` that a header names, whose `units` must agree. `values` cuts text into their numbers.

mod columns;
mod row_format;
mod units;
mod values;

use clap::ValueEnum;
use puztab::hourglass::{Options, Prefer, Puzzle, Report, Solver, Unit};
use puztab::text::joined;
use puztab::{Attempt, Distribution, Draw, Error, Picked, Tables};
use serde::Serialize;

use super::{Family, Sample, Surveyable};
use crate::common::bar::Bar;
use crate::common::failure::as_flags;
use crate::common::puzzle::HOURGLASS;
use crate::output::{Csv, json};
pub use values::minutes;

/// The choices of `--prefer`, and of a row's `prefer`.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Preference {
    /// A plan with no setup if there is one; then fewest steps; then least setup
    Perfect,
    /// Least setup; then fewest steps
    Time,
    /// Fewest steps; then least setup
    Steps,
}

impl From<Preference> for Prefer {
    fn from(preference: Preference) -> Self {
        match preference {
            Preference::Perfect => Self::Perfect,
            Preference::Time => Self::Time,
            Preference::Steps => Self::Steps,
        }
    }
}

/// The settings that all of a command's hourglass riddles share.
pub struct HourglassFamily {
    /// The number of glasses in a row with no header.
    pub glasses: usize,
    pub options: Options,
    /// The value of `--prefer`, if that flag is given.
    pub preference: Option<Preference>,
    pub unit: Unit,
    /// The most minutes of a glass or a target in `stats` and `pick`.
    pub max: u64,
}

impl Default for HourglassFamily {
    fn default() -> Self {
        Self { glasses: 2, options: Options::default(), preference: None, unit: Unit::Minutes, max: 60 }
    }
}

/// A puzzle, with the command's options and any of its row's own.
#[derive(Clone, Debug, PartialEq)]
pub struct Riddle {
    puzzle: Puzzle,
    options: Options,
}

impl Family for HourglassFamily {
    type Report<'a> = Report<'a>;
    const SOLUTION_COLUMNS: &[&str] = &["steps", "setup", "plan"];

    fn workspace(&self, tables: &Tables) -> Solver {
        Solver::new(tables)
    }

    fn for_worker(solver: &Solver) -> Solver {
        solver.for_lookups()
    }

    #[inline(always)]
    fn ask<'a>(
        &self,
        solver: &'a mut Solver,
        Riddle { puzzle, options }: &'a Riddle,
        attempt: Option<Attempt>,
    ) -> Result<Report<'a>, Error> {
        let Some(attempt) = attempt else { return solver.report(puzzle, options, None, as_flags) };
        let mut report = solver.report(puzzle, options, None, as_flags)?;
        report.judge(attempt).map(|()| report)
    }

    fn take_fallback(solver: &mut Solver) -> Option<Error> {
        solver.take_fallback()
    }

    fn question<'a>(&'a self, riddle: &'a Riddle) -> impl Serialize {
        riddle.puzzle.question(&riddle.options)
    }

    #[inline]
    fn width_of(riddle: &Riddle) -> usize {
        riddle.puzzle.glasses().minutes().len() + 1
    }

    fn puzzle_columns(values: usize) -> Vec<String> {
        match values {
            3 => ["x", "y", "z"].map(String::from).into(),
            _ => (1..values).map(|glass| format!("glass{glass}")).chain(["target".into()]).collect(),
        }
    }

    fn puzzle_cells(&self, Riddle { puzzle, .. }: &Riddle, values: usize, csv: &mut Csv) {
        let glasses = puzzle.glasses().minutes();
        for &glass in glasses {
            csv.number(glass);
        }
        csv.blank(values - 1 - glasses.len()).number(puzzle.target());
    }

    fn solutions(report: &Report) -> usize {
        report.answer().plans().len()
    }

    fn solution_cells(report: &Report, solution: usize, csv: &mut Csv) {
        let plan = &report.answer().plans()[solution];
        let cost = plan.cost();
        csv.number(cost.steps).number(cost.setup).notation(|out| plan.append_notation(out));
    }
}

impl Surveyable for HourglassFamily {
    type Drawn = Puzzle;
    const UNIT: &str = "step";

    fn name(&self) -> &str {
        HOURGLASS
    }

    fn watch(solver: &mut Solver, bar: &Bar) {
        solver.watch(bar.watcher());
    }

    #[inline]
    fn pose(&self, puzzle: Puzzle) -> Riddle {
        Riddle { puzzle: puzzle.in_unit(self.unit), options: self.options }
    }

    fn row(&self, Riddle { puzzle, .. }: &Riddle) -> String {
        joined(puzzle.glasses().minutes().iter().chain([&puzzle.target()]), " ")
    }

    fn stats(&self, solver: &mut Solver, sample: Option<Sample>) -> Result<Distribution<Puzzle>, Error> {
        match sample {
            Some(Sample { count, seed }) => solver.sample(self.max, count, seed),
            None => solver.distribution(self.max),
        }
    }

    fn stats_object<'a>(&'a self, stats: &'a Distribution<Puzzle>) -> impl Serialize {
        stats.report(json::number)
    }

    fn draw(&self, solver: &mut Solver, draw: &Draw) -> Result<Vec<Picked<Puzzle>>, Error> {
        solver.draw(self.max, draw)
    }
}
