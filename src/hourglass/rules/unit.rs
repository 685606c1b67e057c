//! The unit that words and pictures give a puzzle's times in. It changes no number.

use std::fmt::Display;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::text::counted;

/// What the numbers of a puzzle count. It parses from `seconds`, `minutes` or `hours`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Unit {
    /// Written `s` for short.
    Seconds,
    /// Written `min` for short.
    #[default]
    Minutes,
    /// Written `h` for short.
    Hours,
}

impl Unit {
    /// The name of one unit, such as `minute`.
    pub fn noun(self) -> &'static str {
        ["second", "minute", "hour"][self as usize]
    }

    pub(crate) fn abbreviation(self) -> &'static str {
        ["s", "min", "h"][self as usize]
    }

    /// `1 minute`, or `2 minutes`.
    pub fn in_words(self, time: impl Display) -> String {
        counted(time, self.noun())
    }

    /// `2 min`.
    pub(crate) fn in_short(self, time: impl Display) -> String {
        format!("{time} {}", self.abbreviation())
    }
}

impl FromStr for Unit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_named = |unit: &Self| text.strip_suffix('s') == Some(unit.noun());
        let unit = [Self::Seconds, Self::Minutes, Self::Hours].into_iter().find(is_named);
        unit.ok_or_else(|| Error::input("the unit is seconds, minutes or hours"))
    }
}
