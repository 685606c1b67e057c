//! Cuts a line or a command's arguments into the numbers of a riddle.

use puztab::text::{counted, is_space, quoted, whole_minutes};

use crate::common::failure::{Exit, Failure};
use crate::input::cells::{self, Separator};

/// Whether a word has a comma before each three digits, as `1,200` has.
fn has_thousands(word: &str) -> bool {
    let mut groups = word.trim_matches(',').split(',').map(str::len);
    groups.next().is_some_and(|first| (1..=3).contains(&first))
        && groups.next() == Some(3)
        && groups.all(|group| group == 3)
}

/// The values of a line, whatever mix of separators it has.
pub fn values(text: &str) -> Vec<String> {
    let text = text.trim_matches(is_space);
    let text =
        text.strip_prefix(['(', '[']).and_then(|inside| inside.strip_suffix([')', ']'])).unwrap_or(text);
    // Where spaces set values apart too, a comma that could mark thousands stays in its number, which is refused.
    let is_marked = Separator::of(text) == Separator::Comma
        && text.contains(is_space)
        && text.split(is_space).any(has_thousands);
    let cells = if is_marked { vec![text.into()] } else { cells::filled(text) };
    // A spreadsheet may hold the whole row in one quoted cell.
    if let [row] = &cells[..]
        && row.len() < text.len()
        && !row.contains('"')
    {
        return values(row);
    }
    // Beside semicolons, tabs or quotes, a comma inside a value is a decimal or thousands mark.
    let parts = cells
        .iter()
        .flat_map(|cell| cell.split(|c| is_space(c) || c == '|'))
        .map(|part| part.trim_matches(','));
    parts.filter(|part| !part.is_empty()).map(String::from).collect()
}

/// The values of a list whose length nothing fixes. There, `4 7 1,5` must not pass for four of them.
pub fn any_number_of_values(text: &str) -> Vec<String> {
    if !text.trim().contains(is_space) {
        return values(text);
    }
    let words = text.split(is_space).map(|word| word.trim_matches([',', ';', '|', '"', '(', ')', '[', ']']));
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

/// The time of a glass or a target. An error is worded by `failure`, and shows the `example`.
pub fn time(text: &str, failure: fn(puztab::Error) -> Failure, example: &str) -> Result<u64, Failure> {
    let failure = match whole_minutes(text) {
        Ok(0) => {
            Failure::input(format_args!("{} is too small: glasses and targets are at least 1", quoted(text)))
        }
        Ok(minutes) => return Ok(minutes),
        Err(_) if text.is_empty() => Failure::input("a value is missing"),
        Err(error) => failure(error),
    };
    Err(with_example(failure, example))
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
    let text = arguments.join(" ");
    let values = any_number_of_values(&text);
    let minutes =
        values.iter().map(|value| time(value, Failure::from, example)).collect::<Result<Vec<_>, _>>()?;
    if minutes.len() < fewest {
        let numbers = counted(minutes.len(), "number");
        let too_few =
            Failure::input(format_args!("{} has {numbers}, and needs at least {fewest}", quoted(&text)));
        return Err(with_example(too_few, example));
    }
    Ok(minutes)
}
