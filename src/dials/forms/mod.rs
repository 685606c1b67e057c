//! The forms in which an answer is written, and an attempt read. Each has a file, with both ways in it.

pub mod counts;
pub mod moves;

/// How an answer is written, and an attempt read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// The moves by name.
    #[default]
    Moves,
    /// How often each move is played, laid out as the board if each cell has a move. Not with stops.
    Counts,
}
