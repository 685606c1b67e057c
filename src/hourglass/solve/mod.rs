//! Solves a puzzle with no table: two glasses by the sweep in [`pair`], and any others by [`search`].

pub mod pair;
pub mod plain;
pub mod search;
