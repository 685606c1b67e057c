//! Plays steps out under the rules, as a person with real glasses would. What is physically the
//! same counts the same: neighbouring waits are one step, as are neighbouring flips, and a start
//! straight after a flip counts as before it.

use smallvec::{SmallVec, smallvec};

use super::plan::run_sand;
use super::{Cost, Flip, Plan, Run};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Flip(Flip),
    Wait(u64),
    Start,
}

/// Why steps are no plan for a puzzle.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Foul {
    #[error("there is no glass {0}")]
    NoSuchGlass(char),
    #[error("no glass runs out after {0} min")]
    NothingRunsOut(u64),
    #[error("the timer is started twice")]
    SecondStart,
    #[error("the timer reaches {timed} min, past the target of {target}")]
    Overshoot { timed: u128, target: u64 },
    #[error("the timer is never started; write `start` where timing begins")]
    NoStart,
    #[error("the timer shows {timed} min, not {target}")]
    Short { timed: u128, target: u64 },
    #[error("a plan must end with a wait, not a flip")]
    EndsWithFlip,
}

pub struct Replay<'a> {
    capacities: &'a [u64],
    target: u64,
    sand: SmallVec<[u64; 4]>,
    /// The net effect of the flips since the last wait.
    flipped: Flip,
    /// Whether a further wait would only lengthen the last one.
    waiting: bool,
    now: u128,
    started: Option<u128>,
    steps: u64,
}

impl<'a> Replay<'a> {
    pub fn new(capacities: &'a [u64], target: u64) -> Self {
        let sand = smallvec![0; capacities.len()];
        Self {
            capacities,
            target,
            sand,
            flipped: Flip::default(),
            waiting: false,
            now: 0,
            started: None,
            steps: 0,
        }
    }

    /// What a plan costs when it is played, or `None` if it does not measure the target.
    pub fn of_plan(capacities: &'a [u64], target: u64, plan: &Plan) -> Option<Cost> {
        let mut replay = Self::new(capacities, target);
        replay.play_runs(plan.setup()).ok()?;
        replay.play(Step::Start).ok()?;
        replay.play_runs(plan.timed()).ok()?;
        replay.finish().ok()
    }

    fn play_runs(&mut self, runs: &[Run]) -> Result<(), Foul> {
        for run in runs {
            for _ in 0..run.times {
                self.play(Step::Flip(run.flip))?;
                self.play(Step::Wait(run.wait))?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn play(&mut self, step: Step) -> Result<(), Foul> {
        match step {
            Step::Flip(flip) => {
                if let Some(glass) = flip.glasses().find(|&glass| glass >= self.sand.len()) {
                    return Err(Foul::NoSuchGlass(char::from(b'A' + glass as u8)));
                }
                flip.apply(self.capacities, &mut self.sand);
                self.flipped.0 ^= flip.0;
            }
            Step::Start if self.started.is_some() => return Err(Foul::SecondStart),
            Step::Start => (self.started, self.waiting) = (Some(self.now), false),
            Step::Wait(minutes) => {
                if minutes == 0 || !self.sand.contains(&minutes) {
                    return Err(Foul::NothingRunsOut(minutes));
                }
                // The start is a step and the opening flip is not, so they cancel.
                self.steps += if self.flipped.is_empty() { u64::from(!self.waiting) } else { 2 };
                (self.flipped, self.waiting) = (Flip::default(), true);
                run_sand(&mut self.sand, minutes);
                self.now += u128::from(minutes);
                let timed = self.started.map_or(0, |start| self.now - start);
                if timed > self.target.into() {
                    return Err(Foul::Overshoot { timed, target: self.target });
                }
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Cost, Foul> {
        let setup = self.started.ok_or(Foul::NoStart)?;
        let timed = self.now - setup;
        if timed != self.target.into() {
            return Err(Foul::Short { timed, target: self.target });
        }
        if !self.flipped.is_empty() {
            return Err(Foul::EndsWithFlip);
        }
        Ok(Cost { steps: self.steps, setup })
    }
}
