//! Follows a route with real sand, to write it out as a plan. Which glass is empty next is as
//! good as random, so the choices here are made by arithmetic and not by branches.

use std::hint::select_unpredictable as select;

use super::line::Reduction;
use super::route::Move;
use super::{Flip, Plan, Run};

const SMALLER: u8 = 1;
const LARGER: u8 = 2;
const BOTH: u8 = SMALLER | LARGER;

/// For each [`Move`], the glasses that it flips when the empty ones are: none, the smaller, the
/// larger, both.
const FLIPS: [[u8; 4]; 6] = [
    [BOTH, BOTH, BOTH, BOTH],
    [0, SMALLER, LARGER, BOTH],
    [0, SMALLER, LARGER, LARGER],
    [0, LARGER, SMALLER, SMALLER],
    [BOTH, BOTH, BOTH, BOTH],
    [0, 0, 0, 0],
];

/// Works with the reduced pair, and writes the plan for the puzzle's own glasses.
pub struct Walker {
    reduction: Reduction,
    /// The sand on top of the smaller glass.
    a: u64,
    /// The sand on top of the larger glass.
    b: u64,
    pub minutes: u64,
    pub plan: Plan,
}

impl Walker {
    /// A walker that has set up as far as `marks` and started the timer.
    #[inline(always)]
    pub fn after_setup(reduction: Reduction, marks: u32) -> Self {
        let mut walker =
            Self { reduction, a: 0, b: 0, minutes: 0, plan: Plan::with_capacity(marks as usize + 8) };
        for _ in 0..marks {
            let run = walker.step(Move::Onward);
            walker.plan.push(run);
        }
        walker.plan.start_timer();
        walker.minutes = 0;
        walker
    }

    #[inline(always)]
    pub fn repeat(&mut self, of: Move, mut times: u64) {
        while times > 0 {
            let (before, began) = ((self.a, self.b), self.minutes);
            let run = self.step(of);
            // Every second turn, and a drain from 0, restores the sand: those repeat as they are.
            let done = select((of == Move::Turn) | ((self.a | self.b | before.0 | before.1) == 0), times, 1);
            (self.a, self.b) = select(done.is_multiple_of(2), before, (self.a, self.b));
            self.minutes = began + (self.minutes - began) * done;
            self.plan.push(Run { times: done, ..run });
            times -= done;
        }
    }

    #[inline(always)]
    fn step(&mut self, of: Move) -> Run {
        let Reduction { pair, divisor, swapped } = self.reduction;
        let flips = FLIPS[of as usize][usize::from(self.a == 0) | usize::from(self.b == 0) << 1];
        let a = select(flips & SMALLER != 0, pair.x - self.a, self.a);
        let b = select(flips & LARGER != 0, pair.y - self.b, self.b);
        let wait = select(matches!(of, Move::Turn | Move::Onward), a.min(b), a.max(b));
        (self.a, self.b, self.minutes) =
            (a.saturating_sub(wait), b.saturating_sub(wait), self.minutes + wait);
        let own = select(swapped, (flips >> 1 | flips << 1) & BOTH, flips);
        Run { flip: Flip(own.into()), wait: wait * divisor, times: 1 }
    }
}
