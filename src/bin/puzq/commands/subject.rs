//! The PUZZLE of `stats` and `pick`: a dial puzzle's states, or a cube of hourglass triples.

use std::io::{self, IsTerminal};

use clap::Args;
use puztab::dials::State;
use puztab::hourglass::Puzzle;
use puztab::{Source, Tables, dials, hourglass};

use super::dials::Variant;
use crate::common::console::tell;
use crate::common::failure::Failure;
use crate::common::puzzle::HOURGLASS;
use crate::input::unambiguous;
use crate::output::{csv::Record, joined, json::Object, tell_notice};

const LARGEST_QUICK_CUBE: u64 = 400;

pub fn parse_count(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("write a whole number of at least 1, such as 20")
}

#[derive(Args)]
pub struct Subject {
    /// `hourglass`, a built-in dial puzzle or a .toml file
    puzzle: String,
    /// For `hourglass`: range over glasses and targets of 1 to N minutes [default: 60]
    #[arg(long, value_name = "N")]
    max: Option<u64>,
    #[command(flatten)]
    variant: Variant,
}

/// One puzzle of the subject.
pub enum Instance {
    Dials { state: State, clocks: bool },
    Hourglass(Puzzle),
}

pub struct Survey {
    pub histogram: Vec<u64>,
    pub hardest: Vec<Instance>,
    pub source: Source,
}

pub enum Surveyor {
    Dials(Box<dials::Solver>),
    Hourglass { solver: Box<hourglass::Solver>, max: u64 },
}

impl Subject {
    pub fn open(&self, tables: &Tables) -> Result<Surveyor, Failure> {
        if let Some(max) = self.max.filter(|&max| max > LARGEST_QUICK_CUBE && io::stderr().is_terminal()) {
            tell(format_args!("note: going through {max}^3 triples can take many seconds"));
        }
        match (self.puzzle == HOURGLASS, self.max) {
            (true, _) if self.variant.changes_puzzle() => {
                Err(Failure::input("--goal and --grid are for dial puzzles, not hourglass"))
            }
            (true, max) => Ok(Surveyor::Hourglass {
                solver: hourglass::Solver::new(tables).into(),
                max: max.unwrap_or(60),
            }),
            (false, Some(_)) => {
                Err(Failure::input("--max is for hourglass; a dial puzzle has all its states counted"))
            }
            (false, None) => {
                Ok(Surveyor::Dials(dials::Solver::new(tables, self.variant.load(&self.puzzle)?.0).into()))
            }
        }
    }
}

impl Surveyor {
    pub fn name(&self) -> &str {
        match self {
            Self::Dials(solver) => solver.definition().name(),
            Self::Hourglass { .. } => HOURGLASS,
        }
    }

    /// What a length counts.
    pub fn unit(&self) -> &'static str {
        if matches!(self, Self::Dials(_)) { "move" } else { "step" }
    }

    pub fn csv_columns(&self) -> &'static [&'static str] {
        if matches!(self, Self::Dials(_)) { &["state"] } else { &["x", "y", "z"] }
    }

    pub fn stats(&mut self) -> Result<Survey, Failure> {
        fn survey<P>(stats: puztab::Stats<P>, instance: impl Fn(P) -> Instance) -> Survey {
            Survey {
                histogram: stats.histogram,
                hardest: stats.hardest.into_iter().map(instance).collect(),
                source: stats.source,
            }
        }
        let survey = match self {
            Self::Dials(solver) => {
                solver.stats().map(|stats| survey(stats, |state| Instance::of(solver, state)))
            }
            Self::Hourglass { solver, max } => {
                solver.stats(*max).map(|stats| survey(stats, Instance::Hourglass))
            }
        };
        self.tell_notice();
        Ok(survey?)
    }

    pub fn pick(&mut self, length: u64, count: usize, seed: u64) -> Result<Vec<Instance>, Failure> {
        let picked = match self {
            Self::Dials(solver) => solver
                .pick(length, count, seed)
                .map(|states| states.into_iter().map(|state| Instance::of(solver, state)).collect()),
            Self::Hourglass { solver, max } => solver
                .pick(*max, length, count, seed)
                .map(|puzzles| puzzles.into_iter().map(Instance::Hourglass).collect()),
        };
        self.tell_notice();
        Ok(picked?)
    }

    fn tell_notice(&mut self) {
        tell_notice(match self {
            Self::Dials(solver) => solver.take_notice(),
            Self::Hourglass { solver, .. } => solver.take_notice(),
        });
    }
}

impl Instance {
    fn of(solver: &dials::Solver, state: State) -> Self {
        Self::Dials { state, clocks: solver.definition().has_clock_notation() }
    }

    /// A state's positions, or the glasses and the target.
    pub fn values(&self) -> Vec<u64> {
        match self {
            Self::Dials { state, .. } => state.iter().map(|&position| position.into()).collect(),
            Self::Hourglass(puzzle) => [puzzle.glasses().minutes(), &[puzzle.target()]].concat(),
        }
    }

    /// A row that `--batch` reads.
    pub fn row(&self) -> String {
        match self {
            Self::Dials { state, clocks } => unambiguous(state, *clocks),
            Self::Hourglass(_) => joined(self.values(), " "),
        }
    }

    pub fn json(&self, object: &mut Object) {
        match self {
            Self::Dials { state, .. } => object.field("state", &state[..]),
            Self::Hourglass(puzzle) => {
                object.field("glasses", puzzle.glasses().minutes()).field("target", puzzle.target())
            }
        };
    }

    pub fn csv(&self, record: &mut Record) {
        match self {
            Self::Dials { .. } => record.text(&self.row()),
            Self::Hourglass(_) => self.values().into_iter().fold(record, Record::number),
        };
    }
}
