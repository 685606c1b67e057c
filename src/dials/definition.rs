//! A dial puzzle as people know it: rules, with names, a layout and a goal.

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::rules::{Rules, check_size};
use crate::error::{Error, Result, shell_word};
use crate::limits;

/// Where each dial stands, row by row on a grid. A dial's positions count from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct State(pub(super) SmallVec<[u16; 28]>);

impl Deref for State {
    type Target = [u16];

    #[inline]
    fn deref(&self) -> &[u16] {
        &self.0
    }
}

impl From<&[u16]> for State {
    #[inline]
    fn from(values: &[u16]) -> Self {
        Self(SmallVec::from_slice(values))
    }
}

impl<const N: usize> From<[u16; N]> for State {
    fn from(values: [u16; N]) -> Self {
        values[..].into()
    }
}

impl FromIterator<u16> for State {
    #[inline]
    fn from_iter<I: IntoIterator<Item = u16>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

/// What counts as solved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// This state.
    State(State),
    /// All dials at one position, whichever.
    Same,
}

/// The layout of dials that stand in rows and columns. It displays as `5x5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub columns: usize,
}

impl Grid {
    pub(super) fn cells(self) -> Result<usize> {
        let cells = self.rows.saturating_mul(self.columns);
        check_size(cells, limits::DIALS, "dials").map_err(|error| error.at(format_args!("a {self} grid")))?;
        Ok(cells)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

/// A cell that a press turns, counted from the pressed cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offset {
    pub down: isize,
    pub right: isize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Press {
    pub offsets: Vec<Offset>,
    pub wrap: bool,
}

/// All that a definition file says, in the form that is built into the binaries.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facts {
    pub name: String,
    pub about: Option<String>,
    pub example: Option<String>,
    /// The width of the grid, if the dials form one.
    pub columns: Option<usize>,
    pub press: Option<Press>,
    pub clock_notation: bool,
    /// `None` asks for all dials equal.
    pub goal: Option<Vec<u16>>,
    pub move_names: Vec<String>,
    pub rules: Rules,
}

impl Facts {
    /// Makes the moves those of pressing each cell of `grid`.
    pub fn lay_presses(&mut self, press: Press, grid: Grid) {
        let reach = |from: usize, by: isize, size: usize| {
            let to = from as isize + by;
            (press.wrap || (0..size as isize).contains(&to)).then(|| to.rem_euclid(size as isize) as usize)
        };
        (self.move_names, self.rules.turns) = (0..grid.rows * grid.columns)
            .map(|cell| {
                let (row, column) = (cell / grid.columns, cell % grid.columns);
                let mut turns = vec![0; grid.rows * grid.columns];
                for offset in &press.offsets {
                    if let (Some(r), Some(c)) =
                        (reach(row, offset.down, grid.rows), reach(column, offset.right, grid.columns))
                    {
                        turns[r * grid.columns + c] = 1;
                    }
                }
                (format!("r{}c{}", row + 1, column + 1), turns)
            })
            .unzip();
        (self.columns, self.press) = (Some(grid.columns), Some(press));
    }
}

/// A dial puzzle: moves that commute, each adding a fixed amount to each dial.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    pub(crate) facts: Facts,
    /// The built-in name or the file that this came from.
    pub(super) origin: String,
    pub(super) resized: bool,
}

pub(super) fn uniform(values: &[u16]) -> Option<u16> {
    values.first().copied().filter(|first| values.iter().all(|value| value == first))
}

impl Definition {
    /// The same puzzle on another grid. Only a puzzle with a `press` pattern can be resized.
    pub fn with_grid(mut self, grid: Grid) -> Result<Self> {
        if self.grid() == Some(grid) {
            return Ok(self);
        }
        let fixed = |why| Error::input(format_args!("{} cannot be resized: {why}", self.name()));
        let press =
            self.facts.press.clone().ok_or_else(|| fixed("it has a list of moves, not a `press` pattern"))?;
        let positions = uniform(self.positions()).ok_or_else(|| fixed("its dials differ in positions"))?;
        let goal = self
            .facts
            .goal
            .as_deref()
            .map(|goal| uniform(goal).ok_or_else(|| fixed("its goal is a pattern")))
            .transpose()?;
        let cells = grid.cells()?;
        self.facts.rules.positions = vec![positions; cells];
        self.facts.goal = goal.map(|value| vec![value; cells]);
        self.facts.example = None;
        self.facts.lay_presses(press, grid);
        self.resized = true;
        self.rules().check()?;
        Ok(self)
    }

    /// The same puzzle with another goal. It shares the puzzle's table.
    pub fn with_goal(mut self, goal: Goal) -> Result<Self> {
        self.facts.goal = match goal {
            Goal::State(state) => self.check_state(&state).map(|()| Some(state.to_vec()))?,
            Goal::Same if uniform(self.positions()).is_some() => None,
            Goal::Same => {
                return Err(Error::input(
                    "the goal \"same\" needs dials with equal positions; give a state as the goal",
                ));
            }
        };
        Ok(self)
    }

    /// The puzzle's name.
    pub fn name(&self) -> &str {
        &self.facts.name
    }

    /// A line on the rules, if the definition gives one.
    pub fn about(&self) -> Option<&str> {
        self.facts.about.as_deref()
    }

    /// A state as it would be typed, if the definition gives one.
    pub fn example(&self) -> Option<&str> {
        self.facts.example.as_deref()
    }

    /// The number of positions of each dial.
    #[inline]
    pub fn positions(&self) -> &[u16] {
        &self.facts.rules.positions
    }

    /// The layout, if the dials form a grid.
    pub fn grid(&self) -> Option<Grid> {
        self.facts.columns.map(|columns| Grid { rows: self.positions().len() / columns, columns })
    }

    /// Whether the moves are presses, one for each cell of the grid and in the same order.
    pub fn has_presses(&self) -> bool {
        self.facts.press.is_some()
    }

    /// Whether the dials are clocks, whose four positions may be typed as hours.
    #[inline]
    pub fn has_clock_notation(&self) -> bool {
        self.facts.clock_notation
    }

    /// What counts as solved.
    pub fn goal(&self) -> Goal {
        self.facts.goal.as_deref().map_or(Goal::Same, |goal| Goal::State(goal.into()))
    }

    /// The moves' names, in the order that counts of moves follow.
    pub fn move_names(&self) -> &[String] {
        &self.facts.move_names
    }

    /// The state after each move is played its count of times, backwards if that is negative.
    pub fn play(&self, state: &State, counts: &[i32]) -> Result<State> {
        self.check_state(state)?;
        if counts.len() != self.move_names().len() {
            return Err(Error::input(format_args!(
                "{} counts were given for {} moves",
                counts.len(),
                self.move_names().len()
            )));
        }
        let mut after = state.clone();
        self.rules().play(&mut after.0, counts);
        Ok(after)
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.facts.rules
    }

    /// How `puzgen build` is told of this puzzle.
    pub(super) fn build_arguments(&self) -> String {
        let grid = self.grid().filter(|_| self.resized).map(|grid| format!(" --grid {grid}"));
        shell_word(&self.origin) + &grid.unwrap_or_default()
    }

    #[inline]
    pub(super) fn check_state(&self, state: &[u16]) -> Result<()> {
        let positions = self.positions();
        if state.len() != positions.len() {
            return Err(Error::input(format_args!(
                "{} values were given for {} dials",
                state.len(),
                positions.len()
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
