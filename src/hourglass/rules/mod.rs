//! What an hourglass puzzle is: glasses, sand, plans, and what it takes for a plan to be valid.

pub mod plan;
mod puzzle;
pub mod replay;
pub mod sand;

pub use plan::{Plan, Run};
pub use puzzle::{Cost, Glasses, Options, Prefer, Puzzle};
pub use sand::Flip;
