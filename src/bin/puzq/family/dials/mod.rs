//! The dial family. Its puzzles are states, under the command's rules or a row's own.
//!
//! `row_format` reads a state with its rules, as it is `held` in the `columns` that a header names. `rules`
//! turns a row's cells into flags, and `sizing` adds the size that the state gives. `variant` makes the puzzle
//! that those describe, and `workspace` caches such puzzles with their solvers.

mod columns;
mod held;
mod row_format;
mod rules;
mod sizing;
mod variant;
mod workspace;

use std::borrow::Cow;
use std::sync::Arc;

use puztab::dials::{Definition, Goal, Notation, Report, Script, Solver, State, Typed};
use puztab::{Attempt, Distribution, Draw, Error, Picked, Report as _, Tables};
use serde::Serialize;

use super::{Family, Sample, Surveyable};
use crate::common::bar::Bar;
use crate::common::puzzle::RuleFlags;
use crate::input::Cell;
use crate::output::{Csv, json};
use variant::{Sizing, StateSize, Variant};
use workspace::{SearchOptions, Workspace};

/// A command's dial puzzle, with how its states are typed and its answers written.
pub struct DialFamily {
    /// The puzzle as it is named, with no flag applied. `None` for `custom`.
    named: Option<Definition>,
    flags: RuleFlags,
    notation: Option<Notation>,
    sizing: Sizing,
    /// The puzzle of a row that states no rules. Where states give the size, it only knows their symbols.
    base: Variant,
    /// The notation of the answers. With `None`, each answer follows how its state was typed.
    pub script: Option<Script>,
    pub search: SearchOptions,
}

/// A state, with whatever its row or its size has changed of the command's puzzle.
#[derive(Clone)]
pub struct Question {
    pub typed: Typed,
    /// `None` for the command's own puzzle.
    variant: Option<Arc<Variant>>,
    /// `None` for the variant's own goal.
    goal: Option<Goal>,
}

impl From<State> for Question {
    #[inline]
    fn from(state: State) -> Self {
        Self { typed: state.into(), variant: None, goal: None }
    }
}

impl DialFamily {
    fn variant_of<'a>(&'a self, question: &'a Question) -> &'a Variant {
        question.variant.as_deref().unwrap_or(&self.base)
    }

    /// The solver of a question, aimed at its goal; or with none, that of the command's own puzzle.
    #[inline(always)]
    pub fn solver<'a>(
        &self,
        workspace: &'a mut Workspace,
        question: Option<&Question>,
    ) -> Result<&'a mut Solver, Error> {
        let (variant, goal) =
            question.map_or((None, None), |question| (question.variant.as_ref(), question.goal.as_ref()));
        workspace.solver(&self.base, variant, goal)
    }
}

impl Family for DialFamily {
    type Report<'a> = Report<'a>;

    const SOLUTION_COLUMNS: &[&str] = &["length", "moves"];

    fn workspace(&self, tables: &Tables) -> Workspace {
        Workspace::new(tables, &self.base, self.search)
    }

    fn for_worker(workspace: &Workspace) -> Workspace {
        workspace.for_worker()
    }

    fn follow(workspace: &mut Workspace, worker: &Workspace) {
        workspace.earlier = worker.earlier.or(workspace.earlier);
    }

    #[inline(always)]
    fn ask<'a>(
        &self,
        workspace: &'a mut Workspace,
        question: &'a Question,
        attempt: Option<Attempt>,
    ) -> Result<Report<'a>, Error> {
        // A report is large, so it is changed in place: copying it makes a batch of Clocks 4% slower.
        let solver = self.solver(workspace, Some(question))?;
        let mut outcome = match attempt {
            Some(_) => solver.report_to_judge(&question.typed),
            None => solver.report_on(&question.typed),
        };
        if let Ok(report) = &mut outcome {
            self.script.map_or(Ok(()), |script| report.write_in(script))?;
            attempt.into_iter().for_each(|attempt| report.judge(attempt));
        }
        outcome
    }

    fn take_fallback(workspace: &mut Workspace) -> Option<Error> {
        workspace.take_fallback()
    }

    fn gives_unproved(&self) -> bool {
        self.search.is_best_effort
    }

    fn check_can_be_drawn(&self, question: &Question) -> Result<(), Error> {
        self.variant_of(question).definition.check_is_small("a picture")
    }

    fn question<'a>(&'a self, question: &'a Question) -> impl Serialize {
        self.variant_of(question).definition.question(&question.typed.state, question.goal.as_ref())
    }

    fn puzzle_columns(_: usize) -> Vec<String> {
        vec!["state".into()]
    }

    fn puzzle_cells(&self, question: &Question, _: usize, csv: &mut Csv) {
        csv.text(&self.row(question));
    }

    fn rule_cell<'a>(&self, question: &Question, rule: &str, cell: &'a Cell) -> Cow<'a, str> {
        let variant = self.variant_of(question);
        // What a list or a goal of all 3s means may rest on other rows, or on the state as it was typed.
        let is_all_threes = || !cell.text().is_empty() && !cell.text().contains(|c| "012456789".contains(c));
        let is_in_context =
            cell.list().is_some() || (variant.definition.has_clock_notation() && is_all_threes());
        match (rule, question.goal.as_ref().unwrap_or(&variant.goal)) {
            ("goal", Goal::State(goal)) if is_in_context => variant.text.write(goal).into(),
            ("edges", _) if cell.list().is_some() || !cell.text().is_empty() => {
                variant.definition.typed_edges().unwrap_or_default().into()
            }
            _ => rules::flag_text(rule, cell).unwrap_or(cell.text().into()),
        }
    }

    fn solutions(report: &Report) -> usize {
        report.length().is_some().into()
    }

    fn solution_cells(report: &Report, _: usize, csv: &mut Csv) {
        csv.number(report.length().unwrap_or(0)).notation(|out| report.append_line(out));
    }
}

impl Surveyable for DialFamily {
    type Drawn = State;

    const UNIT: &str = "move";

    fn name(&self) -> &str {
        self.base.definition.name()
    }

    fn watch(workspace: &mut Workspace, bar: &Bar) {
        workspace.base.watch(bar.watcher());
    }

    fn pose(&self, state: State) -> Question {
        state.into()
    }

    fn row(&self, question: &Question) -> String {
        let (variant, state) = (self.variant_of(question), &question.typed.state);
        if matches!(variant.key.size, StateSize::Grid(_)) || self.sizing == Sizing::ByRows {
            variant.text.write_rows(state)
        } else {
            variant.text.write(state)
        }
    }

    fn scramble(&self, state: &State) -> Result<Option<String>, Error> {
        (self.script == Some(Script::Wca)).then(|| self.base.definition.scramble(state)).transpose()
    }

    fn stats(&self, workspace: &mut Workspace, sample: Option<Sample>) -> Result<Distribution<State>, Error> {
        match sample {
            Some(Sample { count, seed }) => workspace.base.sample(count, seed),
            None => workspace.base.distribution(),
        }
    }

    fn stats_object<'a>(&'a self, stats: &'a Distribution<State>) -> impl Serialize {
        stats.report(&self.base.definition, json::number)
    }

    fn draw(&self, workspace: &mut Workspace, draw: &Draw) -> Result<Vec<Picked<State>>, Error> {
        workspace.base.draw(draw)
    }
}
