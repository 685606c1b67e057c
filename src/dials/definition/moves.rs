//! Moves as people write them: by letters, by dial numbers, or with an amount for every dial.

use crate::error::{Error, Result};
use crate::text::{counted, is_space, quoted};

#[derive(Clone, Debug)]
pub enum Written {
    /// `ABD` adds 1 to each dial named.
    Letters(String),
    /// So does `[1, 2, 4]`.
    Numbers(Vec<u64>),
    Amounts(Vec<i64>),
}

/// Reads moves that are set apart by spaces: `ABD`, `1101`, `1,0,-2` or `(0,3)`.
pub fn parse(text: &str) -> Result<Vec<Written>> {
    let mut moves = Vec::new();
    let mut rest = text;
    let is_between = |c| is_space(c) || c == ',' || c == ';';
    loop {
        rest = rest.trim_start_matches(is_between);
        if rest.is_empty() {
            return Ok(moves);
        }
        let is_bracketed = rest.starts_with(['(', '[', '{', '<']);
        let end = if is_bracketed {
            rest.find([')', ']', '}', '>']).map(|at| at + 1)
        } else {
            rest.find(|c| is_space(c) || c == ';')
        };
        let word;
        (word, rest) = rest.split_at(end.unwrap_or(rest.len()));
        let bare = word.trim_end_matches(',');
        let written = if is_bracketed {
            let numbers =
                end.map(|end| word[1..end - 1].split(is_between).filter(|number| !number.is_empty()));
            numbers
                .and_then(|numbers| numbers.map(|number| number.parse().ok()).collect::<Option<_>>())
                .map(Written::Numbers)
        } else if bare.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            Some(Written::Letters(bare.into()))
        } else if bare.bytes().all(|byte| byte.is_ascii_digit()) {
            Some(Written::Amounts(bare.bytes().map(|digit| (digit - b'0').into()).collect()))
        } else {
            bare.split(',').map(|amount| amount.parse().ok()).collect::<Option<_>>().map(Written::Amounts)
        };
        moves.push(written.ok_or_else(|| {
            Error::input(format_args!("the move {} is none of letters (ABD), an amount for every dial (1101 or 1,0,-2) and dial numbers in brackets ((1,4))", quoted(word)))
        })?);
    }
}

/// How a puzzle's lists of dial numbers count.
#[derive(Clone, Copy)]
pub struct Counting {
    first: u64,
    /// The highest number in any list.
    highest: Option<u64>,
}

impl Counting {
    pub fn of(moves: &[Written]) -> Self {
        let numbers = || {
            moves
                .iter()
                .flat_map(|written| if let Written::Numbers(numbers) = written { &numbers[..] } else { &[] })
                .copied()
        };
        Self { first: numbers().min().unwrap_or(1).min(1), highest: numbers().max() }
    }

    /// How many dials a move needs there to be.
    pub fn reach(self, written: &Written) -> usize {
        match written {
            Written::Letters(letters) => {
                letters.bytes().map(|letter| usize::from(letter % 32)).max().unwrap_or(0)
            }
            Written::Numbers(numbers) => numbers
                .iter()
                .map(|number| (number - self.first).saturating_add(1).try_into().unwrap_or(usize::MAX))
                .max()
                .unwrap_or(0),
            Written::Amounts(amounts) => amounts.len(),
        }
    }

    /// Says how the dials were counted, if the lists would fit either way.
    pub fn note(self, dials: usize) -> Option<String> {
        let is_open = self.first == 1 && self.highest.is_some_and(|highest| highest < dials as u64);
        is_open.then(|| format!("no move names dial 0 or dial {dials}, so the dials are counted from 1; if yours count from 0, add 1 to each"))
    }

    /// What a move adds to each of so many dials.
    pub fn turns(self, written: &Written, dials: usize) -> Result<Vec<i64>> {
        let named: Vec<(String, Option<usize>)> = match written {
            Written::Amounts(amounts) if amounts.len() == dials => return Ok(amounts.clone()),
            Written::Amounts(amounts) => {
                return Err(Error::input(format_args!(
                    "the move has {} for {}",
                    counted(amounts.len(), "number"),
                    counted(dials, "dial")
                )));
            }
            Written::Letters(letters) => {
                let dial = |letter: char| ('A'..='Z').position(|name| name == letter.to_ascii_uppercase());
                letters
                    .chars()
                    .filter(|&letter| letter != ' ')
                    .map(|letter| (format!("{letter:?}"), dial(letter)))
                    .collect()
            }
            Written::Numbers(numbers) => numbers
                .iter()
                .map(|number| (number.to_string(), (number - self.first).try_into().ok()))
                .collect(),
        };
        let mut turns = vec![0; dials];
        for (name, dial) in named {
            let Some(turn) = dial.and_then(|dial| turns.get_mut(dial)) else {
                let range = match written {
                    Written::Letters(_) => format!("A to {}", ('A'..='Z').take(dials).last().unwrap_or('A')),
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
