//! Plans: runs of flips and waits, with the start of the timer among them.

use super::{Cost, Flip};
use crate::error::Error;

/// A flip and the wait after it, done one or more times over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// Empty only straight after the timer starts, when the plan waits without a flip.
    pub flip: Flip,
    /// Minutes until a glass runs out.
    pub wait: u64,
    /// How often the flip and the wait are done.
    pub times: u64,
}

/// A way to measure a target: runs that set the glasses up, then the start of the timer, then
/// runs that are timed. It displays in plan notation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    runs: Vec<Run>,
    /// The number of runs before the timer, once it has started.
    start: Option<usize>,
}

impl Plan {
    /// The runs before the timer starts. A perfect plan has none.
    pub fn setup(&self) -> &[Run] {
        &self.runs[..self.start.unwrap_or(0)]
    }

    /// The runs that are timed.
    pub fn timed(&self) -> &[Run] {
        &self.runs[self.start.unwrap_or(0)..]
    }

    /// The plan's steps and setup.
    pub fn cost(&self) -> Cost {
        // The start is a step and the opening flip is not, so they cancel.
        Cost {
            steps: self.runs.iter().map(|run| run.times * if run.flip.is_empty() { 1 } else { 2 }).sum(),
            setup: self.setup().iter().map(|run| u128::from(run.wait) * u128::from(run.times)).sum(),
        }
    }

    /// The perfect plan of exactly `steps` steps made of whole runs, if there is one. A whole run is one
    /// glass running alone from full to empty. The larger glass goes first.
    pub(crate) fn of_whole_runs([a, b]: [u64; 2], target: u64, steps: u64) -> Option<Self> {
        let runs = steps / 2;
        let smaller = a.min(b);
        let larger = a.max(b);
        // Each run of the larger glass in place of the smaller adds their difference.
        let excess = target.checked_sub(runs.checked_mul(smaller)?)?;
        let of_larger = excess.checked_div(larger - smaller).unwrap_or(runs);
        let of_smaller = runs.checked_sub(of_larger)?;
        if !steps.is_multiple_of(2) || of_larger * (larger - smaller) != excess {
            return None;
        }
        let [first, second] = if a < b { [Flip(2), Flip(1)] } else { [Flip(1), Flip(2)] };
        let both = [
            Run { flip: first, wait: larger, times: of_larger },
            Run { flip: second, wait: smaller, times: of_smaller },
        ];
        Some(Self { runs: both.into_iter().filter(|run| run.times > 0).collect(), start: Some(0) })
    }

    pub(crate) fn with_capacity(runs: usize) -> Self {
        Self { runs: Vec::with_capacity(runs), start: None }
    }

    pub(crate) fn start_timer(&mut self) {
        self.start.get_or_insert(self.runs.len());
    }

    /// Adds the plan's last flip and wait, turning only the `awaited` glass.
    pub(crate) fn finish(&mut self, last: Run, awaited: Flip) {
        if awaited == last.flip { self.push(last) } else { self.runs.push(Run { flip: awaited, ..last }) }
    }

    /// Adds a run, merging it into the previous one if they are alike and the timer does not start between.
    pub(crate) fn push(&mut self, run: Run) {
        let just_started = self.start == Some(self.runs.len());
        match self.runs.last_mut() {
            Some(last) if last.wait == run.wait && last.flip == run.flip && !just_started => {
                last.times += run.times;
            }
            _ => self.runs.push(run),
        }
    }
}

pub fn too_many_steps(steps: u128) -> Error {
    Error::limit(format_args!(
        "a plan takes {steps} steps or more, past the limit of {}; use a larger glass or a shorter target",
        u64::MAX
    ))
}
