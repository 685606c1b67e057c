//! Solves one state with no table.

pub mod decoder;
pub mod graph;
pub mod linear;
pub mod search;
pub mod stops;
