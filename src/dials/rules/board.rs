//! Where dials stand: a grid, perhaps with holes.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::check_size;
use crate::error::{Error, Result};
use crate::limits;
use crate::text::whole_number;

/// The layout of dials that stand in rows and columns. It displays and parses as `5x5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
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
    pub(crate) fn place(self) -> usize {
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
    /// The dials, row by row, unless they fill the grid.
    among_holes: Option<Vec<Cell>>,
    /// Whether no two cells share a side, as in a hexagon.
    pub is_staggered: bool,
}

/// The `#` cells of a drawing in rows of equal length, as rows and columns.
pub(crate) fn marks(rows: &[String]) -> Option<Vec<[usize; 2]>> {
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
        let past_counting =
            || Error::limit(format_args!("its dials are past the limit of {}", limits::CELLS));
        rows.checked_mul(columns)
            .ok_or_else(past_counting)
            .and_then(|dials| check_size(dials, limits::CELLS, "dials"))
            .map_err(|error| error.at(format_args!("a {rows}x{columns} grid")))?;
        Ok(Self { rows, columns, among_holes: None, is_staggered: false })
    }

    /// `example` is a sound drawing, written as this one is.
    pub fn drawn(drawing: &[String], example: &str) -> Result<Self> {
        let marks = marks(drawing).ok_or_else(|| {
            Error::input("`board` must be rows of . and # of equal length, with a #").with_example(example)
        })?;
        let rows = drawing.len();
        let columns = drawing[0].len();
        check_size(marks.len(), limits::CELLS, "dials")?;
        // A board that is not large may be drawn, holes and all.
        let widest = if marks.len() > limits::DIALS { limits::CELLS } else { limits::DIALS };
        check_size(rows.max(columns), widest, "cells across a board")?;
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
        let among_holes = (marks.len() < rows * columns).then(|| cells.collect());
        Ok(Self { rows, columns, among_holes, is_staggered })
    }

    pub fn dials(&self) -> usize {
        self.among_holes.as_ref().map_or(self.rows * self.columns, Vec::len)
    }

    pub fn cell(&self, dial: usize) -> Cell {
        let column = dial % self.columns;
        self.among_holes
            .as_ref()
            .map_or(Cell { row: dial / self.columns, column, named_column: column }, |cells| cells[dial])
    }

    /// Row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.dials()).map(|dial| self.cell(dial))
    }

    pub fn has_holes(&self) -> bool {
        self.among_holes.is_some()
    }

    /// Each row, with `#` for a cell and `.` for a hole.
    pub fn drawing(&self) -> Vec<String> {
        let mark = |row, column| if self.dial_at(row, column).is_some() { '#' } else { '.' };
        (0..self.rows).map(|row| (0..self.columns).map(|column| mark(row, column)).collect()).collect()
    }

    /// The dials of each row that has any.
    pub fn by_row(&self) -> impl Iterator<Item = Range<usize>> {
        let mut start = 0;
        std::iter::from_fn(move || {
            let length = match &self.among_holes {
                Some(cells) => cells[start..].chunk_by(|one, next| one.row == next.row).next()?.len(),
                None => (start < self.dials()).then_some(self.columns)?,
            };
            start += length;
            Some(start - length..start)
        })
    }

    /// The dials, column by column.
    pub fn by_column(&self) -> Vec<u32> {
        let Some(cells) = &self.among_holes else {
            let of_column = |column| (column..self.dials() as u32).step_by(self.columns);
            return (0..self.columns as u32).flat_map(of_column).collect();
        };
        let mut dials = Vec::from_iter(0..cells.len() as u32);
        dials.sort_by_key(|&dial| cells[dial as usize].column);
        dials
    }

    /// The dial at a place, if there is one.
    pub fn dial_at(&self, row: usize, column: usize) -> Option<usize> {
        self.find(row, column, |cell| cell.column)
    }

    /// The dial of a name such as `r2c1`, in any letter case.
    pub fn dial_named(&self, name: &str) -> Option<usize> {
        let (row, place) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        let from_zero = |number: &str| {
            number.parse::<usize>().ok().filter(|_| !number.starts_with(['0', '+']))?.checked_sub(1)
        };
        self.find(from_zero(row)?, from_zero(place)?, |cell| cell.named_column)
    }

    fn find(&self, row: usize, column: usize, column_of: impl Fn(&Cell) -> usize) -> Option<usize> {
        match &self.among_holes {
            Some(cells) => {
                cells.binary_search_by_key(&(row, column), |cell| (cell.row, column_of(cell))).ok()
            }
            None => (row < self.rows && column < self.columns).then(|| row * self.columns + column),
        }
    }
}
