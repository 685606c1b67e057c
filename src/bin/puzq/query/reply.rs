//! The reply to one row, in each format.

use std::borrow::Cow;
use std::io::Write;
use std::iter::once;

use puztab::{Report, Status};
use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::grading::echo;
use super::heading::Heading;
use crate::common::failure::{Exit, Failure};
use crate::family::Family;
use crate::input::{Record, Row};
use crate::output::json::Both;
use crate::output::{Content, Csv};

/// The header of CSV output. Text and JSON have none.
pub struct ColumnNames<'a>(pub &'a [String]);

impl Content for ColumnNames<'_> {
    fn records(&self, csv: &mut Csv) {
        csv.texts(self.0).end();
    }
}

/// What is written for one row of a batch, or for a single puzzle.
pub struct Reply<'a, 'r, F: Family> {
    pub family: &'a F,
    pub heading: &'a Heading,
    pub row: &'a Row<'a, F::Puzzle>,
    /// The answer that has been graded, if there is one.
    pub answer: Option<&'a str>,
    pub is_keeping: bool,
    /// The row's report, or why it has none.
    pub report: Result<&'a F::Report<'r>, &'a Failure>,
}

/// The JSON keys that follow a report's own, and tie it to its row of the input.
#[derive(Serialize)]
struct Labels<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<KeptRow<'a>>,
}

/// A row's own cells, for `--keep`.
struct KeptRow<'a> {
    record: Record<'a>,
    heading: &'a Heading,
}

impl Serialize for KeptRow<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Some(object) = self.record.object {
            // A bare tab can only be space between values, and would not survive being made safe to show.
            let object = RawValue::from_string(object.trim().replace('\t', " "));
            return object.map_err(S::Error::custom)?.serialize(serializer);
        }
        let cells = (0..).map(|column| self.record.cell(column).verbatim());
        let entries = self.heading.keys.iter().zip(cells).zip(&self.record.header.headings);
        // A spreadsheet saves empty columns beside the real ones.
        let entries = entries.filter(|((_, cell), heading)| !(heading.is_empty() && cell.is_empty()));
        serializer.collect_map(entries.map(|(entry, _)| entry))
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome<R, Q> {
    Reported(R),
    Failed(Q),
}

impl<F: Family> Content for Reply<'_, '_, F> {
    #[inline(always)]
    fn words(&self, out: &mut Vec<u8>) {
        let is_alone = self.row.line == 0;
        match self.report.map(|report| (report, report.grade())) {
            Err(failure) if failure.exit == Exit::Limit => out.extend_from_slice(b"limit"),
            Err(failure) => _ = write!(out, "error: {failure}"),
            Ok((_, Some(grade))) => _ = write!(out, "{grade}"),
            Ok((report, None)) if is_alone => out.extend_from_slice(report.text().as_bytes()),
            Ok((report, None)) if matches!(report.status(), Status::Solved | Status::Feasible) => {
                report.append_line(out)
            }
            Ok((report, None)) => out.extend_from_slice(report.status().as_str().as_bytes()),
        }
        out.push(b'\n');
    }

    fn objects(&self) -> impl Iterator<Item = impl Serialize> {
        let Row { line, record, puzzle } = *self.row;
        let outcome = match self.report {
            Ok(report) => Outcome::Reported(report),
            Err(failure) => Outcome::Failed(Both {
                first: Failed::from(failure),
                second: puzzle.ok().map(|puzzle| self.family.question(puzzle)),
            }),
        };
        let has_cells = !record.cells.is_empty() && !record.header.headings.is_empty();
        let labels = Labels {
            line: Some(line).filter(|&line| line > 0),
            id: record.label(record.header.id),
            name: record.label(record.header.name),
            answer: self.answer.map(echo),
            row: (self.is_keeping && has_cells).then_some(KeptRow { record, heading: self.heading }),
        };
        once(Both { first: outcome, second: labels })
    }

    fn records(&self, csv: &mut Csv) {
        let values = self.heading.values;
        let solutions = self.report.map_or(0, F::solutions);
        for solution in 0..solutions.max(1) {
            match self.row.puzzle {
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
        let (heading, record) = (self.heading, self.row.record);
        csv.texts(heading.has_id.then(|| record.label(record.header.id).unwrap_or_default()));
        csv.texts(heading.has_name.then(|| record.label(record.header.name).unwrap_or_default()));
        if heading.is_graded {
            csv.text(&echo(self.answer.unwrap_or_default()));
            match self.report.map(Report::grade) {
                Ok(Some(grade)) => csv.text(&grade.verdict.to_string()).text(&grade.detail),
                Ok(None) => csv.blank(2),
                Err(failure) => csv.blank(1).text(&failure.message),
            };
        }
        for (repeat, source) in &heading.repeats {
            match (source.map(|column| record.cell(column)), repeat.rule, self.row.puzzle) {
                (None, ..) => csv.blank(1),
                (Some(cell), Some(rule), Ok(puzzle)) => csv.text(&self.family.rule_cell(puzzle, rule, cell)),
                (Some(cell), ..) => csv.text(cell.verbatim()),
            };
        }
        if heading.has_lower_bound {
            let bound = self.report.ok().and_then(Report::lower_bound);
            csv.text(&bound.map(|bound| bound.to_string()).unwrap_or_default());
        }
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
