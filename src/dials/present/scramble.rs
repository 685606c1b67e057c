//! A state of Rubik's Clock as the scramble that a competition would give for it.

use crate::dials::notation::cubers::{self, TURN_OVER};
use crate::dials::notation::script::Script;
use crate::dials::rules::rubiks_clock::{HOURS, PINS, Turn};
use crate::dials::rules::{Definition, State};
use crate::dials::solve::linear::group::Group;
use crate::error::{Error, Result};
use crate::text::joined;

impl Definition {
    /// The scramble that leaves Rubik's Clock in this state, in the form of a competition's. It is an error
    /// for any other puzzle.
    pub fn scramble(&self, state: &State) -> Result<String> {
        self.clock()?;
        self.check_state(state)?;
        // A scramble turns the Clock over once and ends facing the front, so it begins on the back. The faces
        // share their corners, so only the back needs the turns with one pin.
        let [corners, sides, all] = [&PINS[..4], &PINS[4..8], &PINS[PINS.len() - 1..]];
        let on_face = |is_on_back| move |pins| Turn { is_on_back, pins, hours: 1 };
        let back = [corners, sides, all].concat().into_iter().map(on_face(true));
        let front = [sides, all].concat().into_iter().map(on_face(false));
        let turns = Vec::from_iter(back.chain(front));
        let amounts = Vec::from_iter(turns.iter().map(|turn| turn.amounts()));
        // The scramble is the inverse of the counts that solve the state with these 14 turns.
        let undoing = Group::new(self.positions(), &amounts).solve(state);
        let undoing = undoing.ok_or_else(|| Error::input("no scramble leaves this state"))?;
        let done = turns.iter().zip(undoing).map(|(turn, hours)| turn.by(HOURS - hours as i32));
        let (back, front): (Vec<Turn>, Vec<Turn>) = done.partition(|turn| turn.is_on_back);
        let words =
            |turns: Vec<Turn>| joined(turns.into_iter().map(|turn| cubers::word(turn, Script::Wca)), " ");
        Ok(format!("{} {TURN_OVER} {}", words(back), words(front)))
    }
}
