//! A row as named values, and the checks that its cells must pass before a family reads them.

use puztab::text::{counted, quoted};

use super::cells::{self, Cell};
use super::{Header, Layout, Repeated};
use crate::common::decode::{HAS_OTHER_BYTES, NOT_TEXT};
use crate::common::failure::Failure;

/// A row as named values: its cells, and the header that says what each is.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub header: &'a Header,
    pub cells: &'a [Cell<'a>],
    /// The row's own text, if it is a JSON object.
    pub object: Option<&'a str>,
}

impl<'a> Record<'a> {
    /// The cell of a column, which is empty past the row's end.
    pub fn cell(self, column: usize) -> &'a Cell<'a> {
        self.cells.get(column).unwrap_or(&cells::EMPTY)
    }

    /// The cells that hold the puzzle's values.
    pub fn values(self) -> impl ExactSizeIterator<Item = &'a Cell<'a>> {
        self.header.values.iter().map(move |&column| self.cell(column))
    }

    /// The rules that the row states. An empty cell states none.
    pub fn rules(self) -> impl Iterator<Item = (&'static str, &'a Cell<'a>)> {
        let rules = self.header.rules.iter().map(move |&(rule, column)| (rule, self.cell(column)));
        rules.filter(|(_, cell)| !cell.text().is_empty())
    }

    /// The text of the `id` or `name` column, if the row has one.
    pub fn label(self, column: Option<usize>) -> Option<&'a str> {
        Some(self.cell(column?)).filter(|cell| !cell.is_null()).map(Cell::text)
    }

    /// The answer to grade, if the row has a column for one.
    #[inline]
    pub fn answer(self) -> Option<&'a str> {
        self.header.answer.map(|column| self.cell(column).text())
    }

    /// The column whose cell names the row on a worksheet.
    pub fn title_column(self) -> Option<usize> {
        self.header.name.filter(|&name| !self.cell(name).text().is_empty()).or(self.header.id)
    }

    /// Refuses a row whose cells cannot be told apart, or that is no puzzle.
    pub(super) fn check_cells(self) -> Result<(), Failure> {
        let header = self.header;
        let Layout::Cells(_) = header.layout else { return header.fault.clone().map_or(Ok(()), Err) };
        let width = header.headings.len();
        let surplus = self.cells.iter().skip(width).map(Cell::text);
        let overflows = surplus.take_while(|cell| !cell.starts_with('#')).any(|cell| !cell.is_empty());
        // Between spaces a missing cell leaves no gap. It is the last one only if all others are the puzzle's.
        let is_short = header.is_spaced()
            && self.cells.len() < width - usize::from(header.answer == Some(width - 1))
            && !(self.cells.len() == header.values.len()
                && header.values.iter().all(|&value| value < self.cells.len()));
        if overflows || is_short {
            let found = counted(self.cells.len(), "cell");
            return Err(Failure::input(format_args!(
                "the row has {found} and the header {width}; put quotes round a cell that holds a separator"
            )));
        }
        if self.cell(0).verbatim().eq_ignore_ascii_case("total") {
            return Err(Failure::input(
                "this is a row of totals, not a puzzle; delete it, or put # and a space before it",
            ));
        }
        Ok(())
    }

    /// Refuses a row whose damaged bytes are in its puzzle, or in a cell that is `repeated` in the output.
    pub(super) fn check_is_text(self, repeated: Repeated) -> Result<(), Failure> {
        let header = self.header;
        let written: Vec<usize> = match repeated {
            Repeated::Nothing => Vec::new(),
            Repeated::Label => self.title_column().into_iter().collect(),
            Repeated::IdAndName => header.id.into_iter().chain(header.name).collect(),
            // An answer with such bytes is invalid, which says enough.
            Repeated::All => {
                (0..header.headings.len()).filter(|&column| Some(column) != header.answer).collect()
            }
        };
        let is_garbled = |&column: &usize| {
            self.cell(column).verbatim().contains(NOT_TEXT)
                || header.headings.get(column).is_some_and(|heading| heading.contains(NOT_TEXT))
        };
        let Some(column) = header.puzzle_columns().chain(written).find(is_garbled) else { return Ok(()) };
        let place = header
            .headings
            .get(column)
            .map_or("the row".into(), |heading| format!("the column {}", quoted(heading)));
        Err(Failure::input(format_args!("{place} {HAS_OTHER_BYTES}")))
    }
}
