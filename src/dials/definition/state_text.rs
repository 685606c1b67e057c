//! Dial states as text: run together or set apart, as positions, hours or symbols.

use std::sync::Arc;

use smallvec::SmallVec;

use super::hours::{self, Notation};
use super::style::{HOLE, Style};
use super::symbols::Alphabet;
use super::{Definition, State, cubers};
use crate::error::{Error, Result};
use crate::remedy::Remedy;
use crate::text::{before_comment, first_filled, is_blank, is_space, joined, listed, quoted};

/// How much of a state one line of a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// A whole state, or a try at one.
    Whole,
    /// A value for each dial of one row.
    Row {
        /// Whether those values are positions of the dials.
        fits: bool,
    },
    /// Too little for a state, and the wrong amount for the row.
    Fragment,
}

/// Reads and writes the states of one puzzle. Clocks that are all 3s follow the notation of the
/// last state read that showed one.
#[derive(Clone, Debug)]
pub struct StateText {
    style: Arc<Style>,
    seen: Option<Notation>,
}

impl StateText {
    /// For the states of `definition`. Clocks are in the `notation` given, else in the one that they show.
    pub fn new(definition: &Definition, notation: Option<Notation>) -> Result<Self> {
        if notation == Some(Notation::Hours) && !definition.has_clock_notation() {
            let name = definition.name();
            return Err(Error::input(format_args!("hours are for clocks, and {name} has none")));
        }
        Ok(Self { style: Style::new(definition, notation).into(), seen: None })
    }

    /// A state as text that is read back the same wherever it stands. The spaces keep a spreadsheet
    /// from dropping leading zeros. Unless a notation was given, clocks that are all at 3 quarter turns
    /// are written as hours.
    pub fn write(&self, state: &State) -> String {
        let style = &*self.style;
        let notation =
            style.forced.or(state.iter().all(|&position| position == 3).then_some(Notation::Hours));
        let value = |&position: &u16| match &style.alphabet {
            Some(alphabet) => alphabet.symbols.get(usize::from(position)).cloned().unwrap_or_default(),
            None if style.clocks && notation == Some(Notation::Hours) => hours::hour(position).to_string(),
            None => position.to_string(),
        };
        joined(state.iter().map(value), " ")
    }

    /// Whether a line begins with a symbol, and so is no comment or rule whatever that looks like.
    pub fn begins_with_symbol(&self, line: &str) -> bool {
        let firsts = [line.trim_start_matches(is_space), first_filled(line)].map(|rest| rest.chars().next());
        firsts.into_iter().flatten().any(|c| self.style.is_symbol(c))
    }

    /// A line without the comment after its values. Where `#` is a symbol there are no comments.
    pub fn before_comment<'a>(&self, line: &'a str) -> &'a str {
        if self.style.is_symbol('#') { line } else { before_comment(line) }
    }

    fn lines<'a>(&self, text: &'a str) -> Vec<&'a str> {
        text.lines()
            .filter(|line| self.begins_with_symbol(line) || !is_blank(line))
            .map(|line| self.before_comment(line))
            .collect()
    }

    /// The number of values in a state that stands alone.
    pub(super) fn count(&self, text: &str) -> usize {
        self.lines(text).into_iter().map(|line| self.style.values(line).len()).sum()
    }

    /// Whether a line is a scramble of Rubik's Clock, or a try at one.
    #[doc(hidden)]
    pub fn is_scramble(&self, line: &str) -> bool {
        self.style.scrambled_by(line).is_some()
    }

    /// How many values a state may have, most first.
    #[doc(hidden)]
    pub fn widths(&self) -> impl Iterator<Item = usize> {
        self.style.rubiks_clock.iter().map(|_| cubers::BOTH_FACES).chain([self.style.dials()])
    }

    /// Whether a line has as many values as a state or a grid's first row has, each a number or a symbol.
    #[doc(hidden)]
    pub fn has_row_form(&self, line: &str) -> bool {
        let style = &*self.style;
        let values = style.values(line);
        let is_like_value = |value: &str| {
            style.number(value).is_ok()
                || (value.contains(char::is_numeric) && !value.contains(char::is_alphabetic))
        };
        let is_of_grid =
            style.rows.len() > 1 && style.rows[0] == values.len() && style.tokens(line).len() > 1;
        (style.is_whole(values.len()) || is_of_grid) && values.iter().all(|value| is_like_value(value))
    }

    /// Reads one state, on one line or several.
    pub fn read(&mut self, text: &str) -> Result<State> {
        if let Some(state) = self.read_plain(text.as_bytes()) {
            return Ok(state);
        }
        let style = Arc::clone(&self.style);
        if let Some(clock) = style.scrambled_by(text) {
            return cubers::scrambled(clock, text);
        }
        let by_line: Vec<_> = text.lines().flat_map(|line| style.values(line)).collect();
        let values =
            if by_line.len() == style.dials() || !text.contains('\n') { by_line } else { style.values(text) };
        if !style.is_whole(values.len()) {
            values.iter().try_for_each(|value| style.number(value).map(drop))?;
            return Err(style.wrong_count(text, values.len()));
        }
        style.check_shape(text)?;
        self.read_values(&values)
    }

    /// Reads a state that stands alone, perhaps among blank lines and comments. If it is all 3s and
    /// nothing says whether those are hours, the error's remedy is [`Remedy::NameNotation`].
    pub fn read_alone(&self, text: &str) -> Result<State> {
        let lines = self.lines(text);
        // A long scramble may be broken over lines, but it turns the Clock over only once.
        let is_whole = |line: &&str| match self.style.scrambled_by(line) {
            Some(_) => cubers::words(line).any(|word| word == cubers::TURN_OVER),
            None => self.style.is_whole(self.style.values(line).len()),
        };
        if lines.len() > 1 && lines.iter().all(is_whole) {
            return Err(Error::input(format_args!("there are {} states here, not one", lines.len()))
                .with(Remedy::Batch));
        }
        Self { seen: None, ..self.clone() }.read(&lines.join("\n"))
    }

    /// Reads a state from one piece of text for each dial.
    pub fn read_values(&mut self, values: &[impl AsRef<str>]) -> Result<State> {
        let style = &*self.style;
        let texts = values.iter().map(AsRef::as_ref);
        if style.is_both_faces(texts.len()) {
            let position =
                |text| Value { text, number: style.number(text)? }.position(style, style.positions[0]);
            return cubers::of_both_faces(&texts.map(position).collect::<Result<Vec<_>>>()?);
        }
        if texts.len() != style.dials() {
            return Err(style.wrong_count(&joined(texts, " "), values.len()));
        }
        let value = |text| Ok(Value { text, number: style.number(text)? });
        let values = texts.map(value).collect::<Result<SmallVec<[_; 32]>>>()?;
        let dials = values.iter().zip(style.positions.iter().copied());
        if !style.clocks {
            return dials.map(|(value, positions)| value.position(style, positions)).collect();
        }

        let shown = values.iter().find_map(Value::notation);
        let notation = match style.forced.or(shown).or(self.seen) {
            Some(notation) => notation,
            None if values.iter().all(|value| value.number == 3) => {
                return Err(
                    Error::input("all 3s could be quarter turns or 3 o'clock").with(Remedy::NameNotation)
                );
            }
            None => Notation::Quarters,
        };
        let state = dials
            .map(|(value, positions)| value.as_number(style, notation, positions))
            .collect::<Result<_>>()?;
        self.seen = shown.or(self.seen);
        Ok(state)
    }

    /// Reads the usual row of a batch quickly: plain digits, run together or one separator apart.
    /// It gives what [`read`](Self::read) gives, or `None`.
    pub fn read_plain(&mut self, line: &[u8]) -> Option<State> {
        let style = Some(&*self.style).filter(|style| style.alphabet.is_none())?;
        let mut state = State::zeros(style.dials());
        let values = &mut state.0[..];
        if line.len() == values.len() && style.may_run_together {
            values.iter_mut().zip(line).for_each(|(value, byte)| *value = byte.wrapping_sub(b'0').into());
        } else if line.len() + 1 == 2 * values.len() {
            spaced_digits(line, values)?;
        } else {
            plain_numbers(line, values)?;
        }
        let fit = values
            .iter()
            .zip(&style.positions)
            .fold(true, |fit, (value, positions)| fit & (value < positions));
        let are_hours = style.clocks && values.iter().all(|value| matches!(value, 3 | 6 | 9 | 12));
        let notation = match (fit, are_hours) {
            (true, false) => Notation::Quarters,
            (false, true) if line.len() > values.len() => Notation::Hours,
            _ => return None,
        };
        if style.forced.is_some_and(|forced| forced != notation) {
            return None;
        }
        if notation == Notation::Hours {
            values.iter_mut().for_each(|hour| *hour = hours::position(*hour));
        }
        self.seen = Some(notation);
        Some(state)
    }

    /// What a line holds, where the next row of a grid would be this `row`, counted from 0.
    pub fn extent(&self, line: &str, row: usize) -> Extent {
        let style = &*self.style;
        let Some(&wanted) = style.rows.get(row).filter(|_| style.rows.len() > 1) else {
            return Extent::Whole;
        };
        if style.scrambled_by(line).is_some() {
            return Extent::Whole;
        }
        let values = style.values(line);
        // With both faces, the rows at the back have their corners too.
        let wanted =
            if style.rubiks_clock.is_some() && values.len() == style.rows[0] { values.len() } else { wanted };
        // A run of characters counts as that many values even with a typo in it.
        let found = match (values.len(), &style.tokens(line)[..]) {
            (1, [run]) if wanted > 1 && style.alphabet.is_none() && !run.contains(HOLE) => {
                run.chars().count()
            }
            (found, _) => found,
        };
        // A line of about a row's length is a row that was mistyped. Inside a grid, more is forgiven.
        let longest_fragment = if row == 0 { wanted + 1 } else { 2 * wanted };
        if found == wanted {
            let most = style.positions.iter().copied().max().unwrap_or(0);
            let is_position = |number| number < most.into() || (style.clocks && matches!(number, 6 | 9 | 12));
            let all_fit = values.iter().all(|value| style.number(value).is_ok_and(is_position));
            Extent::Row { fits: values.len() == wanted && all_fit }
        } else if found <= longest_fragment && found < style.dials() {
            Extent::Fragment
        } else {
            Extent::Whole
        }
    }
}

impl Definition {
    /// The state whose positions are given in one row, or in the board's rows.
    pub fn state_of_rows(&self, rows: &[Vec<u16>]) -> Result<State> {
        if rows.len() > 1 {
            Style::new(self, None).check_rows(&Vec::from_iter(rows.iter().map(Vec::len)))?;
        }
        let state: State = rows.iter().flatten().copied().collect();
        let has_both_faces = self.is_rubiks_clock() && state.len() == cubers::BOTH_FACES;
        let state = if has_both_faces { cubers::of_both_faces(&state)? } else { state };
        self.check_state(&state).map(|()| state)
    }
}

/// One dial's part of a state.
struct Value<'a> {
    text: &'a str,
    /// The number that it is, or the place of the symbol that it is.
    number: u64,
}

impl Value<'_> {
    fn is_time_of_day(&self) -> bool {
        self.text.contains(':')
    }

    /// The notation that it can only be in, if it is a clock.
    fn notation(&self) -> Option<Notation> {
        match self.number {
            _ if self.is_time_of_day() => Some(Notation::Hours),
            0..=2 => Some(Notation::Quarters),
            6 | 9 | 12 => Some(Notation::Hours),
            _ => None,
        }
    }

    /// Its position on a dial that is no clock.
    fn position(&self, style: &Style, positions: u16) -> Result<u16> {
        match &style.alphabet {
            Some(alphabet) => self.as_symbol(style, alphabet, positions),
            None => self.as_number(style, Notation::Quarters, positions),
        }
    }

    fn as_symbol(&self, style: &Style, alphabet: &Alphabet, positions: u16) -> Result<u16> {
        if self.number < positions.into() {
            return Ok(self.number as u16);
        }
        let symbols = listed(&alphabet.symbols[..positions.into()]);
        Err(style
            .fault(format_args!("{} is out of range: that dial's symbols are {symbols}", quoted(self.text))))
    }

    fn as_number(&self, style: &Style, notation: Notation, positions: u16) -> Result<u16> {
        match (notation, self.number) {
            (Notation::Hours, hour @ (3 | 6 | 9 | 12)) => Ok(hours::position(hour as u16)),
            // A spreadsheet makes 0:00 of midnight.
            (Notation::Hours, 0) if self.is_time_of_day() => Ok(0),
            (Notation::Quarters, number) if number < positions.into() && !self.is_time_of_day() => {
                Ok(number as u16)
            }
            _ if style.clocks => Err(style.fault(format_args!(
                "{} does not fit: clocks are all 0 to 3, or all 3, 6, 9 and 12",
                quoted(self.text)
            ))),
            _ => Err(style.fault(format_args!(
                "{} is out of range: that dial's positions are 0 to {}",
                quoted(self.text),
                positions - 1
            ))),
        }
    }
}

const MARKS: [u8; 4] = *b" ,;\t";

/// Fills `values` from a line of just that many single digits, each one separator from the next.
fn spaced_digits(line: &[u8], values: &mut [u16]) -> Option<()> {
    let (pairs, [last]) = line.as_chunks::<2>() else { return None };
    let mut is_plain = last.is_ascii_digit();
    // As one 16-bit number each, the pairs are read several at a time.
    for (value, &pair) in values.iter_mut().zip(pairs) {
        let pair = u16::from_le_bytes(pair);
        *value = (pair & 0xff).wrapping_sub(b'0'.into());
        is_plain &= (*value < 10) & MARKS.iter().any(|&mark| pair >> 8 == mark.into());
    }
    *values.last_mut()? = is_plain.then(|| (last - b'0').into())?;
    Some(())
}

/// Fills `values` from a line of just that many short numbers, each one separator from the next.
fn plain_numbers(line: &[u8], values: &mut [u16]) -> Option<()> {
    let mut at = 0;
    let mut digits = 0;
    for &byte in line {
        if byte.is_ascii_digit() && digits < 4 {
            let value = values.get_mut(at)?;
            *value = *value * 10 + u16::from(byte - b'0');
            digits += 1;
        } else if digits > 0 && MARKS.contains(&byte) {
            at += 1;
            digits = 0;
        } else {
            return None;
        }
    }
    (at + 1 == values.len() && digits > 0).then_some(())
}
