//! The group that the moves generate.
//!
//! Each move is a row: its turns, then a count of 1 for itself. Their echelon form has two kinds of
//! row. Those that begin at a dial decide solvability and give one solution. Those that begin at a
//! count turn no dial: they span the null space, by which any two solutions differ.

use super::definition::rules::order;
use super::echelon::{Echelon, Pivot, subtract};
use super::product::Product;

#[derive(Clone, Debug)]
pub struct Group {
    dials: usize,
    /// The dials' positions, then the moves' orders.
    moduli: Vec<u32>,
    basis: Vec<Pivot>,
    null_space: Vec<Pivot>,
}

impl Group {
    pub fn new(positions: &[u16], turns: &[impl AsRef<[u16]>]) -> Self {
        let dials = positions.len();
        let orders = turns.iter().map(|turns| order(turns.as_ref(), positions));
        let moduli: Vec<u32> = positions.iter().map(|&positions| positions.into()).chain(orders).collect();
        let mut echelon = Echelon::new(moduli.clone());
        // Last first, so that a move which adds nothing new is a null row as it stands.
        for (number, turns) in turns.iter().enumerate().rev() {
            let mut row = vec![0; moduli.len()];
            row.iter_mut().zip(turns.as_ref()).for_each(|(entry, &turn)| *entry = turn.into());
            row[dials + number] = 1 % moduli[dials + number];
            echelon.insert(row);
        }
        let mut basis = echelon.into_pivots();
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
        self.orders().iter().enumerate().map(|(of_move, &order)| {
            let mut counts = vec![0; self.orders().len()];
            counts[of_move] = order;
            counts
        })
    }

    /// The number of states that can reach any one goal.
    pub fn size(&self) -> Product {
        self.basis.iter().map(|pivot| pivot.radix).collect()
    }

    /// The number of solutions of any solvable state.
    pub fn solutions(&self) -> Product {
        self.null_space.iter().map(|pivot| pivot.radix).collect()
    }

    /// For each dial, the least that the moves can turn it while they leave all earlier dials alone.
    pub fn strides(&self) -> Vec<u32> {
        let mut strides = self.positions().to_vec();
        self.basis.iter().for_each(|pivot| strides[pivot.column] = pivot.stride);
        strides
    }

    /// What is left of `offset` once the moves have cleared all that they can, and then their counts.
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
