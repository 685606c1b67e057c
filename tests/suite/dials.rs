//! Dial answers, against plain solvers and published figures.

use proptest::prelude::*;
use puztab::VerifyMode;
use puztab::dials::{Definition, Goal, Grid, Solver, State};
use puztab::{ErrorKind, Source, Tables};

use crate::support::by_length;
use crate::support::dial_rules::{Plain, histogram};
use crate::support::{Sandbox, dial_table, seeded, torus, with_goal};

/// A solver that must use a table, and one that has none.
pub fn both_solvers(definition: &Definition, sandbox: &Sandbox) -> [Solver; 2] {
    sandbox.build(&dial_table(definition));
    [sandbox.tables().table_only(), Tables::none()].map(|tables| Solver::new(&tables, definition.clone()))
}

fn counts(solver: &mut Solver, state: &[u16]) -> Option<Vec<i32>> {
    solver.solve(&state.into()).unwrap().counts().map(<[i32]>::to_vec)
}

fn length(definition: Definition, state: &[u16]) -> Option<u64> {
    Solver::new(&Tables::none(), definition).solve(&state.into()).unwrap().length()
}

fn built_in(name: &str) -> Definition {
    Definition::built_in(name).unwrap()
}

#[test]
fn every_clocks_answer_replays_and_the_lengths_are_a_polynomial() {
    let plain = Plain::clocks();
    let sandbox = Sandbox::new();
    let [mut table, mut spot] = both_solvers(&built_in("clocks"), &sandbox);
    let lengths = plain.states().into_iter().map(|state| {
        let answer = counts(&mut table, &state).unwrap();
        assert_eq!(plain.play(&state, &answer), [0; 9]);
        assert_eq!(counts(&mut spot, &state).unwrap(), answer);
        answer.iter().map(|&count| u64::try_from(count).unwrap()).sum()
    });
    // (1 + x + x^2 + x^3)^9
    let times_one_move = |terms: Vec<u64>, _| {
        (0..terms.len() + 3)
            .map(|power| terms.iter().take(power + 1).skip(power.saturating_sub(3)).sum())
            .collect()
    };
    let polynomial = (0..9).fold(vec![1], times_one_move);
    assert_eq!(histogram(lengths), polynomial);
    let stats = table.distribution().unwrap();
    assert_eq!(
        (by_length(&stats), stats.hardest),
        (polynomial, vec![State::from([3, 0, 3, 0, 1, 0, 3, 0, 3])])
    );
}

#[test]
fn lights_out_has_its_published_counts_by_length() {
    // OEIS A079873.
    let published = [
        1, 25, 300, 2300, 12650, 53130, 176_176, 467_104, 982_335, 1_596_279, 1_935_294, 1_684_446,
        1_004_934, 383_670, 82614, 7350,
    ];
    let plain = Plain::lights_out(5, 2);
    let sandbox = Sandbox::new();
    let [mut table, mut spot] = both_solvers(&built_in("lights-out"), &sandbox);
    let stats = table.distribution().unwrap();
    assert_eq!((&by_length(&stats)[..], stats.source), (&published[..], Source::Table));
    for board in (0..3000u32)
        .map(|n| n.wrapping_mul(0x9e37_79b9))
        .map(|bits| Vec::from_iter((0..25).map(|cell| (bits >> cell & 1) as u16)))
    {
        let answer = counts(&mut table, &board);
        assert_eq!(answer, counts(&mut spot, &board));
        assert!(answer.is_none_or(|answer| plain.play(&board, &answer) == [0; 25]));
    }
    assert!(table.explain(None).unwrap().to_string().contains("1 in 4,"));
}

#[test]
fn all_lit_boards_have_their_published_optima() {
    // OEIS A075464.
    for (side, presses) in [(3, 5), (4, 4), (5, 15), (6, 28), (7, 33), (9, 25), (11, 55), (12, 72)] {
        let board = built_in("lights-out").with_grid(Grid { rows: side, columns: side }).unwrap();
        assert_eq!(length(board, &vec![1; side * side]), Some(presses), "{side}");
    }
}

#[test]
fn boards_far_too_large_for_a_table_are_solved() {
    for (name, side, positions) in [("lights-out", 19, 2), ("lights-out-2000", 5, 3)] {
        let plain = Plain::lights_out(side as i32, positions);
        let cells = side * side;
        let scramble = Vec::from_iter((0..cells).map(|cell| -i32::from(cell % 7 == 0)));
        let board = plain.play(&vec![0; cells], &scramble);
        let definition = built_in(name).with_grid(Grid { rows: side, columns: side }).unwrap();
        let answer = counts(&mut Solver::new(&Tables::none(), definition.clone()), &board).unwrap();
        assert_eq!(plain.play(&board, &answer), vec![0; cells]);
        assert!(answer.iter().sum::<i32>() <= -scramble.iter().sum::<i32>());
        assert_eq!(Tables::estimate(&dial_table(&definition)).unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn other_published_answers_hold() {
    // The first sample of Algospot's CLOCKSYNC.
    assert_eq!(length(built_in("clocksync"), &[0, 2, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]), Some(2));
    assert_eq!(length(Plain::geared_lock().definition(), &[3, 3, 3, 3]), Some(9));
    for (name, states, longest) in
        [("merlin", 512, 9), ("mini-lights-out", 65_536, 16), ("clocksync", 1 << 20, 30)]
    {
        let histogram = by_length(&Solver::new(&Tables::none(), built_in(name)).distribution().unwrap());
        assert_eq!((histogram.iter().sum::<u64>(), histogram.len() - 1), (states, longest), "{name}");
    }
}

#[test]
fn a_short_answer_is_proven_where_group_and_null_space_are_both_too_large() {
    // 10^12 states, and 10^66 solutions to each.
    let lock = Plain::runs_of_wheels(12);
    assert_eq!(length(lock.definition(), &[0, 1, 1, 2, 2, 1, 0, 0, 9, 9, 9, 0]), Some(3));
}

#[test]
fn a_state_that_does_not_fit_is_an_error() {
    let mut solver = Solver::new(&Tables::none(), built_in("merlin"));
    for state in [&[0; 8][..], &[2; 9]] {
        assert_eq!(solver.solve(&state.into()).unwrap_err().kind(), ErrorKind::Input);
    }
}

pub fn puzzles(
    dials: std::ops::RangeInclusive<usize>,
    moves: std::ops::RangeInclusive<usize>,
    sizes: &'static [u16],
) -> impl Strategy<Value = Plain> {
    dials.prop_flat_map(move |dials| {
        let moves = prop::collection::vec(prop::collection::vec(-4..=4, dials), moves.clone());
        (prop::collection::vec(prop::sample::select(sizes), dials), moves, any::<bool>())
            .prop_map(|(positions, moves, reversible)| Plain { positions, moves, reversible })
    })
}

/// Checks both solvers, and the survey, on every state against a breadth-first search.
fn assert_optimal(plain: &Plain, definition: &Definition, goals: &[Vec<u16>]) {
    let distances = plain.distances(goals);
    let sandbox = Sandbox::new();
    let [mut table, mut spot] = both_solvers(definition, &sandbox);
    let states = plain.states();
    for state in &states {
        let answer = counts(&mut table, state);
        let length =
            answer.as_ref().map(|counts| counts.iter().map(|count| u64::from(count.unsigned_abs())).sum());
        assert_eq!(length, distances.get(state).copied(), "{state:?}");
        assert_eq!(answer, counts(&mut spot, state), "{state:?}");
        assert!(answer.is_none_or(|counts| goals.contains(&plain.play(state, &counts))
            && (plain.reversible || counts.iter().all(|&count| count >= 0))));
    }
    let stats = table.distribution().unwrap();
    assert!(stats.hardest.iter().all(|state| distances[&state[..]] as usize + 1 == by_length(&stats).len()));
    assert_eq!(by_length(&stats), histogram(distances.values().copied()));
    assert_eq!(table.explain(None).unwrap().solvable, distances.len().to_string());
    sandbox.tables().verify(&sandbox.tables().files().unwrap()[0], VerifyMode::Usual, |_| {}).unwrap();
}

#[test]
fn the_group_need_not_be_a_product_of_its_dials() {
    // The first dials decide the parity of the last ones.
    let dial = |turns: &[(usize, i32)]| {
        (0..8).map(|dial| turns.iter().find(|turn| turn.0 == dial).map_or(0, |turn| turn.1)).collect()
    };
    let mut moves: Vec<Vec<i32>> = vec![
        dial(&[(0, 1), (7, 1)]),
        dial(&[(1, 1), (6, 3)]),
        dial(&[(6, 2)]),
        dial(&[(7, 2), (0, 2)]),
        vec![2; 8],
    ];
    moves.extend((2..6).map(|at| dial(&[(at, 1), (at - 2, 2), (7, 2)])));
    moves.push(dial(&[(7, 2)]));
    let plain = Plain { positions: vec![4; 8], moves, reversible: true };
    assert_optimal(&plain, &plain.definition(), &[vec![0; 8]]);
}

/// Past 2^20 states a table holds distances: their low bits, or all of them where answers are long.
#[test]
fn large_tables_have_the_distances_of_a_plain_search_and_the_ties_of_the_direct_solver() {
    let tangled = |dials: usize, moves: usize| {
        let turn = |of: usize, dial: usize| {
            ((of + 2) * (dial + 3) * (of + dial + 1) / 2 % 7) as i32 - 3 + i32::from(of == dial)
        };
        Vec::from_iter((0..moves).map(|of| (0..dials).map(|dial| turn(of, dial)).collect()))
    };
    let units =
        |dials: usize| (0..dials).map(move |of| Vec::from_iter((0..dials).map(|dial| i32::from(of == dial))));
    for plain in [
        Plain {
            positions: vec![12, 12, 8, 6, 6, 9, 4],
            moves: tangled(7, 4).into_iter().chain(units(7)).collect(),
            reversible: false,
        },
        Plain {
            positions: vec![8, 16, 16, 16, 16, 16],
            moves: units(6)
                .map(|unit| unit.iter().map(|turn| 2 * turn).collect())
                .chain(tangled(6, 7))
                .collect(),
            reversible: true,
        },
        Plain { positions: vec![1051, 1049], moves: vec![vec![1, 1]], reversible: false },
        Plain {
            positions: vec![1200, 1000],
            moves: vec![vec![1, 0], vec![1, 1], vec![0, 2]],
            reversible: true,
        },
    ] {
        let distances = plain.dense_distances();
        let sandbox = Sandbox::new();
        let [mut table, mut spot] = both_solvers(&plain.definition(), &sandbox);
        let solvable = histogram(distances.iter().flatten().map(|&distance| distance.into()));
        assert!(solvable.iter().sum::<u64>() > 1 << 20, "{plain:?}");
        assert_eq!(by_length(&table.distribution().unwrap()), solvable);
        for seed in 0..60u32 {
            let state = Vec::from_iter((1..).zip(&plain.positions).map(|(dial, &positions)| {
                ((seed * dial).wrapping_mul(0x9e37_79b9) >> 16) as u16 % positions
            }));
            let answer = table.solve(&state[..].into()).unwrap();
            assert_eq!(answer.length(), distances[plain.number(state.iter().copied())].map(u64::from));
            assert_eq!(
                answer.counts().map(<[i32]>::to_vec),
                counts(&mut spot, &state),
                "{plain:?} {state:?}"
            );
        }
        sandbox.tables().verify(&sandbox.tables().files().unwrap()[0], VerifyMode::Usual, |_| {}).unwrap();
    }
}

#[test]
fn a_torus_with_2_to_the_32_solutions_is_solved() {
    let board = built_in("mini-lights-out").with_grid(Grid { rows: 20, columns: 20 }).unwrap();
    let presses = Vec::from_iter((0..400u32).map(|cell| (cell.wrapping_mul(0x9e37_79b9) >> 13 & 1) as i32));
    let state = board.play(&[0; 400].into(), &presses).unwrap();
    let answer = counts(&mut Solver::new(&Tables::none(), board.clone()), &state).unwrap();
    assert_eq!(board.play(&state, &answer).unwrap()[..], [0; 400]);
    assert_eq!(answer.iter().sum::<i32>(), torus::fewest_presses(&presses));
}

#[test]
fn a_lock_whose_moves_turn_any_run_of_eight_wheels_is_solved() {
    // A move takes a notch from one gap between wheels and gives it to another, which gives the optimum.
    let state = [7, 1, 4, 9, 2, 6, 0, 5];
    let mut gaps = Vec::from_iter(
        [0].iter().chain(&state).zip(state.iter().chain(&[0])).map(|(a, b)| u64::from((10 + b - a) % 10)),
    );
    gaps.sort();
    let best = gaps[..9 - gaps.iter().sum::<u64>() as usize / 10].iter().sum();
    assert_eq!(length(Plain::runs_of_wheels(8).definition(), &state), Some(best));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn random_puzzles_get_the_answers_of_brute_force(plain in puzzles(1..=4, 1..=4, &[2, 3, 4, 6])) {
        let known = plain.brute_force();
        let sandbox = Sandbox::new();
        for mut solver in both_solvers(&plain.definition(), &sandbox) {
            for state in plain.states() {
                prop_assert_eq!(counts(&mut solver, &state), known.get(&state).cloned());
            }
        }
    }

    #[test]
    fn random_puzzles_with_many_moves_get_the_lengths_of_a_search(plain in puzzles(2..=4, 1..=24, &[2, 3, 4, 5, 6, 8, 9]), goal in any::<prop::sample::Index>()) {
        let goal = goal.get(&plain.states()).clone();
        assert_optimal(&plain, &with_goal(plain.definition(), Goal::State(goal[..].into())), &[goal]);
    }

    #[test]
    fn the_goal_same_is_the_nearest_of_all_equal_states(plain in prop_oneof![puzzles(2..=4, 1..=4, &[4]), puzzles(2..=3, 1..=3, &[6])]) {
        let goals = Vec::from_iter((0..plain.positions[0]).map(|position| vec![position; plain.positions.len()]));
        assert_optimal(&plain, &with_goal(plain.definition(), Goal::Same), &goals);
    }
}
