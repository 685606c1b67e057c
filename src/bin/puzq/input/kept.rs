//! `--keep`: a row's own cells, which come through as they were written.

use std::sync::Arc;

use compact_str::CompactString;
use indexmap::IndexSet;
use serde::ser::{Error, SerializeMap};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::json;

/// Whether rows are kept, and in what form they are to be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeping {
    Nothing,
    AsObjects,
    /// Only what stands under the header, or under the first object's keys, has a place.
    AsColumns,
}

/// The names of a file's own columns.
#[derive(Debug, PartialEq, Eq)]
pub struct KeptNames {
    pub written: Vec<String>,
    /// The same, all different and none empty.
    keys: IndexSet<String>,
}

impl KeptNames {
    pub fn new(written: Vec<String>) -> Arc<Self> {
        let mut keys = IndexSet::new();
        for (number, name) in (1..).zip(&written) {
            let mut key = if name.is_empty() { format!("column {number}") } else { name.clone() };
            while !keys.insert(key.clone()) {
                key += &format!(" (column {number})");
            }
        }
        Arc::new(Self { keys, written })
    }

    pub fn has(&self, key: &str) -> bool {
        self.keys.contains(key)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kept {
    /// One for each of the file's columns.
    Cells(Vec<CompactString>),
    /// A line of JSON.
    Object(CompactString),
}

impl Kept {
    pub fn of_object(line: &str, keeping: Keeping, names: &KeptNames) -> Self {
        if keeping == Keeping::AsObjects {
            // A bare tab can only be space between values, and would not survive being made safe to show.
            return Self::Object(line.trim().replace('\t', " ").into());
        }
        let values = json::entries(line);
        let cell = |name: &String| values.get(name).map(|value| json::as_text(value)).unwrap_or_default();
        Self::Cells(names.written.iter().map(cell).collect())
    }

    pub fn cells(&self) -> &[CompactString] {
        if let Self::Cells(cells) = self { cells } else { &[] }
    }

    pub fn as_object<'a>(&'a self, names: &'a KeptNames) -> impl Serialize {
        Object { kept: self, names }
    }
}

struct Object<'a> {
    kept: &'a Kept,
    names: &'a KeptNames,
}

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cells = match self.kept {
            Kept::Cells(cells) => cells,
            Kept::Object(line) => {
                return serde_json::from_str::<&RawValue>(line)
                    .map_err(S::Error::custom)?
                    .serialize(serializer);
            }
        };
        let mut object = serializer.serialize_map(None)?;
        for ((key, name), cell) in self.names.keys.iter().zip(&self.names.written).zip(cells) {
            // A spreadsheet saves empty columns beside the real ones.
            if !(name.is_empty() && cell.is_empty()) {
                object.serialize_entry(key, cell)?;
            }
        }
        object.end()
    }
}
