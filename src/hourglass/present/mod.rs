//! Shows puzzles and answers. `timeline` plays a plan out for `instructions` and `drawing`, and `json` gives
//! it as data. `report` gathers these for the shells, and `worksheet` prints riddles.

mod drawing;
pub mod instructions;
mod json;
pub mod report;
mod timeline;
mod worksheet;
