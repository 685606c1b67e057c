//! Splits a line into cells, as a spreadsheet or a Markdown table would have written them.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::{Range, RangeInclusive};

use csv_core::{Reader, ReaderBuilder};
use puztab::text::is_space;
use smallvec::SmallVec;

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
            _ => line.split('"').step_by(2).any(|unquoted| unquoted.contains(separator.mark())),
        };
        [Self::Bar, Self::Tab, Self::Semicolon, Self::Comma].into_iter().find(is_used).unwrap_or(Self::Spaces)
    }

    pub fn mark(self) -> char {
        ['\t', ';', ',', '|', ' '][self as usize]
    }
}

/// Reads cells that begin with a quote.
struct Unquoter {
    reader: Reader,
    room: Vec<u8>,
}

thread_local! {
    /// One for each separator. They are slow to make.
    static UNQUOTERS: RefCell<[Option<Unquoter>; 5]> = RefCell::default();
}

/// The extent of a cell.
struct Read {
    /// Where its text stands among the [`Cells`].
    span: Range<usize>,
    /// Where the next cell begins in the line, if there is one.
    next: Option<usize>,
}

impl Unquoter {
    fn new(separator: Separator) -> Self {
        Self { reader: ReaderBuilder::new().delimiter(separator.mark() as u8).build(), room: Vec::new() }
    }

    /// Text that the line does not hold as it stands is put in `unescaped`, which is to follow the line.
    fn read(&mut self, line: &str, start: usize, mark: u8, unescaped: &mut String) -> Option<Read> {
        let rest = &line.as_bytes()[start..];
        self.room.resize(self.room.len().max(rest.len() + 1), 0);
        self.reader.reset();
        let (_, read, length, ended) = self.reader.read_record(rest, &mut self.room, &mut [0]);
        // A separator ends the last cell, unless its quote is open.
        if ended == 0 && self.reader.read_record(&[mark], &mut self.room[length..], &mut [0]).3 == 0 {
            return None;
        }
        let cell = &self.room[..length];
        let mut first = start + 1;
        if !rest[1..].starts_with(cell) {
            first = line.len() + unescaped.len();
            *unescaped += str::from_utf8(cell).ok()?;
        }
        Some(Read { span: first..first + length, next: (ended > 0).then_some(start + read) })
    }
}

/// How Markdown writes a bar inside a cell.
const ESCAPED_BAR: &str = "\\|";

/// As [`Unquoter::read`], for a cell that may have an [`ESCAPED_BAR`].
fn read_markdown_cell(line: &str, start: usize, unescaped: &mut String) -> Read {
    let mut bars = line[start..].match_indices('|').map(|(at, _)| start + at);
    let end = bars.find(|&at| !line[..at].ends_with('\\'));
    let first = line.len() + unescaped.len();
    *unescaped += &line[start..end.unwrap_or(line.len())].replace(ESCAPED_BAR, "|");
    Read { span: first..line.len() + unescaped.len(), next: end.map(|end| end + 1) }
}

/// The cells of a line, trimmed and unquoted.
pub struct Cells<'a> {
    text: Cow<'a, str>,
    spans: SmallVec<[Range<usize>; 6]>,
}

impl<'a> Cells<'a> {
    /// `None` if a quote is still open at the line's end.
    pub fn split(line: &'a str, separator: Separator) -> Option<Self> {
        let mut text: Cow<str> = match separator {
            Separator::Spaces => line.replace(|c| is_space(c) && c != '\n', " ").into(),
            Separator::Bar => {
                let line = line.trim().strip_prefix('|').unwrap_or(line);
                line.strip_suffix('|')
                    .filter(|rest| !rest.ends_with('\\'))
                    .unwrap_or(line)
                    .replace('`', "")
                    .into()
            }
            _ => line.into(),
        };
        // People put a space before a quote, which strict CSV would then take for text.
        let is_padding = |c| is_space(c) && (c != separator.mark() || separator == Separator::Spaces);
        let line = &*text;
        let mark = separator.mark() as u8;
        let mut spans = SmallVec::new();
        let mut unescaped = String::new();
        let mut next = Some(0);
        while let Some(after) = next {
            let rest = line.get(after..)?.trim_start_matches(is_padding);
            let start = line.len() - rest.len();
            let read = if rest.starts_with('"') {
                UNQUOTERS.with_borrow_mut(|all| {
                    let unquoter = all[separator as usize].get_or_insert_with(|| Unquoter::new(separator));
                    unquoter.read(line, start, mark, &mut unescaped)
                })?
            } else if rest.is_empty() && separator == Separator::Spaces {
                break;
            } else if separator == Separator::Bar && rest.contains(ESCAPED_BAR) {
                read_markdown_cell(line, start, &mut unescaped)
            } else {
                let end = rest.bytes().position(|byte| byte == mark).map(|end| start + end);
                Read { span: start..end.unwrap_or(line.len()), next: end.map(|end| end + 1) }
            };
            spans.push(read.span);
            next = read.next;
        }
        if !unescaped.is_empty() {
            *text.to_mut() += &unescaped;
        }
        Some(Self { text, spans })
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// A cell, or nothing past the line's end.
    pub fn get(&self, column: usize) -> &str {
        let cell = self.spans.get(column).and_then(|span| self.text.get(span.clone())).unwrap_or_default();
        let cell = cell.trim_matches(is_space);
        // A spreadsheet keeps leading zeros by writing ="030".
        cell.strip_prefix("=\"")
            .and_then(|inside| inside.strip_suffix('"'))
            .filter(|inside| !inside.contains('"'))
            .unwrap_or(cell)
    }

    /// The same, with any space that stands inside its quotes.
    pub fn verbatim(&self, column: usize) -> &str {
        let is_quoted =
            |span: &&Range<usize>| self.text.get(..span.start).is_some_and(|before| before.ends_with('"'));
        let inside = self.spans.get(column).filter(is_quoted).and_then(|span| self.text.get(span.clone()));
        inside.unwrap_or_else(|| self.get(column))
    }

    /// The line's own text from one cell to another, with the separators between them. Reading that in
    /// one piece spares a batch of Clocks under a header over a third of its time.
    pub fn run(&self, columns: &RangeInclusive<usize>) -> Option<&[u8]> {
        let Cow::Borrowed(line) = self.text else { return None };
        line.as_bytes().get(self.spans.get(*columns.start())?.start..self.spans.get(*columns.end())?.end)
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|column| self.get(column))
    }

    /// Makes one cell of all those from `column` on.
    pub fn join_from(&mut self, column: usize) {
        let rest = self.iter().skip(column).collect::<Vec<_>>().join(" ");
        self.spans.truncate(column);
        self.spans.push(self.text.len()..self.text.len() + rest.len());
        *self.text.to_mut() += &rest;
    }
}

/// The cells that have something in them, of a line with no header to go by.
pub fn filled(line: &str) -> Vec<String> {
    match Cells::split(line, Separator::of(line)) {
        Some(cells) => cells.iter().filter(|cell| !cell.is_empty()).map(String::from).collect(),
        None => vec![line.into()],
    }
}

/// Whether every closing quote ends its cell, as it does unless a stray one has paired up wrongly.
pub fn quotes_end_cells(row: &str) -> bool {
    let mut outside = row.split('"').step_by(2).skip(1);
    outside.all(|after| after.is_empty() || after.starts_with(Separator::ALL.map(Separator::mark)))
}
