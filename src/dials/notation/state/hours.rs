//! Clocks of four positions, which may be written as hours.

use serde::Deserialize;

use crate::error::Result;
use crate::remedy::Remedy;

/// The two ways to write a clock. Only 3 belongs to both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Notation {
    /// Quarter turns past twelve, 0 to 3.
    Quarters,
    /// 3, 6, 9 or 12.
    Hours,
}

impl Notation {
    /// Calls `read` with the `named` notation. If that fails only because the clocks could be in either
    /// notation, calls `assuming` so that the user can be told, and reads again in quarter turns.
    pub fn or_quarters<T>(
        named: Option<Self>,
        mut read: impl FnMut(Option<Self>) -> Result<T>,
        assuming: impl FnOnce(),
    ) -> Result<T> {
        match read(named) {
            Err(error) if error.remedies() == [Remedy::NameNotation] => {
                assuming();
                read(Some(Self::Quarters))
            }
            outcome => outcome,
        }
    }
}

/// The hour that a clock shows, so many quarter turns past twelve.
pub fn hour(position: u16) -> u16 {
    [12, 3, 6, 9][usize::from(position % 4)]
}

/// The quarter turns past twelve of 3, 6, 9 or 12 o'clock.
pub fn position(hour: u16) -> u16 {
    hour / 3 % 4
}
