//! Reads plan notation as people write it.

use crate::attempt::plain_number;
use crate::hourglass::rules::Flip;
use crate::hourglass::rules::replay::Step;
use crate::text::quoted;

/// Steps that are done one or more times over.
#[derive(Debug, PartialEq, Eq)]
pub struct Phrase {
    pub steps: Vec<Step>,
    pub times: u64,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("{0} is not a flip (AB), a wait (7), `start` or a repeat ((AB 2)x7)")]
    Word(String),
    #[error("a repeat is written (AB 2)x7, with a count of at least 1, and cannot hold another")]
    Repeat,
}

/// Splits off the longest prefix whose characters pass `test`.
fn take_while<'a>(text: &mut &'a str, test: impl Fn(char) -> bool) -> &'a str {
    let (taken, rest) = text.split_at(text.find(|c| !test(c)).unwrap_or(text.len()));
    *text = rest;
    taken
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

fn step(word: &str) -> Option<Step> {
    if word.eq_ignore_ascii_case("start") {
        return Some(Step::Start);
    }
    if word.starts_with(|c: char| c.is_ascii_digit()) {
        return word.parse().ok().map(Step::Wait);
    }
    let mut flip = Flip::default();
    for letter in word.chars() {
        let glass = u32::from(letter.to_ascii_uppercase()).checked_sub('A'.into())?;
        flip.0 |= 1u16.checked_shl(glass).filter(|bit| flip.0 & bit == 0)?;
    }
    Some(Step::Flip(flip))
}

/// Whether a word is in the exact form that plans are printed in, which strict grading demands: `start`,
/// `AB`, `7`, `(AB` or `7)x2`.
pub fn is_as_written(word: &str) -> bool {
    let is_flip = |letters: &str| {
        let are_capitals = letters.bytes().all(|letter| letter.is_ascii_uppercase());
        !letters.is_empty() && are_capitals && letters.as_bytes().is_sorted()
    };
    let is_number =
        |digits: &str, least: u64| plain_number::<u64>(digits).is_some_and(|number| number >= least);
    match word.split_once(")x") {
        Some((wait, times)) => is_number(wait, 1) && is_number(times, 2),
        None => word == "start" || is_number(word, 1) || is_flip(word.strip_prefix('(').unwrap_or(word)),
    }
}

/// The phrases of a plan, parsed lazily so that a broken rule is reported before a later typo.
pub fn phrases(mut text: &str) -> impl Iterator<Item = Result<Phrase, Unreadable>> {
    std::iter::from_fn(move || {
        take_while(&mut text, is_separator);
        (!text.is_empty()).then(|| phrase(&mut text))
    })
}

fn phrase(text: &mut &str) -> Result<Phrase, Unreadable> {
    let Some(inside) = text.strip_prefix('(') else {
        return Ok(Phrase { steps: vec![word(text)?], times: 1 });
    };
    *text = inside;
    let mut steps = Vec::new();
    loop {
        take_while(text, is_separator);
        match text.strip_prefix(')') {
            Some(rest) => {
                *text = rest
                    .trim_start()
                    .strip_prefix(['x', 'X', '×', '*'])
                    .ok_or(Unreadable::Repeat)?
                    .trim_start();
                let digits = take_while(text, |c| c.is_ascii_digit());
                // A count too large for a `u64` saturates.
                let times = digits.parse().unwrap_or(if digits.is_empty() { 0 } else { u64::MAX });
                return if times == 0 || steps.is_empty() {
                    Err(Unreadable::Repeat)
                } else {
                    Ok(Phrase { steps, times })
                };
            }
            None => steps.push(word(text)?),
        }
    }
}

/// Reads one step. Letters and digits need no space between them: `AB7` is a flip and a wait.
fn word(text: &mut &str) -> Result<Step, Unreadable> {
    let word = if text.starts_with(|c: char| c.is_ascii_digit()) {
        take_while(text, |c| c.is_ascii_digit() || c == '.')
    } else {
        take_while(text, |c| !(c.is_ascii_digit() || is_separator(c) || c == '(' || c == ')'))
    };
    if word.is_empty() {
        return Err(Unreadable::Repeat);
    }
    step(word).ok_or_else(|| Unreadable::Word(quoted(word)))
}
