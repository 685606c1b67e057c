//! What pressing a cell of a board turns.

use serde::{Deserialize, Serialize};

use super::{Board, Cell, Stencil, Turns};

/// A cell that a press turns, counted from the pressed cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offset {
    pub down: isize,
    pub right: isize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Press {
    Pattern {
        offsets: Vec<Offset>,
        wrap: bool,
    },
    /// The cell's whole row and column.
    Cross,
}

/// Consecutive presses in one row that share a stencil.
struct Stretch {
    stencil: Stencil,
    presses: usize,
}

impl Press {
    pub fn wraps(&self) -> bool {
        matches!(self, Self::Pattern { wrap: true, .. })
    }

    /// The moves of a board: one for each cell, which adds 1 to each dial that its press reaches.
    pub fn turns(&self, board: &Board) -> Turns {
        let mut turns = Turns::with_room(board.dials());
        let [down, right] = self.reach(board);
        // Neighbouring presses share a stencil when no edge is within reach of either. So an inner row
        // repeats the row above, and a row's inner presses are worked out only once.
        let mut last_row: Vec<Stretch> = Vec::new();
        for (row, dials) in board.by_row().enumerate() {
            if row > down && row + down < board.rows {
                last_row.iter().for_each(|stretch| turns.push_alike(stretch.stencil, stretch.presses));
                continue;
            }
            last_row.clear();
            while turns.len() < dials.end {
                let cell = board.cell(turns.len());
                let stencil = turns.push(self.turned(cell, board).into_iter().map(|dial| (dial, 1)));
                let presses =
                    if cell.column == right { board.columns.saturating_sub(2 * right).max(1) } else { 1 };
                turns.push_alike(stencil, presses - 1);
                last_row.push(Stretch { stencil, presses });
            }
        }
        turns
    }

    /// How many rows and columns away an edge can affect a press. With holes or a cross, the whole board.
    fn reach(&self, board: &Board) -> [usize; 2] {
        match self {
            Self::Pattern { offsets, .. } if !board.has_holes() => {
                let furthest = |of: fn(&Offset) -> isize| {
                    offsets.iter().map(|offset| of(offset).unsigned_abs()).max().unwrap_or(0)
                };
                [furthest(|offset| offset.down), furthest(|offset| offset.right)]
            }
            _ => [board.rows, board.columns],
        }
    }

    /// The dials that pressing a cell turns, in rising order.
    fn turned(&self, cell: Cell, board: &Board) -> Vec<usize> {
        let moved = |from: usize, by: isize, size: usize| {
            let to = from as isize + by;
            (self.wraps() || (0..size as isize).contains(&to)).then(|| to.rem_euclid(size as isize) as usize)
        };
        let reached = |offset: &Offset| {
            board.dial_at(
                moved(cell.row, offset.down, board.rows)?,
                moved(cell.column, offset.right, board.columns)?,
            )
        };
        let mut dials: Vec<usize> = match self {
            Self::Pattern { offsets, .. } => offsets.iter().filter_map(reached).collect(),
            Self::Cross => {
                let in_row = (0..board.columns).filter_map(|column| board.dial_at(cell.row, column));
                in_row.chain((0..board.rows).filter_map(|row| board.dial_at(row, cell.column))).collect()
            }
        };
        dials.sort_unstable();
        dials.dedup();
        dials
    }
}
