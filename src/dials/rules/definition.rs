//! A dial puzzle as people know it: rules, with names, a layout, symbols and a goal.

use std::sync::{Arc, OnceLock};

use super::rubiks_clock::Clock;
use super::spec::too_large_for;
use super::{Blocked, Board, Cell, Grid, Look, Moves, Play, Rules, Spec};
use super::{Goal, State};
use crate::error::{Error, Result};
use crate::remedy::BuildArgs;
use crate::text::counted;

/// A dial puzzle: moves that each add a fixed amount to each dial.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    /// A large board's take megabytes, so copies share them.
    pub(crate) spec: Arc<Spec>,
    pub(crate) rules: Arc<Rules>,
    /// It is there if the rules are those of Rubik's Clock.
    pub(crate) clock: Option<Clock>,
    look: Look,
    lists: Lists,
    pub(crate) note: Option<String>,
    /// How this came from a built-in name or a file.
    pub(crate) build_args: BuildArgs,
}

/// An entry for each cell of a board, made only if a caller asks for all at once.
#[derive(Clone, Debug, Default, Eq)]
struct Lists {
    cells: OnceLock<Vec<Cell>>,
    presses: OnceLock<Vec<String>>,
}

/// They follow from the board.
impl PartialEq for Lists {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Definition {
    pub(crate) fn new(spec: Spec, build_args: BuildArgs) -> Result<Self> {
        spec.check()?;
        let definition = Self::of_checked(spec, build_args);
        if let Some(goal) = definition.rules.goal.state() {
            definition.check_state(goal).map_err(|error| error.at("the goal"))?;
        }
        if !definition.is_large() {
            definition.rules.check()?;
        }
        Ok(definition)
    }

    /// The definition of facts that have been checked.
    pub(crate) fn of_checked(spec: Spec, build_args: BuildArgs) -> Self {
        let rules = spec.rules();
        let clock = Clock::of(&rules);
        Self {
            clock,
            look: Look::of(&spec, &rules, clock.is_some()),
            note: spec.note(&rules),
            lists: Lists::default(),
            rules: rules.into(),
            spec: spec.into(),
            build_args,
        }
    }

    pub(crate) fn spec_mut(&mut self) -> &mut Spec {
        Arc::make_mut(&mut self.spec)
    }

    /// Whether it has more than 1,024 dials. Such a board has no table and no picture.
    pub fn is_large(&self) -> bool {
        self.rules.is_large()
    }

    /// Refuses a large board something that it cannot have, such as "a picture".
    pub fn check_is_small(&self, purpose: &str) -> Result<()> {
        if self.is_large() { Err(too_large_for(purpose, self.positions().len())) } else { Ok(()) }
    }

    /// The same puzzle with each single play costing 1.
    pub(crate) fn charged_per_play(&self) -> Self {
        let mut build_args = self.build_args();
        build_args.settings.retain(|setting| setting.name != "any_amount");
        Self::of_checked(Spec { any_amount: false, ..Spec::clone(&self.spec) }, build_args)
    }

    /// The puzzle's name.
    pub fn name(&self) -> &str {
        &self.spec.name
    }

    /// A line on the rules, if the definition gives one.
    pub fn about(&self) -> Option<&str> {
        self.spec.about.as_deref()
    }

    /// A state as it would be typed, if the definition gives one.
    pub fn example(&self) -> Option<&str> {
        self.spec.example.as_deref()
    }

    /// What the author should hear, if the definition could have been meant another way.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }

    /// What the puzzle looks like, which chooses its words and its pictures.
    pub fn look(&self) -> Look {
        self.look
    }

    /// The number of positions of each dial.
    pub fn positions(&self) -> &[u16] {
        &self.spec.positions
    }

    /// The layout, if the dials fill a grid.
    pub fn grid(&self) -> Option<Grid> {
        self.spec.grid()
    }

    /// Where each dial stands, if they form a grid or a board; or else nothing.
    pub fn cells(&self) -> &[Cell] {
        self.lists.cells.get_or_init(|| self.spec.board.iter().flat_map(Board::cells).collect())
    }

    /// Whether the moves are presses, one for each cell and in the same order.
    pub fn has_presses(&self) -> bool {
        self.spec.has_presses()
    }

    /// Whether the dials are clocks, whose four positions may be typed as hours.
    pub fn has_clock_notation(&self) -> bool {
        self.spec.clock_notation
    }

    /// Whether no dial may pass either end, so that the order of moves matters.
    pub fn has_stops(&self) -> bool {
        self.spec.stops
    }

    /// Whether moves may be played backwards.
    pub fn is_reversible(&self) -> bool {
        self.spec.reversible
    }

    /// Whether playing one move any number of times costs 1.
    pub fn has_any_amount(&self) -> bool {
        self.spec.any_amount
    }

    /// Whether the board's rows are offset by half a cell, as a hexagon's are.
    pub fn is_staggered(&self) -> bool {
        self.spec.board.as_ref().is_some_and(|board| board.is_staggered)
    }

    /// What counts as solved.
    pub fn goal(&self) -> Goal {
        self.rules.goal.clone()
    }

    /// The moves' names, in the order that counts of moves follow.
    pub fn move_names(&self) -> &[String] {
        match &self.spec.moves {
            Moves::Listed { names, .. } => names,
            Moves::Press(_) => self.lists.presses.get_or_init(|| {
                self.spec.board.iter().flat_map(Board::cells).map(|cell| cell.to_string()).collect()
            }),
        }
    }

    pub(crate) fn moves(&self) -> usize {
        self.rules.turns.len()
    }

    /// The board, if each of its cells has a move.
    pub(crate) fn pressed_board(&self) -> Option<&Board> {
        self.spec.board.as_ref().filter(|_| self.has_presses())
    }

    /// The dials that a move turns, given its place in the definition.
    pub fn turned_by(&self, move_index: usize) -> impl Iterator<Item = usize> {
        self.rules.turned_by(move_index)
    }

    /// For each move, what it adds to each dial: with its sign where there are stops, and otherwise from 0 up.
    /// A [large](Self::is_large) board gives none; its presses add 1 to the dials that they [turn](Self::turned_by).
    pub fn turns(&self) -> Vec<Vec<i32>> {
        let move_index =
            |move_index| (0..self.positions().len()).map(|dial| self.rules.turn(move_index, dial)).collect();
        (0..self.moves()).take_while(|_| !self.is_large()).map(move_index).collect()
    }

    /// The state after each move in turn is played its count of times, backwards if that is negative.
    /// It is an error to pass a stop.
    pub fn play(&self, state: &State, counts: &[i32]) -> Result<State> {
        self.check_state(state)?;
        if counts.len() != self.moves() {
            let counts = counted(counts.len(), "count");
            let moves = counted(self.moves(), "move");
            return Err(Error::input(format_args!("the list has {counts} for {moves}")));
        }
        let mut after = state.clone();
        for (move_index, &times) in counts.iter().enumerate().filter(|(_, times)| **times != 0) {
            self.step(&mut after, Play { move_index, times }).map_err(Error::input)?;
        }
        Ok(after)
    }

    /// Makes one play, or says which stop is in its way.
    pub(crate) fn step(&self, state: &mut State, play: Play) -> Result<(), String> {
        self.rules.step(&mut state.0, play).map_err(|Blocked { dial }| {
            format!("move {} would take dial {} past its stop", self.word(play), self.dial_name(dial))
        })
    }

    pub(crate) fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub(crate) fn build_args(&self) -> BuildArgs {
        self.build_args.clone()
    }

    pub(crate) fn check_state(&self, state: &[u16]) -> Result<()> {
        let positions = self.positions();
        if state.len() != positions.len() {
            return Err(Error::input(format_args!(
                "the state has {} for {}",
                counted(state.len(), "value"),
                counted(positions.len(), "dial")
            )));
        }
        let is_past_end = |(value, positions): (&u16, &u16)| value >= positions;
        // With no early exit the loop runs in vectors.
        if !state.iter().zip(positions).fold(false, |any, dial| any | is_past_end(dial)) {
            return Ok(());
        }
        match state.iter().zip(positions).position(is_past_end) {
            Some(dial) => Err(Error::input(format_args!(
                "dial {} is at {}, but its positions are 0 to {}",
                dial + 1,
                state[dial],
                positions[dial] - 1
            ))),
            None => Ok(()),
        }
    }
}
