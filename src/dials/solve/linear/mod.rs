//! Linear algebra modulo the dials' positions: whether a state can be solved, one solution, and how all differ.
//!
//! [`system`] is the way in. It eliminates the moves as a [`group`]. A [`sparse`] puzzle is first
//! made small by a [`chase`] and perhaps by `peeling`. An impossible state gets a [`witness`].
//!
//! For the search, the moves are sorted into [`classes`] by how the `quiet` patterns play them, and the classes
//! into parts that each have a [`null_space`]. Elimination is in [`echelon`], on the row arithmetic of [`modular`]
//! and `packing`.

pub mod chase;
pub mod classes;
pub mod echelon;
pub mod group;
pub mod islands;
pub mod modular;
pub mod null_space;
mod packing;
mod peeling;
mod quiet;
pub mod sparse;
pub mod system;
pub mod witness;
