//! Answers to Rubik's Clock as cubers write them: `UR3+ ALL2- y2 U1+`.

use super::Reading;
use crate::dials::notation::cubers::{self, Reader, TURN_OVER, Writer};
use crate::dials::notation::script::Script;
use crate::dials::rules::Play;
use crate::dials::rules::rubiks_clock::Clock;
use crate::text::{joined, quoted};

pub fn line(clock: &Clock, mut runs: Vec<Play>, script: Script) -> String {
    clock.sort(&mut runs);
    let mut writer = Writer::new(script);
    joined(runs.into_iter().map(|run| writer.write(clock.turn(run))), " ")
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
