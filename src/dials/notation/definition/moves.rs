//! Moves as people write them: by letters, by dial numbers, or with an amount for every dial.

use std::collections::BTreeSet;

use crate::dials::notation::counting::{Counting, Readings, decide};
use crate::dials::rules::Amounts;
use crate::error::{Error, Result};
use crate::text::{counted, is_space, joined, quoted};

#[derive(Clone, Debug)]
pub enum WrittenMove {
    /// `ABD` adds 1 to each dial named.
    Letters(String),
    /// `[1, 2, 4]` adds 1 to each dial listed. Typed in brackets, it may also be meant as amounts.
    List(Vec<i64>),
    Amounts(Vec<i64>),
}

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
        moves.extend(read(word).ok_or_else(|| unreadable(word))?);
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

/// The text inside brackets that enclose all the moves. Brackets round bare numbers are one move's own.
fn inside_outer_brackets(text: &str) -> Option<&str> {
    let inside = text.trim().strip_prefix(OPENING)?.strip_suffix(CLOSING)?.trim();
    inside.starts_with(|c: char| OPENING.contains(&c) || c.is_ascii_alphabetic()).then_some(inside)
}

/// Reads one move; or several, from a matrix such as `[1 1 0; 0 1 1]`.
fn read(word: &str) -> Option<Vec<WrittenMove>> {
    if let Some(list) = word.strip_prefix(OPENING) {
        let numbers = |text: &str| -> Option<Vec<i64>> {
            text.split(is_between)
                .filter(|number| !number.is_empty())
                .map(|number| number.parse().ok())
                .collect()
        };
        let mut rows: Vec<_> =
            list.strip_suffix(CLOSING)?.split([';', '\n']).map(numbers).collect::<Option<_>>()?;
        rows.retain(|row| !row.is_empty());
        let is_matrix = rows.iter().any(|row| row.len() > 1);
        return Some(
            if is_matrix { rows } else { vec![rows.concat()] }.into_iter().map(WrittenMove::List).collect(),
        );
    }
    let word = word.trim_end_matches(',');
    Some(vec![if word.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        WrittenMove::Letters(word.into())
    } else if word.bytes().all(|byte| byte.is_ascii_digit()) {
        WrittenMove::Amounts(word.bytes().map(|digit| (digit - b'0').into()).collect())
    } else {
        WrittenMove::Amounts(word.split(',').map(|amount| amount.parse().ok()).collect::<Option<_>>()?)
    }])
}

fn unreadable(word: &str) -> Error {
    Error::input(format_args!(
        "the move {} must be letters such as ABD, dial numbers in brackets such as (1,4), or an amount for every dial such as 1101 or 1,0,-2",
        quoted(word)
    ))
}

/// What a move adds to each of so many `dials`.
pub fn for_every_dial(amounts: &Amounts, dials: usize) -> Vec<i64> {
    let mut turns = vec![0; dials];
    amounts.iter().for_each(|&(dial, amount)| turns[dial] = amount);
    turns
}

/// Moves as text that `parse` reads. Where a move adds only 1s, its dials are listed, which may be far shorter.
pub fn written(moves: &[Amounts], dials: usize) -> String {
    let is_listed = |amounts: &&Amounts| amounts.iter().all(|&(_, amount)| amount == 1);
    // A 0 shows that the dials count from 0. Failing that, the last dial may show that they count from 1.
    let first = usize::from(!moves.iter().filter(is_listed).flatten().any(|&(dial, _)| dial == 0));
    let word = |amounts: &Amounts| match is_listed(&amounts) {
        true => format!("({})", joined(amounts.iter().map(|(dial, _)| dial + first), ",")),
        false => joined(for_every_dial(amounts, dials), ","),
    };
    joined(moves.iter().map(word), " ")
}

/// The numbers in all the moves that are lists.
pub fn dial_numbers(moves: &[WrittenMove]) -> impl Iterator<Item = i64> {
    moves
        .iter()
        .flat_map(|written| if let WrittenMove::List(numbers) = written { &numbers[..] } else { &[] })
        .copied()
}

/// What dial numbers count from at first sight: from 1, unless one of them is 0.
pub fn usual_counting(moves: &[WrittenMove]) -> Counting {
    if dial_numbers(moves).any(|number| number == 0) { Counting::FromZero } else { Counting::FromOne }
}

/// What the dial numbers of a puzzle of so many `dials` count from, unless they fit both ways and the user has
/// `named` neither.
pub fn counting(moves: &[WrittenMove], dials: usize, named: Option<Counting>) -> Option<Counting> {
    // Numbers that are too large for either way are taken to count from 1, unless one is 0.
    let fits_from_zero = dial_numbers(moves).all(|number| number < dials as i64);
    let fits_other = usual_counting(moves) == Counting::FromOne && dial_numbers(moves).next().is_some();
    decide(Readings { other: Counting::FromOne, fits_from_zero, fits_other }, named, &[])
}

fn first_number(counting: Counting) -> i64 {
    (counting == Counting::FromOne).into()
}

impl WrittenMove {
    /// The fewest dials that a puzzle with this move can have.
    pub fn dials_needed(&self, counting: Counting) -> usize {
        match self {
            Self::Letters(letters) => {
                letters.bytes().map(|letter| usize::from(letter % 32)).max().unwrap_or(0)
            }
            Self::List(numbers) => {
                let last =
                    numbers.iter().max().map_or(0, |last| last.saturating_add(1 - first_number(counting)));
                last.max(0).try_into().unwrap_or(usize::MAX)
            }
            Self::Amounts(amounts) => amounts.len(),
        }
    }

    /// The move with any list taken as an amount for every dial.
    pub fn as_amounts(&self) -> Self {
        if let Self::List(numbers) = self { Self::Amounts(numbers.clone()) } else { self.clone() }
    }

    /// What the move turns, in a puzzle of so many dials.
    pub fn turns(&self, counting: Counting, dials: usize) -> Result<Amounts> {
        let first = first_number(counting);
        let named: Vec<(String, Option<usize>)> = match self {
            Self::Amounts(amounts) if amounts.len() == dials => {
                return Ok(amounts.iter().copied().enumerate().filter(|&(_, amount)| amount != 0).collect());
            }
            Self::Amounts(amounts) => {
                return Err(Error::input(format_args!(
                    "the move has {} for {}",
                    counted(amounts.len(), "number"),
                    counted(dials, "dial")
                )));
            }
            Self::Letters(letters) => {
                let dial = |letter: char| ('A'..='Z').position(|name| name == letter.to_ascii_uppercase());
                letters
                    .chars()
                    .filter(|&letter| letter != ' ')
                    .map(|letter| (format!("{letter:?}"), dial(letter)))
                    .collect()
            }
            Self::List(numbers) => numbers
                .iter()
                .map(|number| (number.to_string(), number.saturating_sub(first).try_into().ok()))
                .collect(),
        };
        let mut turned = BTreeSet::new();
        for (name, dial) in named {
            let Some(dial) = dial.filter(|&dial| dial < dials) else {
                let range = match self {
                    Self::Letters(_) => {
                        format!("A to {}", ('A'..='Z').take(dials).last().unwrap_or('A'))
                    }
                    _ => format!("{} to {}", first, first + dials as i64 - 1),
                };
                return Err(Error::input(format_args!("there is no dial {name}; the dials are {range}")));
            };
            if !turned.insert(dial) {
                return Err(Error::input(format_args!(
                    "dial {name} is named twice; give an amount for every dial to turn it further"
                )));
            }
        }
        Ok(turned.into_iter().map(|dial| (dial, 1)).collect())
    }
}
