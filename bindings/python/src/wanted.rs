//! What to pick, for either family.

use puztab::{Draw, Pool};
use pyo3::prelude::*;

#[derive(FromPyObject)]
pub struct Wanted {
    /// The shortest and the longest.
    lengths: Option<[u64; 2]>,
    impossible: bool,
    count: usize,
    seed: u64,
    unique: bool,
    distinct: bool,
    target: Option<u64>,
    no_trivial: bool,
    no_setup: bool,
}

#[derive(FromPyObject)]
pub struct Sample {
    pub count: usize,
    pub seed: u64,
}

impl From<Wanted> for Draw {
    fn from(wanted: Wanted) -> Self {
        let Wanted { count, seed, .. } = wanted;
        let mut draw = match wanted.lengths {
            Some([shortest, longest]) => Self::new(shortest..=longest, count, seed),
            None if wanted.impossible => Self::from_pool(Pool::Impossible, count, seed),
            None => Self::from_pool(Pool::Solvable, count, seed),
        };
        draw.no_setup = wanted.no_setup;
        draw.unique = wanted.unique;
        draw.distinct = wanted.distinct;
        draw.target = wanted.target;
        draw.no_trivial = wanted.no_trivial;
        draw
    }
}
