//! Times lookups through the library, on one thread, in the default tables.

use std::path::Path;
use std::time::Duration;

use puztab::dials::{Definition, State};
use puztab::hourglass::{Options, Puzzle};
use puztab::{Tables, dials, hourglass};

use crate::baselines::clocks_by_brute_force;
use crate::timing::{compare, output, time};

/// Pseudo-random numbers below `bound`, the same on every run, from a linear congruential generator.
pub fn scattered(bound: u64) -> impl Iterator<Item = u64> {
    let seeds = std::iter::successors(Some(1u64), |seed| {
        Some(seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1))
    });
    seeds.map(move |seed| (seed >> 33) % bound)
}

/// The mean time of one answer. The answers must add up to `expected`.
fn each<P>(puzzles: &[P], expected: u64, answer: impl FnMut(&P) -> u64) -> Duration {
    time(|| assert_eq!(puzzles.iter().map(answer).sum::<u64>(), expected)) / puzzles.len() as u32
}

pub fn run(folder: &Path) {
    output("puzgen build", folder);
    let tables = Tables::at(folder).table_only();

    let positions: Vec<u16> = scattered(4).take(9 * 200_000).map(|position| position as u16).collect();
    let states: Vec<State> = positions.chunks(9).map(State::from).collect();
    let mut solver = dials::Solver::new(&tables, Definition::built_in("clocks").unwrap());
    let mut length = |state: &State| solver.solve(state).unwrap().length().unwrap();
    let [all, few] = [&states[..], &states[..200]].map(|states| states.iter().map(&mut length).sum());
    let brute_force = |state: &State| clocks_by_brute_force(state).iter().sum::<i32>() as u64;
    compare(
        "a Clocks state, against trying 4^9 sets of moves",
        7,
        || each(&states, all, &mut length),
        || each(&states[..200], few, brute_force),
    );

    let minutes: Vec<u64> = scattered(60).take(3 * 200_000).map(|minutes| minutes + 1).collect();
    let puzzles: Vec<Puzzle> = minutes.chunks(3).map(|row| Puzzle::new(&row[..2], row[2]).unwrap()).collect();
    let steps_by = |solver: &mut hourglass::Solver, puzzle: &Puzzle| {
        let answer = solver.solve(puzzle, &Options::default()).unwrap();
        answer.plans().first().map_or(0, |plan| plan.cost().steps)
    };
    let mut solver = hourglass::Solver::new(&tables);
    let mut table = |puzzle: &Puzzle| steps_by(&mut solver, puzzle);
    // Each puzzle gets a fresh solver, because one that is reused would make a table in memory.
    let mut spot = |puzzle: &Puzzle| steps_by(&mut hourglass::Solver::new(&Tables::none()), puzzle);
    let steps = puzzles.iter().map(&mut spot).sum();
    compare(
        "an hourglass triple, against solving on the spot",
        7,
        || each(&puzzles, steps, &mut table),
        || each(&puzzles, steps, &mut spot),
    );
}
