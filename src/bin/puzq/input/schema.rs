//! How the rows at hand are laid out, and what each gives. It is all that a thread needs in order
//! to read the usual row by itself.

use std::num::NonZeroU64;
use std::sync::Arc;

use compact_str::CompactString;

use puztab::text::{first_filled, is_blank, is_space};
use serde::Serialize;

use super::header::Header;
use super::lines::LONGEST_LINE;
use super::{LineKind, Shape, json};
use crate::common::failure::Failure;

/// The columns that a row stands under.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Columns {
    /// How many hold the puzzle's values.
    pub values: usize,
    pub id: bool,
    pub name: bool,
    pub answer: bool,
}

/// The cells of a row that are not the puzzle, where the header has such columns.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Extras {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<CompactString>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<CompactString>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<CompactString>,
    /// Whether their letters rest on a guess at the encoding.
    #[serde(skip)]
    pub is_guessed: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Row<P> {
    /// The line that the row starts on, counting from 1. A single query has none.
    pub line: Option<NonZeroU64>,
    pub puzzle: Result<P, Failure>,
    pub columns: Columns,
    pub extras: Option<Extras>,
}

impl<P> Row<P> {
    pub fn attempt(&self) -> Option<&str> {
        self.extras.as_ref()?.answer.as_deref()
    }
}

#[derive(Clone)]
pub struct Schema<S> {
    pub shape: S,
    pub columns: Columns,
    /// The header, unless the whole of each row is the puzzle.
    pub header: Option<Arc<Header>>,
    /// Whether a row of plain numbers is the puzzle's values in order.
    is_plain: bool,
}

impl<S: Shape> Schema<S> {
    pub fn new(shape: S) -> Self {
        Self {
            columns: Columns { values: shape.width(), ..Columns::default() },
            shape,
            header: None,
            is_plain: true,
        }
    }

    pub fn adopt(&mut self, header: Header) {
        self.columns = header.columns();
        self.is_plain = header.is_one_column() || header.is_in_order(&self.shape);
        self.header = (!header.is_one_column()).then(|| header.into());
    }

    pub fn row(
        &self,
        line: u64,
        puzzle: Result<S::Puzzle, Failure>,
        extras: Option<Extras>,
    ) -> Row<S::Puzzle> {
        Row { line: NonZeroU64::new(line), puzzle, columns: self.columns, extras }
    }

    /// The row of a line that is a sound puzzle by itself, whatever lines came before.
    #[inline(always)]
    pub fn read_usual(&mut self, line: u64, bytes: &[u8]) -> Option<Row<S::Puzzle>> {
        if self.is_plain
            && let Some(puzzle) = self.shape.read_plain(bytes)
        {
            return Some(self.row(line, Ok(puzzle), None));
        }
        let text = str::from_utf8(bytes)
            .ok()
            .filter(|text| text.len() <= LONGEST_LINE && !text.starts_with('\u{feff}'))?;
        if self.is_remark(text) || json::is_object(text) {
            return None;
        }
        let (puzzle, extras) = match &self.header {
            Some(header) => {
                // Borrowed where they lie, the cells are not copied.
                let cells = header.split(text);
                let cells = cells.as_ref()?;
                (header.read(cells, &mut self.shape).ok()?, header.extras(cells))
            }
            None if self.shape.kind_of(text, 0) == LineKind::Puzzle => {
                (self.shape.read_text(text).ok()?, None)
            }
            None => return None,
        };
        Some(self.row(line, Ok(puzzle), extras))
    }

    /// Whether a line is blank, a comment, or the rule under a Markdown header.
    pub fn is_remark(&self, line: &str) -> bool {
        // Nearly every row begins so, and is spared the rest.
        if line.as_bytes().first().is_some_and(u8::is_ascii_alphanumeric) {
            return false;
        }
        if self.shape.begins_with_symbol(line)
            || self.shape.begins_with_symbol(line.trim_start_matches(['|', ' ']))
        {
            // Under a Markdown header a rule is a rule, even where `-` is a symbol.
            return self.header.as_ref().is_some_and(|header| header.is_markdown()) && is_rule(line);
        }
        match first_filled(line).strip_prefix('#') {
            _ if self.opens_a_cell(line) => false,
            Some(rest) if is_error_value(rest) || self.is_label(rest) => false,
            _ => is_blank(line) || (line.trim_start().starts_with(['|', '-', ':']) && is_rule(line)),
        }
    }

    /// Whether a line ends inside a quoted cell, which may have nothing in it yet.
    fn opens_a_cell(&self, line: &str) -> bool {
        !line.trim_start().starts_with('#')
            && self.header.as_ref().is_some_and(|header| header.split(line).is_none())
    }

    /// Whether what follows a `#` makes it a row's label, such as `#7`.
    fn is_label(&self, rest: &str) -> bool {
        rest.starts_with(|c: char| c.is_ascii_digit())
            && self.header.as_ref().is_some_and(|header| !header.begins_with_a_value())
    }
}

fn is_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|c| is_space(c) || "|-:".contains(c))
}

/// Whether what follows a `#` makes it a spreadsheet's error value, in any language: `#N/A`, `#REF!`.
fn is_error_value(rest: &str) -> bool {
    let word = rest.split([',', ';', '\t', '"', ' ']).next().unwrap_or(rest);
    let is_shouted = word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
    is_shouted
        && (word.ends_with(['!', '?']) || word.starts_with("N/") || matches!(word, "NV" | "GETTING_DATA"))
}
