//! The reply to one row, as text, JSON or CSV.

use std::io::Write;
use std::num::NonZeroU64;

use compact_str::CompactString;
use puztab::{Report, Status};
use serde::Serialize;

use super::family::{Family, Solutions};
use crate::common::failure::{Exit, Failure};
use crate::input::{Columns, Extras, Row};
use crate::output::json::{self, Both, Failed};
use crate::output::{Format, csv::Sheet};

/// A row's report, or why it has none.
pub type Reply<'a, R> = Result<&'a R, &'a Failure>;

pub fn write<F: Family>(
    format: Format,
    family: &F,
    row: &Row<F::Puzzle>,
    reply: Reply<F::Report<'_>>,
    sheet: &mut Sheet,
) {
    let labels = Labels { line: row.line, extras: row.extras.as_ref() };
    match (format, reply) {
        (Format::Text, _) => write_text(row.line.is_none(), reply, &mut sheet.out),
        (Format::Csv, _) => write_csv(family, row, reply, sheet),
        (Format::Json, Ok(report)) => {
            json::append_line(&mut sheet.out, &Both { first: report, second: labels })
        }
        (Format::Json, Err(failure)) => {
            let first = Both {
                first: Failed::from(failure),
                second: row.puzzle.as_ref().ok().map(|puzzle| family.keys(puzzle)),
            };
            json::append_line(&mut sheet.out, &Both { first, second: labels });
        }
    }
}

#[derive(Serialize)]
struct Labels<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<NonZeroU64>,
    #[serde(flatten)]
    extras: Option<&'a Extras>,
}

fn write_text(alone: bool, reply: Reply<impl Report>, out: &mut Vec<u8>) {
    match reply.map(|report| (report, report.grade())) {
        Err(failure) if failure.exit == Exit::Limit => out.extend_from_slice(b"limit"),
        Err(failure) => _ = write!(out, "error: {failure}"),
        Ok((_, Some(grade))) => _ = write!(out, "{}: {}", grade.verdict, grade.detail),
        Ok((report, None)) if alone => out.extend_from_slice(report.text().as_bytes()),
        Ok((report, None)) if report.status() == Status::Solved => report.append_line(out),
        Ok((report, None)) => out.extend_from_slice(report.status().as_str().as_bytes()),
    }
    out.push(b'\n');
}

/// Columns that only some batches have come last, so that the others keep their places.
pub fn write_csv_header<F: Family>(columns: Columns, sheet: &mut Sheet) {
    sheet.texts(F::columns(columns.values)).text("status").texts(F::Report::COLUMNS);
    sheet.texts(columns.id.then_some("id")).texts(columns.name.then_some("name"));
    sheet.texts(if columns.answer { &["answer", "verdict", "detail"][..] } else { &[] }).end();
}

fn write_csv<F: Family>(family: &F, row: &Row<F::Puzzle>, reply: Reply<F::Report<'_>>, sheet: &mut Sheet) {
    let (columns, solutions) = (row.columns, reply.map_or(0, Solutions::count));
    let cell = |of: fn(&Extras) -> &Option<CompactString>| {
        row.extras.as_ref().and_then(|extras| of(extras).as_deref()).unwrap_or_default()
    };
    for solution in 0..solutions.max(1) {
        match &row.puzzle {
            Ok(puzzle) => family.cells(puzzle, columns.values, sheet),
            Err(_) => _ = sheet.blank(F::columns(columns.values).len()),
        }
        match reply {
            Ok(report) if solutions > 0 => {
                report.cells(solution, sheet.words(|out| out.extend_from_slice(b"solved")))
            }
            Ok(report) => _ = sheet.text(report.status().as_str()).blank(F::Report::COLUMNS.len()),
            Err(failure) => _ = sheet.text(Failed::from(failure).status).blank(F::Report::COLUMNS.len()),
        }
        sheet
            .texts(columns.id.then(|| cell(|extras| &extras.id)))
            .texts(columns.name.then(|| cell(|extras| &extras.name)));
        if columns.answer {
            sheet.text(cell(|extras| &extras.answer));
            match reply.map(Report::grade) {
                Ok(Some(grade)) => sheet.text(&grade.verdict.to_string()).text(&grade.detail),
                Ok(None) => sheet.blank(2),
                Err(failure) => sheet.blank(1).text(&failure.message),
            };
        }
        sheet.end();
    }
}
