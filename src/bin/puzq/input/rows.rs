//! Turns lines into rows. Every line that is no title, header or remark gets a place in the output,
//! as a puzzle or as an error, or as part of one.

use std::collections::VecDeque;

use puztab::text::{counted, quoted};

use super::count::Count;
use super::grids::{Found, GridLines};
use super::header::Header;
use super::lines::LONGEST_LINE;
use super::opening::{Line, Opening};
use super::preamble::Preamble;
use super::{
    Columns, Extras, Keeping, Kept, KeptNames, LineKind, Row, RowFormat, Schema, Source, cells, json,
    take_line,
};
use crate::common::decode;
use crate::common::failure::{Exit, Failure};

/// The keys of objects that notes may name.
const MOST_TOLD_KEYS: usize = 16;

/// Where a reader stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// The lines read so far.
    pub line: u64,
    /// How often the schema has changed.
    schemas: u64,
}

pub struct Rows<S: RowFormat> {
    pub schema: Schema<S>,
    place: Place,
    ready: VecDeque<Row<S::Puzzle>>,
    /// The rows so far.
    rows: u64,
    notes: Vec<String>,
    last_note: Option<String>,
    /// The keys that a note has said are not heeded, or not kept.
    told_keys: Vec<String>,
    /// `Some` until the first row.
    preamble: Option<Preamble>,
    count: Option<Count>,
    rows_above_count: u64,
    /// The lines of a row whose quote is still open.
    open: Option<Line>,
    grid: GridLines,
    /// The last line that was not UTF-8.
    last_guess: u64,
}

impl<S: RowFormat> Rows<S> {
    pub fn new(row_format: S, source: Source, keeping: Keeping) -> Self {
        Self {
            schema: Schema::new(row_format, keeping),
            place: Place::default(),
            ready: VecDeque::new(),
            rows: 0,
            notes: Vec::new(),
            last_note: None,
            told_keys: Vec::new(),
            preamble: Some(Preamble::new(source)),
            count: None,
            rows_above_count: 0,
            open: None,
            grid: GridLines::default(),
            last_guess: 0,
        }
    }

    pub fn next_row(&mut self) -> Option<Row<S::Puzzle>> {
        self.ready.pop_front()
    }

    /// What the user should hear of how the file was read.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    /// Where the reader stands, if it would take a usual line as a row with no more ado.
    pub fn settled_place(&self) -> Option<Place> {
        (self.preamble.is_none() && self.open.is_none() && !self.grid.is_open()).then_some(self.place)
    }

    /// Steps over usual rows that `row_format` has read elsewhere. Later rows follow its notation.
    pub fn skip(&mut self, rows: u64, last_line: u64, row_format: S) {
        self.place.line = last_line;
        self.rows += rows;
        self.schema.row_format = row_format;
    }

    /// Takes a usual row off `lines`, or else one line. An error here ends the batch; one that concerns only a
    /// row becomes that row.
    pub fn feed(&mut self, lines: &mut &[u8]) -> Result<(), Failure> {
        if self.settled_place().is_some()
            && let Some(row) = self.schema.take_usual(lines, &mut self.place.line)
        {
            self.rows += 1;
            self.ready.push_back(row);
            return Ok(());
        }
        let Some(bytes) = take_line(lines) else { return Ok(()) };
        self.place.line += 1;
        let number = self.place.line;
        if number == 1 && (bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")) {
            return Err(Failure::input("this is a spreadsheet's own file, not text; save it as CSV"));
        }
        if bytes.len() > LONGEST_LINE {
            self.settle()?;
            let message =
                format!("the line is past the limit of {} MiB; give one puzzle a line", LONGEST_LINE >> 20);
            self.emit(number, Err(Failure::new(Exit::Limit, message)), None);
            return Ok(());
        }
        if str::from_utf8(bytes).is_err() {
            self.last_guess = number;
        }
        self.take(number, &decode::text(bytes))
    }

    pub fn finish(&mut self) -> Result<(), Failure> {
        self.settle()?;
        let found = self.rows - self.rows_above_count;
        match self.count {
            Some(Count { line, promised, .. }) if promised != found => Err(Failure::input(format_args!(
                "line {line} promises {}, and the file has {found}; correct the number, or look for a lost line, or for lost zeros if that line is a state",
                counted(promised, "grid")
            ))),
            _ => Ok(()),
        }
    }

    /// Gives every line so far its row.
    fn settle(&mut self) -> Result<(), Failure> {
        if let Some(preamble) = &mut self.preamble {
            let opening = preamble.end(None, &self.schema.row_format)?;
            self.open_with(opening)?;
        }
        while let Some(open) = self.open.take() {
            self.abandon_quote(&open)?;
        }
        self.close_grid();
        Ok(())
    }

    fn emit(&mut self, line: u64, puzzle: Result<S::Puzzle, Failure>, mut extras: Option<Extras>) {
        if let Some(extras) = extras.as_mut().filter(|_| self.last_guess >= line) {
            let named = [&extras.id, &extras.name, &extras.answer].into_iter().flatten();
            extras.is_guessed =
                named.chain(extras.kept.iter().flat_map(Kept::cells)).any(|cell| !cell.is_ascii());
        }
        if let Some(note_on) = puzzle.as_ref().ok().and_then(S::note_on)
            && !std::mem::replace(&mut self.schema.is_doubt_told, true)
        {
            self.notes.push(format!("line {line}: {note_on}"));
        }
        self.rows += 1;
        self.ready.push_back(self.schema.row(line, puzzle, extras));
    }

    fn take(&mut self, number: u64, text: &str) -> Result<(), Failure> {
        if let Some(open) = self.open.take() {
            return self.continue_quote(open, text);
        }
        let is_remark = self.schema.is_remark(text);
        let row_format = &self.schema.row_format;
        let opening = match &mut self.preamble {
            // A Markdown rule may stand under a grid's first row.
            None if is_remark && text.starts_with('|') => None,
            None if is_remark => {
                self.close_grid();
                self.note_if_like_a_row(number, text);
                None
            }
            None => return self.take_row(number, text),
            Some(preamble) if is_remark => preamble.take_comment(text, row_format),
            Some(_) if number == 1 && json::opens_a_document(text, row_format) => {
                return Err(Failure::input(
                    "this is one JSON value, and a batch is JSON Lines, with a row on each line; `jq -c '.[]'` makes that of an array",
                ));
            }
            Some(preamble) if json::is_object(text) => {
                let opening = preamble.end(Some(""), row_format)?;
                self.note(&opening, &json::passed_over(text, S::KEYS));
                Some(Opening { titles: Vec::new(), ..opening })
            }
            Some(preamble) => preamble.take(Line { number, text: text.into() }, &self.schema)?,
        };
        let row_follows = opening.as_ref().is_some_and(|opening| opening.row_follows);
        opening.map_or(Ok(()), |opening| self.open_with(opening))?;
        if row_follows { self.take_row(number, text) } else { Ok(()) }
    }

    fn open_with(&mut self, opening: Opening) -> Result<(), Failure> {
        self.preamble = None;
        self.note(&opening, opening.header.as_ref().map_or(&[], |header| &header.passed_over));
        opening.rows.iter().try_for_each(|line| self.take_row(line.number, &line.text))?;
        if !opening.begins_grid {
            self.close_grid();
        }
        if opening.count.is_some() {
            self.count = opening.count;
            self.rows_above_count = self.rows;
        }
        if let Some(header) = opening.header {
            self.place.schemas += 1;
            self.schema.adopt(header);
        }
        Ok(())
    }

    fn note(&mut self, opening: &Opening, unread_columns: &[String]) {
        let columns = if self.schema.is_keeping() { &[] } else { unread_columns };
        // Files that were joined end to end repeat their headers.
        if let Some(note) = opening.note::<S>(columns).filter(|note| self.last_note.as_ref() != Some(note)) {
            self.notes.push(self.last_note.insert(note).clone());
        }
    }

    /// A name such as `#tag` makes a comment of its row, which its author may not know.
    fn note_if_like_a_row(&mut self, number: u64, comment: &str) {
        let Some(header) = self.schema.header.as_ref().filter(|header| !header.begins_with_a_value()) else {
            return;
        };
        if header
            .split(comment)
            .is_some_and(|cells| header.read(&cells, &mut self.schema.row_format.clone()).is_ok())
        {
            self.notes.push(format!(
                "line {number} begins with #, so it is passed over; if it is a row, remove the #"
            ));
        }
    }

    /// Says what is the matter with a key, once.
    fn note_on_key(&mut self, key: &str, note: impl FnOnce() -> String) {
        if self.told_keys.len() < MOST_TOLD_KEYS && !self.told_keys.iter().any(|told| told == key) {
            self.told_keys.push(key.into());
            self.notes.push(note());
        }
    }

    /// The first object's keys name the columns that are kept.
    fn keep_object(&mut self, number: u64, object: &str) -> Kept {
        let keys = || json::entries(object).into_keys();
        let names = self.schema.columns.kept.get_or_insert_with(|| KeptNames::new(keys().collect())).clone();
        if self.schema.keeping == Keeping::AsColumns {
            let is_read = |key: &str| S::KEYS.contains(&key) || json::EXTRA_KEYS.contains(&key);
            for key in keys().filter(|key| !names.has(key) && !is_read(key)) {
                self.note_on_key(&key, || {
format!("line {number} has the key {}, which the first row lacks, so CSV has no column for it; --json keeps it", quoted(&key))
});
            }
        }
        Kept::of_object(object, self.schema.keeping, &names)
    }

    /// Adopts the line if it is a header, and says whether it was.
    fn take_header(&mut self, number: u64, text: &str) -> Result<bool, Failure> {
        let header =
            Header::recognise(text, &self.schema.row_format).map_err(|failure| failure.at_line(number))?;
        let is_header = header.is_some();
        if is_header {
            self.open_with(Opening { header, ..Opening::default() })?;
        }
        Ok(is_header)
    }

    fn take_row(&mut self, number: u64, text: &str) -> Result<(), Failure> {
        if json::is_object(text) {
            self.take_object(number, text);
        } else if let Some(header) = self.schema.header.clone() {
            let Some(cells) = header.split(text) else {
                self.open = Some(Line { number, text: text.into() });
                return Ok(());
            };
            let puzzle = header.read(&cells, &mut self.schema.row_format);
            // Only a row that fails can be the header of a second file, joined to the first.
            if puzzle.is_ok() || !self.take_header(number, text)? {
                self.emit(number, puzzle, header.extras(&cells, self.schema.is_keeping()));
            }
        } else if !(may_be_header(text, &self.schema.row_format) && self.take_header(number, text)?) {
            let text = self.schema.row_format.before_comment(text);
            self.grid
                .take(number, text, &mut self.schema.row_format)
                .into_iter()
                .for_each(|found| self.emit_whole(found));
        }
        Ok(())
    }

    /// An object's keys count as columns, which stay for the rows after it.
    fn take_object(&mut self, number: u64, text: &str) {
        self.close_grid();
        let mut extras = match json::extras(text) {
            Ok(extras) => extras,
            Err(failure) => return self.emit(number, Err(failure), None),
        };
        let puzzle = self.schema.row_format.read_json(text);
        for key in self.schema.row_format.ignored_keys(text, puzzle.as_ref().ok()) {
            self.note_on_key(key, || {
format!("line {number} has another \"{key}\" than the command; every row is answered for the command's")
});
        }
        let old = self.schema.columns.clone();
        extras.kept = self.schema.is_keeping().then(|| self.keep_object(number, text));
        self.schema.columns = Columns {
            values: puzzle
                .as_ref()
                .map_or(0, |puzzle| self.schema.row_format.width_of(puzzle))
                .max(old.values),
            id: old.id || extras.id.is_some(),
            name: old.name || extras.name.is_some(),
            answer: old.answer || extras.answer.is_some(),
            kept: self.schema.columns.kept.take(),
        };
        self.place.schemas += u64::from(self.schema.columns != old);
        self.emit(number, puzzle, Some(extras));
    }

    fn close_grid(&mut self) {
        if let Some(found) = self.grid.close(&mut self.schema.row_format) {
            self.emit_whole(found);
        }
    }

    fn emit_whole(&mut self, Found { line, text, puzzle }: Found<S::Puzzle>) {
        self.emit(line, puzzle, self.schema.extras_of_whole(&text));
    }

    fn continue_quote(&mut self, mut open: Line, text: &str) -> Result<(), Failure> {
        open.text.extend(["\n", text]);
        // An even number of quotes can only stand for quotes inside the cell, or close it and open another.
        let may_close = text.matches('"').count() % 2 == 1;
        let is_closed =
            may_close && self.schema.header.as_ref().is_some_and(|header| header.split(&open.text).is_some());
        if is_closed && cells::quotes_end_cells(&open.text) {
            self.take_row(open.number, &open.text)
        } else if may_close
            || !cells::quotes_end_cells(&format!("\"{text}"))
            || open.text.len() > LONGEST_LINE
        {
            self.abandon_quote(&open)
        } else {
            self.open = Some(open);
            Ok(())
        }
    }

    /// A stray quote spoils its own row, and not those after it.
    fn abandon_quote(&mut self, open: &Line) -> Result<(), Failure> {
        self.emit(open.number, Err(Failure::input("a quote is opened and never closed")), None);
        (open.number..)
            .zip(open.text.split('\n'))
            .skip(1)
            .try_for_each(|(number, text)| self.take(number, text))
    }
}

/// Symbols may be the very letters that name columns, and then a line of them is a row.
fn may_be_header(line: &str, row_format: &impl RowFormat) -> bool {
    let is_row = || {
        row_format.kind_of(line, 0) == LineKind::GridRow { fits: true }
            || row_format.clone().read_text(line).is_ok()
    };
    line.contains(char::is_alphabetic) && !is_row()
}
