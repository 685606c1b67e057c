//! The PUZZLE argument of `stats` and `pick`, which names a set of puzzles: all states of a dial puzzle, or
//! all riddles of two glasses and a target up to `--max`.

use std::path::PathBuf;

use clap::Args;
use puztab::Tables;
use puztab::dials::Script;
use puztab::hourglass::Unit;

use super::dials::PuzzleFlags;
use crate::Settings;
use crate::common::bar::Bar;
use crate::common::failure::{Exit, Failure};
use crate::common::puzzle::{HOURGLASS, not_for_hourglass};
use crate::family::Surveyable;
use crate::family::hourglass::HourglassFamily;
use crate::output::tell_fallback;

pub fn parse_count(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("write a whole number of at least 1, such as 20")
}

#[derive(Args)]
pub struct Subject {
    /// `hourglass`, a built-in dial puzzle, a .toml file or `custom`
    #[arg(help_heading = None)]
    pub puzzle: String,
    /// For `hourglass`: use two glasses and a target of 1 to N each [default: 60]
    #[arg(long, value_name = "N", help_heading = "Rules")]
    max: Option<u64>,
    #[command(flatten)]
    puzzle_flags: PuzzleFlags,
}

/// A command that ranges over a whole set of puzzles, of either family.
pub trait Survey {
    /// Whether the command writes states as scrambles of Rubik's Clock.
    fn has_scrambles(&self) -> bool {
        false
    }

    /// The unit that the command is to speak of, if one is named.
    fn unit(&self) -> Option<Unit> {
        None
    }

    fn run_on<F: Surveyable>(&self, family: &F, settings: &Settings) -> Result<Exit, Failure>;
}

impl Subject {
    pub fn rule_files(&self) -> Vec<PathBuf> {
        self.puzzle_flags.rules.files(&self.puzzle)
    }

    pub fn run(&self, survey: &impl Survey, settings: &Settings) -> Result<Exit, Failure> {
        match (self.puzzle == HOURGLASS, self.max) {
            (true, _) if self.puzzle_flags != Default::default() => Err(not_for_hourglass()),
            (true, _) if survey.has_scrambles() => {
                Err(Failure::input("--wca is for rubiks-clock, not hourglass"))
            }
            (true, max) => {
                let usual = HourglassFamily::default();
                let (max, unit) = (max.unwrap_or(usual.max), survey.unit().unwrap_or(usual.unit));
                survey.run_on(&HourglassFamily { max, unit, ..usual }, settings)
            }
            (false, _) if survey.unit().is_some() => {
                Err(Failure::input("--unit is for hourglass; leave it out"))
            }
            (false, Some(_)) => {
                Err(Failure::input("--max is for hourglass; a dial puzzle has all its states counted"))
            }
            (false, None) => {
                let mut states = self.puzzle_flags.load(&self.puzzle)?;
                if survey.has_scrambles() {
                    states.check_suits(Script::Wca).map_err(|error| Failure::from(error).at("--wca"))?;
                    states.script = Some(Script::Wca);
                }
                survey.run_on(&states, settings)
            }
        }
    }
}

/// Gives `job` a workspace, whose solver's progress is shown on a bar until the job is done.
pub fn with_progress<F: Surveyable, T, E: Into<Failure>>(
    family: &F,
    tables: &Tables,
    job: impl FnOnce(&mut F::Workspace, &Bar) -> Result<T, E>,
) -> Result<T, Failure> {
    let bar = Bar::new(family.name());
    let mut workspace = family.workspace(tables);
    F::watch(&mut workspace, &bar);
    let outcome = job(&mut workspace, &bar);
    drop(bar);
    tell_fallback(F::take_fallback(&mut workspace));
    outcome.map_err(Into::into)
}
