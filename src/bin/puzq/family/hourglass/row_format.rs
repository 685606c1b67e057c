//! How hourglass puzzles are written: the glasses' minutes, then the target's.

use puztab::hourglass::Puzzle;
use puztab::text::{counted, is_space, quoted, whole_minutes};
use serde::Deserialize;
use smallvec::SmallVec;

use super::HourglassFamily;
use crate::common::failure::{Exit, Failure};
use crate::input::cells::{self, Separator};
use crate::input::json::Whole;
use crate::input::{Match, RowFormat, json};

#[derive(Deserialize)]
struct Object {
    glasses: Option<Vec<Whole>>,
    target: Option<Whole>,
}

/// The values of a line or of arguments, whatever mix of separators they have.
fn values(text: &str) -> Vec<String> {
    let text = text.trim_matches(is_space);
    let text =
        text.strip_prefix(['(', '[']).and_then(|inside| inside.strip_suffix([')', ']'])).unwrap_or(text);
    let cells = cells::filled(text);
    // A spreadsheet may hold the whole row in one quoted cell.
    if let [row] = &cells[..]
        && row.len() < text.len()
        && !row.contains('"')
    {
        return cells::filled(row);
    }
    // Beside semicolons, tabs or quotes, a comma inside a value is a decimal or thousands mark.
    let keeps_commas = Separator::of(text) != Separator::Spaces;
    let parts = cells.iter().flat_map(|cell| {
        cell.split(|c| is_space(c) || c == '|')
            .map(|part| if keeps_commas { part.trim_matches(',') } else { part })
    });
    parts.filter(|part| !part.is_empty()).map(String::from).collect()
}

fn at_least_one(text: &str, failure: fn(puztab::Error) -> Failure) -> Result<u64, Failure> {
    if text.is_empty() {
        return Err(Failure::input("a value is missing"));
    }
    match whole_minutes(text).map_err(failure)? {
        0 => Err(Failure::input(format_args!(
            "{} is too small: glasses and targets take at least 1 minute",
            quoted(text)
        ))),
        minutes => Ok(minutes),
    }
}

fn with_example(failure: Failure, example: &str) -> Failure {
    if failure.exit == Exit::BadInput {
        Failure::input(format_args!("{failure}; for example: {example}"))
    } else {
        failure
    }
}

/// The numbers in a command's arguments, of which there must be at least `fewest`.
pub fn minutes(arguments: &[String], fewest: usize, example: &str) -> Result<Vec<u64>, Failure> {
    // Among several arguments, `1,000` is one number and not two.
    let values = match arguments {
        [all] => values(all),
        _ => arguments
            .iter()
            .map(|value| value.trim_matches([',', ';', ' ']).to_owned())
            .filter(|value| !value.is_empty())
            .collect(),
    };
    let read =
        |value: &String| at_least_one(value, Failure::from).map_err(|failure| with_example(failure, example));
    let minutes = values.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    if minutes.len() < fewest {
        let given = quoted(&arguments.join(" "));
        let numbers = counted(minutes.len(), "number");
        let too_few = Failure::input(format_args!("{given} has {numbers}, and needs at least {fewest}"));
        return Err(with_example(too_few, example));
    }
    Ok(minutes)
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// Counting from 0.
    Glass(usize),
    Target,
}

fn role(name: &str) -> Option<Role> {
    let strip = |name: &str, words: &[&str]| {
        words.iter().fold(name.to_owned(), |name, word| name.replacen(word, "", 1))
    };
    let core = strip(name, &["hourglass", "glass", "minutes", "time", "size"]);
    match core.as_bytes() {
        b"x" | b"first" => Some(Role::Glass(0)),
        b"y" | b"second" => Some(Role::Glass(1)),
        b"third" => Some(Role::Glass(2)),
        b"z" | b"target" | b"desired" => Some(Role::Target),
        _ if !name.contains("glass") => None,
        &[letter @ b'a'..=b'l'] => Some(Role::Glass(usize::from(letter - b'a'))),
        _ => core.parse::<usize>().ok()?.checked_sub(1).map(Role::Glass),
    }
}

impl RowFormat for HourglassFamily {
    type Puzzle = Puzzle;
    const COLUMN_NAMES: &str = "x, y and z, or glass1, glass2, ... and target";
    const KEYS: &[&str] = &["glasses", "target"];

    /// With the general reader in its place, a batch takes three times as long.
    fn read_plain(&mut self, line: &[u8]) -> Option<Puzzle> {
        // Any 19 digits fit 64 bits.
        if self.glasses != 2 || line.len() > 19 {
            return None;
        }
        let mut values = [0; 3];
        let mut at = 0;
        let mut separator = None;
        for &byte in line {
            if byte.is_ascii_digit() {
                values[at] = values[at] * 10 + u64::from(byte - b'0');
            } else if at < 2
                && values[at] > 0
                && matches!(byte, b' ' | b',' | b';' | b'\t')
                && *separator.get_or_insert(byte) == byte
            {
                at += 1;
            } else {
                return None;
            }
        }
        Puzzle::new(&values[..2], values[2]).ok()
    }

    fn read_text(&mut self, text: &str) -> Result<Puzzle, Failure> {
        let values = values(text);
        if values.len() != self.width() {
            let row = quoted(text.trim());
            let found = counted(values.len(), "value");
            let glasses = self.glasses;
            return Err(Failure::input(format_args!(
                "{row} has {found}, not {glasses} glasses and a target as in `13 11 27`; for other rows add a header or --glasses N"
            )));
        }
        self.read_cells(&values.iter().map(String::as_str).collect::<Vec<_>>())
    }

    fn read_cells(&mut self, cells: &[&str]) -> Result<Puzzle, Failure> {
        let Some((target, mut glasses)) = cells.split_last() else {
            return Err(Failure::input("the row is empty"));
        };
        // Under a header of many glasses, a row may use just the first few.
        while let [fewer @ .., ""] = glasses
            && fewer.len() >= 2
        {
            glasses = fewer;
        }
        let read = |text: &&str| {
            at_least_one(text, Failure::in_file).map_err(|failure| with_example(failure, "13 11 27"))
        };
        Ok(Puzzle::new(&glasses.iter().map(read).collect::<Result<SmallVec<[_; 4]>, _>>()?, read(target)?)?)
    }

    fn read_json(&mut self, line: &str) -> Result<Puzzle, Failure> {
        match json::parse(line)? {
            Object { glasses: Some(glasses), target: Some(Whole(target)) } => {
                Ok(Puzzle::new(&Vec::from_iter(glasses.iter().map(|glass| glass.0)), target)?)
            }
            _ => Err(Failure::input("the object needs \"glasses\" and \"target\"")),
        }
    }

    fn has_row_form(&self, line: &str) -> bool {
        let values = values(line);
        let is_like_number =
            |value: &String| value.contains(char::is_numeric) && !value.contains(char::is_alphabetic);
        values.len() == self.width() && values.iter().all(is_like_number)
    }

    fn match_header(&self, names: &[String]) -> Match {
        let roles: Vec<Option<Role>> = names.iter().map(|name| role(name)).collect();
        let column = |wanted| roles.iter().position(|&role| role == Some(wanted));
        let mut columns: Vec<usize> = (0..).map_while(|glass| column(Role::Glass(glass))).collect();
        if let Some(target) = column(Role::Target).filter(|_| columns.len() >= 2) {
            columns.push(target);
            return match (0..roles.len()).find(|other| roles[*other].is_some() && !columns.contains(other)) {
                None => Match::Complete(columns),
                Some(other) => Match::Ambiguous(format!(
                    "the column {} repeats another, or skips a glass; call the columns {}",
                    quoted(&names[other]),
                    Self::COLUMN_NAMES
                )),
            };
        }
        let usual = (0..self.glasses).map(Role::Glass).chain([Role::Target]);
        let named = roles.iter().zip(names).filter(|(_, name)| !name.is_empty()).map(|(role, _)| role);
        if named.zip(usual).all(|(role, usual)| role.is_none_or(|role| role == usual)) {
            Match::InOrder
        } else {
            Match::Incomplete
        }
    }

    fn width_of(&self, puzzle: &Puzzle) -> usize {
        puzzle.glasses().minutes().len() + 1
    }

    fn width(&self) -> usize {
        self.glasses + 1
    }
}
