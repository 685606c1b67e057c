//! The lines above the first row: titles, a header, or the number of grids. They are held until a header or
//! a row shows what they are.

use std::ops::ControlFlow;

use puztab::dials::{Extent, Likeness, LineShape};
use puztab::text::{is_space, quoted};

use super::cells::{self, Cells};
use super::count::Count;
use super::header::lacks_names;
use super::remarks::{is_mostly_numbers, is_wording, words};
use super::{Dialect, Header, Line, RowFormat, Source, json};
use crate::common::decode::{HAS_OTHER_BYTES, NOT_TEXT};
use crate::common::failure::Failure;

/// The most lines that may stand above a header.
const MOST_LINES: usize = 50;

/// What the opening has turned out to be.
#[derive(Default)]
pub(super) struct Start {
    pub titles: Vec<Line>,
    /// Lines that were meant as puzzles, and stand above the header or the count.
    pub above: Vec<Line>,
    pub header: Option<Header>,
    pub count: Option<Count>,
    /// The lines of the first row, which are still to be read.
    pub below: Vec<Line>,
}

pub(super) struct Opening<'a> {
    source: &'a Source,
    /// Whether a header is known to come, so that all but a valid row may be held.
    awaits_header: bool,
    held: Vec<Line>,
    /// The count that the last line held could be.
    count: Option<Count>,
    /// A comment or a sentence that names the puzzle's columns, and its line. The first row shows if it heads them.
    candidate: Option<(Header, u64)>,
}

impl<'a> Opening<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, awaits_header: false, held: Vec::new(), count: None, candidate: None }
    }

    /// Takes a line, and gives the start of the batch if that line ends the opening.
    pub fn take<F: RowFormat>(&mut self, line: Line, dialect: &Dialect<F>) -> Result<Option<Start>, Failure> {
        if dialect.is_remark(&line.text, &Header::none()) {
            self.take_remark(&line, dialect);
            return Ok(None);
        }
        if json::is_object(&line.text) {
            return self.end(Some(line), dialect).map(Some);
        }
        let shape = dialect.shape_of(&line.text, 0);
        // Symbols may be the very letters that name columns, so a line that reads as a row is one.
        if shape.likeness < Likeness::Valid
            && let Some(header) = self.header_in(&line, dialect)?
        {
            if !header.may_be_prose() {
                return Ok(Some(self.under(header, dialect)));
            }
            self.candidate = Some((header, line.number));
        } else if let Some((header, number)) =
            self.candidate.take_if(|(header, _)| heads(header, &line.text, dialect))
        {
            self.held.retain(|held| held.number != number);
            return Ok(Some(Start { below: vec![line], ..self.under(header, dialect) }));
        }
        let is_first_row = self.is_first_row(&line, shape, dialect)?;
        if let Some(count) = self.count.take().filter(|_| is_first_row) {
            let number = self.held.pop();
            let holds = count.holds_above(&line.text, dialect, self.source)?;
            let mut start = self.end(Some(line), dialect)?;
            start.below.splice(..0, number.filter(|_| !holds));
            return Ok(Some(Start { count: holds.then_some(count), ..start }));
        }
        self.count = Count::in_line(&line, dialect);
        if self.held.len() == MOST_LINES || (is_first_row && self.count.is_none()) {
            return self.end(Some(line), dialect).map(Some);
        }
        self.held.push(line);
        Ok(None)
    }

    fn take_remark<F: RowFormat>(&mut self, line: &Line, dialect: &Dialect<F>) {
        // A grid ends at such a line, so what stands above it is no first row.
        self.count.iter_mut().for_each(|count| count.fits_a_row = false);
        let Some(rest) = line.text.trim_start_matches([' ', '"']).strip_prefix('#') else { return };
        // The mark may be the first column's whole heading, or stand inside that heading's quotes.
        let is_a_heading = rest.trim_start().starts_with([',', ';']) || rest.starts_with('\t');
        let text = if is_a_heading || line.text.starts_with('"') { &line.text } else { rest };
        if let Ok(Some(header)) = Header::recognise(text, dialect)
            && header.headings.len() > 1
        {
            self.candidate = Some((header, line.number));
        }
    }

    /// Whether a line that is no header is to be answered, and not held as a possible title.
    fn is_first_row<F: RowFormat>(
        &mut self,
        line: &Line,
        shape: LineShape,
        dialect: &Dialect<F>,
    ) -> Result<bool, Failure> {
        if shape.likeness == Likeness::Valid || self.awaits_header {
            return Ok(shape.likeness == Likeness::Valid);
        }
        // A program that sends one bad row is waiting for its answer.
        let text = dialect.before_comment(&line.text);
        let is_bad_row = (shape.extent == Extent::GridRow && !text.contains(char::is_alphabetic))
            || (self.held.is_empty() && (shape.likeness >= Likeness::Symbols || is_mostly_numbers(text)))
            || self.count.is_some_and(|count| count.fits_a_row || shape.likeness == Likeness::Form);
        self.awaits_header = is_bad_row && self.header_comes_below(line, dialect)?;
        Ok(is_bad_row && !self.awaits_header)
    }

    /// Whether a file has a header before its first valid row.
    fn header_comes_below<F: RowFormat>(&self, line: &Line, dialect: &Dialect<F>) -> Result<bool, Failure> {
        let mut trial = Opening { awaits_header: true, ..Opening::new(&Source::Stream) };
        let mut comes = false;
        self.source.look_below(line.number, |text| {
            let Some(start) = trial.take(Line { number: 0, text: text.into() }, dialect).transpose() else {
                return ControlFlow::Continue(());
            };
            // A header that stops the batch is a header too.
            comes = start.map_or(true, |start| start.header.is_some());
            ControlFlow::Break(())
        })?;
        Ok(comes)
    }

    fn header_in<F: RowFormat>(
        &mut self,
        line: &Line,
        dialect: &Dialect<F>,
    ) -> Result<Option<Header>, Failure> {
        let recognise =
            |text: &str| Header::recognise(text, dialect).map_err(|failure| failure.at_line(line.number));
        // A header's own cell may have a line break in it.
        if let Some(above) = self.held.last().filter(|above| cells::has_unpaired_quote(&above.text))
            && let Some(header) = recognise(&format!("{} {}", above.text, line.text))?
        {
            self.held.pop();
            return Ok(Some(header));
        }
        recognise(&line.text)
    }

    /// Above a header, only a line in a row's form is a failed puzzle and not a title.
    fn under<F: RowFormat>(&mut self, header: Header, dialect: &Dialect<F>) -> Start {
        let is_row = |line: &Line| {
            let shape = dialect.shape_of(&line.text, 0);
            shape.likeness >= Likeness::OtherSymbols
                && (shape.extent == Extent::Whole || line.text.contains(is_space))
        };
        let (above, titles) = std::mem::take(&mut self.held).into_iter().partition(is_row);
        Start { above, titles, header: Some(header), ..Start::default() }
    }

    /// No header came. Lines of words alone above the first row are titles; the rest are rows.
    pub fn end<F: RowFormat>(
        &mut self,
        first_row: Option<Line>,
        dialect: &Dialect<F>,
    ) -> Result<Start, Failure> {
        let mut titles = std::mem::take(&mut self.held);
        if let Some(row) = first_row.as_ref().or(titles.last()) {
            titles
                .iter()
                .filter(|line| line.number < row.number)
                .try_for_each(|line| check_is_no_header(line, &row.text, dialect))?;
        }
        let is_try = |line: &Line| {
            !is_wording(&line.text) || dialect.shape_of(&line.text, 0).likeness >= Likeness::OtherSymbols
        };
        // With no row at all, nothing is a title, and each line gets its error.
        let first_try =
            titles.iter().position(is_try).unwrap_or(if first_row.is_some() { titles.len() } else { 0 });
        let above = titles.split_off(first_try);
        Ok(Start { titles, above, below: first_row.into_iter().collect(), ..Start::default() })
    }
}

/// Whether a candidate header stands over `row`: the row has a cell for each of the puzzle's columns, and is
/// not a state, or a grid's row, that the header would take a piece of.
fn heads<F: RowFormat>(header: &Header, row: &str, dialect: &Dialect<F>) -> bool {
    let mut cells = Cells::new();
    if header.split(row, &mut cells).is_some() && header.values.iter().any(|&column| column >= cells.len()) {
        return false;
    }
    let is_valid = dialect.shape_of(row, 0).likeness == Likeness::Valid;
    let &[state] = &header.values[..] else { return is_valid || !is_wording(dialect.before_comment(row)) };
    let has_state = cells.get(state).is_some_and(|cell| dialect.shape_of(cell.text(), 0).is_puzzle());
    if is_valid { has_state && !header.is_spaced() } else { has_state || !is_wording(row) }
}

/// Refuses a line that has a word for each column of `row`, since it may give those columns in another order.
fn check_is_no_header<F: RowFormat>(line: &Line, row: &str, dialect: &Dialect<F>) -> Result<(), Failure> {
    let shape = dialect.shape_of(row, 0);
    let row = dialect.before_comment(row);
    let is_one_piece =
        row.split(|c| is_space(c) || c == ',' || c == ';').filter(|piece| !piece.is_empty()).count() == 1;
    let columns = match shape.likeness {
        _ if json::is_object(row) || shape.extent == Extent::GridRow => 1,
        Likeness::Valid if is_one_piece && F::MAY_BE_COUNTED => 1,
        Likeness::Valid => shape.positions.unwrap_or(1),
        _ => cells::filled(row).len(),
    };
    let is_like_row = dialect.shape_of(&line.text, 0).likeness >= Likeness::Symbols;
    // A data frame's index has a column with no heading.
    let has_index = line.text.trim_start_matches('"').starts_with([',', ';', '\t'])
        && cells::filled(&line.text).len() > 1;
    let headings = words(&line.text).filter(|&is_word| is_word).count() + usize::from(has_index);
    if columns == 1 || is_like_row || headings < columns {
        return Ok(());
    }
    let failure = lacks_names::<F>(&quoted(&line.text));
    let bytes =
        if line.text.contains(NOT_TEXT) { format!(". It also {HAS_OTHER_BYTES}") } else { String::new() };
    Err(Failure::input(format_args!("{failure}; if it is a title, put # and a space before it{bytes}"))
        .at_line(line.number))
}
