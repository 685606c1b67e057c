//! A puzzle's spec: what its definition states, the checks on that, and the [`Rules`] that follow from it.

use serde::{Deserialize, Serialize};

use super::{Board, Charge, Ends, Goal, Graph, Grid, Look, Metric, Press, Rules, Size, Turns, uniform};
use crate::error::{Error, Result};
use crate::limits;
use crate::text::{counted, joined};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Moves {
    /// One move for each cell of the board.
    Press(Press),
    /// One move for each vertex.
    Graph(Graph),
    /// For each move, its name and what it turns.
    Listed { names: Vec<String>, turns: Vec<Amounts> },
}

/// The dials that a listed move turns, rising, each with the amount as it was written. No amount is 0.
pub type Amounts = Vec<(usize, i64)>;

/// One symbol for each position, from position 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symbols(pub Vec<String>);

impl Symbols {
    /// Keeps only the symbols of the first `positions` positions.
    pub fn truncate(&mut self, positions: usize) {
        self.0.truncate(positions);
    }

    pub fn all(&self) -> &[String] {
        &self.0
    }
}

/// A puzzle as its author states it, with any changes applied. Most fields are the keys of
/// `docs/definitions.md`. `build.rs` serialises the built-in puzzles into the binaries in this form.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spec {
    pub name: String,
    pub about: Option<String>,
    pub example: Option<String>,
    /// How a file's dial numbers were counted, if they would fit both ways.
    pub note: Option<String>,
    pub positions: Vec<u16>,
    pub board: Option<Board>,
    pub symbols: Option<Symbols>,
    /// Whether the dials are clocks of four positions, which may be typed as hours.
    pub clock_notation: bool,
    pub look: Option<Look>,
    /// `None` asks for all dials equal.
    pub goal: Option<Vec<u16>>,
    pub moves: Moves,
    pub reversible: bool,
    pub stops: bool,
    pub any_amount: bool,
}

impl Spec {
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
            look: None,
            moves,
            reversible: false,
            stops: false,
            any_amount: false,
        }
    }

    /// The layout, if the dials fill a grid.
    pub fn grid(&self) -> Option<Grid> {
        let board = self.board.as_ref().filter(|board| !board.has_holes())?;
        Some(Grid { rows: board.rows, columns: board.columns })
    }

    /// Whether each cell of a board has a press.
    pub fn has_presses(&self) -> bool {
        matches!(self.moves, Moves::Press(_))
    }

    pub fn graph(&self) -> Option<&Graph> {
        if let Moves::Graph(graph) = &self.moves { Some(graph) } else { None }
    }

    /// Whether the moves are a list, and so fit no other dials or positions.
    pub fn has_listed_moves(&self) -> bool {
        matches!(self.moves, Moves::Listed { .. })
    }

    fn size(&self) -> Size {
        let dials = self.positions.len();
        Size { dials, moves: if let Moves::Listed { names, .. } = &self.moves { names.len() } else { dials } }
    }

    /// Checks that the keys agree with each other, which reading each one alone cannot show.
    pub fn check(&self) -> Result<()> {
        let most = self.positions.iter().copied().max().unwrap_or(0);
        if let Some(symbols) = &self.symbols
            && symbols.all().len() != most.into()
        {
            let symbols = counted(symbols.all().len(), "symbol");
            return Err(Error::input(format_args!(
                "{symbols} cannot stand for {most} positions; give one for each, or change the number of positions"
            )));
        }
        if self.size().is_large() { self.check_large() } else { Ok(()) }
    }

    /// Refuses a large puzzle that chasing cannot solve.
    fn check_large(&self) -> Result<()> {
        let obstacle = match (&self.moves, self.positions.len()) {
            _ if self.stops => "stops",
            _ if self.goal.is_none() => "the goal \"same\"",
            _ if uniform(&self.positions).is_none() => "dials that differ in positions",
            // Chasing leaves at least half of all cross presses free (not forced by the others).
            (Moves::Press(Press::Cross), dials) if dials > 2 * limits::FREE_MOVES => {
                return Err(too_many_free_moves());
            }
            (Moves::Press(Press::Cross) | Moves::Graph(_) | Moves::Listed { .. }, _) => return Ok(()),
            (Moves::Press(Press::Pattern { offsets, .. }), dials)
                if dials.saturating_mul(offsets.len()) <= limits::TURNS =>
            {
                return Ok(());
            }
            (Moves::Press(_), _) => {
                return Err(Error::limit(format_args!(
                    "the presses turn more than the limit of {} cells in all; use a smaller board or press",
                    limits::TURNS
                )));
            }
        };
        Err(self.size().too_large_for(obstacle))
    }

    /// Warnings for the author: the stored `note`, and the first listed move that turns nothing.
    pub fn note(&self, rules: &Rules) -> Option<String> {
        let Moves::Listed { names, .. } = &self.moves else { return self.note.clone() };
        let is_idle = |&move_index: &usize| rules.turns.of(move_index).is_empty();
        let idle = (0..names.len()).find(is_idle);
        let idle = idle
            .map(|move_index| format!("move {} turns no dial, or only by whole circles", names[move_index]));
        Some(joined(self.note.iter().chain(&idle), "; ")).filter(|note| !note.is_empty())
    }

    /// Derives the rules. Only here do `stops`, `reversible` and `any_amount` get their meaning for solving.
    pub fn rules(&self) -> Rules {
        let ends = if self.stops { Ends::Stop } else { Ends::Wrap };
        let charge = if self.any_amount { Charge::PerRun } else { Charge::PerPlay };
        Rules {
            positions: self.positions.clone(),
            metric: Metric { charge, is_reversible: self.reversible },
            ends,
            goal: self.goal.as_deref().map_or(Goal::Same, |goal| Goal::State(goal.into())),
            turns: self.turns(ends),
        }
    }

    fn turns(&self, ends: Ends) -> Turns {
        match (&self.moves, &self.board) {
            (Moves::Press(press), Some(board)) => press.turns(board),
            (Moves::Press(_), None) => Turns::with_room(0),
            (Moves::Graph(graph), _) => graph.turns(),
            (Moves::Listed { turns: listed, .. }, _) => {
                let mut turns = Turns::with_room(listed.len());
                for amounts in listed {
                    let amounts =
                        amounts.iter().map(|&(dial, turn)| (dial, ends.amount(turn, self.positions[dial])));
                    turns.push(amounts.filter(|&(_, amount)| amount != 0));
                }
                turns
            }
        }
    }
}

pub fn too_many_free_moves() -> Error {
    Error::limit(format_args!(
        "a puzzle this large is solved by light chasing, which here leaves more than the limit of {} moves to choose; use a narrower board, fewer holes, or moves that turn fewer dials",
        limits::FREE_MOVES
    ))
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
