//! What the pictures of both families are drawn with.

pub mod bars;
pub mod report;
pub mod svg;
pub mod worksheet;

/// The width of every sketch, which is a drawing for the terminal.
pub const COLUMNS: usize = 80;
