//! `puzq hourglass`: solves or grades one hourglass riddle, or a batch.

use clap::Args;
use puztab::hourglass::{Options, Puzzle, Unit};

use crate::Settings;
use crate::common::failure::{Exit, Failure};
use crate::family::Surveyable;
use crate::family::hourglass::{HourglassFamily, Preference, minutes};
use crate::query::{Flags, Input};

pub const EXAMPLES: &str = "\
Examples:
  puzq hourglass 13 11 27
  puzq hourglass 13 11 27 -d 12 --show
  puzq hourglass 5 7 31 9 --all --svg plans.svg
  puzq hourglass 7 11 15 --check 'start AB 7 A 4 A 4'
  puzq pick hourglass --length 8 --count 3 | puzq hourglass --batch - --json";

#[derive(Args)]
#[command(next_help_heading = "Plans")]
pub struct Hourglass {
    /// Two or more glasses, then the target, in minutes
    #[arg(value_name = "MINUTES", allow_negative_numbers = true, help_heading = None)]
    minutes: Vec<String>,
    /// Allow only plans of at most N steps [default: no limit]
    #[arg(short, long, value_name = "N", allow_negative_numbers = true)]
    depth: Option<u64>,
    /// How to choose between fewer steps and less setup, which is the time before the timer starts [default: perfect]
    #[arg(long, value_name = "ORDER")]
    prefer: Option<Preference>,
    /// Allow only perfect plans, which start the timer at once
    #[arg(long)]
    no_setup: bool,
    /// List the trade-off: every plan that no other beats on both steps and setup
    #[arg(long)]
    all: bool,
    /// How many glasses each row has, in a batch with no header [default: 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(2..), help_heading = "Input")]
    glasses: Option<u16>,
    /// The unit that your numbers are in; it changes only the wording
    #[arg(long, value_name = "seconds|minutes|hours", default_value = "minutes", help_heading = "Output")]
    unit: Unit,
    #[command(flatten)]
    flags: Flags,
}

impl Hourglass {
    pub fn run(self, settings: &Settings) -> Result<Exit, Failure> {
        let mut riddles = HourglassFamily {
            options: self.options(),
            preference: self.prefer,
            unit: self.unit,
            ..HourglassFamily::default()
        };
        let values = if self.flags.batch.is_some() { Vec::new() } else { self.typed_minutes()? };
        if let Some(glasses) = values.len().checked_sub(1).or(self.glasses.map(usize::from)) {
            riddles.glasses = glasses;
        }
        let read =
            |_: &mut _| Ok(riddles.pose(Puzzle::new(&values[..riddles.glasses], values[riddles.glasses])?));
        let input = Input { arguments: &self.minutes, rule_files: Vec::new(), has_size_lines: false };
        self.flags.run(settings, &riddles, input, read)
    }

    fn options(&self) -> Options {
        let mut options = Options::default();
        options.depth = self.depth;
        options.no_setup = self.no_setup;
        options.all = self.all;
        options.prefer = self.prefer.map(Into::into).unwrap_or_default();
        options
    }

    /// The glasses and the target of a single puzzle.
    fn typed_minutes(&self) -> Result<Vec<u64>, Failure> {
        let values = minutes(&self.minutes, 3, "puzq hourglass 13 11 27")?;
        match self.glasses.map(usize::from) {
            Some(glasses) if glasses + 1 != values.len() => Err(Failure::input(format_args!(
                "--glasses {glasses} asks for {} numbers, not {}",
                glasses + 1,
                values.len()
            ))),
            _ => Ok(values),
        }
    }
}
