//! The abelian group that the moves generate, found by Gaussian elimination on an augmented matrix.
//!
//! Each move is a row: what it adds to each dial, then a count of 1 for itself. The echelon form has two
//! kinds of row. Rows that begin at a dial decide solvability and give one solution. Rows that begin at a
//! count are *quiet patterns*, which turn no dial. They span the null space, by which any two solutions differ.

use super::echelon::{Form, Pivot, pivots_of};
use super::modular::{saturating_product, subtract};
use crate::dials::rules::{Rules, order};

#[derive(Clone, Debug)]
pub struct Group {
    dials: usize,
    /// The dials' positions, then the moves' orders.
    moduli: Vec<u32>,
    basis: Vec<Pivot>,
    null_space: Vec<Pivot>,
}

impl Group {
    pub fn of(rules: &Rules) -> Self {
        let moduli =
            rules.positions.iter().map(|&positions| positions.into()).chain(rules.orders()).collect();
        Self::of_moduli(moduli, rules.positions.len(), |move_index, row| {
            rules.remainders(move_index).for_each(|(dial, amount)| row[dial] = amount.into());
        })
    }

    pub fn new(positions: &[u16], turns: &[impl AsRef<[u16]>]) -> Self {
        let orders = turns.iter().map(|turns| order(turns.as_ref(), positions));
        let moduli = positions.iter().map(|&positions| positions.into()).chain(orders).collect();
        Self::of_moduli(moduli, positions.len(), |move_index, row| {
            row.iter_mut().zip(turns[move_index].as_ref()).for_each(|(entry, &turn)| *entry = turn.into());
        })
    }

    /// `moduli` are the positions of so many `dials`, and then the moves' orders or multiples of those.
    /// `write_turns` is given a move and a 0 for each dial, and writes there what the move adds.
    pub fn of_moduli(moduli: Vec<u32>, dials: usize, write_turns: impl Fn(usize, &mut [u32])) -> Self {
        let row = |move_index: usize| {
            let mut row = vec![0; moduli.len()];
            write_turns(move_index, &mut row[..dials]);
            row[dials + move_index] = 1 % moduli[dials + move_index];
            row
        };
        // The last move goes in first, so that a move that depends on later ones is a null row as it stands.
        let mut basis = pivots_of(&moduli, (0..moduli.len() - dials).rev().map(row), Form::Echelon);
        let mut null_space = basis.split_off(basis.partition_point(|pivot| pivot.column < dials));
        for pivot in &mut null_space {
            pivot.row.drain(..dials);
            pivot.column -= dials;
        }
        Self { dials, moduli, basis, null_space }
    }

    /// The rows that begin at a dial: turns, and then the counts that make them.
    pub fn basis(&self) -> &[Pivot] {
        &self.basis
    }

    /// The rows that turn no dial, as counts alone.
    pub fn null_space(&self) -> &[Pivot] {
        &self.null_space
    }

    pub fn positions(&self) -> &[u32] {
        &self.moduli[..self.dials]
    }

    pub fn orders(&self) -> &[u32] {
        &self.moduli[self.dials..]
    }

    /// For each move, the counts that play it alone until all dials are back.
    pub fn circles(&self) -> impl Iterator<Item = Vec<u32>> {
        self.orders().iter().enumerate().map(|(move_index, &order)| {
            let mut counts = vec![0; self.orders().len()];
            counts[move_index] = order;
            counts
        })
    }

    /// The number of states that can reach any one goal, saturating at `u64::MAX`.
    pub fn size(&self) -> u64 {
        saturating_product(self.basis.iter().map(|pivot| pivot.radix))
    }

    /// For each dial, the least that the moves can turn it while they leave all earlier dials alone.
    pub fn strides(&self) -> Vec<u32> {
        let mut strides = self.positions().to_vec();
        self.basis.iter().for_each(|pivot| strides[pivot.column] = pivot.stride);
        strides
    }

    /// One row: what is left of `offset` once the moves have cleared all that they can, then the counts played.
    pub fn reduce(&self, offset: &[u16]) -> Vec<u32> {
        let mut rest = vec![0; self.moduli.len()];
        rest.iter_mut().zip(offset).for_each(|(entry, &value)| *entry = value.into());
        for &Pivot { column, stride, ref row, .. } in &self.basis {
            let times = rest[column] / stride;
            subtract(&mut rest[column..], &row[column..], times, &self.moduli[column..]);
        }
        rest
    }

    /// Counts of moves, each below its order, that bring `offset` to zero, if any do.
    pub fn solve(&self, offset: &[u16]) -> Option<Vec<u32>> {
        let mut rest = self.reduce(offset);
        let is_clear = rest.drain(..self.dials).all(|value| value == 0);
        is_clear.then_some(rest)
    }
}
