//! Gaussian elimination where each column has its own modulus, which need not be prime. Rows are added one at
//! a time, and their span is kept in Howell form, except that entries above a pivot are reduced only at the end, if at all.
//!
//! Each column holds at most one pivot row, which is zero before that column. Every sum of the rows that is
//! zero before a column is a sum of the pivots from that column on (the Howell property).

use super::packing::{Mixed, Packing, in_lanes};
use crate::dials::rules::uniform;

/// Rows with fewer columns than this are not worth packing.
const FEWEST_PACKED: usize = 64;

/// How far elimination goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Until each row begins in a column of its own.
    Echelon,
    /// Until, too, the rows above each pivot are as small as they can be in its column.
    Reduced,
}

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

/// The echelon form of some `rows`, whose columns have these `moduli`.
pub fn pivots_of(moduli: &[u32], rows: impl Iterator<Item = Vec<u32>>, form: Form) -> Vec<Pivot> {
    let columns = moduli.len();
    match uniform(moduli) {
        Some(modulus @ 2..0x8000) if columns >= FEWEST_PACKED => {
            in_lanes!(modulus as u16, lanes => Echelon::packed(columns, lanes).finish(rows, form))
        }
        _ => Echelon::new(moduli.into()).finish(rows, form),
    }
}

/// Roughly the most work of [`pivots_of`] on so many `rows` and `columns`, whose moduli are among the `moduli`.
pub fn elimination_work(rows: usize, columns: usize, moduli: &[u32]) -> u64 {
    // How many entries one unit of work eliminates.
    let lanes = match uniform(moduli) {
        Some(2) => 256,
        Some(_) => 8,
        None => 1,
    };
    (rows as u64 * (columns as u64 + 64)).saturating_mul(4 + rows as u64 / lanes)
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
    fn packed(columns: usize, packing: P) -> Self {
        Self { rows: vec![Vec::new(); columns], packing }
    }

    /// Adds all the `rows`, and gives the pivots in this `form`.
    fn finish(mut self, rows: impl Iterator<Item = Vec<u32>>, form: Form) -> Vec<Pivot> {
        for values in rows {
            self.insert(self.packing.packed(values));
        }
        if form == Form::Reduced {
            let mut pivots =
                Vec::from_iter(self.rows.iter_mut().enumerate().filter(|(_, row)| !row.is_empty()));
            for number in 0..pivots.len() {
                let (above, from_here) = pivots.split_at_mut(number);
                let (column, ref pivot) = from_here[0];
                let stride = self.packing.get(pivot, column);
                for (_, row) in above {
                    let times = self.packing.get(row, column) / stride;
                    self.packing.subtract(row, pivot, times, column);
                }
            }
        }
        self.into_pivots()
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
            let row = packing.unpacked(&packed, columns);
            Pivot { column, stride: row[column], radix: packing.modulus(column) / row[column], row }
        };
        rows.into_iter().enumerate().filter(|(_, row)| !row.is_empty()).map(unpacked).collect()
    }
}
