//! A puzzle as a table sees it: numbered states, and the plays that lead from one to another.
//!
//! [`space`] does the arithmetic on state numbers, and [`index`] numbers a state by its dials.

pub mod index;
pub mod space;

use super::linear::group::Group;
use super::linear::modular::saturating_product;
use crate::dials::rules::{Play, Rules};
use index::Index;
use space::{LONGEST_AXIS, MOST_STATES, Shift, Space};

/// How a table numbers its states, as recorded in its header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Numbering {
    /// The axes are the dials that the [`Index`] has digits for, the last of them first.
    Dials,
    /// The axes have these `sizes`, and each move adds its `steps` along them. A state lies at the total of
    /// the steps of any moves that make it.
    Moves { sizes: Vec<u32>, steps: Vec<Vec<u32>> },
}

/// A play, as it changes a state's number.
#[derive(Clone, Debug)]
pub struct Edge {
    pub play: Play,
    shift: Shift,
    /// `Some` with stops: no axis wraps, so a play that can be made always adds this to the number.
    fixed_delta: Option<i32>,
}

impl Edge {
    /// The state that the play leads to, unless a stop is in the way.
    pub fn follow(&self, state: u32) -> Option<u32> {
        (self.fixed_delta.is_none() || self.shift.stays_within(state)).then(|| self.follow_unhindered(state))
    }

    /// [`Self::follow`] without the check, for when no stop can be in the way.
    pub fn follow_unhindered(&self, state: u32) -> u32 {
        self.fixed_delta.map_or_else(|| self.shift.apply(state), |change| state.wrapping_add_signed(change))
    }

    /// The states that the play leads to when it is made again and again, until a stop is in the way.
    pub fn run_from(&self, state: u32) -> impl Iterator<Item = u32> {
        let mut state = state;
        std::iter::from_fn(move || self.follow(state).inspect(|&next| state = next))
    }
}

#[derive(Clone, Debug)]
pub struct Graph {
    pub space: Space,
    pub index: Index,
    /// For each move, what it adds along each axis.
    steps: Vec<Vec<i64>>,
    by_dials: bool,
    /// Whether a play may take a state round the end of an axis.
    wraps: bool,
}

/// Whether an edge makes its play or undoes it.
#[derive(Clone, Copy)]
pub enum Direction {
    Made = 1,
    Undone = -1,
}

impl Numbering {
    /// The length of each axis.
    fn sizes(&self, rules: &Rules, index: &Index) -> Vec<u32> {
        match self {
            Self::Dials => index.dials().rev().map(|dial| rules.positions[dial].into()).collect(),
            Self::Moves { sizes, .. } => sizes.clone(),
        }
    }

    /// For each move, what it adds along each axis. `None` if a header's numbering does not suit its rules.
    fn steps(&self, rules: &Rules, index: &Index) -> Option<Vec<Vec<i64>>> {
        let Self::Moves { sizes, steps } = self else {
            let step =
                |move_index| index.dials().rev().map(|dial| rules.turn(move_index, dial).into()).collect();
            return Some((0..rules.turns.len()).map(step).collect());
        };
        let fits = |step: &Vec<u32>| {
            step.len() == sizes.len() && step.iter().zip(sizes).all(|(amount, size)| amount < size)
        };
        let suits = rules.moves_commute() && steps.len() == rules.turns.len() && steps.iter().all(fits);
        suits.then(|| steps.iter().map(|step| step.iter().map(|&amount| amount.into()).collect()).collect())
    }
}

impl Graph {
    /// `None` unless the numbering has one number for each state, and those are few enough for a table.
    pub fn new(rules: &Rules, group: &Group, numbering: &Numbering) -> Option<Self> {
        let states = Some(states(rules, group)).filter(|&states| states <= MOST_STATES)?;
        let wraps = rules.moves_commute();
        let index = if wraps { Index::new(group) } else { Index::of_all(&rules.positions) };
        let sizes = numbering.sizes(rules, &index);
        let numbers = sizes.iter().try_fold(1u64, |product, &size| product.checked_mul(size.into()));
        if numbers != Some(states) || !sizes.iter().all(|size| (2..=LONGEST_AXIS).contains(size)) {
            return None;
        }
        let steps = numbering.steps(rules, &index)?;
        Some(Self { space: Space::new(sizes), index, steps, by_dials: *numbering == Numbering::Dials, wraps })
    }

    pub fn steps(&self) -> &[Vec<i64>] {
        &self.steps
    }

    pub fn wraps(&self) -> bool {
        self.wraps
    }

    pub fn is_by_dials(&self) -> bool {
        self.by_dials
    }

    /// What a play adds along each axis.
    pub fn amounts(&self, play: Play) -> impl Iterator<Item = i64> {
        self.steps[play.move_index].iter().map(move |amount| amount * i64::from(play.times))
    }

    /// The edges of those plays that can be made in some state.
    pub fn edges(&self, plays: impl IntoIterator<Item = Play>, direction: Direction) -> Vec<Edge> {
        let can_fit = |play: &Play| {
            let mut axes = self.amounts(*play).zip(self.space.sizes());
            self.wraps || axes.all(|(amount, &size)| amount.abs() < size.into())
        };
        let edge = |play| {
            let amounts = || self.amounts(play).map(|amount| direction as i64 * amount);
            if self.wraps {
                return Edge { play, shift: self.space.shift(amounts()), fixed_delta: None };
            }
            Edge {
                play,
                shift: self.space.bounded_shift(amounts()),
                fixed_delta: Some(self.space.change(amounts())),
            }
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

    /// The number of `offset`, a state less its goal. If unsolvable, it gets `None` or a solvable one's number.
    #[inline]
    pub fn locate(&self, group: &Group, offset: &[u16]) -> Option<u32> {
        if self.by_dials {
            return Some(self.index.of_state(offset));
        }
        Some(self.solved_by(group.solve(offset)?.into_iter().map(i64::from)))
    }

    /// The states that count as solved.
    pub fn goals(&self, rules: &Rules) -> Vec<u32> {
        // Where moves commute, a table's states are those less the goal.
        if rules.moves_commute() {
            return vec![0];
        }
        rules.goal.states(&rules.positions).map(|goal| self.index.of_state(&goal)).collect()
    }
}

/// How many states a table holds, saturating at `u64::MAX`: the solvable ones where moves commute, else all.
pub fn states(rules: &Rules, group: &Group) -> u64 {
    if rules.moves_commute() {
        return group.size();
    }
    saturating_product(rules.positions.iter().map(|&positions| positions.into()))
}
