//! Rows in JSON Lines, as `--json` writes them. A family reads its own keys.

use std::collections::BTreeMap;

use compact_str::CompactString;
use serde::Deserialize;
use serde::de::IgnoredAny;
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

/// A state in braces has no key, and so no colon after a quote.
pub fn is_object(line: &str) -> bool {
    let inside = line.trim_start().strip_prefix('{').map(str::trim_start);
    inside
        .and_then(|inside| inside.strip_prefix('"')?.split_once('"'))
        .is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

pub fn parse<'a, T: Deserialize<'a>>(line: &'a str) -> Result<T, Failure> {
    serde_json::from_str(line).map_err(|cause| {
        let cause = cause.to_string().replace(" at line 1", " at").replace("u64", "a whole number");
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
pub fn as_text(value: &RawValue) -> CompactString {
    serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().into())
}
