//! What a puzzle looks like. The look chooses the words and the picture, and never changes an answer.

use serde::{Deserialize, Serialize};

use super::{Rules, Spec, uniform};

/// What a dial puzzle looks like. It serialises in camel case, as `"rubiksClock"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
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
    /// The look that the spec states, if it still fits the rules after any changes; otherwise a look inferred
    /// from the rules.
    pub(crate) fn of(spec: &Spec, rules: &Rules, is_rubiks_clock: bool) -> Self {
        match spec.look {
            Some(stated) if stated.fits(spec, rules) => stated,
            _ if is_rubiks_clock => Self::RubiksClock,
            _ if Self::Lock.fits(spec, rules) => Self::Lock,
            _ if spec.clock_notation => Self::Clocks,
            _ if uniform(&spec.positions) == Some(2) && spec.symbols.is_none() => Self::Lights,
            _ => Self::Plain,
        }
    }

    /// Whether this look's words and pictures would be true of these rules.
    fn fits(self, spec: &Spec, rules: &Rules) -> bool {
        let dials = spec.positions.len();
        let is_a_row = spec.board.is_none();
        let has_a_move_each = rules.turns.len() == dials;
        match self {
            // These number their dials in ways of their own.
            Self::Lock | Self::Cubes | Self::Compass if spec.graph().is_some() => false,
            Self::Lock => {
                spec.stops
                    && spec.reversible
                    && is_a_row
                    && has_a_move_each
                    && (0..dials).all(|plate| rules.turn(plate, plate) == 1)
            }
            _ if spec.stops => false,
            Self::Cubes => has_a_move_each,
            Self::Compass => is_a_row && dials == 3,
            _ => true,
        }
    }
}
