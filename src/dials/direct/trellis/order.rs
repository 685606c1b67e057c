//! Chooses the order of a trellis's moves, by a seeded hill-climb: one move at a time is taken out and
//! put back where the layers are smallest. A climb that sticks starts afresh. Sizes are in floating
//! point, whose products are the same on every machine.

use super::strands::pivots;
use crate::dials::direct::Direct;
use crate::dials::group::Group;
use crate::survey::Random;

/// The most work that the climb may take.
const CLIMB_WORK: f64 = (1 << 28) as f64;
/// About what a partial sum costs to work out, in the same units.
const SUM_WORK: f64 = 8.0;
/// A climb is stuck once it has had a trial for each move and none has shrunk the layers to this share.
const PROGRESS: f64 = 0.95;

/// For each number of moves done, how many null solutions play none of them.
fn free_after(group: &Group, order: &[usize]) -> Vec<f64> {
    let mut free = vec![1.0; order.len() + 1];
    pivots(group, order).iter().for_each(|pivot| free[pivot.column] = pivot.radix.into());
    (0..order.len()).rev().for_each(|done| free[done] *= free[done + 1]);
    free
}

/// The size of the layer after each number of moves: all null solutions, less those that lie wholly on one side.
fn layers(group: &Group, order: &[usize]) -> Vec<f64> {
    let (ahead, behind) =
        (free_after(group, order), free_after(group, &order.iter().rev().copied().collect::<Vec<_>>()));
    ahead.iter().zip(behind.iter().rev()).map(|(later, earlier)| ahead[0] / later / earlier).collect()
}

/// Draws numbers below a bound.
type Dice<'a> = &'a mut dyn FnMut(usize) -> usize;

/// An order that keeps moves of the same dials together, which a climb cannot bring about one move at a
/// time: each next move is one of those that turn the fewest dials not turned yet.
fn clustered(direct: &Direct, below: Dice) -> Vec<usize> {
    let (mut is_turned, mut order) =
        (vec![false; direct.group.positions().len()], Vec::from_iter(0..direct.group.orders().len()));
    for done in 0..direct.moves {
        let fresh = |at: usize| direct.turned[order[at]].iter().filter(|&&dial| !is_turned[dial]).count();
        let next = (done..direct.moves).min_by_key(|&at| (fresh(at), below(1 << 16))).unwrap_or(done);
        order.swap(done, next);
        direct.turned[order[done]].iter().for_each(|&dial| is_turned[dial] = true);
    }
    order
}

/// Puts one move in its best place, and returns the size of all layers.
fn improve(group: &Group, order: &mut Vec<usize>, below: Dice) -> Option<f64> {
    let moves = order.len();
    let taken = order.remove(below(moves));
    // With the move first it is behind every cut, and with it last it is ahead of every one.
    let behind = layers(group, &[&[taken], &order[..]].concat());
    let ahead = layers(group, &[&order[..], &[taken]].concat());
    let total = |place: usize| ahead[..=place].iter().chain(&behind[place + 1..]).sum::<f64>();
    let totals: Vec<f64> = (0..moves).map(total).collect();
    let sums = totals.iter().copied().fold(f64::INFINITY, f64::min);
    let best: Vec<usize> = (0..moves).filter(|&place| totals[place] <= sums * 1.000_001).collect();
    order.insert(*best.get(below(best.len().max(1)))?, taken);
    sums.is_finite().then_some(sums)
}

/// A good order, unless the search for one would take more work than `ceiling` is worth.
pub fn choose(direct: &Direct, ceiling: u64) -> Option<Vec<usize>> {
    let group = &*direct.group;
    let (moves, rows) = (group.orders().len(), group.null_space().len());
    let trial_work = (4 * rows.max(1) * (rows + 64) * (moves + 16)) as f64;
    let budget = CLIMB_WORK.min(ceiling as f64 / 2.0);
    (trial_work <= budget).then_some(())?;

    let (random, mut draws) = (Random::new(0), 0..);
    let below: Dice = &mut |bound| (random.nth(draws.next().unwrap_or(0)) % bound as u64) as usize;
    let mut order = Vec::from_iter(0..moves);
    let mut sums = Some(layers(group, &order).iter().sum::<f64>()).filter(|sums| sums.is_finite())?;
    let (mut best, mut least, mut spent, mut idle) = (order.clone(), sums, 0.0, 0);
    while spent < budget.min(least * SUM_WORK) {
        if idle == moves {
            (order, sums) = (clustered(direct, below), f64::INFINITY);
        }
        let before = std::mem::replace(&mut sums, improve(group, &mut order, below)?);
        idle = if sums < before * PROGRESS { 0 } else { idle + 1 };
        if sums < least {
            (best, least) = (order.clone(), sums);
        }
        spent += trial_work;
    }
    Some(best)
}
