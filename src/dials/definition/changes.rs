//! Puzzles that are varied, or made from their moves alone, with no file.

use std::sync::Arc;

use serde::Deserialize;

use super::board::Board;
use super::facts::{Facts, Moves, checked_positions};
use super::hours::Notation;
use super::moves::{self, Counting, Written};
use super::press::Press;
use super::rules::check_size;
use super::state_text::StateText;
use super::symbols::Symbols;
use super::{Definition, Goal, Grid, uniform};
use crate::error::{Error, Result};
use crate::limits;
use crate::remedy::{Recipe, Remedy};
use crate::text::{joined, quoted};

/// The name of a puzzle that is made from its moves alone.
pub const CUSTOM: &str = "custom";

/// What to change in a definition. Start from [`Changes::default`] and set fields.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Changes {
    /// Another size, for a puzzle with a press pattern.
    pub grid: Option<Grid>,
    /// Another board for such a puzzle, as rows of `#` and `.` joined by `/`.
    pub board: Option<String>,
    /// Another press pattern, written likewise; or `cross`, which turns the cell's whole row and column.
    pub press: Option<String>,
    /// Let the press pattern go on over the edges.
    pub wrap: bool,
    /// The positions of every dial, or of each. Only for a puzzle with a press pattern, or a new one.
    pub positions: Option<Vec<u64>>,
    /// How positions are typed, from position 0. A single piece of text, such as `off,on` or `123`, is split.
    pub symbols: Option<Vec<String>>,
    /// The goal as typed: a state, one value for every dial, or `same`.
    pub goal: Option<String>,
    /// The notation of a goal that is typed for clocks, if it does not show.
    pub notation: Option<Notation>,
    /// Let moves be played backwards.
    pub reversible: bool,
    /// Let no dial pass either end.
    pub stops: bool,
    /// Count playing one move any number of times as 1.
    pub any_amount: bool,
}

impl Changes {
    fn symbols(&self) -> Result<Option<Symbols>> {
        let symbols = |symbols: &Vec<String>| {
            if let [all] = &symbols[..] { Symbols::new(&Symbols::split(all)) } else { Symbols::new(symbols) }
        };
        self.symbols.as_ref().map(symbols).transpose()
    }
}

impl Definition {
    /// A puzzle whose moves, named 1, 2, ..., add these amounts to the dials. Its dials have two
    /// positions, unless `changes` gives positions or symbols.
    pub fn from_moves(turns: Vec<Vec<i64>>, changes: &Changes) -> Result<Self> {
        check_size(turns.len(), limits::MOVES, "moves")?;
        let dials = turns[0].len();
        check_size(dials, limits::DIALS, "dials")?;
        let symbols = changes.symbols()?.map_or(2, |symbols| symbols.all().len() as u64);
        let positions = checked_positions(changes.positions.as_deref().unwrap_or(&[symbols]), dials)?;
        let mut recipe = Recipe::new(CUSTOM);
        // With its sign, a lone amount of 10 is not read as the two amounts 1 and 0.
        let typed = |turns: &Vec<i64>| joined(turns.iter().map(|turn| format!("{turn:+}")), ",");
        recipe.set("moves", Some(joined(turns.iter().map(typed), " ")));
        recipe.set("positions", uniform(&positions).map(|positions| positions.to_string()));

        let names = (1..=turns.len()).map(|number| number.to_string()).collect();
        let written: Vec<Written> = turns.into_iter().map(Written::Amounts).collect();
        let facts =
            Facts::new(CUSTOM.into(), positions, Moves::Listed { names, turns: resolve(&written, dials)? });
        Self::new(facts, recipe)?.changed(&Changes { positions: None, ..changes.clone() })
    }

    /// The same from moves as typed, set apart by spaces: letters (`ABD`), amounts (`1101`, `1,0,-2`) or dial
    /// numbers in brackets (`(0,3)`). It has as many dials as `state`, or else as the moves reach.
    pub fn custom(moves: &str, state: Option<&str>, changes: &Changes) -> Result<Self> {
        let Some(amounts) = moves::parse_as_amounts_in_brackets(moves) else {
            return Self::of_written(moves::parse(moves)?, state, changes);
        };
        // The same text could be the dial numbers of one move.
        Self::of_written(amounts, state, changes).or_else(|error| {
            moves::parse(moves).and_then(|one| Self::of_written(one, state, changes)).or(Err(error))
        })
    }

    fn of_written(moves: Vec<Written>, state: Option<&str>, changes: &Changes) -> Result<Self> {
        check_size(moves.len(), limits::MOVES, "moves")?;
        let counting = Counting::of(&moves);
        let mut dials = moves.iter().map(|written| counting.reach(written)).max().unwrap_or(0);
        if let Some(state) = state {
            let style = Changes {
                positions: changes.positions.clone(),
                symbols: changes.symbols.clone(),
                ..Changes::default()
            };
            // Only a puzzle can count a state's values, so a stand-in with the same symbols does.
            let stand_in = Self::from_moves(vec![vec![0; dials.clamp(1, limits::DIALS)]], &style)?;
            if let values @ 1.. = StateText::new(&stand_in, None)?.count(state) {
                dials = values;
            }
        }
        check_size(dials, limits::DIALS, "dials")?;
        let may_be_amounts = moves::are_lists_of(&moves, dials);
        let may_be_a_matrix = moves::may_be_a_matrix(&moves);
        let turns = resolve(&moves, dials).map_err(|error| match moves::are_lists_of_one_length(&moves) {
            true => error.with(Remedy::Advice(moves::HOW_TO_TYPE_AMOUNTS)),
            false if may_be_a_matrix => error.with(Remedy::Advice(moves::HOW_MOVES_ARE_SET_APART)),
            false => error,
        })?;
        let definition = Self::from_moves(turns, changes)?;
        let text = StateText::new(&definition, None)?;
        let is_confirmed = state.is_some_and(|state| text.read_typed_alone(state).is_ok());
        let mut facts = Arc::unwrap_or_clone(definition.facts);
        let of_amounts = || {
            format!(
                "the numbers in brackets are read as the dials that a move turns; {}",
                moves::HOW_TO_TYPE_AMOUNTS
            )
        };
        let of_matrix = || format!("these are read as moves of one dial; {}", moves::HOW_MOVES_ARE_SET_APART);
        let note = may_be_amounts.then(of_amounts).or((may_be_a_matrix && !is_confirmed).then(of_matrix));
        note.or(counting.note(dials)).into_iter().for_each(|note| facts.add_note(note));
        Ok(Self::of_sound(facts, definition.recipe))
    }

    /// The same puzzle on another grid. Only a puzzle with a `press` pattern can be resized.
    pub fn with_grid(self, grid: Grid) -> Result<Self> {
        self.changed(&Changes { grid: Some(grid), ..Changes::default() })
    }

    /// The same puzzle with another goal. It shares the puzzle's table, unless it has stops.
    pub fn with_goal(mut self, goal: Goal) -> Result<Self> {
        match &goal {
            Goal::State(state) => self.check_state(state)?,
            Goal::Same if uniform(self.positions()).is_some() => self.check_is_small("the goal \"same\"")?,
            Goal::Same => {
                return Err(Error::input(
                    "the goal \"same\" needs dials with equal positions; give a state as the goal",
                ));
            }
        }
        // The recipe names only what makes a difference to the table.
        if !self.rules.moves_commute() {
            let text = StateText::new(&self, None)?;
            self.recipe.set("goal", Some(goal.state().map_or("same".into(), |state| text.write(state))));
        }
        self.facts_mut().goal = goal.state().map(|state| state.to_vec());
        Arc::make_mut(&mut self.rules).goal = goal;
        Ok(self)
    }

    /// The same puzzle with these changes.
    pub fn changed(mut self, changes: &Changes) -> Result<Self> {
        let rules_before = self.recipe.settings.clone();
        self.change_board(changes)?;
        self.change_press(changes)?;
        if let Some(positions) = &changes.positions {
            self.set_positions(
                checked_positions(positions, self.positions().len())?,
                changes.symbols.is_some(),
            )?;
        }
        if let Some(symbols) = changes.symbols()? {
            let separator = if symbols.all().iter().any(|symbol| symbol == ",") { "" } else { "," };
            self.recipe.set("symbols", Some(symbols.all().join(separator)));
            self.facts_mut().symbols = Some(symbols);
            self.facts_mut().example = None;
            self.facts_mut().clock_notation = false;
        }
        let Facts { reversible, stops, any_amount, .. } = Arc::make_mut(&mut self.facts);
        for (name, fact, is_asked) in [
            ("reversible", reversible, changes.reversible),
            ("stops", stops, changes.stops),
            ("any_amount", any_amount, changes.any_amount),
        ] {
            if is_asked && !std::mem::replace(fact, true) {
                self.recipe.set(name, None);
            }
        }
        // A large board's rules take long to work out, and every change to them shows in the recipe.
        if self.recipe.settings != rules_before {
            self = Self::new(Arc::unwrap_or_clone(self.facts), self.recipe)?;
        }
        match &changes.goal {
            Some(goal) => self.with_typed_goal(goal, changes.notation).map_err(|error| error.at("the goal")),
            None => Ok(self),
        }
    }

    pub(super) fn with_typed_goal(mut self, text: &str, notation: Option<Notation>) -> Result<Self> {
        if text.trim().eq_ignore_ascii_case("same") {
            return self.with_goal(Goal::Same);
        }
        let mut reader = StateText::new(&self, notation)?;
        let typed = reader.read_typed_alone(text).or_else(|error| {
            match reader.read_typed_values(&vec![text.trim(); self.positions().len()]) {
                // Several values were a try at a state, so that error is the one that helps.
                Err(_) if reader.count(text) > 1 => Err(error),
                for_every_dial => for_every_dial,
            }
        })?;
        if let Some(note) = typed.note {
            self.facts_mut().add_note(format!("in the goal, {note}"));
            self.note = self.facts.note(&self.rules);
        }
        self.with_goal(Goal::State(typed.state))
    }

    fn change_board(&mut self, changes: &Changes) -> Result<()> {
        match (changes.grid.filter(|&grid| self.grid() != Some(grid)), &changes.board) {
            (_, Some(_)) if changes.grid.is_some() => {
                Err(Error::input("give either a grid or a board, not both"))
            }
            (_, Some(drawing)) => {
                let board =
                    Board::drawn(&rows_of(drawing), "#.#/###").map_err(|error| error.at(quoted(drawing)))?;
                self.recipe.set("board", Some(drawing.clone()));
                self.set_board(board)
                    .map_err(|error| error.at(format_args!("{} cannot have another board", self.name())))
            }
            (Some(grid), None) => {
                self.resize(grid).map_err(|error| error.at(format_args!("{} cannot be resized", self.name())))
            }
            (None, None) => Ok(()),
        }
    }

    fn change_press(&mut self, changes: &Changes) -> Result<()> {
        if changes.press.is_none() && !changes.wrap {
            return Ok(());
        }
        let Moves::Press(press) = &mut Arc::make_mut(&mut self.facts).moves else {
            return Err(Error::input(format_args!(
                "{} has a list of moves, so it has no press to change or to wrap",
                self.name()
            )));
        };
        let before = press.clone();
        if let Some(drawing) = &changes.press {
            let drawn = || Press::drawn(&rows_of(drawing), press.wraps(), ".#./###/.#., or the word cross");
            *press =
                Press::named(drawing).map_or_else(drawn, Ok).map_err(|error| error.at(quoted(drawing)))?;
            self.recipe.set("press", Some(drawing.clone()));
        }
        // A cross has no edge to go over.
        if let Press::Pattern { wrap, .. } = press
            && changes.wrap
            && !std::mem::replace(wrap, true)
        {
            self.recipe.set("wrap", None);
        }
        if *press != before {
            self.facts_mut().about = None;
        }
        Ok(())
    }

    fn resize(&mut self, grid: Grid) -> Result<()> {
        if self.has_presses() && self.grid().is_none() {
            return Err(Error::input("its board has holes"));
        }
        self.recipe.set("grid", Some(grid.to_string()));
        self.set_board(Board::full(grid)?)
    }

    fn set_board(&mut self, board: Board) -> Result<()> {
        if !self.has_presses() {
            return Err(Error::input("it has a list of moves, not a `press` pattern"));
        }
        let positions =
            uniform(self.positions()).ok_or_else(|| Error::input("its dials differ in positions"))?;
        let goal = self
            .facts
            .goal
            .as_deref()
            .map(|goal| uniform(goal).ok_or_else(|| Error::input("its goal is a pattern")))
            .transpose()?;

        self.facts_mut().positions = vec![positions; board.dials()];
        self.facts_mut().goal = goal.map(|value| vec![value; board.dials()]);
        self.facts_mut().board = Some(board);
        self.facts_mut().example = None;
        self.facts_mut().about = None;
        Ok(())
    }

    fn set_positions(&mut self, positions: Vec<u16>, has_new_symbols: bool) -> Result<()> {
        if positions == self.facts.positions {
            return Ok(());
        }
        if !self.has_presses() {
            return Err(Error::input(format_args!(
                "the positions of {} cannot be changed: it has a list of moves, not a `press` pattern",
                self.name()
            )));
        }
        let most = positions.iter().copied().max().unwrap_or(0);
        if let Some(symbols) = self.facts.symbols.as_ref().filter(|_| !has_new_symbols) {
            self.facts_mut().symbols =
                Some(Symbols::new(&symbols.all()[..symbols.all().len().min(most.into())])?);
        }
        self.recipe.set("positions", Some(most.to_string()));
        self.facts_mut().positions = positions;
        self.facts_mut().example = None;
        self.facts_mut().about = None;
        self.facts_mut().clock_notation = false;
        Ok(())
    }
}

fn rows_of(drawing: &str) -> Vec<String> {
    drawing.split('/').map(|row| row.trim().into()).collect()
}

fn resolve(moves: &[Written], dials: usize) -> Result<Vec<Vec<i64>>> {
    let counting = Counting::of(moves);
    (1..)
        .zip(moves)
        .map(|(number, written): (usize, _)| {
            counting.turns(written, dials).map_err(|error| error.at(format_args!("move {number}")))
        })
        .collect()
}
