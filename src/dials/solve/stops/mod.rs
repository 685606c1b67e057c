//! Solves dials with stops, where the sequence of the plays can matter.
//!
//! [`counters`] is for dials that only turn one way, and [`run_search`] for rules under which a run costs 1.
//! The solver answers other puzzles with stops from a table.

pub mod counters;
pub mod run_search;
