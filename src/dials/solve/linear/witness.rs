//! Proofs that a state cannot be solved: a weighted sum of the dials that no move changes.
//!
//! Elimination clears a state dial by dial, until one is stuck at less than its stride (the least that moves
//! can turn it without changing earlier dials). That dial gets a weight under which its stride counts as 0,
//! but what is left on it does not. By back-substitution, each earlier dial gets the weight that makes its
//! pivot row sum to 0. It is enough to work modulo a power of one prime.

use num_integer::Integer;
use serde::Serialize;

use super::group::Group;
use crate::primes::prime_factors;

/// A proof that a state is impossible. No move, and no full turn of a dial, changes the weighted sum of the
/// dials modulo `modulus`, and the state's sum differs from every goal's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Witness {
    pub weights: Vec<u32>,
    pub modulus: u32,
}

/// The greatest power of a prime that divides a number.
fn power_in(number: u32, prime: u32) -> u32 {
    prime_factors(number).filter(|&factor| factor == prime).product()
}

impl Witness {
    /// `None` if the group's moves can bring `offset` to zero.
    pub fn find(group: &Group, offset: &[u16]) -> Option<Self> {
        let rest = group.reduce(offset);
        let strides = group.strides();
        let stuck = (0..strides.len()).find(|&dial| rest[dial] != 0)?;
        let prime = prime_factors(strides[stuck])
            .find(|&prime| !rest[stuck].is_multiple_of(power_in(strides[stuck], prime)))?;
        let modulus = i64::from(group.positions().iter().map(|&positions| power_in(positions, prime)).max()?);

        let mut weights = vec![0; strides.len()];
        weights[stuck] = modulus / i64::from(power_in(strides[stuck], prime));
        for pivot in group.basis().iter().rev().filter(|pivot| pivot.column < stuck) {
            let sum: i64 =
                pivot.row.iter().zip(&weights).map(|(&turn, weight)| i64::from(turn) * weight).sum();
            let shared = i64::from(pivot.stride).extended_gcd(&modulus);
            weights[pivot.column] = (-sum / shared.gcd * shared.x).rem_euclid(modulus / shared.gcd);
        }
        let common = weights.iter().fold(modulus, |common, weight| common.gcd(weight));
        Some(Self {
            weights: weights.iter().map(|weight| (weight / common) as u32).collect(),
            modulus: (modulus / common) as u32,
        })
    }

    /// The weighted sum of a state, modulo the modulus.
    pub fn remainder(&self, state: &[u16]) -> u64 {
        self.weights
            .iter()
            .zip(state)
            .map(|(&weight, &value)| u64::from(weight) * u64::from(value))
            .sum::<u64>()
            % u64::from(self.modulus)
    }
}
