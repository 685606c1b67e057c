//! How the rows at hand are laid out, and what each gives. It is all that a thread needs in order
//! to read the usual row by itself.

use std::num::NonZeroU64;
use std::sync::Arc;

use compact_str::CompactString;

use puztab::text::{first_filled, is_blank, is_space};
use serde::Serialize;

use super::cells::{Cells, Separator};
use super::header::Header;
use super::lines::LONGEST_LINE;
use super::{Keeping, Kept, KeptNames, LineKind, RowFormat, json, take_line};
use crate::common::failure::Failure;

/// The columns that a row stands under.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns {
    /// How many hold the puzzle's values.
    pub values: usize,
    pub id: bool,
    pub name: bool,
    pub answer: bool,
    /// The file's own, if they are kept.
    pub kept: Option<Arc<KeptNames>>,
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
    #[serde(skip)]
    pub kept: Option<Kept>,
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

    pub fn label(&self) -> Option<CompactString> {
        let Extras { id, name, .. } = self.extras.as_ref()?;
        name.clone().filter(|name| !name.is_empty()).or_else(|| id.clone())
    }

    pub fn kept(&self) -> Option<&Kept> {
        self.extras.as_ref()?.kept.as_ref()
    }
}

#[derive(Clone)]
pub struct Schema<S> {
    pub row_format: S,
    pub keeping: Keeping,
    pub columns: Columns,
    /// The header, unless the whole of each row is the puzzle.
    pub header: Option<Arc<Header>>,
    /// Whether a row of plain numbers is the puzzle's values in order.
    is_plain: bool,
    /// Until then, a row that is in doubt is not a usual one.
    pub is_doubt_told: bool,
}

impl<S: RowFormat> Schema<S> {
    pub fn new(row_format: S, keeping: Keeping) -> Self {
        Self {
            keeping,
            columns: Columns { values: row_format.width(), ..Columns::default() },
            row_format,
            header: None,
            is_plain: true,
            is_doubt_told: false,
        }
    }

    pub fn adopt(&mut self, header: Header) {
        let kept = self.is_keeping().then(|| KeptNames::new(header.headings.clone()));
        self.is_plain = kept.is_none() && (header.is_one_column() || header.is_in_order(&self.row_format));
        self.columns = Columns { kept, ..header.columns() };
        self.header = (!header.is_one_column()).then(|| header.into());
    }

    pub fn is_keeping(&self) -> bool {
        self.keeping != Keeping::Nothing
    }

    /// The extras of a row that is all puzzle. Under a header of one column, that is its one cell.
    pub fn extras_of_whole(&self, text: &str) -> Option<Extras> {
        self.columns.kept.as_ref().filter(|names| names.written.len() == 1)?;
        let cells = Cells::split(text, Separator::Tab).filter(|cells| cells.len() == 1);
        let cell = cells.as_ref().map_or(text.trim(), |cells| cells.get(0));
        Some(Extras { kept: Some(Kept::Cells(vec![cell.into()])), ..Extras::default() })
    }

    pub fn row(
        &self,
        line: u64,
        puzzle: Result<S::Puzzle, Failure>,
        extras: Option<Extras>,
    ) -> Row<S::Puzzle> {
        Row { line: NonZeroU64::new(line), puzzle, columns: self.columns.clone(), extras }
    }

    /// The row that `lines` begin with, if it is a valid puzzle by itself, whatever lines came before. They are
    /// then advanced past it, and so is the number of the `last_line` that has been read.
    #[inline(always)]
    pub fn take_usual(&mut self, lines: &mut &[u8], last_line: &mut u64) -> Option<Row<S::Puzzle>> {
        let mut rest = *lines;
        let first = take_line(&mut rest)?;
        // A whole puzzle has a byte or more for each value.
        let may_begin_grid = first.len() < self.row_format.width() && self.is_plain && self.header.is_none();
        let height = if may_begin_grid { self.row_format.height() } else { 1 };
        let row = if height == 1 {
            self.read_usual(*last_line + 1, first)?
        } else {
            (1..height).try_for_each(|_| take_line(&mut rest).map(drop))?;
            let grid = self.row_format.read_plain(&lines[..lines.len() - rest.len()])?;
            self.row(*last_line + 1, Ok(grid), None)
        };
        *lines = rest;
        *last_line += height as u64;
        Some(row)
    }

    #[inline(always)]
    fn read_usual(&mut self, line: u64, bytes: &[u8]) -> Option<Row<S::Puzzle>> {
        if self.is_plain
            && let Some(puzzle) = self.row_format.read_plain(bytes)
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
                (header.read(cells, &mut self.row_format).ok()?, header.extras(cells, self.is_keeping()))
            }
            None if self.row_format.kind_of(text, 0) == LineKind::Puzzle => {
                (self.row_format.read_text(text).ok()?, self.extras_of_whole(text))
            }
            None => return None,
        };
        (self.is_doubt_told || S::note_on(&puzzle).is_none()).then(|| self.row(line, Ok(puzzle), extras))
    }

    /// Whether a line is blank, a comment, or the rule under a Markdown header.
    pub fn is_remark(&self, line: &str) -> bool {
        // Nearly every row begins so. Without this test, a batch under a header takes 1.15 times as long.
        if line.as_bytes().first().is_some_and(u8::is_ascii_alphanumeric) {
            return false;
        }
        if self.row_format.begins_with_symbol(line)
            || self.row_format.begins_with_symbol(line.trim_start_matches(['|', ' ']))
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
