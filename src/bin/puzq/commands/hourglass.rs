//! `puzq hourglass`

use clap::{Args, ValueEnum};
use puztab::hourglass::{Options, Prefer, Puzzle};

use crate::Settings;
use crate::common::failure::{Exit, Failure};
use crate::input::{Minutes, minutes};
use crate::query::{Flags, Single};

pub const EXAMPLES: &str = "\
Examples:
  puzq hourglass 13 11 27
  puzq hourglass 13 11 27 -d 12 --show
  puzq hourglass 5 7 31 9 --all --svg plans.svg
  puzq hourglass 7 11 15 --check 'start AB 7 A 4 A 4'
  puzq pick hourglass --length 8 --count 3 | puzq hourglass --batch - --json";

#[derive(Clone, Copy, ValueEnum)]
enum Order {
    /// A plan with no setup if there is one; then fewest steps; then least setup
    Perfect,
    /// Least setup; then fewest steps
    Time,
    /// Fewest steps; then least setup
    Steps,
}

#[derive(Args)]
pub struct Hourglass {
    /// Two or more glasses, then the target, in minutes
    #[arg(value_name = "MINUTES", allow_negative_numbers = true)]
    minutes: Vec<String>,
    /// Admit only plans of at most N steps
    #[arg(short, long, value_name = "N", allow_negative_numbers = true)]
    depth: Option<u64>,
    /// Which plan is the best
    #[arg(long, value_name = "ORDER", default_value = "perfect")]
    prefer: Order,
    /// Admit only perfect plans, which start the timer at once
    #[arg(long)]
    no_setup: bool,
    /// List the whole trade-off between steps and setup, fewest steps first
    #[arg(long)]
    all: bool,
    /// The number of glasses in a batch row that has no header [default: 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(2..))]
    glasses: Option<u16>,
    #[command(flatten)]
    flags: Flags,
}

impl Hourglass {
    pub fn run(self, settings: &Settings) -> Result<Exit, Failure> {
        let mut options = Options::default();
        (options.depth, options.no_setup, options.all) = (self.depth, self.no_setup, self.all);
        options.prefer = match self.prefer {
            Order::Perfect => Prefer::Perfect,
            Order::Time => Prefer::Time,
            Order::Steps => Prefer::Steps,
        };
        let mut glasses = self.glasses.map(usize::from);
        let mut values = Vec::new();
        if self.flags.batch.is_none() {
            values = minutes(&self.minutes, 3, "puzq hourglass 13 11 27")?;
            if let Some(wanted) =
                glasses.replace(values.len() - 1).filter(|&wanted| wanted + 1 != values.len())
            {
                return Err(Failure::input(format_args!(
                    "--glasses {wanted} asks for {} numbers, not {}",
                    wanted + 1,
                    values.len()
                )));
            }
        }
        let family = Minutes { glasses: glasses.unwrap_or(2), options };
        let read = || Ok(Puzzle::new(&values[..family.glasses], values[family.glasses])?);
        self.flags.run(settings, &family, None, Single { arguments: &self.minutes, read })
    }
}
