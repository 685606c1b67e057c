//! The hourglass family, whose puzzles are some glasses and a target. `row_format` reads them.

mod row_format;

use puztab::hourglass::{Options, Puzzle, Report, Solver};
use puztab::text::joined;
use puztab::{Attempt, Distribution, Draw, Error, Picked, Tables};
use serde::Serialize;

use super::{Family, Sample, Surveyable};
use crate::common::bar::Bar;
use crate::common::failure::as_flags;
use crate::common::puzzle::HOURGLASS;
use crate::output::{Csv, json};
pub use row_format::minutes;

/// The settings that all of a command's hourglass riddles share.
#[derive(Clone)]
pub struct HourglassFamily {
    /// The number of glasses in a row with no header.
    pub glasses: usize,
    pub options: Options,
    /// The most minutes of a glass or a target in `stats` and `pick`.
    pub max: u64,
}

impl Default for HourglassFamily {
    fn default() -> Self {
        Self { glasses: 2, options: Options::default(), max: 60 }
    }
}

impl Family for HourglassFamily {
    type Solver = Solver;
    type Report<'a> = Report<'a>;
    const SOLUTION_COLUMNS: &[&str] = &["steps", "setup", "plan"];

    fn solver(&self, tables: &Tables) -> Solver {
        Solver::new(tables)
    }

    fn for_lookups(solver: &Solver) -> Solver {
        solver.for_lookups()
    }

    #[inline(always)]
    fn ask<'a>(
        &self,
        solver: &'a mut Solver,
        puzzle: &'a Puzzle,
        attempt: Option<Attempt>,
    ) -> Result<Report<'a>, Error> {
        let Some(attempt) = attempt else { return solver.report(puzzle, &self.options, None, as_flags) };
        let mut report = solver.report(puzzle, &self.options, None, as_flags)?;
        report.judge(attempt).map(|()| report)
    }

    fn take_fallback(solver: &mut Solver) -> Option<Error> {
        solver.take_fallback()
    }

    fn question<'a>(&'a self, puzzle: &'a Puzzle) -> impl Serialize {
        puzzle
    }

    fn puzzle_columns(values: usize) -> Vec<String> {
        match values {
            3 => ["x", "y", "z"].map(String::from).into(),
            _ => (1..values).map(|glass| format!("glass{glass}")).chain(["target".into()]).collect(),
        }
    }

    fn puzzle_cells(&self, puzzle: &Puzzle, values: usize, csv: &mut Csv) {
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

    fn row(&self, puzzle: &Puzzle) -> String {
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
