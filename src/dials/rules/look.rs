//! What a puzzle looks like. It chooses the words and the picture, and never an answer.

use serde::{Deserialize, Serialize};

use super::{Facts, Rules, uniform};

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
    /// The look of a puzzle: the one that its definition states, unless changes have left that unfit, and
    /// otherwise the one that its rules show.
    pub(crate) fn of(facts: &Facts, rules: &Rules, is_rubiks_clock: bool) -> Self {
        match facts.look {
            Some(stated) if stated.fits(facts, rules) => stated,
            _ if is_rubiks_clock => Self::RubiksClock,
            _ if Self::Lock.fits(facts, rules) => Self::Lock,
            _ if facts.clock_notation => Self::Clocks,
            _ if uniform(&facts.positions) == Some(2) && facts.symbols.is_none() => Self::Lights,
            _ => Self::Plain,
        }
    }

    /// Whether its words and pictures would be true of these rules.
    fn fits(self, facts: &Facts, rules: &Rules) -> bool {
        let dials = facts.positions.len();
        let is_a_row = facts.board.is_none();
        let has_a_move_each = rules.turns.len() == dials;
        match self {
            Self::Lock => {
                facts.stops
                    && facts.reversible
                    && is_a_row
                    && has_a_move_each
                    && (0..dials).all(|plate| rules.turn(plate, plate) == 1)
            }
            _ if facts.stops => false,
            Self::Cubes => has_a_move_each,
            Self::Compass => is_a_row && dials == 3,
            _ => true,
        }
    }
}
