//! Turns lines into rows: passes over titles and headers, joins the lines of a grid or of a quoted
//! cell, and gives every other line a place in the output, as a puzzle or as an error.

use std::collections::VecDeque;
use std::num::NonZeroU64;

use super::block::Block;
use super::header::{Header, heads_columns, is_mostly_numbers, is_wording};
use super::lines::LONGEST_LINE;
use super::{Columns, Extent, Extras, Row, Shape, cells};
use crate::common::decode;
use crate::common::failure::{Exit, Failure};

/// The most lines that may stand above a header, or inside one pair of quotes.
const LOOKAHEAD: usize = 50;

/// Where a reader stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The lines read so far.
    pub line: u64,
    pub columns: Columns,
}

struct Line {
    number: u64,
    text: String,
}

pub struct Rows<S: Shape> {
    ready: VecDeque<Row<S::Puzzle>>,
    note: Option<String>,
    columns: Columns,
    shape: S,
    line: u64,
    header: Option<Header>,
    /// Whether the first header or puzzle is still to come.
    in_preamble: bool,
    /// Lines of the preamble: titles if a header follows, else bad rows.
    held: Vec<Line>,
    /// The lines of a row whose quote is still open.
    open: Vec<Line>,
    block: Option<Block>,
    /// Whether the next line may be tried as a plain row.
    plain: bool,
}

impl<S: Shape> Rows<S> {
    pub fn new(shape: S) -> Self {
        let columns = Columns { values: shape.width() as u32, ..Columns::default() };
        Self {
            ready: VecDeque::new(),
            note: None,
            columns,
            shape,
            line: 0,
            header: None,
            in_preamble: true,
            held: Vec::new(),
            open: Vec::new(),
            block: None,
            plain: false,
        }
    }

    pub fn columns(&self) -> Columns {
        self.columns
    }

    pub fn next_row(&mut self) -> Option<Row<S::Puzzle>> {
        self.ready.pop_front()
    }

    /// What the user should hear of how the file was read.
    pub fn take_note(&mut self) -> Option<String> {
        self.note.take()
    }

    /// Where the reader stands, if it would take a plain line as a row with no more ado.
    pub fn plain_place(&self) -> Option<Place> {
        self.plain.then_some(Place { line: self.line, columns: self.columns })
    }

    /// Steps over plain rows that were read elsewhere. Later rows follow the notation of the last.
    pub fn skip_plain(&mut self, rows: u64, last_row: &[u8]) {
        self.line += rows;
        self.shape.read_plain(last_row);
    }

    /// An error here ends the batch; one that concerns only a row becomes that row.
    #[inline(always)]
    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.line += 1;
        if self.plain
            && let Some(puzzle) = self.shape.read_plain(bytes)
        {
            self.emit(self.line, Ok(puzzle), None);
            return Ok(());
        }
        self.feed_slowly(bytes)
    }

    #[inline(never)]
    fn feed_slowly(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        if self.line == 1 && (bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")) {
            return Err(Failure::input("this is a spreadsheet's own file, not text; save it as CSV"));
        }
        if bytes.len() > LONGEST_LINE {
            self.finish()?;
            let message =
                format!("the line is past the limit of {} MiB; give one puzzle a line", LONGEST_LINE >> 20);
            self.emit(self.line, Err(Failure::new(Exit::Limit, message)), None);
        } else {
            self.take(self.line, &decode::text(bytes))?;
        }
        let settled = !self.in_preamble && self.open.is_empty() && self.block.is_none();
        self.plain = settled
            && self
                .header
                .as_ref()
                .is_none_or(|header| header.is_one_column() || header.is_in_order(&self.shape));
        Ok(())
    }

    /// Gives up what the sender may be waiting for an answer to, before more is read.
    pub fn pause(&mut self) -> Result<(), Failure> {
        if self.held.last().is_some_and(|line| is_mostly_numbers(&line.text)) {
            self.end_preamble(None)?;
        }
        if !self.block.as_ref().is_some_and(Block::is_unfinished) {
            self.end_block();
        }
        Ok(())
    }

    pub fn finish(&mut self) -> Result<(), Failure> {
        while !self.open.is_empty() {
            self.abandon_quote()?;
        }
        self.end_preamble(None)?;
        self.end_block();
        Ok(())
    }

    #[inline(always)]
    fn emit(&mut self, line: u64, puzzle: Result<S::Puzzle, Failure>, extras: Option<Box<Extras>>) {
        self.ready.push_back(Row { line: NonZeroU64::new(line), puzzle, columns: self.columns, extras });
    }

    fn take(&mut self, number: u64, text: &str) -> Result<(), Failure> {
        if !self.open.is_empty() {
            return self.continue_quote(Line { number, text: text.into() });
        }
        // A first column may well be called "#".
        let numbered =
            self.in_preamble && text.strip_prefix('#').is_some_and(|rest| rest.starts_with([',', ';', '\t']));
        if cells::is_blank(text) && !(numbered && matches!(Header::recognise(text, &self.shape), Ok(Some(_))))
        {
            self.end_block();
            return Ok(());
        }
        if self.in_preamble { self.take_in_preamble(number, text) } else { self.take_row(number, text) }
    }

    fn take_in_preamble(&mut self, number: u64, text: &str) -> Result<(), Failure> {
        let bare = cells::before_comment(text);
        let starts_grid =
            matches!(self.shape.extent(bare), Extent::GridRow(_)) && !bare.contains(char::is_alphabetic);
        // A copy tries the line, lest the lines held above it follow its notation.
        if starts_grid || self.shape.clone().read_text(bare).is_ok() || self.held.len() == LOOKAHEAD {
            self.end_preamble(Some(text))?;
            return self.take_row(number, text);
        }
        // A header's own cell may have a line break in it.
        let unfinished = self.held.last().filter(|above| above.text.matches('"').count() % 2 == 1);
        let joined = unfinished.map(|above| format!("{} {text}", above.text));
        for candidate in joined.as_deref().into_iter().chain([text]) {
            let Some(header) = self.header_in(number, candidate).transpose() else { continue };
            // A row of nothing but numbers is a failed puzzle, not a title.
            for line in std::mem::take(&mut self.held) {
                if !line.text.contains(char::is_alphabetic)
                    && cells::filled(&line.text).len() == self.shape.width()
                {
                    self.take_bare_row(line.number, &line.text);
                }
            }
            self.adopt(header?);
            return Ok(());
        }
        self.held.push(Line { number, text: text.into() });
        Ok(())
    }

    fn header_in(&self, number: u64, text: &str) -> Result<Option<Header>, Failure> {
        Header::recognise(text, &self.shape).map_err(|failure| failure.at(format_args!("line {number}")))
    }

    fn adopt(&mut self, header: Header) {
        self.end_block();
        (self.columns, self.header, self.in_preamble) = (header.columns(), Some(header), false);
    }

    /// Adopts the line if it is a header, and says whether it was.
    fn take_header(&mut self, number: u64, text: &str) -> Result<bool, Failure> {
        Ok(self.header_in(number, text)?.map(|header| self.adopt(header)).is_some())
    }

    /// No header came. Lines of words alone above the first row are headings; the rest are rows.
    fn end_preamble(&mut self, first_row: Option<&str>) -> Result<(), Failure> {
        self.in_preamble = false;
        let held = std::mem::take(&mut self.held);
        let first_try = held.iter().position(|line| !is_wording(&line.text));
        let below = first_try.map(|at| held[at].text.as_str()).or(first_row);
        let (headings, rows) =
            held.split_at(if below.is_some() { first_try.unwrap_or(held.len()) } else { 0 });
        if let (Some(heading), Some(row)) = (headings.last(), below) {
            let place = format!("line {}", heading.number);
            if heads_columns(&heading.text, row, &self.shape).map_err(|failure| failure.at(&place))? {
                let names = self.shape.column_names();
                self.note = Some(format!(
                    "{place} is taken as a header, and its columns in order; to pick them by name, call them {names}"
                ));
            }
        }
        rows.iter().try_for_each(|line| self.take_row(line.number, &line.text))
    }

    fn take_row(&mut self, number: u64, text: &str) -> Result<(), Failure> {
        let Some(header) = self.header.as_ref().filter(|header| !header.is_one_column()) else {
            if !(text.contains(char::is_alphabetic) && self.take_header(number, text)?) {
                self.take_bare_row(number, text);
            }
            return Ok(());
        };
        let Some(cells) = header.split(text) else {
            self.open.push(Line { number, text: text.into() });
            return Ok(());
        };
        let (puzzle, extras) = header.read(&cells, &mut self.shape);
        // Files that were joined end to end repeat their headers.
        if puzzle.is_ok() || !self.take_header(number, text)? {
            self.emit(number, puzzle, extras);
        }
        Ok(())
    }

    fn take_bare_row(&mut self, number: u64, text: &str) {
        let bare = cells::before_comment(text);
        let extent = self.shape.extent(bare);
        if let Some(block) = self.block.as_mut().filter(|_| extent != Extent::Whole) {
            return block.push(bare, extent);
        }
        self.end_block();
        self.block = Block::begin(number, bare, extent);
        if self.block.is_none() {
            let puzzle = self.shape.read_text(bare);
            self.emit(number, puzzle, None);
        }
    }

    fn end_block(&mut self) {
        if let Some(block) = self.block.take() {
            let puzzle = block.read(&mut self.shape);
            self.emit(block.first_line, puzzle, None);
        }
    }

    fn continue_quote(&mut self, line: Line) -> Result<(), Failure> {
        self.open.push(line);
        let row = self.open.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n");
        let is_closed = self.header.as_ref().is_some_and(|header| header.split(&row).is_some());
        if is_closed && cells::quotes_end_cells(&row) {
            let first = std::mem::take(&mut self.open).swap_remove(0);
            return self.take_row(first.number, &row);
        }
        if is_closed || self.open.len() > LOOKAHEAD || row.len() > LONGEST_LINE {
            return self.abandon_quote();
        }
        Ok(())
    }

    /// A stray quote spoils its own row, and not those after it.
    fn abandon_quote(&mut self) -> Result<(), Failure> {
        let mut lines = std::mem::take(&mut self.open).into_iter();
        if let Some(first) = lines.next() {
            self.emit(first.number, Err(Failure::input("a quote is opened and never closed")), None);
        }
        lines.try_for_each(|line| self.take(line.number, &line.text))
    }
}
