//! A dial puzzle as people know it: rules, with names, a layout, symbols and a goal.

pub mod board;
pub mod changes;
pub mod file;
mod moves;
pub mod rules;
mod state;
pub mod state_text;
mod style;
mod symbols;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::limits;
use crate::remedy::Recipe;
use crate::text::counted;
use board::{Board, Cell, Grid, Press};
use rules::{Kind, Play, Rules};
pub use state::{Goal, State};
use symbols::Symbols;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Moves {
    /// One move for each cell of the board.
    Press(Press),
    /// For each move, its name and what it adds to each dial, as written.
    Listed { names: Vec<String>, turns: Vec<Vec<i64>> },
}

/// All that a definition says, in the form that is built into the binaries.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facts {
    pub name: String,
    pub about: Option<String>,
    pub example: Option<String>,
    pub note: Option<String>,
    pub positions: Vec<u16>,
    pub board: Option<Board>,
    pub symbols: Option<Symbols>,
    pub clock_notation: bool,
    /// `None` asks for all dials equal.
    pub goal: Option<Vec<u16>>,
    pub moves: Moves,
    pub reversible: bool,
    pub stops: bool,
    pub any_amount: bool,
}

impl Facts {
    fn new(name: String, positions: Vec<u16>, moves: Moves) -> Self {
        Self {
            name,
            about: None,
            example: None,
            note: None,
            goal: Some(vec![0; positions.len()]),
            positions,
            board: None,
            symbols: None,
            clock_notation: false,
            moves,
            reversible: false,
            stops: false,
            any_amount: false,
        }
    }

    /// Checks what no single key can show.
    fn check(&self) -> Result<()> {
        let most = self.positions.iter().copied().max().unwrap_or(0);
        if let Some(symbols) =
            self.symbols.as_ref().map(|symbols| symbols.all().len()).filter(|&symbols| symbols != most.into())
        {
            return Err(Error::input(format_args!(
                "{} cannot stand for {most} positions; give one for each",
                counted(symbols, "symbol")
            )));
        }
        if self.stops && self.any_amount {
            return Err(Error::input("dials with stops cannot have moves of any amount; choose one"));
        }
        Ok(())
    }

    fn rules(&self) -> Rules {
        let reduce = |turns: &Vec<i64>| {
            turns
                .iter()
                .zip(&self.positions)
                .map(|(turn, &positions)| turn.rem_euclid(positions.into()) as u16)
                .collect()
        };
        let turns: Vec<Vec<u16>> = match &self.moves {
            Moves::Press(press) => self.board.iter().flat_map(|board| press.turns(board)).collect(),
            Moves::Listed { turns, .. } => turns.iter().map(reduce).collect(),
        };
        // A turn as long as the dial can never be played past the stops, and nor can a longer one.
        let signed = |of_move: usize, dial: usize| match &self.moves {
            Moves::Press(_) => turns[of_move][dial].into(),
            Moves::Listed { turns, .. } => turns[of_move][dial]
                .clamp(-i64::from(self.positions[dial]), self.positions[dial].into())
                as i32,
        };
        let kind = if self.stops {
            let turns = (0..turns.len())
                .map(|of_move| (0..self.positions.len()).map(|dial| signed(of_move, dial)).collect());
            Kind::Stops { turns: turns.collect(), goal: self.goal.clone() }
        } else if self.any_amount {
            Kind::AnyAmount
        } else {
            Kind::Wrapping
        };
        Rules { positions: self.positions.clone(), turns, reversible: self.reversible, kind }
    }
}

/// A dial puzzle: moves that each add a fixed amount to each dial.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    pub(crate) facts: Facts,
    rules: Rules,
    move_names: Vec<String>,
    /// How this came from a built-in name or a file.
    recipe: Recipe,
}

pub(crate) fn uniform(values: &[u16]) -> Option<u16> {
    values.first().copied().filter(|first| values.iter().all(|value| value == first))
}

/// The positions of each dial, from one number for all or one for each.
fn checked_positions(listed: &[u64], dials: usize) -> Result<Vec<u16>> {
    if listed.len() != dials && listed.len() != 1 {
        return Err(Error::input(format_args!(
            "the positions are {} for {}",
            counted(listed.len(), "number"),
            counted(dials, "dial")
        )));
    }
    let checked = |&positions: &u64| match u16::try_from(positions) {
        Ok(0 | 1) => Err(Error::input(format_args!("a dial needs 2 or more positions, not {positions}"))),
        Ok(positions) if positions <= limits::POSITIONS => Ok(positions),
        _ => Err(Error::limit(format_args!(
            "{positions} positions are past the limit of {}",
            limits::POSITIONS
        ))),
    };
    listed.iter().cycle().take(dials).map(checked).collect()
}

impl Definition {
    pub(crate) fn new(facts: Facts, recipe: Recipe) -> Result<Self> {
        facts.check()?;
        let definition = Self::of_sound(facts, recipe);
        definition
            .facts
            .goal
            .iter()
            .try_for_each(|goal| definition.check_state(goal))
            .map_err(|error| error.at("the goal"))?;
        definition.rules.check().map(|()| definition)
    }

    /// The definition of facts that have been checked.
    pub(crate) fn of_sound(facts: Facts, recipe: Recipe) -> Self {
        let move_names = match &facts.moves {
            Moves::Press(_) => {
                facts.board.iter().flat_map(|board| &board.cells).map(Cell::to_string).collect()
            }
            Moves::Listed { names, .. } => names.clone(),
        };
        Self { rules: facts.rules(), move_names, facts, recipe }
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

    /// What the author should hear, if the definition could have been meant another way.
    pub fn note(&self) -> Option<&str> {
        self.facts.note.as_deref()
    }

    /// The number of positions of each dial.
    pub fn positions(&self) -> &[u16] {
        &self.facts.positions
    }

    /// The layout, if the dials fill a grid.
    pub fn grid(&self) -> Option<Grid> {
        self.facts
            .board
            .as_ref()
            .filter(|board| !board.has_holes())
            .map(|&Board { rows, columns, .. }| Grid { rows, columns })
    }

    /// Where each dial stands, if they form a grid or a board; or else nothing.
    pub fn cells(&self) -> &[Cell] {
        self.facts.board.as_ref().map_or(&[], |board| &board.cells)
    }

    /// Whether the moves are presses, one for each cell and in the same order.
    pub fn has_presses(&self) -> bool {
        matches!(self.facts.moves, Moves::Press(_))
    }

    /// Whether the dials are clocks, whose four positions may be typed as hours.
    pub fn has_clock_notation(&self) -> bool {
        self.facts.clock_notation
    }

    /// Whether no dial may pass either end, so that the order of moves matters.
    pub fn has_stops(&self) -> bool {
        self.facts.stops
    }

    /// Whether moves may be played backwards.
    pub fn is_reversible(&self) -> bool {
        self.facts.reversible
    }

    /// Whether playing one move any number of times costs 1.
    pub fn has_any_amount(&self) -> bool {
        self.facts.any_amount
    }

    /// Whether the board's rows are offset by half a cell, as a hexagon's are.
    pub fn is_staggered(&self) -> bool {
        self.facts.board.as_ref().is_some_and(|board| board.is_staggered)
    }

    /// What counts as solved.
    pub fn goal(&self) -> Goal {
        self.facts.goal.as_deref().map_or(Goal::Same, |goal| Goal::State(goal.into()))
    }

    /// The moves' names, in the order that counts of moves follow.
    pub fn move_names(&self) -> &[String] {
        &self.move_names
    }

    /// The dials that a move turns, given its place in the definition.
    pub fn turned_by(&self, of_move: usize) -> impl Iterator<Item = usize> {
        self.rules.turned_by(of_move)
    }

    /// The state after each move in turn is played its count of times, backwards if that is negative.
    /// It is an error to pass a stop.
    pub fn play(&self, state: &State, counts: &[i32]) -> Result<State> {
        self.check_state(state)?;
        if counts.len() != self.move_names.len() {
            let (counts, moves) = (counted(counts.len(), "count"), counted(self.move_names.len(), "move"));
            return Err(Error::input(format_args!("the list has {counts} for {moves}")));
        }
        let mut after = state.clone();
        for (of_move, &times) in counts.iter().enumerate().filter(|(_, times)| **times != 0) {
            self.step(&mut after, Play { of_move, times }).map_err(Error::input)?;
        }
        Ok(after)
    }

    /// Makes one play, or says which stop is in its way.
    pub(crate) fn step(&self, state: &mut State, play: Play) -> Result<(), String> {
        self.rules.step(&mut state.0, play).map_err(|dial| {
            let prime = if play.times < 0 { "'" } else { "" };
            format!(
                "move {}{prime} would take dial {} past its stop",
                self.move_names[play.of_move],
                self.dial_name(dial)
            )
        })
    }

    pub(crate) fn is_solved(&self, state: &[u16]) -> bool {
        self.facts.goal.as_ref().map_or_else(|| uniform(state).is_some(), |goal| goal == state)
    }

    /// `r1c2` on a board, and otherwise the dial's number from 1.
    pub(crate) fn dial_name(&self, dial: usize) -> String {
        self.cells().get(dial).map_or_else(|| (dial + 1).to_string(), Cell::to_string)
    }

    /// How a position is typed, unless in hours.
    pub(crate) fn symbol(&self, position: u16) -> String {
        let symbol = self.facts.symbols.as_ref().and_then(|symbols| symbols.all().get(usize::from(position)));
        symbol.cloned().unwrap_or_else(|| position.to_string())
    }

    /// Whether the dials are plain lights, off or on.
    pub(crate) fn has_lights(&self) -> bool {
        uniform(self.positions()) == Some(2) && self.facts.symbols.is_none()
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// A hash of all that decides answers.
    pub(crate) fn digest(&self) -> u64 {
        std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, (&self.rules, &self.facts.goal))
    }

    pub(crate) fn recipe(&self) -> Recipe {
        self.recipe.clone()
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
