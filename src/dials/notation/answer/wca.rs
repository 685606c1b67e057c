//! Answers to Rubik's Clock as cubers write them: `UR3+ ALL2- y2 U1+`.

use super::Reading;
use crate::dials::notation::cubers::{self, Reader, TURN_OVER};
use crate::dials::notation::script::Script;
use crate::dials::rules::Play;
use crate::dials::rules::rubiks_clock::Clock;
use crate::text::quoted;

pub fn line(clock: &Clock, mut runs: Vec<Play>, script: Script) -> String {
    clock.sort(&mut runs);
    let (front, back) = runs.split_at(runs.partition_point(|&run| !clock.turn(run).is_on_back));
    let word = |&run: &Play| cubers::word(clock.turn(run), script);
    let turning_over = (!back.is_empty()).then(|| TURN_OVER.into());
    Vec::from_iter(front.iter().map(word).chain(turning_over).chain(back.iter().map(word))).join(" ")
}

pub fn read(clock: &Clock, attempt: &str) -> impl Iterator<Item = Reading> {
    let mut reader = Reader::default();
    cubers::words(attempt).map(move |word| Ok(reader.read(word)?.and_then(|turn| clock.play(turn))))
}

/// Reads an attempt, accepting only words that [`line()`] could write.
pub fn read_strictly(clock: &Clock, attempt: &str, script: Script) -> impl Iterator<Item = Reading> {
    let mut reader = Reader::default();
    attempt.split_whitespace().map(move |word| {
        let play = reader.read(word)?.and_then(|turn| clock.play(turn));
        match play.map(|play| cubers::word(clock.turn(play), script)) {
            Some(written) if written != word => Err(format!("{} is written {written}", quoted(word))),
            None if word != TURN_OVER => {
                Err(format!("{} is not a turn of 1+ to 6+ or 1- to 5-", quoted(word)))
            }
            _ => Ok(play),
        }
    })
}
