//! Counting and drawing puzzles by optimal length, for any family that can number its puzzles.

mod census;
mod distribution;
mod draw;
mod least;
mod lottery;
mod random;

pub(crate) use census::{Census, HARDEST};
pub use distribution::Distribution;
pub(crate) use draw::check_count;
pub use draw::{Draw, Picked, Pool};
pub(crate) use lottery::{Lottery, Winner};
pub(crate) use random::{Dice, Random};

/// What a survey adds its puzzles to. It ignores their order, so threads cannot change a result.
pub(crate) trait Tally: Clone + Send + Sync {
    fn merge(self, other: Self) -> Self;
}
