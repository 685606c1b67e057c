//! The states of one dial puzzle.

mod shape;

use std::sync::Arc;

use puztab::dials::{Definition, Form, Notation, Report, Solver, State, StateText};
use puztab::{Attempt, Draw, Error, Picked, Report as _, Stats, Tables};
use serde::Serialize;

use super::{Family, Surveyed};
use crate::output::Records;

#[derive(Clone)]
pub struct States {
    pub definition: Arc<Definition>,
    pub text: StateText,
    pub writing: Writing,
}

/// How the answers are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Writing {
    Moves,
    Counts,
    Runs,
    Wca,
}

impl States {
    pub fn new(definition: Definition, notation: Option<Notation>) -> Result<Self, Error> {
        Ok(Self {
            text: StateText::new(&definition, notation)?,
            definition: definition.into(),
            writing: Writing::Moves,
        })
    }
}

impl Family for States {
    type Solver = Solver;
    type Report<'a> = Report<'a>;
    const SOLUTION_COLUMNS: &[&str] = &["length", "moves"];

    fn solver(&self, tables: &Tables) -> Solver {
        Solver::new(tables, (*self.definition).clone())
    }

    #[inline(always)]
    fn ask<'a>(
        &self,
        solver: &'a mut Solver,
        state: &'a State,
        attempt: Option<Attempt>,
    ) -> Result<Report<'a>, Error> {
        let form = if self.writing == Writing::Counts { Form::Counts } else { Form::Moves };
        // A report is large, so it is changed in place and not copied.
        let mut outcome = solver.report(state, None, form);
        if let Ok(report) = &mut outcome {
            match self.writing {
                Writing::Runs => report.write_runs(),
                Writing::Wca => report.write_wca()?,
                Writing::Moves | Writing::Counts => {}
            }
            attempt.into_iter().for_each(|attempt| report.judge(attempt));
        }
        outcome
    }

    fn take_fallback(solver: &mut Solver) -> Option<Error> {
        solver.take_fallback()
    }

    fn question<'a>(&'a self, state: &'a State) -> impl Serialize {
        self.definition.question(state)
    }

    fn puzzle_columns(_: usize) -> Vec<String> {
        vec!["state".into()]
    }

    fn puzzle_cells(&self, state: &State, _: usize, records: &mut impl Records) {
        records.text(&self.text.write(state));
    }

    fn solutions(report: &Report) -> usize {
        report.answer().length().is_some().into()
    }

    fn solution_cells(report: &Report, _: usize, records: &mut impl Records) {
        records.number(report.answer().length().unwrap_or(0)).notation(|out| report.append_line(out));
    }
}

impl Surveyed for States {
    const UNIT: &str = "move";

    fn name(&self) -> &str {
        self.definition.name()
    }

    fn row(&self, state: &State) -> String {
        self.text.write(state)
    }

    fn stats(&self, solver: &mut Solver) -> Result<Stats<State>, Error> {
        solver.stats()
    }

    fn stats_object<'a>(&'a self, stats: &'a Stats<State>) -> impl Serialize {
        stats.report(&self.definition)
    }

    fn draw(&self, solver: &mut Solver, draw: &Draw) -> Result<Vec<Picked<State>>, Error> {
        solver.draw(draw)
    }

    fn worksheet<'a>(
        solver: &'a mut Solver,
        states: &'a [State],
    ) -> impl Iterator<Item = Result<String, Error>> {
        solver.worksheet_pieces(states)
    }
}
