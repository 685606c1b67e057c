//! A state or a goal as the numbers that were written, and how those become positions.

use super::format::StateFormat;
use super::{Given, Typed, Writer, fast_path};
use crate::dials::notation::counting::{Counting, Readings, decide};
use crate::dials::notation::cubers;
use crate::dials::notation::script::Script;
use crate::dials::rules::{Goal, State, rubiks_clock};
use crate::error::{Error, Result};
use crate::remedy::Remedy;
use crate::text::{counted, joined, listed, quoted};

pub struct Written {
    /// A number for each dial. Empty for the goal `same`.
    numbers: State,
    /// `None` if the numbers are positions, and have been checked.
    readings: Option<Readings>,
    /// How the numbers count if nothing else tells.
    usual: Option<Counting>,
    script: Script,
}

impl Written {
    pub fn same() -> Self {
        Self::of_positions(State::default())
    }

    #[inline]
    pub fn of_positions(numbers: State) -> Self {
        Self { numbers, readings: None, usual: None, script: Script::Moves }
    }

    #[inline]
    pub fn of_clocks(numbers: State, readings: Readings, writer: Writer, is_run_together: bool) -> Self {
        let is_assumed = writer == Writer::File || (writer == Writer::Query && is_run_together);
        let usual = is_assumed.then_some(Counting::FromZero);
        Self { numbers, readings: Some(readings), usual, script: Script::Moves }
    }

    /// How the numbers count, if they show that by themselves.
    fn shown(&self) -> Option<Counting> {
        decide(self.readings?, None, &[])
    }

    /// This state and its `goal`, each as positions. `earlier` is updated with what they show.
    pub fn beside(
        self,
        goal: Option<Self>,
        format: &StateFormat,
        earlier: &mut Option<Counting>,
    ) -> Result<(Typed, Option<Goal>)> {
        let shown = self.shown();
        let shown_by_goal = goal.as_ref().and_then(Self::shown);
        let typed = Typed { script: self.script, state: self.positions(format, shown_by_goal, *earlier)? };
        let goal = goal.map(|goal| goal.goal(format, shown, *earlier)).transpose()?;
        *earlier = shown.or(shown_by_goal).or(*earlier);
        Ok((typed, goal))
    }

    pub fn goal(
        self,
        format: &StateFormat,
        beside: Option<Counting>,
        earlier: Option<Counting>,
    ) -> Result<Goal> {
        if self.numbers.is_empty() {
            return Ok(Goal::Same);
        }
        self.positions(format, beside, earlier).map(Goal::State).map_err(|error| error.at("the goal"))
    }

    fn positions(
        mut self,
        format: &StateFormat,
        beside: Option<Counting>,
        earlier: Option<Counting>,
    ) -> Result<State> {
        let Some(readings) = self.readings else { return Ok(self.numbers) };
        let counting = decide(readings, format.named, &[beside, earlier, self.usual])
            .ok_or_else(|| doubt(readings.other))?;
        let fits = if counting == Counting::FromZero { readings.fits_from_zero } else { readings.fits_other };
        if !fits {
            // Unless the user has said how they count, the fewest numbers are to blame.
            let ways =
                if format.named == Some(counting) { [counting; 2] } else { [counting, readings.other] };
            let likeliest = ways.into_iter().min_by_key(|&way| format.misfits(&self.numbers, way).count());
            return Err(format.misfit(&self.numbers, likeliest.unwrap_or(counting)));
        }
        if counting != Counting::FromZero {
            self.numbers.0.iter_mut().for_each(|number| *number = counting.place(*number));
        }
        Ok(self.numbers)
    }
}

fn doubt(other: Counting) -> Error {
    match other {
        Counting::Hours => {
            Error::input("all 3s could be quarter turns or 3 o'clock").with(Remedy::NameNotation)
        }
        _ => Error::input("these numbers could be the symbols, which count from 1, or positions from 0")
            .with(Remedy::NameCounting),
    }
}

/// The hour in `9:00`, `09:00` or a spreadsheet's `9:00:00`.
pub fn time_of_day(value: &str) -> Option<&str> {
    value.split_once(':').filter(|(_, rest)| matches!(*rest, "00" | "00:00")).map(|(hour, _)| hour)
}

impl StateFormat {
    pub fn written(&self, given: Given, writer: Writer) -> Result<Written> {
        match given {
            Given::Text(text) => self.written_text(text, writer),
            Given::Values(values) => self.written_values(values, writer, false),
            Given::Numbers(rows) => self.written_list(rows, true),
            Given::Positions(rows) => self.written_list(rows, false),
        }
    }

    pub fn written_for_every_dial(&self, value: &str, writer: Writer) -> Result<Written> {
        self.written_values(&vec![value; self.dials()], writer, true)
    }

    fn written_text(&self, text: &str, writer: Writer) -> Result<Written> {
        if let Some(plain) = fast_path::read(self, text.as_bytes(), writer) {
            return Ok(plain);
        }
        if self.is_scramble(text) {
            return Ok(Written { script: Script::Wca, ..Written::of_positions(cubers::scrambled(text)?) });
        }
        let by_line: Vec<_> = text.lines().flat_map(|line| self.values(line)).collect();
        let values =
            if by_line.len() == self.dials() || !text.contains('\n') { by_line } else { self.values(text) };
        if !self.is_whole(values.len()) {
            let numbers = values.iter().try_for_each(|value| self.number(value).map(drop));
            numbers.map_err(|error| self.with_symbols_advice(text, error))?;
            return Err(self.wrong_count(text, values.len()));
        }
        self.check_shape(text)?;
        let is_run_together = self.clocks && self.tokens(text).len() < values.len();
        self.written_values(&values, writer, is_run_together)
            .map_err(|error| self.with_symbols_advice(text, error))
    }

    fn written_values(
        &self,
        values: &[impl AsRef<str>],
        writer: Writer,
        is_run_together: bool,
    ) -> Result<Written> {
        let texts = values.iter().map(AsRef::as_ref);
        if !self.is_whole(values.len()) {
            return Err(self.wrong_count(&joined(texts, " "), values.len()));
        }
        if let Some(plain) = fast_path::read_values(self, texts.clone(), writer, is_run_together) {
            return Ok(plain);
        }
        if self.clocks {
            let numbers: State = texts.clone().map(|text| self.clock(text)).collect::<Result<_>>()?;
            let mut readings = self.readings(&numbers, Counting::Hours);
            readings.fits_from_zero &= !texts.clone().any(|text| text.contains(':'));
            return Ok(Written::of_clocks(numbers, readings, writer, is_run_together));
        }
        let dials = texts.zip(self.positions().iter().cycle());
        let positions =
            dials.map(|(text, &positions)| self.position(text, positions)).collect::<Result<_>>()?;
        if let Some(alphabet) = self.alphabet.as_ref().filter(|_| writer != Writer::File) {
            alphabet.check_case(values)?;
        }
        self.of_either_width(positions)
    }

    /// A list of numbers. If `may_be_shown`, they may be what the dials show, and not their positions.
    fn written_list(&self, rows: &[State], may_be_shown: bool) -> Result<Written> {
        if rows.len() > 1 {
            self.check_rows(&Vec::from_iter(rows.iter().map(|row| row.len())))?;
        }
        let mut numbers = State::zeros(0);
        rows.iter().for_each(|row| numbers.0.extend_from_slice(row));
        if !self.is_whole(numbers.len()) {
            let (found, dials) = (counted(numbers.len(), "value"), counted(self.dials(), "dial"));
            return Err(
                self.with_size_advice(Error::input(format_args!("the list has {found} for {dials}")), None)
            );
        }
        if may_be_shown && self.shows_twelve_hours() {
            // The hours 1 to 11 are their own positions, so the two ways to count agree.
            numbers.0.iter_mut().filter(|hour| **hour == 12).for_each(|hour| *hour = 0);
        }
        if let Some(other) = self.other_counting.filter(|_| may_be_shown && numbers.len() == self.dials()) {
            return Ok(Written {
                readings: Some(self.readings(&numbers, other)),
                ..Written::of_positions(numbers)
            });
        }
        match self.misfits(&numbers, Counting::FromZero).count() == 0 {
            true => self.of_either_width(numbers),
            false => Err(self.misfit(&numbers, Counting::FromZero)),
        }
    }

    fn of_either_width(&self, positions: State) -> Result<Written> {
        let has_both_faces = self.is_both_faces(positions.len());
        Ok(Written::of_positions(if has_both_faces {
            rubiks_clock::of_both_faces(&positions)?
        } else {
            positions
        }))
    }

    /// Which ways of counting these `numbers`, one for each dial, fit.
    #[inline(always)]
    pub fn readings(&self, numbers: &[u16], other: Counting) -> Readings {
        let fits = |counting: Counting| {
            let dials = numbers.iter().zip(self.positions());
            dials.fold(true, |fits, (&number, &positions)| fits & counting.fits(number, positions))
        };
        Readings { other, fits_from_zero: fits(Counting::FromZero), fits_other: fits(other) }
    }

    /// The number on a clock, in either notation.
    fn clock(&self, text: &str) -> Result<u16> {
        match (self.number(text)?, time_of_day(text).is_some()) {
            // A spreadsheet makes 0:00 of midnight.
            (0, true) => Ok(12),
            (number @ (3 | 6 | 9 | 12), _) | (number @ 0..=2, false) => Ok(number as u16),
            _ => Err(self.not_a_clock(quoted(text))),
        }
    }

    fn not_a_clock(&self, value: impl std::fmt::Display) -> Error {
        let allowed = match self.named {
            Some(Counting::Hours) => "hours were asked for, which are 3, 6, 9 and 12",
            Some(_) => "quarter turns were asked for, which are 0 to 3",
            None => "clocks are all 0 to 3, or all 3, 6, 9 and 12",
        };
        let cause = format!("{value} does not fit: {allowed}");
        // The example is in one notation, which may be the other.
        if self.named.is_some() { Error::input(cause) } else { self.fault(cause) }
    }

    /// The position that a number or a symbol gives a dial of so many `positions`.
    fn position(&self, text: &str, positions: u16) -> Result<u16> {
        let number = self.number(text)?;
        if number < positions.into() {
            return Ok(number as u16);
        }
        let range = match &self.alphabet {
            Some(alphabet) => format!("symbols are {}", listed(&alphabet.symbols[..positions.into()])),
            None => format!("positions are 0 to {}", positions - 1),
        };
        Err(self.fault(format_args!("{} is out of range: that dial's {range}", quoted(text))))
    }

    /// Each of `numbers` that does not fit this way of counting, after its dial and before that dial's positions.
    fn misfits(&self, numbers: &[u16], counting: Counting) -> impl Iterator<Item = (usize, u16, u16)> {
        let dials = (1..).zip(numbers).zip(self.positions().iter().cycle());
        let dials = dials.map(|((dial, &number), &positions)| (dial, number, positions));
        dials.filter(move |&(_, number, positions)| !counting.fits(number, positions))
    }

    /// The error for `numbers` that do not fit this way of counting.
    fn misfit(&self, numbers: &[u16], counting: Counting) -> Error {
        let Some((dial, number, positions)) = self.misfits(numbers, counting).next() else {
            return self.fault("times of day are hours, and not quarter turns");
        };
        if self.clocks {
            return self.not_a_clock(quoted(&number.to_string()));
        }
        let first = u16::from(counting == Counting::FromOne);
        let last = first + positions - 1;
        Error::input(format_args!("dial {dial} is at {number}, but its positions are {first} to {last}"))
    }
}
