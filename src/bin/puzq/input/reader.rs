//! Turns lines into rows. Every line that is no title, header or remark gets a place in the output,
//! as a puzzle or as an error, or as part of one.

use std::sync::Arc;

use puztab::dials::Likeness;

use super::cells::{self, Cell, Cells};
use super::count::Count;
use super::grids::{Gathered, GridLines};
use super::json::{self, Keys};
use super::lines::{LONGEST_LINE, take_line};
use super::opening::{Opening, Start};
use super::rename::Unused;
use super::sized::SizedBoards;
use super::{Dialect, Header, Layout, Line, Record, Repeated, Row, RowFormat, Source, passed_over};
use crate::common::failure::{Exit, Failure};

/// Where a reader's rows go. An error from it ends the reading.
pub trait Sink<F: RowFormat> {
    fn workspace(&mut self) -> &mut F::Workspace;
    /// The rows from here on stand under `header`. The note says what has been passed over, if anything has.
    fn begin(&mut self, header: &Header, note: Option<String>) -> Result<(), Failure>;
    fn take(&mut self, row: Row<F::Puzzle>) -> Result<(), Failure>;
}

pub struct Reader<'a, F, S> {
    dialect: &'a Dialect<'a, F>,
    pub sink: S,
    pub header: Arc<Header>,
    /// The header of lines that are no objects, which holds again after any objects among them.
    line_header: Arc<Header>,
    /// Whether the quick reader may be tried on each line.
    is_plain: bool,
    /// The lines and the rows that have been read.
    pub lines: u64,
    pub rows: u64,
    /// `Some` until the first row.
    opening: Option<Opening<'a>>,
    /// The number of puzzles that the file has promised, and the rows above that promise.
    count: Option<(Count, u64)>,
    /// The lines of a row whose quote is still open.
    open_quote: Option<Line>,
    grid: GridLines,
    sized: Option<SizedBoards>,
    /// The last line that had bytes that are not text.
    last_damaged: u64,
    unused_renames: Unused<'a>,
}

impl<'a, F: RowFormat, S: Sink<F>> Reader<'a, F, S> {
    pub fn new(dialect: &'a Dialect<'a, F>, source: &'a Source, sink: S) -> Result<Self, Failure> {
        let mut reader = Self::under(dialect, Header::none().into(), 0, sink);
        reader.unused_renames = Unused::new(&dialect.options.renames);
        if dialect.options.has_size_lines {
            reader.sized = Some(SizedBoards::default());
            reader.adopt(Header { rules: vec![("grid", 1)], ..Header::none() }, &[])?;
        } else {
            reader.opening = Some(Opening::new(source));
        }
        Ok(reader)
    }

    /// A reader that starts between two rows under `header`, after so many `lines`.
    pub fn under(dialect: &'a Dialect<'a, F>, header: Arc<Header>, lines: u64, sink: S) -> Self {
        Self {
            is_plain: dialect.is_plain(&header),
            line_header: Arc::clone(&header),
            dialect,
            sink,
            header,
            lines,
            rows: 0,
            opening: None,
            count: None,
            open_quote: None,
            grid: GridLines::default(),
            sized: None,
            last_damaged: 0,
            unused_renames: Unused::default(),
        }
    }

    /// Whether the reader stands between two rows, so that one made by [`Self::under`] would go on alike.
    #[inline]
    pub fn is_between_rows(&self) -> bool {
        self.opening.is_none() && self.open_quote.is_none() && !self.grid.is_open() && self.sized.is_none()
    }

    /// Takes a plain row off `lines`, or else one line. An error here ends the batch; one that concerns only a
    /// row becomes that row.
    #[inline(always)]
    pub fn feed(&mut self, lines: &mut &[u8]) -> Result<(), Failure> {
        let start = *lines;
        let Some(first) = take_line(lines) else { return Ok(()) };
        if self.is_plain && self.is_between_rows() {
            let format = self.dialect.format;
            // A whole puzzle has a byte or more for each value, so a shorter line can only begin a grid.
            let may_begin_grid = first.len() < format.width() && self.header.layout == Layout::Bare;
            let height = if may_begin_grid { format.height() } else { 1 };
            let mut rest = *lines;
            let is_at_hand = (1..height).all(|_| take_line(&mut rest).is_some());
            let text = if height == 1 { first } else { &start[..start.len() - rest.len()] };
            if is_at_hand && let Some(puzzle) = &format.read_plain(text, self.sink.workspace()) {
                let line = self.lines + 1;
                *lines = rest;
                self.lines += height as u64;
                self.rows += 1;
                let record = Record { header: &self.header, cells: &[], object: None };
                return self.sink.take(Row { line, record, puzzle: Ok(puzzle) });
            }
        }
        self.take_bytes(first)
    }

    #[inline(never)]
    fn take_bytes(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.lines += 1;
        let number = self.lines;
        if number == 1 && (bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")) {
            return Err(Failure::input("this is a spreadsheet's own file, not text; save it as CSV"));
        }
        if bytes.len() > LONGEST_LINE {
            self.settle()?;
            let message =
                format!("the line is past the limit of {} MiB; give one puzzle a line", LONGEST_LINE >> 20);
            return self.refuse(number, Failure::new(Exit::Limit, message));
        }
        let decoded = self.dialect.options.encoding.text(bytes);
        if decoded.is_damaged {
            self.last_damaged = number;
        }
        if number == 1 && json::opens_a_document(&decoded.text, self.dialect.format) {
            return Err(Failure::input(
                "this is one JSON value, and a batch is JSON Lines, with a row on each line; convert an array with `jq -c '.[]'`",
            ));
        }
        self.take(number, &decoded.text)
    }

    pub fn finish(&mut self) -> Result<(), Failure> {
        self.settle()?;
        self.sized.iter().try_for_each(SizedBoards::check_count)?;
        self.count.map_or(Ok(()), |(count, rows_above)| count.check(self.rows - rows_above))?;
        if self.rows > 0 { self.unused_renames.check::<F>() } else { Ok(()) }
    }

    /// Gives every line so far its row.
    fn settle(&mut self) -> Result<(), Failure> {
        if let Some(opening) = &mut self.opening {
            let start = opening.end(None, self.dialect)?;
            self.start(start)?;
        }
        while let Some(open) = self.open_quote.take() {
            self.abandon_quote(&open)?;
        }
        let boards = self.sized.as_mut().map(SizedBoards::finish).transpose()?;
        let grid = self.grid.close();
        self.take_gathered(boards.into_iter().flatten().chain(grid))
    }

    fn take(&mut self, number: u64, text: &str) -> Result<(), Failure> {
        if let Some(open) = self.open_quote.take() {
            return self.continue_quote(open, text);
        }
        if let Some(opening) = &mut self.opening {
            let start = opening.take(Line { number, text: text.into() }, self.dialect)?;
            return start.map_or(Ok(()), |start| self.start(start));
        }
        if !self.dialect.is_remark(text, &self.header) {
            return self.take_row(number, text);
        }
        // A Markdown rule may stand under a grid's first row.
        let grid = if text.starts_with('|') { None } else { self.grid.close() };
        self.take_gathered(grid)
    }

    fn start(&mut self, Start { titles, above, header, count, below }: Start) -> Result<(), Failure> {
        self.opening = None;
        let header = header.or_else(|| {
            let (mut keys, mut cells) = Default::default();
            let object = below.first().filter(|line| json::is_object(&line.text))?;
            // An object that does not parse gets its error when it is read.
            let _ = json::split(&object.text, &mut keys, &mut cells);
            Some(Header::of_object(&keys, self.dialect))
        });
        if !above.is_empty() {
            self.sink.begin(&self.header, None)?;
            above.iter().try_for_each(|line| self.take_row(line.number, &line.text))?;
            self.settle()?;
        }
        self.count = count.map(|count| (count, self.rows));
        self.adopt(header.unwrap_or_else(Header::none), &titles)?;
        below.iter().try_for_each(|line| self.take_row(line.number, &line.text))
    }

    fn adopt(&mut self, header: Header, titles: &[Line]) -> Result<(), Failure> {
        self.unused_renames.see(&header.headings);
        // Objects differ in their keys, so what one lacks a later one may have.
        if header.layout != Layout::Object {
            self.unused_renames.check::<F>()?;
            if header.rules.is_empty() {
                self.dialect.format.check_is_complete()?;
            }
        }
        let note = passed_over::note(titles, &header, self.dialect.options.repeated);
        self.switch_to(header.into(), note)
    }

    fn switch_to(&mut self, header: Arc<Header>, note: Option<String>) -> Result<(), Failure> {
        if header.layout != Layout::Object {
            self.line_header = Arc::clone(&header);
        }
        self.is_plain = self.dialect.is_plain(&header);
        self.header = header;
        self.sink.begin(&self.header, note)
    }

    fn take_row(&mut self, number: u64, text: &str) -> Result<(), Failure> {
        if let Some(sized) = &mut self.sized {
            let boards = sized.take(number, self.dialect.before_comment(text), self.dialect.format)?;
            return self.take_gathered(boards);
        }
        if json::is_object(text) {
            return self.take_object(number, text);
        }
        if self.header.layout == Layout::Object {
            self.switch_to(Arc::clone(&self.line_header), None)?;
        }
        if self.header.layout == Layout::Bare {
            let is_cell = self.header.headings.len() == 1
                && !self.grid.is_open()
                && !self.dialect.format.is_symbol('"');
            if is_cell && text.starts_with('"') && cells::has_unpaired_quote(text) {
                self.open_quote = Some(Line { number, text: text.into() });
                return Ok(());
            }
            // Symbols may be the very letters that name columns, and then a line of them is a row.
            let may_be_header = text.contains(char::is_alphabetic)
                && self.dialect.shape_of(text, 0).likeness < Likeness::Valid;
            if may_be_header && self.take_header(number, text)? {
                return Ok(());
            }
            let found = self.grid.take(number, self.dialect.before_comment(text), self.dialect.format);
            return self.take_gathered(found);
        }
        let mut cells = Cells::new();
        if self.header.split(text, &mut cells).is_none() {
            self.open_quote = Some(Line { number, text: text.into() });
            return Ok(());
        }
        let puzzle = self.read(number, &cells, None);
        // Only a row that fails can be the header of a second file, joined to the first.
        if puzzle.is_err() && self.take_header(number, text)? {
            return Ok(());
        }
        self.emit(number, &cells, None, puzzle.as_ref())
    }

    /// Adopts the line if it is a header, and says whether it was.
    fn take_header(&mut self, number: u64, text: &str) -> Result<bool, Failure> {
        let header = Header::recognise(text, self.dialect).map_err(|failure| failure.at_line(number))?;
        let Some(header) = header.filter(|header| !header.may_be_prose() || *header == *self.header) else {
            return Ok(false);
        };
        self.settle()?;
        self.adopt(header, &[]).map(|()| true)
    }

    fn take_object(&mut self, number: u64, text: &str) -> Result<(), Failure> {
        if self.grid.is_open() {
            self.settle()?;
        }
        let (mut keys, mut cells) = (Keys::new(), Cells::new());
        if let Err(failure) = json::split(text, &mut keys, &mut cells) {
            return self.refuse(number, failure);
        }
        if self.header.layout != Layout::Object || !keys.iter().eq(&self.header.headings) {
            self.adopt(Header::of_object(&keys, self.dialect), &[])?;
        }
        let puzzle = self.read(number, &cells, Some(text));
        self.emit(number, &cells, Some(text), puzzle.as_ref())
    }

    fn take_gathered(&mut self, found: impl IntoIterator<Item = Gathered>) -> Result<(), Failure> {
        for Gathered { line, size, fault } in found {
            let text = line.text.trim();
            let whole = cells::inside_quotes(text).unwrap_or(text);
            let size = size.map(|size| size.to_string()).unwrap_or_default();
            let cells = [Cell::Text(whole.into()), Cell::Text(size.into())];
            let puzzle = fault.map_or_else(|| self.read(line.number, &cells, None), Err);
            self.emit(line.number, &cells, None, puzzle.as_ref())?;
        }
        Ok(())
    }

    fn read(&mut self, line: u64, cells: &[Cell], object: Option<&str>) -> Result<F::Puzzle, Failure> {
        let record = Record { header: &self.header, cells, object };
        record.check_cells()?;
        if self.last_damaged >= line {
            record.check_is_text(self.dialect.options.repeated)?;
        }
        self.dialect.format.read(record, self.sink.workspace())
    }

    fn emit(
        &mut self,
        line: u64,
        cells: &[Cell],
        object: Option<&str>,
        puzzle: Result<&F::Puzzle, &Failure>,
    ) -> Result<(), Failure> {
        self.rows += 1;
        self.sink.take(Row { line, record: Record { header: &self.header, cells, object }, puzzle })
    }

    fn refuse(&mut self, line: u64, failure: Failure) -> Result<(), Failure> {
        self.emit(line, &[], None, Err(&failure))
    }

    fn continue_quote(&mut self, mut open: Line, text: &str) -> Result<(), Failure> {
        open.text.extend(["\n", text]);
        // An even number of quotes can only stand for quotes inside the cell, or close it and open another.
        let may_close = cells::has_unpaired_quote(text);
        let is_closed = may_close && self.header.split(&open.text, &mut Cells::new()).is_some();
        if is_closed && cells::quotes_end_cells(&open.text) {
            self.take_row(open.number, &open.text)
        } else if may_close
            || !cells::quotes_end_cells(&format!("\"{text}"))
            || open.text.len() > LONGEST_LINE
        {
            self.abandon_quote(&open)
        } else {
            self.open_quote = Some(open);
            Ok(())
        }
    }

    /// A stray quote spoils its own row, and not those after it.
    fn abandon_quote(&mut self, open: &Line) -> Result<(), Failure> {
        self.refuse(open.number, Failure::input("a quote is opened and never closed"))?;
        (open.number..)
            .zip(open.text.split('\n'))
            .skip(1)
            .try_for_each(|(number, text)| self.take(number, text))
    }
}

impl<F: RowFormat> Dialect<'_, F> {
    /// Whether rows under `header` may be read with no regard to their cells.
    fn is_plain(&self, header: &Header) -> bool {
        header.is_plain(self.format) && (self.options.repeated != Repeated::All || header.headings.is_empty())
    }
}
