//! Reads puzzles as people type and save them. Bytes become [`lines`], lines become [`cells`],
//! and [`rows`] turns those into puzzles with the help of a family's [`Shape`].

mod block;
mod cells;
mod header;
mod lines;
mod minutes;
mod row;
mod rows;
mod state;
#[cfg(test)]
mod tests;

pub use lines::{Lines, take_line};
pub use minutes::{Minutes, minutes};
pub use row::{Columns, Extras, Row};
pub use rows::{Place, Rows};
pub use state::{Notation, States, unambiguous};

use crate::common::failure::Failure;

/// What a line of a file with no header holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// A puzzle, or a try at one.
    Whole,
    /// One of this many lines of a grid.
    GridRow(usize),
    /// Too little for a puzzle, and the wrong amount for a row of its grid.
    Fragment,
}

/// The columns that a header gives a puzzle's values, in the puzzle's order.
#[derive(Debug, PartialEq, Eq)]
pub enum Match {
    /// The header names them all.
    Complete(Vec<usize>),
    /// The header names them in a way that could be read two ways.
    Ambiguous(String),
    /// The header names some or none, and those stand where they would with no header.
    InOrder,
    /// The header names only some, and they cannot be taken in order.
    Incomplete,
}

/// How one family's puzzles are written.
pub trait Shape: Clone + Send {
    type Puzzle;

    /// The usual row, of plain numbers and one kind of separator, read quickly. It is what
    /// [`Self::read_text`] gives, or `None`.
    fn read_plain(&mut self, line: &[u8]) -> Option<Self::Puzzle>;

    /// A puzzle from a row with no header, or from the lines of a grid.
    fn read_text(&mut self, text: &str) -> Result<Self::Puzzle, Failure>;

    /// A puzzle from the cells of the columns that [`Self::match_header`] chose.
    fn read_cells(&mut self, cells: &[&str]) -> Result<Self::Puzzle, Failure>;

    /// `names` are lower case, with only letters and digits; empty for a column that is spoken for.
    fn match_header(&self, names: &[String]) -> Match;

    /// The names of the columns that a header needs, for messages.
    fn column_names(&self) -> &'static str;

    /// The number of values in a row with no header.
    fn width(&self) -> usize;

    fn extent(&self, _line: &str) -> Extent {
        Extent::Whole
    }
}
