//! Grades someone's moves by playing them and comparing their number with the best.

use std::borrow::Cow;

use super::answer::Answer;
use super::notation::answer::{Reading, counts, moves, wca};
use super::notation::cubers;
use super::notation::script::Script;
use super::rules::{Definition, Play, State};
use crate::attempt::AttemptText;
use crate::error::Result;
use crate::text::{counted, digits, joined};
use crate::{Attempt, Grade, Status, limits};

impl Answer {
    /// Grades an attempt against this answer, which must be the one to `state` of `definition`.
    pub(super) fn grade(
        &self,
        script: Script,
        definition: &Definition,
        state: &State,
        attempt: Attempt,
    ) -> Grade {
        let attempt = match attempt.bare() {
            Ok(bare) => bare,
            Err(invalid) => return invalid,
        };
        if attempt.claims_no_answer() && moves::Finder::new(definition).find(attempt.text).is_none() {
            return match self.length() {
                Some(best) => Grade::invalid(format!("it can be solved, in {}", counted(best, "move"))),
                None => attempt.grade_true_claim(Status::Impossible, "the state cannot be solved"),
            };
        }
        let mut game = Game { definition, state: state.clone(), played: 0 };
        game.play(script, attempt).err().unwrap_or_else(|| game.grade(self))
    }
}

/// An attempt, as far as it has been played.
struct Game<'a> {
    definition: &'a Definition,
    state: State,
    /// The cost of the moves played so far.
    played: u64,
}

impl Game<'_> {
    /// Plays the whole attempt. The error is the grade of an attempt that cannot be played to its end.
    fn play(&mut self, script: Script, AttemptText { text, is_strict }: AttemptText) -> Result<(), Grade> {
        let definition = self.definition;
        if is_strict {
            return match (script, &definition.clock) {
                (_, Some(clock)) if script.is_for_cubers() => {
                    self.play_words(wca::read_strictly(clock, text, script))
                }
                (Script::Counts, _) => counts::check_is_as_written(definition, text)
                    .and_then(|()| self.play_counts(text))
                    .map_err(Grade::invalid),
                _ => self.play_words(moves::read_strictly(definition, text, script == Script::Runs)),
            };
        }
        let text = &as_typed(text).map_err(|lost| Grade::invalid(lost.to_string()))?;
        match &definition.clock {
            _ if script == Script::Counts => self.play_counts(text).map_err(Grade::invalid),
            Some(clock) if cubers::is_used_in(text) => self.play_words(wca::read(clock, text)),
            _ => self.play_words(moves::read(definition, text)),
        }
    }

    /// Makes one play and adds its cost, or says why the rules forbid it.
    fn make(&mut self, play: Play) -> Result<(), String> {
        self.played += u64::from(self.definition.checked_step(&mut self.state, play)?);
        Ok(())
    }

    fn play_words(&mut self, words: impl Iterator<Item = Reading>) -> Result<(), Grade> {
        for (step, reading) in (1u64..).zip(words) {
            let Some(play) = reading.map_err(|why| Grade::invalid_at(step, why))? else { continue };
            self.make(play).map_err(|why| Grade::invalid_at(step, why))?;
            // A word such as `UR*0` turns nothing, but still costs a move.
            self.played += u64::from(play.times == 0);
        }
        Ok(())
    }

    fn play_counts(&mut self, attempt: &str) -> Result<(), String> {
        let counts = counts::read(self.definition, attempt)?;
        counts
            .into_iter()
            .enumerate()
            .try_for_each(|(move_index, times)| self.make(Play { move_index, times }))
    }

    /// Grades the finished attempt against the solver's `answer`.
    fn grade(&self, answer: &Answer) -> Grade {
        let (played, moves) = (self.played, counted(self.played, "move"));
        let Some(best) = answer.length().filter(|_| self.definition.rules().goal.is_met_by(&self.state))
        else {
            return Grade::invalid(format!("after {moves} {}", self.miss_in_words()));
        };
        let grade = match answer.lower_bound() {
            None if played <= best => Grade::optimal(moves),
            None => Grade::suboptimal(format!("{moves}: {} more than the best, {best}", played - best)),
            Some(bound) if played <= best => Grade::unproved(format!(
                "{moves}: no shorter answer was found within the search limit, and no answer has fewer than {bound}"
            )),
            Some(_) => Grade::suboptimal(format!(
                "{moves}: {} more than an answer that was found, {best}",
                played - best
            )),
        };
        grade.having_played(played)
    }

    /// Says how the goal was missed: by listing the dials, or if that is too long, by the first wrong one.
    fn miss_in_words(&self) -> String {
        let Self { definition, ref state, .. } = *self;
        let shown = state.iter().take(limits::MESSAGE_LENGTH);
        // Quarter turns would be misread by someone who thinks in hours, but hours are clear to all.
        let is_clocks = definition.has_clock_notation();
        let read = |position| {
            if is_clocks { format!("{}:00", definition.label(position)) } else { definition.symbol(position) }
        };
        let values = joined(shown.map(|&position| read(position)), " ");
        if values.len() < limits::MESSAGE_LENGTH / 2 {
            return format!("the dials read {values}, which is not the goal");
        }
        let wanted = |dial: usize| definition.rules().goal.state().map_or(state[0], |goal| goal[dial]);
        let mut wrong = (0..state.len()).filter(|&dial| state[dial] != wanted(dial));
        let first = wrong.next().unwrap_or(0);
        format!(
            "the goal is missed in {}: dial {} reads {}, not {}",
            counted(1 + wrong.count(), "place"),
            definition.dial_name(first),
            read(state[first]),
            read(wanted(first))
        )
    }
}

/// Restores the digits of an attempt that a spreadsheet has rewritten as `4.589E+03`. Any other attempt is
/// returned unchanged.
fn as_typed(attempt: &str) -> Result<Cow<'_, str>> {
    let is_rewritten = attempt.contains("E+") && attempt.replace(',', ".").parse::<f64>().is_ok();
    if is_rewritten { digits(attempt) } else { Ok(attempt.into()) }
}
