//! How dial states are written: run together or set apart, as positions or as hours.

use std::borrow::Cow;

use puztab::dials::{Definition, Grid, State};

use super::cells::{self, is_space};
use super::{Extent, Match, Shape};
use crate::common::failure::{Failure, quoted};
use crate::common::number::digits;
use crate::output::joined;

/// The two ways to write a clock. Only 3 belongs to both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// Quarter turns past twelve, 0 to 3.
    Quarters,
    /// 3, 6, 9 or 12.
    Hours,
}

/// The most dials that a plain row has.
const PLAIN_DIALS: usize = 64;

#[derive(Clone)]
pub struct States {
    positions: Vec<u16>,
    /// Whether every value is one digit.
    may_run_together: bool,
    grid: Option<Grid>,
    clocks: bool,
    example: String,
    forced: Option<Notation>,
    /// The notation of the last state that showed it.
    seen: Option<Notation>,
}

fn tokens(text: &str) -> Vec<&str> {
    text.split(|c| is_space(c) || ",;/|[](){}\"'".contains(c)).filter(|token| !token.is_empty()).collect()
}

/// Fills `values` from a line of just that many short numbers, each one separator from the next.
#[inline(always)]
fn plain_numbers(line: &[u8], values: &mut [u16]) -> Option<()> {
    let (mut at, mut digits) = (0, 0);
    for &byte in line {
        if byte.is_ascii_digit() && digits < 4 {
            let value = values.get_mut(at)?;
            (*value, digits) = (*value * 10 + u16::from(byte - b'0'), digits + 1);
        } else if digits > 0 && matches!(byte, b' ' | b',' | b';' | b'\t') {
            (at, digits) = (at + 1, 0);
        } else {
            return None;
        }
    }
    (at + 1 == values.len() && digits > 0).then_some(())
}

/// The value of `9:00`, `09:00` or a spreadsheet's `9:00:00`.
fn time_of_day(token: &str) -> Option<&str> {
    token.split_once(':').filter(|(_, rest)| matches!(*rest, "00" | "00:00")).map(|(hour, _)| hour)
}

/// A state as text that is read back the same wherever it stands. The spaces keep a spreadsheet
/// from dropping leading zeros, and clocks that are all at 3 quarter turns are written as hours.
pub fn unambiguous(state: &State, clocks: bool) -> String {
    let scale = if clocks && state.iter().all(|&position| position == 3) { 3 } else { 1 };
    joined(state.iter().map(|position| position * scale), " ")
}

impl States {
    pub fn new(definition: &Definition, forced: Option<Notation>) -> Self {
        let positions = definition.positions().to_vec();
        let zeros =
            || if positions.len() <= 30 { vec!["0"; positions.len()].join(" ") } else { "0 1 0 ...".into() };
        let example =
            definition.example().map_or_else(zeros, |example| example.replace(char::is_control, " "));
        Self {
            may_run_together: positions.iter().all(|&positions| positions <= 10),
            positions,
            grid: definition.grid(),
            clocks: definition.has_clock_notation(),
            example,
            forced,
            seen: None,
        }
    }

    /// Reads a state that stands alone, and says whether its notation had to be assumed.
    pub fn read_single(&self, text: &str) -> Result<(State, bool), Failure> {
        let lines: Vec<&str> =
            text.lines().filter(|line| !cells::is_blank(line)).map(cells::before_comment).collect();
        if lines.len() > 1 && lines.iter().all(|line| self.values(line).len() == self.width()) {
            return Err(Failure::input(format_args!(
                "there are {} states here, not one; read several with --batch",
                lines.len()
            )));
        }
        let read = |seen| Self { seen, ..self.clone() }.read_text(&lines.join("\n"));
        match read(None) {
            Ok(state) => Ok((state, false)),
            Err(_) => Ok((read(Some(Notation::Quarters))?, true)),
        }
    }

    fn fault(&self, what: impl std::fmt::Display) -> Failure {
        Failure::input(format_args!("{what}; for example: {}", self.example))
    }

    /// One piece of text for each dial that `text` has a value for.
    fn values<'a>(&self, text: &'a str) -> Vec<Cow<'a, str>> {
        let tokens = tokens(text);
        let as_typed = || tokens.iter().map(|&token| token.into()).collect();
        let Ok(runs) = tokens.iter().map(|token| digits(token)).collect::<Result<Vec<_>, _>>() else {
            return as_typed();
        };
        let are_hours = self.clocks
            && runs.len() > 1
            && runs.iter().all(|run| matches!(&**run, "3" | "6" | "9" | "12" | "03" | "06" | "09"));
        // Where some values stand alone, a longer one is a slip and not a run of digits.
        let run_together = runs.len() != self.width() && runs.iter().all(|run| run.len() > 1);
        if are_hours || !run_together || !self.may_run_together {
            return as_typed();
        }
        let all = runs.concat();
        let has_twelves = self.clocks && (all.contains(['6', '9']) || self.forced == Some(Notation::Hours));
        let (mut values, mut rest) = (Vec::new(), &all[..]);
        while !rest.is_empty() {
            let value;
            (value, rest) = rest.split_at(if has_twelves && rest.starts_with("12") { 2 } else { 1 });
            values.push(value.to_owned().into());
        }
        values
    }

    fn number(&self, value: &str) -> Result<u64, Failure> {
        if value.is_empty() {
            return Err(self.fault("a dial's value is missing"));
        }
        let text = time_of_day(value).filter(|_| self.clocks).unwrap_or(value);
        Ok(digits(text).map_err(|failure| self.fault(failure))?.parse().unwrap_or(u64::MAX))
    }

    fn read_values(&mut self, values: &[impl AsRef<str>]) -> Result<State, Failure> {
        let values = || values.iter().map(AsRef::as_ref);
        let numbers = values().map(|value| self.number(value)).collect::<Result<Vec<_>, _>>()?;
        let shown = values().zip(&numbers).find_map(|(value, number)| match number {
            _ if value.contains(':') => Some(Notation::Hours),
            0..=2 => Some(Notation::Quarters),
            6 | 9 | 12 => Some(Notation::Hours),
            _ => None,
        });
        let notation = match self.forced.or(shown).or(self.seen) {
            Some(notation) if self.clocks => notation,
            None if self.clocks && numbers.iter().all(|&number| number == 3) => {
                return Err(Failure::input(
                    "all 3s could be quarter turns or 3 o'clock; say which with --quarters or --hours",
                ));
            }
            _ => Notation::Quarters,
        };
        let position = |((value, &number), &positions): ((&str, &u64), &u16)| match (notation, number) {
            (Notation::Hours, 3 | 6 | 9 | 12) => Ok(number as u16 / 3 % 4),
            (Notation::Hours, 0) if value.contains(':') => Ok(0),
            (Notation::Quarters, _) if number < positions.into() && !value.contains(':') => Ok(number as u16),
            _ if self.clocks => Err(self.fault(format_args!(
                "{} does not fit: clocks are all 0 to 3, or all 3, 6, 9 and 12",
                quoted(value)
            ))),
            _ => Err(self.fault(format_args!(
                "{} is out of range: that dial's positions are 0 to {}",
                quoted(value),
                positions - 1
            ))),
        };
        let state = values().zip(&numbers).zip(&self.positions).map(position).collect::<Result<_, _>>()?;
        self.seen = shown.or(self.seen);
        Ok(state)
    }

    fn wrong_count(&self, text: &str, found: usize) -> Failure {
        let (dials, tokens) = (self.width(), tokens(text));
        let hint = match tokens[..] {
            _ if found > dials => "",
            [_] if !self.may_run_together => "; set the values apart by spaces",
            [run] if run == "0" || !run.starts_with('0') => {
                "; if a spreadsheet has dropped leading zeros, format the column as text"
            }
            _ => "",
        };
        self.fault(format_args!("{} has {found} values, not {dials}{hint}", quoted(&tokens.join(" "))))
    }

    /// The columns named for each dial by one scheme: letters, `r1c1`, or one word and a number.
    fn dial_columns(&self, names: &[String]) -> Option<Vec<usize>> {
        let find = |name: &dyn Fn(usize) -> String| {
            let column =
                |dial| Some(name(dial)).and_then(|wanted| names.iter().position(|name| *name == wanted));
            (0..self.width()).map(column).collect::<Option<Vec<_>>>()
        };
        let letter = |dial| ('a'..='z').nth(dial).unwrap_or('?');
        let mut words = names
            .iter()
            .take(2 * self.width() + 16)
            .filter_map(|name| name.strip_suffix(['1', 'a']))
            .filter(|word| word.chars().all(char::is_alphabetic));
        let by_word = words.find_map(|word| {
            let numbered =
                |first| find(&|dial| format!("{word}{}", dial + first)).filter(|_| !word.is_empty());
            // With one dial, any word that ends in "a" would pass.
            let lettered = || {
                find(&|dial| format!("{word}{}", letter(dial)))
                    .filter(|_| word.is_empty() || self.width() > 1)
            };
            numbered(0).or_else(|| numbered(1)).or_else(lettered)
        });
        by_word.or_else(|| {
            self.grid.and_then(|grid| {
                find(&|dial| format!("r{}c{}", dial / grid.columns + 1, dial % grid.columns + 1))
            })
        })
    }
}

impl Shape for States {
    type Puzzle = State;

    #[inline(always)]
    fn read_plain(&mut self, line: &[u8]) -> Option<State> {
        let mut room = [0; PLAIN_DIALS];
        let values = room.get_mut(..self.positions.len())?;
        if line.len() == values.len() && self.may_run_together {
            values.iter_mut().zip(line).for_each(|(value, byte)| *value = byte.wrapping_sub(b'0').into());
        } else {
            plain_numbers(line, values)?;
        }
        let fit = values
            .iter()
            .zip(&self.positions)
            .fold(true, |fit, (value, positions)| fit & (value < positions));
        let are_hours =
            |values: &[u16]| self.clocks && values.iter().all(|value| matches!(value, 3 | 6 | 9 | 12));
        let notation = match fit {
            true if !are_hours(values) => Notation::Quarters,
            false if are_hours(values) && line.len() > values.len() => Notation::Hours,
            _ => return None,
        };
        if self.forced.is_some_and(|forced| forced != notation) {
            return None;
        }
        if notation == Notation::Hours {
            values.iter_mut().for_each(|hour| *hour = *hour / 3 % 4);
        }
        self.seen = Some(notation);
        Some((&*values).into())
    }

    fn read_text(&mut self, text: &str) -> Result<State, Failure> {
        let by_line: Vec<_> = text.lines().flat_map(|line| self.values(line)).collect();
        let values =
            if by_line.len() == self.width() || !text.contains('\n') { by_line } else { self.values(text) };
        if values.len() != self.width() {
            values.iter().try_for_each(|value| self.number(value).map(drop))?;
            return Err(self.wrong_count(text, values.len()));
        }
        self.read_values(&values)
    }

    fn read_cells(&mut self, cells: &[&str]) -> Result<State, Failure> {
        match cells {
            [whole] => self.read_text(whole),
            _ => self.read_values(cells),
        }
    }

    fn match_header(&self, names: &[String]) -> Match {
        let named = |wanted: &&str| names.iter().position(|name| name == wanted);
        let state = ["state", "initialstate", "startstate", "startingstate"].iter().find_map(named);
        let columns = state.map(|column| vec![column]).or_else(|| self.dial_columns(names));
        let repeated = |&&column: &&usize| names.iter().filter(|name| **name == names[column]).count() > 1;
        match columns {
            Some(columns) => match columns.iter().find(repeated) {
                Some(&column) => {
                    Match::Ambiguous(format!("two columns are called {}; rename one", quoted(&names[column])))
                }
                None => Match::Complete(columns),
            },
            None => Match::InOrder,
        }
    }

    fn column_names(&self) -> &'static str {
        "state, or A, B, ... or dial1, dial2, ..."
    }

    fn width(&self) -> usize {
        self.positions.len()
    }

    fn extent(&self, line: &str) -> Extent {
        let Some(grid) = self.grid.filter(|grid| grid.rows > 1) else { return Extent::Whole };
        // A run of characters counts as that many values even with a typo in it.
        let found = match (self.values(line).len(), &tokens(line)[..]) {
            (1, [run]) if grid.columns > 1 => run.chars().count(),
            (found, _) => found,
        };
        match found {
            _ if found == grid.columns => Extent::GridRow(grid.rows),
            _ if found <= grid.columns + 1 && found < self.width() => Extent::Fragment,
            _ => Extent::Whole,
        }
    }
}
