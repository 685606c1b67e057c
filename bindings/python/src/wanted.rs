//! What to pick, for either family.

use puztab::Draw;
use pyo3::prelude::*;

#[derive(FromPyObject)]
pub struct Wanted {
    shortest: u64,
    longest: u64,
    count: usize,
    seed: u64,
    unique: bool,
    distinct: bool,
    target: Option<u64>,
    no_trivial: bool,
}

impl From<Wanted> for Draw {
    fn from(wanted: Wanted) -> Self {
        let mut draw = Self::new(wanted.shortest..=wanted.longest, wanted.count, wanted.seed);
        draw.unique = wanted.unique;
        draw.distinct = wanted.distinct;
        draw.target = wanted.target;
        draw.no_trivial = wanted.no_trivial;
        draw
    }
}
