//! Counting and drawing puzzles by optimal length, for any family that can number its puzzles.

mod bottom_k;
mod distribution;
mod draw;
mod histogram;
mod random;
mod sampler;

pub use distribution::Distribution;
pub(crate) use draw::check_count;
pub use draw::{Draw, Picked, Pool};
pub(crate) use histogram::{HARDEST, Histogram};
pub(crate) use random::{Rng, SplitMix64};
pub(crate) use sampler::{Sampled, Sampler};

/// What a survey adds its puzzles to. It ignores their order, so threads cannot change a result.
pub(crate) trait Tally: Clone + Send + Sync {
    fn merge(self, other: Self) -> Self;
}
