//! Varies a puzzle: another board, press, graph, number of positions, goal or rule.

use std::sync::Arc;

use serde::Deserialize;

use super::edges::EdgeList;
use crate::dials::notation::counting::{Counting, Notation};
use crate::dials::notation::state::StateText;
use crate::dials::rules::spec::checked_positions;
use crate::dials::rules::{
    Board, Definition, Goal, Graph, Grid, Moves, Press, Spec, State, Stated, Symbols, uniform,
};
use crate::error::{Error, Result};
use crate::limits;
use crate::remedy::BuildArgs;
use crate::text::quoted;

/// What to change in a definition. Start from [`Changes::default`] and set fields.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Changes {
    /// Another size, for a puzzle with a press pattern.
    pub grid: Option<Grid>,
    /// Another board for a puzzle with a press pattern, as rows of `#` and `.` joined by `/`.
    pub board: Option<String>,
    /// Another press pattern, drawn as `board` is; or `cross`, which turns the cell's whole row and column.
    pub press: Option<String>,
    /// Let the press pattern go on over the edges.
    pub wrap: bool,
    /// A graph, in place of the board and the pattern of a puzzle that has presses.
    #[serde(skip)]
    pub edges: Option<Arc<EdgeList>>,
    /// The number of that graph's vertices, if a state has told it. Otherwise there are as many as its edges need.
    pub vertices: Option<usize>,
    /// The number of positions: one for all dials, or one for each. Only for a puzzle with a press pattern,
    /// or one made from its moves alone.
    pub positions: Option<Vec<u64>>,
    /// How positions are typed, from position 0. A single piece of text, such as `off,on` or `123`, is split.
    pub symbols: Option<Vec<String>>,
    /// The goal as typed: a state, one value for every dial, or `same`.
    pub goal: Option<String>,
    /// The notation of a goal that is typed for clocks, where its values do not show which.
    pub notation: Option<Notation>,
    /// What the vertices, or the dial numbers in typed moves, count from, where they do not show it.
    pub count_from: Option<Counting>,
    /// Also allow each move backwards.
    pub reversible: bool,
    /// Forbid any move that would take a dial past its first or last position.
    pub stops: bool,
    /// Count a move that is repeated any number of times as one move.
    pub any_amount: bool,
}

impl Changes {
    pub(super) fn symbols(&self) -> Result<Option<Symbols>> {
        let symbols = |symbols: &Vec<String>| {
            if let [all] = &symbols[..] { Symbols::new(&Symbols::split(all)) } else { Symbols::new(symbols) }
        };
        self.symbols.as_ref().map(symbols).transpose()
    }

    /// Makes every change but that of the goal, which can be read only once the rest is settled.
    fn apply(&self, spec: &mut Spec) -> Result<()> {
        self.change_graph(spec)?;
        self.change_board(spec)?;
        self.change_press(spec)?;
        self.change_positions(spec)?;
        if let Some(symbols) = self.symbols()? {
            spec.symbols = Some(symbols);
            spec.example = None;
            spec.clock_notation = false;
        }
        spec.reversible |= self.reversible;
        spec.stops |= self.stops;
        spec.any_amount |= self.any_amount;
        Ok(())
    }

    fn change_graph(&self, spec: &mut Spec) -> Result<()> {
        let is_for_board = self.grid.is_some() || self.board.is_some() || self.press.is_some() || self.wrap;
        if is_for_board && (self.edges.is_some() || spec.graph().is_some()) {
            return Err(Error::input(
                "a graph has no grid, board, press pattern or wrap; give either its edges or those",
            ));
        }
        let Some(edges) = &self.edges else { return Ok(()) };
        let graph = edges.graph(self.vertices, self.count_from)?;
        set_dials(spec, graph.vertices)
            .map_err(|error| error.at(format_args!("{} cannot be put on a graph", spec.name)))?;
        (spec.board, spec.moves, spec.note) = (None, Moves::Graph(graph), None);
        Ok(())
    }

    fn change_board(&self, spec: &mut Spec) -> Result<()> {
        let (changed, what) = match (self.grid, &self.board) {
            (Some(_), Some(_)) => return Err(Error::input("give either a grid or a board, not both")),
            (None, Some(drawing)) => {
                let board =
                    Board::drawn(&rows_of(drawing), "#.#/###").map_err(|error| error.at(quoted(drawing)))?;
                (set_board(spec, board), "have another board")
            }
            (Some(grid), None) if spec.grid() != Some(grid) => (resize(spec, grid), "be resized"),
            _ => return Ok(()),
        };
        changed.map_err(|error| error.at(format_args!("{} cannot {what}", spec.name)))
    }

    fn change_press(&self, spec: &mut Spec) -> Result<()> {
        if self.press.is_none() && !self.wrap {
            return Ok(());
        }
        let Moves::Press(press) = &mut spec.moves else {
            return Err(Error::input(format_args!(
                "{} has a list of moves, so it has no press to change or to wrap",
                spec.name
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
            spec.about = None;
        }
        Ok(())
    }

    fn change_positions(&self, spec: &mut Spec) -> Result<()> {
        let Some(listed) = &self.positions else { return Ok(()) };
        let positions = checked_positions(listed, spec.positions.len())?;
        if positions == spec.positions {
            return Ok(());
        }
        if spec.has_listed_moves() {
            return Err(Error::input(format_args!(
                "the positions of {} cannot be changed: it has a list of moves, not a `press` pattern",
                spec.name
            )));
        }
        let most = positions.iter().copied().max().unwrap_or(0);
        if let Some(symbols) = &mut spec.symbols {
            symbols.truncate(most.into());
        }
        spec.positions = positions;
        spec.example = None;
        spec.about = None;
        spec.clock_notation = false;
        Ok(())
    }

    /// Marks the rules that these changes state, even those that the puzzle had already.
    pub(super) fn add_to(&self, stated: &mut Stated) {
        if self.grid.is_some() || self.board.is_some() {
            (stated.grid, stated.cells) = (self.grid.is_some(), self.board.is_some());
        }
        if self.edges.is_some() {
            *stated = Stated { edges: true, grid: false, cells: false, press: None, wrap: false, ..*stated };
        }
        stated.press = self.press.as_deref().map(rows_of).or(stated.press.take());
        stated.positions |= self.positions.is_some();
        stated.symbols |= self.symbols.is_some();
        stated.wrap |= self.wrap;
        stated.reversible |= self.reversible;
        stated.stops |= self.stops;
        stated.any_amount |= self.any_amount;
    }

    /// Adds these changes, which have led to `spec`, to the arguments that build the puzzle's table.
    fn record(&self, spec: &Spec, build_args: &mut BuildArgs) {
        if self.grid.is_some() || self.board.is_some() {
            build_args.settings.retain(|setting| !matches!(setting.name, "grid" | "board"));
        }
        // A large graph has no table to build.
        let graph = spec.graph().filter(|graph| self.edges.is_some() && graph.vertices <= limits::DIALS);
        let edges = graph.map(Graph::typed);
        if edges.is_some() {
            build_args
                .settings
                .retain(|setting| !matches!(setting.name, "grid" | "board" | "press" | "wrap"));
        }
        let symbols = spec.symbols.as_ref().filter(|_| self.symbols.is_some()).map(|symbols| {
            let separator = if symbols.all().iter().any(|symbol| symbol == ",") { "" } else { "," };
            symbols.all().join(separator)
        });
        let grid = self.grid.map(|grid| grid.to_string());
        for (name, value) in [
            ("grid", grid),
            ("board", self.board.clone()),
            ("press", self.press.clone()),
            ("edges", edges),
            ("symbols", symbols),
        ] {
            if value.is_some() {
                build_args.set(name, value);
            }
        }
        if self.positions.is_some() {
            record_positions(&spec.positions, build_args);
        }
        for (name, is_on) in [
            ("wrap", self.wrap),
            ("reversible", self.reversible),
            ("stops", self.stops),
            ("any_amount", self.any_amount),
        ] {
            if is_on {
                build_args.set(name, None);
            }
        }
    }
}

/// Adds the positions to the build arguments. Those hold one number for all dials, so they are marked as
/// partial if the dials differ.
pub(super) fn record_positions(positions: &[u16], build_args: &mut BuildArgs) {
    match uniform(positions) {
        Some(positions) => build_args.set("positions", Some(positions.to_string())),
        None => build_args.is_partial = true,
    }
}

fn resize(spec: &mut Spec, grid: Grid) -> Result<()> {
    if spec.has_presses() && spec.grid().is_none() {
        return Err(Error::input("its board has holes"));
    }
    set_board(spec, Board::full(grid)?)
}

fn set_board(spec: &mut Spec, board: Board) -> Result<()> {
    set_dials(spec, board.dials())?;
    spec.board = Some(board);
    Ok(())
}

/// Gives a puzzle of presses another number of `dials`.
fn set_dials(spec: &mut Spec, dials: usize) -> Result<()> {
    if spec.has_listed_moves() {
        return Err(Error::input("it has a list of moves, not a `press` pattern"));
    }
    let positions = uniform(&spec.positions).ok_or_else(|| Error::input("its dials differ in positions"))?;
    if let Some(goal) = &mut spec.goal {
        let position = uniform(goal).ok_or_else(|| Error::input("its goal is a pattern"))?;
        *goal = vec![position; dials];
    }
    spec.positions = vec![positions; dials];
    spec.example = None;
    spec.about = None;
    Ok(())
}

impl Definition {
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
        // The build arguments name the goal only with stops, where the table depends on it.
        if !self.rules.moves_commute() {
            let text = StateText::new(&self, None)?;
            self.build_args.set("goal", Some(goal.state().map_or("same".into(), |state| text.write(state))));
        }
        if goal != self.rules.goal {
            // The line on the rules may speak of the old goal.
            self.spec_mut().about = None;
        }
        self.spec_mut().goal = goal.state().map(|state| state.to_vec());
        Arc::make_mut(&mut self.rules).goal = goal;
        Ok(self)
    }

    /// Whether the puzzle with `goal` in place of its own has the same table, and is searched in the same way.
    #[inline]
    pub fn is_alike_with(&self, goal: &Goal) -> bool {
        let are_states = goal.state().is_some() && self.rules.goal.state().is_some();
        (are_states && self.rules.moves_commute()) || *goal == self.rules.goal
    }

    /// Puts a valid `goal` in place of another state, with no allocation once the definition is not shared.
    pub(crate) fn replace_goal_state(&mut self, goal: &State) {
        let spec = self.spec_mut();
        spec.about = None;
        spec.goal.iter_mut().for_each(|own| own.copy_from_slice(goal));
        if let Goal::State(own) = &mut Arc::make_mut(&mut self.rules).goal {
            own.0.copy_from_slice(goal);
        }
    }

    /// The same puzzle with these changes.
    pub fn changed(mut self, changes: &Changes) -> Result<Self> {
        let mut spec = Spec::clone(&self.spec);
        changes.apply(&mut spec)?;
        if spec != *self.spec {
            changes.record(&spec, &mut self.build_args);
            let stated = self.stated;
            self = Self::new(spec, self.build_args)?;
            self.stated = stated;
        }
        changes.add_to(&mut self.stated);
        let Some(text) = &changes.goal else { return Ok(self) };
        let goal = StateText::new(&self, changes.notation)?.read_goal(text)?;
        self.with_goal(goal)
    }
}

fn rows_of(drawing: &str) -> Vec<String> {
    drawing.split('/').map(|row| row.trim().into()).collect()
}
