//! The forms of an answer: `moves` by name, `counts`, and `wca` for Rubik's Clock. Each file both writes
//! answers and reads attempts.

pub mod counts;
pub mod moves;
pub mod wca;

use crate::dials::rules::Play;

/// One word of an attempt: its play, `None` if it makes none (as `y2`), or what is wrong with it.
pub type Reading = Result<Option<Play>, String>;

/// Collects the bytes that `append` writes into a string.
pub fn appended(append: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut text = Vec::new();
    append(&mut text);
    String::from_utf8(text).unwrap_or_default()
}
