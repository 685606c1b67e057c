//! The reply to one row, and the heading over such replies.

use std::io::Write;
use std::iter::once;
use std::num::NonZeroU64;

use compact_str::CompactString;
use puztab::{Report, Status};
use serde::Serialize;

use crate::common::failure::{Exit, Failure};
use crate::family::Family;
use crate::input::{Columns, Extras, Kept, Row};
use crate::output::json::Both;
use crate::output::{Content, Csv};

/// The header of CSV output. Text and JSON have none.
#[derive(Default)]
pub struct Heading {
    names: Vec<String>,
    /// The columns that `--keep` adds, by their places in the input. Any whose name is taken is left out.
    kept: Vec<usize>,
}

impl Heading {
    /// Columns that only some batches have come last, so that the others keep their places.
    pub fn new<F: Family>(columns: &Columns) -> Self {
        let mut names = F::puzzle_columns(columns.values);
        let labels = [columns.id.then_some("id"), columns.name.then_some("name")].into_iter().flatten();
        let of_grading = ["answer", "verdict", "detail"].into_iter().filter(|_| columns.answer);
        let of_answer = once("status").chain(F::SOLUTION_COLUMNS.iter().copied());
        names.extend(of_answer.chain(labels).chain(of_grading).map(String::from));
        let own = columns.kept.as_ref().map_or(&[][..], |kept| &kept.written);
        let is_new = |&column: &usize| !names.iter().any(|name| name.eq_ignore_ascii_case(&own[column]));
        let kept: Vec<usize> = (0..own.len()).filter(is_new).collect();
        names.extend(kept.iter().map(|&column| own[column].clone()));
        Self { names, kept }
    }
}

impl Content for Heading {
    fn records(&self, csv: &mut Csv) {
        csv.texts(&self.names).end();
    }
}

/// What is written for one row of a batch, or for a single puzzle.
pub struct Reply<'a, 'r, F: Family> {
    pub family: &'a F,
    pub heading: &'a Heading,
    pub row: &'a Row<F::Puzzle>,
    /// The row's report, or why it has none.
    pub report: Result<&'a F::Report<'r>, &'a Failure>,
}

/// The JSON keys that follow a report's own, and tie it to its row of the input.
#[derive(Serialize)]
struct Labels<'a, K> {
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<NonZeroU64>,
    #[serde(flatten)]
    extras: Option<&'a Extras>,
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<K>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome<R, Q> {
    Reported(R),
    Failed(Q),
}

impl<F: Family> Content for Reply<'_, '_, F> {
    fn words(&self, out: &mut Vec<u8>) {
        let is_alone = self.row.line.is_none();
        match self.report.map(|report| (report, report.grade())) {
            Err(failure) if failure.exit == Exit::Limit => out.extend_from_slice(b"limit"),
            Err(failure) => _ = write!(out, "error: {failure}"),
            Ok((_, Some(grade))) => _ = write!(out, "{grade}"),
            Ok((report, None)) if is_alone => out.extend_from_slice(report.text().as_bytes()),
            Ok((report, None)) if report.status() == Status::Solved => report.append_line(out),
            Ok((report, None)) => out.extend_from_slice(report.status().as_str().as_bytes()),
        }
        out.push(b'\n');
    }

    fn objects(&self) -> impl Iterator<Item = impl Serialize> {
        let outcome = match self.report {
            Ok(report) => Outcome::Reported(report),
            Err(failure) => Outcome::Failed(Both {
                first: Failed::from(failure),
                second: self.row.puzzle.as_ref().ok().map(|puzzle| self.family.question(puzzle)),
            }),
        };
        let labels = Labels {
            grid: self.row.puzzle.as_ref().ok().and_then(F::own_size).map(|grid| [grid.rows, grid.columns]),
            line: self.row.line,
            extras: self.row.extras.as_ref(),
            row: self
                .row
                .kept()
                .zip(self.row.columns.kept.as_ref())
                .map(|(kept, names)| kept.as_object(names)),
        };
        once(Both { first: outcome, second: labels })
    }

    fn records(&self, csv: &mut Csv) {
        let values = self.row.columns.values;
        let solutions = self.report.map_or(0, F::solutions);
        for solution in 0..solutions.max(1) {
            match &self.row.puzzle {
                Ok(puzzle) => self.family.puzzle_cells(puzzle, values, csv),
                Err(_) => _ = csv.blank(F::puzzle_columns(values).len()),
            }
            let status = self
                .report
                .map_or_else(|failure| Failed::from(failure).status, |report| report.status().as_str());
            csv.notation(|out| out.extend_from_slice(status.as_bytes()));
            match self.report {
                Ok(report) if solutions > 0 => F::solution_cells(report, solution, csv),
                _ => _ = csv.blank(F::SOLUTION_COLUMNS.len()),
            }
            self.extra_cells(csv);
            csv.end();
        }
    }
}

impl<F: Family> Reply<'_, '_, F> {
    fn extra_cells(&self, csv: &mut Csv) {
        let columns = &self.row.columns;
        let cell = |of: fn(&Extras) -> &Option<CompactString>| {
            self.row.extras.as_ref().and_then(|extras| of(extras).as_deref()).unwrap_or_default()
        };
        csv.texts(columns.id.then(|| cell(|extras| &extras.id)));
        csv.texts(columns.name.then(|| cell(|extras| &extras.name)));
        if columns.answer {
            csv.text(cell(|extras| &extras.answer));
            match self.report.map(Report::grade) {
                Ok(Some(grade)) => csv.text(&grade.verdict.to_string()).text(&grade.detail),
                Ok(None) => csv.blank(2),
                Err(failure) => csv.blank(1).text(&failure.message),
            };
        }
        let kept = self.row.kept().map_or(&[][..], Kept::cells);
        csv.texts(self.heading.kept.iter().map(|&column| kept.get(column).map_or("", CompactString::as_str)));
    }
}

/// A failure, in the place of a report.
#[derive(Serialize)]
struct Failed<'a> {
    status: &'static str,
    error: &'a str,
}

impl<'a> From<&'a Failure> for Failed<'a> {
    fn from(failure: &'a Failure) -> Self {
        Self { status: if failure.exit == Exit::Limit { "limit" } else { "error" }, error: &failure.message }
    }
}

/// In JSON, a failure that stops the command is printed as an object. Text and CSV leave it to stderr.
impl Content for Failure {
    fn objects(&self) -> impl Iterator<Item = impl Serialize> {
        once(Failed::from(self))
    }
}
