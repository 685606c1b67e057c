//! Makes a [`Definition`](crate::dials::Definition): from a file, a built-in name or typed moves, and with changes.

mod built_in;
pub mod changes;
pub mod custom;
pub mod description;
mod drawings;
pub mod file;
mod moves;
pub mod schema;
