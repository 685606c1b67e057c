//! Dial states and goals as people write them: run together or set apart, as positions, hours or symbols.
//!
//! [`StateText`] is the entry point. `fast_path` reads the plainest text. Failing that, `format` cuts text into
//! values, with the help of `symbols`, and `layout` checks its rows. Either way the result is `written`
//! numbers, which become positions once it is known how they count. `shape` tells a batch what a line is like.

mod fast_path;
mod format;
mod layout;
pub mod shape;
mod symbols;
mod written;

use std::sync::Arc;

use super::counting::{Counting, Notation, hour};
use super::cubers;
use super::script::Script;
use crate::dials::rules::rubiks_clock::BOTH_FACES;
use crate::dials::rules::{Definition, Goal, Grid, State};
use crate::error::{Error, Result};
use crate::remedy::Remedy;
use crate::text::{before_comment, is_blank, joined, quoted};
use format::StateFormat;
use written::Written;

/// A state, and the script that it asks to be answered in.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Typed {
    /// The state.
    pub state: State,
    /// The cubers' script if the state was typed as a scramble, and otherwise the usual one.
    pub script: Script,
}

impl From<State> for Typed {
    #[inline]
    fn from(state: State) -> Self {
        Self { state, script: Script::Moves }
    }
}

/// A state or a goal, in one of the forms that a file's row can hold.
#[derive(Clone, Copy, Debug)]
pub enum Given<'a> {
    /// As it is typed.
    Text(&'a str),
    /// One piece of text for each dial.
    Values(&'a [&'a str]),
    /// Numbers, in one row or the board's rows. Where dials show hours or 1 to n, they may count either way.
    Numbers(&'a [State]),
    /// The same, but known to be positions from 0.
    Positions(&'a [State]),
}

/// Who wrote a state, which decides what happens to text that is in doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Writer {
    /// Someone asking one question. Clocks that are all 3s are quarter turns only if their digits run together.
    Query,
    /// A row among others. Nothing is assumed.
    Row,
    /// A definition file, which must open with no one to ask. All 3s are quarter turns, and case is ignored.
    File,
}

/// Reads and writes the states of one puzzle.
#[derive(Clone, Debug)]
pub struct StateText {
    format: Arc<StateFormat>,
}

impl StateText {
    /// A reader and writer for the states of `definition`. Clocks are in `notation` if that is given, and
    /// otherwise in the notation that their values show.
    pub fn new(definition: &Definition, notation: Option<Notation>) -> Result<Self> {
        Self::counting_from(definition, notation, None)
    }

    /// The same, with what a list of numbers counts from where the symbols are 1 to n.
    pub fn counting_from(
        definition: &Definition,
        notation: Option<Notation>,
        count_from: Option<Counting>,
    ) -> Result<Self> {
        if notation == Some(Notation::Hours) && !definition.has_clock_notation() {
            let name = definition.name();
            return Err(Error::input(format_args!("hours are for clocks, and {name} has none")));
        }
        let named = if definition.has_clock_notation() { notation.map(Counting::from) } else { count_from };
        Ok(Self { format: StateFormat::new(definition, named).into() })
    }

    /// Writes a state so that it reads back the same in any context. The spaces keep a spreadsheet from
    /// dropping leading zeros. Unless a notation was given, clocks that are all at 3 quarter turns are
    /// written as hours, since all 3s would be ambiguous.
    pub fn write(&self, state: &State) -> String {
        joined(self.written_values(state), " ")
    }

    /// Writes a state with `/` between the board's rows, so that [`grid_in`](Self::grid_in) finds its size.
    pub fn write_rows(&self, state: &State) -> String {
        let mark = String::from(['/', '|'].into_iter().find(|&mark| !self.is_symbol(mark)).unwrap_or('\n'));
        let mut values = self.written_values(state);
        match &self.format.rows[..] {
            [] | [_] => joined(values, " ") + &mark,
            rows => joined(rows.iter().map(|&length| joined(values.by_ref().take(length), " ")), &mark),
        }
    }

    fn written_values(&self, state: &State) -> impl Iterator<Item = String> {
        let format = &*self.format;
        let counting =
            format.named.or(state.iter().all(|&position| position == 3).then_some(Counting::Hours));
        let value = move |&position: &u16| match &format.alphabet {
            Some(alphabet) => alphabet.symbols.get(usize::from(position)).cloned().unwrap_or_default(),
            None if format.clocks && counting == Some(Counting::Hours) => hour(position).to_string(),
            None => position.to_string(),
        };
        state.iter().map(value)
    }

    /// The size of a board that is typed in this puzzle's symbols, if its rows are set apart: as lines, by
    /// brackets, or by `/` or `|`. It is an error if they are uneven.
    pub fn grid_in(&self, text: &str) -> Result<Option<Grid>> {
        self.format.grid_in(&self.lines(text).join("\n"))
    }

    /// The number of values in a state that is typed in this puzzle's symbols, whatever its size.
    pub fn count(&self, text: &str) -> usize {
        self.lines(text).into_iter().map(|line| self.format.length_of(line)).sum()
    }

    /// Whether one of the puzzle's symbols begins with `c`, which is then no separator and starts no comment.
    pub fn is_symbol(&self, c: char) -> bool {
        self.format.is_symbol(c)
    }

    /// The number of rows of the board, or 1 if the dials form none.
    pub fn height(&self) -> usize {
        self.format.rows.len().max(1)
    }

    /// The numbers of values that a state may have, largest first. Only Rubik's Clock has two: 18 and 14.
    pub fn widths(&self) -> impl Iterator<Item = usize> {
        self.format.is_rubiks_clock.then_some(BOTH_FACES).into_iter().chain([self.format.dials()])
    }

    /// The lines that hold values, without their comments.
    fn lines<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let is_symbol = |c| self.is_symbol(c);
        let lines = text.lines().filter(|line| !is_blank(line, is_symbol));
        lines.map(|line| before_comment(line, is_symbol)).collect()
    }

    /// Reads a state that stands alone, perhaps among blank lines and comments. Clocks that are all 3s are in
    /// quarter turns if their digits run together, and otherwise an error with [`Remedy::NameNotation`].
    pub fn read_typed_alone(&self, text: &str) -> Result<Typed> {
        Ok(self.read_query(text, None)?.0)
    }

    /// Reads a state that stands alone, and the `goal` that is typed beside it. Clocks that are all 3s follow
    /// the notation that the other of the two shows.
    pub fn read_query(&self, state: &str, goal: Option<&str>) -> Result<(Typed, Option<Goal>)> {
        let goal = goal.map(|text| self.written_goal(Given::Text(text), Writer::Query)).transpose()?;
        self.written_alone(state, Writer::Query)?.beside(goal, &self.format, &mut None)
    }

    /// Reads the state of a row, and its goal. Numbers that count two ways follow the other of the two, or else
    /// the last row that showed how it counts, which `earlier` keeps.
    pub fn read_row(
        &self,
        state: Given,
        goal: Option<Given>,
        earlier: &mut Option<Counting>,
    ) -> Result<(Typed, Option<Goal>)> {
        let state = self.format.written(state, Writer::Row)?;
        let goal = goal.map(|goal| self.written_goal(goal, Writer::Row)).transpose()?;
        state.beside(goal, &self.format, earlier)
    }

    /// The fast path: reads plain digits, run together or one separator apart, in one row or the board's. The
    /// result is the state that [`read_row`](Self::read_row) gives whatever stands beside it, or `None`.
    #[inline(always)]
    pub fn read_plain(&self, line: &[u8], earlier: &mut Option<Counting>) -> Option<State> {
        fast_path::read_state(&self.format, line, earlier)
    }

    /// Reads a goal with no state beside it: `same`, a state, or one value for every dial.
    pub(crate) fn read_goal(&self, text: &str) -> Result<Goal> {
        self.written_goal(Given::Text(text), Writer::Query)?.goal(&self.format, None, None)
    }

    /// Reads the `goal` of a definition file.
    pub(crate) fn read_stored_goal(&self, text: &str) -> Result<Goal> {
        self.written_goal(Given::Text(text), Writer::File)?.goal(&self.format, None, None)
    }

    /// Reads the `example` of a definition file.
    pub(crate) fn read_stored_state(&self, text: &str) -> Result<State> {
        Ok(self.written_alone(text, Writer::File)?.beside(None, &self.format, &mut None)?.0.state)
    }

    fn written_alone(&self, text: &str, writer: Writer) -> Result<Written> {
        let format = &*self.format;
        if let Some(plain) = fast_path::read(format, text.trim_end_matches('\n').as_bytes(), writer) {
            return Ok(plain);
        }
        let lines = self.lines(text);
        if lines.is_empty() && text.trim_start().starts_with('#') {
            let cause =
                format!("{} begins with #, which is not one of the puzzle's symbols", quoted(text.trim()));
            return Err(Error::input(cause).with(Remedy::NameSymbols));
        }
        // A scramble may be broken over lines, but has only one `y2`, so a line with that counts as a state.
        let is_whole = |line: &&str| match format.is_scramble(line) {
            true => cubers::words(line).any(|word| word == cubers::TURN_OVER),
            false => format.is_whole(format.values(line).len()),
        };
        if lines.len() > 1 && lines.iter().all(is_whole) {
            return Err(Error::input(format_args!("there are {} states here, not one", lines.len()))
                .with(Remedy::Batch));
        }
        format.written(Given::Text(&lines.join("\n")), writer)
    }

    fn written_goal(&self, goal: Given, writer: Writer) -> Result<Written> {
        let format = &*self.format;
        let written = match goal {
            Given::Text(text) if text.trim().eq_ignore_ascii_case("same") => Ok(Written::same()),
            Given::Text(text) => self.written_alone(text, writer).or_else(|error| {
                match format.written_for_every_dial(text.trim(), writer) {
                    // Several values were meant as a state, so the error from reading a state helps more.
                    Err(_) if self.count(text) > 1 => Err(error),
                    for_every_dial => for_every_dial,
                }
            }),
            list => format.written(list, writer),
        };
        written.map_err(|error| error.at("the goal"))
    }
}

impl Definition {
    /// The state whose positions are given in one row, or in the board's rows.
    pub fn state_of_rows(&self, rows: &[Vec<u16>]) -> Result<State> {
        let rows = Vec::from_iter(rows.iter().map(|row| State::from(&row[..])));
        Ok(StateText::new(self, None)?.read_row(Given::Positions(&rows), None, &mut None)?.0.state)
    }
}
