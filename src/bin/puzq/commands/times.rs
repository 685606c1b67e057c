//! `puzq times`: lists the times that some hourglasses measure with no setup.

use clap::Args;
use puztab::hourglass::{self, Glasses, Unit};
use puztab::text::joined;
use serde::Serialize;

use crate::Settings;
use crate::common::failure::{Exit, Failure};
use crate::common::manuals::hiding;
use crate::family::hourglass::minutes;
use crate::output::{Content, Csv};

pub const EXAMPLES: &str = "Examples:\n  puzq times 5 7\n  puzq times 6 10 15 --count 20 --json";

#[derive(Args)]
#[command(mut_args = hiding(&["dir", "table_only"]))]
pub struct Times {
    /// The glasses, in minutes
    #[arg(value_name = "GLASS", allow_negative_numbers = true)]
    glasses: Vec<String>,
    /// List the K smallest times
    #[arg(long, value_name = "K", default_value = "10", value_parser = super::subject::parse_count, help_heading = "Output")]
    count: usize,
    /// The unit that your numbers are in; it changes only the wording
    #[arg(long, value_name = "seconds|minutes|hours", default_value = "minutes", help_heading = "Output")]
    unit: Unit,
}

impl Times {
    pub fn run(self, settings: &Settings) -> Result<Exit, Failure> {
        let glasses = Glasses::new(&minutes(&self.glasses, 1, "puzq times 5 7")?)?.in_unit(self.unit);
        if settings.table_only {
            return Err(Failure::new(Exit::Fault, "no table can cover `times`; drop --table-only"));
        }
        let times = glasses.times(self.count)?;
        settings.format.print(&Measured { glasses, times }).map(|()| Exit::Answered)
    }
}

struct Measured {
    glasses: Glasses,
    times: hourglass::Times,
}

impl Content for Measured {
    fn words(&self, out: &mut Vec<u8>) {
        let every = match self.glasses.divisor() {
            1 => format!("whole {}", self.glasses.unit().noun()),
            divisor => format!("multiple of {divisor}"),
        };
        let rest = match self.times.largest_unmeasurable {
            Some(time) => format!(
                "The longest time that needs setup is {}; every {every} after it needs none.",
                self.glasses.unit().in_words(time)
            ),
            None => format!("That is every {every}."),
        };
        let first = joined(&self.times.first, " ");
        out.extend(format!("With no setup, {} measure: {first} ...\n{rest}\n", self.glasses).bytes());
    }

    fn objects(&self) -> impl Iterator<Item = impl Serialize> {
        std::iter::once(self.times.report(&self.glasses))
    }

    fn records(&self, csv: &mut Csv) {
        csv.text("time").end();
        self.times.first.iter().for_each(|&time| csv.number(time).end());
    }
}
