//! Boards of Lights Out, and seeded states for them.

use puztab::dials::{Changes, Definition, Grid, State};

pub const PLUS: &[[isize; 2]] = &[[0, 0], [-1, 0], [1, 0], [0, -1], [0, 1]];

pub fn lights(rows: usize, columns: usize, change: impl FnOnce(&mut Changes)) -> Definition {
    let mut changes = Changes::default();
    changes.grid = Some(Grid { rows, columns });
    change(&mut changes);
    Definition::built_in("lights-out").unwrap().changed(&changes).unwrap()
}

pub fn scattered(count: usize, below: i32, seed: u64) -> Vec<i32> {
    let numbers = std::iter::successors(Some(seed), |last| {
        Some(last.wrapping_mul(6364136223846793005).wrapping_add(1))
    });
    numbers.skip(2).take(count).map(|number| (number >> 33) as i32 % below).collect()
}

/// The state that these sums bring to zero.
pub fn undone(sums: Vec<i32>, positions: i32) -> State {
    sums.into_iter().map(|sum| (-sum).rem_euclid(positions) as u16).collect()
}
