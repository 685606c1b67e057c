//! An *attempt*: a user's answer that is to be graded, before either family parses it.

use crate::text::is_space;
use crate::{Grade, Status, limits};

/// An answer that is to be graded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attempt<'a> {
    /// As a person writes it, perhaps with a label, quotes or a full stop.
    Lenient(&'a str),
    /// As a judge wants it: only words that a report could write, set apart by white space.
    Strict(&'a str),
    /// No answer was given, which is invalid even where the empty answer is right.
    Missing,
    /// The answer could not be read as text, for this reason, and so is invalid.
    Unreadable(&'a str),
}

/// An attempt's text, stripped of surrounding space and, unless strict, of any label, quotes or full stop.
#[derive(Clone, Copy)]
pub(crate) struct AttemptText<'a> {
    pub text: &'a str,
    pub is_strict: bool,
}

impl<'a> Attempt<'a> {
    /// The size of the longest answer that is graded. A longer one is invalid.
    pub const MOST_BYTES: usize = limits::ATTEMPT_BYTES;

    /// The attempt's stripped text, or else the grade of an attempt that is missing or too long to read.
    pub(crate) fn bare(self) -> Result<AttemptText<'a>, Grade> {
        match self {
            Self::Missing => Err(Grade::invalid("the answer is missing")),
            Self::Unreadable(why) => Err(Grade::invalid(why)),
            Self::Lenient(text) | Self::Strict(text) if text.len() > limits::ATTEMPT_BYTES => {
                Err(Grade::invalid(format!(
                    "the answer is past the limit of {} MiB",
                    limits::ATTEMPT_BYTES >> 20
                )))
            }
            Self::Lenient(text) => Ok(AttemptText { text: unwrapped(text), is_strict: false }),
            Self::Strict(text) => Ok(AttemptText { text: text.trim(), is_strict: true }),
        }
    }
}

impl AttemptText<'_> {
    /// Whether the attempt says "impossible" or "excluded" instead of giving an answer.
    pub fn claims_no_answer(self) -> bool {
        // A report gives its reason after a colon.
        let claim = self.text.split_once(':').map_or(self.text, |(claim, _)| claim);
        [Status::Impossible, Status::Excluded]
            .iter()
            .any(|status| claim.eq_ignore_ascii_case(status.as_str()))
    }

    /// Grades a true claim that there is no answer. A strict attempt must be exactly the word for `status`.
    pub fn grade_true_claim(self, status: Status, why: &str) -> Grade {
        if self.is_strict && self.text != status.as_str() {
            return Grade::invalid(format!("{why}, and the word for that is {status}"));
        }
        Grade::optimal(why)
    }
}

/// An attempt without what people put round one: a leading `Plan:`, a final full stop, quotes or stars.
fn unwrapped(mut attempt: &str) -> &str {
    const PAIRS: [[char; 2]; 6] = [['*', '*'], ['"', '"'], ['\'', '\''], ['`', '`'], ['“', '”'], ['‘', '’']];
    loop {
        attempt = attempt.trim_matches(|c| c != '\0' && is_space(c));
        let unstopped = attempt.strip_suffix('.').filter(|rest| !rest.ends_with('.'));
        let inside = PAIRS.iter().find_map(|[open, close]| attempt.strip_prefix(*open)?.strip_suffix(*close));
        match unstopped.or(inside).or_else(|| unlabelled(attempt)) {
            Some(barer) => attempt = barer,
            None => return attempt,
        }
    }
}

/// What follows `Plan:` or `**Plan:**`.
fn unlabelled(attempt: &str) -> Option<&str> {
    let (label, rest) = attempt.strip_prefix("**").unwrap_or(attempt).split_at_checked("plan:".len())?;
    label.eq_ignore_ascii_case("plan:").then(|| rest.strip_prefix("**").unwrap_or(rest))
}

/// Parses a number only in its canonical form, so not `+1` or `01`.
pub(crate) fn plain_number<T: std::str::FromStr + ToString>(text: &str) -> Option<T> {
    text.parse().ok().filter(|number: &T| number.to_string() == text)
}
