//! `puzq pick`: draws puzzles at random, and writes them as rows that `--batch` reads, or as a worksheet.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use puztab::hourglass::Unit;
use puztab::text::{counted, listed};
use puztab::{Draw, Picked, Pool, Status};
use serde::Serialize;

use super::subject::{Subject, Survey, parse_count, with_progress};
use crate::Settings;
use crate::common::console::note;
use crate::common::failure::{Exit, Failure};
use crate::family::Surveyable;
use crate::output::{Content, Csv, Format};
use crate::sheet::Sheet;

/// The most lengths that the note on a shortfall names.
const MOST_NAMED: usize = 5;

pub const EXAMPLES: &str = "\
Examples:
  puzq pick clocks --length 12 --count 20 --seed 7
  puzq pick lights-out --grid 9x9 --count 5
  puzq pick lights-out --impossible --count 5
  puzq pick rubiks-clock --length 7 --wca
  puzq pick lights-out --length 3..6 --count 2 --unique --sheet levels.html
  puzq pick hourglass --max 20 --length 8 --count 5 --no-trivial";

#[derive(Args)]
#[command(next_help_heading = "Picking")]
pub struct Pick {
    /// Only puzzles whose answer has N moves or steps; A..B picks for each length from A to B [default: any]
    #[arg(long, value_name = "N|A..B", value_parser = parse_lengths)]
    length: Option<RangeInclusive<u64>>,
    /// Only puzzles that have no solution
    #[arg(long, conflicts_with_all = ["length", "unique", "no_setup"])]
    impossible: bool,
    /// How many different puzzles to pick; with --length, how many of each length
    #[arg(long, value_name = "K", default_value = "1", value_parser = parse_count)]
    count: usize,
    /// The same seed always gives the same puzzles, so change it to get others
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    /// For dial puzzles: only states with exactly one shortest answer
    #[arg(long)]
    unique: bool,
    /// No two puzzles that differ only by swapping or scaling the glasses, or by turning or mirroring the board
    #[arg(long)]
    distinct: bool,
    /// For `hourglass`: only this target
    #[arg(long, value_name = "Z")]
    target: Option<u64>,
    /// For `hourglass`: leave out targets that are a sum of the glasses' times, such as 4 + 4 + 7
    #[arg(long)]
    no_trivial: bool,
    /// For `hourglass`: only puzzles that can be solved with no setup
    #[arg(long)]
    no_setup: bool,
    /// For rubiks-clock: write each state as a WCA scramble
    #[arg(long, help_heading = "Output")]
    wca: bool,
    /// For `hourglass`: the unit of time on the worksheet [default: minutes]
    #[arg(long, value_name = "seconds|minutes|hours", help_heading = "Output")]
    unit: Option<Unit>,
    /// Also write the puzzles and their answers as an HTML worksheet to print; - is stdout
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
        let mut draw = match self.length.clone() {
            Some(lengths) => Draw::new(lengths, self.count, self.seed),
            None if self.impossible => Draw::from_pool(Pool::Impossible, self.count, self.seed),
            None => Draw::from_pool(Pool::Solvable, self.count, self.seed),
        };
        draw.no_setup = self.no_setup;
        draw.unique = self.unique;
        draw.distinct = self.distinct;
        draw.target = self.target;
        draw.no_trivial = self.no_trivial;
        draw
    }

    /// The filters in words for the note on a shortfall, such as " with a unique answer"; empty for none.
    fn conditions(&self) -> String {
        let mut conditions = Vec::new();
        conditions.extend(self.unique.then(|| "a unique answer".into()));
        conditions.extend(self.target.map(|target| format!("the target {target}")));
        conditions.extend(self.no_trivial.then(|| "no trivial target".into()));
        conditions.extend(self.no_setup.then(|| "no setup".into()));
        if conditions.is_empty() { String::new() } else { format!(" with {}", listed(conditions)) }
    }

    /// The note that fewer puzzles were found than `--count` asks for; `None` if there were enough.
    fn shortfall<F: Surveyable>(&self, picked: &[Picked<F::Drawn>]) -> Option<String> {
        let distinct = if self.distinct { "distinct " } else { "" };
        let (found, cure) = match self.length.clone() {
            Some(lengths) => {
                let cure = if self.count == 1 {
                    "; ask for another length"
                } else {
                    "; ask for fewer, or for another length"
                };
                (self.short_lengths::<F>(lengths, picked)?, cure)
            }
            None if picked.len() >= self.count => return None,
            None => {
                let kind = if self.impossible { "impossible" } else { "solvable" };
                let cure = if picked.is_empty() { "" } else { "; ask for fewer" };
                (counted(picked.len(), &format!("{distinct}{kind} puzzle")), cure)
            }
        };
        Some(format!(
            "{} has {found}{} to pick from, not {}{cure}",
            self.subject.puzzle,
            self.conditions(),
            self.count
        ))
    }

    /// Lists the lengths that have too few puzzles, if any do. `picked` must be sorted by length.
    fn short_lengths<F: Surveyable>(
        &self,
        lengths: RangeInclusive<u64>,
        picked: &[Picked<F::Drawn>],
    ) -> Option<String> {
        let found = |length| {
            picked.partition_point(|other| other.length <= length)
                - picked.partition_point(|other| other.length < length)
        };
        let mut short = lengths.filter(|&length| found(length) < self.count);
        let noun = if self.distinct { "distinct puzzle" } else { "puzzle" };
        let in_words = |length| format!("{} of {}", counted(found(length), noun), counted(length, F::UNIT));
        let mut named: Vec<String> = short.by_ref().take(MOST_NAMED).map(in_words).collect();
        named.extend(short.next().map(|_| "so on".into()));
        (!named.is_empty()).then(|| listed(named))
    }
}

impl Survey for Pick {
    fn has_scrambles(&self) -> bool {
        self.wca
    }

    fn unit(&self) -> Option<Unit> {
        self.unit
    }

    fn run_on<F: Surveyable>(&self, family: &F, settings: &Settings) -> Result<Exit, Failure> {
        let inputs = self.subject.rule_files();
        let file =
            self.sheet.clone().map(|path| settings.output_file("--sheet", path, inputs)).transpose()?;
        let mut sheet = file.map(Sheet::new);
        let picked = with_progress(family, &settings.tables, |workspace, _| {
            let mut draw = self.draw();
            draw.skips_lengths = sheet.is_none() && settings.format != Format::Json;
            let picked = family.draw(workspace, &draw)?;
            if let Some(sheet) = &mut sheet {
                picked
                    .iter()
                    .for_each(|picked| sheet.add(family.pose(picked.puzzle.clone()), None, !self.impossible));
                sheet.write(family, workspace)?;
            }
            Ok::<_, Failure>(picked)
        })?;
        let shortfall = self.shortfall::<F>(&picked);
        if !sheet.is_some_and(|sheet| sheet.file.is_stdout()) {
            let row_of = |Picked { length, puzzle, .. }| {
                let length = (!self.impossible).then_some(length);
                Ok(PickedRow { length, scramble: family.scramble(&puzzle)?, puzzle: family.pose(puzzle) })
            };
            let picked = picked.into_iter().map(row_of).collect::<Result<_, Failure>>()?;
            settings.format.print(&Picks { family, picked, has_scrambles: self.wca })?;
        }
        shortfall.iter().for_each(note);
        Ok(if shortfall.is_some() { Exit::NoAnswer } else { Exit::Answered })
    }
}

struct Picks<'a, F: Surveyable> {
    family: &'a F,
    picked: Vec<PickedRow<F::Puzzle>>,
    has_scrambles: bool,
}

struct PickedRow<P> {
    /// The optimal length; `None` for an impossible puzzle.
    length: Option<u64>,
    puzzle: P,
    scramble: Option<String>,
}

/// A picked puzzle's JSON object.
#[derive(Serialize)]
struct Fields<'a, Q> {
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<u64>,
    #[serde(flatten)]
    question: Q,
    #[serde(skip_serializing_if = "Option::is_none")]
    scramble: Option<&'a str>,
}

impl<F: Surveyable> Content for Picks<'_, F> {
    fn words(&self, out: &mut Vec<u8>) {
        for PickedRow { puzzle, scramble, .. } in &self.picked {
            out.extend(scramble.clone().unwrap_or_else(|| self.family.row(puzzle)).bytes());
            out.push(b'\n');
        }
    }

    fn objects(&self) -> impl Iterator<Item = impl Serialize> {
        self.picked.iter().map(|picked| Fields {
            status: if picked.length.is_some() { Status::Solved } else { Status::Impossible },
            length: picked.length,
            question: self.family.question(&picked.puzzle),
            scramble: picked.scramble.as_deref(),
        })
    }

    fn records(&self, csv: &mut Csv) {
        csv.texts(F::puzzle_columns(self.family.width()))
            .texts(self.has_scrambles.then_some("scramble"))
            .end();
        for picked in &self.picked {
            self.family.puzzle_cells(&picked.puzzle, self.family.width(), csv);
            csv.texts(&picked.scramble).end();
        }
    }
}
