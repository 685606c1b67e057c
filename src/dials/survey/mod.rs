//! Questions about all the states of a puzzle: `stats`, `pick` and `explain`.
//!
//! Each has a module of its name, and all three use `every_state` where they must go through every state.

mod every_state;
pub mod explain;
mod pick;
mod stats;
