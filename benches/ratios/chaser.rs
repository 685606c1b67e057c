//! The baseline for large boards: Lights Out as a contestant would write it, for one rule and up to 1,023
//! columns. It is compiled as a program of its own, and finds any solution, not the shortest.
//!
//! The method is light chasing: the first row's presses force all the others. Chasing them as unknowns leaves
//! an equation for each cell of the last row, and Gauss-Jordan elimination over GF(2) solves those.

use std::io::{Read, Write};

/// A sum modulo 2, as a bitset: a bit for each of the first row's presses, and in the last bit a constant.
type Sum = [u64; 16];

const CONSTANT: usize = 1023;

fn bit(sum: &Sum, at: usize) -> u8 {
    (sum[at / 64] >> (at % 64) & 1) as u8
}

/// For each cell of the last row, the sum that must be 0.
fn equations(board: &[&[u8]], columns: usize) -> Vec<Sum> {
    let mut above = vec![[0; 16]; columns + 2];
    let mut presses = above.clone();
    (0..columns).for_each(|column| presses[column + 1][column / 64] = 1 << (column % 64));
    for row in board {
        for ((below, near), &light) in above[1..].iter_mut().zip(presses.windows(3)).zip(*row) {
            (0..16).for_each(|word| below[word] ^= near[0][word] ^ near[1][word] ^ near[2][word]);
            below[15] ^= u64::from(light & 1) << 63;
        }
        std::mem::swap(&mut above, &mut presses);
    }
    presses[1..=columns].into()
}

/// The first row's presses that satisfy `equations`, with every free unknown at 0.
fn first_row(mut equations: Vec<Sum>) -> Vec<u8> {
    let mut pivots = Vec::new();
    for column in 0..equations.len() {
        let done = pivots.len();
        let Some(found) = (done..equations.len()).find(|&row| bit(&equations[row], column) == 1) else {
            continue;
        };
        equations.swap(done, found);
        let pivot = std::mem::take(&mut equations[done]);
        for equation in &mut equations {
            let mask = u64::from(bit(equation, column)).wrapping_neg();
            (0..16).for_each(|word| equation[word] ^= pivot[word] & mask);
        }
        equations[done] = pivot;
        pivots.push(column);
    }
    let mut presses = vec![0; equations.len()];
    pivots
        .into_iter()
        .zip(&equations)
        .for_each(|(column, equation)| presses[column] = bit(equation, CONSTANT));
    presses
}

pub fn main() {
    let mut text = Vec::new();
    std::io::stdin().read_to_end(&mut text).unwrap();
    let columns = text.iter().position(|&byte| byte == b'\n').unwrap();
    let board = Vec::from_iter(text.chunks(columns + 1).map(|line| &line[..columns]));
    let mut above = vec![0; columns + 2];
    let mut presses = [vec![0], first_row(equations(&board, columns)), vec![0]].concat();
    let mut out = Vec::with_capacity(2 * text.len());
    for row in board {
        out.extend(presses[1..=columns].iter().flat_map(|press| [b'0' + press, b' ']));
        out.pop();
        out.push(b'\n');
        for column in 0..columns {
            above[column + 1] ^=
                presses[column] ^ presses[column + 1] ^ presses[column + 2] ^ row[column] & 1;
        }
        std::mem::swap(&mut above, &mut presses);
    }
    std::io::stdout().write_all(&out).unwrap();
}
