//! Times dial tables, as whole runs of `puzgen` that end with a synced file.

use std::fs;
use std::path::Path;

use puztab::Tables;
use puztab::dials::{Definition, Solver};

use crate::baselines::{Plain, lights_out_by_queue};
use crate::lookups::scattered;
use crate::timing::{compare, time, time_build};

fn histogram(definition: Definition, tables: &Path) -> Vec<u64> {
    let distribution = Solver::new(&Tables::at(tables).table_only(), definition).distribution().unwrap();
    distribution.counts().map(|count| count.parse().unwrap()).collect()
}

fn compare_threads(title: &str, puzzle: &str, rounds: usize, tables: &Path) {
    let on = |threads: u32| time_build(&format!("{puzzle} --threads {threads}"), tables);
    compare(&format!("{title}, two threads against one"), rounds, || on(2), || on(1));
}

/// A puzzle with a move for each dial alone, and `tangled` more of random amounts. It is saved as `own.toml`.
fn mixed(positions: &[u32], tangled: usize, tables: &Path) -> Plain {
    let dials = positions.len();
    let mut amounts = scattered(1 << 20);
    let units = (0..dials).map(|of| (0..dials).map(|dial| u32::from(of == dial)).collect());
    let tangled =
        (0..tangled).map(|_| positions.iter().map(|size| amounts.next().unwrap() as u32 % size).collect());
    saved(Plain { positions: positions.into(), moves: units.chain(tangled).collect() }, tables)
}

fn saved(plain: Plain, tables: &Path) -> Plain {
    let moves = (1..)
        .zip(&plain.moves)
        .map(|(name, turns)| format!("[[move]]\nname = '{name}'\nturns = {turns:?}\n"));
    let head =
        format!("name = 'own'\ndials = {}\npositions = {:?}\n", plain.positions.len(), plain.positions);
    fs::write(tables.join("own.toml"), head + &String::from_iter(moves)).unwrap();
    plain
}

fn compare_with_queue(title: &str, plain: &Plain, tables: &Path) {
    let mut found = Vec::new();
    let title = format!("{title}, against a queue on one thread");
    compare(&title, 3, || time_build("own.toml", tables), || time(|| found = plain.by_queue()));
    let definition =
        Definition::from_toml(&fs::read_to_string(tables.join("own.toml")).unwrap(), "own.toml").unwrap();
    assert_eq!(histogram(definition, tables), found);
}

pub fn tables(tables: &Path) {
    let mut found = Vec::new();
    let queue = || time(|| found = lights_out_by_queue());
    compare("Lights Out, against a queue on one thread", 7, || time_build("lights-out", tables), queue);
    assert_eq!(histogram(Definition::built_in("lights-out").unwrap(), tables), found);
    compare_threads("Lights Out", "lights-out", 31, tables);
    compare_with_queue(
        "6 million states of mixed dials",
        &mixed(&[12, 12, 12, 6, 6, 6, 4, 4], 4, tables),
        tables,
    );
}

pub fn large_tables(tables: &Path) {
    let near =
        |one: i32, other: i32| u32::from((one / 8 - other / 8).abs() + (one % 8 - other % 8).abs() <= 1);
    let moves = (0..16).map(|press| (0..16).map(|cell| near(press, cell)).collect()).collect();
    compare_with_queue(
        "2x8 lights of three positions",
        &saved(Plain { positions: vec![3; 16], moves }, tables),
        tables,
    );
    mixed(&[12, 12, 12, 12, 6, 6, 6, 6, 4], 4, tables);
    compare_threads("107 million states", "own.toml", 5, tables);
}
