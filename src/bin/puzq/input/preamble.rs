//! The lines above the first row: titles, a header, or the number of grids. They are held until a
//! header or a row shows what they are.

use std::ops::ControlFlow;

use super::count::Count;
use super::header::{Header, heads_columns, is_wording, words};
use super::opening::{Line, Opening};
use super::{LineKind, RowFormat, Schema, Source};
use crate::common::failure::Failure;

/// The most lines that may stand above a header.
const MOST_LINES: usize = 50;
pub struct Preamble {
    source: Source,
    /// Whether a header is known to come, so that all but a row may be held.
    awaits_header: bool,
    held: Vec<Line>,
    /// The count that the last line held could be.
    count: Option<Count>,
    /// A header behind a `#`, which holds if the first row fits it.
    commented: Option<Header>,
}

/// What a line could be, taken by itself.
struct LineGuess {
    is_puzzle: bool,
    starts_grid: bool,
    /// Whether it has as many numbers as a grid's row, be they valid or not.
    is_like_grid_row: bool,
    /// Whether it is more like a puzzle than like a title.
    is_try: bool,
}

impl LineGuess {
    fn of(line: &Line, row_format: &impl RowFormat) -> Self {
        let bare = row_format.before_comment(&line.text);
        let kind = row_format.kind_of(bare, 0);
        Self {
            // A copy tries the line, lest the lines held above it follow its notation.
            is_puzzle: row_format.is_surely_row(bare) || row_format.clone().read_text(bare).is_ok(),
            starts_grid: kind == LineKind::GridRow { fits: true },
            is_like_grid_row: matches!(kind, LineKind::GridRow { .. }) && !bare.contains(char::is_alphabetic),
            is_try: is_mostly_numbers(bare) || is_mostly_symbols(bare, row_format),
        }
    }

    fn is_row(&self) -> bool {
        self.is_puzzle || self.starts_grid
    }
}

/// Whether a line has more numbers than words, a date being no number.
fn is_mostly_numbers(line: &str) -> bool {
    let is_date = |piece: &&str| {
        let parts: Vec<usize> = piece.split(['-', '.', '/']).map(str::len).collect();
        matches!(parts[..], [4, 1..=2, 1..=2] | [1..=2, 1..=2, 4])
    };
    let is_dated = line.split([' ', '\t', ',', ';', '"']).any(|piece| is_date(&piece));
    !is_dated && 2 * words(line).filter(|&is_word| is_word).count() < words(line).count()
}

/// The same for a line in a puzzle's own symbols.
fn is_mostly_symbols(line: &str, row_format: &impl RowFormat) -> bool {
    let marks = || line.char_indices().filter(|(_, c)| !c.is_whitespace() && !",;/|".contains(*c));
    2 * marks().filter(|&(at, c)| row_format.begins_with_symbol(&line[at..at + c.len_utf8()])).count()
        > marks().count()
}

impl Preamble {
    pub fn new(source: Source) -> Self {
        Self { source, awaits_header: false, held: Vec::new(), count: None, commented: None }
    }

    /// Takes a comment, and gives the opening if it is really a header whose first column is called `#`.
    pub fn take_comment(&mut self, text: &str, row_format: &impl RowFormat) -> Option<Opening> {
        // A grid ends at such a line, so what stands above it is no first row.
        self.count.iter_mut().for_each(|count| count.fits_a_row = false);
        let rest = text.trim_start_matches([' ', '"']).strip_prefix('#')?;
        if rest.trim_start_matches('"').starts_with([',', ';', '\t'])
            && let Ok(Some(header)) = Header::recognise(text, row_format)
        {
            return Some(self.under(header, row_format));
        }
        let header = Header::recognise(rest, row_format).ok()??;
        if header.passed_over.is_empty() && !header.is_one_column() {
            self.commented = Some(header);
        }
        None
    }

    /// Takes any other line, and gives the opening if that ends it.
    pub fn take<S: RowFormat>(&mut self, line: Line, schema: &Schema<S>) -> Result<Option<Opening>, Failure> {
        let row_format = &schema.row_format;
        let looks = LineGuess::of(&line, row_format);
        // Symbols may be the very letters that name columns, so a line that reads as a row is one.
        if !looks.is_row()
            && let Some(header) = self.header_in(&line, row_format)?
        {
            return Ok(Some(self.under(header, row_format)));
        }
        if let Some(header) = self.commented_header_over(&line, &looks, row_format) {
            return Ok(Some(Opening { row_follows: true, ..self.under(header, row_format) }));
        }
        let is_first_row = self.is_first_row(&line, &looks, schema)?;
        if let Some(count) = self.count.take().filter(|_| is_first_row) {
            let holds = count.holds_above(&line.text, schema, &self.source)?;
            self.held.pop_if(|_| holds);
            let opening = self.end(Some(&line.text), row_format)?;
            return Ok(Some(Opening { count: holds.then_some(count), begins_grid: !holds, ..opening }));
        }
        self.count = Count::in_line(&line, row_format);
        if self.held.len() == MOST_LINES || (is_first_row && self.count.is_none()) {
            return self.end(Some(&line.text), row_format).map(Some);
        }
        self.held.push(line);
        Ok(None)
    }

    /// Whether a line that is no header is to be answered, and not held as a possible title.
    fn is_first_row<S: RowFormat>(
        &mut self,
        line: &Line,
        looks: &LineGuess,
        schema: &Schema<S>,
    ) -> Result<bool, Failure> {
        if looks.is_row() || self.awaits_header {
            return Ok(looks.is_row());
        }
        // A program that sends one bad row is waiting for its answer.
        let is_bad_row = looks.is_like_grid_row
            || (self.held.is_empty() && looks.is_try)
            || self.count.is_some_and(|count| count.fits_a_row || schema.row_format.has_row_form(&line.text));
        self.awaits_header = is_bad_row && self.header_comes_below(line, schema)?;
        Ok(is_bad_row && !self.awaits_header)
    }

    /// Whether a file has a header before its first valid row.
    fn header_comes_below<S: RowFormat>(&self, line: &Line, schema: &Schema<S>) -> Result<bool, Failure> {
        let mut trial = Self { awaits_header: true, ..Self::new(Source::Stream) };
        let mut comes = false;
        self.source.look_below(line.number, |text| {
            let opening = match schema.is_remark(text) {
                true => Ok(trial.take_comment(text, &schema.row_format)),
                false => trial.take(Line { number: 0, text: text.into() }, schema),
            };
            let Some(opening) = opening.transpose() else { return ControlFlow::Continue(()) };
            comes = opening.is_ok_and(|opening| opening.header.is_some());
            ControlFlow::Break(())
        })?;
        Ok(comes)
    }

    fn commented_header_over(
        &mut self,
        line: &Line,
        looks: &LineGuess,
        row_format: &impl RowFormat,
    ) -> Option<Header> {
        self.commented.take_if(|header| {
            // A row that is valid with no header must not be read with another number of values.
            let keeps_meaning = !looks.is_puzzle || header.columns().values == row_format.width();
            header.fits(&line.text) && !is_wording(row_format.before_comment(&line.text)) && keeps_meaning
        })
    }

    /// No header came. Lines of words alone above the first row are titles; the rest are rows.
    pub fn end(&mut self, first_row: Option<&str>, row_format: &impl RowFormat) -> Result<Opening, Failure> {
        let mut titles = std::mem::take(&mut self.held);
        let first_try = titles.iter().position(|line| !is_wording(&line.text));
        // With no row at all, nothing is a title, and each line gets its error.
        let rows = titles.split_off(first_try.unwrap_or(if first_row.is_some() { titles.len() } else { 0 }));
        let mut unknown_header = None;
        if let Some(heading) = titles.last()
            && let Some(row) = rows.first().map(|line| &*line.text).or(first_row)
            && heads_columns(&heading.text, row, row_format)
                .map_err(|failure| failure.at_line(heading.number))?
        {
            unknown_header = titles.pop().map(|heading| heading.number);
        }
        Ok(Opening { rows, titles, unknown_header, row_follows: first_row.is_some(), ..Opening::default() })
    }

    fn header_in(&mut self, line: &Line, row_format: &impl RowFormat) -> Result<Option<Header>, Failure> {
        let recognise =
            |text: &str| Header::recognise(text, row_format).map_err(|failure| failure.at_line(line.number));
        // A header's own cell may have a line break in it.
        if let Some(above) = self.held.last().filter(|above| above.text.matches('"').count() % 2 == 1)
            && let Some(header) = recognise(&format!("{} {}", above.text, line.text))?
        {
            self.held.pop();
            return Ok(Some(header));
        }
        recognise(&line.text)
    }

    /// Above a header, only a line in a row's form is a failed puzzle and not a title.
    fn under(&mut self, header: Header, row_format: &impl RowFormat) -> Opening {
        let is_row = |line: &Line| row_format.has_row_form(row_format.before_comment(&line.text));
        let (rows, titles) = std::mem::take(&mut self.held).into_iter().partition(is_row);
        Opening { rows, titles, header: Some(header), ..Opening::default() }
    }
}
