//! Chooses the sequence of a trellis's moves. It is the best of those that the [`Hints`] give, the first of
//! which is improved by a seeded hill-climb: one move at a time is taken out and put back where the layers are
//! smallest. A climb that sticks starts afresh. Sizes are in floating point, whose products are the same on
//! every machine.

use crate::dials::solve::linear::echelon::Form;
use crate::dials::solve::linear::null_space::NullSpace;
use crate::dials::solve::search::Hints;
use crate::limits;
use crate::survey::Rng;

/// The most work that the climbs of all a puzzle's parts may take.
const CLIMB_WORK: f64 = (1 << 28) as f64;
/// No climb has more moves than this, since a trial takes the square of their number.
const MOST_CLIMBED: usize = 2048;
/// About what a partial sum costs to work out, in the same units.
const SUM_WORK: f64 = 8.0;
/// A trial makes progress if it shrinks the layers below this share of their size. A climb is stuck after as
/// many trials without progress as there are moves.
const PROGRESS: f64 = 0.95;
/// Sizes this close are equal but for rounding.
const ROUNDING: f64 = 1.000_001;

/// A sequence whose layers are within the limit, if one turns up in much less work than `ceiling`.
pub fn choose(null_space: &NullSpace, hints: &Hints, ceiling: u64) -> Option<Vec<usize>> {
    if null_space.arranging_work(null_space.orders.len()) > (ceiling / 16).min(2 * CLIMB_WORK as u64) {
        return None;
    }
    let sized = |sequence: Vec<usize>| (layers(null_space, &sequence).iter().sum::<f64>(), sequence);
    let mut tried = Vec::from_iter(hints.sequences().into_iter().map(sized));
    let budget = (CLIMB_WORK / hints.hard_parts.max(1) as f64).min(ceiling as f64 / 2.0);
    // A seed's picks of the rarest lengths depend on the work of each search, and so on where this climb starts.
    let (sums, sequence) = tried[0].clone();
    if sums.is_finite() && sequence.len() <= MOST_CLIMBED {
        let dials_of = &hints.dials_of();
        tried[0] = best_of_climb(
            HillClimb { null_space, dials_of, rng: Rng::new(0), sequence, sums, idle_trials: 0 },
            budget,
        );
    }
    let (sums, sequence) = tried.into_iter().min_by(|one, other| one.0.total_cmp(&other.0))?;
    (sums <= ROUNDING * limits::TRELLIS_SUMS as f64).then_some(sequence)
}

/// The least total size of the layers that a climb meets within a `budget` of work, and the sequence that has it.
fn best_of_climb(mut climb: HillClimb, budget: f64) -> (f64, Vec<usize>) {
    let (rows, moves) = (climb.null_space.rows.len(), climb.sequence.len());
    let trial_work = (4 * rows.max(1) * (rows + 64) * (moves + 16)) as f64;
    let mut best = climb.sequence.clone();
    let mut least_sums = climb.sums;
    let mut spent = 0.0;
    // Climbing for longer than the trellis itself takes cannot pay.
    while trial_work <= budget && spent < budget.min(least_sums * SUM_WORK) {
        if climb.idle_trials == moves {
            climb.start_afresh();
        }
        if climb.replace_one_move().is_none() {
            break;
        }
        if climb.sums < least_sums {
            best.clone_from(&climb.sequence);
            least_sums = climb.sums;
        }
        spent += trial_work;
    }
    (least_sums, best)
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

impl HillClimb<'_> {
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

    /// Takes out a move at random, and puts it back in one of its best places. `None` if the layers are then too
    /// large even to count.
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

/// For each move, how many counts it can have once those before it in the `sequence` are fixed.
fn radices(null_space: &NullSpace, sequence: &[usize]) -> Vec<f64> {
    let mut radices = vec![1.0; sequence.len()];
    let rows = null_space.arranged(sequence, Form::Echelon).rows;
    rows.iter().for_each(|pivot| radices[pivot.column] = pivot.radix.into());
    radices
}

/// The size of the layer after each number of moves. A move multiplies it by the choices of the rows that
/// begin there, and divides it by those of the rows that end there.
fn layers(null_space: &NullSpace, sequence: &[usize]) -> Vec<f64> {
    let beginning = radices(null_space, sequence);
    let ending = radices(null_space, &Vec::from_iter(sequence.iter().rev().copied()));
    let after_each = beginning.iter().zip(ending.iter().rev()).scan(1.0, |size, (beginning, ending)| {
        *size = *size * beginning / ending;
        Some(*size)
    });
    std::iter::once(1.0).chain(after_each).collect()
}
