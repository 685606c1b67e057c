//! `puzq explain`: counts a dial puzzle's solvable states, lists its quiet patterns (sets of moves that
//! change nothing), and counts the optimal answers of a state.

use clap::Args;
use puztab::Status;
use puztab::dials::Explanation;
use serde::Serialize;

use super::dials::{PuzzleFlags, typed_state};
use super::subject::with_progress;
use crate::Settings;

use crate::common::failure::{Exit, Failure};
use crate::common::puzzle::HOURGLASS;
use crate::output::{Content, Csv, wrap};

pub const EXAMPLES: &str =
    "Examples:\n  puzq explain lights-out\n  puzq explain lights-out 1111/1111/1111/1111 --grid 4x4 --json";

#[derive(Args)]
pub struct Explain {
    /// A built-in dial puzzle, a .toml file or `custom`
    puzzle: String,
    /// A state whose optimal answers are counted, or - for stdin
    #[arg(allow_negative_numbers = true)]
    state: Vec<String>,
    #[command(flatten)]
    puzzle_flags: PuzzleFlags,
}

impl Explain {
    pub fn run(self, settings: &Settings) -> Result<Exit, Failure> {
        if self.puzzle == HOURGLASS {
            return Err(Failure::input(
                "explain is for dial puzzles; for hourglasses see `puzq times` and --all",
            ));
        }
        let typed = (!self.state.is_empty()).then(|| typed_state(&self.state)).transpose()?;
        let states = match &typed {
            Some(text) => self.puzzle_flags.load_for(&self.puzzle, Some(text)),
            None => self.puzzle_flags.load(&self.puzzle),
        }?;
        let sized = typed.map(|text| self.puzzle_flags.read(&states, &text, &self.state)).transpose()?;
        let board = sized.as_ref().and_then(|sized| sized.board.as_deref()).unwrap_or(&states);
        let explanation = with_progress(board, &settings.tables, |solvers| {
            solvers.current.explain(sized.as_ref().map(|sized| &sized.typed.state))
        })?;
        settings.format.print(&explanation)?;
        Ok(if explanation.status == Status::Solved { Exit::Answered } else { Exit::NoAnswer })
    }
}

impl Content for Explanation {
    fn words(&self, out: &mut Vec<u8>) {
        out.extend(wrap(&self.to_string()).bytes());
    }

    fn objects(&self) -> impl Iterator<Item = impl Serialize> {
        std::iter::once(self)
    }

    fn records(&self, csv: &mut Csv) {
        csv.texts(["puzzle", "states", "solvable", "status", "length", "optimal_answers"]).end();
        csv.texts([&self.puzzle, &self.states, &self.solvable, self.status.as_str()]);
        for number in [self.length.map(u128::from), self.optimal_answers] {
            csv.text(&number.map_or_else(String::new, |number| number.to_string()));
        }
        csv.end();
    }
}
