//! What the page needs to draw a dial puzzle.

use puztab::dials::{Goal, State};
use serde::Serialize;

use crate::Refusal;
use crate::desk::Desk;

#[derive(Serialize)]
struct Cell {
    row: usize,
    column: usize,
    name: String,
}

#[derive(Serialize)]
struct MoveView {
    name: String,
    dials: Vec<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Look {
    Lights,
    Clocks,
    Lock,
    RubiksClock,
    Plain,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Puzzle {
    name: String,
    rules: Vec<String>,
    note: Option<String>,
    positions: Vec<u16>,
    /// How each position is typed, and how it is shown.
    typed: Vec<String>,
    shown: Vec<String>,
    /// Dials that form no board are one row.
    cells: Vec<Cell>,
    /// The rows and columns, if they can be changed.
    size: Option<[usize; 2]>,
    look: Look,
    staggered: bool,
    presses: bool,
    stops: bool,
    reversible: bool,
    any_amount: bool,
    moves: Vec<MoveView>,
    goal: Goal,
    example: Option<State>,
}

impl Desk {
    pub fn describe(&self) -> Result<Puzzle, Refusal> {
        let definition = self.solver.definition();
        let positions = definition.positions().to_vec();
        let all_positions = 0..positions.iter().copied().max().unwrap_or(0);
        let cell = |dial: usize| match definition.cells().get(dial) {
            Some(cell) => Cell { row: cell.row, column: cell.column, name: cell.to_string() },
            None => Cell { row: 0, column: dial, name: format!("dial {}", dial + 1) },
        };
        let moves = definition.move_names().iter().enumerate().map(|(index, name)| MoveView {
            name: name.clone(),
            dials: definition.turned_by(index).collect(),
        });
        let look = match definition {
            _ if definition.check_has_wca().is_ok() => Look::RubiksClock,
            _ if definition.is_lock() => Look::Lock,
            _ if definition.has_lights() => Look::Lights,
            _ if definition.has_clock_notation() => Look::Clocks,
            _ => Look::Plain,
        };
        let resizable = definition.grid().filter(|_| definition.has_presses() && self.file.is_none());
        Ok(Puzzle {
            name: definition.name().into(),
            rules: definition.rules_in_words(),
            note: definition.note().map(Into::into),
            typed: all_positions
                .clone()
                .map(|position| self.write(&[position].into()))
                .collect::<Result<_, _>>()?,
            shown: all_positions.map(|position| definition.label(position)).collect(),
            cells: (0..positions.len()).map(cell).collect(),
            size: resizable.map(|grid| [grid.rows, grid.columns]),
            look,
            staggered: definition.is_staggered(),
            presses: definition.has_presses(),
            stops: definition.has_stops(),
            reversible: definition.is_reversible(),
            any_amount: definition.has_any_amount(),
            moves: moves.collect(),
            goal: definition.goal(),
            example: definition.example().and_then(|text| self.read(text).ok()).map(|read| read.state),
            positions,
        })
    }
}
