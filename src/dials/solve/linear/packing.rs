//! How a row of numbers, each with a modulus, lies in memory. Where all have one modulus they are packed
//! in bits, bytes or pairs of bytes, and a whole vector of them is added at once.

use std::hash::Hash;

use fearless_simd::{Level, dispatch};

use super::modular::subtract;

/// Evaluates `$work` with the densest lanes for a modulus, which is a `u16` below 2^15.
macro_rules! in_lanes {
    ($modulus:expr, $lanes:ident => $work:expr) => {{
        use $crate::dials::solve::linear::packing::{Bits, Words};
        match ($modulus, fearless_simd::Level::new()) {
            (2, _) => {
                let $lanes = Bits;
                $work
            }
            (modulus @ ..128, level) => {
                let $lanes = Words { modulus: modulus as u8, level };
                $work
            }
            (modulus, level) => {
                let $lanes = Words { modulus, level };
                $work
            }
        }
    }};
}
pub(super) use in_lanes;

/// A layout of a row's columns in words, with the arithmetic that elimination needs.
pub trait Packing {
    type Word: Copy + Default + Eq + Hash + Send + Sync;

    fn modulus(&self, column: usize) -> u32;

    fn zeros(&self, columns: usize) -> Vec<Self::Word>;

    fn get(&self, row: &[Self::Word], column: usize) -> u32;

    /// The first column that is not zero, of a row that is zero before `from`.
    fn first_filled(&self, row: &[Self::Word], from: usize) -> Option<usize> {
        row[from..].iter().position(|&word| word != Self::Word::default()).map(|more| from + more)
    }

    /// Gives a value to a column that is zero.
    fn put(&self, row: &mut [Self::Word], column: usize, value: u32);

    fn packed(&self, values: Vec<u32>) -> Vec<Self::Word>;

    fn unpacked(&self, row: &[Self::Word], columns: usize) -> Vec<u32> {
        (0..columns).map(|column| self.get(row, column)).collect()
    }

    /// Takes `times` copies of `row`, which is zero before this column, from `target`.
    fn subtract(&self, target: &mut [Self::Word], row: &[Self::Word], times: u32, column: usize);
}

/// A packing with one modulus for all columns, so that each column can be an independent SIMD lane.
pub trait Lanes: Packing + Copy + Send + Sync {
    /// The words that hold `BLOCK_LANES` lanes, which is how many chases run side by side.
    type Block: AsRef<[Self::Word]> + AsMut<[Self::Word]> + Copy + Send + Sync;

    const BLOCK_LANES: usize;
    const ZEROS: Self::Block;

    /// `from` less `taken` in each lane, under the modulus.
    fn difference(self, from: Self::Word, taken: Self::Word) -> Self::Word;
}

/// The unpacked layout: a `u32` for each column, each with its own modulus.
#[derive(Clone, Debug)]
pub struct Mixed(pub Vec<u32>);

impl Packing for Mixed {
    type Word = u32;

    fn modulus(&self, column: usize) -> u32 {
        self.0[column]
    }

    fn zeros(&self, columns: usize) -> Vec<u32> {
        vec![0; columns]
    }

    fn get(&self, row: &[u32], column: usize) -> u32 {
        row[column]
    }

    fn put(&self, row: &mut [u32], column: usize, value: u32) {
        row[column] = value;
    }

    fn packed(&self, values: Vec<u32>) -> Vec<u32> {
        values
    }

    fn subtract(&self, target: &mut [u32], row: &[u32], times: u32, column: usize) {
        subtract(&mut target[column..], &row[column..], times, &self.0[column..]);
    }
}

/// The layout for modulus 2: 64 columns to a word.
#[derive(Clone, Copy)]
pub struct Bits;

/// Each bit of half a word. With these in place of shifts, packing and unpacking vectorise on every CPU.
const BIT_MASKS: [u32; 32] = {
    let mut masks = [1; 32];
    let mut bit = 1;
    while bit < 32 {
        masks[bit] <<= bit;
        bit += 1;
    }
    masks
};

impl Packing for Bits {
    type Word = u64;

    fn modulus(&self, _: usize) -> u32 {
        2
    }

    fn zeros(&self, columns: usize) -> Vec<u64> {
        vec![0; columns.div_ceil(64)]
    }

    fn get(&self, row: &[u64], column: usize) -> u32 {
        (row[column / 64] >> (column % 64) & 1) as u32
    }

    fn first_filled(&self, row: &[u64], from: usize) -> Option<usize> {
        (from / 64..row.len())
            .find(|&word| row[word] != 0)
            .map(|word| 64 * word + row[word].trailing_zeros() as usize)
    }

    fn put(&self, row: &mut [u64], column: usize, value: u32) {
        row[column / 64] |= u64::from(value) << (column % 64);
    }

    fn packed(&self, values: Vec<u32>) -> Vec<u64> {
        let half = |values: &[u32]| {
            values.iter().zip(BIT_MASKS).fold(0, |half, (value, mask)| half | value.wrapping_neg() & mask)
        };
        values
            .chunks(64)
            .map(|values| {
                values.chunks(32).rev().fold(0, |word, values| word << 32 | u64::from(half(values)))
            })
            .collect()
    }

    fn unpacked(&self, row: &[u64], columns: usize) -> Vec<u32> {
        let mut values = Vec::with_capacity(64 * row.len());
        for half in row.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]) {
            values.extend(BIT_MASKS.map(|mask| u32::from(half & mask != 0)));
        }
        values.truncate(columns);
        values
    }

    fn subtract(&self, target: &mut [u64], row: &[u64], times: u32, column: usize) {
        if times % 2 == 1 {
            target[column / 64..]
                .iter_mut()
                .zip(&row[column / 64..])
                .for_each(|(word, taken)| *word ^= taken);
        }
    }
}

impl Lanes for Bits {
    type Block = [u64; 8];

    const BLOCK_LANES: usize = 512;
    const ZEROS: Self::Block = [0; 8];

    #[inline(always)]
    fn difference(self, from: u64, taken: u64) -> u64 {
        from ^ taken
    }
}

/// An integer type that holds exactly one lane.
pub trait Word: Copy + Default + Ord + Hash + Send + Sync + Into<u16> {
    const ZERO: Self;

    fn truncated(value: u16) -> Self;

    fn difference(self, taken: Self, modulus: Self) -> Self;
}

macro_rules! word {
    ($integer:ty) => {
        impl Word for $integer {
            const ZERO: Self = 0;

            #[inline(always)]
            fn truncated(value: u16) -> Self {
                value as Self
            }

            #[inline(always)]
            fn difference(self, taken: Self, modulus: Self) -> Self {
                let difference = self.wrapping_sub(taken);
                difference.min(difference.wrapping_add(modulus))
            }
        }
    };
}

word!(u8);
word!(u16);

/// The layout with a word for each column, for one modulus that leaves the word's highest bit clear.
#[derive(Clone, Copy)]
pub struct Words<W> {
    pub modulus: W,
    pub level: Level,
}

impl<W: Word> Packing for Words<W> {
    type Word = W;

    fn modulus(&self, _: usize) -> u32 {
        self.modulus.into().into()
    }

    fn zeros(&self, columns: usize) -> Vec<W> {
        vec![W::ZERO; columns]
    }

    fn get(&self, row: &[W], column: usize) -> u32 {
        row[column].into().into()
    }

    fn put(&self, row: &mut [W], column: usize, value: u32) {
        row[column] = W::truncated(value as u16);
    }

    fn packed(&self, values: Vec<u32>) -> Vec<W> {
        values.iter().map(|&value| W::truncated(value as u16)).collect()
    }

    fn subtract(&self, target: &mut [W], row: &[W], times: u32, column: usize) {
        let words = *self;
        let modulus: u16 = words.modulus.into();
        let times = (times % u32::from(modulus)) as u16;
        let pairs = target[column..].iter_mut().zip(&row[column..]);
        // Shoup's multiplication: the high half of `part * scaled` is the quotient by the modulus, or 1 short.
        let scaled = ((u32::from(times) << 16) / u32::from(modulus)) as u16;
        let product = |part: u16| {
            let quotient = ((u32::from(part) * u32::from(scaled)) >> 16) as u16;
            let product = part.wrapping_mul(times).wrapping_sub(quotient.wrapping_mul(modulus));
            W::truncated(product.min(product.wrapping_sub(modulus)))
        };
        // Taking or adding one copy needs no product, which spares 996x996 modulo 3 a quarter of its time.
        dispatch!(words.level, _simd => match times {
            0 => {}
            1 => pairs.for_each(|(word, &part)| *word = words.difference(*word, part)),
            _ if times + 1 == modulus => {
                pairs.for_each(|(word, &part)| *word = words.difference(*word, words.difference(W::ZERO, part)));
            }
            _ => pairs.for_each(|(word, &part)| *word = words.difference(*word, product(part.into()))),
        });
    }
}

impl<W: Word> Lanes for Words<W> {
    type Block = [W; 256];

    const BLOCK_LANES: usize = 256;
    const ZEROS: Self::Block = [W::ZERO; 256];

    #[inline(always)]
    fn difference(self, from: W, taken: W) -> W {
        from.difference(taken, self.modulus)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::dials::plain::seeded;

    proptest! {
        #![proptest_config(seeded(600))]

        #[test]
        fn words_are_multiplied_alike_on_every_instruction_set(modulus in 2..=10_000u16, times in 0..=10_000u32, values in prop::collection::vec(any::<[u16; 2]>(), 70)) {
            let [from, taken] = [0, 1].map(|side| Vec::from_iter(values.iter().map(|pair| pair[side] % modulus)));
            let plainly = |(&from, &taken): (&u16, &u16)| (i64::from(from) - i64::from(taken) * i64::from(times)).rem_euclid(modulus.into()) as u16;
            for level in crate::levels() {
                let mut target = from.clone();
                Words { modulus, level }.subtract(&mut target, &taken, times, 0);
                prop_assert_eq!(target, Vec::from_iter(from.iter().zip(&taken).map(plainly)));
            }
        }
    }
}
