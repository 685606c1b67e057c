//! The answer to an hourglass query.

use smallvec::SmallVec;

use super::rules::{Cost, Plan};
use crate::{Source, Status};

/// A proven answer, with what is known of the plans that other options would give.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub(super) source: Source,
    /// Whether the glasses' divisor divides the target, so that some plan exists.
    pub(super) measurable: bool,
    pub(super) plans: SmallVec<[Plan; 1]>,
    pub(super) fewest_steps: Option<Cost>,
    pub(super) least_setup: Option<Cost>,
    pub(super) perfect_exists: Option<bool>,
}

impl Answer {
    pub(super) fn impossible(source: Source) -> Self {
        Self {
            source,
            measurable: false,
            plans: SmallVec::new(),
            fewest_steps: None,
            least_setup: None,
            perfect_exists: Some(false),
        }
    }

    /// Whether the puzzle was solved.
    pub fn status(&self) -> Status {
        match (self.measurable, self.plans.is_empty()) {
            (false, _) => Status::Impossible,
            (true, true) => Status::Excluded,
            (true, false) => Status::Solved,
        }
    }

    /// Whether a table gave the answer.
    pub fn source(&self) -> Source {
        self.source
    }

    /// The preferred plan, or with [`Options::all`](super::Options::all) each admitted plan of
    /// the front, fewest steps first. Empty unless solved.
    pub fn plans(&self) -> &[Plan] {
        &self.plans
    }

    /// The front's point of fewest steps, whatever the options; `None` if it is not known.
    pub fn fewest_steps(&self) -> Option<Cost> {
        self.fewest_steps
    }

    /// The front's point of least setup, whatever the options; `None` if it is not known.
    pub fn least_setup(&self) -> Option<Cost> {
        self.least_setup
    }

    /// Whether any plan is perfect, whatever the options; `None` if it is not known.
    pub fn perfect_exists(&self) -> Option<bool> {
        self.perfect_exists
    }
}
