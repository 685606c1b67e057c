//! A grid written over several lines, as judges write it.

use super::lines::LONGEST_LINE;
use super::{Extent, Shape, cells};
use crate::common::failure::Failure;

/// The lines of a grid so far.
pub struct Block {
    pub first_line: u64,
    text: String,
    lines: usize,
    /// The number of lines that it should have, if all so far have the right width.
    needed: Option<usize>,
}

impl Block {
    /// The block that a line begins, if it begins one.
    pub fn begin(first_line: u64, text: &str, extent: Extent) -> Option<Self> {
        let needed = match extent {
            Extent::GridRow(lines) => Some(lines),
            // A short run of digits is more likely a state that has lost its leading zeros.
            Extent::Fragment if cells::filled(text).len() > 1 => None,
            Extent::Fragment | Extent::Whole => return None,
        };
        Some(Self { first_line, text: text.into(), lines: 1, needed })
    }

    pub fn push(&mut self, text: &str, extent: Extent) {
        if self.text.len() < LONGEST_LINE {
            self.text.extend(["\n", text]);
        }
        self.lines += 1;
        self.needed = self.needed.filter(|_| extent != Extent::Fragment);
    }

    /// Whether more lines could still make it a puzzle.
    pub fn is_unfinished(&self) -> bool {
        self.needed.is_some_and(|needed| self.lines < needed)
    }

    pub fn read<S: Shape>(&self, shape: &mut S) -> Result<S::Puzzle, Failure> {
        match (self.lines, self.needed) {
            (lines, Some(needed)) if lines > needed => Err(Failure::input(format_args!(
                "this grid has {lines} lines, not {needed}; set grids apart by blank lines"
            ))),
            (2.., None) => {
                Err(Failure::input("the lines of this grid do not all have one value for each column"))
            }
            _ => shape.read_text(&self.text),
        }
    }
}
