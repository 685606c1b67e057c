//! Checks and costs a plan by playing it out, as a person with real glasses would. What is physically the
//! same costs the same: neighbouring waits are one step, as are neighbouring flips, and a start straight
//! after a flip counts as before it.

use smallvec::{SmallVec, smallvec};

use super::{Cost, Flip, Plan, Run, Unit, sand};
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Flip(Flip),
    Wait(u64),
    Start,
}

/// Why a sequence of steps is not a valid plan for a puzzle.
#[derive(Debug, PartialEq, Eq)]
pub enum PlanFault {
    NoSuchGlass(char),
    NothingRunsOut(u64),
    SecondStart,
    Overshoot { timed: u128, target: u64 },
    NoStart,
    Short { timed: u128, target: u64 },
    EndsWithFlip,
    TooLong,
}

impl PlanFault {
    pub fn in_words(&self, unit: Unit) -> String {
        match self {
            Self::NoSuchGlass(letter) => format!("there is no glass {letter}"),
            Self::NothingRunsOut(wait) => format!("no glass runs out after {}", unit.in_short(wait)),
            Self::SecondStart => "the timer is started twice".into(),
            Self::Overshoot { timed, target } => {
                format!("the timer reaches {}, past the target of {target}", unit.in_short(timed))
            }
            Self::NoStart => "the timer is never started; write `start` where timing begins".into(),
            Self::Short { timed, target } => {
                format!("the timer shows {}, not {target}", unit.in_short(timed))
            }
            Self::EndsWithFlip => "a plan must end with a wait, not a flip".into(),
            Self::TooLong => format!(
                "the answer is past the limit of {} steps to replay; check the counts of its repeats",
                limits::REPLAY_STEPS
            ),
        }
    }
}

/// The cost of replayed steps. Wider than [`Cost`], and saturating, since a graded plan may be any length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReplayCost {
    pub steps: u128,
    pub setup: u128,
}

impl From<Cost> for ReplayCost {
    fn from(Cost { steps, setup }: Cost) -> Self {
        Self { steps: steps.into(), setup }
    }
}

/// A plan in mid-play: the glasses, the timer and the cost so far.
#[derive(Clone)]
pub struct Replay<'a> {
    capacities: &'a [u64],
    target: u64,
    sand: SmallVec<[u64; 4]>,
    /// The net effect of the flips since the last wait.
    flipped: Flip,
    /// Whether a further wait would only lengthen the last one.
    waiting: bool,
    /// The minutes on the timer, once it has started.
    timer: Option<u128>,
    spent: ReplayCost,
    /// The steps so far as written, unmerged and including the current one. A grade locates a fault by it.
    pub written: u128,
    /// The work budget: how many more steps may be played one by one.
    budget: u64,
}

impl<'a> Replay<'a> {
    pub fn new(capacities: &'a [u64], target: u64) -> Self {
        Self {
            capacities,
            target,
            sand: smallvec![0; capacities.len()],
            flipped: Flip::default(),
            waiting: false,
            timer: None,
            spent: ReplayCost { steps: 0, setup: 0 },
            written: 0,
            budget: limits::REPLAY_STEPS,
        }
    }

    /// What a plan costs when it is played, or `None` if it does not measure the target.
    pub fn of_plan(capacities: &'a [u64], target: u64, plan: &Plan) -> Option<ReplayCost> {
        let mut replay = Self::new(capacities, target);
        replay.play_runs(plan.setup()).ok()?;
        replay.play(Step::Start).ok()?;
        replay.play_runs(plan.timed()).ok()?;
        replay.finish().ok()
    }

    fn play_runs(&mut self, runs: &[Run]) -> Result<(), PlanFault> {
        runs.iter().try_for_each(|run| match run.times {
            1 => self.flip(run.flip).and_then(|()| self.wait(run.wait)),
            times => self.repeat(&[Step::Flip(run.flip), Step::Wait(run.wait)], times),
        })
    }

    /// Plays `steps` the given number of `times`. Once Brent's cycle detection finds the sand repeating,
    /// whole periods are skipped, as many as keep the timer within the target.
    pub fn repeat(&mut self, steps: &[Step], mut times: u64) -> Result<(), PlanFault> {
        let mut mark = None::<Self>;
        let mut since = 0;
        let mut cycle_limit = 1;
        while times > 0 {
            steps.iter().try_for_each(|&step| self.play(step))?;
            times -= 1;
            since += 1;
            if let Some(mark) = mark.as_ref().filter(|mark| mark.same_state_as(self)) {
                times -= since * self.skip(mark, times / since);
            }
            if since == cycle_limit && times > 2 {
                mark = Some(self.clone());
                since = 0;
                cycle_limit *= 2;
            }
        }
        Ok(())
    }

    /// Whether both replays are in the same state, apart from their clocks and counters.
    fn same_state_as(&self, other: &Self) -> bool {
        (&self.sand, self.flipped, self.waiting, self.timer.is_some())
            == (&other.sand, other.flipped, other.waiting, other.timer.is_some())
    }

    /// Skips up to `most` repeats of the period since the checkpoint `mark`, and returns how many.
    fn skip(&mut self, mark: &Self, most: u64) -> u64 {
        let timed = self.timer.unwrap_or(0);
        let room = (u128::from(self.target) - timed).checked_div(timed - mark.timer.unwrap_or(0));
        let periods = room.map_or(most, |room| most.min(room as u64));
        let advance = |now: u128, then: u128| now.saturating_add((now - then).saturating_mul(periods.into()));
        self.timer = self.timer.zip(mark.timer).map(|(now, then)| advance(now, then));
        self.spent = ReplayCost {
            steps: advance(self.spent.steps, mark.spent.steps),
            setup: advance(self.spent.setup, mark.spent.setup),
        };
        self.written = advance(self.written, mark.written);
        periods
    }

    fn play(&mut self, step: Step) -> Result<(), PlanFault> {
        self.written = self.written.saturating_add(1);
        self.budget = self.budget.checked_sub(1).ok_or(PlanFault::TooLong)?;
        match step {
            Step::Flip(flip) => self.flip(flip),
            Step::Wait(minutes) => self.wait(minutes),
            Step::Start if self.timer.is_some() => Err(PlanFault::SecondStart),
            Step::Start => {
                self.timer = Some(0);
                self.waiting = false;
                Ok(())
            }
        }
    }

    #[inline]
    fn flip(&mut self, flip: Flip) -> Result<(), PlanFault> {
        if let strays @ 1.. = flip.0 >> self.capacities.len() {
            return Err(PlanFault::NoSuchGlass(sand::letter(
                self.capacities.len() + strays.trailing_zeros() as usize,
            )));
        }
        flip.apply(self.capacities, &mut self.sand);
        self.flipped.0 ^= flip.0;
        Ok(())
    }

    #[inline]
    fn wait(&mut self, minutes: u64) -> Result<(), PlanFault> {
        // Which glass runs out is unpredictable, so test them all without a branch.
        let runs_out = self.sand.iter().fold(false, |any, &top| any | (top == minutes));
        if minutes == 0 || !runs_out {
            return Err(PlanFault::NothingRunsOut(minutes));
        }
        // The start is a step and the opening flip is not, so they cancel.
        let steps = if self.flipped.is_empty() { u128::from(!self.waiting) } else { 2 };
        self.spent.steps = self.spent.steps.saturating_add(steps);
        self.flipped = Flip::default();
        self.waiting = true;
        sand::run(&mut self.sand, minutes);
        let clock = self.timer.as_mut().unwrap_or(&mut self.spent.setup);
        *clock = clock.saturating_add(minutes.into());
        match self.timer.filter(|&timed| timed > self.target.into()) {
            Some(timed) => Err(PlanFault::Overshoot { timed, target: self.target }),
            None => Ok(()),
        }
    }

    /// The cost of the steps played, or why they are not a complete plan.
    pub fn finish(&self) -> Result<ReplayCost, PlanFault> {
        let timed = self.timer.ok_or(PlanFault::NoStart)?;
        if timed != self.target.into() {
            return Err(PlanFault::Short { timed, target: self.target });
        }
        if !self.flipped.is_empty() {
            return Err(PlanFault::EndsWithFlip);
        }
        Ok(self.spent)
    }
}
