//! Rows in JSON Lines. An object's keys are its header, and its values are its cells.

use std::fmt;

use compact_str::CompactString;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;
use smallvec::SmallVec;

use super::RowFormat;
use super::cells::{Cell, Cells};
use crate::common::failure::Failure;

pub type Keys = SmallVec<[CompactString; 8]>;

/// A state in braces has no key, and so no colon after a quote.
pub fn is_object(line: &str) -> bool {
    let inside = line.trim_start().strip_prefix('{').map(str::trim_start);
    inside
        .and_then(|inside| inside.strip_prefix('"')?.split_once('"'))
        .is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// Whether a file's first line begins one JSON value that holds its rows, or a row that is spread over lines.
pub fn opens_a_document(line: &str, format: &impl RowFormat) -> bool {
    let line = line.trim();
    let holds_puzzles = || {
        let items: Vec<&RawValue> = serde_json::from_str(line).unwrap_or_default();
        items.len() > 1 && items.iter().all(|item| format.shape_of(item.get(), 0).is_puzzle())
    };
    let opens_objects = |inside: &str| ["", "{"].contains(&inside.trim()) || is_object(inside);
    !line.starts_with(|c| format.is_symbol(c))
        && (line == "{"
            || line.strip_prefix('[').is_some_and(|inside| opens_objects(inside) || holds_puzzles()))
}

/// Gathers an object's entries in their own order. A map would hide a key that is given twice.
struct Entries<'a, 'b>(&'b mut Keys, &'b mut Cells<'a>);

impl<'a> Visitor<'a> for Entries<'a, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some((key, value)) = map.next_entry::<_, &RawValue>()? {
            let value = value.get();
            self.0.push(key);
            self.1.push(match value.strip_prefix('"').and_then(|inside| inside.strip_suffix('"')) {
                Some(inside) if !inside.contains('\\') => Cell::Text(inside.into()),
                Some(_) => serde_json::from_str::<String>(value)
                    .map_or(Cell::Json(value), |text| Cell::Text(text.into())),
                None => Cell::Json(value),
            });
        }
        Ok(())
    }
}

/// Adds an object's keys and values.
pub fn split<'a>(line: &'a str, keys: &mut Keys, cells: &mut Cells<'a>) -> Result<(), Failure> {
    let mut parser = serde_json::Deserializer::from_str(line);
    parser.deserialize_map(Entries(keys, cells)).and_then(|()| parser.end()).map_err(|cause| {
        let cause = cause.to_string().replace(" at line 1", " at");
        Failure::input(format_args!("{cause}; give one JSON object a line"))
    })
}

/// A list's items: in one row, or in a row for each list inside it. `None` if it is mixed, or nested deeper.
pub struct List {
    pub rows: Vec<Vec<Value>>,
    pub is_nested: bool,
}

impl List {
    pub fn parse(list: &str) -> Option<Self> {
        let nested = serde_json::from_str(list).map(|rows| Self { rows, is_nested: true });
        let list = nested
            .or_else(|_| serde_json::from_str(list).map(|row| Self { rows: vec![row], is_nested: false }));
        list.ok().filter(|list| list.items().all(|item| !item.is_array() && !item.is_object()))
    }

    pub fn items(&self) -> impl Iterator<Item = &Value> {
        self.rows.iter().flatten()
    }
}

/// An item of a list as it would be typed.
pub fn typed(item: &Value) -> String {
    item.as_str().map_or_else(|| item.to_string(), String::from)
}

/// A whole number, which a program that has only floating point writes as `27.0`.
pub fn whole(item: &Value) -> Option<i64> {
    // Past 2^53, a number with a point may have been rounded.
    let is_exact = |value: &f64| value.fract() == 0.0 && value.abs() < 2f64.powi(53);
    item.as_i64().or_else(|| item.as_f64().filter(is_exact).map(|value| value as i64))
}
