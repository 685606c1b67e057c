//! A first line that says how many puzzles follow, as a judge's files have.

use std::ops::ControlFlow;

use puztab::dials::{Extent, Likeness};
use puztab::text::counted;

use super::{Dialect, Header, Line, RowFormat, Source, cells};
use crate::common::failure::Failure;

/// A longer number is no count, but a state that has lost its leading zeros.
const MOST_DIGITS: usize = 7;

#[derive(Clone, Copy)]
pub struct Count {
    pub line: u64,
    pub promised: u64,
    /// Whether the line would also do for a grid's first row, as `100` would for the Clocks.
    pub fits_a_row: bool,
}

impl Count {
    /// The count that a line could be.
    pub(super) fn in_line<F: RowFormat>(line: &Line, dialect: &Dialect<F>) -> Option<Self> {
        let [cell] = &cells::filled(dialect.before_comment(&line.text))[..] else { return None };
        let is_plain = cell.len() <= MOST_DIGITS && !cell.starts_with(['0', '+']);
        let promised = cell.parse().ok().filter(|_| F::MAY_BE_COUNTED && is_plain)?;
        let shape = dialect.shape_of(&line.text, 0);
        (!shape.is_puzzle()).then_some(Self {
            line: line.number,
            promised,
            fits_a_row: shape.likeness == Likeness::Valid,
        })
    }

    /// Whether it is a count, and not a grid's row, given the `next` line.
    pub fn holds_above<F: RowFormat>(
        self,
        next: &str,
        dialect: &Dialect<F>,
        source: &Source,
    ) -> Result<bool, Failure> {
        // The rows of one grid are written alike, and a row of several values would be run together here.
        let is_written_otherwise = self.promised > 9 && cells::filled(dialect.before_comment(next)).len() > 1;
        if !self.fits_a_row || is_written_otherwise || dialect.shape_of(next, 1).extent == Extent::Whole {
            return Ok(true);
        }
        // Either the lines below make whole grids, or they do with this line, and never both.
        let (height, header) = (dialect.format.height(), Header::none());
        let mut rows = 0;
        source.look_below(self.line, |line| {
            if dialect.is_remark(line, &header)
                || dialect.shape_of(line, rows % height).extent == Extent::Whole
            {
                return ControlFlow::Break(());
            }
            rows += 1;
            ControlFlow::Continue(())
        })?;
        Ok(rows > 0 && rows.is_multiple_of(height))
    }

    pub fn check(self, found: u64) -> Result<(), Failure> {
        if found == self.promised {
            return Ok(());
        }
        Err(Failure::input(format_args!(
            "line {} announces {}, but the file has {found}; correct that number, or look for a lost line. If it is meant as a state, it has lost its leading zeros",
            self.line,
            counted(self.promised, "grid")
        )))
    }
}
