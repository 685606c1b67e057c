//! Moves as people write them: by letters, by dial numbers, or with an amount for every dial.

use crate::error::{Error, Result};
use crate::remedy::Remedy;
use crate::text::{counted, is_space, quoted};

#[derive(Clone, Debug)]
pub enum WrittenMove {
    /// `ABD` adds 1 to each dial named.
    Letters(String),
    /// `[1, 2, 4]` adds 1 to each dial listed.
    Numbers(Vec<u64>),
    Amounts(Vec<i64>),
}

pub const HOW_TO_TYPE_AMOUNTS: &str =
    "to give an amount for every dial, leave out the brackets, as in 1,2,0 0,1,-2";
pub const HOW_MOVES_ARE_SET_APART: &str =
    "spaces set moves apart, so write one move's amounts together or with commas, as in 101 1,1,0";
const OPENING: [char; 4] = ['(', '[', '{', '<'];
const CLOSING: [char; 4] = [')', ']', '}', '>'];

fn is_between(c: char) -> bool {
    is_space(c) || c == ',' || c == ';'
}

/// Reads moves that are set apart by spaces: `ABD`, `1101`, `1,0,-2` or `(0,3)`.
pub fn parse(text: &str) -> Result<Vec<WrittenMove>> {
    let mut moves = Vec::new();
    let mut rest = inside_outer_brackets(text).unwrap_or(text);
    loop {
        rest = rest.trim_start_matches(is_between);
        if rest.is_empty() {
            return Ok(moves);
        }
        let end = match rest.starts_with(OPENING) {
            true => rest.find(CLOSING).map(|at| at + 1),
            false => rest.find(|c| is_space(c) || c == ';'),
        };
        let word;
        (word, rest) = rest.split_at(end.unwrap_or(rest.len()));
        moves.push(read(word).ok_or_else(|| unreadable(word))?);
    }
}

/// Reads text such as `[110 011]` as moves inside one pair of brackets. `None` unless there are several
/// moves, all with the same number of amounts, and that number is above 1.
pub fn parse_as_amounts_in_brackets(text: &str) -> Option<Vec<WrittenMove>> {
    let moves = parse(text.trim().strip_prefix(OPENING)?.strip_suffix(CLOSING)?).ok()?;
    let width =
        |written: &WrittenMove| if let WrittenMove::Amounts(amounts) = written { amounts.len() } else { 0 };
    let first = moves.first().map(width).filter(|&dials| dials > 1 && moves.len() > 1)?;
    moves.iter().all(|written| width(written) == first).then_some(moves)
}

/// Whether there are several moves of one amount each, as when a matrix is typed with spaces in its rows.
pub fn may_be_a_matrix(moves: &[WrittenMove]) -> bool {
    moves.len() > 1
        && moves.iter().all(|written| matches!(written, WrittenMove::Amounts(amounts) if amounts.len() == 1))
}

/// The text inside brackets that enclose all the moves. Brackets round bare numbers are one move's own.
fn inside_outer_brackets(text: &str) -> Option<&str> {
    let inside = text.trim().strip_prefix(OPENING)?.strip_suffix(CLOSING)?.trim();
    inside.starts_with(|c: char| OPENING.contains(&c) || c.is_ascii_alphabetic()).then_some(inside)
}

fn read(word: &str) -> Option<WrittenMove> {
    if let Some(list) = word.strip_prefix(OPENING) {
        let numbers = list.strip_suffix(CLOSING)?.split(is_between).filter(|number| !number.is_empty());
        return numbers.map(|number| number.parse().ok()).collect::<Option<_>>().map(WrittenMove::Numbers);
    }
    let word = word.trim_end_matches(',');
    if word.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        Some(WrittenMove::Letters(word.into()))
    } else if word.bytes().all(|byte| byte.is_ascii_digit()) {
        Some(WrittenMove::Amounts(word.bytes().map(|digit| (digit - b'0').into()).collect()))
    } else {
        word.split(',').map(|amount| amount.parse().ok()).collect::<Option<_>>().map(WrittenMove::Amounts)
    }
}

fn unreadable(word: &str) -> Error {
    let error = Error::input(format_args!(
        "the move {} is none of letters (ABD), an amount for every dial (1101 or 1,0,-2) and dial numbers in brackets ((1,4))",
        quoted(word)
    ));
    if word.starts_with(OPENING) && word.contains('-') {
        error.with(Remedy::Advice(HOW_TO_TYPE_AMOUNTS))
    } else {
        error
    }
}

/// Whether every move is a list of so many dial numbers.
pub fn are_lists_of(moves: &[WrittenMove], length: usize) -> bool {
    moves.iter().all(|written| matches!(written, WrittenMove::Numbers(numbers) if numbers.len() == length))
}

pub fn are_lists_of_one_length(moves: &[WrittenMove]) -> bool {
    matches!(moves.first(), Some(WrittenMove::Numbers(first)) if are_lists_of(moves, first.len()))
}

/// Whether a puzzle's lists of dial numbers count from 0 or from 1.
#[derive(Clone, Copy)]
pub struct DialNumbering {
    /// The number of the first dial: 0 if any list has a 0, and otherwise 1.
    first: u64,
    /// The highest number in any list.
    highest: Option<u64>,
}

impl DialNumbering {
    pub fn of(moves: &[WrittenMove]) -> Self {
        let numbers = || {
            moves
                .iter()
                .flat_map(
                    |written| if let WrittenMove::Numbers(numbers) = written { &numbers[..] } else { &[] },
                )
                .copied()
        };
        Self { first: numbers().min().unwrap_or(1).min(1), highest: numbers().max() }
    }

    /// The fewest dials that a puzzle with this move can have.
    pub fn dials_needed(self, written: &WrittenMove) -> usize {
        match written {
            WrittenMove::Letters(letters) => {
                letters.bytes().map(|letter| usize::from(letter % 32)).max().unwrap_or(0)
            }
            WrittenMove::Numbers(numbers) => numbers
                .iter()
                .map(|number| (number - self.first).saturating_add(1).try_into().unwrap_or(usize::MAX))
                .max()
                .unwrap_or(0),
            WrittenMove::Amounts(amounts) => amounts.len(),
        }
    }

    /// A warning that the dials were counted from 1, if the lists would also fit counting from 0.
    pub fn note(self, dials: usize) -> Option<String> {
        let is_open = self.first == 1 && self.highest.is_some_and(|highest| highest < dials as u64);
        is_open.then(|| format!("no move names dial 0 or dial {dials}, so the dials are counted from 1; if yours count from 0, add 1 to each"))
    }

    /// What a move adds to each of so many dials.
    pub fn turns(self, written: &WrittenMove, dials: usize) -> Result<Vec<i64>> {
        let named: Vec<(String, Option<usize>)> = match written {
            WrittenMove::Amounts(amounts) if amounts.len() == dials => return Ok(amounts.clone()),
            WrittenMove::Amounts(amounts) => {
                return Err(Error::input(format_args!(
                    "the move has {} for {}",
                    counted(amounts.len(), "number"),
                    counted(dials, "dial")
                )));
            }
            WrittenMove::Letters(letters) => {
                let dial = |letter: char| ('A'..='Z').position(|name| name == letter.to_ascii_uppercase());
                letters
                    .chars()
                    .filter(|&letter| letter != ' ')
                    .map(|letter| (format!("{letter:?}"), dial(letter)))
                    .collect()
            }
            WrittenMove::Numbers(numbers) => numbers
                .iter()
                .map(|number| (number.to_string(), (number - self.first).try_into().ok()))
                .collect(),
        };
        let mut turns = vec![0; dials];
        for (name, dial) in named {
            let Some(turn) = dial.and_then(|dial| turns.get_mut(dial)) else {
                let range = match written {
                    WrittenMove::Letters(_) => {
                        format!("A to {}", ('A'..='Z').take(dials).last().unwrap_or('A'))
                    }
                    _ => format!("{} to {}", self.first, self.first + dials as u64 - 1),
                };
                return Err(Error::input(format_args!("there is no dial {name}; the dials are {range}")));
            };
            if std::mem::replace(turn, 1) == 1 {
                return Err(Error::input(format_args!(
                    "dial {name} is named twice; give an amount for every dial to turn it further"
                )));
            }
        }
        Ok(turns)
    }
}
