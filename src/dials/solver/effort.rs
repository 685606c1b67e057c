//! How hard a solver tries to prove an answer, and what it gives if it cannot.

use crate::error::{Error, Result};
use crate::limits;

/// How much work a [`Solver`](super::Solver) may do on one state of a puzzle that has no stops. Work is counted,
/// never timed, so an answer is the same on every machine and number of threads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effort {
    times: f64,
}

impl Default for Effort {
    fn default() -> Self {
        Self { times: 1.0 }
    }
}

impl TryFrom<f64> for Effort {
    type Error = Error;

    /// So many `times` the usual limit on work.
    fn try_from(times: f64) -> Result<Self> {
        if times > 0.0 && times.is_finite() { Ok(Self { times }) } else { Err(not_an_effort()) }
    }
}

impl std::str::FromStr for Effort {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.trim().parse::<f64>().map_err(|_| not_an_effort())?.try_into()
    }
}

fn not_an_effort() -> Error {
    Error::input("the effort must be a number above 0, such as 10 or 0.5")
}

impl Effort {
    /// The work that proving one answer may take. It is kept so far below 2^64 that sums of such work fit.
    pub(crate) fn proof_work(self) -> u64 {
        ((self.times * limits::DIAL_SEARCH_WORK as f64) as u64).min(1 << 60)
    }

    /// The further work that goes on improving an answer that is not proved.
    pub(crate) fn improving_work(self) -> u64 {
        self.proof_work() / 4
    }
}
