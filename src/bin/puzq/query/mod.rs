//! Solves one puzzle or a batch, and writes each reply in the chosen format.
//!
//! This file holds the flags and answers a single puzzle. `batch` streams many, to an `answerer` on the main
//! thread and to `worker` threads. `reply` lays out each result under its `heading`, and
//! `grading` handles answers that are to be checked.

mod answerer;
mod batch;
mod grading;
mod heading;
mod reply;
mod worker;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::Args;
use puztab::{Report, Status};

use crate::Settings;
use crate::common::console::{note, print, tell};
use crate::common::decode::Encoding;
use crate::common::failure::{Exit, Failure};
use crate::family::Family;
use crate::input::{self, Dialect, Header, Record, Rename, Repeated, Row};
use crate::output::{Format, file::OutputFile, tell_fallback, wrap};
use crate::sheet::Sheet;
use grading::{Grading, Strictness, exit_for};
use heading::Heading;
use reply::{ColumnNames, Reply};

/// Why a state that has been graded has no answer to draw.
const NOT_SHOWN: &str =
    "the shortest answer is not proved; to draw the best that was found, add --best-effort";

// The flags of every query. A doc comment here would replace the commands' own help.
#[derive(Args)]
pub struct Flags {
    /// Solve the puzzle in each row of FILE (- is stdin), and grade any column called `answer`
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    pub batch: Option<PathBuf>,
    /// Read a batch's column or JSON key under another name, as in Ziel=target,Klein=x,Gross=y
    #[arg(
        long,
        value_name = "OLD=NEW,...",
        value_delimiter = ',',
        requires = "batch",
        help_heading = "Input"
    )]
    rename: Vec<Rename>,
    /// The encoding of the batch, stdin and --check-file, such as windows-1252 or shift_jis [default: UTF-8]
    #[arg(long, value_name = "LABEL", help_heading = "Input")]
    encoding: Option<Encoding>,
    /// Copy all of a batch's columns into the CSV or JSON output
    #[arg(long, requires = "batch", help_heading = "Output")]
    keep: bool,
    /// Also write the batch and its answers as an HTML worksheet to print; - is stdout
    #[arg(long, value_name = "FILE", requires = "batch", help_heading = "Output")]
    sheet: Option<PathBuf>,
    #[command(flatten)]
    pub grading: Grading,
    /// Draw the solution in the terminal
    #[arg(long, help_heading = "Output")]
    show: bool,
    /// Draw the solution as an SVG picture (- is stdout). A batch gets one for each row, such as FILE-7.svg for line 7
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    svg: Option<PathBuf>,
}

/// Where replies go, and in what format.
struct Output {
    format: Format,
    is_keeping: bool,
    strictness: Strictness,
    show: bool,
    svg: Option<OutputFile>,
    /// Writes replies to stdout; but to stderr if `--svg` has taken stdout, and nowhere if `--sheet` has.
    print: fn(&[u8]) -> Result<(), Failure>,
}

impl Output {
    fn has_pictures(&self) -> bool {
        self.show || self.svg.is_some()
    }

    /// The note that a solution is not proved the best. Only text needs one, since it shows no status.
    fn caveat(&self, report: &impl Report) -> Option<String> {
        report.caveat().filter(|_| self.format.is_for_people() && report.grade().is_none())
    }

    fn add_pictures(&self, report: &impl Report, line: u64, out: &mut Vec<u8>) -> Result<(), Failure> {
        match self.show.then(|| report.sketch()).flatten() {
            Some(sketch) if self.format.is_for_people() => _ = write!(out, "\n{sketch}"),
            // JSON and CSV stay readable by programs.
            Some(sketch) => tell(sketch),
            None => {}
        }
        let Some(file) = &self.svg else { return Ok(()) };
        let line = line.try_into().ok();
        match report.picture() {
            Some(picture) => file.write(line, [Ok(picture)])?,
            None if report.status() == Status::Feasible => {
                note(format_args!("{} is not written: {NOT_SHOWN}", file.path(line).display()))
            }
            None => note(format_args!(
                "there is no solution to draw, so {} is not written",
                file.path(line).display()
            )),
        }
        Ok(())
    }
}

fn print_on_stderr(bytes: &[u8]) -> Result<(), Failure> {
    let _ = io::stderr().write_all(bytes);
    Ok(())
}

/// What a command knows of its input, beside the flags of every query.
pub struct Input<'a> {
    /// The single puzzle's arguments.
    pub arguments: &'a [String],
    /// The files that the rules were read from.
    pub rule_files: Vec<PathBuf>,
    pub has_size_lines: bool,
}

impl Flags {
    pub fn encoding(&self) -> Encoding {
        self.encoding.unwrap_or_default()
    }

    /// Answers the batch if one is named, else the single puzzle that `read` gives.
    pub fn run<F: Family>(
        &self,
        settings: &Settings,
        family: &F,
        input: Input,
        read: impl FnOnce(&mut F::Workspace) -> Result<F::Puzzle, Failure>,
    ) -> Result<Exit, Failure> {
        let inputs = Vec::from_iter(
            input.rule_files.iter().chain(&self.batch).chain(&self.grading.check_file).cloned(),
        );
        let open = |flag, path: &Option<PathBuf>| {
            path.clone().map(|path| settings.output_file(flag, path, inputs.clone())).transpose()
        };
        let svg = open("--svg", &self.svg)?;
        let sheet = open("--sheet", &self.sheet)?;
        let print = match [&svg, &sheet].map(|file| file.as_ref().is_some_and(OutputFile::is_stdout)) {
            [true, true] => {
                return Err(Failure::input("stdout cannot hold both --svg and --sheet; name a file for one"));
            }
            [true, false] => print_on_stderr,
            [false, true] => |_: &[u8]| Ok(()),
            [false, false] => print,
        };
        let format = settings.format;
        if self.keep && format.is_for_people() {
            note("text output has no room for other columns; for --keep, add --format csv or --json");
        }
        let is_keeping = self.keep && !format.is_for_people();
        let output =
            Output { format, is_keeping, strictness: self.grading.strictness, show: self.show, svg, print };
        let Some(path) = &self.batch else { return self.answer(settings, family, &output, read) };
        if !input.arguments.is_empty() {
            return Err(Failure::input("give either a puzzle or --batch FILE, not both"));
        }
        let repeated = match (format.is_for_people(), &sheet) {
            _ if is_keeping => Repeated::All,
            (false, _) => Repeated::IdAndName,
            (true, Some(_)) => Repeated::Label,
            (true, None) => Repeated::Nothing,
        };
        let (renames, has_size_lines) = (self.rename.clone(), input.has_size_lines);
        let options = input::Options { renames, encoding: self.encoding(), has_size_lines, repeated };
        let dialect = Dialect { format: family, options };
        let check_file = self.grading.check_file.as_deref();
        batch::run(path, &settings.tables, &output, &dialect, check_file, sheet.map(Sheet::new))
    }

    /// Answers a single puzzle.
    fn answer<F: Family>(
        &self,
        settings: &Settings,
        family: &F,
        output: &Output,
        read: impl FnOnce(&mut F::Workspace) -> Result<F::Puzzle, Failure>,
    ) -> Result<Exit, Failure> {
        let Grading { check, check_file, strictness } = &self.grading;
        if strictness.strict && check.is_none() && check_file.is_none() {
            return Err(answerer::nothing_to_grade());
        }
        let mut workspace = family.workspace(&settings.tables);
        let puzzle = read(&mut workspace)?;
        let in_file = check_file.as_deref().map(|path| self.encoding().read_attempt(path)).transpose()?;
        let replied = reply(family, &mut workspace, output, &puzzle, in_file.as_deref().or(check.as_deref()));
        tell_fallback(F::take_fallback(&mut workspace));
        replied.and_then(|(exit, out)| (output.print)(&out).map(|()| exit))
    }
}

/// The exit status that a single puzzle earns, and its output.
fn reply<F: Family>(
    family: &F,
    workspace: &mut F::Workspace,
    output: &Output,
    puzzle: &F::Puzzle,
    answer: Option<&str>,
) -> Result<(Exit, Vec<u8>), Failure> {
    if output.has_pictures() {
        family.check_can_be_drawn(puzzle)?;
    }
    let report = family.ask(workspace, puzzle, answer.map(|text| output.strictness.attempt(text)))?;
    let mut out = Vec::new();
    let heading = &Heading {
        values: F::width_of(puzzle),
        is_graded: answer.is_some(),
        has_lower_bound: family.gives_unproved(),
        ..Heading::default()
    };
    if output.format == Format::Csv {
        output.format.append(&ColumnNames(&heading.names::<F>()), &mut out);
    }
    let record = Record { header: &Header::none(), cells: &[], object: None };
    let row = &Row { line: 0, record, puzzle: Ok(puzzle) };
    output
        .format
        .append(&Reply { family, heading, row, answer, is_keeping: false, report: Ok(&report) }, &mut out);
    // A judge wants the empty line, but a person would take it for no answer.
    if out == b"\n" && (io::stdout().is_terminal() || io::stderr().is_terminal()) {
        note("already solved");
    }
    output.caveat(&report).into_iter().for_each(note);
    if output.show && output.format.is_for_people() {
        out = wrap(&String::from_utf8_lossy(&out)).into_bytes();
    }
    output.add_pictures(&report, 0, &mut out)?;
    Ok((exit_for(&report), out))
}
