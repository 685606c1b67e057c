//! `puzq pick`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use puztab::text::{counted, listed};
use puztab::{Draw, Picked, Status};
use serde::Serialize;

use super::subject::{Subject, Survey, parse_count, with_progress};
use crate::Settings;
use crate::common::console::tell;
use crate::common::failure::{Exit, Failure};
use crate::common::puzzle;
use crate::family::Surveyed;
use crate::output::json::Both;
use crate::output::{Content, Records};

/// The lengths that a note says have run short.
const MOST_NAMED: usize = 5;

pub const EXAMPLES: &str = "\
Examples:
  puzq pick clocks --length 12 --count 20 --seed 7
  puzq pick lights-out --grid 7x7 --length 10
  puzq pick lights-out --length 3..6 --count 2 --unique --sheet levels.html
  puzq pick hourglass --max 20 --length 8 --count 5 --no-trivial";

#[derive(Args)]
#[command(next_help_heading = "Picking")]
pub struct Pick {
    /// The length of the optimal answer, in moves or steps; or each length from A to B
    #[arg(long, value_name = "N|A..B", value_parser = parse_lengths)]
    length: RangeInclusive<u64>,
    /// How many puzzles of each length to draw
    #[arg(long, value_name = "K", default_value = "1", value_parser = parse_count)]
    count: usize,
    /// One seed gives one pick, on every machine
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    /// For dial puzzles: only states with one optimal answer
    #[arg(long)]
    unique: bool,
    /// No two puzzles that differ only by swapping or scaling the glasses, or by turning or mirroring the board
    #[arg(long)]
    distinct: bool,
    /// For `hourglass`: only this target
    #[arg(long, value_name = "Z")]
    target: Option<u64>,
    /// For `hourglass`: no target that is a sum of whole glasses
    #[arg(long)]
    no_trivial: bool,
    /// Also write a worksheet to print, in HTML; on stdout for -
    #[arg(long, value_name = "FILE", help_heading = "Output")]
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

impl Pick {
    pub fn run(self, settings: &Settings) -> Result<Exit, Failure> {
        self.subject.run(&self, settings)
    }

    fn draw(&self) -> Draw {
        let mut draw = Draw::new(self.length.clone(), self.count, self.seed);
        draw.unique = self.unique;
        draw.distinct = self.distinct;
        draw.target = self.target;
        draw.no_trivial = self.no_trivial;
        draw
    }

    /// What else the puzzles had to be, to follow their number.
    fn conditions(&self) -> String {
        let mut conditions = Vec::new();
        conditions.extend(self.unique.then(|| "a unique answer".into()));
        conditions.extend(self.target.map(|target| format!("the target {target}")));
        conditions.extend(self.no_trivial.then(|| "no trivial target".into()));
        if conditions.is_empty() { String::new() } else { format!(" with {}", listed(conditions)) }
    }

    /// The note on the lengths that have run short, if any have.
    fn shortfall<F: Surveyed>(&self, picked: &[Picked<F::Puzzle>]) -> Option<String> {
        let found = |length| {
            picked.partition_point(|other| other.length <= length)
                - picked.partition_point(|other| other.length < length)
        };
        let mut short = self.length.clone().filter(|&length| found(length) < self.count);
        let in_words = |length| {
            format!(
                "{} of {}",
                counted(found(length), if self.distinct { "distinct puzzle" } else { "puzzle" }),
                counted(length, F::UNIT)
            )
        };
        let mut named: Vec<String> = short.by_ref().take(MOST_NAMED).map(in_words).collect();
        named.extend(short.next().map(|_| "so on".into()));
        (!named.is_empty()).then(|| {
            format!(
                "{} has {}{} to pick from, not {}; ask for fewer, or for another length",
                self.subject.puzzle,
                listed(named),
                self.conditions(),
                self.count
            )
        })
    }
}

impl Survey for Pick {
    fn run_on<F: Surveyed>(&self, family: &F, settings: &Settings) -> Result<Exit, Failure> {
        let inputs = [puzzle::file(&self.subject.puzzle)];
        let sheet =
            self.sheet.clone().map(|path| settings.output_file("--sheet", path, inputs)).transpose()?;
        let picked = with_progress(family, &settings.tables, |solver| {
            let picked = family.draw(solver, &self.draw())?;
            if let Some(file) = sheet.as_ref().filter(|_| !picked.is_empty()) {
                let puzzles = Vec::from_iter(picked.iter().map(|picked| picked.puzzle.clone()));
                file.write(None, F::worksheet(solver, &puzzles))?;
            }
            Ok::<_, Failure>(picked)
        })?;
        if !sheet.is_some_and(|file| file.is_stdout()) {
            settings.format.print(&Picks { family, picked: &picked })?;
        }
        let Some(shortfall) = self.shortfall::<F>(&picked) else { return Ok(Exit::Answered) };
        tell(format_args!("note: {shortfall}"));
        Ok(Exit::NoAnswer)
    }
}

struct Picks<'a, F: Surveyed> {
    family: &'a F,
    picked: &'a [Picked<F::Puzzle>],
}

#[derive(Serialize)]
struct Length {
    status: Status,
    length: u64,
}

impl<F: Surveyed> Content for Picks<'_, F> {
    fn words(&self, out: &mut Vec<u8>) {
        self.picked.iter().for_each(|picked| out.extend((self.family.row(&picked.puzzle) + "\n").bytes()));
    }

    fn objects(&self) -> impl Iterator<Item = impl Serialize> {
        self.picked.iter().map(|picked| Both {
            first: Length { status: Status::Solved, length: picked.length },
            second: self.family.question(&picked.puzzle),
        })
    }

    fn records(&self, records: &mut impl Records) {
        records.texts(F::puzzle_columns(self.family.width())).end();
        for picked in self.picked {
            self.family.puzzle_cells(&picked.puzzle, self.family.width(), records);
            records.end();
        }
    }
}
