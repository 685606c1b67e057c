//! `puzq hourglass`: solves or grades one hourglass riddle, or a batch.

use clap::{Args, ValueEnum};
use puztab::hourglass::{Options, Prefer, Puzzle};

use crate::Settings;
use crate::common::failure::{Exit, Failure};
use crate::family::hourglass::{HourglassFamily, minutes};
use crate::query::{Flags, Single};

pub const EXAMPLES: &str = "\
Examples:
  puzq hourglass 13 11 27
  puzq hourglass 13 11 27 -d 12 --show
  puzq hourglass 5 7 31 9 --all --svg plans.svg
  puzq hourglass 7 11 15 --check 'start AB 7 A 4 A 4'
  puzq pick hourglass --length 8 --count 3 | puzq hourglass --batch - --json";

#[derive(Clone, Copy, ValueEnum)]
enum Preference {
    /// A plan with no setup if there is one; then fewest steps; then least setup
    Perfect,
    /// Least setup; then fewest steps
    Time,
    /// Fewest steps; then least setup
    Steps,
}

#[derive(Args)]
#[command(next_help_heading = "Plans")]
pub struct Hourglass {
    /// Two or more glasses, then the target, in minutes
    #[arg(value_name = "MINUTES", allow_negative_numbers = true, help_heading = None)]
    minutes: Vec<String>,
    /// Admit only plans of at most N steps
    #[arg(short, long, value_name = "N", allow_negative_numbers = true)]
    depth: Option<u64>,
    /// Which plan is the best
    #[arg(long, value_name = "ORDER", default_value = "perfect")]
    prefer: Preference,
    /// Admit only perfect plans, which start the timer at once
    #[arg(long)]
    no_setup: bool,
    /// List the whole trade-off between steps and setup, fewest steps first
    #[arg(long)]
    all: bool,
    /// The number of glasses in a batch row that has no header [default: 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(2..), help_heading = "Input")]
    glasses: Option<u16>,
    #[command(flatten)]
    flags: Flags,
}

impl Hourglass {
    pub fn run(self, settings: &Settings) -> Result<Exit, Failure> {
        let mut riddles = HourglassFamily { options: self.options(), ..HourglassFamily::default() };
        let values = if self.flags.batch.is_some() { Vec::new() } else { self.typed_minutes()? };
        if let Some(glasses) = values.len().checked_sub(1).or(self.glasses.map(usize::from)) {
            riddles.glasses = glasses;
        }
        let read = || Ok(Puzzle::new(&values[..riddles.glasses], values[riddles.glasses])?);
        self.flags.run(settings, &riddles, None, Single { arguments: &self.minutes, read })
    }

    fn options(&self) -> Options {
        let mut options = Options::default();
        options.depth = self.depth;
        options.no_setup = self.no_setup;
        options.all = self.all;
        options.prefer = match self.prefer {
            Preference::Perfect => Prefer::Perfect,
            Preference::Time => Prefer::Time,
            Preference::Steps => Prefer::Steps,
        };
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
