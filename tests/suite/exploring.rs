//! `stats` and `pick`.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use puztab::dials::Definition;
use puztab::hourglass::{Options, Puzzle, Solver};
use puztab::{Control, Source, Tables};

use crate::support::by_length;
use crate::support::dial_rules::histogram;
use crate::support::{Sandbox, dial_table, hourglass_table};

#[test]
fn hourglass_stats_count_ordered_triples_whatever_table_is_there() {
    let mut solver = Solver::new(&Tables::none());
    let triples = (1..=18).flat_map(|a| {
        (1..=18).flat_map(move |b| (1..=18).map(move |target| Puzzle::new(&[a, b], target).unwrap()))
    });
    let expected = histogram(triples.filter_map(|puzzle| {
        Some(solver.solve(&puzzle, &Options::default()).unwrap().plans().first()?.cost().steps)
    }));
    for (max, source) in [(10, Source::Search), (25, Source::Table)] {
        let sandbox = Sandbox::new();
        sandbox.build(&hourglass_table(max, max));
        let stats = Solver::new(&sandbox.tables()).distribution(18).unwrap();
        assert_eq!((&by_length(&stats), stats.source), (&expected, source));
        assert_eq!(stats.hardest, [Puzzle::new(&[1, 1], 18).unwrap()]);
    }
}

#[test]
fn picks_are_distinct_have_their_length_and_follow_the_seed() {
    let bare = Sandbox::new();
    let stocked = Sandbox::new();
    stocked.run("puzgen build clocks merlin hourglass --max 70").exits(0);
    for (subject, query, length) in [
        ("clocks", "clocks", 20),
        ("hourglass", "hourglass", 15),
        ("merlin --goal same", "dials merlin --goal same", 3),
        ("lights-out-2000", "dials lights-out-2000", 18),
        ("lights-out --grid 7x7", "dials lights-out --grid 7x7", 12),
    ] {
        let pick = |sandbox: &Sandbox, seed| {
            sandbox.run(&format!("puzq pick {subject} --length {length} --count 25 --seed {seed}")).exits(0)
        };
        let rows = pick(&bare, 1);
        assert!(rows == pick(&stocked, 1) && rows != pick(&bare, 2), "{subject}");
        assert_eq!(rows.lines().collect::<HashSet<_>>().len(), 25);
        for line in bare.feed(&format!("puzq {query} --batch - --json"), rows).exits(0).lines() {
            let answer: serde_json::Value = serde_json::from_str(line).unwrap();
            assert!(answer["length"] == length || answer["solutions"][0]["steps"] == length, "{line}");
        }
    }
}

#[test]
fn asking_for_more_puzzles_than_there_are_gives_those_that_there_are() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.run("puzq pick clocks --length 27 --count 2").says(1, &["1 puzzle of 27 moves"]),
        "3 0 3 0 1 0 3 0 3\n"
    );
    assert_eq!(sandbox.run("puzq pick clocks --length 28").says(1, &["0 puzzles"]), "");
    assert_eq!(sandbox.run("puzq pick lights-out-2000 --length 0 --count 2").exits(1).lines().count(), 1);
}

/// These are release 1's picks. The last is of a puzzle that has since come within a table's reach.
#[test]
fn a_seed_keeps_its_pick() {
    let sandbox = Sandbox::new();
    sandbox.write("lock.toml", crate::format::fixture_lock().toml());
    for (arguments, picked) in [
        ("clocks --length 6", "001212333"),
        ("lock.toml --length 2", "3110"),
        ("lights-out --length 9", "0101100010110001101111101"),
        ("lights-out --grid 4x4 --goal same --length 4", "1011110010100010"),
        ("clocksync --goal same --length 7", "1001121113031111"),
        ("hourglass --length 8", "11336"),
        ("lights-out --grid 5x6 --length 8", "101111101111011010100111101010"),
    ] {
        assert_eq!(
            sandbox.run(&format!("puzq pick {arguments} --seed 5")).exits(0).replace(' ', ""),
            format!("{picked}\n")
        );
    }
}

#[test]
fn a_watcher_follows_a_survey_and_can_stop_it_or_a_build() {
    let sandbox = Sandbox::new();
    assert!(sandbox.tables().build(&hourglass_table(60, 60), |_| Control::Stop).is_err());
    assert_eq!(sandbox.files("tables"), [".puztab.lock"]);

    let reports = std::sync::Arc::new(AtomicUsize::new(0));
    let counter = reports.clone();
    let mut solver = Solver::new(&sandbox.tables());
    solver.watch(move |_| _ = counter.fetch_add(1, Ordering::Relaxed));
    solver.distribution(20).unwrap();
    assert!(reports.load(Ordering::Relaxed) > 0);
    solver.watch(|_| Control::Stop);
    assert!(solver.distribution(20).is_err());
}

#[test]
fn a_stopped_job_blames_neither_the_table_nor_its_folder() {
    for request in [hourglass_table(60, 60), dial_table(&Definition::built_in("lights-out").unwrap())] {
        let sandbox = Sandbox::new();
        let tables = sandbox.tables();
        let of_build = tables.build(&request, |_| Control::Stop).unwrap_err();
        let of_verify =
            tables.verify(&sandbox.build(&request), Default::default(), |_| Control::Stop).unwrap_err();
        assert_eq!([of_build, of_verify].map(|error| error.to_string()), ["the work was stopped"; 2]);
    }
}
