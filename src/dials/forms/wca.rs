//! Answers to Rubik's Clock as cubers write them: `UR3+ ALL2- y2 U1+`.

use super::Reading;
use crate::dials::Play;
use crate::dials::definition::cubers::{self, Reader, TURN_OVER, Turn};
use crate::text::quoted;

/// The `runs` are in the definition's sequence, so those of the front come first.
pub fn line(runs: &[Play]) -> String {
    let (front, back) = runs.split_at(runs.partition_point(|&run| !Turn::of(run).is_on_back));
    let word = |&run: &Play| Turn::of(run).word();
    let turning_over = (!back.is_empty()).then(|| TURN_OVER.into());
    Vec::from_iter(front.iter().map(word).chain(turning_over).chain(back.iter().map(word))).join(" ")
}

pub fn read(attempt: &str) -> impl Iterator<Item = Reading> {
    let mut reader = Reader::default();
    cubers::words(attempt).map(move |word| reader.read(word))
}

/// The same, taking only words that [`line`] could write.
pub fn read_strictly(attempt: &str) -> impl Iterator<Item = Reading> {
    let mut reader = Reader::default();
    attempt.split_whitespace().map(move |word| {
        let play = reader.read(word)?;
        if play.map_or(TURN_OVER.into(), |play| Turn::of(play).word()) != word {
            return Err(format!("{} is not a turn of 1+ to 6+ or 1- to 5-", quoted(word)));
        }
        Ok(play)
    })
}
