//! The grade of someone's answer, for any puzzle.

use std::fmt;

/// How an answer compares with the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It is as good as the best.
    Optimal,
    /// It solves the puzzle, but another does better.
    Suboptimal,
    /// It does not solve the puzzle under the options given.
    Invalid,
}

/// A verdict with its reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// The verdict.
    pub verdict: Verdict,
    /// For people: what the answer costs, by how much it is worse, or where it fails.
    pub detail: String,
}

impl Grade {
    pub(crate) fn optimal(detail: impl Into<String>) -> Self {
        Self { verdict: Verdict::Optimal, detail: detail.into() }
    }

    pub(crate) fn suboptimal(detail: impl Into<String>) -> Self {
        Self { verdict: Verdict::Suboptimal, detail: detail.into() }
    }

    pub(crate) fn invalid(detail: impl Into<String>) -> Self {
        Self { verdict: Verdict::Invalid, detail: detail.into() }
    }

    pub(crate) fn invalid_at(step: u64, why: impl fmt::Display) -> Self {
        Self::invalid(format!("step {step}: {why}"))
    }
}

/// Whether an answer says that there is none, in one of the words that `puzq` uses for that.
pub(crate) fn claims_no_answer(attempt: &str) -> bool {
    ["impossible", "excluded"].iter().any(|word| attempt.trim().eq_ignore_ascii_case(word))
}

pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
