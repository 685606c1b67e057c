//! A state of the dials, and a goal.

use std::ops::Deref;

use serde::{Serialize, Serializer};
use smallvec::SmallVec;

/// The most dials that a state holds without allocating.
const INLINE: usize = 28;

/// Where each dial stands, row by row on a grid. A dial's positions count from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(as = "Vec<u16>"))]
pub struct State(pub(crate) SmallVec<[u16; INLINE]>);

impl State {
    pub(crate) fn zeros(dials: usize) -> Self {
        // Zeroing the whole inline array, whose size is fixed, needs no call to `memset`. That call makes a
        // batch of Clocks 4% slower.
        Self(if dials <= INLINE {
            SmallVec::from_buf_and_len([0; INLINE], dials)
        } else {
            vec![0; dials].into()
        })
    }

    pub(crate) fn all_at(position: u16, dials: usize) -> Self {
        Self(SmallVec::from_elem(position, dials))
    }
}

impl Deref for State {
    type Target = [u16];

    fn deref(&self) -> &[u16] {
        &self.0
    }
}

impl From<&[u16]> for State {
    fn from(values: &[u16]) -> Self {
        Self(SmallVec::from_slice(values))
    }
}

impl<const N: usize> From<[u16; N]> for State {
    fn from(values: [u16; N]) -> Self {
        values[..].into()
    }
}

impl FromIterator<u16> for State {
    fn from_iter<I: IntoIterator<Item = u16>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self[..].serialize(serializer)
    }
}

/// What counts as solved. It serialises as a state, or as `"same"`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// This state.
    State(State),
    /// All dials at one position, whichever.
    Same,
}

/// The common value, if `values` are all equal and not empty.
pub fn uniform<T: Copy + PartialEq>(values: &[T]) -> Option<T> {
    values.first().copied().filter(|first| values.iter().all(|value| value == first))
}

impl Goal {
    /// The goal state, or `None` for [`Goal::Same`], which several states meet.
    pub(crate) fn state(&self) -> Option<&State> {
        match self {
            Self::State(state) => Some(state),
            Self::Same => None,
        }
    }

    /// Every state that meets the goal, on dials with these numbers of positions.
    pub(crate) fn states(&self, positions: &[u16]) -> impl Iterator<Item = State> {
        let shared = if *self == Self::Same { positions.iter().copied().min() } else { None };
        let all_equal = (0..shared.unwrap_or(0)).map(|position| State::all_at(position, positions.len()));
        self.state().cloned().into_iter().chain(all_equal)
    }

    /// Whether `state` counts as solved.
    pub fn is_met_by(&self, state: &[u16]) -> bool {
        self.state().map_or_else(|| uniform(state).is_some(), |goal| **goal == *state)
    }
}

impl Serialize for Goal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::State(state) => state.serialize(serializer),
            Self::Same => "same".serialize(serializer),
        }
    }
}
