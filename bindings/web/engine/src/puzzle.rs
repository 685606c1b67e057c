//! What the page needs to draw a dial puzzle.

use puztab::dials::{self, Goal, Play, State};
use serde::Serialize;

use crate::Refusal;
use crate::solution::ClockTurn;
use crate::workspace::Workspace;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Cell {
    row: usize,
    column: usize,
    name: String,
    /// What its game calls it.
    caption: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct MoveView {
    /// Its name, or what its game calls playing it.
    label: String,
    dials: Vec<usize>,
    turn: Option<ClockTurn>,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum Look {
    Plain,
    Lights,
    Clocks,
    RubiksClock,
    Lock,
    Cubes,
    Compass,
    Arrows,
}

impl From<dials::Look> for Look {
    fn from(look: dials::Look) -> Self {
        match look {
            dials::Look::Lights => Self::Lights,
            dials::Look::Clocks => Self::Clocks,
            dials::Look::RubiksClock => Self::RubiksClock,
            dials::Look::Lock => Self::Lock,
            dials::Look::Cubes => Self::Cubes,
            dials::Look::Compass => Self::Compass,
            dials::Look::Arrows => Self::Arrows,
            _ => Self::Plain,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    /// `None` asks for all dials equal.
    goal: Option<Vec<u16>>,
    example: Option<Vec<u16>>,
}

impl Workspace {
    pub fn describe(&self) -> Result<Puzzle, Refusal> {
        let definition = self.solver.definition();
        let positions = definition.positions().to_vec();
        let all_positions = 0..positions.iter().copied().max().unwrap_or(0);
        let look = definition.look();
        let cell = |dial: usize| {
            let caption = look.dial_name(dial);
            match definition.cells().get(dial) {
                Some(cell) => Cell { row: cell.row, column: cell.column, name: cell.to_string(), caption },
                None => Cell { row: 0, column: dial, name: format!("dial {}", dial + 1), caption },
            }
        };
        let zeros = State::from_iter(positions.iter().map(|_| 0));
        let has_own_words = matches!(look, dials::Look::Cubes | dials::Look::Compass);
        let moves = definition.move_names().iter().enumerate().map(|(move_index, name)| {
            let step = definition.make(&zeros, Play { move_index, times: 1 }).ok();
            MoveView {
                turn: step.as_ref().and_then(|step| step.turn).map(ClockTurn::from),
                label: step.filter(|_| has_own_words).map_or_else(|| name.clone(), |step| step.sentence),
                dials: definition.turned_by(move_index).collect(),
            }
        });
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
            look: look.into(),
            staggered: definition.is_staggered(),
            presses: definition.has_presses(),
            stops: definition.has_stops(),
            reversible: definition.is_reversible(),
            any_amount: definition.has_any_amount(),
            moves: moves.collect(),
            goal: if let Goal::State(goal) = definition.goal() { Some(goal.to_vec()) } else { None },
            example: definition.example().and_then(|text| self.read(text).ok()).map(|read| read.state),
            positions,
        })
    }
}
