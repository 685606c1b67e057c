//! A puzzle whose moves commute, as a system of linear equations: one for each dial, in the moves' counts.
//! Elimination solves it, after a chase if the puzzle is sparse. Each `offset` is a state less its goal.

use std::sync::Arc;

use super::chase::order::ChaseOrder;
use super::classes::MoveClasses;
use super::echelon::radices;
use super::group::Group;
use super::quiet::QuietPatterns;
use super::sparse::Sparse;
use super::witness::Witness;
use crate::dials::rules::{Board, Goal, Metric, Rules, State, uniform};
use crate::error::Result;

/// The fixed work of solving one state by elimination, beyond touching the rows.
const ELIMINATION_WORK: u64 = 480;
/// From this many dials on, a chase is quicker than elimination, unless it leaves most moves free.
const FEWEST_CHASED: usize = 200;
/// What a chase costs for each dial.
const CHASE_WORK: u64 = 8;

pub enum System {
    /// All the moves, eliminated together.
    Whole(Arc<Group>),
    /// A sparse puzzle, of which only a small one is eliminated.
    Sparse(Box<Sparse>),
}

impl System {
    /// The system of a puzzle whose moves generate `group`, unless it is too large for that to be known. `board` is
    /// where its dials stand, if each has a press. An error if a large puzzle cannot be made small.
    pub fn new(rules: &Arc<Rules>, group: Option<&Arc<Group>>, board: Option<&Board>) -> Result<Self> {
        let Some(group) = group else { return Ok(Self::Sparse(Sparse::new(rules, board)?.into())) };
        let can_be_chased = rules.goal != Goal::Same && uniform(&rules.positions).is_some();
        let order = (can_be_chased && rules.positions.len() >= FEWEST_CHASED)
            .then(|| ChaseOrder::choose(rules, board));
        Ok(match order.flatten().filter(|order| 2 * order.free.len() <= rules.turns.len()) {
            Some(order) => Self::Sparse(Sparse::chased(rules, order).into()),
            None => Self::whole(rules, group),
        })
    }

    /// The system of all the moves, which generate `group`. The goal "same" adds a last
    /// move that turns every dial, so that one system serves whichever position the dials end at.
    pub fn whole(rules: &Rules, group: &Arc<Group>) -> Self {
        if rules.goal != Goal::Same {
            return Self::Whole(Arc::clone(group));
        }
        let all_dials = vec![1; rules.positions.len()];
        Self::Whole(Group::new(&rules.positions, &[rules.matrix(), vec![all_dials]].concat()).into())
    }

    /// The group that has been eliminated.
    pub fn group(&self) -> &Group {
        match self {
            Self::Whole(group) => group,
            Self::Sparse(sparse) => sparse.group(),
        }
    }

    /// How many quiet patterns it takes to make all the others, or a few more.
    pub fn pattern_count(&self) -> usize {
        match self {
            Self::Whole(group) => group.null_space().len(),
            Self::Sparse(sparse) => sparse.pattern_count(),
        }
    }

    /// The work of [`Self::solve`] on a puzzle with `dials` dials.
    pub fn work(&self, dials: usize) -> u64 {
        match self {
            Self::Whole(group) => {
                ((group.basis().len() + 1) * (dials + group.orders().len())) as u64 + ELIMINATION_WORK
            }
            Self::Sparse(_) => CHASE_WORK * dials as u64,
        }
    }

    /// Some solution, as counts from 0 up, if there is any.
    pub fn solve(&self, offset: State) -> Option<Vec<u32>> {
        match self {
            Self::Whole(group) => group.solve(&offset),
            Self::Sparse(sparse) => sparse.solve(offset),
        }
    }

    /// A solution's counts as they are played: each the shorter way round that the metric allows.
    pub fn signed(&self, counts: Vec<u32>, metric: Metric) -> Vec<i32> {
        match self {
            Self::Whole(group) => counts
                .into_iter()
                .zip(group.orders())
                .map(|(count, &order)| metric.signed(count, order))
                .collect(),
            Self::Sparse(sparse) => sparse.signed(counts, metric),
        }
    }

    /// The moves in classes, as the coset search needs them. `None` if the quiet patterns are too many to hold.
    pub fn classes(&self) -> Option<MoveClasses> {
        MoveClasses::new(match self {
            Self::Whole(group) => QuietPatterns::of_group(group),
            Self::Sparse(sparse) => sparse.quiet_patterns()?,
        })
    }

    pub fn is_solvable(&self, offset: &State) -> bool {
        match self {
            Self::Whole(group) => group.solve(offset).is_some(),
            Self::Sparse(sparse) => sparse.is_solvable(offset),
        }
    }

    /// The proof that there is no solution, if there is none.
    pub fn witness(&self, offset: &State) -> Option<Witness> {
        match self {
            Self::Whole(group) => Witness::find(group, offset),
            Self::Sparse(sparse) => sparse.witness(offset),
        }
    }

    /// For each dial, the least step by which moves can turn it while they leave the dials before it alone.
    /// If the product of these is n, 1 state in n is solvable.
    pub fn strides(&self) -> Vec<u32> {
        match self {
            Self::Whole(group) => group.strides(),
            Self::Sparse(sparse) => sparse.strides(),
        }
    }

    /// Factors whose product is the number of solutions that each solvable state has.
    pub fn solutions(&self) -> Vec<u32> {
        match self {
            Self::Whole(group) => radices(group.null_space()),
            Self::Sparse(sparse) => sparse.solutions(),
        }
    }

    /// Factors whose product is the number of solvable states, of dials with these positions.
    pub fn solvable(&self, positions: &[u16]) -> Vec<u32> {
        positions
            .iter()
            .zip(self.strides())
            .map(|(&positions, stride)| u32::from(positions) / stride)
            .collect()
    }
}
