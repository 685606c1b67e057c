//! Classes of moves, which keep the search for the cheapest solution small however many moves there are.
//!
//! A state's solutions differ by quiet patterns. Moves that every quiet pattern plays equally often form a
//! *class*. In all solutions of one state each move then keeps the same *lead*: how many more times it is
//! played than the first move of its class. So the counts of the first moves stand for a whole solution.
//! Two solutions first differ at such a move, so those counts also break ties as the whole solutions would.

use super::echelon::Pivot;
use super::group::Group;
use super::modular::saturating_product;

/// The counts that change no dial, with one column for each class.
#[derive(Clone, Debug)]
pub struct NullSpace {
    /// The modulus of each class's count.
    pub orders: Vec<u32>,
    /// Quiet patterns in echelon form, which span the null space.
    pub rows: Vec<Pivot>,
}

impl NullSpace {
    /// The number of solutions of any solvable state, saturating at `u64::MAX`.
    pub fn size(&self) -> u64 {
        saturating_product(self.rows.iter().map(|pivot| pivot.radix))
    }
}

pub struct MoveClasses {
    /// Each move's class. Classes are numbered in the order of their first moves.
    pub class_of: Vec<u32>,
    pub first_moves: Vec<usize>,
    pub null_space: NullSpace,
}

impl MoveClasses {
    /// Puts each move in a class of its own, for a puzzle whose moves are too few to need merging.
    pub fn singletons(group: &Group) -> Self {
        let moves = group.orders().len();
        Self {
            class_of: (0..moves as u32).collect(),
            first_moves: (0..moves).collect(),
            null_space: NullSpace { orders: group.orders().into(), rows: group.null_space().into() },
        }
    }

    pub fn are_singletons(&self) -> bool {
        self.first_moves.len() == self.class_of.len()
    }

    /// Each quiet pattern's count of every move.
    pub fn patterns(&self) -> impl Iterator<Item = Vec<u32>> {
        let of_moves = |row: &[u32]| self.class_of.iter().map(|&class| row[class as usize]).collect();
        self.null_space.rows.iter().map(move |pattern| of_moves(&pattern.row))
    }

    /// Takes a solution apart: gives each class's count, and leaves each move's lead in `counts`.
    pub fn split(&self, counts: &mut [u32]) -> Vec<u32> {
        let class_counts = Vec::from_iter(self.first_moves.iter().map(|&first| counts[first]));
        self.add(counts, |class| -(class_counts[class] as i32));
        class_counts
    }

    /// The inverse of [`Self::split`]: adds `class_counts` to the `leads`, which makes them a solution again.
    pub fn join(&self, leads: &mut [u32], class_counts: &[i32]) {
        self.add(leads, |class| class_counts[class]);
    }

    /// Adds to each count its class's amount, which is less than one order either way.
    fn add(&self, counts: &mut [u32], amount_of: impl Fn(usize) -> i32) {
        for (count, &class) in counts.iter_mut().zip(&self.class_of) {
            let order = self.null_space.orders[class as usize] as i32;
            let sum = *count as i32 + amount_of(class as usize);
            let sum = if sum < 0 { sum + order } else { sum };
            *count = if sum < order { sum } else { sum - order } as u32;
        }
    }
}
