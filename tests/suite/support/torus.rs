//! Lights Out on a 20x20 torus, by a walk over all 2^32 solutions of a board.

use rayon::prelude::*;

const SIDE: usize = 20;
const ROW: u32 = (1 << SIDE) - 1;

/// A bit for each cell, three rows to a word.
type Presses = [u64; 7];

fn packed(rows: &[u32]) -> Presses {
    std::array::from_fn(|word| {
        rows[3 * word..SIDE.min(3 * word + 3)].iter().fold(0, |bits, &row| bits << SIDE | u64::from(row))
    })
}

fn sum(left: Presses, right: Presses) -> Presses {
    std::array::from_fn(|word| left[word] ^ right[word])
}

/// Two rows of presses decide each next one, if no light is to change.
fn chased(first_two: u64) -> Vec<u32> {
    let mut rows = vec![first_two as u32 & ROW, (first_two >> SIDE) as u32];
    for above in 0..SIDE {
        let row = rows[above + 1];
        let beside = (row << 1 | row >> (SIDE - 1)) ^ (row >> 1 | row << (SIDE - 1));
        rows.push((rows[above] ^ row ^ beside) & ROW);
    }
    rows
}

/// Independent sets of presses that change nothing: those whose chase comes round to where it began.
fn quiet_patterns() -> Vec<Presses> {
    let mut quiet = Vec::new();
    let mut pivots: Vec<(u64, u64)> = Vec::new();
    for mut start in (0..2 * SIDE).map(|cell| 1 << cell) {
        let rows = chased(start);
        let mut mismatch = start ^ (u64::from(rows[SIDE]) | u64::from(rows[SIDE + 1]) << SIDE);
        for &(other_mismatch, other_start) in &pivots {
            if mismatch ^ other_mismatch < mismatch {
                mismatch ^= other_mismatch;
                start ^= other_start;
            }
        }
        if mismatch == 0 { quiet.push(packed(&chased(start))) } else { pivots.push((mismatch, start)) }
    }
    quiet
}

fn all_sums(start: Presses, patterns: &[Presses]) -> Vec<Presses> {
    patterns
        .iter()
        .fold(vec![start], |sums, &pattern| sums.iter().flat_map(|&one| [one, sum(one, pattern)]).collect())
}

/// The fewest presses that do what these do.
pub fn fewest_presses(presses: &[i32]) -> i32 {
    let rows = Vec::from_iter(
        presses.chunks(SIDE).map(|row| row.iter().fold(0, |bits, &press| bits << 1 | press as u32)),
    );
    let quiet = quiet_patterns();
    assert_eq!(quiet.len(), 32);
    let inner = all_sums([0; 7], &quiet[..10]);
    let middle = all_sums([0; 7], &quiet[10..21]);
    let least_from = |&outer: &Presses| {
        // Without the CPU's own count of bits, the walk takes several times as long.
        fearless_simd::dispatch!(fearless_simd::Level::new(), _simd => {
            let mut least = u32::MAX;
            for &middle in &middle {
                let start = sum(outer, middle);
                for inner in &inner {
                    let mut count = 0;
                    for word in 0..7 {
                        count += (start[word] ^ inner[word]).count_ones();
                    }
                    least = least.min(count);
                }
            }
            least
        })
    };
    all_sums(packed(&rows), &quiet[21..]).par_iter().map(least_from).min().unwrap() as i32
}
