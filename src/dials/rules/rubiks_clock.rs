//! Rubik's Clock: its pins and wheels, and how to recognise it from a definition's rules.
//!
//! Each face shows nine clocks, but the faces share their corners, so there are 14 dials: the front's nine,
//! then the back's other five. A move is a face and a set of raised pins.

use super::{Definition, Play, Rules, State};
use crate::error::{Error, Result};

pub const HOURS: i32 = 12;
/// The sets of pins that may be up on one face.
pub const PINS: [&str; 15] =
    ["UR", "DR", "DL", "UL", "U", "R", "D", "L", "\\", "/", "ur", "dr", "dl", "ul", "ALL"];
const MOVES: usize = 2 * PINS.len();
const DIALS: usize = 14;
/// The number of values in a state that gives both faces whole, and so each corner twice.
pub const BOTH_FACES: usize = 18;
/// The dial of each clock on the back, row by row. The corners are the front's dials, turning the other way.
const BACK: [usize; 9] = [2, 9, 0, 10, 11, 12, 8, 13, 6];

/// A play of Rubik's Clock, as a cuber makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// Whether the back is towards the player.
    pub is_on_back: bool,
    /// The pins that are up on that face, as one of [`PINS`].
    pub pins: &'static str,
    /// Hours clockwise, from -5 to 6.
    pub hours: i32,
}

impl Turn {
    /// A turn of the Clock's move number `place`. Moves are numbered as in [`PINS`], the front's first.
    fn nth(place: usize, hours: i32) -> Self {
        Self { is_on_back: place >= PINS.len(), pins: PINS[place % PINS.len()], hours: 0 }.by(hours)
    }

    /// The same pins turned by so many hours, the shorter way round.
    pub(crate) fn by(self, hours: i32) -> Self {
        Self { hours: (hours + HOURS / 2 - 1).rem_euclid(HOURS) - (HOURS / 2 - 1), ..self }
    }

    /// Whether each pin is up: upper left, upper right, lower left and lower right.
    pub fn pins_up(self) -> [bool; 4] {
        ["UL", "UR", "DL", "DR"].map(|corner| match self.pins {
            "ALL" => true,
            "\\" => matches!(corner, "UL" | "DR"),
            "/" => matches!(corner, "UR" | "DL"),
            "ur" | "dr" | "dl" | "ul" => !corner.eq_ignore_ascii_case(self.pins),
            side => corner.contains(side),
        })
    }

    /// The corner whose wheel is turned: the first whose pin is up, as an index into `pins_up`.
    pub fn wheel(self) -> usize {
        self.pins_up().iter().position(|&is_up| is_up).unwrap_or(0)
    }

    /// What the turn adds to each dial. A pin that is up turns the four clocks round it.
    pub(crate) fn amounts(self) -> [u16; DIALS] {
        let mut amounts = [0; DIALS];
        let pins = [0, 1, 3, 4].into_iter().zip(self.pins_up()).filter(|(_, is_up)| *is_up);
        for clock in pins.flat_map(|(first, _)| [first, first + 1, first + 3, first + 4]) {
            let dial = if self.is_on_back { BACK[clock] } else { clock };
            let sign = if self.is_on_back && dial < BACK.len() { -1 } else { 1 };
            amounts[dial] = (sign * self.hours).rem_euclid(HOURS) as u16;
        }
        amounts
    }
}

/// Which of a definition's moves is which of the Clock's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    /// For each move of the definition, its place among the Clock's.
    places: [u8; MOVES],
}

impl Clock {
    /// `None` unless the rules have the Clock's dials and moves, in any order.
    pub fn of(rules: &Rules) -> Option<Self> {
        let is_like_one = rules.positions == [HOURS as u16; DIALS]
            && rules.turns.len() == MOVES
            && rules.moves_commute()
            && rules.metric.is_any_amount();
        let turns = is_like_one.then(|| rules.matrix())?;
        let mut places = [0; MOVES];
        for place in 0..MOVES {
            let amounts = Turn::nth(place, 1).amounts();
            places[turns.iter().position(|turns| *turns == amounts)?] = place as u8;
        }
        Some(Self { places })
    }

    pub fn turn(&self, Play { move_index, times }: Play) -> Turn {
        Turn::nth(self.places[move_index].into(), times % HOURS)
    }

    /// The definition's play for a turn, or `None` for a multiple of 12 hours.
    pub fn play(&self, turn: Turn) -> Option<Play> {
        let is_its_move = |&place: &u8| Turn { hours: turn.hours, ..Turn::nth(place.into(), 1) } == turn;
        let play = Play {
            move_index: self.places.iter().position(is_its_move)?,
            times: turn.hours.rem_euclid(HOURS),
        };
        (play.times != 0).then_some(play)
    }

    /// Puts the front's plays first, so that the Clock is turned over once at most.
    pub fn sort(&self, plays: &mut [Play]) {
        plays.sort_by_key(|play| self.places[play.move_index]);
    }
}

impl Definition {
    /// The map from this puzzle's moves to Rubik's Clock's, or an error if it is another puzzle.
    pub(crate) fn clock(&self) -> Result<&Clock> {
        self.clock.as_ref().ok_or_else(|| {
            Error::input(format_args!(
                "the cubers' notation needs the 14 dials and 30 moves of rubiks-clock, by any amount and with no stops; {} has other rules",
                self.name()
            ))
        })
    }
}

/// The state that `turns` leave, starting from all at 12.
pub fn after(turns: impl IntoIterator<Item = Turn>) -> State {
    let add = |dials: [u16; DIALS], turn: Turn| {
        let amounts = turn.amounts();
        std::array::from_fn(|dial| (dials[dial] + amounts[dial]) % HOURS as u16)
    };
    turns.into_iter().fold([0; DIALS], add).into()
}

/// Makes a state from all 18 clocks, each face row by row as it is seen. The two sides of each corner must
/// agree.
pub fn of_both_faces(dials: &[u16]) -> Result<State> {
    let hour = |position: u16| if position == 0 { HOURS } else { position.into() };
    let mut state = dials[..BACK.len()].to_vec();
    for (back, front) in (BACK.len()..).zip(BACK) {
        if front >= BACK.len() {
            state.push(dials[back]);
        } else if i32::from(dials[back]) != (HOURS - i32::from(dials[front])).rem_euclid(HOURS) {
            return Err(Error::input(format_args!(
                "dial {} shows {} and dial {} shows {}, but they are one corner, whose two sides add up to 12; turn the Clock over with 12 on top",
                front + 1,
                hour(dials[front]),
                back + 1,
                hour(dials[back])
            )));
        }
    }
    Ok(state[..].into())
}
