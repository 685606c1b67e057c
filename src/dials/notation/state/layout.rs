//! The rows of a typed state: the size that they give, and whether they and its holes are the board's.

use super::format::{HOLE, StateFormat};
use crate::dials::rules::{Board, Grid};
use crate::error::{Error, Result};
use crate::remedy::Remedy;
use crate::text::{counted, is_space, joined, quoted};

const CLOSING: &str = "])}";
const CELL_MARKS: &str = ",;\t|";
const QUOTES: &str = "\"'";

impl StateFormat {
    /// The error for a state with the wrong number of values, with advice on the likely cause.
    pub fn wrong_count(&self, text: &str, found: usize) -> Error {
        let dials = self.dials();
        let tokens = self.tokens(text);
        let error = self.fault(format_args!(
            "{} has {}, not {dials}",
            quoted(&tokens.join(" ")),
            counted(found, "value")
        ));
        let rows = ["\n", "/|\n", CLOSING, " \t,;"].into_iter().map(|marks| self.pieces(text, marks));
        let grid = rows.filter(|rows| rows.len() > 1 && rows.len() < found).find_map(|rows| grid_of(&rows));
        let error = match tokens[..] {
            _ if found > dials || grid.is_some() => error,
            [_] if !self.may_run_together => error.with(Remedy::Advice("separate the values with spaces")),
            [run] if self.alphabet.is_none() && (run == "0" || !run.starts_with('0')) => {
                error.with(Remedy::GiveEveryDigit)
            }
            _ => error,
        };
        if found > 0 { self.with_size_advice(error, grid) } else { error }
    }

    /// Adds the advice to give the puzzle another size, this `grid` if that is known, where it can have one.
    pub fn with_size_advice(&self, error: Error, grid: Option<Grid>) -> Error {
        if self.is_resizable { error.with(Remedy::Resize(grid.map(|grid| grid.to_string()))) } else { error }
    }

    /// Splits text at any of `marks` and counts the values in each piece, leaving out empty pieces.
    fn pieces(&self, text: &str, marks: &str) -> Vec<usize> {
        let marks = Vec::from_iter(marks.chars().filter(|&mark| !self.is_symbol(mark)));
        text.split(&marks[..]).map(|piece| self.length_of(piece)).filter(|&length| length > 0).collect()
    }

    /// The grid that a typed state's rows imply, or `None` if it is not typed in rows.
    pub fn grid_in(&self, text: &str) -> Result<Option<Grid>> {
        let lengths =
            text.split('\n').take_while(|line| line.len() < text.len()).map(|line| self.length_of(line));
        let lines = Vec::from_iter(lengths.filter(|&length| length > 0));
        let rows = if lines.len() > 1 {
            // Brackets round single values only set cells apart.
            let enclosed = self.enclosed_rows(text).filter(|rows| rows.iter().any(|&length| length > 1));
            enclosed.map_or_else(|| self.check_indents(text).map(|()| lines), Ok)?
        } else if self.marks_in(text, "/|") > 0 {
            self.pieces(text, "/|")
        } else {
            self.enclosed_rows(text).unwrap_or_default()
        };
        if rows.is_empty() {
            return Ok(None);
        }
        self.check_no_empty_cell(text)?;
        Grid::of_rows(&rows).map(Some)
    }

    /// The lengths of rows that stand in brackets or quotes, or that end at a `;` inside one pair of brackets.
    fn enclosed_rows(&self, text: &str) -> Option<Vec<usize>> {
        if self.marks_in(text, CLOSING) > 1 {
            return Some(self.pieces(text, CLOSING));
        }
        if self.has_semicolon_rows(text) {
            return Some(self.pieces(text, ";\n"));
        }
        let is_list = self.marks_in(text, CLOSING) == 1 || !text.contains('\n');
        let quoted = (is_list && self.marks_in(text, QUOTES) > 2).then(|| self.pieces(text, QUOTES));
        quoted.filter(|rows| !rows.contains(&1))
    }

    fn has_semicolon_rows(&self, text: &str) -> bool {
        self.marks_in(text, CLOSING) == 1 && self.marks_in(text, ";") > 0
    }

    /// How often any of `marks` occurs, unless it is a symbol.
    fn marks_in(&self, text: &str, marks: &str) -> usize {
        marks.chars().filter(|&mark| !self.is_symbol(mark)).map(|mark| text.matches(mark).count()).sum()
    }

    /// Refuses lines whose values begin in different columns, since their writer may be drawing holes.
    fn check_indents(&self, text: &str) -> Result<()> {
        let is_margin = |c: char| is_space(c) || ("[({".contains(c) && !self.is_symbol(c));
        let lines = text.lines().filter(|line| self.length_of(line) > 0);
        let mut indents = lines.map(|line| line.chars().take_while(|&c| is_margin(c)).count());
        let first = indents.next();
        // A bracket that opens the first line may or may not be lined up with.
        let opens = text.trim_start().starts_with(is_margin);
        let wanted = if opens { indents.next() } else { first };
        if indents.all(|indent| Some(indent) == wanted) {
            return Ok(());
        }
        Err(Error::input("the lines of the state are indented unevenly; line them up")
            .with(Remedy::MarkHoles))
    }

    /// Refuses an empty cell among a line's values, or before those of only some lines. Left out, it would
    /// shift the rest, and could give a smaller board.
    fn check_no_empty_cell(&self, text: &str) -> Result<()> {
        // Among brackets, tabs indent the later lines of a list.
        let is_list = text.contains(['[', '(', '{']);
        for mark in CELL_MARKS.chars().filter(|&mark| !self.is_symbol(mark) && text.contains(mark)) {
            let is_empty =
                |cell: &str| cell.chars().all(|c| is_space(c) || QUOTES.contains(c) && !self.is_symbol(c));
            let mut margin = None;
            for line in text.lines().filter(|line| line.contains(mark)) {
                let before = line.split(mark).take_while(|cell| is_empty(cell)).count();
                let mut after_gap = line.split(mark).skip(before).skip_while(|cell| !is_empty(cell));
                let is_shifted = *margin.get_or_insert(before) != before && !is_list;
                if is_shifted || after_gap.any(|cell| !is_empty(cell)) {
                    return Err(
                        Error::input("the state has an empty cell; give it a value").with(Remedy::MarkHoles)
                    );
                }
            }
        }
        Ok(())
    }

    /// Refuses rows of these lengths, unless they are the board's or imply no layout, as a flat list does.
    pub fn check_rows(&self, lengths: &[usize]) -> Result<()> {
        let is_flat = lengths.len() == 1 || lengths.iter().all(|&length| length == 1);
        let are_faces = self.is_both_faces(lengths.iter().sum()) && [&[9; 2][..], &[3; 6]].contains(&lengths);
        if is_flat || are_faces || self.are_own_rows(lengths) {
            return Ok(());
        }
        let found = shape_in_words(lengths);
        match &self.rows[..] {
            [] if lengths.iter().all(|&length| length == lengths[0]) => Ok(()),
            [] => Err(Error::input(format_args!("the state has {found}; give the dials in one list"))),
            rows => {
                let error = self
                    .fault(format_args!("the state has {found}, and the board has {}", shape_in_words(rows)));
                Err(grid_of(lengths)
                    .into_iter()
                    .fold(error, |error, grid| self.with_size_advice(error, Some(grid))))
            }
        }
    }

    fn are_own_rows(&self, lengths: &[usize]) -> bool {
        lengths == self.rows || self.splits_parts_at_rows(lengths)
    }

    /// Refuses a state of the right size whose rows are those of another board.
    pub fn check_shape(&self, text: &str) -> Result<()> {
        // Slashes and bars always end rows, unless lines do, and so do semicolons in brackets. Other separators
        // do so only where they make as many pieces as the board has rows or columns.
        let has_semicolon_rows = self.has_semicolon_rows(text);
        // A long row in brackets may be wrapped over lines.
        if self.marks_in(text, CLOSING) > 1 && self.pieces(text, CLOSING) == self.rows {
            return self.check_holes(text);
        }
        for (marks, are_rows) in [
            ("\n", false),
            ("/|\n", self.marks_in(text, "/|") > 0),
            (CLOSING, false),
            (if has_semicolon_rows { ";\n" } else { "" }, has_semicolon_rows),
            (" \t,;", false),
        ] {
            if self.rows.is_empty() || self.marks_in(text, marks) == 0 {
                continue;
            }
            let found = self.pieces(text, marks);
            let is_split =
                found.len() > 1 && found.len() < self.dials() && found.iter().sum::<usize>() == self.dials();
            if !is_split {
                continue;
            }
            // Once the rows are found, the remaining separators only split values within them.
            if self.are_own_rows(&found) {
                break;
            }
            let is_turned =
                found.len() == self.rows[0] && found.iter().all(|&length| length == self.rows.len());
            if self.rows.len() > 1 && (is_turned || found.len() == self.rows.len()) || are_rows {
                return self.check_rows(&found);
            }
        }
        self.check_holes(text)
    }

    /// Whether empty rows divide the board into parts, and each piece ends where a row does. On such a board,
    /// several rows may be typed as one piece.
    fn splits_parts_at_rows(&self, pieces: &[usize]) -> bool {
        let ends = |lengths: &[usize]| {
            let with_next = |end: &mut usize, length: &usize| {
                *end += length;
                Some(*end)
            };
            Vec::from_iter(lengths.iter().scan(0, with_next))
        };
        let has_parts = |board: &Board| {
            board.cells().zip(board.cells().skip(1)).any(|(cell, next)| next.row > cell.row + 1)
        };
        let row_ends = ends(&self.rows);
        self.holed().is_some_and(has_parts)
            && ends(pieces).iter().all(|end| row_ends.binary_search(end).is_ok())
    }

    /// Refuses a state that marks every hole, but in other places than the board has them.
    fn check_holes(&self, text: &str) -> Result<()> {
        let Some(board) = self.holed().filter(|_| self.has_hole_marks() && self.may_run_together) else {
            return Ok(());
        };
        let marks: Vec<char> = self.tokens(text).concat().chars().collect();
        let is_misplaced = |(at, &mark): (usize, &char)| {
            (mark == HOLE) == board.dial_at(at / board.columns, at % board.columns).is_some()
        };
        match marks
            .iter()
            .enumerate()
            .position(is_misplaced)
            .filter(|_| marks.len() == board.rows * board.columns && marks.contains(&HOLE))
        {
            Some(at) => Err(self.fault(format_args!(
                "the state's holes are not the board's, from row {} on",
                at / board.columns + 1
            ))),
            None => Ok(()),
        }
    }
}

impl Grid {
    /// The grid whose rows have these lengths. It is an error if they are uneven.
    pub fn of_rows(lengths: &[usize]) -> Result<Self> {
        grid_of(lengths).ok_or_else(|| {
            let rows = if lengths.is_empty() { "no rows".into() } else { shape_in_words(lengths) };
            Error::input(format_args!("the state has {rows}; give every row the same number of values"))
        })
    }
}

/// The grid that has rows of these lengths, if they are even.
fn grid_of(rows: &[usize]) -> Option<Grid> {
    let columns = *rows.first()?;
    rows.iter().all(|&length| length == columns).then_some(Grid { rows: rows.len(), columns })
}

fn shape_in_words(rows: &[usize]) -> String {
    const MOST_LISTED: usize = 40;
    match grid_of(rows) {
        Some(grid) => format!("{} of {} ({grid})", counted(grid.rows, "row"), grid.columns),
        None if rows.len() <= MOST_LISTED => format!("rows of {}", joined(rows, ", ")),
        None => {
            let odd = rows.iter().position(|&length| length != rows[0]).unwrap_or(0);
            format!("{} rows, with {} in the first and {} in row {}", rows.len(), rows[0], rows[odd], odd + 1)
        }
    }
}
