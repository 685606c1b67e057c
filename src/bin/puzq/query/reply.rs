//! The reply to one row, as text, JSON, CSV or a picture.

use std::fs;
use std::io::Write;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use puztab::{Grade, Verdict};

use super::Family;
use crate::common::console::tell;
use crate::common::failure::{Exit, Failure};
use crate::input::{Columns, Extras, Row};
use crate::output::{Format, csv::Record, failure_word, json::Object, source_word};

pub struct Reply<'a, F: Family> {
    puzzle: &'a F::Puzzle,
    pub answer: F::Answer,
    pub grade: Option<Grade>,
}

impl<'a, F: Family> Reply<'a, F> {
    #[inline(always)]
    pub fn to(row: &'a Row<F::Puzzle>, family: &mut F) -> Result<Self, Failure> {
        let puzzle = row.puzzle.as_ref().map_err(Failure::clone)?;
        let answer = family.solve(puzzle)?;
        let grade = match &extras(row).answer {
            Some(attempt) => Some(family.grade(puzzle, &answer, attempt)?),
            None => None,
        };
        Ok(Self { puzzle, answer, grade })
    }

    fn status(&self) -> &'static str {
        F::unsolved(&self.answer).unwrap_or("solved")
    }
}

fn extras<P>(row: &Row<P>) -> &Extras {
    static NONE: Extras = Extras { id: None, name: None, answer: None };
    row.extras.as_deref().unwrap_or(&NONE)
}

fn verdict_word(grade: &Grade) -> &'static str {
    match grade.verdict {
        Verdict::Optimal => "optimal",
        Verdict::Suboptimal => "suboptimal",
        Verdict::Invalid => "invalid",
    }
}

/// How replies are written.
pub struct Form {
    pub format: Format,
    show: bool,
    svg: Option<PathBuf>,
}

impl Form {
    /// Tries the picture's folder first, so that no slow work is wasted on a mistyped path.
    pub fn new(format: Format, show: bool, svg: Option<PathBuf>) -> Result<Self, Failure> {
        if let Some(folder) = svg
            .as_deref()
            .and_then(Path::parent)
            .filter(|folder| *folder != Path::new("") && !folder.is_dir())
        {
            return Err(Failure::new(
                Exit::Fault,
                format_args!("--svg: there is no folder {}; create it first", folder.display()),
            ));
        }
        Ok(Self { format, show, svg })
    }

    pub fn draws(&self) -> bool {
        self.show || self.svg.is_some()
    }

    #[inline(always)]
    pub fn write<F: Family>(&self, family: &F, row: &Row<F::Puzzle>, reply: &Reply<F>, out: &mut Vec<u8>) {
        match self.format {
            Format::Text => write_text(family, row.line.is_none(), reply, out),
            Format::Json => write_json(family, row, Ok(reply), out),
            Format::Csv => write_csv(family, row, Ok(reply), out),
        }
    }

    /// Keeps the place of a row that got no reply.
    pub fn write_failure<F: Family>(
        &self,
        family: &F,
        row: &Row<F::Puzzle>,
        failure: &Failure,
        out: &mut Vec<u8>,
    ) {
        match self.format {
            Format::Text if failure.exit == Exit::Limit => out.extend_from_slice(b"limit\n"),
            Format::Text => _ = writeln!(out, "error: {failure}"),
            Format::Json => write_json(family, row, Err(failure), out),
            Format::Csv => write_csv(family, row, Err(failure), out),
        }
    }

    pub fn draw<F: Family>(
        &self,
        family: &F,
        row: &Row<F::Puzzle>,
        reply: &Reply<F>,
        out: &mut Vec<u8>,
    ) -> Result<(), Failure> {
        if F::unsolved(&reply.answer).is_some() {
            if let Some(path) = &self.svg {
                tell(format_args!(
                    "note: there is no solution to draw, so {} is not written",
                    numbered(path, row.line).display()
                ));
            }
            return Ok(());
        }
        if self.show {
            let drawing = family.show(reply.puzzle, &reply.answer)?;
            // JSON and CSV stay readable by programs.
            if self.format == Format::Text { _ = write!(out, "\n{drawing}") } else { tell(drawing) }
        }
        let Some(path) = self.svg.as_deref().map(|path| numbered(path, row.line)) else { return Ok(()) };
        fs::write(&path, family.svg(reply.puzzle, &reply.answer)?).map_err(|cause| {
            Failure::new(
                Exit::Fault,
                format_args!("cannot write {}: {cause}; give --svg another path", path.display()),
            )
        })
    }
}

/// `plan.svg` becomes `plan-7.svg` for line 7.
fn numbered(path: &Path, line: Option<NonZeroU64>) -> PathBuf {
    let Some(line) = line else { return path.to_owned() };
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{line}."));
    name.push(path.extension().unwrap_or("svg".as_ref()));
    path.with_file_name(name)
}

#[inline(always)]
fn write_text<F: Family>(family: &F, alone: bool, reply: &Reply<F>, out: &mut Vec<u8>) {
    match (&reply.grade, F::unsolved(&reply.answer)) {
        (Some(grade), _) => _ = write!(out, "{}: {}", verdict_word(grade), grade.detail),
        (None, Some(status)) if alone => {
            _ = write!(out, "{status}: {}", family.reason(reply.puzzle, &reply.answer).unwrap_or_default())
        }
        (None, Some(status)) => out.extend_from_slice(status.as_bytes()),
        (None, None) if alone => family.write_in_full(reply.puzzle, &reply.answer, out),
        (None, None) => family.write_line(&reply.answer, out),
    }
    out.push(b'\n');
}

fn write_json<F: Family>(
    family: &F,
    row: &Row<F::Puzzle>,
    reply: Result<&Reply<F>, &Failure>,
    out: &mut Vec<u8>,
) {
    let Extras { id, name, answer } = extras(row);
    Object::line(out, |object| {
        match reply {
            Ok(reply) => {
                object.field("status", reply.status()).field("source", source_word(F::source(&reply.answer)));
                family.json_answer(&reply.answer, object);
                object.optional("reason", family.reason(reply.puzzle, &reply.answer));
                if let Some(grade) = &reply.grade {
                    object.field("verdict", verdict_word(grade)).field("detail", &grade.detail);
                }
            }
            Err(failure) => object.failure(failure),
        }
        if let Ok(puzzle) = &row.puzzle {
            family.json_puzzle(puzzle, object);
        }
        object
            .optional("line", row.line)
            .optional("id", id.as_ref())
            .optional("name", name.as_ref())
            .optional("answer", answer.as_ref());
    });
}

/// Columns that only some batches have come last, so that the others keep their places.
pub fn csv_header<F: Family>(columns: Columns, out: &mut Vec<u8>) {
    let optional = [
        ("id", columns.id),
        ("name", columns.name),
        ("answer", columns.answer),
        ("verdict", columns.answer),
        ("detail", columns.answer),
    ];
    Record::line(out, |record| {
        record
            .texts(F::csv_puzzle_columns(columns.values as usize))
            .text("status")
            .texts(F::CSV_ANSWER_COLUMNS);
        record.texts(optional.iter().filter(|(_, present)| *present).map(|(name, _)| name));
    });
}

fn write_csv<F: Family>(
    family: &F,
    row: &Row<F::Puzzle>,
    reply: Result<&Reply<F>, &Failure>,
    out: &mut Vec<u8>,
) {
    let (Extras { id, name, answer }, columns) = (extras(row), row.columns);
    let solutions = reply.map_or(0, |reply| F::solutions(&reply.answer));
    let grade = reply.ok().and_then(|reply| reply.grade.as_ref());
    let optional = [
        (columns.id, id.as_deref()),
        (columns.name, name.as_deref()),
        (columns.answer, answer.as_deref()),
        (columns.answer, grade.map(verdict_word)),
        (
            columns.answer,
            reply
                .map_or_else(|failure| Some(&*failure.message), |_| grade.map(|grade| grade.detail.as_str())),
        ),
    ];
    for solution in 0..solutions.max(1) {
        Record::line(out, |record| {
            match &row.puzzle {
                Ok(puzzle) => family.csv_puzzle(puzzle, columns.values as usize, record),
                Err(_) => _ = record.blank(F::csv_puzzle_columns(columns.values as usize).len()),
            }
            record.text(reply.map_or_else(failure_word, Reply::status));
            match reply {
                Ok(reply) if solutions > 0 => family.csv_solution(&reply.answer, solution, record),
                _ => _ = record.blank(F::CSV_ANSWER_COLUMNS.len()),
            }
            record.texts(
                optional.iter().filter(|(present, _)| *present).map(|(_, text)| text.unwrap_or_default()),
            );
        });
    }
}
