//! The dial family, whose puzzles are the states of one definition. `row_format` reads them, `columns` finds
//! them under a header, and `sizes` serves `--grid auto`.

mod columns;
mod row_format;
mod sizes;

use std::sync::Arc;

use puztab::dials::{Definition, Grid, Notation, Report, Script, State, StateText, Typed};
use puztab::{Attempt, Distribution, Draw, Error, Picked, Report as _, Tables};
use serde::Serialize;

use super::{Family, Sample, Surveyable};
use crate::common::bar::Bar;
use crate::common::failure::Failure;
use crate::common::puzzle::Unsized;
use crate::output::{Csv, json};
pub use row_format::no_rows;
use sizes::{Sizes, Solvers};

/// A dial puzzle's rules, with how its states are typed and its answers written.
#[derive(Clone)]
pub struct DialFamily {
    pub definition: Arc<Definition>,
    pub text: StateText,
    /// The notation of the answers. With `None`, each answer follows how its state was typed.
    pub script: Option<Script>,
    /// `Some` under `--grid auto`, where each state gives its own size.
    sizes: Option<Arc<Sizes>>,
}

/// A state, and under `--grid auto` the board of its size.
#[derive(Clone)]
pub struct SizedState {
    pub typed: Typed,
    pub board: Option<Arc<DialFamily>>,
}

impl From<Typed> for SizedState {
    #[inline]
    fn from(typed: Typed) -> Self {
        Self { typed, board: None }
    }
}

impl From<State> for SizedState {
    #[inline]
    fn from(state: State) -> Self {
        Typed::from(state).into()
    }
}

impl DialFamily {
    pub fn new(definition: Definition, notation: Option<Notation>) -> Result<Self, Error> {
        let text = StateText::new(&definition, notation)?;
        Ok(Self { text, definition: definition.into(), script: None, sizes: None })
    }

    pub fn of_any_size(puzzle: Unsized) -> Result<Self, Error> {
        let states = Self::new(puzzle.definition.clone(), puzzle.changes.notation)?;
        Ok(Self { sizes: Some(Sizes::new(puzzle).into()), ..states })
    }

    /// Under `--grid auto`, the board of the given size. Otherwise `None`, and `size` is not called.
    pub fn own_board(
        &self,
        size: impl FnOnce() -> Result<Grid, Failure>,
    ) -> Result<Option<Arc<Self>>, Failure> {
        self.sizes.as_ref().map(|sizes| Ok(sizes.board(size()?)?)).transpose()
    }

    fn board_of<'a>(&'a self, sized: &'a SizedState) -> &'a Self {
        sized.board.as_deref().unwrap_or(self)
    }
}

impl Family for DialFamily {
    type Solver = Solvers;
    type Report<'a> = Report<'a>;

    const SOLUTION_COLUMNS: &[&str] = &["length", "moves"];

    fn solver(&self, tables: &Tables) -> Solvers {
        Solvers::new(tables, &self.definition)
    }

    fn for_lookups(solvers: &Solvers) -> Solvers {
        solvers.for_lookups()
    }

    #[inline(always)]
    fn ask<'a>(
        &self,
        solvers: &'a mut Solvers,
        sized: &'a SizedState,
        attempt: Option<Attempt>,
    ) -> Result<Report<'a>, Error> {
        if let Some(board) = &sized.board {
            solvers.switch_to(&board.definition);
        }
        // A report is large, so it is changed in place: copying it makes a batch of Clocks 4% slower.
        let mut outcome = solvers.current.report_on(&sized.typed);
        if let Ok(report) = &mut outcome {
            self.script.map_or(Ok(()), |script| report.write_in(script))?;
            attempt.into_iter().for_each(|attempt| report.judge(attempt));
        }
        outcome
    }

    fn take_fallback(solvers: &mut Solvers) -> Option<Error> {
        solvers.current.take_fallback()
    }

    fn check_can_be_drawn(&self, sized: &SizedState) -> Result<(), Error> {
        self.board_of(sized).definition.check_is_small("a picture")
    }

    fn has_mixed_sizes(&self) -> bool {
        self.sizes.is_some()
    }

    fn own_size(sized: &SizedState) -> Option<Grid> {
        sized.board.as_ref()?.definition.grid()
    }

    fn question<'a>(&'a self, sized: &'a SizedState) -> impl Serialize {
        self.board_of(sized).definition.question(&sized.typed.state)
    }

    fn puzzle_columns(_: usize) -> Vec<String> {
        vec!["state".into()]
    }

    fn puzzle_cells(&self, sized: &SizedState, _: usize, csv: &mut Csv) {
        csv.text(&self.row(sized));
    }

    fn solutions(report: &Report) -> usize {
        report.answer().length().is_some().into()
    }

    fn solution_cells(report: &Report, _: usize, csv: &mut Csv) {
        csv.number(report.answer().length().unwrap_or(0)).notation(|out| report.append_line(out));
    }
}

impl Surveyable for DialFamily {
    type Drawn = State;

    const UNIT: &str = "move";

    fn name(&self) -> &str {
        self.definition.name()
    }

    fn watch(solvers: &mut Solvers, bar: &Bar) {
        solvers.current.watch(bar.watcher());
    }

    fn row(&self, SizedState { typed, board }: &SizedState) -> String {
        board
            .as_ref()
            .map_or_else(|| self.text.write(&typed.state), |board| board.text.write_rows(&typed.state))
    }

    fn scramble(&self, state: &State) -> Result<Option<String>, Error> {
        (self.script == Some(Script::Wca)).then(|| self.definition.scramble(state)).transpose()
    }

    fn stats(&self, solvers: &mut Solvers, sample: Option<Sample>) -> Result<Distribution<State>, Error> {
        match sample {
            Some(Sample { count, seed }) => solvers.current.sample(count, seed),
            None => solvers.current.distribution(),
        }
    }

    fn stats_object<'a>(&'a self, stats: &'a Distribution<State>) -> impl Serialize {
        stats.report(&self.definition, json::number)
    }

    fn draw(&self, solvers: &mut Solvers, draw: &Draw) -> Result<Vec<Picked<State>>, Error> {
        solvers.current.draw(draw)
    }
}
