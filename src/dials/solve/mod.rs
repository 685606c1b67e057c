//! Solves one state with no table.
//!
//! Where moves commute, [`linear`] finds some solution, [`search`] finds the cheapest, and [`decoder`] joins
//! the two. [`stops`] is for dials that do not wrap round. [`graph`] numbers the states, for tables too.

pub mod decoder;
pub mod graph;
pub mod linear;
pub mod search;
pub mod stops;
