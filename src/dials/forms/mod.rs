//! The forms in which an answer is written, and an attempt read. Each has a file, with both ways in it.

pub mod counts;
pub mod moves;
pub mod wca;

use super::Play;

/// What one word of an attempt plays, if anything; or what is wrong with it.
pub type Reading = Result<Option<Play>, String>;

/// Every form, with those that came after [`Form`] was closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    Moves,
    /// The moves, with each run as one word.
    Runs,
    Counts,
    /// Rubik's Clock as cubers write it.
    Wca,
}

/// How an answer is written, and an attempt read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// The moves by name.
    #[default]
    Moves,
    /// How often each move is played, laid out as the board if each cell has a move. Not with stops.
    Counts,
}
