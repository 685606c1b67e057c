//! Asks a family's solver one puzzle or a batch, and writes each reply in the chosen form.

mod batch;
pub mod family;
mod reply;

use std::io::Write;
use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::Args;
use puztab::{Report, Status, Verdict};

use crate::Settings;
use crate::common::console::{print, tell};
use crate::common::decode::read_attempt;
use crate::common::failure::{Exit, Failure};
use crate::input::{Columns, Extras, Row};
use crate::output::{Format, csv::Sheet, file::OutputFile, tell_fallback, wrap};
use family::Family;

// The flags of every query. A doc comment here would replace the commands' own help.
#[derive(Args)]
pub struct Flags {
    /// Answer each row of FILE, or of stdin for -; an `answer` column is graded
    #[arg(long, value_name = "FILE")]
    pub batch: Option<PathBuf>,
    /// Grade ANSWER instead of printing one: optimal, suboptimal or invalid
    #[arg(long, value_name = "ANSWER", conflicts_with = "batch", allow_hyphen_values = true)]
    check: Option<String>,
    /// Grade what FILE holds, or stdin for -
    #[arg(long, value_name = "FILE", conflicts_with_all = ["batch", "check"])]
    pub check_file: Option<PathBuf>,
    /// Draw the solution in the terminal
    #[arg(long)]
    show: bool,
    /// Draw the solution as a picture, on stdout for -; in a batch, FILE gets each row's line number added
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

/// How replies are written.
struct Form {
    format: Format,
    show: bool,
    svg: Option<OutputFile>,
    print: fn(&[u8]) -> Result<(), Failure>,
}

impl Form {
    fn draws(&self) -> bool {
        self.show || self.svg.is_some()
    }

    fn draw(&self, report: &impl Report, line: Option<NonZeroU64>, out: &mut Vec<u8>) -> Result<(), Failure> {
        match self.show.then(|| report.sketch()).flatten() {
            Some(sketch) if self.format == Format::Text => _ = write!(out, "\n{sketch}"),
            // JSON and CSV stay readable by programs.
            Some(sketch) => tell(sketch),
            None => {}
        }
        let Some(file) = &self.svg else { return Ok(()) };
        match report.picture() {
            Some(picture) => file.write(line, &picture)?,
            None => tell(format_args!(
                "note: there is no solution to draw, so {} is not written",
                file.path(line).display()
            )),
        }
        Ok(())
    }
}

fn print_on_stderr(bytes: &[u8]) -> Result<(), Failure> {
    let _ = std::io::stderr().write_all(bytes);
    Ok(())
}

/// A command's one puzzle, unless it has a batch.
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
        let svg = self
            .svg
            .map(|path| {
                settings.output_file("--svg", path, [definition, self.batch.clone(), self.check_file.clone()])
            })
            .transpose()?;
        let print = if svg.as_ref().is_some_and(OutputFile::is_stdout) { print_on_stderr } else { print };
        let form = Form { format: settings.format, show: self.show, svg, print };
        match (self.batch, single.arguments) {
            (Some(path), []) => return batch::run(&path, &settings.tables, &form, family),
            (Some(_), _) => return Err(Failure::input("give either a puzzle or --batch FILE, not both")),
            (None, _) => {}
        }
        let puzzle = (single.read)()?;
        let attempt = self.check_file.as_deref().map(read_attempt).transpose()?.or(self.check);
        let columns = Columns { values: family.width(), answer: attempt.is_some(), ..Columns::default() };
        let extras = Some(Extras { answer: attempt.map(Into::into), ..Extras::default() });
        let mut solver = family.solver(&settings.tables);
        let exit =
            answer(family, &mut solver, &form, &Row { line: None, puzzle: Ok(puzzle), columns, extras });
        tell_fallback(F::take_fallback(&mut solver));
        exit.and_then(|(exit, out)| (form.print)(&out).map(|()| exit))
    }
}

/// The exit status that a single puzzle earns, and its output.
fn answer<F: Family>(
    family: &F,
    solver: &mut F::Solver,
    form: &Form,
    row: &Row<F::Puzzle>,
) -> Result<(Exit, Vec<u8>), Failure> {
    let report = F::ask(solver, row.puzzle.as_ref().map_err(Failure::clone)?, row.attempt())?;
    let mut sheet = Sheet::default();
    if form.format == Format::Csv {
        reply::write_csv_header::<F>(row.columns, &mut sheet);
    }
    reply::write(form.format, family, row, Ok(&report), &mut sheet);
    let mut out = sheet.out;
    if form.show && form.format == Format::Text {
        out = wrap(&String::from_utf8_lossy(&out)).into_bytes();
    }
    form.draw(&report, None, &mut out)?;
    let is_good =
        report.grade().map_or(report.status() == Status::Solved, |grade| grade.verdict == Verdict::Optimal);
    Ok((if is_good { Exit::Answered } else { Exit::NoAnswer }, out))
}
