//! What a puzzle looks like. It chooses the words and the picture, and never an answer.

use serde::{Deserialize, Serialize};

use super::Definition;
use crate::error::{Error, Result};
use crate::text::quoted;

const RINGS: [&str; 3] = ["inner", "middle", "outer"];

/// What a dial puzzle looks like. It serialises in camel case, as `"rubiksClock"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Look {
    /// Dials that show a number or a symbol.
    Plain,
    /// Lights, off or on.
    Lights,
    /// Clocks at 12, 3, 6 or 9.
    Clocks,
    /// Rubik's Clock, with its pins and wheels.
    RubiksClock,
    /// Plates with holes. Move k slides plate k one hole to the left, between stops.
    Lock,
    /// Cubes that turn. Move k is a hit on cube k.
    Cubes,
    /// An inner, a middle and an outer ring, whose position 0 points left.
    Compass,
    /// Arrows, whose position 0 points up.
    Arrows,
}

impl Look {
    /// The look that a definition's key names.
    pub(super) fn named(name: &str) -> Result<Self> {
        match name {
            "lock" => Ok(Self::Lock),
            "cubes" => Ok(Self::Cubes),
            "compass" => Ok(Self::Compass),
            "arrows" => Ok(Self::Arrows),
            _ => Err(Error::input(format_args!(
                "the looks are \"lock\", \"cubes\", \"compass\" and \"arrows\", not {}",
                quoted(name)
            ))),
        }
    }

    /// What its game calls a dial, such as `cube 2`, if it has such names.
    pub fn dial_name(self, dial: usize) -> Option<String> {
        match self {
            Self::Lock => Some(format!("plate {}", dial + 1)),
            Self::Cubes => Some(format!("cube {}", dial + 1)),
            Self::Compass => RINGS.get(dial).map(|&ring| ring.into()),
            _ => None,
        }
    }

    /// Refuses rules that its words would not be true of.
    pub(super) fn check_fits(self, definition: &Definition) -> Result<()> {
        let needs = match self {
            Self::Lock => {
                "a lock needs `dials`, `stops` and `reversible`, and a move for each plate that turns it by 1"
            }
            Self::Cubes => "cubes need a move for each cube, and no stops",
            Self::Compass => "a compass needs `dials = 3`, and no stops",
            _ => "arrows go round, so they have no stops",
        };
        if self.fits(definition) {
            return Ok(());
        }
        Err(Error::input(format_args!("{needs}; change the rules, or leave out `look`")))
    }

    fn fits(self, definition: &Definition) -> bool {
        let dials = definition.positions().len();
        let is_a_row = definition.facts.board.is_none();
        let has_a_move_each = definition.moves() == dials;
        match self {
            Self::Lock => {
                definition.has_stops()
                    && definition.is_reversible()
                    && is_a_row
                    && has_a_move_each
                    && (0..dials).all(|plate| definition.rules.turn(plate, plate) == 1)
            }
            _ if definition.has_stops() => false,
            Self::Cubes => has_a_move_each,
            Self::Compass => is_a_row && dials == RINGS.len(),
            _ => true,
        }
    }
}

impl Definition {
    /// What the puzzle looks like: as its definition says, unless it has been changed so that this no longer
    /// fits; and otherwise as its rules show.
    pub fn look(&self) -> Look {
        match self.stated_look() {
            Look::Plain | Look::Lights | Look::Clocks if Look::Lock.fits(self) => Look::Lock,
            look => look,
        }
    }

    /// The look of the rules and of pictures. Those speak of plates only if the author has.
    pub(crate) fn stated_look(&self) -> Look {
        match self.facts.look {
            Some(look) if look.fits(self) => look,
            _ if self.clock.is_some() => Look::RubiksClock,
            _ if self.has_clock_notation() => Look::Clocks,
            _ if self.has_lights() => Look::Lights,
            _ => Look::Plain,
        }
    }
}
