//! An answer as steps to follow, for whatever shows it one step at a time.

use serde::Serialize;

use crate::dials::notation::cubers;
use crate::dials::notation::script::Script;
use crate::dials::rules::rubiks_clock::Turn;
use crate::dials::rules::{Definition, Play, State};
use crate::error::{Error, Result};

/// One thing to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Step {
    /// The move, and how often it is played.
    #[serde(flatten)]
    pub play: Play,
    /// How many moves it counts as.
    pub cost: u32,
    /// As an answer writes it, such as `4'`.
    pub word: String,
    /// As an instruction, such as `press row 2, column 1`.
    pub sentence: String,
    /// The dials once it is done.
    pub after: State,
    /// What it is to a cuber, if the puzzle is Rubik's Clock.
    pub turn: Option<ClockTurn>,
}

/// A play of Rubik's Clock, as a cuber makes it. Corners are numbered 0 to 3: upper left, upper right,
/// lower left and lower right.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ClockTurn {
    /// Whether the back is towards the player.
    pub is_on_back: bool,
    /// Whether the pin at each corner is up, as seen from that side.
    pub pins_up: [bool; 4],
    /// The corner whose wheel is turned.
    pub wheel: usize,
    /// How far the wheel is turned: up to 6 clockwise, or up to 5 anticlockwise, which is negative.
    pub hours: i32,
    /// The turn in the cubers' notation, such as `UR3+`.
    pub word: String,
}

impl ClockTurn {
    pub(super) fn of(turn: Turn) -> Self {
        let Turn { is_on_back, hours, .. } = turn;
        let word = cubers::word(turn, Script::Wca);
        Self { is_on_back, pins_up: turn.pins_up(), wheel: turn.wheel(), hours, word }
    }
}

impl Definition {
    /// Makes `play` in `state`, and describes it. It is an error if there is no such move, or the rules
    /// forbid it.
    pub fn make(&self, state: &State, play: Play) -> Result<Step> {
        self.check_state(state)?;
        if play.move_index >= self.move_count() {
            return Err(Error::input(format_args!("{} has only {} moves", self.name(), self.move_count())));
        }
        let mut after = state.clone();
        let cost = self.checked_step(&mut after, play).map_err(Error::input)?;
        let turn = self.clock.map(|clock| clock.turn(play));
        let sentence = turn.map_or_else(|| self.sentence(play, &after), Turn::sentence);
        Ok(Step { play, cost, word: self.word(play), sentence, after, turn: turn.map(ClockTurn::of) })
    }

    /// The steps of an answer. The plays must come from a solver, since a blocked play silently ends the
    /// steps.
    pub(crate) fn steps(&self, start: &State, mut plays: Vec<Play>) -> impl Iterator<Item = Step> + use<'_> {
        if let Some(clock) = &self.clock {
            clock.sort(&mut plays);
        }
        let mut state = start.clone();
        let mut is_on_back = false;
        plays.into_iter().map_while(move |play| {
            let mut step = self.make(&state, play).ok()?;
            state.clone_from(&step.after);
            if let Some(turn) = step.turn.as_ref().filter(|turn| turn.is_on_back != is_on_back) {
                is_on_back = turn.is_on_back;
                step.sentence.insert_str(0, "turn the puzzle over sideways, with 12 still on top; ");
            }
            Some(step)
        })
    }
}
