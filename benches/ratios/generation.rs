//! Times building hourglass tables, as whole runs of `puzgen` that end with a synced file.

use std::fs;
use std::path::Path;

use puztab::Tables;
use puztab::hourglass::{Options, Puzzle, Solver};

use crate::plain_sweep;
use crate::timing::{command, compare, scaled, time, time_build, time_process};

fn coprime_pairs(max: usize) -> impl Iterator<Item = [usize; 2]> {
    (1..=max).flat_map(|y| (1..=y).map(move |x| [x, y])).filter(|&[x, y]| num_integer::gcd(x, y) == 1)
}

fn print_size(tables: &Path, max: u64) {
    let bytes = fs::metadata(tables.join("hourglass.puztab")).unwrap().len() as f64;
    println!("  --max {max}: {:.1} MB, {:.2} bytes a triple", bytes / 1e6, bytes / max.pow(3) as f64);
}

pub fn hourglass(tables: &Path) {
    let max = scaled(240);
    let build = |more: &str| time_build(&format!("hourglass --max {max}{more}"), tables);
    let mut plain_steps = 0;
    let plain = || {
        let fronts = coprime_pairs(max).flat_map(|[x, y]| plain_sweep::fronts(x, y, max));
        time(|| plain_steps = fronts.flatten().map(|cost| u64::from(cost.steps)).sum())
    };
    compare("--max 240, against the plain sweep (no plans, no file)", 7, || build(""), plain);
    compare("--max 240, two threads against one", 31, || build(" --threads 2"), || build(" --threads 1"));
    print_size(tables, max as u64);

    let mut solver = Solver::new(&Tables::at(tables).table_only());
    let mut all = Options::default();
    all.all = true;
    let puzzles = coprime_pairs(max).flat_map(|pair| {
        (1..=max as u64).map(move |target| Puzzle::new(&pair.map(|glass| glass as u64), target).unwrap())
    });
    let steps = puzzles.map(|puzzle| {
        solver.solve(&puzzle, &all).unwrap().plans().iter().map(|plan| plan.cost().steps).sum::<u64>()
    });
    assert_eq!(steps.sum::<u64>(), plain_steps);
}

pub fn large(tables: &Path) {
    let small = tempfile::tempdir_in(tables).unwrap();
    let build = |max: u64, tables| time_build(&format!("hourglass --max {max}"), tables);
    compare(
        "--max 600 against --max 240 (15.6x the triples)",
        3,
        || build(600, tables),
        || build(240, small.path()),
    );
    print_size(tables, 600);
    let query = |tables| time_process(&mut command("puzq hourglass 13 11 27 --table-only", tables));
    compare("a query on --max 600 against one on --max 240", 1001, || query(tables), || query(small.path()));
}
