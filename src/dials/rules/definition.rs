//! A dial puzzle as people know it: rules, with names, a layout, symbols and a goal.

use std::sync::Arc;

use super::Goal;
use super::rubiks_clock::Clock;
use super::{Board, Grid, Look, Moves, Rules, Spec};
use crate::error::{Error, Result};
use crate::remedy::BuildArgs;
use crate::text::counted;

/// A dial puzzle: moves that each add a fixed amount to each dial.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    /// Shared between clones, as `rules` is, because a large puzzle's spec and rules take megabytes.
    pub(crate) spec: Arc<Spec>,
    pub(crate) rules: Arc<Rules>,
    /// `Some` if the rules are those of Rubik's Clock.
    pub(crate) clock: Option<Clock>,
    look: Look,
    pub(crate) note: Option<String>,
    /// The build arguments that give this puzzle again: a built-in name or a file, and any changes to it.
    pub(crate) build_args: BuildArgs,
    pub(crate) stated: Stated,
}

/// The rules that were stated beside a puzzle's name or file. JSON output repeats them, so that it reads back
/// as the same puzzle. Their values are in the spec.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stated {
    pub grid: bool,
    pub cells: bool,
    pub edges: bool,
    /// The rows as they were drawn, or a pattern's name, which the spec does not keep.
    pub press: Option<Vec<String>>,
    pub positions: bool,
    pub symbols: bool,
    pub turns: bool,
    pub wrap: bool,
    pub reversible: bool,
    pub stops: bool,
    pub any_amount: bool,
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

    /// Makes a definition from a spec that is known to be valid, skipping the checks of `new`.
    pub(crate) fn of_checked(spec: Spec, build_args: BuildArgs) -> Self {
        let rules = spec.rules();
        let clock = Clock::of(&rules);
        Self {
            clock,
            look: Look::of(&spec, &rules, clock.is_some()),
            note: spec.note(&rules),
            rules: rules.into(),
            spec: spec.into(),
            build_args,
            stated: Stated::default(),
        }
    }

    pub(crate) fn spec_mut(&mut self) -> &mut Spec {
        Arc::make_mut(&mut self.spec)
    }

    /// Whether the puzzle has more than 1,024 dials or moves. It then has no table and no picture.
    pub(crate) fn is_large(&self) -> bool {
        self.rules.is_large()
    }

    /// Fails for a puzzle of more than 1,024 dials or moves. `purpose` says what was wanted, such as "a picture".
    pub fn check_is_small(&self, purpose: &str) -> Result<()> {
        self.rules.size().check_is_small(purpose)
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

    /// The definition's example of a typed state, if it has one.
    pub(crate) fn example(&self) -> Option<&str> {
        self.spec.example.as_deref()
    }

    /// A remark for the author, such as that a move turns nothing.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }

    /// What the puzzle looks like, which chooses its words and its pictures.
    pub fn look(&self) -> Look {
        self.look
    }

    /// Whether [`with_grid`](Self::with_grid) can resize the puzzle: it needs a press pattern and no holes.
    pub fn is_resizable(&self) -> bool {
        self.has_presses() && self.grid().is_some()
    }

    /// The number of positions of each dial.
    pub fn positions(&self) -> &[u16] {
        &self.spec.positions
    }

    /// The number of positions of the dial that has the most.
    pub(crate) fn most_positions(&self) -> u16 {
        self.positions().iter().copied().max().unwrap_or(0)
    }

    /// The layout, if the dials fill a grid.
    pub fn grid(&self) -> Option<Grid> {
        self.spec.grid()
    }

    /// Whether the moves are presses, one for each cell of a board and in the same order.
    pub(crate) fn has_presses(&self) -> bool {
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
    pub(crate) fn is_reversible(&self) -> bool {
        self.spec.reversible
    }

    /// Whether playing one move any number of times costs 1.
    pub fn has_any_amount(&self) -> bool {
        self.spec.any_amount
    }

    /// Whether the definition's key of this name is true: `wrap`, `reversible`, `stops` or `any_amount`.
    pub fn has_switch(&self, key: &str) -> bool {
        match key {
            "wrap" => matches!(&self.spec.moves, Moves::Press(press) if press.wraps()),
            "reversible" => self.is_reversible(),
            "stops" => self.has_stops(),
            "any_amount" => self.has_any_amount(),
            _ => false,
        }
    }

    /// Whether the board's rows are offset by half a cell, as a hexagon's are.
    pub(crate) fn is_staggered(&self) -> bool {
        self.spec.board.as_ref().is_some_and(|board| board.is_staggered)
    }

    /// What counts as solved.
    pub fn goal(&self) -> Goal {
        self.rules.goal.clone()
    }

    /// The names of the listed moves. Empty for presses, which are named after their cells or vertices.
    pub(crate) fn listed_names(&self) -> &[String] {
        match &self.spec.moves {
            Moves::Listed { names, .. } => names,
            Moves::Press(_) | Moves::Graph(_) => &[],
        }
    }

    /// The number of moves, and so of counts in an answer.
    pub fn move_count(&self) -> usize {
        self.rules.turns.len()
    }

    /// The board, if each of its cells has a move.
    pub(crate) fn pressed_board(&self) -> Option<&Board> {
        self.spec.board.as_ref().filter(|_| self.has_presses())
    }

    /// The dials that a move turns, given its place in the definition.
    pub(crate) fn turned_by(&self, move_index: usize) -> impl Iterator<Item = usize> {
        self.rules.turns.dials(move_index)
    }

    pub(crate) fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub(crate) fn build_args(&self) -> BuildArgs {
        self.build_args.clone()
    }

    /// Refuses anything but a position for each dial. Every lookup does this, so the test has no branch.
    #[inline]
    pub(crate) fn check_state(&self, state: &[u16]) -> Result<()> {
        let positions = self.positions();
        let fits = state
            .iter()
            .zip(positions)
            .fold(state.len() == positions.len(), |fits, (value, positions)| fits & (value < positions));
        if fits { Ok(()) } else { self.find_misfit(state) }
    }

    #[cold]
    fn find_misfit(&self, state: &[u16]) -> Result<()> {
        let positions = self.positions();
        if state.len() != positions.len() {
            return Err(Error::input(format_args!(
                "the state has {} for {}",
                counted(state.len(), "value"),
                counted(positions.len(), "dial")
            )));
        }
        match state.iter().zip(positions).position(|(value, positions)| value >= positions) {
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
