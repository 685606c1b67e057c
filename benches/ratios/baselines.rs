//! The baselines: what a programmer of ordinary care would write without tables. This file also compiles on
//! its own, as a program that solves the Clocks state in its argument by brute force.

const CLOCK_MOVES: [&str; 9] = ["ABDE", "ABC", "BCEF", "ADG", "BDEFH", "CFI", "DEGH", "GHI", "EFHI"];

/// Tries all 4^9 sets of moves, an odometer step at a time, and keeps the shortest that solves.
pub fn clocks_by_brute_force(state: &[u16]) -> [i32; 9] {
    // Three bits a clock, so that a move is one addition.
    let turns = CLOCK_MOVES.map(|dials| dials.bytes().map(|dial| 1 << (3 * (dial - b'A'))).sum::<u32>());
    let mut clocks: u32 =
        state.iter().enumerate().map(|(dial, &position)| u32::from(position) << (3 * dial)).sum();
    let mut counts = [0; 9];
    let mut best = [4; 9];
    for _ in 0..1 << 18 {
        if clocks == 0 && counts.iter().sum::<i32>() < best.iter().sum() {
            best = counts;
        }
        for (count, turn) in counts.iter_mut().zip(turns) {
            *count = (*count + 1) % 4;
            clocks = (clocks + turn) & 0o333_333_333;
            if *count != 0 {
                break;
            }
        }
    }
    best
}

/// Lights Out's histogram of optimal lengths, by breadth-first search over boards as bits. It keeps each
/// board's last press, which is what a table would need, but writes no file.
pub fn lights_out_by_queue() -> Vec<u64> {
    let near = |one: i32, other: i32| (one / 5 - other / 5).abs() + (one % 5 - other % 5).abs() <= 1;
    let presses: Vec<u32> =
        (0..25).map(|at| (0..25).filter(|&cell| near(at, cell)).map(|cell| 1 << cell).sum()).collect();
    let mut last_press = vec![0u8; 1 << 25];
    let mut queue = vec![0u32];
    let mut histogram = Vec::new();
    last_press[0] = u8::MAX;
    let mut done = 0;
    while done < queue.len() {
        let layer = done..queue.len();
        histogram.push(layer.len() as u64);
        done = layer.end;
        for at in layer {
            let board = queue[at];
            for (number, press) in (1..).zip(&presses) {
                if last_press[(board ^ press) as usize] == 0 {
                    last_press[(board ^ press) as usize] = number;
                    queue.push(board ^ press);
                }
            }
        }
    }
    histogram
}

/// A dial puzzle with no reversible moves: each dial's number of positions, and each move's amounts.
pub struct Plain {
    pub positions: Vec<u32>,
    pub moves: Vec<Vec<u32>>,
}

impl Plain {
    /// The number of states at each distance from all zeros, by breadth-first search.
    pub fn by_queue(&self) -> Vec<u64> {
        let mut is_seen = vec![false; self.positions.iter().product::<u32>() as usize];
        let mut layer = vec![0u32];
        let mut histogram = Vec::new();
        let mut dials = self.positions.clone();
        is_seen[0] = true;
        while !layer.is_empty() {
            histogram.push(layer.len() as u64);
            for mut state in std::mem::take(&mut layer) {
                for (dial, size) in dials.iter_mut().zip(&self.positions).rev() {
                    *dial = state % size;
                    state /= size;
                }
                for turns in &self.moves {
                    let next = dials.iter().zip(turns).zip(&self.positions).fold(
                        0,
                        |number, ((dial, turn), &size)| {
                            number * size + dial + turn - if dial + turn >= size { size } else { 0 }
                        },
                    );
                    if !std::mem::replace(&mut is_seen[next as usize], true) {
                        layer.push(next);
                    }
                }
            }
        }
        histogram
    }
}

#[allow(dead_code, reason = "it is the entry point when this file is compiled on its own")]
fn main() {
    let state: Vec<u16> =
        std::env::args().nth(1).unwrap().bytes().map(|digit| (digit - b'0').into()).collect();
    let moves = (1..)
        .zip(clocks_by_brute_force(&state))
        .flat_map(|(name, count): (u8, i32)| (0..count).map(move |_| name.to_string()));
    println!("{}", moves.collect::<Vec<_>>().join(" "));
}
