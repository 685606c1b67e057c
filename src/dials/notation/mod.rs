//! Text to values and back. `definition`, `state` and `answer` each read one kind of text. `script` lists the
//! forms of an answer, `counting` decides what numbers count from, `names` names dials and moves,
//! and `cubers` is the notation of Rubik's Clock.

pub mod answer;
pub mod counting;
pub mod cubers;
pub mod definition;
mod names;
pub mod script;
pub mod state;
