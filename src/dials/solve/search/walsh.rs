//! Prices every solution at once by a fast Walsh-Hadamard transform, where no move's order is above 2.
//!
//! The bits of a solution's number `n` say which null rows it adds to solution 0. A move's *pattern* has a
//! bit for each row that plays it, so the move is flipped if `n & pattern` has odd parity. Put what each move
//! saves by not being flipped at its pattern's index: the transform of that array is a *score* for each
//! solution, and the highest score is the cheapest. It is taken a block at a time, in SIMD chosen at run time.

use fearless_simd::{Level, Simd, dispatch, i16x32, i32x16, prelude::*};
use rayon::prelude::*;

use super::{Optimum, Problem};
use crate::dials::solve::linear::classes::NullSpace;
use crate::dials::solve::linear::modular::add;

const MOST_LANES: usize = 32;
/// A block has up to 2^13 scores, so that it fits the first-level cache.
const BLOCK_BITS: usize = 13;
const BLOCKS_PER_TASK: u64 = 1 << 8;
/// Allows 2^32 solutions to each of the two goals that "same" has.
const MOST_ROWS: usize = 33;

pub struct Walsh {
    /// The null rows in reduced echelon form: no other row plays a row's first move. Row 0 is the highest bit
    /// of a solution's number.
    rows: Vec<Vec<u32>>,
    /// For each move, a bit mask of the rows that play it.
    patterns: Vec<u64>,
    /// Whether a score needs more than 16 bits.
    is_wide: bool,
}

/// The integer type of one SIMD lane of scores.
trait Score: Copy + Into<i32> {
    fn of(score: i32) -> Self;
}

impl Score for i16 {
    #[inline(always)]
    fn of(score: i32) -> Self {
        score as Self
    }
}

impl Score for i32 {
    #[inline(always)]
    fn of(score: i32) -> Self {
        score
    }
}

/// The highest score among some solutions, the lowest-numbered solution that has it, and how many have it.
#[derive(Clone, Copy)]
struct Best {
    score: i32,
    first: u64,
    ties: u64,
}

impl Best {
    const NONE: Self = Self { score: i32::MIN, first: 0, ties: 0 };

    /// `later` must cover higher-numbered solutions, so that the lower number wins a tie.
    fn merge(self, later: Self) -> Self {
        match later.score.cmp(&self.score) {
            std::cmp::Ordering::Less => self,
            std::cmp::Ordering::Equal => Self { ties: self.ties + later.ties, ..self },
            std::cmp::Ordering::Greater => later,
        }
    }

    /// Merges in a block of `scores`, which are those of the solutions numbered from `start`.
    #[inline(always)]
    fn merge_block<S: Simd, V: SimdInt<S, Element: Score>>(
        mut self,
        simd: S,
        scores: &[V],
        start: u64,
    ) -> Self {
        let mut highest = scores[0];
        for &vector in scores {
            highest = highest.max(vector);
        }
        let score: i32 = highest.reduce_max().into();
        if score < self.score {
            return self;
        }
        for (at, vector) in scores.iter().enumerate() {
            let lanes = vector.simd_eq(V::splat(simd, Score::of(score))).to_bitmask();
            if lanes != 0 {
                let first = start | (at * V::LEN) as u64 | u64::from(lanes.trailing_zeros());
                self = self.merge(Self { score, first, ties: lanes.count_ones().into() });
            }
        }
        self
    }
}

impl Walsh {
    /// `None` unless every order is at most 2, and there are from 5 null rows (to fill a vector) to `MOST_ROWS`.
    pub fn new(null_space: &NullSpace, max_cost: u64) -> Option<Self> {
        let NullSpace { orders, rows: null_space } = null_space;
        if !(MOST_LANES.ilog2() as usize..=MOST_ROWS).contains(&null_space.len())
            || orders.iter().any(|&order| order > 2)
        {
            return None;
        }
        let mut rows: Vec<Vec<u32>> = null_space.iter().map(|pivot| pivot.row.clone()).collect();
        for (number, pivot) in null_space.iter().enumerate() {
            rows[..number]
                .iter_mut()
                .filter(|row| row[pivot.column] == 1)
                .for_each(|row| add(row, &pivot.row, orders));
        }
        let patterns = (0..orders.len())
            .map(|move_index| rows.iter().fold(0, |pattern, row| pattern << 1 | u64::from(row[move_index])));
        Some(Self { patterns: patterns.collect(), rows, is_wide: max_cost > i16::MAX as u64 })
    }

    fn block_bits(&self) -> usize {
        self.rows.len().min(BLOCK_BITS)
    }

    pub fn work(&self) -> u64 {
        let transform = (1 << self.block_bits()) / if self.is_wide { 2 } else { 4 };
        (self.patterns.len() as u64 + transform) << (self.rows.len() - self.block_bits())
    }

    pub fn search(&self, problem: Problem) -> Optimum {
        self.search_with(Level::new(), problem)
    }

    pub fn search_with(&self, level: Level, problem: Problem) -> Optimum {
        let mut counts = problem.solution.to_vec();
        // Solution 0 plays every row's first move, so that a lower number wins a tie.
        let orders = &problem.null_space.orders;
        for (row, pivot) in self.rows.iter().zip(&problem.null_space.rows) {
            if counts[pivot.column] == 0 {
                add(&mut counts, row, orders);
            }
        }
        let saving = |(move_index, &count): (usize, &u32)| {
            problem.prices.get(move_index, (count + 1) % orders[move_index]) as i32
                - problem.prices.get(move_index, count) as i32
        };
        let savings = Vec::from_iter(counts.iter().enumerate().map(saving));
        let blocks = 1u64 << (self.rows.len() - self.block_bits());
        let task = |task: u64| {
            let blocks = task * BLOCKS_PER_TASK..blocks.min((task + 1) * BLOCKS_PER_TASK);
            match self.is_wide {
                true => dispatch!(level, simd => self.kernel::<_, i32x16<_>>(simd, &savings, blocks)),
                false => dispatch!(level, simd => self.kernel::<_, i16x32<_>>(simd, &savings, blocks)),
            }
        };
        let peak = match blocks.div_ceil(BLOCKS_PER_TASK) {
            1 => task(0),
            tasks => (0..tasks).into_par_iter().map(task).reduce(|| Best::NONE, Best::merge),
        };
        let added = self.rows.iter().rev().enumerate().filter(|(bit, _)| peak.first >> bit & 1 == 1);
        added.for_each(|(_, row)| add(&mut counts, row, orders));
        problem.optimum(&counts, peak.ties.into())
    }

    /// The best solution in these `blocks`. `savings` has how much less each move costs in solution 0 than flipped.
    #[inline(always)]
    fn kernel<S: Simd, V: SimdInt<S, Element: Score>>(
        &self,
        simd: S,
        savings: &[i32],
        blocks: std::ops::Range<u64>,
    ) -> Best {
        let zero = V::splat(simd, Score::of(0));
        // The transform within a vector is looked up: `waves` has the Walsh function of each value of a
        // pattern's low bits, and then their negations.
        let mut waves = [zero; 2 * MOST_LANES];
        for (number, wave) in waves.iter_mut().enumerate() {
            *wave = V::from_fn(simd, |lane| {
                Score::of(1 - 2 * ((number & (lane | V::LEN)).count_ones() % 2) as i32)
            });
        }
        let bits = self.block_bits();
        let mut scores = vec![zero; (1 << bits) / V::LEN];
        let last = scores.len() - 1;
        let mut peak = Best::NONE;
        for block in blocks {
            scores.fill(zero);
            for (&pattern, &saving) in self.patterns.iter().zip(savings) {
                // The bits of a number above the block's are fixed, and only set the wave's sign.
                let is_changed = (pattern >> bits & block).count_ones() as usize % 2;
                let wave = waves[(pattern as usize % V::LEN) | (is_changed * V::LEN)];
                scores[(pattern as usize / V::LEN) & last] += wave * V::splat(simd, Score::of(saving));
            }
            transform(&mut scores);
            peak = peak.merge_block(simd, &scores, block << bits);
        }
        peak
    }
}

/// The transform across vectors, by butterflies.
#[inline(always)]
fn transform<S: Simd, V: SimdInt<S>>(scores: &mut [V]) {
    for level in 0..scores.len().ilog2() {
        for pairs in scores.chunks_exact_mut(2 << level) {
            let (lows, highs) = pairs.split_at_mut(1 << level);
            for (low, high) in lows.iter_mut().zip(highs) {
                (*low, *high) = (*low + *high, *low - *high);
            }
        }
    }
}
