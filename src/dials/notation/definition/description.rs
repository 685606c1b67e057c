//! A puzzle as the user of a shell asks for it. Every shell makes its [`Definition`] from this.

use serde::Deserialize;

use super::changes::Changes;
use crate::dials::rules::{Definition, Goal};
use crate::error::Result;

/// Where a puzzle's moves come from.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Origin {
    /// The built-in puzzle of this name.
    BuiltIn(String),
    /// A definition in TOML.
    File {
        /// Where it came from, for messages.
        name: String,
        /// The TOML.
        text: String,
    },
    /// Moves as typed, set apart by spaces: letters (`ABD`), amounts (`1101`, `1,0,-2`) or dial numbers in
    /// brackets (`(0,3)`).
    Typed {
        /// The moves.
        moves: String,
        /// The number of dials, if a state has told it. Otherwise there are as many as the moves reach.
        dials: Option<usize>,
    },
    /// What each move adds to each dial.
    Turns(Vec<Vec<i64>>),
}

/// All that makes a dial puzzle. Its JSON has the keys of [`Changes`] beside its own.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Description {
    /// The puzzle to start from.
    pub origin: Origin,
    /// The changes to make to that puzzle.
    #[serde(flatten)]
    pub changes: Changes,
    /// A goal that is not typed, but given as positions: in one row, or in the board's rows.
    pub goal_positions: Option<Vec<Vec<u16>>>,
}

impl Description {
    /// The puzzle of `origin`, with these changes.
    pub fn new(origin: Origin, changes: Changes) -> Self {
        Self { origin, changes, goal_positions: None }
    }

    /// Makes the puzzle.
    pub fn load(&self) -> Result<Definition> {
        let definition = match &self.origin {
            Origin::BuiltIn(name) => Definition::built_in(name)?.changed(&self.changes),
            Origin::File { name, text } => Definition::from_toml(text, name)?.changed(&self.changes),
            Origin::Typed { moves, dials } => Definition::custom(moves, *dials, &self.changes),
            Origin::Turns(turns) => Definition::from_moves(turns.clone(), &self.changes),
        }?;
        let Some(rows) = &self.goal_positions else { return Ok(definition) };
        let goal = definition.state_of_rows(rows).map_err(|error| error.at("the goal"))?;
        definition.with_goal(Goal::State(goal))
    }
}
