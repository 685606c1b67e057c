//! The lines above the first row: titles, a header, or the number of grids. They are held until a
//! header or a row shows what they are.

use puztab::text::before_comment;

use super::header::{Header, heads_columns, is_wording, words};
use super::opening::{Count, Line, Opening};
use super::{LineKind, Shape, cells};
use crate::common::failure::Failure;

/// The most lines that may stand above a header.
const MOST_LINES: usize = 50;
/// A longer number is no count, but a state that has lost its leading zeros.
const COUNT_DIGITS: usize = 7;

#[derive(Default)]
pub struct Preamble {
    held: Vec<Line>,
    /// A header behind a `#`, which holds if the first row fits it.
    commented: Option<Header>,
}

/// What a line could be, taken by itself.
struct Looks {
    is_puzzle: bool,
    starts_grid: bool,
    may_be_count: bool,
    /// Whether it is more like a puzzle than like a title.
    is_try: bool,
}

impl Looks {
    fn of(line: &Line, shape: &impl Shape) -> Self {
        let bare = shape.before_comment(&line.text);
        let may_be_count = shape.height() > 1 && count_in(line).is_some();
        Self {
            // A copy tries the line, lest the lines held above it follow its notation.
            is_puzzle: shape.clone().read_text(bare).is_ok(),
            starts_grid: match shape.kind_of(bare, 0) {
                LineKind::GridRow { fits } => fits || !(may_be_count || bare.contains(char::is_alphabetic)),
                LineKind::Puzzle | LineKind::Fragment => false,
            },
            is_try: is_mostly_numbers(bare) || is_mostly_symbols(bare, shape),
            may_be_count,
        }
    }

    fn is_row(&self) -> bool {
        self.is_puzzle || self.starts_grid
    }
}

/// The count that a line could be.
fn count_in(line: &Line) -> Option<Count> {
    let [cell] = &cells::filled(before_comment(&line.text))[..] else { return None };
    let promised =
        cell.parse().ok().filter(|_| cell.len() <= COUNT_DIGITS && !cell.starts_with(['0', '+']))?;
    Some(Count { line: line.number, promised })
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
fn is_mostly_symbols(line: &str, shape: &impl Shape) -> bool {
    let marks = || line.char_indices().filter(|(_, c)| !c.is_whitespace() && !",;/|".contains(*c));
    2 * marks().filter(|&(at, c)| shape.begins_with_symbol(&line[at..at + c.len_utf8()])).count()
        > marks().count()
}

impl Preamble {
    /// Takes a comment, and gives the opening if it is really a header whose first column is called `#`.
    pub fn take_comment(&mut self, text: &str, shape: &impl Shape) -> Option<Opening> {
        let rest = text.trim_start_matches([' ', '"']).strip_prefix('#')?;
        if rest.trim_start_matches('"').starts_with([',', ';', '\t'])
            && let Ok(Some(header)) = Header::recognise(text, shape)
        {
            return Some(self.under(header, shape));
        }
        let header = Header::recognise(rest, shape).ok()??;
        if header.passed_over.is_empty() && !header.is_one_column() {
            self.commented = Some(header);
        }
        None
    }

    /// Takes any other line, and gives the opening if that ends it.
    pub fn take(&mut self, line: Line, shape: &impl Shape) -> Result<Option<Opening>, Failure> {
        let looks = Looks::of(&line, shape);
        // Symbols may be the very letters that name columns, so a line that reads as a row is one.
        if !looks.is_row()
            && let Some(header) = self.header_in(&line, shape)?
        {
            return Ok(Some(self.under(header, shape)));
        }
        if let Some(header) = self.commented_header_over(&line, &looks, shape) {
            return Ok(Some(Opening { row_follows: true, ..self.under(header, shape) }));
        }
        if self.may_hold(&looks) {
            self.held.push(line);
            return Ok(None);
        }
        let count = if looks.starts_grid { self.take_count() } else { None };
        Ok(Some(Opening { count, ..self.end(Some(&line.text), shape)? }))
    }

    fn commented_header_over(&mut self, line: &Line, looks: &Looks, shape: &impl Shape) -> Option<Header> {
        self.commented.take_if(|header| {
            // A row that is sound with no header must not be read with another number of values.
            let keeps_meaning = !looks.is_puzzle || header.columns().values == shape.width();
            header.fits(&line.text) && !is_wording(shape.before_comment(&line.text)) && keeps_meaning
        })
    }

    /// Whether to wait for more lines before saying what this one is.
    fn may_hold(&self, looks: &Looks) -> bool {
        // A program that sends one bad row is waiting for its answer.
        let is_awaited = self.held.is_empty() && looks.is_try && !looks.may_be_count;
        !looks.is_row() && !is_awaited && self.held.len() < MOST_LINES
    }

    /// The last line held, if it is a count.
    fn take_count(&mut self) -> Option<Count> {
        count_in(self.held.last()?).inspect(|_| _ = self.held.pop())
    }

    /// No header came. Lines of words alone above the first row are titles; the rest are rows.
    pub fn end(&mut self, first_row: Option<&str>, shape: &impl Shape) -> Result<Opening, Failure> {
        let mut titles = std::mem::take(&mut self.held);
        let first_try = titles.iter().position(|line| !is_wording(&line.text));
        // With no row at all, nothing is a title, and each line gets its error.
        let rows = titles.split_off(first_try.unwrap_or(if first_row.is_some() { titles.len() } else { 0 }));
        let mut unknown_header = None;
        if let Some(heading) = titles.last()
            && let Some(row) = rows.first().map(|line| &*line.text).or(first_row)
            && heads_columns(&heading.text, row, shape).map_err(|failure| failure.at_line(heading.number))?
        {
            unknown_header = titles.pop().map(|heading| heading.number);
        }
        Ok(Opening { rows, titles, unknown_header, row_follows: first_row.is_some(), ..Opening::default() })
    }

    fn header_in(&mut self, line: &Line, shape: &impl Shape) -> Result<Option<Header>, Failure> {
        let recognise =
            |text: &str| Header::recognise(text, shape).map_err(|failure| failure.at_line(line.number));
        // A header's own cell may have a line break in it.
        if let Some(above) = self.held.last().filter(|above| above.text.matches('"').count() % 2 == 1)
            && let Some(header) = recognise(&format!("{} {}", above.text, line.text))?
        {
            self.held.pop();
            return Ok(Some(header));
        }
        recognise(&line.text)
    }

    /// Above a header, only a row of nothing but numbers is a failed puzzle and not a title.
    fn under(&mut self, header: Header, shape: &impl Shape) -> Opening {
        let is_row = |line: &Line| {
            !line.text.contains(char::is_alphabetic) && cells::filled(&line.text).len() == shape.width()
        };
        let (rows, titles) = std::mem::take(&mut self.held).into_iter().partition(is_row);
        Opening { rows, titles, header: Some(header), ..Opening::default() }
    }
}
