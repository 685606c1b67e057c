//! Dial puzzles to print, with their rules in words.

use super::{Form, Solver, State, render};
use crate::Report;
use crate::error::Result;
use crate::render::worksheet::{self, Exercise};
use crate::text::counted;

impl Solver {
    /// One HTML file to print: the states unsolved, and then their answers on pages of their own.
    pub fn worksheet(&mut self, states: &[State]) -> Result<String> {
        let mut exercises = Vec::new();
        for state in states {
            let picture = render::picture::unsolved(self.definition(), state);
            let report = self.report(state, None, Form::Moves)?;
            let task = report.answer().length().map_or("Can it be solved?".into(), |length| {
                format!("Solve it in {}.", counted(length, "move"))
            });
            let answer = if report.answer().length() == Some(0) {
                "It is solved as it stands.".into()
            } else {
                report.text()
            };
            exercises.push(Exercise { task, picture, answer });
        }
        Ok(worksheet::write(self.definition().name(), &self.definition().rules_in_words(), &exercises))
    }
}
