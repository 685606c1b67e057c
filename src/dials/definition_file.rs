//! Reads a definition from TOML. `docs/definitions.md` is the manual of the keys.

use std::collections::HashSet;
use std::fmt::Display;
use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;

use super::definition::{Definition, Facts, Goal, Grid, Offset, Press};
use super::rules::{Rules, check_size};
use crate::error::{Error, Result, excerpt};
use crate::limits;

/// The side of a press pattern. One this large reaches across any square grid.
const PRESS_SIDE: usize = 65;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    name: Spanned<String>,
    about: Option<String>,
    example: Option<String>,
    dials: Option<Spanned<usize>>,
    grid: Option<Spanned<Vec<usize>>>,
    positions: Spanned<Positions>,
    #[serde(default)]
    reversible: bool,
    goal: Option<Spanned<GoalEntry>>,
    notation: Option<Spanned<String>>,
    press: Option<Spanned<Vec<String>>>,
    wrap: Option<Spanned<bool>>,
    #[serde(default, rename = "move")]
    moves: Vec<MoveEntry>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`positions` must be a whole number, or a list with one for each dial")]
enum Positions {
    All(u64),
    Each(Vec<u64>),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`goal` must be \"same\", or a list with a position for each dial")]
enum GoalEntry {
    Word(String),
    State(Vec<u16>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MoveEntry {
    name: Spanned<String>,
    turns: Option<Spanned<Vec<i64>>>,
    dials: Option<Spanned<String>>,
}

impl Definition {
    /// Reads a definition. `file` says where the text came from, for messages.
    pub fn from_toml(text: &str, file: &str) -> Result<Self> {
        if text.len() > limits::DEFINITION_BYTES {
            let most = limits::DEFINITION_BYTES >> 20;
            return Err(Error::limit(format_args!("the definition is past the limit of {most} MiB")).at(file));
        }
        let source = Source { text, file };
        let parsed = toml::from_str(text).map_err(|error| {
            source.fault(error.span().unwrap_or_default(), in_plain_words(error.message()))
        })?;
        source.definition(parsed)
    }
}

/// The parser's message, on one line and without the names of Rust's types.
fn in_plain_words(message: &str) -> String {
    let numbers = message
        .replace("expected usize", "expected a count")
        .replace("expected i64", "expected a whole number");
    numbers.replace(char::is_control, " ")
}

/// Whether a name is safe in a file name, in a list of moves and in a spreadsheet.
pub(super) fn is_name(name: &str) -> bool {
    (1..=limits::NAME_LENGTH).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_')
}

struct Source<'a> {
    text: &'a str,
    file: &'a str,
}

impl Source<'_> {
    fn place(&self, span: Range<usize>, error: Error) -> Error {
        let line = 1 + self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        error.at(format_args!("{}, line {line}", self.file))
    }

    fn fault(&self, span: Range<usize>, cause: impl Display) -> Error {
        self.place(span, Error::input(cause))
    }

    fn definition(&self, file: File) -> Result<Definition> {
        let (dials, grid) = self.layout(&file)?;
        let positions = self.positions(&file.positions, dials)?;
        let mut facts = Facts {
            name: self.name(&file.name)?,
            about: file.about,
            example: file.example,
            columns: grid.map(|grid| grid.columns),
            press: None,
            clock_notation: self.clock_notation(file.notation, &positions)?,
            goal: Some(vec![0; dials]),
            move_names: Vec::new(),
            rules: Rules { positions, turns: Vec::new(), reversible: file.reversible },
        };
        match (file.press, grid, file.wrap) {
            (Some(press), ..) if !file.moves.is_empty() => {
                return Err(self.fault(press.span(), "give either `press` or [[move]] entries, not both"));
            }
            (Some(press), Some(grid), wrap) => {
                facts.lay_presses(
                    Press { offsets: self.offsets(&press)?, wrap: wrap.is_some_and(Spanned::into_inner) },
                    grid,
                );
            }
            (Some(press), None, _) => {
                return Err(
                    self.fault(press.span(), "`press` needs `grid = [rows, columns]` in place of `dials`")
                );
            }
            (None, _, Some(wrap)) => {
                return Err(self.fault(wrap.span(), "`wrap` applies only to a `press` pattern"));
            }
            (None, _, None) => self.moves(&file.moves, &mut facts)?,
        }
        facts.rules.check().map_err(|error| self.place(file.positions.span(), error))?;

        let definition = Definition { facts, origin: self.file.into(), resized: false };
        let Some(entry) = file.goal else { return Ok(definition) };
        let goal = match entry.get_ref() {
            GoalEntry::State(state) => Goal::State(state[..].into()),
            GoalEntry::Word(word) if word == "same" => Goal::Same,
            GoalEntry::Word(word) => {
                return Err(self.fault(
                    entry.span(),
                    format_args!(
                        "the goal \"{}\" is neither \"same\" nor a list such as [0, 1, 0]",
                        excerpt(word)
                    ),
                ));
            }
        };
        definition.with_goal(goal).map_err(|error| self.place(entry.span(), error.at("goal")))
    }

    fn name(&self, name: &Spanned<String>) -> Result<String> {
        if is_name(name.get_ref()) {
            return Ok(name.get_ref().clone());
        }
        let (shown, most) = (excerpt(name.get_ref()), limits::NAME_LENGTH);
        Err(self.fault(
            name.span(),
            format_args!("the name \"{shown}\" must be 1 to {most} letters, digits, - and _"),
        ))
    }

    fn layout(&self, file: &File) -> Result<(usize, Option<Grid>)> {
        match (&file.dials, &file.grid) {
            (Some(dials), None) => {
                check_size(*dials.get_ref(), limits::DIALS, "dials")
                    .map_err(|error| self.place(dials.span(), error))?;
                Ok((*dials.get_ref(), None))
            }
            (None, Some(sides)) => {
                let &[rows, columns] = &sides.get_ref()[..] else {
                    return Err(self.fault(sides.span(), "`grid` must be [rows, columns]"));
                };
                let grid = Grid { rows, columns };
                Ok((grid.cells().map_err(|error| self.place(sides.span(), error))?, Some(grid)))
            }
            (Some(_), Some(sides)) => {
                Err(self.fault(sides.span(), "give either `dials` or `grid`, not both"))
            }
            (None, None) => {
                Err(self.fault(file.name.span(), "the puzzle needs `dials = N` or `grid = [rows, columns]`"))
            }
        }
    }

    fn positions(&self, entry: &Spanned<Positions>, dials: usize) -> Result<Vec<u16>> {
        let listed = match entry.get_ref() {
            Positions::All(positions) => &vec![*positions; dials],
            Positions::Each(listed) if listed.len() == dials => listed,
            Positions::Each(listed) => {
                return Err(self.fault(
                    entry.span(),
                    format_args!("`positions` has {} numbers for {dials} dials", listed.len()),
                ));
            }
        };
        let checked = |&positions: &u64| match u16::try_from(positions) {
            Ok(0 | 1) => Err(Error::input(format_args!("a dial needs 2 or more positions, not {positions}"))),
            Ok(positions) if positions <= limits::POSITIONS => Ok(positions),
            _ => Err(Error::limit(format_args!(
                "{positions} positions are past the limit of {}",
                limits::POSITIONS
            ))),
        };
        listed.iter().map(checked).collect::<Result<_>>().map_err(|error| self.place(entry.span(), error))
    }

    fn clock_notation(&self, notation: Option<Spanned<String>>, positions: &[u16]) -> Result<bool> {
        match notation {
            None => Ok(false),
            Some(word) if word.get_ref() != "clock" => Err(self.fault(
                word.span(),
                format_args!("the only notation is \"clock\", not \"{}\"", excerpt(word.get_ref())),
            )),
            Some(_) if positions.iter().all(|&positions| positions == 4) => Ok(true),
            Some(word) => Err(self.fault(word.span(), "the notation \"clock\" needs `positions = 4`")),
        }
    }

    fn offsets(&self, press: &Spanned<Vec<String>>) -> Result<Vec<Offset>> {
        let rows = press.get_ref();
        let width = rows.first().map_or(0, String::len);
        let drawn =
            rows.iter().all(|row| row.len() == width && row.bytes().all(|cell| cell == b'.' || cell == b'#'));
        if !drawn
            || rows.len().is_multiple_of(2)
            || width.is_multiple_of(2)
            || !rows.iter().any(|row| row.contains('#'))
        {
            let cause = "`press` must be rows of . and # of equal length, with a centre cell and a #, such as [\".#.\", \"###\", \".#.\"]";
            return Err(self.fault(press.span(), cause));
        }
        check_size(rows.len().max(width), PRESS_SIDE, "cells across a press")
            .map_err(|error| self.place(press.span(), error))?;
        let centred = |at: usize, size: usize| at as isize - size as isize / 2;
        let cells = rows
            .iter()
            .enumerate()
            .flat_map(|(down, row)| row.match_indices('#').map(move |(right, _)| (down, right)));
        Ok(cells
            .map(|(down, right)| Offset { down: centred(down, rows.len()), right: centred(right, width) })
            .collect())
    }

    fn moves(&self, entries: &[MoveEntry], facts: &mut Facts) -> Result<()> {
        let Some(last) = entries.last() else {
            return Err(
                self.fault(0..0, "the puzzle has no moves; add [[move]] entries or a `press` pattern")
            );
        };
        check_size(entries.len(), limits::MOVES, "moves")
            .map_err(|error| self.place(last.name.span(), error))?;
        let mut names = HashSet::new();
        for entry in entries {
            let name = self.name(&entry.name)?;
            if !names.insert(entry.name.get_ref()) {
                return Err(self.fault(entry.name.span(), format_args!("two moves are named \"{name}\"")));
            }
            facts.rules.turns.push(self.turns(entry, &facts.rules.positions)?);
            facts.move_names.push(name);
        }
        Ok(())
    }

    fn turns(&self, entry: &MoveEntry, positions: &[u16]) -> Result<Vec<u16>> {
        let dials = positions.len();
        let turns = match (&entry.turns, &entry.dials) {
            (Some(turns), None) if turns.get_ref().len() == dials => turns.get_ref().clone(),
            (Some(turns), None) => {
                return Err(self.fault(
                    turns.span(),
                    format_args!("`turns` has {} numbers for {dials} dials", turns.get_ref().len()),
                ));
            }
            (None, Some(letters)) => {
                let mut turns = vec![0; dials];
                for letter in letters.get_ref().chars().filter(|letter| *letter != ' ') {
                    let dial = ('A'..='Z')
                        .take(dials)
                        .position(|name| name == letter.to_ascii_uppercase())
                        .ok_or_else(|| {
                        let last = ('A'..='Z').take(dials).last().unwrap_or('A');
                        self.fault(
                            letters.span(),
                            format_args!("there is no dial {letter:?}; the dials are A to {last}"),
                        )
                    })?;
                    if std::mem::replace(&mut turns[dial], 1) == 1 {
                        return Err(self.fault(
                            letters.span(),
                            format_args!("dial {letter} is named twice; use `turns` to turn it further"),
                        ));
                    }
                }
                turns
            }
            _ => {
                return Err(
                    self.fault(entry.name.span(), "a move needs either `turns` or `dials`, and not both")
                );
            }
        };
        Ok(turns
            .iter()
            .zip(positions)
            .map(|(turn, &positions)| turn.rem_euclid(positions.into()) as u16)
            .collect())
    }
}
