//! Plays, dials and positions in the words of a puzzle's own game, as its [`Look`] has them.

use crate::dials::notation::counting;
use crate::dials::rules::rubiks_clock::Turn;
use crate::dials::rules::{Definition, Look, Play};
use crate::text::{counted, listed};

impl Definition {
    /// A play as an instruction, such as `press row 2, column 1`. `after` is the state that it leaves.
    pub(crate) fn sentence(&self, play: Play, after: &[u16]) -> String {
        let times = match play.times.unsigned_abs() {
            1 => String::new(),
            amount => format!(" ×{amount}"),
        };
        if self.look() == Look::Lock {
            // A plate that slides left brings a later hole to the pin.
            let way = if play.times < 0 { "right" } else { "left" };
            let hole = self.label(after[play.move_index]);
            return format!("plate {} {way}{times}, to hole {hole}", play.move_index + 1);
        }
        let way = if play.times < 0 { " backwards" } else { "" };
        format!("{}{way}{times}", self.action(play.move_index))
    }

    /// The instruction to play a move once, such as `hit cube 2`.
    pub(crate) fn action(&self, move_index: usize) -> String {
        let look = self.look();
        match self.pressed_board().map(|board| board.cell(move_index)) {
            _ if look == Look::Cubes => format!("hit cube {}", move_index + 1),
            _ if look == Look::Compass => self.rotation(move_index),
            Some(cell) if self.is_staggered() => {
                format!("press row {}, cell {}", cell.row + 1, cell.place() + 1)
            }
            Some(cell) => format!("press row {}, column {}", cell.row + 1, cell.place() + 1),
            None if self.spec.graph().is_some() => format!("press vertex {}", self.move_name(move_index)),
            None => format!("play move {}", self.move_name(move_index)),
        }
    }

    /// The instruction for a move of a compass: its rings, and its name too if another move has the same
    /// rings.
    fn rotation(&self, move_index: usize) -> String {
        let rings = listed(self.turned_by(move_index).filter_map(|ring| Look::Compass.dial_name(ring)));
        let has_same_rings = |other: &usize| self.turned_by(*other).eq(self.turned_by(move_index));
        match (0..self.move_count()).filter(has_same_rings).count() {
            _ if rings.is_empty() => format!("play move {}", self.move_name(move_index)),
            1 => format!("rotate {rings}"),
            _ => format!("rotate {rings} by move {}", self.move_name(move_index)),
        }
    }

    /// What making a move is called.
    pub(crate) fn verb(&self) -> &'static str {
        if self.spec.has_listed_moves() { "move" } else { "press" }
    }

    /// What a dial is called.
    pub(crate) fn noun(&self) -> &'static str {
        match self.look() {
            Look::Lock => "plate",
            Look::Cubes => "cube",
            Look::Compass => "ring",
            Look::Arrows => "arrow",
            _ if self.has_presses() => "cell",
            _ if self.spec.graph().is_some() => "vertex",
            _ => "dial",
        }
    }

    /// A position as a reader sees it: an hour, `off` or `on`, or its symbol.
    pub(crate) fn label(&self, position: u16) -> String {
        match position {
            _ if self.has_clock_notation() => counting::hour(position).to_string(),
            0 | 1 if self.look() == Look::Lights => ["off", "on"][usize::from(position)].into(),
            _ => self.symbol(position),
        }
    }
}

impl Turn {
    pub(crate) fn sentence(self) -> String {
        const CORNERS: [&str; 4] = ["upper left", "upper right", "lower left", "lower right"];
        let pins = |are_up: bool| {
            listed(CORNERS.iter().zip(self.pins_up()).filter(|pin| pin.1 == are_up).map(|pin| pin.0))
        };
        let raise = match self.pins_up().iter().filter(|&&is_up| is_up).count() {
            1 => format!("only the {} pin", pins(true)),
            2 => format!("only the {} pins", pins(true)),
            3 => format!("all pins but the {}", pins(false)),
            _ => "all four pins".into(),
        };
        format!(
            "on the {}, raise {raise}; turn the {} wheel {} {}",
            if self.is_on_back { "back" } else { "front" },
            CORNERS[self.wheel()],
            counted(self.hours.unsigned_abs() as usize, "hour"),
            if self.hours < 0 { "anticlockwise" } else { "clockwise" }
        )
    }
}
