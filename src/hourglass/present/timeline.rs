//! Plays a plan out, giving the sand and the time at each wait, with long runs folded into repeats.
//!
//! Within a run, the sand of the flipped glasses soon repeats every one or two waits, and the
//! other glasses only drain. So a run of any length is played in a few steps.

use crate::hourglass::rules::{Flip, Plan, Run, sand};

/// A wait, with the flip before it.
pub struct Wait {
    pub flip: Flip,
    pub minutes: u64,
    /// The sand before the flip.
    pub before: Vec<u64>,
    /// The sand after the flip.
    pub flipped: Vec<u64>,
    /// The glasses to watch. They run out at the end of this wait, and of each repeat of it.
    pub watched: Vec<usize>,
}

pub enum Event {
    Wait(Wait),
    /// The previous `waits` waits, with their flips, are done `times` more times.
    Repeat {
        waits: u64,
        times: u64,
    },
}

/// An event, with the times at which it began and ended, and the sand after it.
pub struct Piece {
    pub event: Event,
    pub timed: bool,
    pub began: u128,
    pub ended: u128,
    pub after: Vec<u64>,
}

/// The pieces of a plan. Runs of more than `longest_unfolded` waits are folded.
pub fn play(capacities: &[u64], plan: &Plan, longest_unfolded: u64) -> Vec<Piece> {
    let mut timeline = Timeline { capacities, pieces: Vec::new(), sand: vec![0; capacities.len()], now: 0 };
    for (runs, timed) in [(plan.setup(), false), (plan.timed(), true)] {
        runs.iter().for_each(|run| timeline.play(run, timed, run.times > longest_unfolded));
    }
    timeline.pieces
}

struct Timeline<'a> {
    capacities: &'a [u64],
    pieces: Vec<Piece>,
    sand: Vec<u64>,
    now: u128,
}

impl Timeline<'_> {
    fn play(&mut self, run: &Run, timed: bool, folds: bool) {
        // The timer of a perfect plan starts between its first flip and wait, so those cannot be repeated.
        let first = self.pieces.len() + usize::from(timed && self.now == 0);
        let mut left = run.times;
        while left > 0 {
            let (event, waits) = match self.period(first, run.flip).filter(|_| folds && left >= 2) {
                Some(waits) => (self.repeat(run, waits, left / waits), left - left % waits),
                None => (self.wait(run), 1),
            };
            let began = self.now;
            self.now += u128::from(run.wait) * u128::from(waits);
            self.pieces.push(Piece { event, timed, began, ended: self.now, after: self.sand.clone() });
            left -= waits;
        }
    }

    /// The run's period, if it has shown one: how many of the latest waits (1 or 2, from piece `first` on)
    /// have brought the flipped glasses back to the same sand.
    fn period(&self, first: usize, flip: Flip) -> Option<u64> {
        let latest = self.pieces.get(first..)?.iter().rev().map_while(|piece| match &piece.event {
            Event::Wait(wait) if wait.watched.iter().all(|&glass| flip.turns(glass)) => Some(wait),
            _ => None,
        });
        let is_back = |wait: &Wait| {
            (0..self.sand.len()).all(|glass| !flip.turns(glass) || wait.before[glass] == self.sand[glass])
        };
        (1..=2).zip(latest).find(|(_, wait)| is_back(wait)).map(|(waits, _)| waits)
    }

    fn repeat(&mut self, run: &Run, waits: u64, times: u64) -> Event {
        let before = self.sand.clone();
        sand::run(&mut self.sand, run.wait.saturating_mul(waits * times));
        (0..before.len())
            .filter(|&glass| run.flip.turns(glass))
            .for_each(|glass| self.sand[glass] = before[glass]);
        Event::Repeat { waits, times }
    }

    fn wait(&mut self, run: &Run) -> Event {
        let before = self.sand.clone();
        run.flip.apply(self.capacities, &mut self.sand);
        let flipped = self.sand.clone();
        sand::run(&mut self.sand, run.wait);
        let mut watched: Vec<usize> =
            (0..flipped.len()).filter(|&glass| flipped[glass] == run.wait).collect();
        // A glass that is not flipped runs out only once.
        if run.times > 1 && watched.iter().any(|&glass| run.flip.turns(glass)) {
            watched.retain(|&glass| run.flip.turns(glass));
        }
        Event::Wait(Wait { flip: run.flip, minutes: run.wait, before, flipped, watched })
    }
}
