//! Cuts a typed state into values, and checks that its rows and holes match the board's.

use std::borrow::Cow;
use std::sync::Arc;

use super::hours::Notation;
use super::symbols::{Alphabet, SEPARATORS};
use crate::dials::rules::rubiks_clock::BOTH_FACES;
use crate::dials::rules::{Board, Definition, Grid, Spec};
use crate::error::{Error, Result};
use crate::remedy::Remedy;
use crate::text::{counted, digits, is_space, joined, listed, quoted};

/// What a typed state may have where its board has no dial.
pub const HOLE: char = '_';

/// How one puzzle's states may be typed, worked out once from its definition.
#[derive(Debug)]
pub struct StateFormat {
    spec: Arc<Spec>,
    /// The most positions that a dial has.
    pub most_positions: u16,
    /// The number of dials in each row. Empty if the dials form no board.
    pub rows: Vec<usize>,
    pub alphabet: Option<Alphabet>,
    /// Whether every value is one character.
    pub may_run_together: bool,
    /// Whether the dials may be typed as hours.
    pub clocks: bool,
    /// The notation that the user named, which overrides what a state's values suggest.
    pub forced: Option<Notation>,
    /// Whether the puzzle is Rubik's Clock, whose state may also be a scramble or give both faces.
    pub is_rubiks_clock: bool,
    is_resizable: bool,
    /// A typed state, for error messages to show.
    example: String,
}

/// The hour in `9:00`, `09:00` or a spreadsheet's `9:00:00`.
fn time_of_day(token: &str) -> Option<&str> {
    token.split_once(':').filter(|(_, rest)| matches!(*rest, "00" | "00:00")).map(|(hour, _)| hour)
}

impl StateFormat {
    pub fn new(definition: &Definition, forced: Option<Notation>) -> Self {
        let positions = definition.positions();
        let most_positions = positions.iter().copied().max().unwrap_or(0);
        let board = definition.spec.board.as_ref();
        let alphabet = definition.spec.symbols.as_ref().map(Alphabet::new);
        let plain = || match positions.len() {
            ..=30 => vec![definition.symbol(0); positions.len()].join(" "),
            _ => format!("{0} {1} {0} ...", definition.symbol(0), definition.symbol(1)),
        };
        Self {
            example: definition
                .example()
                .map_or_else(plain, |example| example.replace(char::is_control, " ")),
            may_run_together: alphabet
                .as_ref()
                .map_or(most_positions <= 10, |alphabet| alphabet.are_characters),
            rows: board.iter().flat_map(|board| board.by_row()).map(|dials| dials.len()).collect(),
            clocks: definition.has_clock_notation(),
            is_rubiks_clock: definition.clock.is_some(),
            is_resizable: definition.is_resizable(),
            spec: Arc::clone(&definition.spec),
            most_positions,
            alphabet,
            forced,
        }
    }

    #[inline]
    pub fn positions(&self) -> &[u16] {
        &self.spec.positions
    }

    /// The board, if it has holes.
    fn holed(&self) -> Option<&Board> {
        self.spec.board.as_ref().filter(|board| board.has_holes())
    }

    /// Whether some symbol begins with `c`.
    pub fn is_symbol(&self, c: char) -> bool {
        self.alphabet.as_ref().is_some_and(|alphabet| alphabet.begins(c))
    }

    fn has_hole_marks(&self) -> bool {
        self.holed().is_some() && !self.is_symbol(HOLE)
    }

    pub fn dials(&self) -> usize {
        self.positions().len()
    }

    /// Whether this many values make a whole state.
    pub fn is_whole(&self, values: usize) -> bool {
        values == self.dials() || self.is_both_faces(values)
    }

    pub fn is_both_faces(&self, values: usize) -> bool {
        values == BOTH_FACES && self.is_rubiks_clock
    }

    /// Adds the advice to name the symbols, if digits are wanted and `text` has none. Such a state is more
    /// likely in other symbols than mistyped.
    pub fn with_symbols_advice(&self, text: &str, error: Error) -> Error {
        let wants_digits =
            !self.clocks && !self.is_rubiks_clock && (self.alphabet.is_none() || self.is_symbol('1'));
        if wants_digits && !text.contains(|c: char| c.is_ascii_digit()) {
            error.with(Remedy::NameSymbols)
        } else {
            error
        }
    }

    pub fn fault(&self, what: impl std::fmt::Display) -> Error {
        Error::input(what).with_example(&self.example)
    }

    /// Splits text at spaces and separators. A token may still hold several values run together.
    pub fn tokens<'a>(&self, text: &'a str) -> Vec<&'a str> {
        // A spreadsheet keeps leading zeros by writing ="030".
        let pieces: Vec<&str> = if self.is_symbol('=') { vec![text] } else { text.split("=\"").collect() };
        let tokens = pieces
            .into_iter()
            .flat_map(|piece| piece.split(|c| is_space(c) || (SEPARATORS.contains(c) && !self.is_symbol(c))));
        tokens.filter(|token| !token.is_empty()).collect()
    }

    /// One piece of text for each dial that `text` has a value for.
    pub fn values<'a>(&self, text: &'a str) -> Vec<Cow<'a, str>> {
        self.values_of(text, Some(self.dials()))
    }

    /// Cuts text into values. `dials` is how many are expected, if that is known.
    fn values_of<'a>(&self, text: &'a str, dials: Option<usize>) -> Vec<Cow<'a, str>> {
        let mut tokens = self.tokens(text);
        if self.has_hole_marks() {
            let pieces =
                |token: &'a str| token.split(|c| c == HOLE && (self.may_run_together || token.len() == 1));
            tokens = tokens.into_iter().flat_map(pieces).filter(|token| !token.is_empty()).collect();
        }
        if let Some(alphabet) = &self.alphabet {
            return tokens.into_iter().flat_map(|token| alphabet.values(token)).map(Cow::Owned).collect();
        }
        let as_typed = || tokens.iter().map(|&token| token.into()).collect();
        let Ok(runs) = tokens.iter().map(|token| digits(token)).collect::<Result<Vec<_>>>() else {
            return as_typed();
        };
        let are_hours = self.clocks
            && runs.len() > 1
            && runs.iter().all(|run| matches!(&**run, "3" | "6" | "9" | "12" | "03" | "06" | "09"));
        // Beside single digits, a longer token is a typo and not values run together. A board with holes is
        // exempt, since a cell there may stand alone.
        let run_together =
            Some(runs.len()) != dials && (self.holed().is_some() || runs.iter().all(|run| run.len() > 1));
        if are_hours || !run_together || !self.may_run_together {
            return as_typed();
        }
        let all = runs.concat();
        let has_twelves = self.clocks && (all.contains(['6', '9']) || self.forced == Some(Notation::Hours));
        let mut values = Vec::new();
        let mut rest = &all[..];
        while !rest.is_empty() {
            let value;
            (value, rest) = rest.split_at(if has_twelves && rest.starts_with("12") { 2 } else { 1 });
            values.push(value.to_owned().into());
        }
        values
    }

    /// The number that a value spells, or the position of its symbol. The dial's range is not checked.
    pub fn number(&self, value: &str) -> Result<u64> {
        if value.is_empty() {
            return Err(self.fault("a dial's value is missing"));
        }
        if let Some(alphabet) = &self.alphabet {
            let symbols = alphabet
                .symbols
                .iter()
                .take(16)
                .map(String::as_str)
                .chain(alphabet.symbols.get(16).map(|_| "so on"));
            let unknown =
                || self.fault(format_args!("{} is none of the symbols {}", quoted(value), listed(symbols)));
            let twelve =
                || (self.is_rubiks_clock && digits(value).is_ok_and(|digits| digits == "0")).then_some(0);
            return alphabet.position(value).or_else(twelve).map(u64::from).ok_or_else(unknown);
        }
        let text = time_of_day(value).filter(|_| self.clocks).unwrap_or(value);
        Ok(digits(text).map_err(|error| error.with_example(&self.example))?.parse().unwrap_or(u64::MAX))
    }

    /// The error for a state with the wrong number of values, with advice on the likely cause.
    pub fn wrong_count(&self, text: &str, found: usize) -> Error {
        let dials = self.dials();
        let tokens = self.tokens(text);
        let error = self.fault(format_args!(
            "{} has {}, not {dials}",
            quoted(&tokens.join(" ")),
            counted(found, "value")
        ));
        let rows = ["/|\n", "])}", " \t,;"].into_iter().map(|marks| self.pieces(text, marks));
        let grid = rows.filter(|rows| rows.len() > 1 && rows.len() < found).find_map(|rows| grid_of(&rows));
        let error = match tokens[..] {
            _ if found > dials || grid.is_some() => error,
            [_] if !self.may_run_together => error.with(Remedy::Advice("set the values apart by spaces")),
            [run] if self.alphabet.is_none() && (run == "0" || !run.starts_with('0')) => {
                error.with(Remedy::GiveEveryDigit)
            }
            _ => error,
        };
        if self.is_resizable && found > 0 {
            error.with(Remedy::Resize(grid.map(|grid| grid.to_string())))
        } else {
            error
        }
    }

    /// Splits text at any of `marks` and counts the values in each piece, leaving out empty pieces.
    fn pieces(&self, text: &str, marks: &str) -> Vec<usize> {
        let marks = Vec::from_iter(marks.chars().filter(|&mark| !self.is_symbol(mark)));
        text.split(&marks[..]).map(|piece| self.length_of(piece)).filter(|&length| length > 0).collect()
    }

    fn length_of(&self, piece: &str) -> usize {
        // Plain digits are counted by length: with a string for each, a 1000x1000 board whose size is
        // read from its rows takes 1.7 times as long.
        let is_plain = self.may_run_together && self.alphabet.is_none() && !self.clocks;
        if is_plain && piece.bytes().all(|byte| byte.is_ascii_digit()) {
            piece.len()
        } else {
            self.values_of(piece, None).len()
        }
    }

    /// The grid that a typed state's rows imply, or `None` if it is not typed in rows.
    pub fn grid_in(&self, text: &str) -> Result<Option<Grid>> {
        let count = |marks: &str| -> usize {
            marks.chars().filter(|&mark| !self.is_symbol(mark)).map(|mark| text.matches(mark).count()).sum()
        };
        let rows = if count("/|") > 0 {
            self.pieces(text, "/|\n")
        } else if count("])}") > 1 {
            self.pieces(text, "])}")
        } else {
            // As in a JSON list, rows of several values may stand in quotes.
            let quoted =
                (count("\"'") > 2).then(|| self.pieces(text, "\"'")).filter(|rows| !rows.contains(&1));
            let rows = quoted.unwrap_or_else(|| self.pieces(text, "\n"));
            if rows.len() > 1 { rows } else { Vec::new() }
        };
        if rows.is_empty() { Ok(None) } else { Grid::of_rows(&rows).map(Some) }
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
                let grid = grid_of(lengths).filter(|_| self.is_resizable);
                Err(grid
                    .into_iter()
                    .fold(error, |error, grid| error.with(Remedy::Resize(Some(grid.to_string())))))
            }
        }
    }

    fn are_own_rows(&self, lengths: &[usize]) -> bool {
        lengths == self.rows || self.splits_parts_at_rows(lengths)
    }

    /// Refuses a state of the right size whose rows are those of another board.
    pub fn check_shape(&self, text: &str) -> Result<()> {
        // Slashes and bars always end rows. Other separators do so only where they make as many pieces as the
        // board has rows or columns.
        for (marks, are_rows) in [
            ("/|\n", text.contains(|c| "/|".contains(c) && !self.is_symbol(c))),
            ("])}", false),
            (" \t,;", false),
        ] {
            let found = self.pieces(text, marks);
            let is_split =
                found.len() > 1 && found.len() < self.dials() && found.iter().sum::<usize>() == self.dials();
            if self.rows.is_empty() || !is_split {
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
            Error::input(format_args!("the state has {rows}; give every row as many values"))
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
