//! Shows puzzles and answers: sentences, steps, reports, pictures and worksheets.

mod drawing;
pub mod report;
mod rulebook;
pub mod steps;
mod worksheet;
