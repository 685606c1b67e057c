//! A puzzle as plain data, for a shell that draws it or passes it to another language.

use serde::Serialize;

use super::steps::ClockTurn;
use crate::dials::notation::state::StateText;
use crate::dials::rules::{Definition, Grid, Look, Play, State};

/// All that there is to show of a puzzle. It serialises with its keys in camel case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PuzzleView {
    /// The puzzle's name.
    pub name: String,
    /// The definition's own line on its rules.
    pub about: Option<String>,
    /// The rules, in a sentence or two each. The last is the goal.
    pub rules: Vec<String>,
    /// What the author should be told, if the definition could have been meant another way.
    pub note: Option<String>,
    /// What the puzzle looks like.
    pub look: Look,
    /// The number of positions of each dial.
    pub positions: Vec<u16>,
    /// How each position is typed. Clocks are typed in quarter turns.
    pub typed: Vec<String>,
    /// How each position is shown: as an hour, as `off` or `on`, or as it is typed.
    pub shown: Vec<String>,
    /// The size of the grid, if the puzzle can be given another.
    pub size: Option<Grid>,
    /// Where each dial stands. Empty for a board of more than 1,024 cells, which is too large to draw.
    pub cells: Vec<CellView>,
    /// Whether the board's rows are offset by half a cell, as a hexagon's are.
    pub staggered: bool,
    /// Whether the moves are presses, one for each cell and in the same order.
    pub presses: bool,
    /// Whether no dial may pass either end, so that the order of moves matters.
    pub stops: bool,
    /// Whether moves may be played backwards.
    pub reversible: bool,
    /// Whether playing one move any number of times costs 1.
    pub any_amount: bool,
    /// The names of the moves, in the order of an answer's counts.
    pub move_names: Vec<String>,
    /// What each move does. Empty for a board of more than 1,024 cells.
    pub moves: Vec<MoveView>,
    /// The state to reach. `None` if the goal is all dials equal, at any position.
    pub goal: Option<State>,
    /// The definition's example, if it has one that is a state of the puzzle.
    pub example: Option<State>,
    /// The example as the definition has it typed.
    pub typed_example: Option<String>,
}

/// Where one dial stands. Dials that form no board stand in one row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CellView {
    /// The row, from 0.
    pub row: usize,
    /// The column, from 0. On a staggered board, neighbours in a row are two columns apart.
    pub column: usize,
    /// The dial's name, such as `r1c2` or `dial 3`.
    pub name: String,
    /// What the game calls the dial, such as `plate 3` or `inner`.
    pub caption: Option<String>,
}

/// What one move does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct MoveView {
    /// Words for a button that plays it: its name, or its game's words such as `hit cube 2`.
    pub label: String,
    /// The dials that it turns, in rising order.
    pub dials: Vec<usize>,
    /// What it adds to each of those dials: with its sign where there are stops, and otherwise from 0 up.
    pub amounts: Vec<i32>,
    /// One hour of it as a cuber turns it, if the puzzle is Rubik's Clock.
    pub turn: Option<ClockTurn>,
}

impl Definition {
    /// The puzzle as plain data.
    pub fn view(&self) -> PuzzleView {
        let each_position = 0..self.most_positions();
        let drawn = |count| if self.is_large() { 0..0 } else { 0..count };
        PuzzleView {
            name: self.name().into(),
            about: self.spec.about.clone(),
            rules: self.rules_in_words(),
            note: self.note.clone(),
            look: self.look(),
            positions: self.positions().into(),
            typed: each_position.clone().map(|position| self.symbol(position)).collect(),
            shown: each_position.map(|position| self.label(position)).collect(),
            size: self.grid().filter(|_| self.is_resizable()),
            cells: drawn(self.positions().len()).map(|dial| self.cell_view(dial)).collect(),
            staggered: self.is_staggered(),
            presses: self.has_presses(),
            stops: self.has_stops(),
            reversible: self.is_reversible(),
            any_amount: self.has_any_amount(),
            move_names: (0..self.move_count()).map(|move_index| self.move_name(move_index).into()).collect(),
            moves: drawn(self.move_count()).map(|move_index| self.move_view(move_index)).collect(),
            goal: self.rules.goal.state().cloned(),
            example: self.example_state(),
            typed_example: self.spec.example.clone(),
        }
    }

    fn cell_view(&self, dial: usize) -> CellView {
        let caption = self.look().dial_name(dial);
        match self.spec.board.as_ref().map(|board| board.cell(dial)) {
            Some(cell) => CellView { row: cell.row, column: cell.column, name: cell.to_string(), caption },
            None => CellView {
                row: 0,
                column: dial,
                name: self.spec.graph().map_or_else(
                    || format!("dial {}", dial + 1),
                    |_| format!("vertex {}", self.dial_name(dial)),
                ),
                caption,
            },
        }
    }

    fn move_view(&self, move_index: usize) -> MoveView {
        MoveView {
            label: match self.look() {
                Look::Cubes | Look::Compass => self.action(move_index),
                _ => self.move_name(move_index).into(),
            },
            dials: self.turned_by(move_index).collect(),
            amounts: self.turned_by(move_index).map(|dial| self.rules.turn(move_index, dial)).collect(),
            turn: self.clock.map(|clock| ClockTurn::of(clock.turn(Play { move_index, times: 1 }))),
        }
    }

    fn example_state(&self) -> Option<State> {
        StateText::new(self, None).ok()?.read_stored_state(self.example()?).ok()
    }
}
