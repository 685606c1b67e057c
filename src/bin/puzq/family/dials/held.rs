//! A state or a goal as a row holds it: as typed text, a cell for each dial, or a JSON list.

use std::borrow::Cow;

use puztab::dials::{Given, State};
use puztab::text::{joined, quoted};
use smallvec::SmallVec;

use crate::common::failure::Failure;
use crate::input::Cell;
use crate::input::json::{self, List};

pub enum Held<'a> {
    Text(Cow<'a, str>),
    Values(SmallVec<[&'a str; 16]>),
    Numbers { rows: SmallVec<[State; 1]>, is_nested: bool },
}

impl<'a> Held<'a> {
    pub fn in_cell(cell: &'a Cell) -> Result<Self, Failure> {
        let Some(text) = cell.list() else { return Ok(Self::Text(cell.text().into())) };
        if let Some(row) = plain_list(text) {
            return Ok(Self::Numbers { rows: [row].into(), is_nested: false });
        }
        let unreadable =
            || Failure::input(format_args!("{} is neither text nor a list of positions", quoted(text)));
        let list = List::parse(text).ok_or_else(unreadable)?;
        if list.items().all(serde_json::Value::is_string) {
            if list.items().any(|item| json::typed(item).trim().is_empty()) {
                return Err(Failure::input(format_args!("{} has an empty value", quoted(text))));
            }
            // Rows or symbols in quotes are read as they would be typed.
            let rows =
                list.rows.iter().map(|row| format!("[\"{}\"]", joined(row.iter().map(json::typed), "\" \"")));
            let rows = String::from_iter(rows);
            return Ok(Self::Text(if list.is_nested { format!("[{rows}]") } else { rows }.into()));
        }
        let numbers = |row: &Vec<_>| row.iter().map(|item| json::whole(item)?.try_into().ok()).collect();
        let rows = list.rows.iter().map(numbers).collect::<Option<_>>().ok_or_else(unreadable)?;
        Ok(Self::Numbers { rows, is_nested: list.is_nested })
    }

    pub fn given(&self, are_positions: bool) -> Given<'_> {
        match self {
            Self::Text(text) => Given::Text(text),
            Self::Values(values) => Given::Values(values),
            Self::Numbers { rows, .. } if are_positions => Given::Positions(rows),
            Self::Numbers { rows, .. } => Given::Numbers(rows),
        }
    }
}

/// A JSON list of nothing but short whole numbers. Through [`List`], a batch of them takes twice as long.
fn plain_list(list: &str) -> Option<State> {
    let mut numbers = SmallVec::<[u16; 32]>::new();
    let mut number = None;
    for &byte in list.as_bytes().get(1..)? {
        match byte {
            b'0'..=b'9' => {
                number = Some(number.unwrap_or(0_u16).checked_mul(10)?.checked_add((byte - b'0').into())?)
            }
            b',' | b']' => numbers.push(number.take()?),
            b' ' => {}
            _ => return None,
        }
    }
    Some(numbers[..].into())
}
