//! Where dials stand: a grid, perhaps with holes.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::check_size;
use crate::error::{Error, Result};
use crate::limits;

/// The layout of dials that stand in rows and columns. It displays and parses as `5x5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Grid {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub columns: usize,
}

/// Where one dial stands on a board. It displays as its name, such as `r1c1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    /// The row, from 0.
    pub row: usize,
    /// The column, from 0. On a staggered board, neighbours in a row are two columns apart.
    pub column: usize,
    /// The column in the cell's name, from 0. See `place`.
    named_column: usize,
}

impl Cell {
    /// The number after the `c` in the cell's name, but from 0: its column, or on a staggered board its index
    /// in its row.
    pub(crate) fn place(self) -> usize {
        self.named_column
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub rows: usize,
    pub columns: usize,
    /// Each dial's cell, row by row. `None` if the dials fill the grid.
    sparse_cells: Option<Vec<Cell>>,
    /// Whether no two cells share a side, as in a hexagon.
    pub is_staggered: bool,
}

impl Board {
    pub fn full(Grid { rows, columns }: Grid) -> Result<Self> {
        let past_counting =
            || Error::limit(format_args!("its dials are past the limit of {}", limits::CELLS));
        rows.checked_mul(columns)
            .ok_or_else(past_counting)
            .and_then(|dials| check_size(dials, limits::CELLS, "dials"))
            .map_err(|error| error.at(format_args!("a {rows}x{columns} grid")))?;
        Ok(Self { rows, columns, sparse_cells: None, is_staggered: false })
    }

    /// The board with a dial at each of `marks`, which are rows and columns in reading order.
    pub fn with_dials_at(marks: &[[usize; 2]], Grid { rows, columns }: Grid) -> Result<Self> {
        check_size(marks.len(), limits::CELLS, "dials")?;
        // A board that is not large may be drawn with all its holes, so its sides have the tighter limit.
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
        let sparse_cells = (marks.len() < rows * columns).then(|| cells.collect());
        Ok(Self { rows, columns, sparse_cells, is_staggered })
    }

    pub fn dials(&self) -> usize {
        self.sparse_cells.as_ref().map_or(self.rows * self.columns, Vec::len)
    }

    pub fn cell(&self, dial: usize) -> Cell {
        let column = dial % self.columns;
        self.sparse_cells
            .as_ref()
            .map_or(Cell { row: dial / self.columns, column, named_column: column }, |cells| cells[dial])
    }

    /// Each dial's cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.dials()).map(|dial| self.cell(dial))
    }

    pub fn has_holes(&self) -> bool {
        self.sparse_cells.is_some()
    }

    /// The dials of each row that has any.
    pub fn by_row(&self) -> impl Iterator<Item = Range<usize>> {
        let mut start = 0;
        std::iter::from_fn(move || {
            let length = match &self.sparse_cells {
                Some(cells) => cells[start..].chunk_by(|one, next| one.row == next.row).next()?.len(),
                None => (start < self.dials()).then_some(self.columns)?,
            };
            start += length;
            Some(start - length..start)
        })
    }

    /// The dials, column by column.
    pub fn by_column(&self) -> Vec<u32> {
        let Some(cells) = &self.sparse_cells else {
            let of_column = |column| (column..self.dials() as u32).step_by(self.columns);
            return (0..self.columns as u32).flat_map(of_column).collect();
        };
        let mut dials = Vec::from_iter(0..cells.len() as u32);
        dials.sort_by_key(|&dial| cells[dial as usize].column);
        dials
    }

    /// The dial at a row and column, or `None` for a hole or a point off the board.
    pub fn dial_at(&self, row: usize, column: usize) -> Option<usize> {
        self.find(row, column, |cell| cell.column)
    }

    /// The dial in a row whose [`Cell::place`] is `place`, if there is one.
    pub fn dial_in_row(&self, row: usize, place: usize) -> Option<usize> {
        self.find(row, place, |cell| cell.named_column)
    }

    fn find(&self, row: usize, column: usize, column_of: impl Fn(&Cell) -> usize) -> Option<usize> {
        match &self.sparse_cells {
            Some(cells) => {
                cells.binary_search_by_key(&(row, column), |cell| (cell.row, column_of(cell))).ok()
            }
            None => (row < self.rows && column < self.columns).then(|| row * self.columns + column),
        }
    }
}
