//! Dial puzzles to print, with their rules in words.

use super::{Form, Solver, State, render};
use crate::Report;
use crate::error::Result;
use crate::render::worksheet::{self, Exercise, Setter};
use crate::text::counted;

impl Solver {
    /// One HTML file to print: the states unsolved, and then their answers on pages of their own.
    pub fn worksheet(&mut self, states: &[State]) -> Result<String> {
        self.worksheet_pieces(states).collect()
    }

    /// The same a piece at a time, for a file too long to hold.
    pub fn worksheet_pieces<'a>(&'a mut self, states: &'a [State]) -> impl Iterator<Item = Result<String>> {
        let head = worksheet::head(self.definition().name(), &self.definition().rules_in_words());
        let meter = self.probe.meter();
        worksheet::pieces(self, states, head, meter)
    }
}

impl Setter for Solver {
    type Puzzle = State;

    fn exercise(&mut self, state: &State) -> Result<Exercise> {
        let task = match self.solve(state)?.length() {
            Some(length) => format!("Solve it in {}.", counted(length, "move")),
            None => "Can it be solved?".into(),
        };
        Ok(Exercise { task, picture: render::picture::unsolved(self.definition(), state) })
    }

    fn answer(&mut self, state: &State) -> Result<String> {
        let report = self.report(state, None, Form::Moves)?;
        Ok(if report.answer().length() == Some(0) {
            "It is solved as it stands.".into()
        } else {
            report.text()
        })
    }
}
