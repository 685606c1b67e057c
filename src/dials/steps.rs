//! An answer as steps to follow, for whatever shows it one step at a time.

use super::{Definition, Play, State};
use crate::error::{Error, Result};

/// A move that is played more often than this in a row is one step, and not a step for each play.
const LONGEST_UNFOLDED: u32 = 3;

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
}

impl Definition {
    /// The step of making `play` in `state`. It is an error if there is no such move, or a stop is in the way.
    pub fn make(&self, state: &State, play: Play) -> Result<Step> {
        self.check_state(state)?;
        if play.of_move >= self.move_names().len() {
            return Err(Error::input(format_args!(
                "{} has only {} moves",
                self.name(),
                self.move_names().len()
            )));
        }
        let mut after = state.clone();
        self.step(&mut after, play).map_err(Error::input)?;
        Ok(Step { play, word: self.word(play), sentence: self.sentence(play), after })
    }

    /// The steps of a solver's own `runs`, which meet no stop.
    pub(super) fn steps(&self, start: &State, runs: Vec<Play>) -> impl Iterator<Item = Step> + use<'_> {
        let unfold = |run: Play| {
            let is_one_step = self.rules().metric.is_flat() || run.times.unsigned_abs() > LONGEST_UNFOLDED;
            let each = if is_one_step { run.times } else { run.times.signum() };
            std::iter::repeat_n(Play { times: each, ..run }, (run.times / each) as usize)
        };
        runs.into_iter().flat_map(unfold).scan(start.clone(), |state, play| {
            self.make(state, play).ok().inspect(|step| state.clone_from(&step.after))
        })
    }
}
