//! The names of sizes, cells, dials, positions and plays, as they are typed and printed.

use std::borrow::Cow;
use std::fmt;

use crate::dials::rules::{Board, Cell, Definition, Grid, Look, Play};
use crate::error::{Error, Result};
use crate::text::{listed, whole_number};

const RINGS: [&str; 3] = ["inner", "middle", "outer"];

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl std::str::FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let side = |side| whole_number(side).ok()?.try_into().ok();
        let sides = text.split_once(['x', 'X', '×']);
        let grid =
            sides.and_then(|(rows, columns)| Some(Self { rows: side(rows)?, columns: side(columns)? }));
        grid.ok_or_else(|| Error::input("write rows x columns, such as 7x7"))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.place() + 1)
    }
}

impl Board {
    /// The dial of a name such as `r2c1`, in any letter case.
    pub fn dial_named(&self, name: &str) -> Option<usize> {
        let (row, place) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        let from_zero = |number: &str| {
            number.parse::<usize>().ok().filter(|_| !number.starts_with(['0', '+']))?.checked_sub(1)
        };
        self.dial_in_row(from_zero(row)?, from_zero(place)?)
    }
}

impl Look {
    /// What the game calls a dial, such as `cube 2`, if this look names its dials.
    pub(crate) fn dial_name(self, dial: usize) -> Option<String> {
        match self {
            Self::Lock => Some(format!("plate {}", dial + 1)),
            Self::Cubes => Some(format!("cube {}", dial + 1)),
            Self::Compass => RINGS.get(dial).map(|&ring| ring.into()),
            _ => None,
        }
    }
}

impl Definition {
    pub(crate) fn move_name(&self, move_index: usize) -> Cow<'_, str> {
        match self.listed_names().get(move_index) {
            Some(name) => name.into(),
            None => self.dial_name(move_index).into(),
        }
    }

    /// A play as answers write it: `4`, `4'` backwards, and `4*3` with an amount.
    pub(crate) fn word(&self, play: Play) -> String {
        let run = self.run_word(play);
        if play.times.unsigned_abs() == 1 && self.rules.metric.is_any_amount() { run + "*1" } else { run }
    }

    /// A play as `word` writes it, except that an amount of 1 is never shown.
    pub(crate) fn run_word(&self, play: Play) -> String {
        let name = &*self.move_name(play.move_index);
        let prime = if play.times < 0 { "'" } else { "" };
        match play.times.unsigned_abs() {
            1 => [name, prime].concat(),
            amount => format!("{name}{prime}*{amount}"),
        }
    }

    /// A hint on how to name moves, for the message about an unknown move.
    pub(crate) fn move_name_hint(&self) -> String {
        const MOST_LISTED: usize = 10;
        if self.has_presses() {
            return "write a press as r1c1, with its row and then its column, counted from 1".into();
        }
        if self.spec.graph().is_some() {
            let (first, last) = (self.dial_name(0), self.dial_name(self.move_count() - 1));
            return format!("write a press as the number of its vertex, from {first} to {last}");
        }
        let more = (self.move_count() > MOST_LISTED).then_some("so on");
        format!(
            "the moves are {}",
            listed(self.listed_names().iter().map(String::as_str).take(MOST_LISTED).chain(more))
        )
    }

    /// The name of a dial's cell, such as `r1c2`, if the dials stand on a board and there is such a dial.
    pub(crate) fn cell_name(&self, dial: usize) -> Option<String> {
        self.spec
            .board
            .as_ref()
            .filter(|board| dial < board.dials())
            .map(|board| board.cell(dial).to_string())
    }

    /// The dial whose cell has a name such as `r1c2`, if the dials stand on a board that has such a cell.
    pub fn dial_named(&self, name: &str) -> Option<usize> {
        self.spec.board.as_ref()?.dial_named(name)
    }

    /// A dial's name in messages, after a noun such as "dial": `r1c2` on a board, `inner` on a compass, and
    /// otherwise its number, from 1 unless a graph's vertices count from 0.
    pub(crate) fn dial_name(&self, dial: usize) -> String {
        match self.cell_name(dial) {
            Some(name) => name,
            None if self.look() == Look::Compass => self.dial_letter(dial),
            None => (dial + self.spec.graph().map_or(1, |graph| graph.first as usize)).to_string(),
        }
    }

    /// A dial's name in the rules and on a worksheet: the game's own name, else a letter, or past 26 dials a
    /// number.
    pub(crate) fn dial_letter(&self, dial: usize) -> String {
        if self.spec.graph().is_some() {
            return self.dial_name(dial);
        }
        if let Some(name) = self.look().dial_name(dial) {
            return name;
        }
        let letter = ('A'..='Z').nth(dial).filter(|_| self.positions().len() <= 26);
        letter.map_or_else(|| (dial + 1).to_string(), String::from)
    }

    /// How a position is typed: its symbol, or else its number. Never an hour of clock notation.
    pub(crate) fn symbol(&self, position: u16) -> String {
        let symbol = self.spec.symbols.as_ref().and_then(|symbols| symbols.all().get(usize::from(position)));
        symbol.cloned().unwrap_or_else(|| position.to_string())
    }
}
