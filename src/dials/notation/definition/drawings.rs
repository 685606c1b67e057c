//! Boards and press patterns as people draw them: rows of `#` and `.`.

use crate::dials::rules::{Board, Grid, Offset, Press, check_size};
use crate::error::{Error, Result};

/// The longest side of a press pattern. One this large reaches across a grid of 32x32.
const PRESS_SIDE: usize = 65;

/// The row and column of each `#`. `None` unless the rows are equally long, have only `#` and `.`, and have
/// at least one `#`.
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
    /// Reads a drawing. An error shows `example`, a valid drawing in the form that the user must write.
    pub fn drawn(drawing: &[String], example: &str) -> Result<Self> {
        let marks = marks(drawing).ok_or_else(|| {
            Error::input("`board` must be rows of . and # of equal length, with a #").with_example(example)
        })?;
        Self::with_dials_at(&marks, Grid { rows: drawing.len(), columns: drawing[0].len() })
    }

    /// Each row, with `#` for a cell and `.` for a hole.
    pub fn drawing(&self) -> Vec<String> {
        let mark = |row, column| if self.dial_at(row, column).is_some() { '#' } else { '.' };
        (0..self.rows).map(|row| (0..self.columns).map(|column| mark(row, column)).collect()).collect()
    }
}

impl Press {
    pub fn named(name: &str) -> Option<Self> {
        name.trim().eq_ignore_ascii_case("cross").then_some(Self::Cross)
    }

    pub fn drawn(drawing: &[String], wrap: bool, example: &str) -> Result<Self> {
        let cause = "`press` must be rows of . and # of equal length, with a centre cell and a #";
        let marks = marks(drawing)
            .filter(|_| drawing.len() % 2 == 1 && drawing[0].len() % 2 == 1)
            .ok_or_else(|| Error::input(cause).with_example(example))?;
        check_size(drawing.len().max(drawing[0].len()), PRESS_SIDE, "cells across a press pattern")?;
        let centred = |at: usize, size: usize| at as isize - size as isize / 2;
        let offset = |[row, column]: [usize; 2]| Offset {
            down: centred(row, drawing.len()),
            right: centred(column, drawing[0].len()),
        };
        Ok(Self::Pattern { offsets: marks.into_iter().map(offset).collect(), wrap })
    }
}
