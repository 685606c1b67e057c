//! Reads batches as people type and save them. Bytes become [`lines`], and [`rows`] turns those into
//! puzzles with the help of a family's [`RowFormat`]. What a row means depends on the bytes alone.

mod answers;
pub mod cells;
mod count;
mod grids;
mod header;
pub mod json;
mod kept;
mod lines;
mod opening;
mod preamble;
mod rows;
mod schema;
mod source;
#[cfg(test)]
mod tests;

pub use answers::AnswerLines;
pub use kept::{Keeping, Kept, KeptNames};
pub use lines::{Lines, take_line};
pub use rows::{Place, Rows};
pub use schema::{Columns, Extras, Row, Schema};
pub use source::Source;

use puztab::dials::LineKind;

use crate::common::failure::Failure;

/// The columns that a header gives a puzzle's values, in the puzzle's order.
#[derive(Debug, PartialEq, Eq)]
pub enum Match {
    /// The header names them all.
    Complete(Vec<usize>),
    /// It names them by a word that a title may well have too.
    ByCommonWord(Vec<usize>),
    /// The header names them in a way that could be read two ways.
    Ambiguous(String),
    /// The header names some or none, and those stand where they would with no header.
    InOrder,
    /// The header names only some, and they cannot be taken in order.
    Incomplete,
}

/// How one family's puzzles are written.
pub trait RowFormat: Clone + Send + Sync {
    type Puzzle: Clone;
    /// The names of the columns that a header needs, for messages.
    const COLUMN_NAMES: &str;
    /// The keys that [`Self::read_json`] reads.
    const KEYS: &[&str];
    /// Whether a first line may give the number of puzzles.
    const MAY_BE_COUNTED: bool = false;

    /// The usual row or grid, of plain numbers and one kind of separator, read quickly. It is what
    /// [`Self::read_text`] gives, or `None`.
    fn read_plain(&mut self, line: &[u8]) -> Option<Self::Puzzle>;

    /// A puzzle from a row with no header, or from the lines of a grid.
    fn read_text(&mut self, text: &str) -> Result<Self::Puzzle, Failure>;

    /// A puzzle from the cells of the columns that [`Self::match_header`] chose.
    fn read_cells(&mut self, cells: &[&str]) -> Result<Self::Puzzle, Failure>;

    fn read_json(&mut self, line: &str) -> Result<Self::Puzzle, Failure>;

    /// What a puzzle's writer should hear, if it could have been meant another way.
    fn note_on(_puzzle: &Self::Puzzle) -> Option<&str> {
        None
    }

    /// The keys of an object that ask for other rules than the command's, and are not heeded.
    fn ignored_keys(&self, _line: &str, _puzzle: Option<&Self::Puzzle>) -> Vec<&'static str> {
        Vec::new()
    }

    /// Whether a line can be no title, even if it is no valid puzzle.
    fn is_surely_row(&self, _line: &str) -> bool {
        false
    }

    /// Whether a line is written as a row with no header is, be its values valid or not.
    fn has_row_form(&self, line: &str) -> bool;

    /// `names` are lower case, with only letters and digits; empty for a column that is spoken for.
    fn match_header(&self, names: &[String]) -> Match;

    /// The number of values in a row with no header.
    fn width(&self) -> usize;

    /// The number of values in this puzzle.
    fn width_of(&self, _puzzle: &Self::Puzzle) -> usize {
        self.width()
    }

    /// The lines that a puzzle takes when it is written as a grid.
    fn height(&self) -> usize {
        1
    }

    /// The values in a grid's first row.
    fn first_row_width(&self) -> usize {
        self.width()
    }

    /// Whether a line begins with a value, whatever that looks like.
    fn begins_with_symbol(&self, _line: &str) -> bool {
        false
    }

    fn before_comment<'a>(&self, line: &'a str) -> &'a str {
        puztab::text::before_comment(line)
    }

    /// What a line holds, where the next row of a grid would be this `row`.
    fn kind_of(&self, _line: &str, _row: usize) -> LineKind {
        LineKind::Puzzle
    }
}
