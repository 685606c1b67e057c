//! Requests that are long, or have no end.

use std::collections::HashSet;

use crate::support::Sandbox;

fn distinct(rows: &str) -> usize {
    assert_eq!(rows.lines().collect::<HashSet<_>>().len(), rows.lines().count());
    rows.lines().count()
}

/// Threads and their arenas take address space by the number of cores, so they are fixed too.
#[cfg(target_os = "linux")]
fn in_300_megabytes(line: &str) -> String {
    format!("ulimit -v 300000; MALLOC_ARENA_MAX=1 RAYON_NUM_THREADS=2 {line}")
}

#[test]
fn a_pick_goes_on_while_it_keeps_finding() {
    assert_eq!(distinct(&Sandbox::new().run("puzq pick rubiks-clock --length 10 --count 10").exits(0)), 10);
}

#[test]
fn a_puzzle_too_large_to_list_gives_all_that_a_short_length_has() {
    for (arguments, all) in [
        ("lights-out --grid 6x6 --length 1", 36),
        ("lights-out --grid 6x6 --length 2", 630),
        ("lights-out --grid 6x6 --length 35", 36),
        ("lights-out --grid 6x6 --length 0 --goal same", 2),
        ("arrows --length 2", 136),
        ("arrows --length 2 --reversible", 496),
        ("rubiks-clock --length 1", 330),
    ] {
        let pick = |count: usize| Sandbox::new().run(&format!("puzq pick {arguments} --count {count}"));
        assert_eq!(distinct(&pick(all + 4).says(1, &[&format!("{all} puzzles")])), all, "{arguments}");
        assert_eq!(distinct(&pick(all).exits(0)), all, "{arguments}");
    }
}

#[test]
fn a_length_that_runs_short_names_the_conditions() {
    let line = "puzq pick custom --moves A_B_C_D --goal same --length 2 --unique";
    Sandbox::new().run(line).says(1, &["0 puzzles of 2 moves with a unique answer"]);
}

#[test]
fn an_answer_of_too_many_moves_is_refused_and_spoils_no_table() {
    let sandbox = Sandbox::new();
    let rules = "--moves 1,0_-3199,1 --positions 3200 --goal 3199 --stops";
    sandbox.run(&format!("puzgen build custom {rules}")).exits(0);
    sandbox.run(&format!("puzq stats custom {rules}")).says(4, &["10239999 moves"]);
    let rows = sandbox.feed(&format!("puzq dials custom {rules} --batch - --table-only"), "0 0\n3197 3199\n");
    assert_eq!(rows.exits(4), "limit\n1 1\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_worksheet_need_not_fit_in_memory() {
    let line = "puzq pick clocks --length 10..14 --count 10000 --sheet - | wc -c";
    assert!(
        Sandbox::new().shell(&in_300_megabytes(line)).exits(0).trim().parse::<u64>().unwrap() > 300_000_000
    );
}

/// A solver for a board of a thousand cells takes megabytes, so these would not all fit.
#[cfg(target_os = "linux")]
#[test]
fn a_batch_of_ever_new_sizes_takes_bounded_memory() {
    let sandbox = Sandbox::new();
    sandbox.write("boards", String::from_iter((450..=512).map(|rows| vec!["00"; rows].join("/") + "\n")));
    let line = "puzq dials lights-out --grid auto --batch boards --counts | wc -l";
    assert_eq!(sandbox.shell(&in_300_megabytes(line)).exits(0), "63\n");
}

#[test]
fn a_length_that_no_riddle_can_have_is_told_without_solving_any() {
    for (flags, short) in [
        ("--length 3000", "0 puzzles of 3000 steps"),
        ("--length 5..6 --no-setup", "0 puzzles of 5 steps with no setup"),
        ("--length 2..3 --no-trivial", "0 puzzles of 2 steps with no trivial target"),
    ] {
        Sandbox::new().run(&format!("puzq pick hourglass --max 1000 {flags}")).says(1, &[short]);
    }
}

#[test]
fn a_pick_of_riddles_that_long_finds_nothing_is_refused() {
    let pick = |flags| {
        Sandbox::new().run(&format!("puzq pick hourglass --max 1000 --no-setup --no-trivial {flags}"))
    };
    pick("--length 1300").says(4, &["too rare", "puzgen build hourglass --max 1000"]);
    pick("--target 1").says(4, &["too rare"]);
}

#[test]
fn an_endless_answer_is_invalid_for_its_length() {
    let graded =
        Sandbox::new().feed("puzq clocks 330222212 --check-file - --json", "4 ".repeat(33 << 20)).json(1);
    assert_eq!(graded["detail"], "the answer is past the limit of 64 MiB");
    assert!(graded["answer"].as_str().unwrap().len() < 50);
}

#[test]
fn a_count_that_overflows_is_refused_under_its_true_size() {
    let outcome = Sandbox::new().run("puzq pick clocks --length 1..4294967296 --count 4294967296");
    outcome.says(4, &["a count of 18446744073709551616 "]);
}
