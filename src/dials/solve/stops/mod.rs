//! Solves dials with stops, where the sequence of the plays can matter.

pub mod counters;
pub mod run_search;
