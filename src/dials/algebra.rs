//! What elimination tells of a puzzle whose moves commute, be it done on the whole or after a chase. Each
//! `offset` is a state less its goal.

use super::State;
use super::chase::Chase;
use super::direct::{Direct, Optimum};
use super::group::Group;
use super::witness::Witness;
use crate::limits;
use crate::progress::{Allowance, OutOfWork};

pub enum Algebra {
    Whole(Box<Direct>),
    Chased(Box<Chase>),
}

impl Algebra {
    /// The most work that one state may take.
    pub fn allowance(&self) -> u64 {
        match self {
            Self::Whole(direct) => direct.allowance(),
            Self::Chased(_) => limits::DIAL_SEARCH_WORK,
        }
    }

    pub fn solve(&self, offset: State, allowance: &mut Allowance) -> Result<Option<Optimum>, OutOfWork> {
        match self {
            Self::Whole(direct) => direct.solve(&offset, allowance),
            Self::Chased(chase) => chase.solve(offset, allowance),
        }
    }

    /// It takes no search.
    pub fn is_solvable(&self, offset: &State) -> bool {
        match self {
            Self::Whole(direct) => direct.group.solve(offset).is_some(),
            Self::Chased(chase) => chase.is_solvable(offset),
        }
    }

    pub fn witness(&self, offset: &State) -> Option<Witness> {
        match self {
            Self::Whole(direct) => Witness::find(&direct.group, offset),
            Self::Chased(chase) => chase.witness(offset),
        }
    }

    /// A divisor of each dial's positions. One state in their product is solvable.
    pub fn strides(&self) -> Vec<u32> {
        match self {
            Self::Whole(direct) => direct.group.strides(),
            Self::Chased(chase) => chase.strides(),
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

    /// The group that has been eliminated. Its null space tells how many solutions a state has.
    pub fn group(&self) -> &Group {
        match self {
            Self::Whole(direct) => &direct.group,
            Self::Chased(chase) => &chase.group,
        }
    }
}
