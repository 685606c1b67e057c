//! Rows in JSON Lines, as `--json` writes them. A family reads its own keys.

use compact_str::CompactString;
use indexmap::IndexMap;
use serde::{Deserialize, Deserializer};
use serde_json::Number;
use serde_json::value::RawValue;

use super::{Extras, RowFormat};
use crate::common::failure::Failure;

pub const EXTRA_KEYS: [&str; 3] = ["id", "name", "answer"];

#[derive(Deserialize)]
struct ExtraKeys<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    name: Option<&'a RawValue>,
    #[serde(default, deserialize_with = "even_if_null")]
    answer: Option<&'a RawValue>,
}

fn even_if_null<'a, D: Deserializer<'a>>(value: D) -> Result<Option<&'a RawValue>, D::Error> {
    Deserialize::deserialize(value).map(Some)
}

/// A whole number, which a program that has only floating point writes as `27.0`.
#[derive(Deserialize)]
#[serde(try_from = "Number")]
pub struct Whole(pub u64);

impl TryFrom<Number> for Whole {
    type Error = String;

    fn try_from(number: Number) -> Result<Self, String> {
        // Past 2^53, a number with a point may have been rounded.
        let is_exact = |value: &f64| value.fract() == 0.0 && (0.0..2f64.powi(53)).contains(value);
        let whole = number.as_u64().or_else(|| number.as_f64().filter(is_exact).map(|value| value as u64));
        whole.map(Self).ok_or_else(|| format!("{number} is not a whole number from 0 up"))
    }
}

/// A state in braces has no key, and so no colon after a quote.
pub fn is_object(line: &str) -> bool {
    let inside = line.trim_start().strip_prefix('{').map(str::trim_start);
    inside
        .and_then(|inside| inside.strip_prefix('"')?.split_once('"'))
        .is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// Whether a file's first line begins one JSON value that holds its rows, or a row that is spread over lines.
pub fn opens_a_document(line: &str, row_format: &impl RowFormat) -> bool {
    let line = line.trim();
    let holds_puzzles = || {
        let items: Vec<&RawValue> = serde_json::from_str(line).unwrap_or_default();
        let is_puzzle = |text: &str| row_format.clone().read_text(text).is_ok();
        items.len() > 1 && !is_puzzle(line) && items.iter().all(|item| is_puzzle(item.get()))
    };
    let opens_objects = |inside: &str| ["", "{"].contains(&inside.trim()) || is_object(inside);
    !row_format.begins_with_symbol(line)
        && (line == "{"
            || line.strip_prefix('[').is_some_and(|inside| opens_objects(inside) || holds_puzzles()))
}

pub fn parse<'a, T: Deserialize<'a>>(line: &'a str) -> Result<T, Failure> {
    serde_json::from_str(line).map_err(|cause| {
        let cause = cause.to_string().replace(" at line 1", " at");
        Failure::input(format_args!("{cause}; give one JSON object a line"))
    })
}

/// An object's keys, in their own order, and their values.
pub fn entries(line: &str) -> IndexMap<String, &RawValue> {
    serde_json::from_str(line).unwrap_or_default()
}

/// The keys of an object that are neither the `puzzle_keys` nor extras, unless it is `puzq`'s own output.
pub fn passed_over(line: &str, puzzle_keys: &[&str]) -> Vec<String> {
    let keys = entries(line);
    if keys.contains_key("status") {
        return Vec::new();
    }
    let is_read = |key: &str| puzzle_keys.contains(&key) || EXTRA_KEYS.contains(&key);
    keys.into_keys().filter(|key| !is_read(key)).collect()
}

pub fn extras(line: &str) -> Result<Extras, Failure> {
    let ExtraKeys { id, name, answer } = parse(line)?;
    Ok(Extras {
        id: id.map(as_text),
        name: name.map(as_text),
        answer: answer.map(as_text),
        ..Extras::default()
    })
}

/// What a string holds, nothing for null, or any other value as it is written.
pub fn as_text(value: &RawValue) -> CompactString {
    serde_json::from_str(value.get()).map_or_else(|_| value.get().into(), Option::unwrap_or_default)
}
