//! What a line of a file is like, before it is read: a batch must tell states from titles and comments, and
//! whole states from the rows of a grid.

use std::collections::BTreeSet;

use super::StateText;
use super::format::{HOLE, StateFormat};
use super::symbols::SEPARATORS;
use crate::text::is_space;

/// How much of a puzzle a line holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// A whole puzzle, or too much for a grid's row.
    Whole,
    /// A value for each dial of one row.
    GridRow,
    /// Too little for a state, and the wrong amount for the row.
    Fragment,
}

/// How much a line looks like a puzzle or a grid's row, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// It may well be a title.
    None,
    /// Most of it is the puzzle's symbols.
    Symbols,
    /// It is a board, but in other symbols than the puzzle's.
    OtherSymbols,
    /// It has the right number of values, and each looks like one.
    Form,
    /// Its values are right too. A scramble counts, even with a typo.
    Valid,
}

/// What a line is like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineShape {
    /// How much it holds.
    pub extent: Extent,
    /// How sure it is that it was meant as a puzzle.
    pub likeness: Likeness,
    /// The number of its values, if each is some dial's position.
    pub positions: Option<usize>,
}

impl LineShape {
    /// Whether the line is a valid puzzle by itself, and not just a grid's row.
    pub fn is_puzzle(self) -> bool {
        self.likeness == Likeness::Valid && self.extent == Extent::Whole
    }
}

impl StateText {
    /// What a line is like, where this `row` of a grid is due next, counted from 0. With `None`, states have
    /// any size, and so a line each.
    pub fn shape_of(&self, line: &str, row: Option<usize>) -> LineShape {
        let format = &*self.format;
        if format.is_scramble(line) {
            return LineShape { extent: Extent::Whole, likeness: Likeness::Valid, positions: None };
        }
        let values = format.values(line);
        let is_position =
            |number| number < format.most_positions.into() || (format.clocks && matches!(number, 6 | 9 | 12));
        let all_fit = values.iter().all(|value| format.number(value).is_ok_and(is_position));
        let are_like_values = || {
            let is_numeric =
                |value: &str| value.contains(char::is_numeric) && !value.contains(char::is_alphabetic);
            values.iter().all(|value| format.number(value).is_ok() || is_numeric(value))
        };
        // With a typo in it, a state such as 330/222/21x is cut into only as many values as a row has.
        let is_mistyped_state = !all_fit && format.marks(line).count() == format.dials();
        let row_due = row.filter(|_| !is_mistyped_state);
        let extent = row_due.map_or(Extent::Whole, |row| format.extent(line, values.len(), row));
        let has_right_count = match (row, extent) {
            (None, _) if format.rows.is_empty() => values.len() > 1,
            (None, _) => all_fit && format.grid_in(line).is_ok_and(|grid| grid.is_some()),
            // One value for a wider row is a run of characters with a typo in it.
            (Some(row), Extent::GridRow) => values.len() > 1 || format.rows[row] == 1,
            (Some(_), _) => format.is_whole(values.len()),
        };
        // Digits that run together and are out of range, such as a year, are more likely a title than a grid's row.
        let may_be_title = extent == Extent::GridRow && format.tokens(line).len() == 1;
        let likeness = match has_right_count {
            true if all_fit => Likeness::Valid,
            true if !may_be_title && are_like_values() => Likeness::Form,
            _ if format.is_in_other_symbols(line, row.is_none()) => Likeness::OtherSymbols,
            _ if format.is_mostly_symbols(line) => Likeness::Symbols,
            _ => Likeness::None,
        };
        LineShape { extent, likeness, positions: all_fit.then_some(values.len()) }
    }
}

impl StateFormat {
    fn extent(&self, line: &str, values: usize, row: usize) -> Extent {
        let Some(&wanted) = self.rows.get(row).filter(|_| self.rows.len() > 1) else { return Extent::Whole };
        // When Rubik's Clock is given with both faces, the back's rows have their corners too.
        let wanted = if self.is_rubiks_clock && values == self.rows[0] { values } else { wanted };
        // A run of characters counts as that many values even with a typo in it.
        let found = match (values, &self.tokens(line)[..]) {
            (1, [run]) if wanted > 1 && self.alphabet.is_none() && !run.contains(HOLE) => run.chars().count(),
            _ => values,
        };
        // A line of about a row's length is a row that was mistyped. Inside a grid, more is forgiven.
        let longest_fragment = if row == 0 { wanted + 1 } else { 2 * wanted };
        match found {
            _ if found == wanted => Extent::GridRow,
            _ if found <= longest_fragment && found < self.dials() => Extent::Fragment,
            _ => Extent::Whole,
        }
    }

    /// The characters of some text that may be values.
    fn marks(&self, text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|&c| !is_space(c) && (!SEPARATORS.contains(c) || self.is_symbol(c)))
    }

    /// Whether a line is a board of characters, as `XOX/OOO/XOX` is, or of words, as `[[on, off], [on, on]]` is.
    fn is_in_other_symbols(&self, line: &str, is_any_size: bool) -> bool {
        let is_list = line.trim_start_matches(|c| is_space(c) || c == '"').starts_with(['[', '(', '{']);
        let row_ends = if is_list { "/|;])}" } else { "/|" };
        let rows = || line.split(|c| row_ends.contains(c));
        let words = Vec::from_iter(rows().map(|row| self.tokens(row)));
        // A title has as many different words as it has words.
        let (different, all) = (kinds(&words), words.iter().map(Vec::len).sum());
        let has_few_words = different <= usize::from(self.most_positions) && different < all;
        self.is_board(Vec::from_iter(rows().map(|row| self.marks(row).collect())), line, is_any_size)
            || (has_few_words && self.is_board(words, line, is_any_size))
    }

    /// Whether these are the board's rows; or a whole state or a first row in just two kinds of value, as no
    /// title would be.
    fn is_board<T: Ord>(&self, rows: Vec<Vec<T>>, line: &str, is_any_size: bool) -> bool {
        match Vec::from_iter(rows.iter().map(Vec::len).filter(|&length| length > 0))[..] {
            [] => false,
            [length] => {
                let has_length = length == self.dials() || self.rows.first() == Some(&length);
                has_length && length > 2 && kinds(&rows) == 2 && !self.marks(line).all(|c| c.is_ascii_digit())
            }
            ref lengths if is_any_size => lengths.iter().all(|&length| length == lengths[0]),
            ref lengths => lengths == self.rows,
        }
    }

    fn is_mostly_symbols(&self, line: &str) -> bool {
        2 * self.marks(line).filter(|&c| self.is_symbol(c)).count() > self.marks(line).count()
    }
}

/// The number of different values in these rows.
fn kinds<T: Ord>(rows: &[Vec<T>]) -> usize {
    BTreeSet::from_iter(rows.iter().flatten()).len()
}
