//! Breadth-first search over the move group, outwards from the goal: the states of each layer are
//! those one play further from it. Every dial table is built by it.
//!
//! A layer is held in one of two ways. As a [`bitset`], a play moves the whole layer at once, which
//! is far the faster for the few, wide layers of a large puzzle. As a [`queue`], each state is met
//! with the play that leads from it, which suits whole answers, stops, and very many thin layers.

pub mod bitset;
mod kernel;
pub mod queue;
#[cfg(test)]
mod tests;
