//! Grids written over several lines, as judges write them. A grid ends with its last row, so blank
//! lines between grids are optional.

use super::{LineKind, RowFormat};
use crate::common::failure::Failure;

/// A puzzle or a failure, and the line that it starts on.
pub struct Found<P> {
    pub line: u64,
    pub text: String,
    pub puzzle: Result<P, Failure>,
}

/// The lines of a grid so far.
#[derive(Default)]
pub struct GridLines {
    first_line: u64,
    text: String,
    rows: usize,
    is_ragged: bool,
    /// Whether its first line has been reported already. The rows under it only keep later grids in step.
    is_reported: bool,
}

impl GridLines {
    pub fn is_open(&self) -> bool {
        self.rows > 0
    }

    /// Takes a line with no header over it, and gives what that completes.
    pub fn take<S: RowFormat>(&mut self, line: u64, text: &str, row_format: &mut S) -> Vec<Found<S::Puzzle>> {
        let kind = row_format.kind_of(text, self.rows);
        let is_row = matches!(kind, LineKind::GridRow { .. });
        let belongs_to_another = kind == LineKind::Puzzle || (self.is_reported && !is_row);
        if self.is_open() && belongs_to_another {
            return self.close(row_format).into_iter().chain(self.take(line, text, row_format)).collect();
        }
        if !self.is_open() && !is_row {
            // A fragment may be a whole puzzle that was cut short, whose sender is waiting, or a mistyped first row.
            *self = Self { rows: (kind == LineKind::Fragment).into(), is_reported: true, ..Self::default() };
            return vec![Found { line, text: text.into(), puzzle: row_format.read_text(text) }];
        }
        if !self.is_open() {
            *self = Self { first_line: line, ..Self::default() };
        }
        self.text.extend([text, "\n"]);
        self.rows += 1;
        self.is_ragged |= !is_row;
        if self.rows == row_format.height() {
            self.close(row_format).into_iter().collect()
        } else {
            Vec::new()
        }
    }

    pub fn close<S: RowFormat>(&mut self, row_format: &mut S) -> Option<Found<S::Puzzle>> {
        let grid = Some(std::mem::take(self)).filter(|grid| grid.is_open() && !grid.is_reported)?;
        let puzzle = match grid.is_ragged {
            true => Err(Failure::input("the lines of this grid do not all have one value for each column")),
            false => row_format.read_text(&grid.text),
        };
        Some(Found { line: grid.first_line, text: grid.text, puzzle })
    }
}
