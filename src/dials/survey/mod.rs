//! Questions about all the states of a puzzle: `stats`, `pick` and `explain`.

mod every_state;
pub mod explain;
mod pick;
mod stats;
