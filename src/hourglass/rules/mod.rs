//! The rules: puzzles and options (`puzzle`), how sand moves (`sand`), plans (`plan`), the check that a
//! plan is valid (`replay`), and what times are counted in (`unit`).

pub mod plan;
mod puzzle;
pub mod replay;
pub mod sand;
mod unit;

pub use plan::{Plan, Run};
pub use puzzle::{Cost, Glasses, Options, Prefer, Puzzle};
pub use sand::Flip;
pub use unit::Unit;
