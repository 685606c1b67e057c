//! What decides a dial puzzle's answers: no names and no layout. The searches ask it what they need
//! to know, and nothing else looks at which rules are switched on.

use num_integer::Integer;
use smallvec::SmallVec;

use super::metric::{Charge, Metric};
use super::state::Goal;
use crate::error::{Error, Result};
use crate::limits;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub positions: Vec<u16>,
    /// For each move, what it adds to each dial, reduced by that dial's positions.
    pub turns: Vec<Vec<u16>>,
    pub metric: Metric,
    pub ends: Ends,
    pub goal: Goal,
}

/// What happens to a dial that is turned past its last position, or back past its first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Ends {
    /// It comes round again.
    Wrap,
    /// The play is not allowed. Then the direction of a turn matters, so these are the turns with their signs.
    Stop { turns: Vec<Vec<i32>> },
}

/// A move played some times in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    /// The move's place in the definition, from 0.
    pub of_move: usize,
    /// It is negative for a move played backwards.
    pub times: i32,
}

/// A play would take this dial past a stop.
#[derive(Clone, Copy, Debug)]
pub struct Blocked {
    pub dial: usize,
}

pub fn check_size(count: usize, most: usize, things: &str) -> Result<()> {
    match count {
        0 => Err(Error::input(format_args!("a puzzle needs one or more {things}"))),
        _ if count > most => Err(Error::limit(format_args!("{count} {things} are past the limit of {most}"))),
        _ => Ok(()),
    }
}

/// A move's *order*: how often it is played before all dials are back. It is capped past the limit.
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
        if !self.is_well_formed() {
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

    /// A definition's rules always are. A table's header may say anything.
    fn is_well_formed(&self) -> bool {
        let dials = self.positions.len();
        let fits = |values: &[u16]| {
            // With no early exit the loop runs in vectors, and a large board has a million turns.
            let pairs = values.iter().zip(&self.positions);
            values.len() == dials && pairs.fold(true, |fit, (value, positions)| fit & (value < positions))
        };
        let ends_fit = match &self.ends {
            Ends::Wrap => true,
            Ends::Stop { turns } => {
                turns.len() == self.turns.len() && turns.iter().all(|turns| turns.len() == dials)
            }
        };
        self.positions.iter().all(|positions| (2..=limits::POSITIONS).contains(positions))
            && self.turns.iter().all(|turns| fits(turns))
            && self.goal.state().is_none_or(|goal| fits(goal))
            && ends_fit
    }

    /// Whether plays can always be made, in any order, to the same effect. The moves then form a group:
    /// an answer is a count for each move, and depends only on the state less the goal.
    pub fn moves_commute(&self) -> bool {
        self.ends == Ends::Wrap
    }

    /// Whether the dials are counters: between stops, each only ever turns one way. Then plays that
    /// reach the goal can be made in any sequence.
    pub fn has_counters(&self) -> bool {
        let Ends::Stop { turns } = &self.ends else { return false };
        let is_one_way =
            |dial| turns.iter().all(|turns| turns[dial] >= 0) || turns.iter().all(|turns| turns[dial] <= 0);
        !self.metric.is_reversible && (0..self.positions.len()).all(is_one_way)
    }

    /// Between stops, a distance in runs does not tell which run has the fewest plays, so no table serves.
    pub fn can_have_table(&self) -> bool {
        self.moves_commute() || !self.metric.is_flat()
    }

    pub fn orders(&self) -> impl Iterator<Item = u32> {
        self.turns.iter().map(|turns| order(turns, &self.positions))
    }

    /// What a move adds to a dial: with its sign where that matters, and otherwise from 0 up.
    pub fn turn(&self, of_move: usize, dial: usize) -> i32 {
        match &self.ends {
            Ends::Wrap => self.turns[of_move][dial].into(),
            Ends::Stop { turns } => turns[of_move][dial],
        }
    }

    /// The dials that a move turns; none if there is no such move.
    pub fn turned_by(&self, of_move: usize) -> impl Iterator<Item = usize> {
        let turns = self.turns.get(of_move).map_or(&[][..], Vec::as_slice);
        (0..turns.len()).filter(|&dial| turns[dial] != 0)
    }

    /// Every play that costs 1, in the sequence that breaks ties; between stops, only the single ones.
    pub fn plays(&self) -> impl Iterator<Item = Play> {
        self.orders().enumerate().flat_map(move |(of_move, order)| {
            // Between stops a move never comes round, so it goes each way that it may, as one of order 3 does.
            let counts = match self.ends {
                Ends::Wrap => self.metric.cheapest_counts(order),
                Ends::Stop { .. } => Metric { charge: Charge::PerPlay, ..self.metric }.cheapest_counts(3),
            };
            counts.map(move |times| Play { of_move, times })
        })
    }

    /// Plays each move its count of times, as if every dial wrapped round.
    pub fn play(&self, state: &mut [u16], counts: &[i32]) {
        let mut sums = SmallVec::<[i64; 32]>::from_elem(0, state.len());
        for (turns, &count) in self.turns.iter().zip(counts).filter(|(_, count)| **count != 0) {
            for (sum, &turn) in sums.iter_mut().zip(turns) {
                *sum += i64::from(count) * i64::from(turn);
            }
        }
        for ((value, sum), &positions) in state.iter_mut().zip(sums).zip(&self.positions) {
            *value = (i64::from(*value) + sum).rem_euclid(positions.into()) as u16;
        }
    }

    /// Makes one play, or leaves the state alone if a stop is in its way.
    pub fn step(&self, state: &mut [u16], play: Play) -> Result<(), Blocked> {
        let reached = |dial: usize, value: u16| {
            i64::from(value) + i64::from(play.times) * i64::from(self.turn(play.of_move, dial))
        };
        // Each dial moves one way throughout a play, so only where it ends need be looked at.
        let passes_end =
            |&dial: &usize| !(0..self.positions[dial].into()).contains(&reached(dial, state[dial]));
        if self.ends != Ends::Wrap
            && let Some(dial) = (0..state.len()).find(passes_end)
        {
            return Err(Blocked { dial });
        }
        for (dial, value) in state.iter_mut().enumerate() {
            *value = reached(dial, *value).rem_euclid(self.positions[dial].into()) as u16;
        }
        Ok(())
    }
}
