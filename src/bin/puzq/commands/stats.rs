//! `puzq stats`

use clap::Args;

use super::subject::{Instance, Subject};
use crate::Settings;
use crate::common::console::print;
use crate::common::failure::{Exit, Failure};
use crate::draw::bar_chart;
use crate::output::{Format, counted, csv::Record, json::Object, source_word};

pub const EXAMPLES: &str = "Examples:\n  puzq stats clocks\n  puzq stats hourglass --max 20 --json";

#[derive(Args)]
pub struct Stats {
    #[command(flatten)]
    subject: Subject,
}

impl Stats {
    pub fn run(self, settings: &Settings) -> Result<Exit, Failure> {
        let mut surveyor = self.subject.open(&settings.tables)?;
        let survey = surveyor.stats()?;
        let (solvable, longest) =
            (survey.histogram.iter().sum::<u64>(), survey.histogram.len().saturating_sub(1));
        let mut out = Vec::new();
        match settings.format {
            Format::Text => {
                let (name, unit) = (surveyor.name(), surveyor.unit());
                out.extend(
                    format!("{name}: {}, by fewest {unit}s\n\n", counted(solvable, "solvable puzzle"))
                        .bytes(),
                );
                out.extend(bar_chart(&survey.histogram).bytes());
                let (named, all) =
                    (survey.hardest.len() as u64, survey.histogram.last().copied().unwrap_or(0));
                let part = if named < all { format!(" ({named} of {all})") } else { String::new() };
                out.extend(format!("\nHardest, at {}{part}:\n", counted(longest as u64, unit)).bytes());
                survey
                    .hardest
                    .iter()
                    .for_each(|instance| out.extend(format!("  {}\n", instance.row()).bytes()));
            }
            Format::Json => Object::line(&mut out, |object| {
                object
                    .field("status", "solved")
                    .field("source", source_word(survey.source))
                    .field("histogram", &survey.histogram);
                object.field("hardest", survey.hardest.iter().map(Instance::values).collect::<Vec<_>>());
                object.field("solvable", solvable).field("puzzle", surveyor.name());
            }),
            Format::Csv => {
                Record::line(&mut out, |record| _ = record.texts(["length", "count"]));
                for (length, &count) in survey.histogram.iter().enumerate() {
                    Record::line(&mut out, |record| _ = record.number(length).number(count));
                }
            }
        }
        print(&out).map(|()| Exit::Answered)
    }
}
