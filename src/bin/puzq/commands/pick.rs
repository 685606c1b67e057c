//! `puzq pick`

use clap::Args;

use super::subject::{Subject, parse_count};
use crate::Settings;
use crate::common::console::{print, tell};
use crate::common::failure::{Exit, Failure};
use crate::output::{Format, counted, csv::Record, json::Object};

pub const EXAMPLES: &str = "\
Examples:
  puzq pick clocks --length 12 --count 20 --seed 7
  puzq pick lights-out --grid 7x7 --length 10
  puzq pick hourglass --max 20 --length 8 --count 5";

#[derive(Args)]
pub struct Pick {
    #[command(flatten)]
    subject: Subject,
    /// The length of the optimal answer, in moves or steps
    #[arg(long, value_name = "N")]
    length: u64,
    /// How many distinct puzzles to draw
    #[arg(long, value_name = "K", default_value = "1", value_parser = parse_count)]
    count: usize,
    /// One seed gives one pick, on every machine
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
}

impl Pick {
    pub fn run(self, settings: &Settings) -> Result<Exit, Failure> {
        let mut surveyor = self.subject.open(&settings.tables)?;
        let picked = surveyor.pick(self.length, self.count, self.seed)?;
        let mut out = Vec::new();
        if settings.format == Format::Csv {
            Record::line(&mut out, |record| _ = record.texts(surveyor.csv_columns()));
        }
        for instance in &picked {
            match settings.format {
                Format::Text => out.extend((instance.row() + "\n").bytes()),
                Format::Json => Object::line(&mut out, |object| {
                    instance.json(object.field("status", "solved").field("length", self.length))
                }),
                Format::Csv => Record::line(&mut out, |record| instance.csv(record)),
            }
        }
        print(&out)?;
        if picked.len() == self.count {
            return Ok(Exit::Answered);
        }
        let (name, found, length) =
            (surveyor.name(), counted(picked.len() as u64, "puzzle"), counted(self.length, surveyor.unit()));
        tell(format_args!(
            "note: {name} has {found} of {length}, not {}; `puzq stats` shows how many each length has",
            self.count
        ));
        Ok(Exit::NoAnswer)
    }
}
