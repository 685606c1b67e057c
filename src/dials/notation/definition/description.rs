//! A puzzle as the user of a shell asks for it. Every shell makes its [`Definition`] from this.

use serde::Deserialize;

use super::changes::Changes;
use crate::dials::notation::state::hours::Notation;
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
        /// A state as typed, which tells how many dials there are.
        state: Option<String>,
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

    /// Makes the puzzle. Where a goal for clocks could be in either notation it is read in quarter turns, and
    /// `assuming_quarters` is called to say so.
    pub fn load(&self, assuming_quarters: impl FnOnce()) -> Result<Definition> {
        let definition = match &self.origin {
            Origin::BuiltIn(name) => self.vary(Definition::built_in(name)?, assuming_quarters),
            Origin::File { name, text } => self.vary(Definition::from_toml(text, name)?, assuming_quarters),
            Origin::Typed { moves, state } => Definition::custom(moves, state.as_deref(), &self.changes),
            Origin::Turns(turns) => Definition::from_moves(turns.clone(), &self.changes),
        }?;
        let Some(rows) = &self.goal_positions else { return Ok(definition) };
        let goal = definition.state_of_rows(rows).map_err(|error| error.at("the goal"))?;
        definition.with_goal(Goal::State(goal))
    }

    fn vary(&self, plain: Definition, assuming_quarters: impl FnOnce()) -> Result<Definition> {
        // Only a typed goal can need a second reading, so without one the clone is spared.
        if self.changes.goal.is_none() {
            return plain.changed(&self.changes);
        }
        let changed = |notation| plain.clone().changed(&Changes { notation, ..self.changes.clone() });
        Notation::or_quarters(self.changes.notation, changed, assuming_quarters)
    }
}
