//! Dial puzzles as their owners have them: symbols, boards, stops, any amount, and no file.

use proptest::prelude::*;
use puztab::VerifyMode;
use puztab::dials::{Changes, Definition, Goal, Solver, State};
use puztab::{Attempt, Draw, ErrorKind, Report, Tables, Verdict};

use crate::dials::{both_solvers, puzzles};
use crate::support::by_length;
use crate::support::dial_rules::{Plain, histogram};
use crate::support::{Sandbox, seeded, with_goal};

const RING: &str =
    "name = 'ring'\nboard = ['###', '#.#', '###']\npositions = 2\ngoal = '1'\npress = ['.#.', '###', '.#.']";

fn changed(plain: &Plain, change: impl FnOnce(&mut Changes)) -> Definition {
    let mut changes = Changes::default();
    change(&mut changes);
    plain.definition().changed(&changes).unwrap()
}

#[test]
fn symbols_are_read_whatever_they_look_like() {
    let sandbox = Sandbox::new();
    for (symbols, file) in [
        ("-x", "XX-|X--|---\n\n---\n---\n---\n"),
        ("#O", "OO#\nO##\n###\n###\n###\n###\n"),
        (".#", "name,state\nann,##./#../...\nbob,.........\n"),
        (",;", ";;,\n;,,\n,,,\n,,,\n,,,\n,,,\n"),
        ("-|", "||-/|--/---\n-\u{a0}--------\n"),
        ("off,on", "ON on off on off off off off off\noff,off,off\noff,off,off\noff,off,off\n"),
        ("12", "a,b,c,d,e,f,g,h,i\n2.0,2,1,2,1,1,1,1,1\n1,1,1,1,1,1,1,1,1\n"),
        ("⬛\u{fe0f}⬜", "⬜⬜⬛⬜\u{fe0f}⬛⬛⬛⬛⬛\n⬛⬛⬛⬛⬛⬛⬛⬛⬛\n"),
    ] {
        let query = format!("puzq dials lights-out --grid 3x3 --symbols={symbols} --batch -");
        assert_eq!(sandbox.feed(&query, file).exits(0), "r1c1\n\n", "{symbols}");
        let sheet = sandbox.feed(&format!("{query} --format csv"), file).exits(0);
        assert_eq!(sandbox.feed(&query, &sheet).exits(0), "r1c1\n\n", "{sheet}");
    }
    sandbox
        .feed("puzq dials lights-out --grid 3x3 --symbols=-x --batch -", "xx-|x-0|---\n")
        .says(2, &["\"0\" is not one of the symbols"]);
}

#[test]
fn custom_moves_are_read_in_every_form() {
    let sandbox = Sandbox::new();
    for moves in
        ["AB_abc_BC", "110_111_011", "1,1,0_1,-2,1_0,1,1", "(0,_1)_[0,1,2]_{1_2}", "(1,2),_(1,2,3),_(2,3)"]
    {
        assert_eq!(
            sandbox.run(&format!("puzq dials custom 213 --moves {moves} --symbols 123 --goal same")).exits(0),
            "1 1 3\n",
            "{moves}"
        );
    }
    sandbox.run("puzq dials custom 1100 --moves (1,2)").says(2, &["--count-from"]);
    sandbox.run("puzq dials custom 11 --moves ABC").says(2, &["move 1", "A to B"]);
    sandbox.run("puzq dials custom 11").says(2, &["--moves"]);
}

#[cfg(unix)]
#[test]
fn the_command_that_is_suggested_builds_a_varied_puzzle_s_table() {
    for puzzle in [
        "custom 2,1 --moves '1,-1 B' --symbols=-12 --goal=- --stops --reversible",
        "lights-out 0120 --grid 2x2 --positions 3 --any-amount",
    ] {
        let sandbox = Sandbox::new();
        let query = format!("puzq dials {puzzle} --table-only");
        sandbox.shell(sandbox.shell(&query).stderr.split('`').nth(1).unwrap()).exits(0);
        assert!(sandbox.shell(&query).code <= 1, "{puzzle}");
    }
}

#[test]
fn a_board_s_holes_are_left_out_or_marked() {
    let sandbox = Sandbox::new();
    sandbox.write("ring.toml", RING);
    let ask = |state: &str| sandbox.feed("puzq dials ring.toml --counts", state);
    for state in ["000/0_0/000", "000/00/000", "00000000", "0 0 0\n0 _ 0\n0 0 0"] {
        assert_eq!(ask(state).exits(0), "1 1 1\n1 _ 1\n1 1 1\n");
    }
    ask("000/_00/000").says(2, &["holes"]);
    ask("00/000/000").says(2, &["rows of 3, 2, 3"]);
    assert_eq!(
        sandbox.feed("puzq dials ring.toml --batch -", "111\n1_0\n100\n111\n11\n111\n").exits(0),
        "r3c3\n\n"
    );
    let hexagon = Definition::built_in("arrow-hexagon").unwrap();
    assert_eq!([&hexagon.view().move_names[4], &hexagon.view().move_names[21]], ["r2c1", "r4c7"]);
}

#[test]
fn a_game_s_lock_is_played_within_its_stops() {
    let sandbox = Sandbox::new();
    let lock = "puzq dials custom 7761 --moves 1,0,0,1_1,1,0,1_1,-1,1,0_0,0,0,1 --symbols 1234567 --goal 4 --stops --reversible";
    let answer = sandbox.run(lock).exits(0);
    assert_eq!(answer.split(' ').count(), 15);
    assert!(
        sandbox
            .run(&format!("{lock} --check 1_1'_{}", answer.trim().replace(' ', "_")))
            .exits(1)
            .contains("step 1: move 1 would take dial 1 past")
    );
    sandbox.run(&format!("{lock} --counts")).says(2, &["stops"]);
}

#[test]
fn rubik_s_clock_is_solved_whatever_the_order_of_its_moves() {
    let clock = Definition::built_in("rubiks-clock").unwrap();
    let turns = |of: usize| {
        let counts = Vec::from_iter((0..30).map(|other| i32::from(other == of * 17 % 30)));
        clock.play(&[0; 14].into(), &counts).unwrap().iter().map(|&turn| turn.into()).collect()
    };
    let shuffled = changed(
        &Plain { positions: vec![12; 14], moves: (0..30).map(turns).collect(), reversible: false },
        |changes| changes.any_amount = true,
    );
    for definition in [clock.clone(), shuffled] {
        let mut solver = Solver::new(&Tables::none(), definition.clone());
        for (state, length) in [
            ([5, 8, 10, 7, 0, 8, 1, 3, 7, 4, 0, 7, 9, 0], 9),
            ([1, 5, 7, 3, 6, 8, 1, 9, 3, 0, 11, 3, 6, 4], 10),
            ([8, 8, 9, 8, 8, 6, 8, 8, 9, 9, 9, 9, 0, 9], 3),
        ] {
            let answer = solver.solve(&state.into()).unwrap();
            assert_eq!(
                (answer.length(), &definition.play(&state.into(), answer.counts().unwrap()).unwrap()[..]),
                (Some(length), &[0; 14][..])
            );
        }
    }
}

#[test]
fn rows_and_columns_of_15_lights_are_solved() {
    let press =
        |at: usize| (0..225).map(|cell| i32::from(cell / 15 == at / 15 || cell % 15 == at % 15)).collect();
    let plain = Plain { positions: vec![2; 225], moves: (0..225).map(press).collect(), reversible: false };
    let presses = Vec::from_iter((0..225).map(|cell| i32::from(cell * cell % 7 < 3)));
    let state = plain.play(&[0; 225], &presses);
    let answer = Solver::new(&Tables::none(), plain.definition()).solve(&state[..].into()).unwrap();
    assert_eq!(plain.play(&state, answer.counts().unwrap()), [0; 225]);

    // With an odd side, pressing a whole row or column toggles every light, and the solutions are those
    // that add an even number of such lines. Given the rows, each column is best chosen by itself.
    let fewest_with = |rows: u32| {
        let in_column = |column: usize| {
            (0..15).filter(|row| presses[15 * row + column] != (rows >> row & 1) as i32).count()
        };
        let columns = Vec::from_iter((0..15).map(in_column));
        let lines = rows.count_ones() as usize + columns.iter().filter(|&&pressed| pressed > 7).count();
        let least_loss = columns.iter().map(|&pressed| pressed.abs_diff(15 - pressed)).min().unwrap();
        columns.iter().map(|&pressed| pressed.min(15 - pressed)).sum::<usize>() + lines % 2 * least_loss
    };
    assert_eq!(answer.length(), (0..1 << 15).map(fewest_with).min().map(|fewest| fewest as u64));
}

#[test]
fn a_lock_with_too_many_states_is_refused() {
    let lock =
        changed(&Plain { positions: vec![7; 12], moves: vec![vec![1; 12]], reversible: true }, |changes| {
            changes.stops = true
        });
    assert_eq!(
        Solver::new(&Tables::none(), lock).solve(&[1; 12].into()).unwrap_err().kind(),
        ErrorKind::Limit
    );
}

/// The moves of a state's answer, which must grade as optimal and be the same from both solvers.
fn agreed_moves(solvers: &mut [Solver; 2], state: &[u16]) -> Option<String> {
    let typed = State::from(state).into();
    let [stored, found] = solvers.each_mut().map(|solver| {
        let report = solver.report_on(&typed).unwrap();
        report.answer().length().map(|_| report.text())
    });
    assert_eq!(stored, found);
    let mut graded = solvers[0].report_on(&typed).unwrap();
    graded.judge(Attempt::Lenient(stored.as_deref().unwrap_or("impossible")));
    assert_eq!(graded.grade().unwrap().verdict, Verdict::Optimal);
    stored
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn puzzles_with_stops_get_the_answers_of_a_plain_search(plain in puzzles(1..=3, 1..=6, &[3, 5, 7]), goal in any::<prop::sample::Index>(), same: bool) {
        let plain = Plain { moves: plain.moves.iter().map(|turns| turns.iter().map(|turn| turn / 2).collect()).collect(), ..plain };
        let same = same && plain.positions.iter().all(|&positions| positions == plain.positions[0]);
        let goals = if same { Vec::from_iter((0..plain.positions[0]).map(|at| vec![at; plain.positions.len()])) } else { vec![goal.get(&plain.states()).clone()] };
        let definition = with_goal(changed(&plain, |changes| changes.stops = true), if same { Goal::Same } else { Goal::State(goals[0][..].into()) });
        let distances = plain.distances_within_stops(&goals);
        let sandbox = Sandbox::new();
        let mut solvers = both_solvers(&definition, &sandbox);
        for state in plain.states() {
            let moves = agreed_moves(&mut solvers, &state);
            prop_assert_eq!(moves.as_ref().map(|moves| moves.split_whitespace().count() as u64), distances.get(&state).copied());
            let step = |state: Vec<u16>, word: &str| plain.step(&state, word[..1].parse::<usize>().unwrap() - 1, if word.len() == 1 { 1 } else { -1 }).unwrap();
            prop_assert!(moves.is_none_or(|moves| goals.contains(&moves.split_whitespace().fold(state, step))));
        }
        prop_assert_eq!(by_length(&solvers[0].distribution().unwrap()), histogram(distances.values().copied()));
        prop_assert!(solvers[1].draw(&Draw::new(1..=1, 3, 0)).unwrap().iter().all(|picked| distances[&picked.puzzle[..]] == 1));
        sandbox.tables().verify(&sandbox.tables().files().unwrap()[0], VerifyMode::Usual, |_| {}).unwrap();
    }

    #[test]
    fn moves_of_any_amount_get_the_answers_of_brute_force(plain in puzzles(2..=3, 1..=4, &[3, 4, 6])) {
        let solutions = plain.solutions();
        let sandbox = Sandbox::new();
        let fewest = |solutions: &Vec<Vec<i32>>| solutions.iter().map(|counts| counts.iter().filter(|&&count| count != 0).count() as u64).min().unwrap();
        let mut solvers = both_solvers(&changed(&plain, |changes| changes.any_amount = true), &sandbox);
        for state in plain.states() {
            prop_assert_eq!(agreed_moves(&mut solvers, &state).map(|moves| moves.matches('*').count() as u64), solutions.get(&state).map(fewest));
        }
        prop_assert_eq!(by_length(&solvers[0].distribution().unwrap()), histogram(solutions.values().map(fewest)));
        sandbox.tables().verify(&sandbox.tables().files().unwrap()[0], VerifyMode::Usual, |_| {}).unwrap();
    }
}
