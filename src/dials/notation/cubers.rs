//! Rubik's Clock as cubers write it, after article 12g of the World Cube Association's regulations.

use super::script::Script;
use crate::dials::rules::State;
use crate::dials::rules::rubiks_clock::{self, HOURS, PINS, Turn};
use crate::error::{Error, Result};
use crate::text::{is_space, quoted};

pub const TURN_OVER: &str = "y2";
/// The sets of pins that the regulations do not name, and what cubing.js calls them.
const TWIZZLE: [[&str; 2]; 6] =
    [["ur", "DLw"], ["dr", "ULw"], ["dl", "URw"], ["ul", "DRw"], ["\\", "MUL"], ["/", "MUR"]];
/// The signs that end a turn: plus, then the hyphen and the dashes that word processors make of it.
const SIGNS: [char; 9] = ['+', '-', '−', '‐', '‑', '‒', '–', '—', '－'];

fn pins_named(name: &str) -> Option<&'static str> {
    let of_twizzle = || TWIZZLE.iter().find(|[_, theirs]| *theirs == name).map(|[ours, _]| *ours);
    PINS.into_iter().find(|pins| *pins == name).or_else(of_twizzle)
}

/// What `script` calls a set of pins.
pub fn name_of(pins: &'static str, script: Script) -> &'static str {
    let renamed = TWIZZLE.iter().find(|[ours, _]| script == Script::Twizzle && *ours == pins);
    renamed.map_or(pins, |[_, theirs]| theirs)
}

pub fn word(turn: Turn, script: Script) -> String {
    format!("{}{}{}", name_of(turn.pins, script), turn.hours.abs(), if turn.hours < 0 { '-' } else { '+' })
}

/// Writes turns one at a time, keeping track of which face is towards the player.
pub struct Writer {
    script: Script,
    is_turned_over: bool,
}

impl Writer {
    pub fn new(script: Script) -> Self {
        Self { script, is_turned_over: false }
    }

    /// The turn's word, after a `y2` if the turn is on the other face than the last one was.
    pub fn write(&mut self, turn: Turn) -> String {
        let word = word(turn, self.script);
        let was_turned_over = std::mem::replace(&mut self.is_turned_over, turn.is_on_back);
        if was_turned_over == turn.is_on_back { word } else { format!("{TURN_OVER} {word}") }
    }
}

/// The words of a scramble or an answer, without the number that a list puts before it.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_between = |c| is_space(c) || ",;|\"`[]".contains(c);
    let text = text.trim_start_matches(is_between);
    without_number(text).unwrap_or(text).split(is_between).filter(|word| !word.is_empty())
}

/// The text after a leading `1.`, `1)` or `(1)`, if there is one.
fn without_number(text: &str) -> Option<&str> {
    let number = text.strip_prefix('(').unwrap_or(text);
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.strip_prefix(['.', ')']).filter(|_| rest.len() < number.len())
}

/// Reads words one at a time, keeping track of which face is towards the player.
#[derive(Default)]
pub struct Reader {
    is_turned_over: bool,
}

impl Reader {
    /// Reads one word. `None` for a valid word that turns no dial: `y2`, or pins with no amount.
    pub fn read(&mut self, word: &str) -> Result<Option<Turn>, String> {
        if word == TURN_OVER {
            self.is_turned_over ^= true;
            return Ok(None);
        }
        // An old scramble ends by saying where it leaves its pins.
        if pins_named(word).is_some() {
            return Ok(None);
        }
        self.turn(word).map(Some).ok_or_else(|| unreadable(word))
    }

    fn turn(&self, word: &str) -> Option<Turn> {
        let unsigned = word.strip_suffix(SIGNS)?;
        let (name, digits) = unsigned.split_at(unsigned.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let hours: i32 = digits.parse().ok().filter(|&hours| hours <= HOURS)?;
        let hours = if word.ends_with('+') { hours } else { -hours };
        Some(Turn { is_on_back: self.is_turned_over, pins: pins_named(name)?, hours })
    }
}

fn unreadable(word: &str) -> String {
    let other = if is_of_another_notation(word) {
        "; Jaap's notation and the form U(1-,2+) are not read, so choose your timer's WCA scrambles"
    } else {
        ""
    };
    format!("{} is not a turn such as UR3+ or ALL4-, nor y2{other}", quoted(word))
}

fn is_of_another_notation(word: &str) -> bool {
    let is_jaaps_pins = matches!(word.len(), 2 | 4) && word.chars().all(|c| "Ud".contains(c));
    let has_two_amounts = word.split_once('(').is_some_and(|(name, _)| pins_named(name).is_some());
    is_jaaps_pins || has_two_amounts || word.starts_with("u=") || word.starts_with("d=")
}

/// Whether text is meant to be in this notation. A word such as `UR` does not show it, being a move's name too.
pub fn is_used_in(text: &str) -> bool {
    let has_amount = |word: &str| {
        word.strip_suffix(SIGNS).is_some_and(|rest| rest.ends_with(|c: char| c.is_ascii_digit()))
    };
    words(text).any(|word| word == TURN_OVER || has_amount(word))
}

/// Whether text is a scramble, even a mistyped one. Most of its words must look like turns, unless one is
/// `y2` or has a signed amount, so that a title with a word such as `R1` does not count.
pub fn is_scramble(text: &str) -> bool {
    let is_like_turn = |word: &&str| {
        let amount = word.find(|c: char| c.is_ascii_digit() || SIGNS.contains(&c));
        amount.is_some_and(|amount| pins_named(&word[..amount]).is_some()) || is_of_another_notation(word)
    };
    is_used_in(text) || 2 * words(text).filter(is_like_turn).count() > words(text).count()
}

/// The state that a scramble leaves. Its front is the face that is then towards the player.
pub fn scrambled(scramble: &str) -> Result<State> {
    let mut reader = Reader::default();
    let turns = words(scramble).filter_map(|word| reader.read(word).transpose());
    let turns: Vec<Turn> = turns.collect::<Result<_, _>>().map_err(Error::input)?;
    let as_seen_last = |turn: Turn| Turn { is_on_back: turn.is_on_back != reader.is_turned_over, ..turn };
    Ok(rubiks_clock::after(turns.into_iter().map(as_seen_last)))
}
