//! The ways to write an answer.

use crate::dials::rules::Definition;
use crate::error::{Error, Result};

/// The form in which an answer is written, and which a strict attempt must follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Script {
    /// The moves by name.
    #[default]
    Moves,
    /// The moves with each run as one word, such as `2'*3 1*4 3`.
    Runs,
    /// How often each move is played, laid out as the board if each cell has a move. Not with stops.
    Counts,
    /// Rubik's Clock as cubers write it.
    Wca,
    /// As `Wca`, but with the names that cubing.js gives to six sets of pins.
    Twizzle,
}

impl Script {
    pub(crate) fn is_for_cubers(self) -> bool {
        matches!(self, Self::Wca | Self::Twizzle)
    }

    /// Refuses a puzzle whose answers cannot be written this way.
    #[inline]
    pub fn check_suits(self, definition: &Definition) -> Result<()> {
        match self {
            Self::Counts if definition.has_stops() => Err(Error::input(
                "with stops the order of moves matters, so an answer cannot be written as counts; write it as moves",
            )),
            Self::Wca | Self::Twizzle => definition.clock().map(drop),
            _ => Ok(()),
        }
    }
}
