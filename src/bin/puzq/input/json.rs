//! Rows in JSON Lines, as `--json` writes them. A family reads its own keys.

use std::collections::BTreeMap;

use compact_str::CompactString;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Number;
use serde_json::value::RawValue;

use super::Extras;
use crate::common::failure::Failure;

#[derive(Deserialize)]
struct ExtraKeys<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    name: Option<&'a RawValue>,
    answer: Option<&'a RawValue>,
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

pub fn parse<'a, T: Deserialize<'a>>(line: &'a str) -> Result<T, Failure> {
    serde_json::from_str(line).map_err(|cause| {
        let cause = cause.to_string().replace(" at line 1", " at");
        Failure::input(format_args!("{cause}; give one JSON object a line"))
    })
}

/// The keys of an object that are neither the `puzzle_keys` nor extras, unless it is `puzq`'s own output.
pub fn passed_over(line: &str, puzzle_keys: &[&str]) -> Vec<String> {
    let keys: BTreeMap<String, IgnoredAny> = serde_json::from_str(line).unwrap_or_default();
    if keys.contains_key("status") {
        return Vec::new();
    }
    let is_read = |key: &str| puzzle_keys.contains(&key) || ["id", "name", "answer"].contains(&key);
    keys.into_keys().filter(|key| !is_read(key)).collect()
}

pub fn extras(line: &str) -> Result<Extras, Failure> {
    let ExtraKeys { id, name, answer } = parse(line)?;
    Ok(Extras {
        id: id.map(as_text),
        name: name.map(as_text),
        answer: answer.map(as_text),
        is_guessed: false,
    })
}

/// What a string holds, or any other value as it is written.
fn as_text(value: &RawValue) -> CompactString {
    serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().into())
}
