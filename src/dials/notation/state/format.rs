//! How one puzzle's states are typed, and how such text is cut into values.

use std::borrow::Cow;
use std::sync::Arc;

use super::symbols::{Alphabet, SEPARATORS};
use super::written::time_of_day;
use crate::dials::notation::counting::Counting;
use crate::dials::notation::cubers;
use crate::dials::rules::rubiks_clock::BOTH_FACES;
use crate::dials::rules::{Board, Definition, Spec};
use crate::error::{Error, Result};
use crate::remedy::Remedy;
use crate::text::{digits, is_space, listed, quoted};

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
    /// How a list of numbers may count, other than from 0: as the dials show, if that is hours or 1 to n.
    pub other_counting: Option<Counting>,
    /// How the user has said that numbers count, which overrides what they suggest.
    pub named: Option<Counting>,
    /// Whether the puzzle is Rubik's Clock, whose state may also be a scramble or give both faces.
    pub is_rubiks_clock: bool,
    pub is_resizable: bool,
    /// A typed state, for error messages to show.
    example: String,
}

impl StateFormat {
    pub fn new(definition: &Definition, named: Option<Counting>) -> Self {
        let positions = definition.positions();
        let most_positions = definition.most_positions();
        let board = definition.spec.board.as_ref();
        let alphabet = definition.spec.symbols.as_ref().map(Alphabet::new);
        let clocks = definition.has_clock_notation();
        let counts_from_one = alphabet.as_ref().is_some_and(|alphabet| alphabet.are_numbers(1..));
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
            clocks,
            is_rubiks_clock: definition.clock.is_some(),
            is_resizable: definition.is_resizable(),
            spec: Arc::clone(&definition.spec),
            most_positions,
            other_counting: clocks
                .then_some(Counting::Hours)
                .or(counts_from_one.then_some(Counting::FromOne)),
            alphabet,
            named,
        }
    }

    #[inline]
    pub fn positions(&self) -> &[u16] {
        &self.spec.positions
    }

    /// The board, if it has holes.
    pub fn holed(&self) -> Option<&Board> {
        self.spec.board.as_ref().filter(|board| board.has_holes())
    }

    /// Whether some symbol begins with `c`.
    pub fn is_symbol(&self, c: char) -> bool {
        self.alphabet.as_ref().is_some_and(|alphabet| alphabet.begins(c))
    }

    pub fn has_hole_marks(&self) -> bool {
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

    /// Whether the symbols are the hours of a clock of twelve positions, from 12 on.
    pub fn shows_twelve_hours(&self) -> bool {
        self.most_positions == 12
            && self
                .alphabet
                .as_ref()
                .is_some_and(|alphabet| alphabet.are_numbers([12].into_iter().chain(1..)))
    }

    /// Whether text is a scramble of Rubik's Clock, even a mistyped one.
    pub fn is_scramble(&self, text: &str) -> bool {
        self.is_rubiks_clock && cubers::is_scramble(text)
    }

    /// Replaces the `error` with the advice to name the symbols, if digits are wanted and `text` has none. Such a
    /// state is more likely in other symbols than mistyped.
    pub fn with_symbols_advice(&self, text: &str, error: Error) -> Error {
        let wants_digits =
            !self.clocks && !self.is_rubiks_clock && (self.alphabet.is_none() || self.is_symbol('1'));
        if wants_digits && !text.contains(|c: char| c.is_ascii_digit()) {
            Error::input(format_args!("{} is not written in digits", quoted(text.trim())))
                .with(Remedy::NameSymbols)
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
        let has_twelves = self.clocks && (all.contains(['6', '9']) || self.named == Some(Counting::Hours));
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
            let unknown = || {
                self.fault(format_args!(
                    "{} is not one of the symbols, which are {}",
                    quoted(value),
                    listed(symbols)
                ))
            };
            let twelve =
                || (self.is_rubiks_clock && digits(value).is_ok_and(|digits| digits == "0")).then_some(0);
            return alphabet.position(value).or_else(twelve).map(u64::from).ok_or_else(unknown);
        }
        let text = time_of_day(value).filter(|_| self.clocks).unwrap_or(value);
        Ok(digits(text).map_err(|error| error.with_example(&self.example))?.parse().unwrap_or(u64::MAX))
    }

    /// The number of values in a piece of a state, however many dials there are.
    pub fn length_of(&self, piece: &str) -> usize {
        // Plain digits are counted by length: with a string for each, a 1000x1000 board whose size is
        // read from its rows takes 1.7 times as long.
        let is_plain = self.may_run_together && self.alphabet.is_none() && !self.clocks;
        if is_plain && piece.bytes().all(|byte| byte.is_ascii_digit()) {
            piece.len()
        } else {
            self.values_of(piece, None).len()
        }
    }
}
