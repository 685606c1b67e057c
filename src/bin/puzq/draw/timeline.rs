//! A plan played out: the sand and the time at each wait, with long repeats folded.

use puztab::hourglass::{Flip, Plan};

/// A wait, with the flip before it. Sand is what is on top of each glass.
pub struct Wait {
    pub flip: Flip,
    pub began: u128,
    pub minutes: u64,
    pub timed: bool,
    pub before: Vec<u64>,
    pub flipped: Vec<u64>,
}

impl Wait {
    pub fn after(&self) -> Vec<u64> {
        self.flipped.iter().map(|sand| sand.saturating_sub(self.minutes)).collect()
    }
}

/// The wait before this, with its flip, done some more times.
pub struct Repeat {
    pub times: u64,
    pub ended: u128,
    pub timed: bool,
    pub after: Vec<u64>,
}

pub enum Piece {
    Wait(Wait),
    Repeat(Repeat),
}

impl Piece {
    pub fn is_timed(&self) -> bool {
        matches!(self, Self::Wait(Wait { timed: true, .. }) | Self::Repeat(Repeat { timed: true, .. }))
    }

    pub fn ended(&self) -> u128 {
        match self {
            Self::Wait(wait) => wait.began + u128::from(wait.minutes),
            Self::Repeat(repeat) => repeat.ended,
        }
    }
}

pub struct Timeline {
    pub pieces: Vec<Piece>,
}

impl Timeline {
    /// A run of more than `longest_unfolded` repeats becomes its first wait and a [`Repeat`].
    pub fn new(capacities: &[u64], plan: &Plan, longest_unfolded: u64) -> Self {
        let (mut pieces, mut sand, mut now) = (Vec::new(), vec![0; capacities.len()], 0);
        let setup = plan.setup().iter().map(|run| (run, false));
        for (run, timed) in setup.chain(plan.timed().iter().map(|run| (run, true))) {
            let unfolded = if run.times > longest_unfolded { 1 } else { run.times };
            for time in 0..run.times {
                let before = (time < unfolded).then(|| sand.clone());
                run.flip.glasses().for_each(|glass| sand[glass] = capacities[glass] - sand[glass]);
                pieces.extend(before.map(|before| {
                    Piece::Wait(Wait {
                        flip: run.flip,
                        began: now,
                        minutes: run.wait,
                        timed,
                        before,
                        flipped: sand.clone(),
                    })
                }));
                sand.iter_mut().for_each(|top| *top = top.saturating_sub(run.wait));
                now += u128::from(run.wait);
            }
            if unfolded < run.times {
                pieces.push(Piece::Repeat(Repeat {
                    times: run.times - unfolded,
                    ended: now,
                    timed,
                    after: sand.clone(),
                }));
            }
        }
        Self { pieces }
    }
}
