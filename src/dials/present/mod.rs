//! Shows puzzles and answers: sentences, steps, reports, pictures and worksheets.

mod drawing;
mod proof;
pub mod report;
mod rulebook;
mod scramble;
pub mod steps;
mod wording;
mod worksheet;
