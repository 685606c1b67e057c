//! Asks a family's solver one puzzle or a batch, and writes each reply in the chosen form.

mod batch;
mod dials;
mod hourglass;
mod reply;

use std::path::PathBuf;

use clap::Args;
use puztab::{Grade, Source, Tables, Verdict};

use crate::Settings;
use crate::common::console::print;
use crate::common::failure::{Exit, Failure};
use crate::draw;
use crate::input::{Columns, Extras, Row, Shape};
use crate::output::{Format, csv::Record, json::Object};
pub use dials::DialFamily;
pub use hourglass::HourglassFamily;
use reply::{Form, Reply};

// The flags of every query. A doc comment here would replace the commands' own help.
#[derive(Args)]
pub struct Flags {
    /// Answer each row of FILE, or of stdin for -; an `answer` column is graded
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,
    /// Grade ANSWER instead of printing one: optimal, suboptimal or invalid
    #[arg(long, value_name = "ANSWER", conflicts_with = "batch", allow_hyphen_values = true)]
    check: Option<String>,
    /// Draw the solution in the terminal
    #[arg(long)]
    show: bool,
    /// Draw the solution as a picture; in a batch, FILE gets each row's line number added
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

/// A family of puzzles: its solver, and how its answers are written.
pub trait Family: Send + Clone {
    type Puzzle;
    type Answer;

    /// The same family answering from other tables.
    fn with_tables(&self, tables: &Tables) -> Self;
    fn solve(&mut self, puzzle: &Self::Puzzle) -> Result<Self::Answer, puztab::Error>;
    /// Passes on what the solver has to say about its table.
    fn tell_notice(&mut self);
    fn grade(
        &self,
        puzzle: &Self::Puzzle,
        answer: &Self::Answer,
        attempt: &str,
    ) -> Result<Grade, puztab::Error>;
    /// The status word of an answer that has no solution.
    fn unsolved(answer: &Self::Answer) -> Option<&'static str>;
    fn source(answer: &Self::Answer) -> Source;
    fn reason(&self, puzzle: &Self::Puzzle, answer: &Self::Answer) -> Option<String>;

    /// A solution on one line, without the line's end.
    fn write_line(&self, answer: &Self::Answer, out: &mut Vec<u8>);
    /// A solution for a person who asked just this.
    fn write_in_full(&self, puzzle: &Self::Puzzle, answer: &Self::Answer, out: &mut Vec<u8>);
    fn json_puzzle(&self, puzzle: &Self::Puzzle, object: &mut Object);
    fn json_answer(&self, answer: &Self::Answer, object: &mut Object);

    /// The CSV columns before `status`, for puzzles that were read from `values` columns.
    fn csv_puzzle_columns(values: usize) -> Vec<String>;
    const CSV_ANSWER_COLUMNS: &[&str];
    fn csv_puzzle(&self, puzzle: &Self::Puzzle, values: usize, record: &mut Record);
    /// The number of an answer's solutions, which get a record each.
    fn solutions(answer: &Self::Answer) -> usize;
    fn csv_solution(&self, answer: &Self::Answer, solution: usize, record: &mut Record);

    fn show(&self, puzzle: &Self::Puzzle, answer: &Self::Answer) -> Result<String, Failure>;
    fn svg(&self, puzzle: &Self::Puzzle, answer: &Self::Answer) -> Result<String, Failure>;
}

impl Flags {
    pub fn is_batch(&self) -> bool {
        self.batch.is_some()
    }

    /// Answers the batch if one is named, else the one puzzle that `single` reads from `arguments`.
    pub fn run<F: Family, S: Shape<Puzzle = F::Puzzle>>(
        self,
        settings: &Settings,
        mut family: F,
        shape: S,
        arguments: &[String],
        single: impl FnOnce(&S) -> Result<F::Puzzle, Failure>,
    ) -> Result<Exit, Failure> {
        let form = Form::new(settings.format, self.show, self.svg)?;
        match (self.batch, arguments) {
            (Some(path), []) => return batch::run(&path, settings, &form, family, shape),
            (Some(_), _) => return Err(Failure::input("give either a puzzle or --batch FILE, not both")),
            (None, _) => {}
        }
        let columns =
            Columns { values: shape.width() as u32, answer: self.check.is_some(), ..Columns::default() };
        let extras = Some(Box::new(Extras { answer: self.check, ..Extras::default() }));
        let row = Row { line: None, puzzle: single(&shape), columns, extras };
        let reply = Reply::to(&row, &mut family);
        family.tell_notice();
        let reply = reply?;

        let mut out = Vec::new();
        if settings.format == Format::Csv {
            reply::csv_header::<F>(columns, &mut out);
        }
        form.write(&family, &row, &reply, &mut out);
        if self.show && settings.format == Format::Text {
            out = draw::wrap(&String::from_utf8_lossy(&out)).into_bytes();
        }
        form.draw(&family, &row, &reply, &mut out)?;
        print(&out)?;
        let good = reply
            .grade
            .map_or(F::unsolved(&reply.answer).is_none(), |grade| grade.verdict == Verdict::Optimal);
        Ok(if good { Exit::Answered } else { Exit::NoAnswer })
    }
}
