//! Plans: runs of flips and waits, with the start of the timer among them.

use super::Cost;

/// The glasses that one step turns over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flip(pub(super) u16);

impl Flip {
    /// Whether no glass is turned.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The turned glasses, counting A as 0.
    #[inline]
    pub fn glasses(self) -> impl Iterator<Item = usize> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let glass = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(glass)
        })
    }

    /// Turns these glasses: the sand on top of each becomes its capacity less that.
    pub(super) fn apply(self, capacities: &[u64], sand: &mut [u64]) {
        for glass in self.glasses() {
            sand[glass] = capacities[glass] - sand[glass];
        }
    }
}

/// Lets sand run from the top of every glass.
pub(super) fn run_sand(sand: &mut [u64], minutes: u64) {
    for top in sand {
        *top = top.saturating_sub(minutes);
    }
}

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

    pub(super) fn with_capacity(runs: usize) -> Self {
        Self { runs: Vec::with_capacity(runs), start: None }
    }

    pub(super) fn start_timer(&mut self) {
        self.start.get_or_insert(self.runs.len());
    }

    /// Adds a run, folded into the last one if it repeats it.
    #[inline]
    pub(super) fn push(&mut self, run: Run) {
        let just_started = self.start == Some(self.runs.len());
        match self.runs.last_mut() {
            Some(last) if last.wait == run.wait && last.flip == run.flip && !just_started => {
                last.times += run.times;
            }
            _ => self.runs.push(run),
        }
    }
}
