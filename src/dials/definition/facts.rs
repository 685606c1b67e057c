//! All that a definition says, as it says it, and the rules that follow from that.

use serde::{Deserialize, Serialize};

use super::board::{Board, Cell, Press};
use super::metric::{Charge, Metric};
use super::rules::{Ends, Rules};
use super::state::Goal;
use super::symbols::Symbols;
use crate::error::{Error, Result};
use crate::limits;
use crate::text::{counted, joined};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Moves {
    /// One move for each cell of the board.
    Press(Press),
    /// For each move, its name and what it adds to each dial, as written.
    Listed { names: Vec<String>, turns: Vec<Vec<i64>> },
}

/// It is the form in which `build.rs` builds a puzzle into the binaries.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facts {
    pub name: String,
    pub about: Option<String>,
    pub example: Option<String>,
    pub note: Option<String>,
    pub positions: Vec<u16>,
    pub board: Option<Board>,
    pub symbols: Option<Symbols>,
    pub clock_notation: bool,
    /// `None` asks for all dials equal.
    pub goal: Option<Vec<u16>>,
    pub moves: Moves,
    pub reversible: bool,
    pub stops: bool,
    pub any_amount: bool,
}

impl Facts {
    pub fn new(name: String, positions: Vec<u16>, moves: Moves) -> Self {
        Self {
            name,
            about: None,
            example: None,
            note: None,
            goal: Some(vec![0; positions.len()]),
            positions,
            board: None,
            symbols: None,
            clock_notation: false,
            moves,
            reversible: false,
            stops: false,
            any_amount: false,
        }
    }

    /// Checks what no single key can show.
    pub fn check(&self) -> Result<()> {
        let most = self.positions.iter().copied().max().unwrap_or(0);
        if let Some(symbols) = &self.symbols
            && symbols.all().len() != most.into()
        {
            let symbols = counted(symbols.all().len(), "symbol");
            return Err(Error::input(format_args!(
                "{symbols} cannot stand for {most} positions; give one for each"
            )));
        }

        Ok(())
    }

    /// What the author should hear, if anything could have been meant another way.
    pub fn note(&self, rules: &Rules) -> Option<String> {
        let Moves::Listed { names, .. } = &self.moves else { return self.note.clone() };
        let is_idle = |&of_move: &usize| (0..self.positions.len()).all(|dial| rules.turn(of_move, dial) == 0);
        let idle = (0..names.len()).find(is_idle);
        let idle =
            idle.map(|of_move| format!("move {} turns no dial, or only by whole circles", names[of_move]));
        Some(joined(self.note.iter().chain(&idle), "; ")).filter(|note| !note.is_empty())
    }

    pub fn move_names(&self) -> Vec<String> {
        match &self.moves {
            Moves::Press(_) => {
                self.board.iter().flat_map(|board| &board.cells).map(Cell::to_string).collect()
            }
            Moves::Listed { names, .. } => names.clone(),
        }
    }

    /// The one place where a switch is given its meaning.
    pub fn rules(&self) -> Rules {
        let turns = self.reduced_turns();
        let charge = if self.any_amount { Charge::PerRun } else { Charge::PerPlay };
        Rules {
            positions: self.positions.clone(),
            metric: Metric { charge, is_reversible: self.reversible },
            ends: if self.stops { Ends::Stop { turns: self.signed_turns(&turns) } } else { Ends::Wrap },
            goal: self.goal.as_deref().map_or(Goal::Same, |goal| Goal::State(goal.into())),
            turns,
        }
    }

    fn reduced_turns(&self) -> Vec<Vec<u16>> {
        match &self.moves {
            Moves::Press(press) => self.board.iter().flat_map(|board| press.turns(board)).collect(),
            Moves::Listed { turns, .. } => self.each_turn(turns, |turn, size| turn.rem_euclid(size) as u16),
        }
    }

    fn signed_turns(&self, reduced: &[Vec<u16>]) -> Vec<Vec<i32>> {
        match &self.moves {
            Moves::Press(_) => self.each_turn(reduced, |turn, _| turn.into()),
            // A turn as long as the dial can never be played between the stops, and nor can a longer one.
            Moves::Listed { turns, .. } => self.each_turn(turns, |turn, size| turn.clamp(-size, size) as i32),
        }
    }

    /// What `change` makes of each turn of each move, given its dial's positions.
    fn each_turn<T: Copy, U>(&self, moves: &[Vec<T>], change: impl Fn(T, i64) -> U) -> Vec<Vec<U>> {
        let of_move = |turns: &Vec<T>| {
            turns.iter().zip(&self.positions).map(|(&turn, &size)| change(turn, size.into())).collect()
        };
        moves.iter().map(of_move).collect()
    }
}

/// The positions of each dial, from one number for all or one for each.
pub fn checked_positions(listed: &[u64], dials: usize) -> Result<Vec<u16>> {
    if listed.len() != dials && listed.len() != 1 {
        return Err(Error::input(format_args!(
            "the positions are {} for {}",
            counted(listed.len(), "number"),
            counted(dials, "dial")
        )));
    }
    let checked = |&positions: &u64| match u16::try_from(positions) {
        Ok(0 | 1) => Err(Error::input(format_args!("a dial needs 2 or more positions, not {positions}"))),
        Ok(positions) if positions <= limits::POSITIONS => Ok(positions),
        _ => Err(Error::limit(format_args!(
            "{positions} positions are past the limit of {}",
            limits::POSITIONS
        ))),
    };
    listed.iter().cycle().take(dials).map(checked).collect()
}
