//! Finds the columns of a dial state by a header's names.

use std::collections::BTreeMap;

use puztab::text::quoted;

use super::variant::{Sizing, Variant};
use crate::common::failure::Failure;

/// Names for a column that holds a whole state.
const OF_A_STATE: [&str; 4] = ["state", "initialstate", "startstate", "startingstate"];
/// Names for such a column that are tried last, since they may also be a mere label.
const COMMON_WORDS: [&str; 2] = ["scramble", "board"];

/// How the names of a *series*, which has a column for each dial, tell the dials apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Series<'a> {
    /// A word and a number, as in `clock1`.
    Numbered(&'a str),
    /// A letter, perhaps after a word.
    Lettered(&'a str),
    /// A cell's name, as in `r1c1`.
    Cells,
}

/// The series that a name could belong to, and its number there. Letters count from 0.
fn member(name: &str) -> Option<(Series<'_>, usize)> {
    let is_number = |text: &str| text.parse::<usize>().is_ok();
    if name
        .strip_prefix('r')
        .and_then(|cell| cell.split_once('c'))
        .is_some_and(|(row, column)| is_number(row) && is_number(column))
    {
        return Some((Series::Cells, 0));
    }
    let word = name.trim_end_matches(|c: char| c.is_ascii_digit());
    if !word.chars().all(char::is_alphabetic) {
        return None;
    }
    match name[word.len()..].parse() {
        Ok(number) if !word.is_empty() => Some((Series::Numbered(word), number)),
        _ => {
            let letter = ('a'..='z').position(|letter| name.ends_with(letter))?;
            Some((Series::Lettered(&name[..name.len() - 1]), letter))
        }
    }
}

pub fn find(names: &[String], base: &Variant, sizing: Sizing) -> Result<Option<Vec<usize>>, Failure> {
    let one_of =
        |wanted: &[&str]| wanted.iter().find_map(|wanted| names.iter().position(|name| name == wanted));
    let columns = match one_of(&OF_A_STATE) {
        Some(whole) => Some(vec![whole]),
        None => of_dials(names, base, sizing)?.or_else(|| Some(vec![one_of(&COMMON_WORDS)?])),
    };
    let cells = names.iter().filter(|name| matches!(member(name), Some((Series::Cells, _))));
    if columns.is_none() && cells.count() > 1 {
        return Err(Failure::input(
            "the columns name the cells of a board of another size; give its size with --grid RxC, or put each state in one column called state",
        ));
    }
    // Passed over, a goal under another name would leave the row to be answered for the wrong one.
    let is_like_goal = |name: &&String| {
        ["goalstate", "goalboard", "targetstate", "targetboard", "goal0", "goal1", "goala", "goalr1c1"]
            .contains(&name.as_str())
    };
    match names.iter().find(is_like_goal).filter(|_| columns.is_some()) {
        Some(name) => Err(Failure::input(format_args!(
            "the column {} may be the goal; give that in one column called goal, or say what this one is with --rename",
            quoted(name)
        ))),
        None => Ok(columns),
    }
}

/// The columns of the one series that has a column for each dial.
fn of_dials(names: &[String], base: &Variant, sizing: Sizing) -> Result<Option<Vec<usize>>, Failure> {
    let mut all = BTreeMap::<Series, BTreeMap<usize, usize>>::new();
    for (column, name) in names.iter().enumerate() {
        let Some((series, number)) = member(name) else { continue };
        // A cell that is off the board gets a number past every dial's.
        let number = if series == Series::Cells {
            base.definition.dial_named(name).unwrap_or(usize::MAX)
        } else {
            number
        };
        all.entry(series).or_default().entry(number).or_insert(column);
    }
    let mut found: Option<Vec<usize>> = None;
    for (series, members) in all {
        let first = usize::from(matches!(series, Series::Numbered(_)) && !members.contains_key(&0));
        let run = Vec::from_iter((first..).map_while(|number| members.get(&number).copied()));
        let width = match sizing {
            Sizing::Fixed => base.text.widths().find(|&width| width <= run.len()),
            Sizing::ByCount => Some(run.len()).filter(|&width| width > 1),
            Sizing::ByRows => None,
        };
        // With one dial, any word that ends in "a" would pass as lettered.
        let Some(width) =
            width.filter(|&width| width > 1 || !matches!(series, Series::Lettered(word) if !word.is_empty()))
        else {
            continue;
        };
        // A lone letter further on, such as n or x, is no part of the series.
        let named = if matches!(series, Series::Lettered(_)) { run.len() } else { members.len() };
        if let Some(&beyond) = members.values().nth(width).filter(|_| named > width) {
            return Err(Failure::input(format_args!(
                "the column {} is past the puzzle's last dial; give the puzzle's size, or give the column another name with --rename",
                quoted(&names[beyond])
            )));
        }
        if let Some(other) = found.replace(run.clone()) {
            return Err(Failure::input(format_args!(
                "the dials could be the columns from {} on, or those from {} on; put the state in one column called state, or give the other columns new names with --rename",
                quoted(&names[other[0]]),
                quoted(&names[run[0]])
            )));
        }
    }
    Ok(found)
}
