//! The lines above the first row: titles, a header, or the number of grids. They are held until a
//! header or a row shows what they are.

use puztab::dials::Extent;
use puztab::text::{before_comment, listed, quoted};

use super::header::{Header, heads_columns, is_wording, words};
use super::{Shape, cells};
use crate::common::failure::Failure;

/// The most lines that may stand above a header.
const MOST_LINES: usize = 50;

pub struct Line {
    pub number: u64,
    pub text: String,
}

/// What the lines above the first row have turned out to be.
#[derive(Default)]
pub struct Opening {
    /// Tries at a puzzle, which stand above the header if there is one.
    pub rows: Vec<Line>,
    pub header: Option<Header>,
    /// The line that says how many grids follow.
    pub count: Option<Line>,
    pub titles: Vec<Line>,
    /// The line of unknown words that is taken as a header.
    pub unknown_header: Option<u64>,
    /// Whether the line that ended the preamble is still to be read as a row.
    pub row_follows: bool,
}

#[derive(Default)]
pub struct Preamble {
    held: Vec<Line>,
    /// A header behind a `#`, which holds if the first row fits it.
    commented: Option<Header>,
}

/// The number of grids, if a line could be that. A longer number is a state that has lost its zeros.
pub fn count_in(line: &str) -> Option<u64> {
    let [cell] = &cells::filled(before_comment(line))[..] else { return None };
    cell.parse().ok().filter(|_| cell.len() <= 7 && !cell.starts_with(['0', '+']))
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
        let bare = shape.before_comment(&line.text);
        // A copy tries the line, lest the lines held above it follow its notation.
        let is_puzzle = shape.clone().read_text(bare).is_ok();
        let may_be_count = shape.height() > 1 && count_in(bare).is_some();
        let starts_grid = match shape.extent(bare, 0) {
            Extent::Row { fits } => fits || !(may_be_count || bare.contains(char::is_alphabetic)),
            _ => false,
        };
        if !(is_puzzle || starts_grid)
            && let Some(header) = self.header_in(&line, shape)?
        {
            return Ok(Some(self.under(header, shape)));
        }
        let is_under = |header: &mut Header| {
            header.fits(&line.text)
                && !is_wording(bare)
                && (!is_puzzle || header.columns().values == shape.width())
        };
        if let Some(header) = self.commented.take_if(is_under) {
            return Ok(Some(Opening { row_follows: true, ..self.under(header, shape) }));
        }
        // A program that sends one bad row is waiting for its answer.
        let is_first_try = self.held.is_empty()
            && (is_mostly_numbers(bare) || is_mostly_symbols(bare, shape))
            && !may_be_count;
        if is_puzzle || starts_grid || is_first_try || self.held.len() == MOST_LINES {
            let count = self.held.pop_if(|above| starts_grid && count_in(&above.text).is_some());
            return Ok(Some(Opening { count, ..self.end(Some(&line.text), shape)? }));
        }
        self.held.push(line);
        Ok(None)
    }

    /// No header came. Lines of words alone above the first row are titles; the rest are rows.
    pub fn end(&mut self, first_row: Option<&str>, shape: &impl Shape) -> Result<Opening, Failure> {
        let mut titles = std::mem::take(&mut self.held);
        let first_try = titles.iter().position(|line| !is_wording(&line.text));
        let rows = titles.split_off(first_try.unwrap_or(if first_row.is_some() { titles.len() } else { 0 }));
        let mut unknown_header = None;
        if let (Some(heading), Some(row)) =
            (titles.last(), rows.first().map(|line| &*line.text).or(first_row))
            && heads_columns(&heading.text, row, shape)
                .map_err(|failure| failure.at(format_args!("line {}", heading.number)))?
        {
            unknown_header = titles.pop().map(|heading| heading.number);
        }
        Ok(Opening { rows, titles, unknown_header, row_follows: first_row.is_some(), ..Opening::default() })
    }

    fn header_in(&mut self, line: &Line, shape: &impl Shape) -> Result<Option<Header>, Failure> {
        let recognise = |text: &str| {
            Header::recognise(text, shape).map_err(|failure| failure.at(format_args!("line {}", line.number)))
        };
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

impl Opening {
    /// One note on all that is not read as it might have been meant.
    pub fn note<S: Shape>(&self, columns: &[String]) -> Option<String> {
        let name = |noun: &str, texts: Vec<String>| {
            let plural = if texts.len() == 1 { "" } else { "s" };
            let more = texts.len().checked_sub(13).map(|more| format!("{} more", more + 1));
            (!texts.is_empty())
                .then(|| format!("the {noun}{plural} {}", listed(texts.into_iter().take(12).chain(more))))
        };
        let titles = self.titles.iter().map(|line| {
            format!("{} (line {})", quoted(line.text.trim_end_matches([',', ';', '\t'])), line.number)
        });
        let passed_over = [
            name("title", titles.collect()),
            name("column", columns.iter().map(|column| quoted(column)).collect()),
        ];
        let passed_over: Vec<String> = passed_over.into_iter().flatten().collect();
        let mut parts = Vec::from_iter(
            (!passed_over.is_empty()).then(|| format!("passed over {}", passed_over.join(", and "))),
        );
        parts.extend(self.unknown_header.map(|line| {
            format!("line {line} is taken as a header, and its columns in order; to pick them by name, call them {}", S::COLUMN_NAMES)
        }));
        (!parts.is_empty()).then(|| parts.join("; "))
    }
}
