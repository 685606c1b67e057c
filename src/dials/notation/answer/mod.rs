//! The forms in which an answer is written, and an attempt read. Each has a file, with both ways in it.

pub mod counts;
pub mod moves;
pub mod wca;

use crate::dials::rules::Play;

/// What one word of an attempt plays, if anything; or what is wrong with it.
pub type Reading = Result<Option<Play>, String>;

/// The text that `append` writes.
pub fn appended(append: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut text = Vec::new();
    append(&mut text);
    String::from_utf8(text).unwrap_or_default()
}
