//! Splits a line into cells, as a spreadsheet or a Markdown table would have written them.

use std::borrow::Cow;
use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use puztab::text::{is_space, quoted};
use smallvec::SmallVec;

use crate::common::failure::Failure;
use crate::output::csv::unguard;

/// What sets a row's cells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Tab,
    Semicolon,
    Comma,
    Bar,
    /// Any run of spaces, so that no cell is empty.
    Spaces,
}

impl Separator {
    /// In the order that they are tried: a comma in a row of semicolons is a decimal mark.
    pub const ALL: [Self; 5] = [Self::Tab, Self::Semicolon, Self::Comma, Self::Bar, Self::Spaces];

    /// The separator that a line seems to use.
    pub fn of(line: &str) -> Self {
        let line = line.trim();
        let is_used = |separator: &Self| match separator {
            Self::Bar => line.starts_with('|'),
            _ => line.split('"').step_by(2).any(|unquoted| unquoted.contains(char::from(separator.mark()))),
        };
        [Self::Bar, Self::Tab, Self::Semicolon, Self::Comma].into_iter().find(is_used).unwrap_or(Self::Spaces)
    }

    pub fn mark(self) -> u8 {
        b"\t;,| "[self as usize]
    }
}

/// One value of a row.
#[derive(Debug)]
pub enum Cell<'a> {
    /// Text that is read as it stands: an unquoted cell with no space round it, or a JSON string.
    Text(Cow<'a, str>),
    /// All that stood inside quotes, of which any space at the ends is not read.
    Quoted(Cow<'a, str>),
    /// Any other JSON value, as it is written.
    Json(&'a str),
}

pub static EMPTY: Cell = Cell::Text(Cow::Borrowed(""));

pub type Cells<'a> = SmallVec<[Cell<'a>; 12]>;

impl Cell<'_> {
    /// The text to read. JSON's `null` is an empty cell.
    #[inline]
    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) => unguard(text),
            Self::Quoted(text) => unguard(bare(text)),
            Self::Json(_) => self.verbatim(),
        }
    }

    /// The text to write out again.
    pub fn verbatim(&self) -> &str {
        match self {
            Self::Text(text) | Self::Quoted(text) => text,
            Self::Json(value) => {
                if self.is_null() {
                    ""
                } else {
                    value
                }
            }
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Json("null"))
    }

    /// The JSON list that the cell is, if it is one.
    pub fn list(&self) -> Option<&str> {
        if let Self::Json(value) = self { value.starts_with('[').then_some(value) } else { None }
    }

    pub fn switch(&self, rule: &str) -> Result<bool, Failure> {
        // A spreadsheet or a data frame may have made 1.0 of a 1.
        match &*self.text().trim_end_matches(".0").to_lowercase() {
            "true" | "yes" | "1" => Ok(true),
            "false" | "no" | "0" => Ok(false),
            _ => Err(Failure::input(format_args!("{rule} is true or false, not {}", quoted(self.text())))),
        }
    }
}

/// A cell without the space round it, and without the `="030"` by which a spreadsheet keeps leading zeros.
#[inline]
fn bare(cell: &str) -> &str {
    // Most cells begin and end so, and trimming them all the same makes a batch 5 to 7% slower.
    if let [b'0'..=b'9', .., b'0'..=b'9'] | [b'0'..=b'9'] = cell.as_bytes() {
        return cell;
    }
    let cell = cell.trim_matches(is_space);
    cell.strip_prefix('=').and_then(inside_quotes).unwrap_or(cell)
}

/// What stands between the quotes at both ends of `text`, if it has no others.
pub fn inside_quotes(text: &str) -> Option<&str> {
    text.strip_prefix('"')?.strip_suffix('"').filter(|inside| !inside.contains('"'))
}

/// Whether a line opens a quote and does not close it, or the other way round.
pub fn has_unpaired_quote(line: &str) -> bool {
    line.matches('"').count() % 2 == 1
}

thread_local! {
    /// A CSV reader for each separator, since they are slow to make, and the buffer that they unquote into.
    static READERS: RefCell<([Option<Reader>; 5], Vec<u8>)> = RefCell::default();
}

/// Reads the quoted cell that `rest` begins with, and gives what follows its separator, if it has one. `None`
/// if the quote is never closed.
fn unquote(rest: &str, separator: Separator) -> Option<(Cell<'_>, Option<&str>)> {
    READERS.with_borrow_mut(|(readers, room)| {
        let reader = readers[separator as usize]
            .get_or_insert_with(|| ReaderBuilder::new().delimiter(separator.mark()).build());
        reader.reset();
        room.resize(room.len().max(rest.len() + 1), 0);
        let is_ended = |result| matches!(result, ReadFieldResult::Field { .. });
        let (result, read, length) = reader.read_field(rest.as_bytes(), room);
        let after = is_ended(result).then(|| &rest[read..]);
        // A separator would end the last cell, unless its quote is open.
        if after.is_none() && !is_ended(reader.read_field(&[separator.mark()], &mut room[length..]).0) {
            return None;
        }
        let unchanged = rest.get(1..=length).filter(|inside| *inside.as_bytes() == room[..length]);
        let text =
            unchanged.map_or_else(|| String::from_utf8_lossy(&room[..length]).into_owned().into(), Cow::from);
        Some((Cell::Quoted(text), after))
    })
}

/// Adds the cells of a line. `None` if a quote is still open at its end.
///
/// Only quoted cells go to the CSV reader. It would take a space before a quote for text, and people put
/// one there.
pub fn split<'a>(line: &'a str, separator: Separator, cells: &mut Cells<'a>) -> Option<()> {
    if separator == Separator::Bar {
        cells.extend(markdown_cells(line));
        return Some(());
    }
    let is_spaced = separator == Separator::Spaces;
    let is_padding = |c| is_space(c) && (c != '\t' || separator != Separator::Tab);
    let mut next = Some(line);
    while let Some(rest) = next {
        let is_bare = rest.as_bytes().first().is_some_and(u8::is_ascii_alphanumeric);
        let rest = if is_bare { rest } else { rest.trim_start_matches(is_padding) };
        let cell;
        (cell, next) = if rest.starts_with('"') {
            unquote(rest, separator)?
        } else if is_spaced && rest.is_empty() {
            break;
        } else {
            let end = match separator {
                Separator::Spaces => rest.find(is_space),
                _ => {
                    let mark = separator.mark();
                    rest.bytes().position(|byte| byte == mark)
                }
            };
            let text = bare(&rest[..end.unwrap_or(rest.len())]);
            (Cell::Text(text.into()), end.map(|end| &rest[end + usize::from(!is_spaced)..]))
        };
        cells.push(cell);
    }
    Some(())
}

/// The cells of a Markdown table's row, where `\|` is a bar inside a cell and backticks only set a font.
fn markdown_cells<'a>(line: &str) -> Vec<Cell<'a>> {
    // No line has a carriage return, so one can stand in for such a bar.
    let line = line.trim().replace('`', "").replace("\\|", "\r");
    let line = line.strip_prefix('|').unwrap_or(&line);
    let cell = |text: &str| {
        let text = text.replace('\r', "|");
        let text = bare(&text);
        let unquoted = text.strip_prefix('"').and_then(|inside| inside.strip_suffix('"')).unwrap_or(text);
        Cell::Text(unquoted.to_owned().into())
    };
    line.strip_suffix('|').unwrap_or(line).split('|').map(cell).collect()
}

/// The cells that have something in them, of a line with no header to go by.
pub fn filled(line: &str) -> Vec<String> {
    let mut cells = Cells::new();
    match split(line, Separator::of(line), &mut cells) {
        Some(()) => cells.iter().map(Cell::text).filter(|cell| !cell.is_empty()).map(String::from).collect(),
        None => vec![line.into()],
    }
}

/// Whether every closing quote ends its cell, as it does unless a stray one has paired up wrongly.
pub fn quotes_end_cells(row: &str) -> bool {
    let mut outside = row.split('"').step_by(2).skip(1);
    outside.all(|after| {
        after.bytes().next().is_none_or(|next| Separator::ALL.map(Separator::mark).contains(&next))
    })
}
