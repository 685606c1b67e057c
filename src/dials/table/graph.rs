//! A puzzle as a table sees it: numbered states, and the plays that lead from one to another.

use serde::{Deserialize, Serialize};

use super::space::{Shift, Space};
use crate::dials::definition::rules::{Kind, Play, Rules};
use crate::dials::group::Group;
use crate::dials::index::Index;
use crate::limits;

/// How a table numbers its states. Its header says so.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Numbering {
    /// The axes are the dials that the [`Index`] has digits for, the last of them first.
    Dials,
    /// A state's place is that of any sum of moves that makes it.
    Moves { sizes: Vec<u32>, steps: Vec<Vec<u32>> },
}

/// A play, as it changes a state's number.
#[derive(Clone, Debug)]
pub struct Edge {
    pub play: Play,
    shift: Shift,
    has_stops: bool,
}

impl Edge {
    /// The state that the play leads to, unless a stop is in the way.
    pub fn follow(&self, state: u32) -> Option<u32> {
        (!self.has_stops || self.shift.stays_within(state)).then(|| self.shift.apply(state))
    }
}

#[derive(Clone, Debug)]
pub struct Graph {
    pub space: Space,
    pub index: Index,
    /// For each move, what it adds along each axis.
    steps: Vec<Vec<i64>>,
    by_dials: bool,
    has_stops: bool,
}

impl Graph {
    /// `None` unless the numbering has one number for each state, and those are few enough for a table.
    pub fn new(rules: &Rules, group: &Group, numbering: &Numbering) -> Option<Self> {
        let states = Some(states(rules, group)).filter(|&states| states <= limits::DIAL_TABLE_STATES)?;
        let index = if rules.has_stops() { Index::of_all(&rules.positions) } else { Index::new(group) };
        let (sizes, steps): (Vec<u32>, Vec<Vec<i64>>) = match (numbering, &rules.kind) {
            (Numbering::Dials, kind) => {
                let mut dials: Vec<usize> = index.dials().collect();
                dials.reverse();
                let turn = |of_move: usize, dial: usize| match kind {
                    Kind::Stops { turns, .. } => i64::from(turns[of_move][dial]),
                    _ => rules.turns[of_move][dial].into(),
                };
                let step = |of_move| dials.iter().map(|&dial| turn(of_move, dial)).collect();
                (
                    dials.iter().map(|&dial| rules.positions[dial].into()).collect(),
                    (0..rules.turns.len()).map(step).collect(),
                )
            }
            (Numbering::Moves { .. }, Kind::Stops { .. }) => return None,
            (Numbering::Moves { sizes, steps }, _) => {
                let fits = |step: &Vec<u32>| {
                    step.len() == sizes.len() && step.iter().zip(sizes).all(|(amount, size)| amount < size)
                };
                (steps.len() == rules.turns.len() && steps.iter().all(fits)).then_some(())?;
                (
                    sizes.clone(),
                    steps.iter().map(|step| step.iter().map(|&amount| amount.into()).collect()).collect(),
                )
            }
        };
        let product = sizes.iter().try_fold(1u64, |product, &size| product.checked_mul(size.into()));
        (product == Some(states) && sizes.iter().all(|size| (2..=limits::POSITIONS.into()).contains(size)))
            .then(|| Self {
                space: Space::new(sizes),
                index,
                steps,
                by_dials: *numbering == Numbering::Dials,
                has_stops: rules.has_stops(),
            })
    }

    pub fn steps(&self) -> &[Vec<i64>] {
        &self.steps
    }

    pub fn is_by_dials(&self) -> bool {
        self.by_dials
    }

    /// What a play adds along each axis.
    pub fn amounts(&self, play: Play) -> impl Iterator<Item = i64> {
        self.steps[play.of_move].iter().map(move |amount| amount * i64::from(play.times))
    }

    /// The edges of the plays, made forwards for a `sign` of 1 and undone for -1.
    pub fn edges(&self, plays: impl IntoIterator<Item = Play>, sign: i64) -> Vec<Edge> {
        let can_fit = |play: &Play| {
            !self.has_stops
                || self
                    .amounts(*play)
                    .zip(self.space.sizes())
                    .all(|(amount, &size)| amount.abs() < size.into())
        };
        let edge = |play| {
            let amounts = self.amounts(play).map(|amount| sign * amount);
            let shift =
                if self.has_stops { self.space.bounded_shift(amounts) } else { self.space.shift(amounts) };
            Edge { play, shift, has_stops: self.has_stops }
        };
        plays.into_iter().filter(can_fit).map(edge).collect()
    }

    /// The state that these counts of moves solve.
    pub fn solved_by(&self, counts: impl IntoIterator<Item = i64>) -> u32 {
        let mut places = smallvec::SmallVec::<[i64; 32]>::from_elem(0, self.space.sizes().len());
        for (step, count) in self.steps.iter().zip(counts).filter(|(_, count)| *count != 0) {
            places.iter_mut().zip(step).for_each(|(place, amount)| *place -= count * amount);
        }
        self.space.state(&places)
    }

    /// The number of a state less its goal. An unsolvable one may get none, or that of a solvable one.
    pub fn locate(&self, group: &Group, offset: &[u16]) -> Option<u32> {
        if self.by_dials {
            return Some(self.index.of_state(offset));
        }
        Some(self.solved_by(group.solve(offset)?.into_iter().map(i64::from)))
    }

    /// The states that count as solved.
    pub fn goals(&self, rules: &Rules) -> Vec<u32> {
        match &rules.kind {
            Kind::Stops { goal: Some(goal), .. } => vec![self.index.of_state(goal)],
            Kind::Stops { goal: None, .. } => {
                let shortest = rules.positions.iter().copied().min().unwrap_or(0);
                (0..shortest)
                    .map(|position| self.index.of_state(&vec![position; rules.positions.len()]))
                    .collect()
            }
            _ => vec![0],
        }
    }
}

/// The states that a table holds: the solvable ones, or with stops all. It saturates.
pub fn states(rules: &Rules, group: &Group) -> u64 {
    if rules.has_stops() {
        return rules
            .positions
            .iter()
            .fold(1, |states: u64, &positions| states.saturating_mul(positions.into()));
    }
    group.size().saturated()
}
