//! Linear algebra modulo the dials' positions: whether a state can be solved, one solution, and how all differ.
//!
//! [`system`] is the way in. It eliminates the moves as a [`group`], after a [`chase`] if the board is large,
//! and gives a [`witness`] for an impossible state and [`classes`] for the search. Elimination is in
//! [`echelon`], on the row arithmetic of [`modular`] and `packing`.

pub mod chase;
pub mod classes;
pub mod echelon;
pub mod group;
pub mod modular;
mod packing;
pub mod system;
pub mod witness;
