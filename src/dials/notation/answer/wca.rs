//! Answers to Rubik's Clock as cubers write them: `UR3+ ALL2- y2 U1+`.

use super::Reading;
use crate::dials::notation::cubers::{self, Reader, TURN_OVER};
use crate::dials::notation::script::Script;
use crate::dials::rules::rubiks_clock::{Clock, HOURS, PINS, Turn};
use crate::dials::rules::{Definition, Play, State};
use crate::dials::solve::linear::group::Group;
use crate::error::{Error, Result};
use crate::text::{joined, quoted};

impl Definition {
    /// The scramble that leaves Rubik's Clock in this state, in the form of a competition's. It is an error
    /// for any other puzzle.
    pub fn scramble(&self, state: &State) -> Result<String> {
        self.clock()?;
        self.check_state(state)?;
        // It ends with the front towards the player, so it begins on the back. Corners are set only once.
        let [corners, sides, all] = [&PINS[..4], &PINS[4..8], &PINS[PINS.len() - 1..]];
        let on_face = |is_on_back| move |pins| Turn { is_on_back, pins, hours: 1 };
        let back = [corners, sides, all].concat().into_iter().map(on_face(true));
        let front = [sides, all].concat().into_iter().map(on_face(false));
        let turns = Vec::from_iter(back.chain(front));
        let amounts = Vec::from_iter(turns.iter().map(|turn| turn.amounts()));
        let undoing = Group::new(self.positions(), &amounts).solve(state);
        let undoing = undoing.ok_or_else(|| Error::input("no scramble leaves this state"))?;
        let done = turns.iter().zip(undoing).map(|(turn, hours)| turn.by(HOURS - hours as i32));
        let (back, front): (Vec<Turn>, Vec<Turn>) = done.partition(|turn| turn.is_on_back);
        let words = |turns: Vec<Turn>| joined(turns.into_iter().map(Turn::word), " ");
        Ok(format!("{} {TURN_OVER} {}", words(back), words(front)))
    }
}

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

/// The same, taking only words that [`line`] could write.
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
