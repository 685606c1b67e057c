//! Turns a route into a plan by following it with real sand. Which glass is empty next is unpredictable, so
//! the choices here are made by arithmetic and not by branches.

use std::hint::select_unpredictable as select;

use super::line::{Move, Reduction};
use crate::hourglass::rules::{Flip, Plan, Run, sand};

const SMALLER: u16 = 1;
const LARGER: u16 = 2;
const BOTH: u16 = SMALLER | LARGER;

/// For each [`Move`], the glasses that it flips when the empty ones are: none, the smaller, the
/// larger, both.
const FLIPS: [[u16; 4]; 6] = [
    [BOTH, BOTH, BOTH, BOTH],
    [0, SMALLER, LARGER, BOTH],
    [0, SMALLER, LARGER, LARGER],
    [0, LARGER, SMALLER, SMALLER],
    [BOTH, BOTH, BOTH, BOTH],
    [0, 0, 0, 0],
];

/// Follows moves with the reduced pair's sand, and writes the plan for the puzzle's own glasses.
pub struct Walker<'a> {
    reduction: Reduction,
    /// The smaller glass's sand, and the larger's.
    sand: [u64; 2],
    /// The minutes on the timer, in the reduced pair's units.
    pub minutes: u64,
    /// Runs of the larger glass that are still to be put in, at the first timed moment with both empty.
    spare_runs: u64,
    plan: &'a mut Plan,
}

impl<'a> Walker<'a> {
    /// A walker that has set up as far as `marks` and started the timer.
    pub fn after_setup(reduction: Reduction, marks: u32, spare_runs: u64, plan: &'a mut Plan) -> Self {
        let mut walker = Self { reduction, sand: [0; 2], minutes: 0, spare_runs, plan };
        for _ in 0..marks {
            let run = walker.step(Move::Onward);
            walker.plan.push(run);
        }
        walker.plan.start_timer();
        walker.minutes = 0;
        walker
    }

    pub fn repeat(&mut self, of: Move, mut times: u64) {
        while times > 0 {
            self.pad();
            let before = self.sand;
            let began = self.minutes;
            let run = self.step(of);
            // Two turns restore the sand, and so does a drain from 0, so their repeats make a single run.
            let done = select((of == Move::Turn) | (before == [0; 2]) & (self.sand == [0; 2]), times, 1);
            self.sand = [0, 1].map(|glass| select(done.is_multiple_of(2), before[glass], self.sand[glass]));
            self.minutes = began + (self.minutes - began) * done;
            self.plan.push(Run { times: done, ..run });
            times -= done;
        }
    }

    /// Makes the last move, and says whether the plan has taken `target` of the pair's minutes.
    pub fn finish(mut self, of: Move, target: u64) -> bool {
        self.pad();
        let pair = self.reduction.pair;
        let flip = self.flip(of);
        let mut flipped = self.sand;
        let began = self.minutes;
        flip.apply(&[pair.x, pair.y], &mut flipped);
        let run = self.step(of);
        self.plan.finish(run, self.to_puzzle_order(flip.awaited(&flipped, self.minutes - began)));
        self.pad();
        self.minutes == target && self.spare_runs == 0
    }

    /// Puts in the spare runs, if both glasses are empty.
    fn pad(&mut self) {
        if self.spare_runs > 0 && self.sand == [0; 2] {
            let flip = self.to_puzzle_order(Flip(LARGER));
            let wait = self.reduction.pair.y * self.reduction.divisor;
            self.plan.push(Run { flip, wait, times: std::mem::take(&mut self.spare_runs) });
        }
    }

    fn flip(&self, of: Move) -> Flip {
        Flip(FLIPS[of as usize][usize::from(self.sand[0] == 0) | usize::from(self.sand[1] == 0) << 1])
    }

    /// Maps a flip of the sorted pair to the puzzle's own order of glasses.
    fn to_puzzle_order(&self, Flip(flip): Flip) -> Flip {
        Flip(select(self.reduction.swapped, (flip >> 1 | flip << 1) & BOTH, flip))
    }

    fn step(&mut self, of: Move) -> Run {
        let Reduction { pair, divisor, .. } = self.reduction;
        let flip = self.flip(of);
        flip.apply(&[pair.x, pair.y], &mut self.sand);
        let [a, b] = self.sand;
        let wait = select(matches!(of, Move::Turn | Move::Onward), a.min(b), a.max(b));
        sand::run(&mut self.sand, wait);
        self.minutes += wait;
        Run { flip: self.to_puzzle_order(flip), wait: wait * divisor, times: 1 }
    }
}
