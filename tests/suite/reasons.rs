//! Proofs of "impossible", `explain`, and the conditions of `pick`.

use std::collections::HashSet;

use proptest::prelude::*;
use puztab::dials::{Goal, Solver, State};
use puztab::{Draw, Tables};

use crate::dials::puzzles;
use crate::support::{Sandbox, seeded, with_goal};

#[test]
fn impossible_lights_get_a_proof_by_parity() {
    let text = Sandbox::new().run("puzq dials lights-out 100/000 --grid 2x3").exits(1);
    assert!(
        text.starts_with("impossible: every press changes an even number of the cells r1c1")
            && text.contains("an odd number of them are lit"),
        "{text}"
    );
}

#[test]
fn a_proof_calls_the_dials_what_they_look_like() {
    let sandbox = Sandbox::new();
    let moves = "move = [{ name = 'a', turns = [1, 1, 0] }, { name = 'b', turns = [0, 1, 1] }, { name = 'c', turns = [1, 0, 1] }]";
    for (look, dials) in [
        ("cubes", "the cubes 1, 2 and 3"),
        ("compass", "the rings inner, middle and outer"),
        ("arrows", "the arrows 1, 2 and 3"),
    ] {
        sandbox
            .write("own.toml", format!("name = 'own'\ndials = 3\npositions = 2\nlook = '{look}'\n{moves}"));
        let proof = sandbox.run("puzq dials own.toml 100").exits(1);
        assert!(proof.starts_with(&format!("impossible: add up {dials}: ")), "{proof}");
        let picture = sandbox.run("puzq dials own.toml 100 --svg -").exits(1);
        assert!(picture.contains("the marked") && !picture.contains(" lit"), "{picture}");
    }
}

#[test]
fn explain_counts_exactly_however_large() {
    let spec = Sandbox::new().run("puzq explain lights-out --grid 19x19 --json").json(0);
    assert_eq!((spec["states"].as_str().unwrap().len(), spec["quiet"].as_array().unwrap().len()), (109, 16));
    assert_eq!(
        Sandbox::new().run("puzq explain lights-out 1111111111111111111111111 --json").json(0)["optimal_answers"],
        4
    );
}

#[test]
fn a_range_of_lengths_is_the_picks_of_each_length() {
    let sandbox = Sandbox::new();
    for subject in [
        "clocks --hours",
        "hourglass --max 30",
        "hourglass --max 150 --no-trivial",
        "hourglass --target 30",
        "lights-out --grid 6x6",
    ] {
        let pick = |length: &str| {
            sandbox.run(&format!("puzq pick {subject} --length {length} --count 3 --seed 2")).exits(0)
        };
        assert_eq!(pick("6..8"), ["6", "7", "8"].map(pick).concat(), "{subject}");
    }
    assert_eq!(
        sandbox
            .run("puzq pick merlin --length 8..10 --count 2")
            .says(1, &["1 puzzle of 9", "0 puzzles of 10"])
            .lines()
            .count(),
        3
    );
}

/// A few are found among the lowest tickets, and all only by a survey.
#[test]
fn a_riddle_s_place_in_a_pick_does_not_depend_on_the_count() {
    let sandbox = Sandbox::new();
    let pick = |count: u32| {
        sandbox.run(&format!("puzq pick hourglass --max 90 --length 6 --no-trivial --count {count}")).stdout
    };
    let all = pick(1_000_000);
    assert!(all.starts_with(&pick(2)));
    for row in
        all.lines().map(|row| Vec::from_iter(row.split(' ').map(|value| value.parse::<u64>().unwrap())))
    {
        assert!((0..=row[2]).step_by(row[0] as usize).all(|first| (row[2] - first) % row[1] != 0), "{row:?}");
    }
}

#[test]
fn a_worksheet_has_a_picture_for_each_puzzle_and_keeps_text_as_text() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "own.toml",
        "name = 'own'\nabout = '<script>'\ngrid = [2, 2]\nsymbols = ['<', '&']\npress = ['#']",
    );
    for subject in ["own.toml --length 2", "clocks --length 4", "hourglass --length 6"] {
        let page = sandbox.run(&format!("puzq pick {subject} --count 4 --sheet -")).exits(0);
        assert_eq!(
            (page.matches("<svg").count(), page.matches("<li><p>").count(), page.contains("<script")),
            (4, 4, false)
        );
        page.split("<svg").skip(1).for_each(|rest| {
            _ = roxmltree::Document::parse(&format!("<svg{}</svg>", rest.split("</svg>").next().unwrap()))
                .unwrap()
        });
    }
    sandbox.run("puzq pick own.toml --length 2 --sheet own.toml").says(2, &["would overwrite"]);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_impossible_state_has_a_witness_that_holds(plain in prop_oneof![puzzles(2..=3, 1..=2, &[2, 4, 6, 8, 9, 12]), puzzles(3..=3, 1..=2, &[8])], same: bool) {
        let same = same && plain.positions.iter().all(|&positions| positions == 8);
        let goal = if same { Goal::Same } else { Goal::State(plain.positions.iter().map(|_| 1).collect()) };
        let mut solver = Solver::new(&Tables::none(), with_goal(plain.definition(), goal));
        for state in plain.states().into_iter().step_by(7) {
            let report = serde_json::to_value(solver.report_on(&State::from(&state[..]).into()).unwrap()).unwrap();
            let Some(modulus) = report["witness"]["modulus"].as_i64() else {
                prop_assert_eq!(&report["status"], "solved");
                continue;
            };
            let weights: Vec<i64> = serde_json::from_value(report["witness"]["weights"].clone()).unwrap();
            let sum = |values: Vec<i64>| weights.iter().zip(values).map(|(weight, value)| weight * value).sum::<i64>().rem_euclid(modulus);
            prop_assert!(plain.moves.iter().all(|turns| sum(turns.iter().map(|&turn| turn.into()).collect()) == 0));
            prop_assert!(weights.iter().zip(&plain.positions).all(|(weight, &positions)| weight * i64::from(positions) % modulus == 0));
            let own = sum(state.iter().map(|&value| value.into()).collect());
            let mut goals = if same { 0..8 } else { 1..2 };
            prop_assert!(goals.all(|goal| sum(vec![goal; state.len()]) != own));
        }
    }

    #[test]
    fn optimal_answers_are_counted_as_brute_force_counts_them(plain in puzzles(1..=3, 1..=5, &[2, 3, 4])) {
        let mut solver = Solver::new(&Tables::none(), plain.definition());
        let mut unique = HashSet::new();
        let solutions = plain.solutions();
        for (state, solutions) in &solutions {
            let lengths = Vec::from_iter(solutions.iter().map(|counts| counts.iter().map(|count| count.abs()).sum::<i32>()));
            let ties = lengths.iter().filter(|length| Some(*length) == lengths.iter().min()).count();
            prop_assert_eq!(solver.explain(Some(&state[..].into())).unwrap().optimal_answers, Some(ties as u128));
            unique.extend((ties == 1).then(|| state.clone()));
        }
        let mut draw = Draw::new(0..=60, 64, 0);
        draw.unique = true;
        prop_assert_eq!(HashSet::from_iter(solver.draw(&draw).unwrap().iter().map(|picked| picked.puzzle.to_vec())), unique);

        let spec = solver.explain(None).unwrap();
        let zeros = vec![0; plain.positions.len()];
        prop_assert_eq!(spec.solvable, solutions.len().to_string());
        prop_assert!(spec.quiet.unwrap().iter().all(|counts| plain.play(&zeros, counts) == zeros));
    }
}
