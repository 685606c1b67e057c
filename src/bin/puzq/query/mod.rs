//! Solves one puzzle or a batch, and writes each reply in the chosen format.
//!
//! This file holds the flags and answers a single puzzle. `batch` streams many, with `worker` threads.
//! `reply` lays out each result, and `grading` handles answers that are to be checked.

mod batch;

mod grading;
mod reply;
mod worker;

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::Args;
use puztab::{Attempt, Report};

use crate::Settings;
use crate::common::console::{note, print, tell};
use crate::common::decode::read_attempt;
use crate::common::failure::{Exit, Failure};
use crate::family::Family;
use crate::input::{Columns, Extras, Keeping, Row};
use crate::output::{Format, file::OutputFile, tell_fallback, wrap};
use crate::sheet::Sheet;
use grading::{Grading, echo, exit_for};
use reply::{Heading, Reply};

// The flags of every query. A doc comment here would replace the commands' own help.
#[derive(Args)]
pub struct Flags {
    /// Answer each row of FILE, or of stdin for -; an `answer` column is graded
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    pub batch: Option<PathBuf>,
    /// In CSV and JSON, write each row's own cells too
    #[arg(long, requires = "batch", help_heading = "Output")]
    keep: bool,
    /// Also write the batch as a worksheet to print, in HTML; on stdout for -
    #[arg(long, value_name = "FILE", requires = "batch", help_heading = "Output")]
    sheet: Option<PathBuf>,
    #[command(flatten)]
    pub grading: Grading,
    /// Draw the solution in the terminal
    #[arg(long, help_heading = "Output")]
    show: bool,
    /// Draw the solution as a picture, on stdout for -; in a batch, FILE gets each row's line number added
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    svg: Option<PathBuf>,
}

/// Where replies go, and in what format.
struct Output {
    format: Format,
    keeping: Keeping,
    show: bool,
    svg: Option<OutputFile>,
    /// Writes replies to stdout; but to stderr if `--svg` has taken stdout, and nowhere if `--sheet` has.
    print: fn(&[u8]) -> Result<(), Failure>,
}

impl Output {
    fn has_pictures(&self) -> bool {
        self.show || self.svg.is_some()
    }

    fn add_pictures(
        &self,
        report: &impl Report,
        line: Option<NonZeroU64>,
        out: &mut Vec<u8>,
    ) -> Result<(), Failure> {
        match self.show.then(|| report.sketch()).flatten() {
            Some(sketch) if self.format.is_for_people() => _ = write!(out, "\n{sketch}"),
            // JSON and CSV stay readable by programs.
            Some(sketch) => tell(sketch),
            None => {}
        }
        let Some(file) = &self.svg else { return Ok(()) };
        match report.picture() {
            Some(picture) => file.write(line, [Ok(picture)])?,
            None => note(format_args!(
                "there is no solution to draw, so {} is not written",
                file.path(line).display()
            )),
        }
        Ok(())
    }
}

/// How `--keep` writes a row's own cells in this format.
fn keeping(is_asked: bool, format: Format) -> Keeping {
    match format {
        _ if !is_asked => Keeping::Nothing,
        Format::Json => Keeping::AsObjects,
        Format::Csv => Keeping::AsColumns,
        Format::Text => {
            note("text has only the answers; for --keep, add --format csv or --json");
            Keeping::Nothing
        }
    }
}

fn print_on_stderr(bytes: &[u8]) -> Result<(), Failure> {
    let _ = io::stderr().write_all(bytes);
    Ok(())
}

/// A command's single puzzle: its arguments, and a function to `read` it, called only if there is no batch.
pub struct Single<'a, R> {
    pub arguments: &'a [String],
    pub read: R,
}

impl Flags {
    /// Answers the batch if one is named, else the single puzzle. `definition` is the file that the
    /// rules were read from, if any.
    pub fn run<F: Family>(
        self,
        settings: &Settings,
        family: &F,
        definition: Option<PathBuf>,
        single: Single<impl FnOnce() -> Result<F::Puzzle, Failure>>,
    ) -> Result<Exit, Failure> {
        let inputs = [definition, self.batch.clone(), self.grading.check_file.clone()];
        let open = |flag, path: Option<PathBuf>| {
            path.map(|path| settings.output_file(flag, path, inputs.clone())).transpose()
        };
        let svg = open("--svg", self.svg)?;
        let sheet = open("--sheet", self.sheet)?;
        let print = match [&svg, &sheet].map(|file| file.as_ref().is_some_and(OutputFile::is_stdout)) {
            [true, true] => {
                return Err(Failure::input("stdout cannot hold both --svg and --sheet; name a file for one"));
            }
            [true, false] => print_on_stderr,
            [false, true] => |_: &[u8]| Ok(()),
            [false, false] => print,
        };
        let output = Output {
            format: settings.format,
            keeping: keeping(self.keep, settings.format),
            show: self.show,
            svg,
            print,
        };
        match (self.batch, single.arguments) {
            (Some(path), []) => {
                return batch::run(
                    &path,
                    &settings.tables,
                    &output,
                    family,
                    &self.grading,
                    sheet.map(Sheet::new),
                );
            }
            (Some(_), _) => return Err(Failure::input("give either a puzzle or --batch FILE, not both")),
            (None, _) => {}
        }
        let Grading { check, check_file, strictness } = self.grading;
        if strictness.strict && check.is_none() && check_file.is_none() {
            return Err(Failure::input(
                "--strict needs an answer to grade; give it with --check or --check-file",
            ));
        }
        let puzzle = (single.read)()?;
        let attempt = check_file.as_deref().map(read_attempt).transpose()?.or(check);
        let columns = Columns { values: family.width(), answer: attempt.is_some(), ..Columns::default() };
        let extras = Some(Extras { answer: attempt.as_deref().map(echo), ..Extras::default() });
        let mut solver = family.solver(&settings.tables);
        let row = Row { line: None, puzzle: Ok(puzzle), columns, extras };
        let exit = answer(
            family,
            &mut solver,
            &output,
            &row,
            attempt.as_deref().map(|text| strictness.attempt(text)),
        );
        tell_fallback(F::take_fallback(&mut solver));
        exit.and_then(|(exit, out)| (output.print)(&out).map(|()| exit))
    }
}

/// The exit status that a single puzzle earns, and its output.
fn answer<F: Family>(
    family: &F,
    solver: &mut F::Solver,
    output: &Output,
    row: &Row<F::Puzzle>,
    attempt: Option<Attempt>,
) -> Result<(Exit, Vec<u8>), Failure> {
    let puzzle = row.puzzle.as_ref().map_err(Failure::clone)?;
    if output.has_pictures() {
        family.check_can_be_drawn(puzzle)?;
    }
    let report = family.ask(solver, puzzle, attempt)?;
    let mut out = Vec::new();
    let heading = &Heading::new::<F>(&row.columns);
    output.format.append(heading, &mut out);
    output.format.append(&Reply { family, heading, row, report: Ok(&report) }, &mut out);
    // A judge wants the empty line, but a person would take it for no answer.
    if out == b"\n" && (io::stdout().is_terminal() || io::stderr().is_terminal()) {
        note("already solved");
    }
    if output.show && output.format.is_for_people() {
        out = wrap(&String::from_utf8_lossy(&out)).into_bytes();
    }
    output.add_pictures(&report, None, &mut out)?;
    Ok((exit_for(&report), out))
}
