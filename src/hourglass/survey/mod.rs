//! Questions about many puzzles at once: `stats`, `pick` and `times`.

mod pick;
mod stats;
pub mod times;
