//! The PUZZLE argument of `stats` and `pick`, which names a set of puzzles: all states of a dial puzzle, or
//! all riddles of two glasses and a target up to `--max`.

use clap::Args;
use puztab::Tables;
use puztab::dials::Script;

use super::dials::PuzzleFlags;
use crate::Settings;
use crate::common::bar::Bar;
use crate::common::failure::{Exit, Failure};
use crate::common::puzzle::HOURGLASS;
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
    /// For `hourglass`: range over glasses and targets of 1 to N minutes [default: 60]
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

    fn run_on<F: Surveyable>(&self, family: &F, settings: &Settings) -> Result<Exit, Failure>;
}

impl Subject {
    pub fn run(&self, survey: &impl Survey, settings: &Settings) -> Result<Exit, Failure> {
        match (self.puzzle == HOURGLASS, self.max) {
            (true, _) if self.puzzle_flags.rules != Default::default() => {
                Err(Failure::input("--goal, --grid and the like are for dial puzzles, not hourglass"))
            }
            (true, _) if survey.has_scrambles() => {
                Err(Failure::input("--wca is for rubiks-clock, not hourglass"))
            }
            (true, Some(max)) => {
                survey.run_on(&HourglassFamily { max, ..HourglassFamily::default() }, settings)
            }
            (true, None) => survey.run_on(&HourglassFamily::default(), settings),
            (false, Some(_)) => {
                Err(Failure::input("--max is for hourglass; a dial puzzle has all its states counted"))
            }
            (false, None) => {
                let mut states = self.puzzle_flags.load(&self.puzzle)?;
                if survey.has_scrambles() {
                    Script::Wca
                        .check_suits(&states.definition)
                        .map_err(|error| Failure::from(error).at("--wca"))?;
                    states.script = Some(Script::Wca);
                }
                survey.run_on(&states, settings)
            }
        }
    }
}

/// Gives `job` a solver, whose progress is shown until the job is done.
pub fn with_progress<F: Surveyable, T, E: Into<Failure>>(
    family: &F,
    tables: &Tables,
    job: impl FnOnce(&mut F::Solver) -> Result<T, E>,
) -> Result<T, Failure> {
    let bar = Bar::new(family.name());
    let mut solver = family.solver(tables);
    F::watch(&mut solver, &bar);
    let outcome = job(&mut solver);
    drop(bar);
    tell_fallback(F::take_fallback(&mut solver));
    outcome.map_err(Into::into)
}
