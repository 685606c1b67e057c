//! Linear algebra modulo the dials' positions: whether a state can be solved, one solution, and how all differ.

pub mod chase;
pub mod classes;
pub mod echelon;
pub mod group;
pub mod modular;
mod packing;
pub mod system;
pub mod witness;
