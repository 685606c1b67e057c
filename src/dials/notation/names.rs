//! A puzzle's plays, dials and positions in words, as its look has them.

use std::borrow::Cow;

use super::state::hours;
use crate::dials::rules::{Definition, Look, Play};
use crate::text::listed;

impl Definition {
    pub(crate) fn move_name(&self, of_move: usize) -> Cow<'_, str> {
        match self.pressed_board() {
            Some(board) => board.cell(of_move).to_string().into(),
            None => self.move_names()[of_move].as_str().into(),
        }
    }

    /// A play as answers write it: `4`, `4'` backwards, and `4*3` with an amount.
    pub(crate) fn word(&self, play: Play) -> String {
        let run = self.run_word(play);
        if play.times.unsigned_abs() == 1 && self.rules.metric.is_flat() { run + "*1" } else { run }
    }

    /// The same, with an amount only if that is not 1.
    pub(crate) fn run_word(&self, play: Play) -> String {
        let name = &*self.move_name(play.of_move);
        let prime = if play.times < 0 { "'" } else { "" };
        match play.times.unsigned_abs() {
            1 => [name, prime].concat(),
            amount => format!("{name}{prime}*{amount}"),
        }
    }

    /// How moves are named, for someone who has named none of them.
    pub(crate) fn moves_in_short(&self) -> String {
        const MOST_LISTED: usize = 10;
        if self.has_presses() {
            return "write a press as r1c1, with its row and then its column, counted from 1".into();
        }
        let more = (self.moves() > MOST_LISTED).then_some("so on");
        format!(
            "the moves are {}",
            listed(self.move_names().iter().map(String::as_str).take(MOST_LISTED).chain(more))
        )
    }

    /// A play that leaves the dials as `after`, as something to do, such as `press row 2, column 1`.
    pub(crate) fn sentence(&self, play: Play, after: &[u16]) -> String {
        let times = match play.times.unsigned_abs() {
            1 => String::new(),
            amount => format!(" ×{amount}"),
        };
        let look = self.look();
        if look == Look::Lock {
            // A plate that slides left brings a later hole to the pin.
            let way = if play.times < 0 { "right" } else { "left" };
            let hole = self.label(after[play.of_move]);
            return format!("plate {} {way}{times}, to hole {hole}", play.of_move + 1);
        }
        let action = match self.pressed_board().map(|board| board.cell(play.of_move)) {
            _ if look == Look::Cubes => format!("hit cube {}", play.of_move + 1),
            _ if look == Look::Compass => self.rotation(play.of_move),
            Some(cell) if self.is_staggered() => {
                format!("press row {}, cell {}", cell.row + 1, cell.place() + 1)
            }
            Some(cell) => format!("press row {}, column {}", cell.row + 1, cell.place() + 1),
            None => format!("play move {}", self.move_name(play.of_move)),
        };
        let way = if play.times < 0 { " backwards" } else { "" };
        format!("{action}{way}{times}")
    }

    /// A move of a compass: its rings, and its name too if another move has the same rings.
    fn rotation(&self, of_move: usize) -> String {
        let rings = listed(self.turned_by(of_move).filter_map(|ring| Look::Compass.dial_name(ring)));
        let has_same_rings = |other: &usize| self.turned_by(*other).eq(self.turned_by(of_move));
        match (0..self.moves()).filter(has_same_rings).count() {
            _ if rings.is_empty() => format!("play move {}", self.move_name(of_move)),
            1 => format!("rotate {rings}"),
            _ => format!("rotate {rings} by move {}", self.move_name(of_move)),
        }
    }

    /// What making a move is called.
    pub(crate) fn verb(&self) -> &'static str {
        if self.has_presses() { "press" } else { "move" }
    }

    /// What follows a dial's noun: `r1c2` on a board, `inner` on a compass, and otherwise its number from 1.
    pub(crate) fn dial_name(&self, dial: usize) -> String {
        match &self.facts.board {
            Some(board) => board.cell(dial).to_string(),
            None if self.look() == Look::Compass => self.dial_letter(dial),
            None => (dial + 1).to_string(),
        }
    }

    /// A dial's name in the rules and on a worksheet: its game's, or a letter where those suffice.
    pub(crate) fn dial_letter(&self, dial: usize) -> String {
        if let Some(name) = self.look().dial_name(dial) {
            return name;
        }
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
            0 | 1 if self.look() == Look::Lights => ["off", "on"][usize::from(position)].into(),
            _ => self.symbol(position),
        }
    }
}
