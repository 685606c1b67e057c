//! Light chasing: solves a large puzzle by way of a small one. Once a few *free* moves are chosen, each other
//! move is *forced* by a dial that no later move turns. So elimination is needed only for the *small puzzle*:
//! the free moves, and the dials that are *left over* after the forced ones.
//!
//! A solution is chased forwards from the free moves' counts, and a witness backwards from the left-over
//! dials' weights. [`order`] decides which moves are free, perhaps by a `greedy` sequence. `side_by_side` runs
//! many chases at once, and `quiet` chases the quiet patterns.

mod greedy;
pub mod order;
mod quiet;
mod side_by_side;

use std::sync::Arc;

use fearless_simd::Level;
use rayon::prelude::*;

use super::group::Group;
use super::packing::{Lanes, Words, in_lanes};
use super::quiet::QuietPatterns;
use super::witness::Witness;
use crate::dials::rules::{Rules, State, Turned};
use order::{ChaseOrder, ForcedMoves};

/// Fewer moves than this are not worth playing together.
const FEWEST_ABREAST: usize = 8;
/// The most memory for the chases that run on several threads at once, if each may have every dial in hand.
const FRONT_BYTES: usize = 1 << 29;

/// A large puzzle reduced to a small one. All dials must have the same positions.
pub struct Chase {
    rules: Arc<Rules>,
    order: ChaseOrder,
    words: Words<u16>,
    /// The group of the small puzzle: what the free moves do to the left-over dials.
    pub group: Group,
}

impl Chase {
    pub fn new(rules: &Arc<Rules>, order: ChaseOrder) -> Self {
        let words = Words { modulus: rules.positions[0], level: Level::new() };
        let group = in_lanes!(words.modulus, lanes => small_group(lanes, rules, &order));
        Self { rules: Arc::clone(rules), order, words, group }
    }

    pub fn dials(&self) -> usize {
        self.rules.positions.len()
    }

    /// How many dials no move turns.
    pub fn unturned_dials(&self) -> usize {
        self.order.unturned.len()
    }

    /// The quiet patterns, as counts below the modulus. `None` if they are too many to hold.
    pub fn quiet_patterns(&self) -> Option<QuietPatterns> {
        in_lanes!(self.words.modulus, lanes => quiet::patterns(lanes, self))
    }

    /// The positions of every dial.
    pub fn modulus(&self) -> u32 {
        self.words.modulus.into()
    }

    pub fn is_solvable(&self, offset: &State) -> bool {
        self.free_counts(offset).is_some()
    }

    /// Counts of moves, each below the modulus, that bring `offset` to zero, if any do.
    pub fn solve(&self, offset: State) -> Option<Vec<u32>> {
        let free_counts = self.free_counts(&offset)?;
        Some(self.all_counts(offset, &free_counts))
    }

    /// The proof that `offset` cannot be brought to zero, if it cannot.
    pub fn witness(&self, offset: &State) -> Option<Witness> {
        let mut weights = vec![0; offset.len()];
        if let Some(dial) = self.stuck_dial(offset) {
            weights[dial] = 1;
            return Some(Witness { weights, modulus: self.words.modulus.into() });
        }
        let Witness { weights: of_left_over, modulus } = Witness::find(&self.group, &self.left_over(offset))?;
        self.order.left_over.iter().zip(of_left_over).for_each(|(&dial, weight)| weights[dial] = weight);
        // Each forcing dial gets the weight that makes its move's weighted sum 0.
        for forced in self.order.forced.iter().rev() {
            let stencil = self.rules.turns.of_stencil(forced.stencil);
            let factor = forced.factor(stencil, self.modulus());
            for move_index in forced.each_move().rev() {
                let weighted =
                    |turned: &Turned| u64::from(weights[turned.dial(move_index)]) * turned.amount as u64;
                let others = (stencil.iter().map(weighted).sum::<u64>() % u64::from(modulus)) as u32;
                weights[forced.forcing_dial(move_index)] = (modulus - others) * factor % modulus;
            }
        }
        Some(Witness { weights, modulus })
    }

    /// A dial that is off its goal and that no move turns, if there is one.
    fn stuck_dial(&self, offset: &State) -> Option<usize> {
        self.order.unturned.iter().copied().find(|&dial| offset[dial] != 0)
    }

    fn free_counts(&self, offset: &State) -> Option<Vec<u32>> {
        if self.stuck_dial(offset).is_some() { None } else { self.group.solve(&self.left_over(offset)) }
    }

    /// The small puzzle's state: what the forced moves leave when no free one is played.
    fn left_over(&self, offset: &State) -> Vec<u16> {
        let mut dials = offset.to_vec();
        self.force(&mut dials, |_, _| {});
        self.order.left_over.iter().map(|&dial| dials[dial]).collect()
    }

    fn all_counts(&self, mut dials: State, free_counts: &[u32]) -> Vec<u32> {
        let mut counts = vec![0; self.rules.turns.len()];
        for (&move_index, &count) in self.order.free.iter().zip(free_counts) {
            counts[move_index] = count;
            for (dial, amount) in self.rules.remainders(move_index) {
                dials.0[dial] =
                    ((u32::from(dials[dial]) + count * u32::from(amount)) % self.modulus()) as u16;
            }
        }
        self.force(&mut dials.0, |first, excesses| {
            let count = |&excess: &u16| u32::from(self.words.difference(0, excess));
            counts[first..].iter_mut().zip(excesses).for_each(|(own, excess)| *own = count(excess));
        });
        counts
    }

    /// Plays the forced moves on `dials`. For each batch of consecutive moves, `played` gets the first move's
    /// number and each move's *excess*: how often it is taken back to bring its forcing dial to 0.
    fn force(&self, dials: &mut [u16], mut played: impl FnMut(usize, &[u16])) {
        let words = self.words;
        let times = |value: u16, factor: u32| {
            if factor == 1 { value } else { (u32::from(value) * factor % self.modulus()) as u16 }
        };
        let mut excesses = Vec::new();
        for forced in &self.order.forced {
            let stencil = self.rules.turns.of_stencil(forced.stencil);
            let abreast = abreast(forced, stencil);
            if abreast < FEWEST_ABREAST {
                let factor = forced.factor(stencil, self.modulus());
                for move_index in forced.each_move() {
                    let excess = times(dials[forced.forcing_dial(move_index)], factor);
                    for turned in stencil {
                        let dial = &mut dials[turned.dial(move_index)];
                        *dial = words.difference(*dial, times(excess, turned.amount as u32));
                    }
                    played(move_index, &[excess]);
                }
                continue;
            }
            // Playing a row at a time, in vectors, cuts the whole time for a 1000x1000 board by a sixth.
            let end = (forced.first + forced.moves) as usize;
            for first in (forced.first as usize..end).step_by(abreast) {
                excesses.clear();
                excesses.extend_from_slice(&dials[forced.forcing_dial(first)..][..abreast.min(end - first)]);
                for turned in stencil {
                    let pairs = dials[turned.dial(first)..].iter_mut().zip(&excesses);
                    pairs.for_each(|(dial, &excess)| *dial = words.difference(*dial, excess));
                }
                played(first, &excesses);
            }
        }
    }
}

/// How many consecutive moves of a run can be played at once, because none turns a later one's forcing dial,
/// and all turn their dials by 1.
fn abreast(forced: &ForcedMoves, stencil: &[Turned]) -> usize {
    let nearest = stencil.iter().map(|turned| turned.offset - forced.forcing).find(|&distance| distance > 0);
    if forced.stride == 1 && stencil.iter().all(|turned| turned.amount == 1) {
        nearest.map_or(forced.moves, |nearest| forced.moves.min(nearest as u32)) as usize
    } else {
        1
    }
}

/// The small puzzle's group. Each free move is chased in its own lane, to see what it adds to left-over dials.
fn small_group<L: Lanes>(lanes: L, rules: &Rules, order: &ChaseOrder) -> Group {
    let chase_block = |block: usize| {
        let counts = |free: usize| {
            let mut counts = L::ZEROS;
            if free / L::BLOCK_LANES == block {
                lanes.put(counts.as_mut(), free % L::BLOCK_LANES, 1);
            }
            counts
        };
        side_by_side::chase(lanes, rules, order, counts, |_, _| {})
    };
    let blocks = order.free.len().div_ceil(L::BLOCK_LANES);
    let fronts_fit =
        order.follows_rows || blocks * rules.positions.len() * size_of::<L::Block>() <= FRONT_BYTES;
    let blocks: Vec<Vec<L::Block>> = match blocks > 1 && fronts_fit {
        true => (0..blocks).into_par_iter().map(chase_block).collect(),
        false => (0..blocks).map(chase_block).collect(),
    };
    let turns = |free: usize, row: &mut [u32]| {
        let dials = row.iter_mut().zip(&blocks[free / L::BLOCK_LANES]);
        dials.for_each(|(entry, dial)| *entry = lanes.get(dial.as_ref(), free % L::BLOCK_LANES));
    };
    let dials = order.left_over.len();
    Group::of_moduli(vec![lanes.modulus(0); dials + order.free.len()], dials, turns)
}
