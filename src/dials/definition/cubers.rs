//! Rubik's Clock as cubers write it, after article 12g of the World Cube Association's regulations.
//! Nothing else knows this puzzle: its words become plays of the definition's moves here.

use super::rules::Play;
use super::{Definition, State};
use crate::error::{Error, Result};
use crate::text::{counted, is_space, listed, quoted};

const HOURS: i32 = 12;
/// The sets of pins, in the sequence of the moves of one face. The front's moves come first.
const PINS: [&str; 15] =
    ["UR", "DR", "DL", "UL", "U", "R", "D", "L", "\\", "/", "ur", "dr", "dl", "ul", "ALL"];
pub const TURN_OVER: &str = "y2";
/// The dials of both faces, when the corners are given twice.
pub const BOTH_FACES: usize = 18;

/// A corner at the back, and the one in front of it, by their places among both faces' dials.
const CORNERS: [[usize; 2]; 4] = [[9, 2], [11, 0], [15, 8], [17, 6]];

enum Word {
    /// Hours clockwise, with one of the [`PINS`] up on the face towards the player.
    Turn {
        pins: usize,
        hours: i32,
    },
    TurnOver,
    /// Where an old scramble leaves its pins.
    Pins,
}

impl Word {
    fn read(text: &str) -> Option<Self> {
        let find = |name: &str| PINS.iter().position(|pins| *pins == name);
        if text == TURN_OVER {
            return Some(Self::TurnOver);
        }
        let Some(unsigned) = text.strip_suffix(['+', '-']) else { return find(text).map(|_| Self::Pins) };
        let (name, digits) = unsigned.split_at(unsigned.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let hours: i32 = digits.parse().ok().filter(|&hours| hours <= HOURS)?;
        Some(Self::Turn { pins: find(name)?, hours: if text.ends_with('-') { -hours } else { hours } })
    }
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| is_space(c) || ",;|\"`[]".contains(c)).filter(|word| !word.is_empty())
}

/// Follows words one at a time, knowing which face is towards the player.
#[derive(Default)]
pub struct Reader {
    is_turned_over: bool,
}

impl Reader {
    /// The play that a word makes, if it turns any dial; or what is wrong with it.
    pub fn read(&mut self, text: &str) -> Result<Option<Play>, String> {
        let unknown = || format!("{} is not a turn such as UR3+ or ALL4-, nor y2", quoted(text));
        match Word::read(text).ok_or_else(unknown)? {
            Word::Turn { pins, hours } if hours % HOURS != 0 => {
                let of_move = pins + usize::from(self.is_turned_over) * PINS.len();
                return Ok(Some(Play { of_move, times: hours.rem_euclid(HOURS) }));
            }
            Word::TurnOver => self.is_turned_over ^= true,
            Word::Turn { .. } | Word::Pins => {}
        }
        Ok(None)
    }
}

/// A play as a cuber makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// Whether the back is towards the player.
    pub is_on_back: bool,
    /// Those that are up on that face.
    pub pins: &'static str,
    /// From 6 clockwise to 5 anticlockwise, which is negative.
    pub hours: i32,
}

impl Turn {
    pub(crate) fn of(Play { of_move, times }: Play) -> Self {
        let hours = (times + HOURS / 2 - 1).rem_euclid(HOURS) - (HOURS / 2 - 1);
        Self { is_on_back: of_move >= PINS.len(), pins: PINS[of_move % PINS.len()], hours }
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

    /// The wheel to turn, which is that of the first pin that is up.
    pub fn wheel(self) -> usize {
        self.pins_up().iter().position(|&is_up| is_up).unwrap_or(0)
    }

    pub(crate) fn sentence(self) -> String {
        const CORNERS: [&str; 4] = ["upper left", "upper right", "lower left", "lower right"];
        let pins = |are_up: bool| {
            listed(CORNERS.iter().zip(self.pins_up()).filter(|pin| pin.1 == are_up).map(|pin| pin.0))
        };
        let raise = match self.pins_up().iter().filter(|&&is_up| is_up).count() {
            1 => format!("only the {} pin", pins(true)),
            2 => format!("only the {} pins", pins(true)),
            3 => format!("all pins but the {}", pins(false)),
            _ => "all four pins".into(),
        };
        format!(
            "on the {}, raise {raise}; turn the {} wheel {} {}",
            if self.is_on_back { "back" } else { "front" },
            CORNERS[self.wheel()],
            counted(self.hours.unsigned_abs() as usize, "hour"),
            if self.hours < 0 { "anticlockwise" } else { "clockwise" }
        )
    }

    /// In the cubers' notation.
    pub fn word(self) -> String {
        format!("{}{}{}", self.pins, self.hours.abs(), if self.hours < 0 { '-' } else { '+' })
    }
}

impl Definition {
    /// Whether this is Rubik's Clock, whatever its goal and symbols.
    pub(crate) fn is_rubiks_clock(&self) -> bool {
        let is_named_for = |(name, pins): (&String, &&str)| name == pins || name.contains('-');
        self.name() == "rubiks-clock"
            && self.positions() == [HOURS as u16; BOTH_FACES - CORNERS.len()]
            && self.move_names.len() == 2 * PINS.len()
            && self.move_names.iter().zip(&PINS).all(is_named_for)
            && self.rules.moves_commute()
            && self.rules.metric.is_flat()
    }

    /// Refuses any puzzle but that.
    #[doc(hidden)]
    pub fn check_has_wca(&self) -> Result<()> {
        if self.is_rubiks_clock() {
            return Ok(());
        }
        Err(Error::input(format_args!(
            "the cubers' notation is only for rubiks-clock as it is built in, not for this {}",
            self.name()
        )))
    }
}

/// Whether text is meant to be in this notation. A word such as `UR` does not show it, being a move's name too.
pub fn is_used_in(text: &str) -> bool {
    let has_amount = |word: &str| {
        word.strip_suffix(['+', '-']).is_some_and(|rest| rest.ends_with(|c: char| c.is_ascii_digit()))
    };
    words(text).any(|word| word == TURN_OVER || has_amount(word))
}

/// The state that a scramble leaves. Its front is the face that is then towards the player.
pub fn scrambled(clock: &Definition, scramble: &str) -> Result<State> {
    let mut reader = Reader::default();
    let mut counts = [0; 2 * PINS.len()];
    for word in words(scramble) {
        if let Some(Play { of_move, times }) = reader.read(word).map_err(Error::input)? {
            counts[of_move] = (counts[of_move] + times) % HOURS;
        }
    }
    if reader.is_turned_over {
        counts.rotate_left(PINS.len());
    }
    let mut state = clock.play(&State::zeros(clock.positions().len()), &counts)?;
    state.1.as_scramble = true;
    Ok(state)
}

/// The state of both faces' dials, each face row by row as it is seen.
pub fn of_both_faces(dials: &[u16]) -> Result<State> {
    let hour = |position: u16| if position == 0 { HOURS } else { position.into() };
    for [back, front] in CORNERS {
        if i32::from(dials[back]) != (HOURS - i32::from(dials[front])).rem_euclid(HOURS) {
            return Err(Error::input(format_args!(
                "dial {} shows {} and dial {} shows {}, but they are one corner, whose two sides add up to 12; turn the Clock over with 12 on top",
                front + 1,
                hour(dials[front]),
                back + 1,
                hour(dials[back])
            )));
        }
    }
    let is_kept = |dial: &usize| CORNERS.iter().all(|[back, _]| back != dial);
    Ok((0..BOTH_FACES).filter(is_kept).map(|dial| dials[dial]).collect())
}
