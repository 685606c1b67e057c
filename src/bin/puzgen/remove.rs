//! `puzgen remove`: deletes tables, by their puzzle's name or definition file.

use clap::Args;
use puztab::dials::Definition;
use puztab::{Request, Tables};

use crate::common::console::note;
use crate::common::failure::{Exit, Failure};
use crate::common::puzzle::{HOURGLASS, RuleFlags, file};
use crate::listing::say;
use puztab::text::quoted;

#[derive(Args)]
pub struct Remove {
    /// A puzzle's name, to remove all its tables; or a .toml file, to remove only that file's table
    #[arg(value_name = "PUZZLE", required = true)]
    puzzles: Vec<String>,
}

impl Remove {
    pub fn run(self, tables: &Tables) -> Result<Exit, Failure> {
        for puzzle in &self.puzzles {
            let removed = if file(puzzle).is_some() {
                Vec::from_iter(
                    tables.remove(&Request::Dials(RuleFlags::default().definition(puzzle, None)?.into()))?,
                )
            } else {
                tables.remove_named(puzzle)?
            };
            if removed.is_empty() {
                if !(file(puzzle).is_some() || puzzle == HOURGLASS || Definition::built_in(puzzle).is_ok()) {
                    return Err(Failure::input(format_args!(
                        "no puzzle or table is called {}; see `puzgen list`",
                        quoted(puzzle)
                    )));
                }
                note(format_args!("{puzzle} has no table to remove"));
            }
            removed.iter().try_for_each(|path| say(format_args!("removed {}", path.display())))?;
        }
        Ok(Exit::Answered)
    }
}
