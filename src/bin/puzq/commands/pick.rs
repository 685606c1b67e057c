//! `puzq pick`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;

use puztab::text::{counted, listed};
use puztab::{Draw, Picked, Status, dials, hourglass};
use serde::Serialize;

use super::subject::{Population, Subject, parse_count, riddle_row};
use crate::Settings;
use crate::common::bar::Bar;
use crate::common::console::{print, tell};
use crate::common::failure::{Exit, Failure};
use crate::common::puzzle;
use crate::input::Minutes;
use crate::output::json::{self, Both};
use crate::output::{Format, csv::Sheet, tell_fallback};
use crate::query::family::Tabular;

pub const EXAMPLES: &str = "\
Examples:
  puzq pick clocks --length 12 --count 20 --seed 7
  puzq pick lights-out --grid 7x7 --length 10
  puzq pick lights-out --length 3..6 --count 2 --unique --sheet levels.html
  puzq pick hourglass --max 20 --length 8 --count 5 --no-trivial";

#[derive(Args)]
pub struct Pick {
    /// The length of the optimal answer, in moves or steps; or each length from A to B
    #[arg(long, value_name = "N|A..B", value_parser = parse_lengths)]
    length: RangeInclusive<u64>,
    /// How many distinct puzzles of each length to draw
    #[arg(long, value_name = "K", default_value = "1", value_parser = parse_count)]
    count: usize,
    /// One seed gives one pick, on every machine
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    /// For dial puzzles: only states with one optimal answer
    #[arg(long)]
    unique: bool,
    /// For `hourglass`: only this target
    #[arg(long, value_name = "Z")]
    target: Option<u64>,
    /// For `hourglass`: no target that is a sum of whole glasses
    #[arg(long)]
    no_trivial: bool,
    /// Also write a worksheet to print, in HTML; on stdout for -
    #[arg(long, value_name = "FILE")]
    sheet: Option<PathBuf>,
    #[command(flatten)]
    subject: Subject,
}

fn parse_lengths(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let ends = first.trim().parse().ok().zip(last.trim_start_matches('=').trim().parse().ok());
    ends.map(|(first, last)| first..=last)
        .filter(|lengths| !lengths.is_empty())
        .ok_or("write a length, or a rising range such as 3..8")
}

#[derive(Serialize)]
struct Length {
    status: Status,
    length: u64,
}

/// What a draw has made.
struct Output {
    rows: Vec<u8>,
    lengths: Vec<u64>,
    /// What a length counts.
    unit: &'static str,
    worksheet: Option<String>,
}

impl Pick {
    pub fn run(self, settings: &Settings) -> Result<Exit, Failure> {
        let sheet = self
            .sheet
            .clone()
            .map(|path| settings.output_file("--sheet", path, [puzzle::file(&self.subject.puzzle)]))
            .transpose()?;
        let Output { rows, lengths, unit, worksheet } = self.draw(settings)?;
        if let Some((file, worksheet)) = sheet.as_ref().zip(worksheet).filter(|_| !lengths.is_empty()) {
            file.write(None, &worksheet)?;
        }
        if !sheet.is_some_and(|file| file.is_stdout()) {
            print(&rows)?;
        }
        let found = |length| {
            lengths.partition_point(|&other| other <= length)
                - lengths.partition_point(|&other| other < length)
        };
        let mut short = self.length.clone().filter(|&length| found(length) < self.count).peekable();
        if short.peek().is_none() {
            return Ok(Exit::Answered);
        }
        let mut short: Vec<String> = short
            .take(6)
            .map(|length| format!("{} of {}", counted(found(length), "puzzle"), counted(length, unit)))
            .collect();
        short.iter_mut().skip(5).for_each(|last| *last = "so on".into());
        let (name, count) = (&self.subject.puzzle, self.count);
        tell(format_args!(
            "note: {name} has {} to pick from, not {count}; `puzq stats` shows how many each length has",
            listed(short)
        ));
        Ok(Exit::NoAnswer)
    }

    fn draw(&self, settings: &Settings) -> Result<Output, Failure> {
        let mut draw = Draw::new(self.length.clone(), self.count, self.seed);
        (draw.unique, draw.target, draw.no_trivial) = (self.unique, self.target, self.no_trivial);
        let (population, bar) = (self.subject.load()?, Bar::new(&self.subject.puzzle));
        let tables = bar.watch(&settings.tables);
        let (output, fallback) = match population {
            Population::Dials(states) => {
                let mut solver = dials::Solver::new(&tables, (*states.definition).clone());
                let picked = solver.draw(&draw);
                let row = |state: &_| states.text.write(state);
                (
                    picked.and_then(|picked| {
                        self.output(settings.format, &states, picked, "move", row, |all| {
                            solver.worksheet(all)
                        })
                    }),
                    solver.take_fallback(),
                )
            }
            Population::Hourglass { max } => {
                let (mut solver, pairs) =
                    (hourglass::Solver::new(&tables), Minutes { glasses: 2, options: Default::default() });
                let picked = solver.draw(max, &draw);
                (
                    picked.and_then(|picked| {
                        self.output(settings.format, &pairs, picked, "step", riddle_row, |all| {
                            solver.worksheet(all)
                        })
                    }),
                    solver.take_fallback(),
                )
            }
        };
        drop(bar);
        tell_fallback(fallback);
        Ok(output?)
    }

    fn output<F: Tabular>(
        &self,
        format: Format,
        family: &F,
        picked: Vec<Picked<F::Puzzle>>,
        unit: &'static str,
        row: impl Fn(&F::Puzzle) -> String,
        worksheet: impl FnOnce(&[F::Puzzle]) -> Result<String, puztab::Error>,
    ) -> Result<Output, puztab::Error> {
        let mut sheet = Sheet::default();
        if format == Format::Csv {
            sheet.texts(F::columns(family.width())).end();
        }
        for &Picked { length, ref puzzle, .. } in &picked {
            match format {
                Format::Text => sheet.out.extend((row(puzzle) + "\n").bytes()),
                Format::Json => json::append_line(
                    &mut sheet.out,
                    &Both { first: Length { status: Status::Solved, length }, second: family.keys(puzzle) },
                ),
                Format::Csv => {
                    family.cells(puzzle, family.width(), &mut sheet);
                    sheet.end();
                }
            }
        }
        let (lengths, puzzles): (Vec<u64>, Vec<F::Puzzle>) =
            picked.into_iter().map(|picked| (picked.length, picked.puzzle)).unzip();
        Ok(Output {
            rows: sheet.out,
            lengths,
            unit,
            worksheet: self.sheet.as_ref().map(|_| worksheet(&puzzles)).transpose()?,
        })
    }
}
