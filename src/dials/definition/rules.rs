//! What decides a dial puzzle's answers, and so its table: no names and no layout.

use std::cmp::Ordering;

use num_integer::Integer;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::limits;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rules {
    pub positions: Vec<u16>,
    /// For each move, what it adds to each dial, reduced by that dial's positions.
    pub turns: Vec<Vec<u16>>,
    pub reversible: bool,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Kind {
    /// Dials wrap round, and each play of a move costs 1.
    Wrapping,
    /// Dials wrap round, and playing one move any number of times costs 1.
    AnyAmount,
    /// No dial may pass either end. The moves then form no group, so the goal is part of the rules.
    Stops {
        /// For each move, what it adds to each dial.
        turns: Vec<Vec<i32>>,
        /// `None` asks for all dials equal.
        goal: Option<Vec<u16>>,
    },
}

/// A move played some times in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    /// The move's place in the definition, from 0.
    pub of_move: usize,
    /// It is negative for a move played backwards.
    pub times: i32,
}

pub fn check_size(count: usize, most: usize, things: &str) -> Result<()> {
    match count {
        0 => Err(Error::input(format_args!("a puzzle needs one or more {things}"))),
        _ if count > most => Err(Error::limit(format_args!("{count} {things} are past the limit of {most}"))),
        _ => Ok(()),
    }
}

/// How often a move is played before all dials are back; capped past the limit.
pub fn order(turns: &[u16], positions: &[u16]) -> u32 {
    let turned = turns.iter().zip(positions).filter(|(turn, _)| **turn != 0);
    let periods = turned.map(|(turn, positions)| u64::from(positions / turn.gcd(positions)));
    periods.fold(1, |order, period| period.lcm(&order).min(limits::MOVE_ORDERS + 1)) as u32
}

impl Rules {
    /// Checks all that the solvers rely on.
    pub fn check(&self) -> Result<()> {
        check_size(self.positions.len(), limits::DIALS, "dials")?;
        check_size(self.turns.len(), limits::MOVES, "moves")?;
        let fits = |values: &Vec<u16>| {
            values.len() == self.positions.len()
                && values
                    .iter()
                    .zip(&self.positions)
                    .fold(true, |fit, (value, positions)| fit & (value < positions))
        };
        let stops_fit = match &self.kind {
            Kind::Stops { turns, goal } => {
                turns.len() == self.turns.len()
                    && turns.iter().all(|turns| turns.len() == self.positions.len())
                    && goal.iter().all(fits)
            }
            _ => true,
        };
        if !(self.positions.iter().all(|positions| (2..=limits::POSITIONS).contains(positions))
            && self.turns.iter().all(fits)
            && stops_fit)
        {
            return Err(Error::input("the moves do not fit the dials"));
        }
        if self.orders().map(u64::from).sum::<u64>() > limits::MOVE_ORDERS {
            return Err(Error::limit(format_args!(
                "playing each move until the dials return takes more than the limit of {} moves in all; use fewer dial sizes",
                limits::MOVE_ORDERS
            )));
        }
        Ok(())
    }

    pub fn has_stops(&self) -> bool {
        matches!(self.kind, Kind::Stops { .. })
    }

    pub fn orders(&self) -> impl Iterator<Item = u32> {
        self.turns.iter().map(|turns| order(turns, &self.positions))
    }

    pub fn tariff(&self) -> Tariff {
        Tariff { reversible: self.reversible, any_amount: self.kind == Kind::AnyAmount }
    }

    /// The dials that a move turns; none if there is no such move.
    pub fn turned_by(&self, of_move: usize) -> impl Iterator<Item = usize> {
        let turns = self.turns.get(of_move).map_or(&[][..], Vec::as_slice);
        (0..turns.len()).filter(|&dial| turns[dial] != 0)
    }

    /// Every play that costs 1 and changes something, in the order that breaks ties.
    pub fn plays(&self) -> impl Iterator<Item = Play> {
        self.orders().enumerate().flat_map(move |(of_move, order)| {
            let (forwards, backwards) = match self.kind {
                Kind::Stops { .. } => (1, self.reversible.into()),
                Kind::Wrapping => ((order > 1).into(), (self.reversible && order > 2).into()),
                Kind::AnyAmount if self.reversible => (order as i32 / 2, (order as i32 - 1) / 2),
                Kind::AnyAmount => (order as i32 - 1, 0),
            };
            (1..=forwards)
                .chain((1..=backwards).map(|times| -times))
                .map(move |times| Play { of_move, times })
        })
    }

    /// Plays each move its count of times, as if no dial had stops. A negative count plays it backwards.
    pub fn play(&self, state: &mut [u16], counts: &[i32]) {
        let mut sums = smallvec::SmallVec::<[i64; 32]>::from_elem(0, state.len());
        for (turns, &count) in self.turns.iter().zip(counts).filter(|(_, count)| **count != 0) {
            for (sum, &turn) in sums.iter_mut().zip(turns) {
                *sum += i64::from(count) * i64::from(turn);
            }
        }
        for ((value, sum), &positions) in state.iter_mut().zip(sums).zip(&self.positions) {
            *value = (i64::from(*value) + sum).rem_euclid(positions.into()) as u16;
        }
    }

    /// Makes one play, unless that would take a dial past a stop: the error is the first such dial.
    pub fn step(&self, state: &mut [u16], Play { of_move, times }: Play) -> Result<(), usize> {
        let Kind::Stops { turns, .. } = &self.kind else {
            for ((value, &turn), &positions) in
                state.iter_mut().zip(&self.turns[of_move]).zip(&self.positions)
            {
                *value = (i64::from(*value) + i64::from(times) * i64::from(turn)).rem_euclid(positions.into())
                    as u16;
            }
            return Ok(());
        };
        let after =
            |dial: usize, value: u16| i64::from(value) + i64::from(times) * i64::from(turns[of_move][dial]);
        if let Some(dial) = (0..state.len())
            .find(|&dial| !(0..self.positions[dial].into()).contains(&after(dial, state[dial])))
        {
            return Err(dial);
        }
        state.iter_mut().enumerate().for_each(|(dial, value)| *value = after(dial, *value) as u16);
        Ok(())
    }
}

/// What counts of moves cost, where dials wrap round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tariff {
    pub reversible: bool,
    pub any_amount: bool,
}

impl Tariff {
    /// A count below its move's order, as the shorter way round. Half a turn goes forwards.
    pub fn signed(self, count: u32, order: u32) -> i32 {
        count as i32 - if self.reversible && count > order / 2 { order as i32 } else { 0 }
    }

    pub fn price(self, count: i32) -> u32 {
        if self.any_amount { (count != 0).into() } else { count.unsigned_abs() }
    }

    /// The most that a move of this order need cost.
    pub fn dearest(self, order: u32) -> u32 {
        self.price(if self.reversible { order / 2 } else { order - 1 } as i32)
    }

    pub fn length(self, counts: &[i32]) -> u64 {
        counts.iter().map(|&count| u64::from(self.price(count))).sum()
    }

    /// The tie rule: the shorter answer wins, and then the one whose plays come first in dictionary order.
    pub fn compare(self, left: &[i32], right: &[i32]) -> Ordering {
        let rank =
            |&count: &i32| (count == 0, count < 0, if self.any_amount { count.abs() } else { -count.abs() });
        self.length(left)
            .cmp(&self.length(right))
            .then_with(|| left.iter().map(rank).cmp(right.iter().map(rank)))
    }
}
