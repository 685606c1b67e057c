//! Null rows that span as few moves as they can, which makes every layer of a trellis as small as it can be.

use crate::dials::echelon::{Echelon, Pivot, multiple, prime_factors};
use crate::dials::group::Group;

/// A null row, with the moves in the trellis's order.
pub struct Strand {
    pub row: Vec<u32>,
    /// The multiples of it that are needed: a prime.
    pub radix: u32,
    /// The first and last moves that it plays.
    pub first: usize,
    pub last: usize,
}

/// The null space in echelon form, with the moves in this order.
pub fn pivots(group: &Group, order: &[usize]) -> Vec<Pivot> {
    let ordered = |values: &[u32]| order.iter().map(|&of_move| values[of_move]).collect();
    let mut echelon = Echelon::new(ordered(group.orders()));
    group.null_space().iter().for_each(|pivot| _ = echelon.insert(ordered(&pivot.row)));
    echelon.into_pivots()
}

/// Strands of which each null solution is one sum, those that end last first.
///
/// The echelon rows begin as late as they can. A row may be changed by any sum of those after it, so
/// each is cleared from the right by an echelon form of those, and then ends as early as it can.
pub fn shortest(group: &Group, order: &[usize]) -> Vec<Strand> {
    let moduli: Vec<u32> = order.iter().map(|&of_move| group.orders()[of_move]).collect();
    let (mut later, mut strands) = (Echelon::new(moduli.iter().rev().copied().collect()), Vec::new());
    for pivot in pivots(group, order).iter().rev() {
        let mut times = pivot.radix;
        for radix in prime_factors(pivot.radix) {
            times /= radix;
            let mut row = multiple(&pivot.row, times, &moduli);
            row.reverse();
            let cleared = later.reduce(&mut row).unwrap_or(0);
            later.insert(row.clone());
            row.reverse();
            strands.push(Strand { row, radix, first: pivot.column, last: order.len() - 1 - cleared });
        }
    }
    strands.sort_by_key(|strand| std::cmp::Reverse(strand.last));
    strands
}
