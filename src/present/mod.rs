//! Presentation that both families share: `report` is what a shell shows of an answer, `svg` draws pictures,
//! `bars` draws histograms, and `worksheet` lays out puzzles to print.

pub mod bars;
pub mod report;
pub mod svg;
pub mod worksheet;

/// The width of every sketch, which is a drawing for the terminal.
pub const COLUMNS: usize = 80;
