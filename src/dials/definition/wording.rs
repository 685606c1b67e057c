//! A puzzle's plays, dials and rules in words. Whatever shows them gets them here.

use super::board::{Offset, Press};
use super::facts::Moves;
use super::rules::Play;
use super::{Cell, Definition, hours, uniform};
use crate::text::{counted, joined, listed};

/// The rules list a dial's numbered positions, unless it has more than this.
const MOST_LISTED_POSITIONS: u16 = 12;

impl Definition {
    /// A play as answers write it: `4`, `4'` backwards, and `4*3` with an amount.
    pub(crate) fn word(&self, play: Play) -> String {
        let run = self.run_word(play);
        if play.times.unsigned_abs() == 1 && self.rules.metric.is_flat() { run + "*1" } else { run }
    }

    /// The same, with an amount only if that is not 1.
    pub(crate) fn run_word(&self, play: Play) -> String {
        let name = &self.move_names[play.of_move];
        let prime = if play.times < 0 { "'" } else { "" };
        match play.times.unsigned_abs() {
            1 => [name, prime].concat(),
            amount => format!("{name}{prime}*{amount}"),
        }
    }

    /// Whether this is a lock of sliding plates: each move takes its own dial one step, either way, between stops.
    #[doc(hidden)]
    pub fn is_lock(&self) -> bool {
        let plates = self.positions().len();
        self.has_stops()
            && self.is_reversible()
            && self.facts.board.is_none()
            && self.move_names.len() == plates
            && (0..plates).all(|plate| self.rules.turn(plate, plate) == 1)
    }

    /// A play that leaves the dials as `after`, as something to do, such as `press row 2, column 1`.
    pub(crate) fn sentence(&self, play: Play, after: &[u16]) -> String {
        let times = match play.times.unsigned_abs() {
            1 => String::new(),
            amount => format!(" ×{amount}"),
        };
        if self.is_lock() {
            // A plate that slides left brings a later hole to the pin.
            let way = if play.times < 0 { "right" } else { "left" };
            let hole = self.label(after[play.of_move]);
            return format!("plate {} {way}{times}, to hole {hole}", play.of_move + 1);
        }
        let action = match self.cells().get(play.of_move).filter(|_| self.has_presses()) {
            Some(cell) if self.is_staggered() => {
                format!("press row {}, cell {}", cell.row + 1, cell.place() + 1)
            }
            Some(cell) => format!("press row {}, column {}", cell.row + 1, cell.place() + 1),
            None => format!("play move {}", self.move_names[play.of_move]),
        };
        let way = if play.times < 0 { " backwards" } else { "" };
        format!("{action}{way}{times}")
    }

    /// What making a move is called.
    pub(crate) fn verb(&self) -> &'static str {
        if self.has_presses() { "press" } else { "move" }
    }

    /// `r1c2` on a board, and otherwise the dial's number from 1.
    pub(crate) fn dial_name(&self, dial: usize) -> String {
        self.cells().get(dial).map_or_else(|| (dial + 1).to_string(), Cell::to_string)
    }

    /// A dial's name in the rules and on a worksheet: a letter, where those suffice.
    pub(crate) fn dial_letter(&self, dial: usize) -> String {
        let letter = ('A'..='Z').nth(dial).filter(|_| self.positions().len() <= 26);
        letter.map_or_else(|| (dial + 1).to_string(), String::from)
    }

    /// How a position is typed, unless in hours.
    pub(crate) fn symbol(&self, position: u16) -> String {
        let symbol = self.facts.symbols.as_ref().and_then(|symbols| symbols.all().get(usize::from(position)));
        symbol.cloned().unwrap_or_else(|| position.to_string())
    }

    /// A position as a reader sees it: an hour, `off` or `on`, or its symbol.
    pub fn label(&self, position: u16) -> String {
        match position {
            _ if self.has_clock_notation() => hours::hour(position).to_string(),
            0 if self.has_lights() => "off".into(),
            _ if self.has_lights() => "on".into(),
            _ => self.symbol(position),
        }
    }

    /// The rules, a sentence each: enough to solve the puzzle from. The last is the goal.
    pub fn rules_in_words(&self) -> Vec<String> {
        let mut rules = Vec::from_iter(self.about().map(|about| format!("{about}.")));
        rules.push(self.dials_in_words());
        match &self.facts.moves {
            Moves::Press(press) => rules.push(self.press_in_words(press)),
            Moves::Listed { names, turns } => {
                rules.extend(names.iter().zip(turns).map(|(name, turns)| self.move_in_words(name, turns)));
            }
        }
        rules.push(self.positions_in_words());
        let switches = [
            (self.is_reversible(), "A move may be played backwards, which is written with a prime: 1'."),
            (self.has_stops(), "No dial may pass either end."),
            (self.has_any_amount(), "Playing one move any number of times counts as one move."),
        ];
        rules.extend(switches.into_iter().filter(|(is_on, _)| *is_on).map(|(_, rule)| rule.into()));
        rules.push(self.goal_in_words());
        rules
    }

    fn dials_in_words(&self) -> String {
        let dials = self.positions().len();
        let layout = match &self.facts.board {
            None => String::new(),
            Some(board) if board.has_holes() => {
                format!(", at the # of the rows {}", board.drawing().join(" / "))
            }
            Some(board) => format!(", in {} of {}", counted(board.rows, "row"), board.columns),
        };
        if self.has_presses() {
            let place = if self.is_staggered() { "cell" } else { "column" };
            return format!("The board has {}{layout}; r2c1 is row 2, {place} 1.", counted(dials, "cell"));
        }
        let names = if dials == 1 {
            "A".into()
        } else {
            format!("{} to {}", self.dial_letter(0), self.dial_letter(dials - 1))
        };
        format!("The puzzle has {}, {names}{layout}.", counted(dials, "dial"))
    }

    fn press_in_words(&self, press: &Press) -> String {
        let way = |steps: isize, [less, more]: [&str; 2]| {
            (steps != 0).then(|| format!("{} {}", steps.abs(), if steps < 0 { less } else { more }))
        };
        let across = if self.is_staggered() { ["half left", "half right"] } else { ["left", "right"] };
        let place = |offset: &Offset| match [way(offset.down, ["up", "down"]), way(offset.right, across)] {
            [None, None] => "itself".into(),
            ways => joined(ways.iter().flatten(), " "),
        };
        let wrap = if press.wrap { ", wrapping round the edges" } else { "" };
        let places = listed(press.offsets.iter().map(place));
        format!("Pressing a cell advances these cells by one step{wrap}: {places}.")
    }

    fn move_in_words(&self, name: &str, turns: &[i64]) -> String {
        let advance = |(dial, &turn): (usize, &i64)| match turn {
            0 => None,
            1 => Some(self.dial_letter(dial)),
            _ => Some(format!("{} by {turn}", self.dial_letter(dial))),
        };
        let dials = listed(turns.iter().enumerate().filter_map(advance));
        format!("Move {name} advances {}.", if dials.is_empty() { "nothing" } else { &dials })
    }

    fn positions_in_words(&self) -> String {
        let most = self.positions().iter().copied().max().unwrap_or(0);
        let labels = match most {
            _ if self.facts.symbols.is_some() || most <= MOST_LISTED_POSITIONS => {
                joined((0..most).map(|position| self.label(position)), ", ")
            }
            _ => format!("0 to {}", most - 1),
        };
        let sizes = match uniform(self.positions()) {
            Some(_) => String::new(),
            None => format!(", of which the dials have the first {}", listed(self.positions())),
        };
        format!("The steps are {labels}{sizes}{}.", if self.has_stops() { "" } else { ", and round again" })
    }

    fn goal_in_words(&self) -> String {
        let Some(goal) = self.rules.goal.state() else { return "The goal is all the same.".into() };
        if let Some(position) = uniform(goal) {
            return format!("The goal is all at {}.", self.label(position));
        }
        format!(
            "The goal, row by row, is {}.",
            joined(goal.iter().map(|&position| self.label(position)), " ")
        )
    }
}
