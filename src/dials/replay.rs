//! Plays moves on a state, and says in an answer's own words which stop is in the way.

use super::rules::{Blocked, Definition, Play, State};
use crate::error::{Error, Result};
use crate::text::counted;

impl Definition {
    /// The state after each move in turn is played its count of times, backwards if that is negative.
    /// It is an error to pass a stop.
    pub fn play(&self, state: &State, counts: &[i32]) -> Result<State> {
        self.check_state(state)?;
        if counts.len() != self.move_count() {
            let counts = counted(counts.len(), "count");
            let moves = counted(self.move_count(), "move");
            return Err(Error::input(format_args!("the list has {counts} for {moves}")));
        }
        let mut after = state.clone();
        for (move_index, &times) in counts.iter().enumerate().filter(|(_, times)| **times != 0) {
            self.step(&mut after, Play { move_index, times }).map_err(Error::input)?;
        }
        Ok(after)
    }

    /// Makes a play that a player has chosen. Returns its cost, or why the rules forbid it.
    pub(crate) fn checked_step(&self, state: &mut State, play: Play) -> Result<u32, String> {
        if play.times < 0 && !self.rules.metric.is_reversible {
            return Err(format!("move {} cannot be played backwards", self.move_name(play.move_index)));
        }
        self.step(state, play).map(|()| self.rules.metric.price(play.times))
    }

    /// Makes one play, or says which stop is in its way.
    pub(crate) fn step(&self, state: &mut State, play: Play) -> Result<(), String> {
        self.rules.step(&mut state.0, play).map_err(|Blocked { dial }| {
            format!("move {} would take dial {} past its stop", self.word(play), self.dial_name(dial))
        })
    }
}
