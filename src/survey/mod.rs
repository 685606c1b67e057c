//! Counting and drawing puzzles by optimal length, for any family that can number its puzzles.
//!
//! A *survey* visits puzzles and adds each to a [`Tally`]. A `histogram` counts them, and becomes a
//! `distribution`. A `sampler` picks some for a `draw`, using `random` and `bottom_k`.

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

/// What a survey adds its puzzles to. Each thread fills a copy, and the copies are merged. The order of the
/// puzzles must not matter, so that threads cannot change a result.
pub(crate) trait Tally: Clone + Send + Sync {
    fn merge(self, other: Self) -> Self;
}
