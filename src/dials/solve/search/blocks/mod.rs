//! The search by blocks, which is Fagin's threshold algorithm.
//!
//! The moves are split into disjoint *blocks*. A solution that is cheap in all is cheap in some block. So each
//! block's cheap counts are listed, and completed to whole solutions. Whatever has not been met then costs at
//! least the sum of what the blocks have left unlisted, which is a lower bound.
//!
//! [`information_sets`] are many blocks that each fix a solution, and prove short answers. [`quarters`] are four
//! blocks of which any two fix one, or nearly, and prove any answer.

pub mod information_sets;
pub mod quarters;
mod walk;
