//! How a query came out, for any puzzle: its status, its source, and the grade of someone's answer.

use std::fmt;

use serde::Serialize;

use crate::limits;
use crate::text::shortened;

/// The heading of a solution that is drawn beside a verdict, so that it is not taken for the attempt.
pub(crate) const BEST_NOT_GRADED: &str = "The best answer, not the one that was graded";

/// Whether a puzzle was solved. It displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// There is a solution.
    Solved,
    /// There are solutions, but the options admit none.
    Excluded,
    /// There is no solution.
    Impossible,
    /// There is a solution, but none has been proved the best.
    Feasible,
}

impl Status {
    /// Its name in lower case.
    pub fn as_str(self) -> &'static str {
        ["solved", "excluded", "impossible", "feasible"][self as usize]
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// Where an answer came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    /// A table covers the puzzle.
    Table,
    /// The puzzle was solved on the spot.
    Search,
}

/// How an answer compares with the best. It displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The answer is as good as the best.
    Optimal,
    /// The answer solves the puzzle, but another does better.
    Suboptimal,
    /// The answer does not solve the puzzle under the options given.
    Invalid,
    /// The answer solves the puzzle, and it is not known whether another does better.
    Unproved,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A verdict with its reason. It displays as `optimal: 4 moves`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// The verdict.
    pub verdict: Verdict,
    /// For people: what the answer costs, by how much it is worse, or where it fails.
    pub detail: String,
    /// The answer's own length, in moves or steps, if it reaches the goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played: Option<u128>,
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.verdict, self.detail)
    }
}

impl Grade {
    pub(crate) fn optimal(detail: impl Into<String>) -> Self {
        Self { verdict: Verdict::Optimal, detail: detail.into(), played: None }
    }

    pub(crate) fn suboptimal(detail: impl Into<String>) -> Self {
        Self { verdict: Verdict::Suboptimal, detail: detail.into(), played: None }
    }

    pub(crate) fn unproved(detail: impl Into<String>) -> Self {
        Self { verdict: Verdict::Unproved, detail: detail.into(), played: None }
    }

    pub(crate) fn invalid(detail: impl Into<String>) -> Self {
        Self {
            verdict: Verdict::Invalid,
            detail: shortened(detail.into(), limits::MESSAGE_LENGTH),
            played: None,
        }
    }

    /// The same grade, for an answer of this length that reaches the goal.
    pub(crate) fn having_played(self, length: impl Into<u128>) -> Self {
        Self { played: Some(length.into()), ..self }
    }

    pub(crate) fn invalid_at(step: impl fmt::Display, why: impl fmt::Display) -> Self {
        Self::invalid(format!("step {step}: {why}"))
    }
}
