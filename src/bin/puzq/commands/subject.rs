//! The PUZZLE of `stats` and `pick`: a dial puzzle's states, or a cube of hourglass triples.

use clap::Args;
use puztab::hourglass::Puzzle;
use puztab::text::joined;

use super::dials::Dialect;
use crate::common::failure::Failure;
use crate::common::puzzle::HOURGLASS;
use crate::input::States;

pub fn parse_count(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("write a whole number of at least 1, such as 20")
}

#[derive(Args)]
pub struct Subject {
    /// `hourglass`, a built-in dial puzzle, a .toml file or `custom`
    pub puzzle: String,
    /// For `hourglass`: range over glasses and targets of 1 to N minutes [default: 60]
    #[arg(long, value_name = "N")]
    max: Option<u64>,
    #[command(flatten)]
    dialect: Dialect,
}

pub enum Population {
    Dials(States),
    Hourglass { max: u64 },
}

impl Subject {
    pub fn load(&self) -> Result<Population, Failure> {
        match (self.puzzle == HOURGLASS, self.max) {
            (true, _) if self.dialect.variant != Default::default() => {
                Err(Failure::input("--goal, --grid and the like are for dial puzzles, not hourglass"))
            }
            (true, max) => Ok(Population::Hourglass { max: max.unwrap_or(60) }),
            (false, Some(_)) => {
                Err(Failure::input("--max is for hourglass; a dial puzzle has all its states counted"))
            }
            (false, None) => Ok(Population::Dials(self.dialect.load(&self.puzzle, None)?)),
        }
    }
}

/// A row that `--batch` reads.
pub fn riddle_row(puzzle: &Puzzle) -> String {
    joined(puzzle.glasses().minutes().iter().chain([&puzzle.target()]), " ")
}
