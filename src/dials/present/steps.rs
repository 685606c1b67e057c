//! An answer as steps to follow, for whatever shows it one step at a time.

use crate::dials::rules::rubiks_clock::Turn;
use crate::dials::rules::{Definition, Play, State};
use crate::error::{Error, Result};

/// One thing to do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The move, and how often it is played.
    pub play: Play,
    /// As an answer writes it, such as `4'`.
    pub word: String,
    /// As an instruction, such as `press row 2, column 1`.
    pub sentence: String,
    /// The dials once it is done.
    pub after: State,
    /// What it is to a cuber, if the puzzle is Rubik's Clock.
    pub turn: Option<Turn>,
}

impl Definition {
    /// The step of making `play` in `state`. It is an error if there is no such move, or a stop is in the way.
    pub fn make(&self, state: &State, play: Play) -> Result<Step> {
        self.check_state(state)?;
        if play.move_index >= self.moves() {
            return Err(Error::input(format_args!("{} has only {} moves", self.name(), self.moves())));
        }
        let mut after = state.clone();
        self.step(&mut after, play).map_err(Error::input)?;
        let turn = self.clock.map(|clock| clock.turn(play));
        let sentence = turn.map_or_else(|| self.sentence(play, &after), Turn::sentence);
        Ok(Step { play, word: self.word(play), sentence, after, turn })
    }

    /// The steps of a solver's own plays, which meet no stop.
    pub(crate) fn steps(&self, start: &State, mut plays: Vec<Play>) -> impl Iterator<Item = Step> + use<'_> {
        if let Some(clock) = &self.clock {
            clock.sort(&mut plays);
        }
        let mut state = start.clone();
        let mut is_on_back = false;
        plays.into_iter().map_while(move |play| {
            let mut step = self.make(&state, play).ok()?;
            state.clone_from(&step.after);
            if let Some(turn) = step.turn.filter(|turn| turn.is_on_back != is_on_back) {
                is_on_back = turn.is_on_back;
                step.sentence.insert_str(0, "turn the puzzle over sideways, with 12 still on top; ");
            }
            Some(step)
        })
    }
}
