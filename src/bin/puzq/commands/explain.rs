//! `puzq explain`: counts a dial puzzle's solvable states, lists its quiet patterns (sets of moves that
//! change nothing), and counts the optimal answers of a state.

use clap::Args;
use puztab::Status;
use puztab::dials::Explanation;
use serde::Serialize;

use super::dials::{PuzzleFlags, typed_state};
use super::subject::with_progress;
use crate::Settings;
use crate::common::decode::Encoding;
use crate::common::failure::{Exit, Failure};
use crate::common::puzzle::HOURGLASS;
use crate::output::{Content, Csv, wrap};

pub const EXAMPLES: &str =
    "Examples:\n  puzq explain lights-out\n  puzq explain lights-out 1111/1111/1111/1111 --grid 4x4 --json";

#[derive(Args)]
pub struct Explain {
    /// A built-in dial puzzle, a .toml file or `custom`
    puzzle: String,
    /// Also count this state's shortest answers; - reads it from stdin
    #[arg(allow_negative_numbers = true)]
    state: Vec<String>,
    /// The encoding of stdin, such as windows-1252 or shift_jis [default: UTF-8]
    #[arg(long, value_name = "LABEL", help_heading = "Input")]
    encoding: Option<Encoding>,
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
        self.puzzle_flags.rules.check_has_no_sized_boards()?;
        let family = match self.state.is_empty() {
            true => self.puzzle_flags.load(&self.puzzle),
            false => self.puzzle_flags.load_for_states(&self.puzzle, false),
        }?;
        let typed = (!self.state.is_empty())
            .then(|| typed_state(&self.state, self.encoding.unwrap_or_default()))
            .transpose()?;
        let explanation = with_progress(&family, &settings.tables, |workspace, bar| {
            let question = typed.map(|text| family.read_query(&text, None, false, workspace)).transpose()?;
            let solver = family.solver(workspace, question.as_ref())?;
            solver.watch(bar.watcher());
            Ok::<_, Failure>(solver.explain(question.as_ref().map(|question| &question.typed.state))?)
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
        csv.texts(["puzzle", "states", "solvable", "status", "length", "optimal_answers", "solutions"]).end();
        csv.texts([&self.puzzle, &self.states, &self.solvable, self.status.as_str()]);
        for number in [self.length.map(u128::from), self.optimal_answers] {
            csv.text(&number.map_or_else(String::new, |number| number.to_string()));
        }
        csv.text(self.solutions.as_deref().unwrap_or_default()).end();
    }
}
