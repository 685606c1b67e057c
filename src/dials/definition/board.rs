//! Where dials stand: a grid, perhaps with holes, and the presses on it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::rules::check_size;
use crate::error::{Error, Result};
use crate::limits;
use crate::text::whole_number;

/// The side of a press pattern. One this large reaches across any square grid.
const PRESS_SIDE: usize = 65;

/// The layout of dials that stand in rows and columns. It displays and parses as `5x5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Grid {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub columns: usize,
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl std::str::FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let side = |side| whole_number(side).ok()?.try_into().ok();
        let sides = text.split_once(['x', 'X', '×']);
        let grid =
            sides.and_then(|(rows, columns)| Some(Self { rows: side(rows)?, columns: side(columns)? }));
        grid.ok_or_else(|| Error::input("write rows x columns, such as 7x7"))
    }
}

/// Where one dial stands on a board. It displays as its name, such as `r1c1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cell {
    /// The row, from 0.
    pub row: usize,
    /// The column, from 0. On a staggered board, neighbours in a row are two columns apart.
    pub column: usize,
    /// The column in its name, from 0.
    named_column: usize,
}

impl Cell {
    /// Its column, or on a staggered board its place in its row, from 0.
    pub(super) fn place(self) -> usize {
        self.named_column
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.named_column + 1)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub rows: usize,
    pub columns: usize,
    /// The dials, row by row.
    pub cells: Vec<Cell>,
    /// Whether no two cells share a side, as in a hexagon.
    pub is_staggered: bool,
}

/// The `#` cells of a drawing in rows of equal length, as rows and columns.
fn marks(rows: &[String]) -> Option<Vec<[usize; 2]>> {
    let width = rows.first()?.len();
    let is_drawn =
        rows.iter().all(|row| row.len() == width && row.bytes().all(|cell| cell == b'.' || cell == b'#'));
    let marks = rows
        .iter()
        .enumerate()
        .flat_map(|(row, text)| text.match_indices('#').map(move |(column, _)| [row, column]));
    is_drawn.then(|| marks.collect::<Vec<_>>()).filter(|marks| !marks.is_empty())
}

impl Board {
    pub fn full(Grid { rows, columns }: Grid) -> Result<Self> {
        check_size(rows.saturating_mul(columns), limits::DIALS, "dials")
            .map_err(|error| error.at(format_args!("a {rows}x{columns} grid")))?;
        let cells = (0..rows)
            .flat_map(|row| (0..columns).map(move |column| Cell { row, column, named_column: column }));
        Ok(Self { rows, columns, cells: cells.collect(), is_staggered: false })
    }

    /// `example` is a sound drawing, written as this one is.
    pub fn drawn(drawing: &[String], example: &str) -> Result<Self> {
        let marks = marks(drawing).ok_or_else(|| {
            Error::input("`board` must be rows of . and # of equal length, with a #").with_example(example)
        })?;
        let rows = drawing.len();
        let columns = drawing[0].len();
        check_size(marks.len(), limits::DIALS, "dials")?;
        check_size(rows.max(columns), limits::DIALS, "cells across a board")?;
        let has_neighbour = |&[row, column]: &[usize; 2]| {
            [[row, column + 1], [row + 1, column]].iter().any(|next| marks.binary_search(next).is_ok())
        };
        let is_staggered = marks.len() > 1 && !marks.iter().any(has_neighbour);
        let cells = marks.chunk_by(|one, next| one[0] == next[0]).flat_map(|row| {
            row.iter().enumerate().map(|(count, &[row, column])| Cell {
                row,
                column,
                named_column: if is_staggered { count } else { column },
            })
        });
        Ok(Self { rows, columns, cells: cells.collect(), is_staggered })
    }

    pub fn has_holes(&self) -> bool {
        self.cells.len() < self.rows * self.columns
    }

    /// Each row, with `#` for a cell and `.` for a hole.
    pub fn drawing(&self) -> Vec<String> {
        let mark = |row, column| if self.dial_at(row, column).is_some() { '#' } else { '.' };
        (0..self.rows).map(|row| (0..self.columns).map(|column| mark(row, column)).collect()).collect()
    }

    /// The cells of each row that has any.
    pub fn by_row(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunk_by(|one, next| one.row == next.row)
    }

    /// The dial at a place, if there is one.
    pub fn dial_at(&self, row: usize, column: usize) -> Option<usize> {
        self.cells.binary_search_by_key(&(row, column), |cell| (cell.row, cell.column)).ok()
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

impl Press {
    pub fn drawn(drawing: &[String], wrap: bool, example: &str) -> Result<Self> {
        let cause = "`press` must be rows of . and # of equal length, with a centre cell and a #";
        let marks = marks(drawing)
            .filter(|_| drawing.len() % 2 == 1 && drawing[0].len() % 2 == 1)
            .ok_or_else(|| Error::input(cause).with_example(example))?;
        check_size(drawing.len().max(drawing[0].len()), PRESS_SIDE, "cells across a press")?;
        let centred = |at: usize, size: usize| at as isize - size as isize / 2;
        let offset = |[row, column]: [usize; 2]| Offset {
            down: centred(row, drawing.len()),
            right: centred(column, drawing[0].len()),
        };
        Ok(Self { offsets: marks.into_iter().map(offset).collect(), wrap })
    }

    /// What pressing each cell adds to each dial.
    pub fn turns(&self, board: &Board) -> Vec<Vec<u16>> {
        let reach = |from: usize, by: isize, size: usize| {
            let to = from as isize + by;
            (self.wrap || (0..size as isize).contains(&to)).then(|| to.rem_euclid(size as isize) as usize)
        };
        let turns = |cell: &Cell| {
            let reached = |offset: &Offset| {
                board.dial_at(
                    reach(cell.row, offset.down, board.rows)?,
                    reach(cell.column, offset.right, board.columns)?,
                )
            };
            let mut turns = vec![0; board.cells.len()];
            self.offsets.iter().filter_map(reached).for_each(|dial| turns[dial] = 1);
            turns
        };
        board.cells.iter().map(turns).collect()
    }
}
