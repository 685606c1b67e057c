//! Reads a batch as people type and save it. Text that fits one reading gets it, and text that fits two
//! puzzles is refused. What a row means depends on the bytes alone, and never on when they arrive.
//!
//! A `source` gives `lines`. The `opening` finds the `header` among the first of them, and any `count`. The
//! `reader` then splits each line into `cells`, or parses it as `json`, or gathers `grids` and `sized` boards
//! from several. Each way ends in a [`Record`] of named values, which a family's [`RowFormat`] reads. `remarks`
//! are no rows, and `passed_over` words the note on titles and unread columns.

mod answers;
pub mod cells;
mod count;
mod grids;
mod header;
pub mod json;
mod lines;
mod opening;
mod passed_over;
mod reader;
mod record;
mod remarks;
mod rename;
mod sized;
mod source;
#[cfg(test)]
mod tests;

pub use answers::AnswerLines;
pub use cells::Cell;
pub use header::{Header, Layout};
pub use reader::{Reader, Sink};
pub use record::Record;
pub use rename::Rename;
pub use sized::only_board;
pub use source::Source;

use puztab::dials::LineShape;
use puztab::text::before_comment;

use crate::common::decode::Encoding;
use crate::common::failure::Failure;

/// How one family's puzzles are written.
pub trait RowFormat: Sync {
    type Puzzle: Clone;
    /// What a thread keeps from row to row: its solvers, and what earlier rows have shown.
    type Workspace: Send + Sync;
    /// The names of the columns that give a row its own rules.
    const RULES: &[&str];
    /// What a header must name, and an example of `--rename`, for messages.
    const COLUMN_NAMES: [&str; 2];
    /// Whether a first line may give the number of puzzles.
    const MAY_BE_COUNTED: bool;

    /// The columns of a puzzle's values, in its order; `None` unless the header has them all. `names` are the
    /// `headings` after `--rename`, in lower-case letters and digits.
    fn value_columns(&self, names: &[String], headings: &[String]) -> Result<Option<Vec<usize>>, Failure>;

    /// Refuses a command that is no puzzle unless its rows bring rules.
    fn check_is_complete(&self) -> Result<(), Failure>;

    fn read(&self, record: Record, workspace: &mut Self::Workspace) -> Result<Self::Puzzle, Failure>;

    /// The usual row or grid, of plain numbers and one kind of separator, read quickly. It is what
    /// [`Self::read`] gives, or `None`.
    fn read_plain(&self, line: &[u8], workspace: &mut Self::Workspace) -> Option<Self::Puzzle>;

    /// What a line with no header is like, where this `row` of a grid is due next.
    fn shape_of(&self, line: &str, row: usize) -> LineShape;

    /// Whether a value may begin with `c`, which then starts no comment.
    fn is_symbol(&self, c: char) -> bool;

    /// The number of values in a row with no header.
    fn width(&self) -> usize;

    /// The lines that a puzzle takes when it is written as a grid.
    fn height(&self) -> usize;
}

/// Which of a row's own cells the output repeats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Repeated {
    #[default]
    Nothing,
    /// Its `name`, or else its `id`, on a worksheet.
    Label,
    IdAndName,
    /// All of them, for `--keep`.
    All,
}

/// How a batch is to be read.
#[derive(Default)]
pub struct Options {
    pub renames: Vec<Rename>,
    pub encoding: Encoding,
    pub has_size_lines: bool,
    pub repeated: Repeated,
}

/// A family's format together with the user's options: all that decides what a line means.
pub struct Dialect<'a, F> {
    pub format: &'a F,
    pub options: Options,
}

impl<F: RowFormat> Dialect<'_, F> {
    fn before_comment<'a>(&self, line: &'a str) -> &'a str {
        before_comment(line, |c| self.format.is_symbol(c))
    }

    fn shape_of(&self, line: &str, row: usize) -> LineShape {
        self.format.shape_of(self.before_comment(line), row)
    }
}

/// A line that is held for later.
#[derive(Clone)]
struct Line {
    number: u64,
    text: String,
}

/// A row that has been read.
pub struct Row<'a, P> {
    /// The line that the row starts on, counting from 1. For a single query it is 0.
    pub line: u64,
    pub record: Record<'a>,
    pub puzzle: Result<&'a P, &'a Failure>,
}
