//! Text to values and back: definitions, states, scrambles and answers.

pub mod answer;
pub mod cubers;
pub mod definition;
mod names;
pub mod script;
pub mod state;
