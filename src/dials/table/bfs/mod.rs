//! Breadth-first search over the move group, outwards from the goal, which builds every dial table. A *layer*
//! is all the states at one distance from the goal.
//!
//! A layer is held in one of two ways. As a [`bitset`], a play moves the whole layer at once, in the vector
//! code of [`kernel`]; that is far faster for the few, wide layers of a large puzzle. As a [`queue`], each
//! state is found together with its first play, which suits whole answers, stops, and very many thin layers.

pub mod bitset;
mod kernel;
pub mod queue;
#[cfg(test)]
mod tests;
