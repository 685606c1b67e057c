//! `puzq stats`

use clap::Args;

use puztab::text::counted;
use puztab::{dials, hourglass};
use serde::Serialize;

use super::subject::{Population, Subject, riddle_row};
use crate::Settings;
use crate::common::bar::Bar;
use crate::common::console::print;
use crate::common::failure::{Exit, Failure};
use crate::common::puzzle::HOURGLASS;
use crate::output::{Format, bars::bar_chart, csv::Sheet, json, tell_fallback};

pub const EXAMPLES: &str = "Examples:\n  puzq stats clocks\n  puzq stats hourglass --max 20 --json";

#[derive(Args)]
pub struct Stats {
    #[command(flatten)]
    subject: Subject,
}

impl Stats {
    pub fn run(self, settings: &Settings) -> Result<Exit, Failure> {
        let bar = Bar::new(&self.subject.puzzle);
        let tables = bar.watch(&settings.tables);
        match self.subject.load()? {
            Population::Dials(states) => {
                let mut solver = dials::Solver::new(&tables, (*states.definition).clone());
                let stats = solver.stats();
                drop(bar);
                tell_fallback(solver.take_fallback());
                let (stats, definition) = (stats?, &states.definition);
                let text = || chart(definition.name(), "move", &stats, |state| states.text.write(state));
                write(settings.format, &stats.histogram, stats.report(definition), text)
            }
            Population::Hourglass { max } => {
                let mut solver = hourglass::Solver::new(&tables);
                let stats = solver.stats(max);
                drop(bar);
                tell_fallback(solver.take_fallback());
                let stats = stats?;
                write(settings.format, &stats.histogram, stats.report(), || {
                    chart(HOURGLASS, "step", &stats, riddle_row)
                })
            }
        }
    }
}

fn write(
    format: Format,
    histogram: &[u64],
    report: impl Serialize,
    text: impl FnOnce() -> String,
) -> Result<Exit, Failure> {
    let mut sheet = Sheet::default();
    match format {
        Format::Text => sheet.out = text().into_bytes(),
        Format::Json => json::append_line(&mut sheet.out, &report),
        Format::Csv => {
            sheet.texts(["length", "count"]).end();
            histogram
                .iter()
                .enumerate()
                .for_each(|(length, &count)| sheet.number(length).number(count).end());
        }
    }
    print(&sheet.out).map(|()| Exit::Answered)
}

/// The histogram and the hardest puzzles. `unit` is what a length counts.
fn chart<P>(name: &str, unit: &str, stats: &puztab::Stats<P>, row: impl Fn(&P) -> String) -> String {
    let solvable = counted(stats.histogram.iter().sum::<u64>(), "solvable puzzle");
    let (named, all) = (stats.hardest.len() as u64, stats.histogram.last().copied().unwrap_or(0));
    let part = if named < all { format!(" ({named} of {all})") } else { String::new() };
    let (bars, longest) =
        (bar_chart(&stats.histogram), counted(stats.histogram.len().saturating_sub(1), unit));
    let hardest: String = stats.hardest.iter().map(|puzzle| format!("  {}\n", row(puzzle))).collect();
    format!("{name}: {solvable}, by fewest {unit}s\n\n{bars}\nHardest, at {longest}{part}:\n{hardest}")
}
