//! Boards of more than 1,024 cells.

use std::cmp::Reverse;

use puztab::dials::Solver;
use puztab::text::joined;
use puztab::{ErrorKind, Tables};
use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::support::chaser::{pressed, solutions};
use crate::support::lights::{PLUS, lights, scattered, undone};

fn transposed<T: Copy>(cells: &[T], columns: usize) -> Vec<T> {
    (0..columns).flat_map(|column| cells.iter().skip(column).step_by(columns).copied()).collect()
}

fn in_rows(cells: &[u16], columns: usize, between: &str) -> String {
    joined(cells.chunks(columns).map(|row| joined(row, "")), between)
}

#[test]
fn long_boards_have_the_plain_chasers_best_answer_and_ties() {
    let mut with_choices = 0;
    for (rows, columns, positions) in [
        (199, 8, 2),
        (139, 8, 2),
        (359, 9, 2),
        (1025, 1, 2),
        (1103, 1, 3),
        (233, 5, 3),
        (299, 4, 4),
        (599, 2, 6),
    ] {
        let counts = scattered(rows * columns, positions, rows as u64);
        let state = undone(pressed(&counts, columns, PLUS, false), positions);
        let tall = solutions(&state, columns, positions);
        let wide = Vec::from_iter(tall.iter().map(|counts| transposed(counts, columns)));
        with_choices += usize::from(tall.len() > 1);
        for ([rows, columns], state, all) in [
            ([rows, columns], state.clone(), tall),
            ([columns, rows], transposed(&state, columns)[..].into(), wide),
        ] {
            let length = |counts: &Vec<i32>| counts.iter().sum::<i32>();
            let best = all.iter().min_by_key(|counts| (length(counts), Reverse(*counts))).unwrap();
            let board = lights(rows, columns, |changes| changes.positions = Some(vec![positions as u64]));
            let mut solver = Solver::new(&Tables::none(), board);
            assert!(solver.solve(&state).unwrap().counts() == Some(best), "{rows}x{columns}");
            let ties = all.iter().filter(|counts| length(counts) == length(best)).count();
            assert_eq!(solver.explain(Some(&state)).unwrap().optimal_answers, Some(ties as u128));
        }
    }
    assert!(with_choices >= 5, "{with_choices}");
}

#[test]
fn other_patterns_and_rules_reach_the_goal_in_no_more_than_the_scramble() {
    let block = Vec::from_iter((0..9).map(|at| [at / 3 - 1, at % 3 - 1]));
    let cases = [
        ("###/###/###", &block[..], [40, 41], 2, false),
        ("###/###/###", &block, [90, 121], 4, false),
        (".#./###/.#.", PLUS, [101, 103], 2, true),
        (".#./###/.#.", PLUS, [3, 700], 7, true),
        (".#./###/.#.", PLUS, [300, 300], 3, false),
        (".#./###/.#.", PLUS, [299, 299], 2, false),
        ("..#/.../...", &[[-1, 1]], [3, 400], 2, false),
        ("#../.#./...", &[[-1, -1], [0, 0]], [50, 50], 9973, false),
    ];
    for (press, reach, [rows, columns], positions, wraps) in cases {
        for (reversible, any_amount) in [(true, false), (false, true)] {
            let board = lights(rows, columns, |changes| {
                (changes.press, changes.positions) = (Some(press.into()), Some(vec![positions as u64]));
                (changes.wrap, changes.reversible, changes.any_amount) = (wraps, reversible, any_amount);
            });
            let scramble = scattered(rows * columns, positions, 5);
            let state = undone(pressed(&scramble, columns, reach, wraps), positions);
            let answer = Solver::new(&Tables::none(), board).solve(&state);
            let answer = answer.unwrap_or_else(|error| panic!("{press} on {rows}x{columns}: {error}"));
            assert!(
                undone(pressed(answer.counts().unwrap(), columns, reach, wraps), positions) == state,
                "{press}"
            );
            let price =
                |&count: &i32| if any_amount { count.min(1) } else { count.min(positions - count) } as u64;
            assert!(answer.length().unwrap() <= scramble.iter().map(price).sum(), "{press}");
        }
    }
}

#[test]
fn a_board_with_holes_is_solved_or_proved_impossible() {
    let sandbox = Sandbox::new();
    let mut has_cell = Vec::from_iter(scattered(60 * 60, 30, 1).iter().map(|&roll| roll > 0));
    // Two cells by themselves always turn together.
    [2, 60, 61].into_iter().for_each(|cell| has_cell[cell] = false);
    let drawing = joined(
        has_cell
            .chunks(60)
            .map(|row| String::from_iter(row.iter().map(|&is_cell| if is_cell { '#' } else { '.' }))),
        "/",
    );
    let on_cells = |values: Vec<i32>| {
        Vec::from_iter(values.into_iter().zip(&has_cell).filter(|cell| *cell.1).map(|cell| cell.0))
    };
    let on_grid = |list: &Value| {
        let mut values = list.as_array().unwrap().iter().map(|value| value.as_i64().unwrap() as i32);
        Vec::from_iter(has_cell.iter().map(|&is_cell| if is_cell { values.next().unwrap() } else { 0 }))
    };
    let mut statuses = Vec::new();
    for seed in 0..8 {
        let random = on_cells(scattered(60 * 60, 3, seed));
        let scrambled = on_cells(pressed(&on_grid(&json!(random)), 60, PLUS, false));
        let state = if seed % 2 == 0 { random } else { scrambled.iter().map(|sum| sum % 3).collect() };
        let outcome = sandbox.feed(
            &format!("puzq dials lights-out --positions 3 --board {drawing} --json"),
            joined(&state, ""),
        );
        let reply: Value = serde_json::from_str(&outcome.stdout).unwrap();
        let turned = |list| on_cells(pressed(&on_grid(list), 60, PLUS, false)).into_iter();
        if outcome.code == 0 {
            assert!(turned(&reply["counts"]).zip(&state).all(|(turned, start)| (turned + start) % 3 == 0));
        } else {
            let weights = &reply["witness"]["weights"];
            let sum: i32 =
                on_cells(on_grid(weights)).iter().zip(&state).map(|(weight, value)| weight * value).sum();
            assert!(
                turned(weights).all(|change| change % 3 == 0)
                    && sum % 3 != 0
                    && reply["witness"]["modulus"] == 3
            );
        }
        statuses.push(outcome.code);
    }
    assert!(statuses.contains(&0) && statuses.contains(&1), "{statuses:?}");
}

/// OEIS A159257, from n = 1 to 80: the terms that are not 0.
#[test]
fn square_boards_have_the_published_numbers_of_quiet_patterns() {
    let published = [
        (4, 4),
        (5, 2),
        (9, 8),
        (11, 6),
        (14, 4),
        (16, 8),
        (17, 2),
        (19, 16),
        (23, 14),
        (24, 4),
        (29, 10),
        (30, 20),
        (32, 20),
        (33, 16),
        (34, 4),
        (35, 6),
        (39, 32),
        (41, 2),
        (44, 4),
        (47, 30),
        (49, 8),
        (50, 8),
        (53, 2),
        (54, 4),
        (59, 22),
        (61, 40),
        (62, 24),
        (64, 28),
        (65, 42),
        (67, 32),
        (69, 8),
        (71, 14),
        (74, 4),
        (77, 2),
        (79, 64),
    ];
    for side in 1..=80 {
        let quiet =
            Solver::new(&Tables::none(), lights(side, side, |_| {})).explain(None).unwrap().quiet.unwrap();
        assert_eq!(
            quiet.len(),
            published.iter().find(|term| term.0 == side).map_or(0, |term| term.1),
            "{side}"
        );
        assert!(quiet.iter().all(|counts| pressed(counts, side, PLUS, false).iter().all(|sum| sum % 2 == 0)));
    }
}

#[test]
fn every_form_of_a_large_board_is_read_written_and_graded() {
    let sandbox = Sandbox::new();
    let counts = scattered(40 * 42, 2, 3);
    let state = undone(pressed(&counts, 42, PLUS, false), 2);
    let query = "puzq dials lights-out --grid 40x42";
    let board = in_rows(&state, 42, "\n");
    let wanted = joined(counts.chunks(42).map(|row| joined(row, " ")), "\n") + "\n";
    let rows = json!(state.chunks(42).collect::<Vec<_>>()).to_string();
    for (flags, text) in [
        ("", board.clone()),
        ("", rows),
        ("", joined(state.iter(), " ")),
        (" --symbols .#", board.replace('0', ".").replace('1', "#")),
    ] {
        assert_eq!(sandbox.feed(&format!("{query} --counts{flags}"), text).exits(0), wanted);
    }
    assert_eq!(sandbox.feed("puzq dials lights-out --grid auto --counts", &board).exits(0), wanted);

    let moves = sandbox.feed(query, &board).exits(0);
    let two = sandbox.feed(&format!("{query} --batch -"), format!("2\n{board}\n\n{board}\n")).exits(0);
    assert_eq!(two, moves.repeat(2));
    for (attempt, flags, verdict) in [
        (&*moves, "--strict", "optimal"),
        (&wanted, "--counts", "optimal"),
        (&(moves.clone() + "R40C42 r40c42"), "--runs", "suboptimal"),
        ("r41c1", "--runs", "invalid"),
        ("r1c1", "--runs", "invalid"),
    ] {
        sandbox.write("answer", attempt);
        let outcome = sandbox.feed(&format!("{query} --check-file answer {flags}"), &board);
        assert!(outcome.stdout.starts_with(verdict) && outcome.stdout.len() < 1000, "{outcome:?}");
    }
}

#[test]
fn large_boards_can_be_picked() {
    let sandbox = Sandbox::new();
    for (flags, answer) in [("", "r"), (" --length 3", "r"), (" --impossible", "impossible")] {
        let state = sandbox.run(&format!("puzq pick lights-out --grid 34x34{flags}")).exits(0);
        assert!(
            sandbox.feed("puzq dials lights-out --grid 34x34 --batch -", state).exits(0).starts_with(answer)
        );
    }
}

#[test]
fn too_many_solutions_are_refused_unless_the_answer_is_short() {
    let mut solver = Solver::new(&Tables::none(), lights(79, 79, |_| {}));
    let mut counts = vec![0; 79 * 79];
    (counts[200], counts[5000]) = (1, 1);
    assert!(solver.solve(&undone(pressed(&counts, 79, PLUS, false), 2)).unwrap().counts() == Some(&counts));
    let hard = undone(pressed(&scattered(767 * 767, 2, 1), 767, PLUS, false), 2);
    let refusal = Solver::new(&Tables::none(), lights(767, 767, |_| {})).solve(&hard).map(drop).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Limit);
}

#[test]
fn what_a_large_board_cannot_have_is_refused_in_few_words() {
    let sandbox = Sandbox::new();
    let query = "puzq dials lights-out --grid 100x100";
    for (line, cause) in [
        (format!("{query} --stops"), "for stops"),
        (format!("{query} --goal same"), "\"same\""),
        (format!("{query} --svg -"), "for a picture"),
        (format!("{query} --show"), "for a picture"),
        (format!("{query} --batch - --sheet sheet.html"), "for a picture"),
        (format!("{query} --press cross"), "moves to choose"),
        (format!("{query} --press {}", ["#####"; 41].join("/")), "moves to choose"),
        (format!("{query} --positions 9973"), "10000000 moves"),
        ("puzq dials lights-out --grid 1025x1024".into(), "limit of 1048576"),
        ("puzq dials lights-out --grid 4294967296x4294967296".into(), "its dials are past the limit"),
        ("puzq stats lights-out --grid 100x100".into(), "--sample"),
        ("puzq pick lights-out --grid 100x100 --distinct".into(), "limit of 1024"),
        ("puzq explain lights-out --grid 767x767".into(), "quiet patterns"),
        ("puzgen build lights-out --grid 100x100".into(), "for a table"),
    ] {
        let outcome = sandbox.feed(&line, "1 ".repeat(10_000));
        assert!(outcome.stderr.len() < 400, "{outcome:?}");
        outcome.says(4, &[cause]);
    }
}
