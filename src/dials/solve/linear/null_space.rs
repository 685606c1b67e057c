//! The null space: the counts that change no dial, by which a state's solutions differ.

use super::echelon::{Form, Pivot, elimination_work, pivots_of};
use super::modular::{add_multiple, saturating_product, subtract};

/// A null space, with one column for each move or class of moves.
#[derive(Clone, Debug)]
pub struct NullSpace {
    /// The modulus of each column's count.
    pub orders: Vec<u32>,
    /// Quiet patterns in echelon form, which span the null space.
    pub rows: Vec<Pivot>,
}

impl NullSpace {
    /// The number of solutions of any solvable state, saturating at `u64::MAX`.
    pub fn size(&self) -> u64 {
        size_of(&self.rows)
    }

    /// The columns whose counts fix a solution.
    pub fn pivot_columns(&self) -> impl Iterator<Item = usize> + Clone {
        self.rows.iter().map(|pivot| pivot.column)
    }

    /// The null space as these `columns` show it, in their sequence. A column may be left out, or repeated.
    pub fn arranged(&self, columns: &[usize], form: Form) -> Self {
        let orders = selected(&self.orders, columns);
        let rows = self.rows.iter().map(|pivot| selected(&pivot.row, columns));
        Self { rows: pivots_of(&orders, rows, form), orders }
    }

    /// Roughly the work of [`Self::arranged`] for so many `columns`.
    pub fn arranging_work(&self, columns: usize) -> u64 {
        elimination_work(self.rows.len(), columns, &self.orders)
    }

    /// The quiet patterns that play none of these `columns`.
    pub fn without(&self, columns: &[usize]) -> Self {
        let arranged = Vec::from_iter(columns.iter().copied().chain(0..self.orders.len()));
        let mut rows = self.arranged(&arranged, Form::Echelon).rows;
        rows.retain(|pivot| pivot.column >= columns.len());
        for pivot in &mut rows {
            pivot.row.drain(..columns.len());
            pivot.column -= columns.len();
        }
        Self { orders: self.orders.clone(), rows }
    }

    /// Adds a multiple of each of the `rows` to `counts`. The multiples are the digits of `number`, whose
    /// lowest digit is that of the last row.
    #[inline(always)]
    pub fn add_numbered(&self, rows: &[Pivot], mut number: u64, counts: &mut [u32]) {
        for Pivot { column, radix, row, .. } in rows.iter().rev() {
            let times = (number % u64::from(*radix)) as u32;
            add_multiple(&mut counts[*column..], &row[*column..], times, &self.orders[*column..]);
            number /= u64::from(*radix);
        }
    }

    /// Turns a solution into the one that has the `wanted` counts in the pivot columns. There must be one.
    #[inline(always)]
    pub fn move_to(&self, wanted: &[u32], counts: &mut [u32]) {
        for (&Pivot { column, stride, ref row, .. }, &wanted) in self.rows.iter().zip(wanted) {
            let order = self.orders[column];
            let times = (counts[column] + order - wanted) % order / stride;
            subtract(&mut counts[column..], &row[column..], times, &self.orders[column..]);
        }
    }
}

/// The number of different sums of some rows of an echelon form, saturating at `u64::MAX`.
pub fn size_of(rows: &[Pivot]) -> u64 {
    saturating_product(rows.iter().map(|pivot| pivot.radix))
}

/// The `values` of these `columns`, in their sequence.
pub fn selected<T: Copy>(values: &[T], columns: &[usize]) -> Vec<T> {
    columns.iter().map(|&column| values[column]).collect()
}
