//! Puts the null space in minimal-span (trellis-oriented) form: each row runs from its first move to its last
//! over as few moves as it can, which makes every layer of the trellis as small as it can be.

use crate::dials::solve::linear::echelon::{Echelon, Form};
use crate::dials::solve::linear::modular::multiple;
use crate::dials::solve::linear::null_space::NullSpace;
use crate::primes::prime_factors;

/// A null row, with the moves in the trellis's sequence.
pub struct TrellisRow {
    pub row: Vec<u32>,
    /// How many multiples of the row, from 0 up, are needed. Always a prime.
    pub radix: u32,
    /// The places in the sequence of the first and last moves that the row plays.
    pub first: usize,
    pub last: usize,
}

/// The trellis rows, latest-ending first. Each null solution is a sum of their multiples in exactly one way.
///
/// The echelon rows begin as late as they can. A row may be changed by any sum of those after it, so each is
/// cleared from the right by an echelon form of those, and then ends as early as it can.
pub fn shortest(null_space: &NullSpace, sequence: &[usize]) -> Vec<TrellisRow> {
    let moduli: Vec<u32> = sequence.iter().map(|&move_index| null_space.orders[move_index]).collect();
    let mut later = Echelon::new(moduli.iter().rev().copied().collect());
    let mut rows = Vec::new();
    for pivot in null_space.arranged(sequence, Form::Echelon).rows.iter().rev() {
        let mut times = pivot.radix;
        for radix in prime_factors(pivot.radix) {
            times /= radix;
            let mut row = multiple(&pivot.row, times, &moduli);
            row.reverse();
            let cleared = later.reduce(&mut row).unwrap_or(0);
            later.insert(row.clone());
            row.reverse();
            rows.push(TrellisRow { row, radix, first: pivot.column, last: sequence.len() - 1 - cleared });
        }
    }
    rows.sort_by_key(|row| std::cmp::Reverse(row.last));
    rows
}
