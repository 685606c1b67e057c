//! Grades someone's moves by playing them and comparing their number with the best.

use std::borrow::Cow;

use super::forms::{counts, moves};
use super::{Answer, Definition, Form, Play, State};
use crate::error::Result;
use crate::outcome::{Grade, claims_no_answer, unwrapped};
use crate::text::{counted, digits, joined};

impl Answer {
    /// Grades `attempt`, moves or the word `impossible`, against this answer, which must be the one to
    /// `state` of `definition`, or that is an error.
    pub fn grade(&self, definition: &Definition, state: &State, attempt: &str) -> Result<Grade> {
        self.grade_as(Form::Moves, definition, state, attempt)
    }

    pub(super) fn grade_as(
        &self,
        form: Form,
        definition: &Definition,
        state: &State,
        attempt: &str,
    ) -> Result<Grade> {
        self.asked.check((definition.digest(), state))?;
        if let Some(overlong) = Grade::if_overlong(attempt) {
            return Ok(overlong);
        }
        let attempt = unwrapped(attempt);
        if claims_no_answer(attempt) && moves::find(definition, attempt).is_none() {
            return Ok(match self.length() {
                Some(best) => Grade::invalid(format!("it can be solved, in {}", counted(best, "move"))),
                None => Grade::optimal("the state cannot be solved"),
            });
        }
        let attempt = match as_typed(attempt) {
            Ok(attempt) => attempt,
            Err(lost) => return Ok(Grade::invalid(lost.to_string())),
        };
        let mut game = Game { definition, state: state.clone(), played: 0 };
        let ending = match form {
            Form::Moves => game.play_words(moves::read(definition, &attempt)),
            Form::Counts => game.play_counts(&attempt).map_err(Grade::invalid),
        };
        Ok(ending.err().unwrap_or_else(|| game.grade(self.length())))
    }
}

/// An attempt, as far as it has been played.
struct Game<'a> {
    definition: &'a Definition,
    state: State,
    /// What that has cost.
    played: u64,
}

impl Game<'_> {
    fn make(&mut self, play: Play) -> Result<(), String> {
        let metric = self.definition.rules().metric;
        if play.times < 0 && !metric.is_reversible {
            return Err(format!(
                "move {} cannot be played backwards",
                self.definition.move_names()[play.of_move]
            ));
        }
        self.definition.step(&mut self.state, play)?;
        self.played += u64::from(metric.price(play.times));
        Ok(())
    }

    fn play_words(&mut self, plays: impl Iterator<Item = Result<Play, String>>) -> Result<(), Grade> {
        for (step, play) in (1u64..).zip(plays) {
            let play = play.map_err(|why| Grade::invalid_at(step, why))?;
            self.make(play).map_err(|why| Grade::invalid_at(step, why))?;
            // A word is a move even if its amount is 0.
            self.played += u64::from(play.times == 0);
        }
        Ok(())
    }

    fn play_counts(&mut self, attempt: &str) -> Result<(), String> {
        let counts = counts::read(self.definition, attempt)?;
        counts.into_iter().enumerate().try_for_each(|(of_move, times)| self.make(Play { of_move, times }))
    }

    /// The grade of the finished attempt, where the optimal answer has the `best` length.
    fn grade(&self, best: Option<u64>) -> Grade {
        let moves = counted(self.played, "move");
        match best.filter(|_| self.definition.rules().goal.is_met_by(&self.state)) {
            Some(best) if self.played <= best => Grade::optimal(moves),
            Some(best) => {
                Grade::suboptimal(format!("{moves}: {} more than the best, {best}", self.played - best))
            }
            None => {
                let values = joined(self.state.iter().map(|&position| self.definition.symbol(position)), " ");
                Grade::invalid(format!("after {moves} the dials read {values}, which is not the goal"))
            }
        }
    }
}

/// The digits that a spreadsheet has rewritten as `4.589E+03`, or any other attempt as it stands.
fn as_typed(attempt: &str) -> Result<Cow<'_, str>> {
    let is_rewritten = attempt.contains("E+") && attempt.replace(',', ".").parse::<f64>().is_ok();
    if is_rewritten { digits(attempt) } else { Ok(attempt.into()) }
}
