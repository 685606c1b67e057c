//! Makes a [`Definition`](crate::dials::Definition) from what a user gives.
//!
//! `description` is the shells' entry point. It starts from a `built_in` puzzle, a TOML `file` with the keys
//! of `schema`, or a `custom` list of moves, and then applies `changes`. `moves`, `edges` and `drawings` parse the
//! pieces that those share.

mod built_in;
pub mod changes;
pub mod custom;
pub mod description;
mod drawings;
pub mod edges;
pub mod file;
pub mod moves;
pub mod schema;
