//! A first line that says how many puzzles follow, as a judge's files have.

use std::ops::ControlFlow;

use puztab::text::before_comment;

use super::opening::Line;
use super::{LineKind, RowFormat, Schema, Source, cells};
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
    pub fn in_line<S: RowFormat>(line: &Line, row_format: &S) -> Option<Self> {
        let bare = before_comment(&line.text);
        let [cell] = &cells::filled(bare)[..] else { return None };
        let is_plain = cell.len() <= MOST_DIGITS && !cell.starts_with(['0', '+']);
        let promised = cell.parse().ok().filter(|_| S::MAY_BE_COUNTED && is_plain)?;
        let fits_a_row = row_format.kind_of(bare, 0) == LineKind::GridRow { fits: true };
        row_format.clone().read_text(bare).is_err().then_some(Self {
            line: line.number,
            promised,
            fits_a_row,
        })
    }

    /// Whether it is a count, and not a grid's row, given the `next` line.
    pub fn holds_above<S: RowFormat>(
        self,
        next: &str,
        schema: &Schema<S>,
        source: &Source,
    ) -> Result<bool, Failure> {
        let row_format = &schema.row_format;
        let next = row_format.before_comment(next);
        // The rows of one grid are written alike, and a row of several values would be run together here.
        let is_written_otherwise = row_format.first_row_width() > 1 && cells::filled(next).len() > 1;
        if !self.fits_a_row || is_written_otherwise || row_format.kind_of(next, 1) == LineKind::Puzzle {
            return Ok(true);
        }
        // Either the lines below make whole grids, or they do with this line, and never both.
        let mut rows = 0;
        let look = |line: &str| {
            if schema.is_remark(line)
                || row_format.kind_of(row_format.before_comment(line), rows % row_format.height())
                    == LineKind::Puzzle
            {
                return ControlFlow::Break(());
            }
            rows += 1;
            ControlFlow::Continue(())
        };
        source.look_below(self.line, look)?;
        Ok(rows > 0 && rows.is_multiple_of(row_format.height()))
    }
}
