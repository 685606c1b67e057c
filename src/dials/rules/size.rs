//! How many dials and moves a puzzle has, which decides whether it is *large*.

use crate::error::{Error, Result};
use crate::limits;

#[derive(Clone, Copy)]
pub struct Size {
    pub dials: usize,
    pub moves: usize,
}

impl Size {
    pub fn is_large(self) -> bool {
        self.dials > limits::DIALS || self.moves > limits::MOVES
    }

    /// The error for asking a large puzzle for `what`, such as "stops" or "a picture".
    pub fn too_large_for(self, what: &str) -> Error {
        let (count, things, most) = match self.dials > limits::DIALS {
            true => (self.dials, "dials", limits::DIALS),
            false => (self.moves, "moves", limits::MOVES),
        };
        Error::limit(format_args!(
            "{count} {things} are past the limit of {most} for {what}; use a smaller puzzle"
        ))
    }

    pub fn check_is_small(self, what: &str) -> Result<()> {
        if self.is_large() { Err(self.too_large_for(what)) } else { Ok(()) }
    }
}
