//! The group that the moves generate, in echelon (Howell) form.
//!
//! Each move is a row: its turns, then a count of 1 for itself. Eliminating column by column,
//! each under its own modulus, leaves two kinds of row. Those that begin at a dial decide
//! solvability and give one solution. Those that begin at a count turn no dial: they span the
//! kernel, by which any two solutions differ.

use super::product::Product;
use super::rules::Rules;

/// A row of the echelon form.
#[derive(Clone, Debug)]
pub struct Pivot {
    /// The first column that the row changes.
    pub column: usize,
    /// The row's entry there. It divides the column's modulus.
    pub stride: u32,
    /// How many values the column can take once the columns before it are fixed.
    pub radix: u32,
    pub row: Vec<u32>,
}

#[derive(Clone, Debug)]
pub struct Group {
    dials: usize,
    /// The dials' positions, then the moves' orders.
    moduli: Vec<u32>,
    basis: Vec<Pivot>,
    kernel: Vec<Pivot>,
}

/// Adds `row` to `target` under each column's modulus.
#[inline]
pub fn add(target: &mut [u32], row: &[u32], moduli: &[u32]) {
    for ((value, &addend), &modulus) in target.iter_mut().zip(row).zip(moduli) {
        // Moduli are far below 2^31, and signed comparison is what every CPU has in vectors.
        let over = (*value + addend) as i32 - modulus as i32;
        *value = if over < 0 { over + modulus as i32 } else { over } as u32;
    }
}

/// Takes `times` copies of `row` from `target`.
fn subtract(target: &mut [u32], row: &[u32], times: u32, moduli: &[u32]) {
    let columns = target.iter_mut().zip(row).zip(moduli);
    match times {
        0 => {}
        1 => columns.for_each(|((value, &part), &modulus)| {
            *value = *value + if *value < part { modulus } else { 0 } - part
        }),
        _ => columns.filter(|((_, part), _)| **part != 0).for_each(|((value, &part), &modulus)| {
            *value = ((u64::from(*value) + u64::from(modulus - part) * u64::from(times)) % u64::from(modulus))
                as u32;
        }),
    }
}

impl Group {
    pub fn new(rules: &Rules) -> Self {
        let dials = rules.positions.len();
        let moduli: Vec<u32> =
            rules.positions.iter().map(|&positions| positions.into()).chain(rules.orders()).collect();
        let row_of = |(number, turns): (usize, &Vec<u16>)| {
            let mut row = vec![0; moduli.len()];
            row.iter_mut().zip(turns).for_each(|(entry, &turn)| *entry = turn.into());
            row[dials + number] = 1 % moduli[dials + number];
            row
        };
        let mut rows: Vec<Vec<u32>> = rules.turns.iter().enumerate().map(row_of).collect();

        let mut pivots = Vec::with_capacity(rows.len());
        for (column, &modulus) in moduli.iter().enumerate() {
            if rows.iter().all(|row| row[column] == 0) {
                continue;
            }
            // Euclid's algorithm on whole rows, from the row that turns this column full circle.
            let mut pivot = vec![0; moduli.len()];
            pivot[column] = modulus;
            for row in &mut rows {
                while row[column] != 0 {
                    let times = row[column] / pivot[column];
                    row[column] %= pivot[column];
                    subtract(&mut row[column + 1..], &pivot[column + 1..], times, &moduli[column + 1..]);
                    if row[column] != 0 {
                        std::mem::swap(row, &mut pivot);
                    }
                }
            }
            pivots.push(Pivot { column, stride: pivot[column], radix: modulus / pivot[column], row: pivot });
        }
        let kernel = pivots.split_off(pivots.partition_point(|pivot| pivot.column < dials));
        Self { dials, moduli, basis: pivots, kernel }
    }

    /// The rows that begin at a dial.
    pub fn basis(&self) -> &[Pivot] {
        &self.basis
    }

    /// The rows that turn no dial.
    pub fn kernel(&self) -> &[Pivot] {
        &self.kernel
    }

    pub fn dials(&self) -> usize {
        self.dials
    }

    pub fn orders(&self) -> &[u32] {
        &self.moduli[self.dials..]
    }

    /// The number of states that can reach any one goal.
    pub fn size(&self) -> Product {
        self.basis().iter().map(|pivot| pivot.radix).collect()
    }

    /// The number of solutions of any solvable state.
    pub fn kernel_size(&self) -> Product {
        self.kernel().iter().map(|pivot| pivot.radix).collect()
    }

    /// The number of all states for each one that can reach a given goal.
    pub fn cosets(&self) -> Product {
        let mut strides = self.moduli[..self.dials].to_vec();
        self.basis().iter().for_each(|pivot| strides[pivot.column] = pivot.stride);
        strides.into_iter().collect()
    }

    /// Counts of moves, each below its order, that bring `offset` to zero, if any do.
    pub fn solve(&self, offset: &[u16]) -> Option<Vec<u32>> {
        let mut rest = vec![0; self.moduli.len()];
        rest.iter_mut().zip(offset).for_each(|(entry, &value)| *entry = value.into());
        for &Pivot { column, stride, ref row, .. } in self.basis() {
            let times = rest[column] / stride;
            subtract(&mut rest[column..], &row[column..], times, &self.moduli[column..]);
        }
        rest[..self.dials].iter().all(|&value| value == 0).then(|| rest.split_off(self.dials))
    }
}
