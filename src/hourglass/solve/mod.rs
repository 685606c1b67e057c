//! Solves a puzzle with no table: two glasses by the sweep in [`pair`], and more glasses or huge ones by
//! [`search`]. [`plain`] is an independent reference for checking the sweep.

pub mod pair;
pub mod plain;
pub mod search;
