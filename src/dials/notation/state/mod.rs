//! Dial states as text: run together or set apart, as positions, hours or symbols.
//!
//! [`StateText`] tries the fast reader in `fast_path` first. Failing that, `format` cuts the text into values and
//! checks its rows, and `symbols` and `hours` turn the values into positions.

mod fast_path;
mod format;
pub mod hours;
mod symbols;

use std::sync::Arc;

use smallvec::SmallVec;

use super::cubers;
use super::script::Script;
use crate::dials::rules::rubiks_clock::{self, BOTH_FACES};
use crate::dials::rules::{Definition, Grid, State};
use crate::error::{Error, Result};
use crate::remedy::Remedy;
use crate::text::{before_comment, first_filled, is_blank, is_space, joined, listed, quoted};
use fast_path::Spacing;
use format::{HOLE, StateFormat};
use hours::Notation;
use symbols::Alphabet;

/// How much of a state one line of a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// A whole state, perhaps mistyped.
    Puzzle,
    /// A value for each dial of one row.
    GridRow {
        /// Whether those values are positions of the dials.
        fits: bool,
    },
    /// Too little for a state, and the wrong amount for the row.
    Fragment,
}

/// A state, and what there is to know of how it was typed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Typed {
    /// The state.
    pub state: State,
    /// The script to answer in: the cubers' if the state was typed as a scramble.
    pub script: Script,
    /// A warning for the writer, if the text could have been meant another way.
    pub note: Option<String>,
}

impl From<State> for Typed {
    #[inline]
    fn from(state: State) -> Self {
        Self { state, script: Script::Moves, note: None }
    }
}

/// Reads and writes the states of one puzzle. Clocks that are all 3s follow the notation of the
/// last state read that showed one.
#[derive(Clone, Debug)]
pub struct StateText {
    format: Arc<StateFormat>,
    /// The notation of the last state read that showed one.
    seen: Option<Notation>,
}

impl StateText {
    /// A reader and writer for the states of `definition`. Clocks are in `notation` if that is given, and
    /// otherwise in the notation that their values show.
    pub fn new(definition: &Definition, notation: Option<Notation>) -> Result<Self> {
        if notation == Some(Notation::Hours) && !definition.has_clock_notation() {
            let name = definition.name();
            return Err(Error::input(format_args!("hours are for clocks, and {name} has none")));
        }
        Ok(Self { format: StateFormat::new(definition, notation).into(), seen: None })
    }

    /// Writes a state so that it reads back the same in any context. The spaces keep a spreadsheet from
    /// dropping leading zeros. Unless a notation was given, clocks that are all at 3 quarter turns are
    /// written as hours, since all 3s would be ambiguous.
    pub fn write(&self, state: &State) -> String {
        joined(self.written_values(state), " ")
    }

    /// Writes a state with `/` between the board's rows, so that [`grid_in`](Self::grid_in) finds its size.
    pub fn write_rows(&self, state: &State) -> String {
        let mark = ["/", "|"].into_iter().find(|mark| !self.begins_with_symbol(mark)).unwrap_or("\n");
        let mut values = self.written_values(state);
        match &self.format.rows[..] {
            [] | [_] => joined(values, " ") + mark,
            rows => joined(rows.iter().map(|&length| joined(values.by_ref().take(length), " ")), mark),
        }
    }

    /// The size of a board that is typed in this puzzle's symbols, if its rows are set apart: by `/` or `|`,
    /// by brackets, or as lines. It is an error if they are uneven.
    pub fn grid_in(&self, text: &str) -> Result<Option<Grid>> {
        self.format.grid_in(&self.lines(text).join("\n"))
    }

    fn written_values(&self, state: &State) -> impl Iterator<Item = String> {
        let format = &*self.format;
        let notation =
            format.forced.or(state.iter().all(|&position| position == 3).then_some(Notation::Hours));
        let value = move |&position: &u16| match &format.alphabet {
            Some(alphabet) => alphabet.symbols.get(usize::from(position)).cloned().unwrap_or_default(),
            None if format.clocks && notation == Some(Notation::Hours) => hours::hour(position).to_string(),
            None => position.to_string(),
        };
        state.iter().map(value)
    }

    /// Whether a line begins with one of the puzzle's symbols, and so is data even if it looks like a comment
    /// or a ruled line.
    pub fn begins_with_symbol(&self, line: &str) -> bool {
        let firsts = [line.trim_start_matches(is_space), first_filled(line)].map(|rest| rest.chars().next());
        firsts.into_iter().flatten().any(|c| self.format.is_symbol(c))
    }

    /// A line without the comment after its values. Where `#` is a symbol there are no comments.
    pub fn before_comment<'a>(&self, line: &'a str) -> &'a str {
        if self.format.is_symbol('#') { line } else { before_comment(line) }
    }

    /// The lines that hold values, without their comments.
    fn lines<'a>(&self, text: &'a str) -> Vec<&'a str> {
        text.lines()
            .filter(|line| self.begins_with_symbol(line) || !is_blank(line))
            .map(|line| self.before_comment(line))
            .collect()
    }

    /// The number of values in a state that stands alone.
    pub(crate) fn count(&self, text: &str) -> usize {
        self.lines(text).into_iter().map(|line| self.format.values(line).len()).sum()
    }

    /// Whether a line is a scramble of Rubik's Clock, even a mistyped one.
    pub fn is_scramble(&self, line: &str) -> bool {
        self.format.is_rubiks_clock && cubers::is_scramble(line)
    }

    /// How many dials each row of the board has. Dials that form no board have no rows.
    pub fn rows(&self) -> &[usize] {
        &self.format.rows
    }

    /// The numbers of values that a state may have, largest first. Only Rubik's Clock has two: 18 and 14.
    pub fn widths(&self) -> impl Iterator<Item = usize> {
        self.format.is_rubiks_clock.then_some(BOTH_FACES).into_iter().chain([self.format.dials()])
    }

    /// Whether a line has as many values as a state or a grid's first row has, each a number or a symbol.
    pub fn has_row_form(&self, line: &str) -> bool {
        let format = &*self.format;
        let values = format.values(line);
        let is_like_value = |value: &str| {
            format.number(value).is_ok()
                || (value.contains(char::is_numeric) && !value.contains(char::is_alphabetic))
        };
        let is_of_grid =
            format.rows.len() > 1 && format.rows[0] == values.len() && format.tokens(line).len() > 1;
        (format.is_whole(values.len()) || is_of_grid) && values.iter().all(|value| is_like_value(value))
    }

    /// Reads one state, on one line or several.
    pub fn read_typed(&mut self, text: &str) -> Result<Typed> {
        if let Some(state) = self.read_plain(text.as_bytes()) {
            return Ok(state.into());
        }
        if self.is_scramble(text) {
            return Ok(Typed { script: Script::Wca, ..cubers::scrambled(text)?.into() });
        }
        let format = Arc::clone(&self.format);
        let by_line: Vec<_> = text.lines().flat_map(|line| format.values(line)).collect();
        let values = if by_line.len() == format.dials() || !text.contains('\n') {
            by_line
        } else {
            format.values(text)
        };
        if !format.is_whole(values.len()) {
            let numbers = values.iter().try_for_each(|value| format.number(value).map(drop));
            numbers.map_err(|error| format.with_symbols_advice(text, error))?;
            return Err(format.wrong_count(text, values.len()));
        }
        format.check_shape(text)?;
        self.read_typed_values(&values).map_err(|error| format.with_symbols_advice(text, error))
    }

    /// Reads a state that stands alone, perhaps among blank lines and comments. If it is all 3s and
    /// nothing says whether those are hours, the error's remedy is [`Remedy::NameNotation`].
    pub fn read_typed_alone(&self, text: &str) -> Result<Typed> {
        if let Some(state) = self.clone().read_plain(text.trim_end_matches('\n').as_bytes()) {
            return Ok(state.into());
        }
        let lines = self.lines(text);
        if lines.is_empty() && text.trim_start().starts_with('#') {
            return Err(Error::input(format_args!(
                "{} begins with #, so it is a comment",
                quoted(text.trim())
            ))
            .with(Remedy::NameSymbols));
        }
        // A scramble may be broken over lines, but has only one `y2`, so a line with that counts as a state.
        let is_whole = |line: &&str| match self.is_scramble(line) {
            true => cubers::words(line).any(|word| word == cubers::TURN_OVER),
            false => self.format.is_whole(self.format.values(line).len()),
        };
        if lines.len() > 1 && lines.iter().all(is_whole) {
            return Err(Error::input(format_args!("there are {} states here, not one", lines.len()))
                .with(Remedy::Batch));
        }
        Self { seen: None, ..self.clone() }.read_typed(&lines.join("\n"))
    }

    /// Reads a state from one piece of text for each dial.
    pub fn read_typed_values(&mut self, values: &[impl AsRef<str>]) -> Result<Typed> {
        let state = self.read_values(values)?;
        let note = self.format.alphabet.as_ref().and_then(|alphabet| alphabet.note_on_case(values));
        Ok(Typed { note, ..state.into() })
    }

    fn read_values(&mut self, values: &[impl AsRef<str>]) -> Result<State> {
        let format = &*self.format;
        let texts = values.iter().map(AsRef::as_ref);
        if format.is_both_faces(texts.len()) {
            let position =
                |text| Value { text, number: format.number(text)? }.position(format, format.positions()[0]);
            return rubiks_clock::of_both_faces(&texts.map(position).collect::<Result<Vec<_>>>()?);
        }
        if texts.len() != format.dials() {
            return Err(format.wrong_count(&joined(texts, " "), values.len()));
        }
        let value = |text| Ok(Value { text, number: format.number(text)? });
        let values = texts.map(value).collect::<Result<SmallVec<[_; 32]>>>()?;
        let dials = values.iter().zip(format.positions().iter().copied());
        if !format.clocks {
            return dials.map(|(value, positions)| value.position(format, positions)).collect();
        }

        let shown = values.iter().find_map(Value::notation);
        let notation = match format.forced.or(shown).or(self.seen) {
            Some(notation) => notation,
            None if values.iter().all(|value| value.number == 3) => {
                return Err(
                    Error::input("all 3s could be quarter turns or 3 o'clock").with(Remedy::NameNotation)
                );
            }
            None => Notation::Quarters,
        };
        let state = dials
            .map(|(value, positions)| value.as_number(format, notation, positions))
            .collect::<Result<_>>()?;
        self.seen = shown.or(self.seen);
        Ok(state)
    }

    /// The fast path: reads plain digits, run together or one separator apart, in one row or the board's. The
    /// result is the state that [`read_typed`](Self::read_typed) gives, or `None` for any other text.
    pub fn read_plain(&mut self, line: &[u8]) -> Option<State> {
        let format = &*self.format;
        let mut state = State::zeros(format.dials());
        let values = &mut state.0[..];
        let spacing = fast_path::read(format, line, values)?;
        let fit = values
            .iter()
            .zip(format.positions())
            .fold(true, |fit, (value, positions)| fit & (value < positions));
        let are_hours = format.clocks && values.iter().all(|value| matches!(value, 3 | 6 | 9 | 12));
        let notation = match (fit, are_hours) {
            (true, false) => Notation::Quarters,
            (false, true) if spacing == Spacing::SetApart => Notation::Hours,
            _ => return None,
        };
        if format.forced.is_some_and(|forced| forced != notation) {
            return None;
        }
        if notation == Notation::Hours {
            values.iter_mut().for_each(|hour| *hour = hours::position(*hour));
        }
        self.seen = Some(notation);
        Some(state)
    }

    /// Classifies a line of a file. `row` is the row of the grid that is due next, counted from 0.
    pub fn line_kind(&self, line: &str, row: usize) -> LineKind {
        let format = &*self.format;
        let Some(&wanted) = format.rows.get(row).filter(|_| format.rows.len() > 1) else {
            return LineKind::Puzzle;
        };
        if self.is_scramble(line) {
            return LineKind::Puzzle;
        }
        let values = format.values(line);
        // When Rubik's Clock is given with both faces, the back's rows have their corners too.
        let wanted =
            if format.is_rubiks_clock && values.len() == format.rows[0] { values.len() } else { wanted };
        // A run of characters counts as that many values even with a typo in it.
        let found = match (values.len(), &format.tokens(line)[..]) {
            (1, [run]) if wanted > 1 && format.alphabet.is_none() && !run.contains(HOLE) => {
                run.chars().count()
            }
            (found, _) => found,
        };
        // A line of about a row's length is a row that was mistyped. Inside a grid, more is forgiven.
        let longest_fragment = if row == 0 { wanted + 1 } else { 2 * wanted };
        if found == wanted {
            let is_position = |number| {
                number < format.most_positions.into() || (format.clocks && matches!(number, 6 | 9 | 12))
            };
            let all_fit = values.iter().all(|value| format.number(value).is_ok_and(is_position));
            LineKind::GridRow { fits: values.len() == wanted && all_fit }
        } else if found <= longest_fragment && found < format.dials() {
            LineKind::Fragment
        } else {
            LineKind::Puzzle
        }
    }
}

impl Definition {
    /// The state whose positions are given in one row, or in the board's rows.
    pub fn state_of_rows(&self, rows: &[Vec<u16>]) -> Result<State> {
        if rows.len() > 1 {
            StateFormat::new(self, None).check_rows(&Vec::from_iter(rows.iter().map(Vec::len)))?;
        }
        let state: State = rows.iter().flatten().copied().collect();
        let has_both_faces = self.clock.is_some() && state.len() == BOTH_FACES;
        let state = if has_both_faces { rubiks_clock::of_both_faces(&state)? } else { state };
        self.check_state(&state).map(|()| state)
    }
}

/// One dial's part of a state.
struct Value<'a> {
    text: &'a str,
    /// The number typed, or the position of the symbol typed.
    number: u64,
}

impl Value<'_> {
    fn is_time_of_day(&self) -> bool {
        self.text.contains(':')
    }

    /// The notation that this value of a clock proves, if any. A plain 3 fits both.
    fn notation(&self) -> Option<Notation> {
        match self.number {
            _ if self.is_time_of_day() => Some(Notation::Hours),
            0..=2 => Some(Notation::Quarters),
            6 | 9 | 12 => Some(Notation::Hours),
            _ => None,
        }
    }

    /// The position that this value gives a dial without clock notation.
    fn position(&self, format: &StateFormat, positions: u16) -> Result<u16> {
        match &format.alphabet {
            Some(alphabet) => self.as_symbol(format, alphabet, positions),
            None => self.as_number(format, Notation::Quarters, positions),
        }
    }

    fn as_symbol(&self, format: &StateFormat, alphabet: &Alphabet, positions: u16) -> Result<u16> {
        if self.number < positions.into() {
            return Ok(self.number as u16);
        }
        let symbols = listed(&alphabet.symbols[..positions.into()]);
        Err(format
            .fault(format_args!("{} is out of range: that dial's symbols are {symbols}", quoted(self.text))))
    }

    fn as_number(&self, format: &StateFormat, notation: Notation, positions: u16) -> Result<u16> {
        match (notation, self.number) {
            (Notation::Hours, hour @ (3 | 6 | 9 | 12)) => Ok(hours::position(hour as u16)),
            // A spreadsheet makes 0:00 of midnight.
            (Notation::Hours, 0) if self.is_time_of_day() => Ok(0),
            (Notation::Quarters, number) if number < positions.into() && !self.is_time_of_day() => {
                Ok(number as u16)
            }
            _ if format.clocks => Err(format.fault(format_args!(
                "{} does not fit: clocks are all 0 to 3, or all 3, 6, 9 and 12",
                quoted(self.text)
            ))),
            _ => Err(format.fault(format_args!(
                "{} is out of range: that dial's positions are 0 to {}",
                quoted(self.text),
                positions - 1
            ))),
        }
    }
}
