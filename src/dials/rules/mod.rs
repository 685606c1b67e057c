//! The model of a dial puzzle.
//!
//! A [`Spec`] is a puzzle as its author states it, perhaps as a [`Board`] and a [`Press`], or as a [`Graph`]. From it come the
//! [`Rules`], which alone decide the answers: the [`Turns`] of each move, a [`Metric`], the [`Ends`] and a
//! [`Goal`]. A [`Definition`] holds both, and a [`Look`] for showing the puzzle. A solver takes a [`State`]
//! and gives a [`Solution`].

mod board;
mod definition;
mod graph;
mod lists;
mod look;
mod metric;
mod press;
pub mod rubiks_clock;
mod size;
mod solution;
pub mod spec;
mod state;
mod turns;

use num_integer::Integer;
use serde::{Deserialize, Serialize};

pub use board::{Board, Cell, Grid};
pub use definition::{Definition, Stated};
pub use graph::Graph;
pub use lists::Lists;
pub use look::Look;
pub use metric::{Charge, Metric};
pub use press::{Offset, Press};
pub use size::Size;
pub use solution::{Counts, Solution, zero_counts};
pub use spec::{Amounts, Moves, Spec, Symbols};
pub use state::{Goal, State, uniform};
pub use turns::{Stencil, Turned, Turns};

use crate::error::{Error, Result};
use crate::limits;

/// All that decides a puzzle's answers, with no names and no layout. The searches ask its methods, such as
/// `moves_commute`, in place of testing which rules are switched on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    /// The number of positions of each dial.
    pub positions: Vec<u16>,
    /// What each move adds to each dial, normalised by [`Ends::amount`].
    pub turns: Turns,
    pub metric: Metric,
    pub ends: Ends,
    pub goal: Goal,
}

/// What happens to a dial that is turned past its last position, or back past its first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ends {
    /// The dial comes round again.
    Wrap,
    /// The play is not allowed.
    Stop,
}

impl Ends {
    /// Normalises the amount that a move adds to a dial: to its remainder if the dial wraps, and keeping its
    /// sign between stops. There, a turn of `positions` or more can never be played. It stays out of range
    /// but keeps its remainder, which goes into the fingerprint in a table's name.
    pub fn amount(self, turn: i64, positions: u16) -> i32 {
        let size = i64::from(positions);
        let remainder = turn.rem_euclid(size);
        (match self {
            Self::Wrap => remainder,
            Self::Stop if turn >= size => size + remainder,
            Self::Stop if turn <= -size => remainder - 2 * size,
            Self::Stop => turn,
        }) as i32
    }
}

/// A move played some times in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Play {
    /// The move's place in the definition, from 0.
    #[serde(rename = "index")]
    pub move_index: usize,
    /// How often the move is played. Negative for a move played backwards.
    pub times: i32,
}

/// A play would take this dial past a stop.
#[derive(Clone, Copy, Debug)]
pub struct Blocked {
    pub dial: usize,
}

/// Refuses a `count` of 0 or of more than `most`. `things` names what is counted, for the message.
pub fn check_size(count: usize, most: usize, things: &str) -> Result<()> {
    match count {
        0 => Err(Error::input(format_args!("a puzzle needs one or more {things}"))),
        _ if count > most => Err(Error::limit(format_args!("{count} {things} are past the limit of {most}"))),
        _ => Ok(()),
    }
}

/// A move's *order*: the fewest plays that bring all dials back. Capped at `limits::MOVE_ORDERS + 1`.
pub fn order(turns: &[u16], positions: &[u16]) -> u32 {
    order_of(turns.iter().copied().zip(positions.iter().copied()))
}

/// A move's order, from a pair of amount and positions for each dial.
fn order_of(turned: impl Iterator<Item = (u16, u16)>) -> u32 {
    let periods = turned
        .filter(|(turn, _)| *turn != 0)
        .map(|(turn, positions)| u64::from(positions / turn.gcd(&positions)));
    periods.fold(1, |order, period| period.lcm(&order).min(limits::MOVE_ORDERS + 1)) as u32
}

impl Rules {
    /// Whether the puzzle is *large*: it has too many dials or moves for a dense matrix, and so is chased.
    pub fn is_large(&self) -> bool {
        self.size().is_large()
    }

    pub fn size(&self) -> Size {
        Size { dials: self.positions.len(), moves: self.turns.len() }
    }

    /// Checks the limits that the solvers rely on. Not for a large puzzle, which has limits of its own.
    pub fn check(&self) -> Result<()> {
        check_size(self.positions.len(), limits::DIALS, "dials")?;
        check_size(self.turns.len(), limits::MOVES, "moves")?;
        if self.orders().map(u64::from).sum::<u64>() > limits::MOVE_ORDERS {
            return Err(Error::limit(format_args!(
                "the moves take too long to bring the dials back to where they began: more than {} repetitions, added up over all moves; use fewer different numbers of positions",
                limits::MOVE_ORDERS
            )));
        }
        Ok(())
    }

    /// Whether plays can always be made, in any order, to the same effect. The moves then form a group:
    /// an answer is a count for each move, and depends only on the state less the goal.
    pub fn moves_commute(&self) -> bool {
        self.ends == Ends::Wrap
    }

    /// Whether the dials are counters: between stops, each only ever turns one way. Then plays that
    /// reach the goal can be made in any sequence.
    pub fn has_counters(&self) -> bool {
        if self.moves_commute() || self.metric.is_reversible {
            return false;
        }
        let mut ways = vec![0; self.positions.len()];
        (0..self.turns.len()).all(|move_index| {
            self.turns.of(move_index).iter().all(|turned| {
                let way = turned.amount.signum();
                std::mem::replace(&mut ways[turned.dial(move_index)], way) != -way
            })
        })
    }

    /// Whether a table can answer these rules. None can for a large puzzle, nor for stops with any amount,
    /// where ties go to the fewest single plays and a distance in runs cannot show those.
    pub fn can_have_table(&self) -> bool {
        !self.is_large() && (self.moves_commute() || !self.metric.is_any_amount())
    }

    pub fn orders(&self) -> impl Iterator<Item = u32> {
        (0..self.turns.len()).map(|move_index| self.order(move_index))
    }

    pub fn order(&self, move_index: usize) -> u32 {
        order_of(self.remainders(move_index).map(|(dial, amount)| (amount, self.positions[dial])))
    }

    /// Each dial that a move turns, with the amount modulo the dial's positions.
    pub fn remainders(&self, move_index: usize) -> impl Iterator<Item = (usize, u16)> {
        self.turns.of(move_index).iter().map(move |turned| {
            let dial = turned.dial(move_index);
            (dial, turned.amount.rem_euclid(self.positions[dial].into()) as u16)
        })
    }

    /// The remainders as a dense matrix, with a row for each move. Not for a large puzzle.
    pub fn matrix(&self) -> Vec<Vec<u16>> {
        let row = |move_index| {
            let mut row = vec![0; self.positions.len()];
            self.remainders(move_index).for_each(|(dial, amount)| row[dial] = amount);
            row
        };
        (0..self.turns.len()).map(row).collect()
    }

    /// What a move adds to a dial: signed between stops, and otherwise from 0 up.
    pub fn turn(&self, move_index: usize, dial: usize) -> i32 {
        let size = i32::from(self.positions[dial]);
        self.turns.amount(move_index, dial).clamp(-size, size)
    }

    /// Every play that costs 1, in tie-break order. Between stops, only single plays, even with any amount.
    pub fn plays(&self) -> impl Iterator<Item = Play> {
        self.orders().enumerate().flat_map(move |(move_index, order)| {
            // Between stops, forwards and backwards always differ. Passing an order of 3 keeps both.
            let counts = match self.ends {
                Ends::Wrap => self.metric.cheapest_counts(order),
                Ends::Stop => Metric { charge: Charge::PerPlay, ..self.metric }.cheapest_counts(3),
            };
            counts.map(move |times| Play { move_index, times })
        })
    }

    /// A length that no answer can beat, for a state that is `offset` from its goal. All dials together have
    /// some way to go, and no move takes them further than the strongest does.
    pub fn fewest_moves(&self, offset: &[u16]) -> u64 {
        let distance = |(dial, amount): (usize, u16)| {
            u64::from(self.metric.price(self.metric.signed(amount.into(), self.positions[dial].into())))
        };
        let to_go =
            offset.iter().zip(&self.positions).map(|(&past, &positions)| (positions - past) % positions);
        let strongest =
            (0..self.turns.len()).map(|move_index| self.remainders(move_index).map(distance).sum()).max();
        // Under the goal "same" it is not known where the dials will end.
        let way = if self.goal == Goal::Same { 0 } else { to_go.enumerate().map(distance).sum::<u64>() };
        way.div_ceil(strongest.unwrap_or(0).max(1))
    }

    /// Plays each move its count of times, as if every dial wrapped round.
    pub fn play(&self, state: &mut [u16], counts: &[i32]) {
        for (move_index, &times) in counts.iter().enumerate().filter(|(_, times)| **times != 0) {
            self.wrap_round(state, Play { move_index, times });
        }
    }

    fn wrap_round(&self, state: &mut [u16], play: Play) {
        for (dial, change) in self.changes(play) {
            state[dial] = (i64::from(state[dial]) + change).rem_euclid(self.positions[dial].into()) as u16;
        }
    }

    /// Each dial that a play turns, with the signed distance that it moves.
    fn changes(&self, Play { move_index, times }: Play) -> impl Iterator<Item = (usize, i64)> {
        let turned = self.turns.of(move_index).iter();
        turned.map(move |turned| (turned.dial(move_index), i64::from(times) * i64::from(turned.amount)))
    }

    /// Makes one play, or leaves the state alone if a stop is in its way.
    pub fn step(&self, state: &mut [u16], play: Play) -> Result<(), Blocked> {
        // Each dial moves one way throughout a play, so only where it ends need be looked at.
        let passes_end = |&(dial, change): &(usize, i64)| {
            !(0..self.positions[dial].into()).contains(&(i64::from(state[dial]) + change))
        };
        if self.ends == Ends::Stop
            && let Some((dial, _)) = self.changes(play).find(passes_end)
        {
            return Err(Blocked { dial });
        }
        self.wrap_round(state, play);
        Ok(())
    }
}
