//! A state of the dials, and a goal.

use std::ops::Deref;

use serde::{Serialize, Serializer};
use smallvec::SmallVec;

/// The dials that a state holds without allocating.
const INLINE: usize = 28;

/// Where each dial stands, row by row on a grid. A dial's positions count from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct State(pub(crate) SmallVec<[u16; INLINE]>);

impl State {
    pub(crate) fn zeros(dials: usize) -> Self {
        // A fixed size is cleared in place, with no call.
        Self(if dials <= INLINE {
            SmallVec::from_buf_and_len([0; INLINE], dials)
        } else {
            vec![0; dials].into()
        })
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
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// This state.
    State(State),
    /// All dials at one position, whichever.
    Same,
}

impl Serialize for Goal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::State(state) => state.serialize(serializer),
            Self::Same => "same".serialize(serializer),
        }
    }
}
