//! Whether numbers count from 0, from 1 or in hours. Every shell's states, goals and dial numbers are
//! decided here, by [`decide`].

use serde::Deserialize;

/// The two ways to write a clock of four positions. Only 3 belongs to both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Notation {
    /// Quarter turns past twelve, 0 to 3.
    Quarters,
    /// 3, 6, 9 or 12.
    Hours,
}

/// How numbers stand for a dial's positions, or for a puzzle's dials.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Counting {
    /// The first is 0. For clocks, these are quarter turns.
    FromZero,
    /// The first is 1.
    FromOne,
    /// The first is 12, and then come 3, 6 and 9.
    Hours,
}

impl From<Notation> for Counting {
    fn from(notation: Notation) -> Self {
        match notation {
            Notation::Quarters => Self::FromZero,
            Notation::Hours => Self::Hours,
        }
    }
}

impl Counting {
    /// Whether `number` stands for one of `count` things.
    #[inline]
    pub(crate) fn fits(self, number: u16, count: u16) -> bool {
        match self {
            Self::FromZero => number < count,
            Self::FromOne => (1..=count).contains(&number),
            Self::Hours => matches!(number, 3 | 6 | 9 | 12),
        }
    }

    /// The place, from 0, of the thing that a fitting `number` stands for.
    #[inline]
    pub(crate) fn place(self, number: u16) -> u16 {
        match self {
            Self::FromZero => number,
            Self::FromOne => number - 1,
            Self::Hours => number / 3 % 4,
        }
    }
}

/// Some numbers that count either from 0 or in one `other` way, and which of the two ways they fit.
#[derive(Clone, Copy, Debug)]
pub struct Readings {
    pub other: Counting,
    pub fits_from_zero: bool,
    pub fits_other: bool,
}

/// Decides how numbers count: as the user has `named`; else in the one way that fits; else as the first of
/// the `clues` says. `None` if that leaves two ways. Numbers that fit neither are taken to count from 0, and
/// their reader then says which is out of range.
#[inline]
pub fn decide(readings: Readings, named: Option<Counting>, clues: &[Option<Counting>]) -> Option<Counting> {
    let is_possible = |counting: &Counting| [Counting::FromZero, readings.other].contains(counting);
    named.filter(is_possible).or_else(|| match (readings.fits_from_zero, readings.fits_other) {
        (true, true) => clues.iter().flatten().copied().find(is_possible),
        (false, true) => Some(readings.other),
        (_, false) => Some(Counting::FromZero),
    })
}

/// The hour that a clock shows, so many quarter turns past twelve.
pub fn hour(position: u16) -> u16 {
    [12, 3, 6, 9][usize::from(position % 4)]
}
