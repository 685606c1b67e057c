//! What the reader gives for each puzzle of a file.

use std::num::NonZeroU64;

use crate::common::failure::Failure;

/// The columns that a row stands under.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Columns {
    /// How many hold the puzzle's values.
    pub values: u32,
    pub id: bool,
    pub name: bool,
    pub answer: bool,
}

/// The cells of a row that are not the puzzle, where the header has such columns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    pub id: Option<String>,
    pub name: Option<String>,
    pub answer: Option<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Row<P> {
    /// The line that the row starts on, counting from 1. A single query has none.
    pub line: Option<NonZeroU64>,
    pub puzzle: Result<P, Failure>,
    pub columns: Columns,
    pub extras: Option<Box<Extras>>,
}
