//! Shows puzzles and answers: instructions, reports, JSON, pictures and worksheets.

mod drawing;
pub mod instructions;
mod json;
pub mod report;
mod timeline;
mod worksheet;
