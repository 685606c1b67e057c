//! The names that columns are read under: their headings in one spelling, or what `--rename` makes of them.

use std::str::FromStr;

use puztab::text::quoted;

use super::RowFormat;
use crate::common::decode::{HAS_OTHER_BYTES, NOT_TEXT};
use crate::common::failure::Failure;

/// One part of `--rename`.
#[derive(Clone, Debug)]
pub struct Rename {
    pub old: String,
    pub new: String,
}

impl FromStr for Rename {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (old, new) = text.rsplit_once('=').ok_or("write OLD=NEW, such as Ziel=target")?;
        Ok(Self { old: old.trim().into(), new: normalise(new) })
    }
}

impl Rename {
    /// The columns that are headed `old`: to the letter, in any case; or else but for spaces and units.
    pub fn columns(&self, headings: &[String]) -> Vec<usize> {
        let matching = |form: fn(&str) -> String| {
            let old = form(&self.old);
            Vec::from_iter(
                (0..headings.len()).filter(|&column| !old.is_empty() && form(&headings[column]) == old),
            )
        };
        Some(matching(str::to_lowercase))
            .filter(|exact| !exact.is_empty())
            .unwrap_or_else(|| matching(normalise))
    }
}

/// `Glass 1 (min)` is `glass1`.
pub fn normalise(heading: &str) -> String {
    let before_unit = heading.split(['(', '[']).next().unwrap_or(heading);
    before_unit.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The parts of `--rename` that no header has had a column for.
#[derive(Default)]
pub struct Unused<'a> {
    renames: Vec<&'a Rename>,
    /// Whether a heading was garbled, and so could not be matched.
    has_seen_garbled: bool,
}

impl<'a> Unused<'a> {
    pub fn new(renames: &'a [Rename]) -> Self {
        Self { renames: renames.iter().collect(), has_seen_garbled: false }
    }

    pub fn see(&mut self, headings: &[String]) {
        self.renames.retain(|rename| rename.columns(headings).is_empty());
        self.has_seen_garbled |= headings.iter().any(|heading| heading.contains(NOT_TEXT));
    }

    /// Refuses one that was to give a rule or a label, as when its old name is mistyped. A missing value is
    /// noticed anyway, and a missing column that would only be set aside does no harm.
    pub fn check<F: RowFormat>(&self) -> Result<(), Failure> {
        let is_read =
            |name: &str| F::RULES.iter().chain(&["id", "name", "answer"]).any(|read| normalise(read) == name);
        let Some(rename) = self.renames.iter().find(|rename| is_read(&rename.new)) else { return Ok(()) };
        let cause =
            if self.has_seen_garbled { format!(", but a heading {HAS_OTHER_BYTES}") } else { String::new() };
        Err(Failure::input(format_args!("--rename: no column is called {}{cause}", quoted(&rename.old))))
    }
}
