//! Rows in JSON Lines, as `--json` writes them.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::Extras;
use crate::common::failure::Failure;

/// The keys of one object.
#[derive(Deserialize)]
pub struct Keys {
    pub state: Option<Box<RawValue>>,
    pub glasses: Option<Vec<u64>>,
    pub target: Option<u64>,
    id: Option<Box<RawValue>>,
    name: Option<Box<RawValue>>,
    answer: Option<Box<RawValue>>,
}

/// A state in braces has no key, and so no colon after a quote.
pub fn is_object(line: &str) -> bool {
    let inside = line.trim_start().strip_prefix('{').map(str::trim_start);
    inside
        .and_then(|inside| inside.strip_prefix('"')?.split_once('"'))
        .is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// The keys of an object that are not read, unless it is `puzq`'s own output.
pub fn passed_over(line: &str) -> Vec<String> {
    let keys: std::collections::BTreeMap<String, IgnoredAny> = serde_json::from_str(line).unwrap_or_default();
    let is_own = keys.contains_key("status");
    keys.into_keys()
        .filter(|key| !is_own && !["state", "glasses", "target", "id", "name", "answer"].contains(&&**key))
        .collect()
}

impl Keys {
    pub fn parse(line: &str) -> Result<Self, Failure> {
        serde_json::from_str(line).map_err(|cause| {
            let cause = cause.to_string().replace(" at line 1", " at").replace("u64", "a whole number");
            Failure::input(format_args!("{cause}; give one JSON object a line"))
        })
    }

    pub fn extras(&self) -> Extras {
        let text = |value: &Option<Box<RawValue>>| {
            value
                .as_ref()
                .map(|value| serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().into()))
        };
        Extras { id: text(&self.id), name: text(&self.name), answer: text(&self.answer), is_guessed: false }
    }
}
