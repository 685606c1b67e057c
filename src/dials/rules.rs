//! What decides a dial puzzle's answers, and so its table: no names, no layout, no goal.

use num_integer::Integer;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::limits;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    pub positions: Vec<u16>,
    /// For each move, what it adds to each dial, reduced by that dial's positions.
    pub turns: Vec<Vec<u16>>,
    pub reversible: bool,
}

pub fn check_size(count: usize, most: usize, things: &str) -> Result<()> {
    match count {
        0 => Err(Error::input(format_args!("a puzzle needs one or more {things}"))),
        _ if count > most => Err(Error::limit(format_args!("{count} {things} are past the limit of {most}"))),
        _ => Ok(()),
    }
}

impl Rules {
    /// Checks all that the solvers rely on.
    pub fn check(&self) -> Result<()> {
        check_size(self.positions.len(), limits::DIALS, "dials")?;
        check_size(self.turns.len(), limits::MOVES, "moves")?;
        let fits = |turns: &Vec<u16>| {
            turns.len() == self.positions.len()
                && turns.iter().zip(&self.positions).all(|(turn, positions)| turn < positions)
        };
        if !(self.positions.iter().all(|positions| (2..=limits::POSITIONS).contains(positions))
            && self.turns.iter().all(fits))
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

    /// For each move, how often it is played before all dials are back; capped past the limit.
    pub fn orders(&self) -> impl Iterator<Item = u32> {
        self.turns.iter().map(|turns| {
            let turned = turns.iter().zip(&self.positions).filter(|(turn, _)| **turn != 0);
            let periods = turned.map(|(turn, positions)| u64::from(positions / turn.gcd(positions)));
            periods.fold(1, |order, period| period.lcm(&order).min(limits::MOVE_ORDERS + 1)) as u32
        })
    }

    /// Plays each move its count of times; a negative count plays it backwards.
    #[inline]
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
}

/// The number of moves in an answer.
#[inline]
pub fn length(counts: &[i32]) -> u64 {
    counts.iter().map(|count| u64::from(count.unsigned_abs())).sum()
}
