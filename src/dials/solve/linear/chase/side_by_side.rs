//! Runs many chases at once, one in each SIMD lane, from a board of zeros. Only the *front* is held in
//! memory: a dial takes a slot when it is first turned, and gives the slot up once it has forced its move.

use fearless_simd::{Level, dispatch};

use super::order::ChaseOrder;
use crate::dials::rules::Rules;
use crate::dials::solve::linear::packing::Lanes;

/// The slot of a dial that has not been turned.
const UNTURNED: u32 = u32::MAX;

/// Aligns a block so that no vector straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned<T>(T);

struct Front<L: Lanes> {
    lanes: L,
    slot_of: Vec<u32>,
    slots: Vec<Aligned<L::Block>>,
    /// The slots that are free for reuse, all of which hold zeros.
    vacant: Vec<u32>,
}

impl<L: Lanes> Front<L> {
    #[inline(always)]
    fn slot(&mut self, dial: usize) -> usize {
        if self.slot_of[dial] == UNTURNED {
            self.slot_of[dial] = self.vacant.pop().unwrap_or_else(|| self.new_slot());
        }
        self.slot_of[dial] as usize
    }

    /// Returns the value of a dial that no later move turns, and frees its slot.
    #[inline(always)]
    fn take(&mut self, dial: usize) -> L::Block {
        let slot = self.slot(dial);
        self.vacant.push(slot as u32);
        std::mem::replace(&mut self.slots[slot].0, L::ZEROS)
    }

    #[inline(always)]
    fn turn_back(&mut self, dial: usize, by: &L::Block) {
        let lanes = self.lanes;
        let slot = self.slot(dial);
        let pairs = self.slots[slot].0.as_mut().iter_mut().zip(by.as_ref());
        pairs.for_each(|(word, &taken)| *word = lanes.difference(*word, taken));
    }

    /// Takes back a move that turns these `dials` by any amounts, as often as `by` says.
    fn take_back(&mut self, dials: impl Iterator<Item = (usize, u16)>, by: &L::Block) {
        for (dial, amount) in dials {
            let slot = self.slot(dial);
            self.lanes.subtract(self.slots[slot].0.as_mut(), by.as_ref(), amount.into(), 0);
        }
    }

    #[cold]
    fn new_slot(&mut self) -> u32 {
        self.slots.push(Aligned(L::ZEROS));
        self.slots.len() as u32 - 1
    }
}

#[inline(always)]
fn negated<L: Lanes>(lanes: L, block: &L::Block) -> L::Block {
    let mut negated = L::ZEROS;
    negated
        .as_mut()
        .iter_mut()
        .zip(block.as_ref())
        .for_each(|(word, &taken)| *word = lanes.difference(*word, taken));
    negated
}

/// Runs the chases, and returns the values of the left-over dials. `free_counts` gives a free move's count in
/// each lane, from its index in `order.free`. `played` is told the counts of every free or forced move.
pub fn chase<L: Lanes>(
    lanes: L,
    rules: &Rules,
    order: &ChaseOrder,
    free_counts: impl Fn(usize) -> L::Block,
    mut played: impl FnMut(usize, &L::Block),
) -> Vec<L::Block> {
    let slot_of = vec![UNTURNED; rules.positions.len()];
    let mut front = Front { lanes, slot_of, slots: Vec::new(), vacant: Vec::new() };
    for (place, &move_index) in order.free.iter().enumerate() {
        let counts = free_counts(place);
        let undoing = negated(lanes, &counts);
        front.take_back(rules.remainders(move_index), &undoing);
        played(move_index, &counts);
    }
    dispatch!(Level::new(), _simd => force(&mut front, rules, order, &mut played));
    order.left_over.iter().map(|&dial| front.take(dial)).collect()
}

#[inline(always)]
fn force<L: Lanes>(
    front: &mut Front<L>,
    rules: &Rules,
    order: &ChaseOrder,
    played: &mut impl FnMut(usize, &L::Block),
) {
    let lanes = front.lanes;
    let mut others = Vec::new();
    for forced in &order.forced {
        let stencil = rules.turns.of_stencil(forced.stencil);
        if stencil.iter().any(|turned| turned.amount != 1) {
            let minus_factor = lanes.modulus(0) - forced.factor(stencil, lanes.modulus(0));
            for move_index in forced.each_move() {
                let forcing = forced.forcing_dial(move_index);
                let mut excess = L::ZEROS;
                lanes.subtract(excess.as_mut(), front.take(forcing).as_ref(), minus_factor, 0);
                front.take_back(rules.remainders(move_index).filter(|&(dial, _)| dial != forcing), &excess);
                played(move_index, &negated(lanes, &excess));
            }
            continue;
        }
        others.clear();
        others.extend(stencil.iter().filter(|turned| turned.offset != forced.forcing).copied());
        for move_index in forced.each_move() {
            let excess = front.take(forced.forcing_dial(move_index));
            for turned in &others {
                front.turn_back(turned.dial(move_index), &excess);
            }
            played(move_index, &negated(lanes, &excess));
        }
    }
}
