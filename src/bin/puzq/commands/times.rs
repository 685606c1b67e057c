//! `puzq times`

use clap::Args;
use puztab::hourglass::Glasses;
use puztab::text::{counted, joined};

use crate::Settings;
use crate::common::console::print;
use crate::common::failure::{Exit, Failure};
use crate::input::minutes;
use crate::output::{Format, csv::Sheet, json};

pub const EXAMPLES: &str = "Examples:\n  puzq times 5 7\n  puzq times 6 10 15 --count 20 --json";

#[derive(Args)]
pub struct Times {
    /// The glasses, in minutes
    #[arg(value_name = "GLASS", allow_negative_numbers = true)]
    glasses: Vec<String>,
    /// List the K smallest times
    #[arg(long, value_name = "K", default_value = "10", value_parser = super::subject::parse_count)]
    count: usize,
}

impl Times {
    pub fn run(self, settings: &Settings) -> Result<Exit, Failure> {
        let glasses = Glasses::new(&minutes(&self.glasses, 1, "puzq times 5 7")?)?;
        if settings.table_only {
            return Err(Failure::new(Exit::Fault, "no table can cover `times`; drop --table-only"));
        }
        let times = glasses.times(self.count)?;
        let mut sheet = Sheet::default();
        match settings.format {
            Format::Text => {
                let every = match glasses.divisor() {
                    1 => "whole minute".into(),
                    divisor => format!("multiple of {divisor}"),
                };
                let rest = match times.largest_unmeasurable {
                    Some(time) => format!(
                        "The longest time that needs setup is {}; every {every} after it needs none.",
                        counted(time, "minute")
                    ),
                    None => format!("That is every {every}."),
                };
                let first = joined(&times.first, " ");
                sheet.out.extend(format!("With no setup, {glasses} measure: {first} ...\n{rest}\n").bytes());
            }
            Format::Json => json::append_line(&mut sheet.out, &times.report(&glasses)),
            Format::Csv => {
                sheet.text("time").end();
                times.first.iter().for_each(|&time| sheet.number(time).end());
            }
        }
        print(&sheet.out).map(|()| Exit::Answered)
    }
}
