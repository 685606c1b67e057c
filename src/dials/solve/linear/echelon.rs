//! Gaussian elimination where each column has its own modulus, which need not be prime. Rows are added one at
//! a time, and their span is kept in Howell form, except that entries above a pivot are not reduced.
//!
//! Each column holds at most one pivot row, which is zero before that column. Every sum of the rows that is
//! zero before a column is a sum of the pivots from that column on (the Howell property).

use super::packing::{Mixed, Packing};

/// A row of the echelon form.
#[derive(Clone, Debug)]
pub struct Pivot {
    /// The first column that the row changes.
    pub column: usize,
    /// The row's entry in `column`, which divides that column's modulus.
    pub stride: u32,
    /// How many values the column can take once the columns before it are fixed.
    pub radix: u32,
    pub row: Vec<u32>,
}

#[derive(Clone)]
pub struct Echelon<P: Packing = Mixed> {
    packing: P,
    /// For each column, its pivot row, which is empty if it has none.
    rows: Vec<Vec<P::Word>>,
}

/// For each pivot, how many values its column can take. Their product is the size of the pivots' span.
pub fn radices(pivots: &[Pivot]) -> Vec<u32> {
    pivots.iter().map(|pivot| pivot.radix).collect()
}

impl Echelon {
    pub fn new(moduli: Vec<u32>) -> Self {
        Self::packed(moduli.len(), Mixed(moduli))
    }

    /// Clears as many of a row's leading columns as the span can, and returns the first that is still not zero.
    pub fn reduce(&self, row: &mut [u32]) -> Option<usize> {
        (0..row.len()).find(|&column| {
            if let Some(stride) = self.rows[column].get(column).filter(|_| row[column] != 0) {
                self.packing.subtract(row, &self.rows[column], row[column] / stride, column);
            }
            row[column] != 0
        })
    }
}

impl<P: Packing> Echelon<P> {
    pub fn packed(columns: usize, packing: P) -> Self {
        Self { rows: vec![Vec::new(); columns], packing }
    }

    /// Adds the row that has these values, from column 0 on.
    pub fn insert_values(&mut self, values: impl Iterator<Item = u32>) {
        let mut row = self.packing.zeros(self.rows.len());
        values.enumerate().for_each(|(column, value)| self.packing.put(&mut row, column, value));
        self.insert(row);
    }

    /// Adds a row to the span, and returns the factor by which the span has grown.
    pub fn insert(&mut self, mut row: Vec<P::Word>) -> u64 {
        let packing = &self.packing;
        let mut growth = 1u64;
        let mut cleared = 0;
        while let Some(column) = packing.first_filled(&row, cleared) {
            cleared = column;
            let pivot = &mut self.rows[column];
            let mut entry = packing.get(&row, column);
            // A missing pivot acts as a row of zeros whose entry here is the modulus.
            let old_stride =
                if pivot.is_empty() { packing.modulus(column) } else { packing.get(pivot, column) };
            pivot.resize(row.len(), P::Word::default());
            // Euclid's algorithm, on whole rows.
            let mut stride = old_stride;
            while entry != 0 {
                packing.subtract(&mut row, pivot, entry / stride, column);
                entry %= stride;
                if entry != 0 {
                    std::mem::swap(&mut row, pivot);
                    std::mem::swap(&mut entry, &mut stride);
                }
            }
            growth = growth.saturating_mul((old_stride / stride).into());
        }
        growth
    }

    pub fn into_pivots(self) -> Vec<Pivot> {
        let Self { packing, rows } = self;
        let columns = rows.len();
        let unpacked = |(column, packed): (usize, Vec<P::Word>)| {
            let mut row = vec![0; columns];
            (column..).zip(&mut row[column..]).for_each(|(at, value)| *value = packing.get(&packed, at));
            Pivot { column, stride: row[column], radix: packing.modulus(column) / row[column], row }
        };
        rows.into_iter().enumerate().filter(|(_, row)| !row.is_empty()).map(unpacked).collect()
    }
}
