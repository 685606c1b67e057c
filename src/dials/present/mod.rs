//! Shows puzzles and answers.
//!
//! A shell gets a puzzle as a `view` and an answer as a `report`, which draws on `question`, `steps`, `proof`
//! and `drawing`. `worksheet` prints puzzles with their `rulebook`, and for Rubik's Clock a `scramble`. `wording`
//! has each game's own words.

mod drawing;
pub mod proof;
mod question;
pub mod report;
mod rulebook;
mod scramble;
pub mod steps;
pub mod view;
mod wording;
mod worksheet;
