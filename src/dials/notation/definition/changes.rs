//! Puzzles that are varied, or made from their moves alone, with no file.

use std::sync::Arc;

use serde::Deserialize;

use super::moves::{self, Counting, Written};
use crate::dials::notation::state::StateText;
use crate::dials::notation::state::hours::Notation;
use crate::dials::rules::spec::checked_positions;
use crate::dials::rules::{Board, Definition, Facts, Goal, Grid, Moves, Press, Symbols, check_size, uniform};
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

    /// Makes every change but that of the goal, which can be read only once the rest is settled.
    fn apply(&self, facts: &mut Facts) -> Result<()> {
        self.change_board(facts)?;
        self.change_press(facts)?;
        self.change_positions(facts)?;
        if let Some(symbols) = self.symbols()? {
            facts.symbols = Some(symbols);
            facts.example = None;
            facts.clock_notation = false;
        }
        facts.reversible |= self.reversible;
        facts.stops |= self.stops;
        facts.any_amount |= self.any_amount;
        Ok(())
    }

    fn change_board(&self, facts: &mut Facts) -> Result<()> {
        let (changed, what) = match (self.grid, &self.board) {
            (Some(_), Some(_)) => return Err(Error::input("give either a grid or a board, not both")),
            (None, Some(drawing)) => {
                let board =
                    Board::drawn(&rows_of(drawing), "#.#/###").map_err(|error| error.at(quoted(drawing)))?;
                (set_board(facts, board), "have another board")
            }
            (Some(grid), None) if facts.grid() != Some(grid) => (resize(facts, grid), "be resized"),
            _ => return Ok(()),
        };
        changed.map_err(|error| error.at(format_args!("{} cannot {what}", facts.name)))
    }

    fn change_press(&self, facts: &mut Facts) -> Result<()> {
        if self.press.is_none() && !self.wrap {
            return Ok(());
        }
        let Moves::Press(press) = &mut facts.moves else {
            return Err(Error::input(format_args!(
                "{} has a list of moves, so it has no press to change or to wrap",
                facts.name
            )));
        };
        let before = press.clone();
        if let Some(drawing) = &self.press {
            let drawn = || Press::drawn(&rows_of(drawing), press.wraps(), ".#./###/.#., or the word cross");
            *press =
                Press::named(drawing).map_or_else(drawn, Ok).map_err(|error| error.at(quoted(drawing)))?;
        }
        // A cross has no edge to go over.
        if let Press::Pattern { wrap, .. } = press {
            *wrap |= self.wrap;
        }
        if *press != before {
            facts.about = None;
        }
        Ok(())
    }

    fn change_positions(&self, facts: &mut Facts) -> Result<()> {
        let Some(listed) = &self.positions else { return Ok(()) };
        let positions = checked_positions(listed, facts.positions.len())?;
        if positions == facts.positions {
            return Ok(());
        }
        if !facts.has_presses() {
            return Err(Error::input(format_args!(
                "the positions of {} cannot be changed: it has a list of moves, not a `press` pattern",
                facts.name
            )));
        }
        let most = positions.iter().copied().max().unwrap_or(0);
        if let Some(symbols) = &mut facts.symbols {
            symbols.truncate(most.into());
        }
        facts.positions = positions;
        facts.example = None;
        facts.about = None;
        facts.clock_notation = false;
        Ok(())
    }

    /// Adds these changes, which have led to `facts`, to the arguments that build the puzzle's table.
    fn record(&self, facts: &Facts, recipe: &mut Recipe) {
        if self.grid.is_some() || self.board.is_some() {
            recipe.settings.retain(|setting| !matches!(setting.name, "grid" | "board"));
        }
        let symbols = facts.symbols.as_ref().filter(|_| self.symbols.is_some()).map(|symbols| {
            let separator = if symbols.all().iter().any(|symbol| symbol == ",") { "" } else { "," };
            symbols.all().join(separator)
        });
        let grid = self.grid.map(|grid| grid.to_string());
        for (name, value) in [
            ("grid", grid),
            ("board", self.board.clone()),
            ("press", self.press.clone()),
            ("symbols", symbols),
        ] {
            if value.is_some() {
                recipe.set(name, value);
            }
        }
        if self.positions.is_some() {
            record_positions(&facts.positions, recipe);
        }
        for (name, is_on) in [
            ("wrap", self.wrap),
            ("reversible", self.reversible),
            ("stops", self.stops),
            ("any_amount", self.any_amount),
        ] {
            if is_on {
                recipe.set(name, None);
            }
        }
    }
}

/// A build's arguments have one number for all dials, so they cannot say that dials differ.
fn record_positions(positions: &[u16], recipe: &mut Recipe) {
    match uniform(positions) {
        Some(positions) => recipe.set("positions", Some(positions.to_string())),
        None => recipe.is_partial = true,
    }
}

fn resize(facts: &mut Facts, grid: Grid) -> Result<()> {
    if facts.has_presses() && facts.grid().is_none() {
        return Err(Error::input("its board has holes"));
    }
    set_board(facts, Board::full(grid)?)
}

fn set_board(facts: &mut Facts, board: Board) -> Result<()> {
    if !facts.has_presses() {
        return Err(Error::input("it has a list of moves, not a `press` pattern"));
    }
    let positions = uniform(&facts.positions).ok_or_else(|| Error::input("its dials differ in positions"))?;
    if let Some(goal) = &mut facts.goal {
        let position = uniform(goal).ok_or_else(|| Error::input("its goal is a pattern"))?;
        *goal = vec![position; board.dials()];
    }
    facts.positions = vec![positions; board.dials()];
    facts.board = Some(board);
    facts.example = None;
    facts.about = None;
    Ok(())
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
        record_positions(&positions, &mut recipe);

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
        let mut facts = Facts::clone(&self.facts);
        changes.apply(&mut facts)?;
        if facts != *self.facts {
            changes.record(&facts, &mut self.recipe);
            self = Self::new(facts, self.recipe)?;
        }
        match &changes.goal {
            Some(goal) => self.with_typed_goal(goal, changes.notation).map_err(|error| error.at("the goal")),
            None => Ok(self),
        }
    }

    pub(crate) fn with_typed_goal(mut self, text: &str, notation: Option<Notation>) -> Result<Self> {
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
