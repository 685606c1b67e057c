//! Shows puzzles and answers: sentences, steps, reports, pictures and worksheets.

mod drawing;
pub mod proof;
pub mod report;
mod rulebook;
mod scramble;
pub mod steps;
pub mod view;
mod wording;
mod worksheet;
