//! Grids written over several lines, as judges write them. A grid ends with its last row, so blank
//! lines between grids are optional.

use puztab::dials::{Extent, Grid};

use super::{Line, RowFormat};
use crate::common::failure::Failure;

/// The text of one puzzle, which may have been gathered from several lines.
pub(super) struct Gathered {
    /// It has the number of the puzzle's first line.
    pub line: Line,
    /// The size that a line above it gave.
    pub size: Option<Grid>,
    /// What is wrong with its lines, whatever they hold.
    pub fault: Option<Failure>,
}

pub(super) fn ragged() -> Failure {
    Failure::input("the lines of this grid do not all have one value for each column")
}

/// The lines of a grid so far.
#[derive(Default)]
pub(super) struct GridLines {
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

    /// Takes a line with no header over it, and gives the puzzles that it completes.
    pub fn take(&mut self, number: u64, text: &str, format: &impl RowFormat) -> Vec<Gathered> {
        let extent =
            if format.height() == 1 { Extent::Whole } else { format.shape_of(text, self.rows).extent };
        let is_row = extent == Extent::GridRow;
        if self.is_open() && (extent == Extent::Whole || (self.is_reported && !is_row)) {
            return self.close().into_iter().chain(self.take(number, text, format)).collect();
        }
        if !self.is_open() && !is_row {
            // A fragment may be a whole puzzle that was cut short, whose sender is waiting, or a mistyped first row.
            *self = Self { rows: (extent == Extent::Fragment).into(), is_reported: true, ..Self::default() };
            return vec![Gathered { line: Line { number, text: text.into() }, size: None, fault: None }];
        }
        if !self.is_open() {
            *self = Self { first_line: number, ..Self::default() };
        }
        self.text.extend([text, "\n"]);
        self.rows += 1;
        self.is_ragged |= !is_row;
        if self.rows == format.height() { self.close().into_iter().collect() } else { Vec::new() }
    }

    pub fn close(&mut self) -> Option<Gathered> {
        let grid = Some(std::mem::take(self)).filter(|grid| grid.is_open() && !grid.is_reported)?;
        let line = Line { number: grid.first_line, text: grid.text };
        Some(Gathered { line, size: None, fault: grid.is_ragged.then(ragged) })
    }
}
