//! Chooses the sequence of a trellis's moves, by a seeded hill-climb: one move at a time is taken out and
//! put back where the layers are smallest. A climb that sticks starts afresh. Sizes are in floating
//! point, whose products are the same on every machine.

use super::rows::pivots;
use crate::dials::solve::linear::classes::NullSpace;
use crate::survey::Rng;

/// The most work that the climb may take.
const CLIMB_WORK: f64 = (1 << 28) as f64;
/// About what a partial sum costs to work out, in the same units.
const SUM_WORK: f64 = 8.0;
/// A trial makes progress if it shrinks the layers below this share of their size. A climb is stuck after as
/// many trials without progress as there are moves.
const PROGRESS: f64 = 0.95;
/// Sizes this close are equal but for rounding.
const ROUNDING: f64 = 1.000_001;

/// A sequence with small layers. `None` if one trial is too costly for `ceiling`, or the sizes overflow.
pub fn choose(null_space: &NullSpace, dials_of: &[Vec<usize>], ceiling: u64) -> Option<Vec<usize>> {
    let moves = null_space.orders.len();
    let rows = null_space.rows.len();
    let trial_work = (4 * rows.max(1) * (rows + 64) * (moves + 16)) as f64;
    let budget = CLIMB_WORK.min(ceiling as f64 / 2.0);
    if trial_work > budget {
        return None;
    }
    let mut climb = HillClimb::new(null_space, dials_of)?;
    let mut best = climb.sequence.clone();
    let mut least_sums = climb.sums;
    let mut spent = 0.0;
    // Climbing for longer than the trellis itself takes cannot pay.
    while spent < budget.min(least_sums * SUM_WORK) {
        if climb.idle_trials == moves {
            climb.start_afresh();
        }
        climb.replace_one_move()?;
        if climb.sums < least_sums {
            best.clone_from(&climb.sequence);
            least_sums = climb.sums;
        }
        spent += trial_work;
    }
    Some(best)
}

struct HillClimb<'a> {
    null_space: &'a NullSpace,
    dials_of: &'a [Vec<usize>],
    rng: Rng,
    sequence: Vec<usize>,
    /// The total size of the layers under `sequence`, which the climb minimises.
    sums: f64,
    /// The trials since the last that made progress.
    idle_trials: usize,
}

impl<'a> HillClimb<'a> {
    /// `None` if the layers are too large even to count.
    fn new(null_space: &'a NullSpace, dials_of: &'a [Vec<usize>]) -> Option<Self> {
        let sequence = Vec::from_iter(0..null_space.orders.len());
        let sums: f64 = layers(null_space, &sequence).iter().sum();
        sums.is_finite().then_some(Self {
            null_space,
            dials_of,
            rng: Rng::new(0),
            sequence,
            sums,
            idle_trials: 0,
        })
    }

    /// Restarts from a greedy sequence: each next move is one that turns the fewest dials not turned yet.
    /// That keeps moves of the same dials together, which a climb cannot bring about one move at a time.
    fn start_afresh(&mut self) {
        let turned = self.dials_of;
        let moves = turned.len();
        let mut is_turned = vec![false; turned.iter().flatten().max().map_or(0, |last| last + 1)];
        self.sequence.sort_unstable();
        self.sums = f64::INFINITY;
        for done in 0..moves {
            let fresh =
                |at: usize| turned[self.sequence[at]].iter().filter(|&&dial| !is_turned[dial]).count();
            let next = (done..moves).min_by_key(|&at| (fresh(at), self.rng.below(1 << 16))).unwrap_or(done);
            self.sequence.swap(done, next);
            turned[self.sequence[done]].iter().for_each(|&dial| is_turned[dial] = true);
        }
    }

    /// Takes out a move at random, and puts it back in one of its best places.
    fn replace_one_move(&mut self) -> Option<()> {
        let moves = self.sequence.len();
        let taken = self.sequence.remove(self.rng.below(moves));
        // A layer's size depends only on which moves come before it. So the sizes with the move put first,
        // and with it put last, give the total for every place.
        let behind = layers(self.null_space, &[&[taken], &self.sequence[..]].concat());
        let ahead = layers(self.null_space, &[&self.sequence[..], &[taken]].concat());
        let total = |place: usize| ahead[..=place].iter().chain(&behind[place + 1..]).sum::<f64>();
        let totals: Vec<f64> = (0..moves).map(total).collect();
        let sums = totals.iter().copied().fold(f64::INFINITY, f64::min);
        let best: Vec<usize> = (0..moves).filter(|&place| totals[place] <= sums * ROUNDING).collect();
        self.sequence.insert(*best.get(self.rng.below(best.len().max(1)))?, taken);
        self.idle_trials = if sums < self.sums * PROGRESS { 0 } else { self.idle_trials + 1 };
        self.sums = sums;
        sums.is_finite().then_some(())
    }
}

/// For each number of moves done, how many null solutions play none of them.
fn free_after(null_space: &NullSpace, sequence: &[usize]) -> Vec<f64> {
    let mut free = vec![1.0; sequence.len() + 1];
    pivots(null_space, sequence).iter().for_each(|pivot| free[pivot.column] = pivot.radix.into());
    (0..sequence.len()).rev().for_each(|done| free[done] *= free[done + 1]);
    free
}

/// The size of the layer after each number of moves: the number of null solutions, divided by the numbers
/// that lie wholly before that cut and wholly after it.
fn layers(null_space: &NullSpace, sequence: &[usize]) -> Vec<f64> {
    let ahead = free_after(null_space, sequence);
    let behind = free_after(null_space, &Vec::from_iter(sequence.iter().rev().copied()));
    ahead.iter().zip(behind.iter().rev()).map(|(later, earlier)| ahead[0] / later / earlier).collect()
}
