//! States whose shortest answer is hard to prove: effort, the best answer found, and its grades.

use std::sync::{Arc, Mutex};

use puztab::dials::{Solver, State};
use puztab::text::joined;
use puztab::{Control, Progress, Remedy, Tables};

use crate::support::Sandbox;
use crate::support::chaser::pressed;
use crate::support::lights::{PLUS, lights, scattered, undone};

/// A board of 2^32 solutions that is small enough to draw, with too little effort for a proof.
const TORUS: &str = "puzq lights-out --grid 20x20 --wrap --effort 0.0001";

fn scrambled(side: usize, positions: i32, wraps: bool) -> (Vec<i32>, State) {
    let counts = scattered(side * side, positions, 1);
    let state = undone(pressed(&counts, side, PLUS, wraps), positions);
    (counts, state)
}

fn torus_state() -> String {
    joined(scrambled(20, 2, true).1.iter(), "")
}

#[test]
fn at_every_effort_the_bound_and_the_answer_bracket_the_optimum() {
    for (side, positions, wraps) in [(61, 2, false), (19, 4, false), (12, 3, true)] {
        let board = lights(side, side, |changes| {
            (changes.positions, changes.wrap) = (Some(vec![positions as u64]), wraps)
        });
        let state = scrambled(side, positions, wraps).1;
        let mut solver = Solver::new(&Tables::none(), board.clone());
        let best = solver.solve(&state).unwrap();
        let mut unproved = 0;
        for effort in [1e-300, 1e-6, 1e-4, 1e-3, 0.003, 0.01, 0.03] {
            solver.set_effort(effort.try_into().unwrap());
            solver.set_best_effort(false);
            let plain = solver.solve(&state);
            solver.set_best_effort(true);
            let answer = solver.solve(&state).unwrap();
            assert!(board.goal().is_met_by(&board.play(&state, answer.counts().unwrap()).unwrap()));
            let Some(bound) = answer.lower_bound() else {
                assert!(answer == best && plain == Ok(answer));
                continue;
            };
            assert!((bound..=answer.length().unwrap()).contains(&best.length().unwrap()));
            assert_eq!(plain.unwrap_err().remedies(), [Remedy::BestEffort, Remedy::MoreEffort]);
            unproved += 1;
        }
        assert!(unproved >= 3);
    }
}

#[test]
fn a_short_answer_is_proved_among_any_number_of_solutions() {
    for (side, positions, presses) in [(79, 2, 150), (159, 2, 100), (39, 6, 25)] {
        let mut counts = vec![0; side * side];
        scattered(presses, (side * side) as i32, 4).into_iter().for_each(|cell| counts[cell as usize] = 1);
        let board = lights(side, side, |changes| changes.positions = Some(vec![positions as u64]));
        let answer = Solver::new(&Tables::none(), board)
            .solve(&undone(pressed(&counts, side, PLUS, false), positions));
        assert!(answer.unwrap().counts() == Some(&counts), "{side}x{side}");
    }
}

/// Such a state's best quarter saves so much that the second best need be on no list.
#[test]
fn a_state_with_presses_in_only_some_quarters_is_proved() {
    let side = 61;
    let mut solver = Solver::new(&Tables::none(), lights(side, side, |_| {}));
    for quarters in 1..=3 {
        let mut counts = scattered(side * side, 2, 9);
        (0..side * side)
            .filter(|cell| cell / side % 2 * 2 + cell % side % 2 >= quarters)
            .for_each(|cell| counts[cell] = 0);
        let length = solver.solve(&undone(pressed(&counts, side, PLUS, false), 2)).unwrap().length().unwrap();
        assert!(length <= counts.iter().sum::<i32>() as u64);
    }
}

#[test]
fn no_result_depends_on_the_threads() {
    let sandbox = Sandbox::new();
    for (side, flags) in
        [(61, "--effort 0.004"), (65, "--effort 0.012"), (79, "--effort 0.03"), (47, "--effort 1")]
    {
        sandbox.write("state.txt", joined(scrambled(side, 2, false).1.iter(), ""));
        let on = |threads: &str| {
            let mut command = sandbox.command(&format!(
                "puzq lights-out --grid {side}x{side} --best-effort --json --batch state.txt {flags}"
            ));
            command.env("RAYON_NUM_THREADS", threads).output().unwrap().stdout
        };
        let alone = on("1");
        assert!(alone.len() > side * side && on("2") == alone && on("7") == alone, "{side}x{side}");
    }
}

#[test]
fn an_unproved_answer_is_given_only_when_asked_for_and_is_never_called_the_best() {
    let (sandbox, state) = (Sandbox::new(), torus_state());
    let ask = |flags: &str| sandbox.feed(&format!("{TORUS} {flags}"), &state);
    assert_eq!(ask("--counts").says(4, &["can be solved", "--best-effort", "--effort"]), "");

    let object = ask("--best-effort --json").json(0);
    let [length, bound] = ["length", "lower_bound"].map(|key| object[key].to_string());
    assert_eq!(object["status"], "feasible");
    let text = ask("--best-effort").says(0, &[&length, &bound, "unproved"]);
    assert_eq!(text.split(' ').count().to_string(), length);
    assert_eq!(ask("--best-effort --batch -").says(0, &["line 1", &length, &bound]), text);
    let csv = ask("--best-effort --format csv").exits(0);
    assert!(
        csv.starts_with("state,status,length,moves,lower_bound\n") && csv.ends_with(&format!(",{bound}\n"))
    );
    let again = sandbox.feed("puzq lights-out --batch - --json", object.to_string()).json(0);
    assert_eq!((&again["status"], &again["state"]), (&"solved".into(), &object["state"]));

    for flags in ["--show", "--svg -", "--batch - --sheet -", "--check r1c1 --show"] {
        let shown = ask(&format!("--best-effort {flags}")).stdout.to_lowercase();
        assert!(shown.contains("shorter one may exist") || shown.contains("unproved"), "{flags}");
        assert!(
            ["shortest", "optimal", "best", "fewest"].iter().all(|word| !shown.contains(word)),
            "{flags}"
        );
    }
    ask("--check r1c1 --svg none.svg").says(1, &["not written", "--best-effort"]);
    assert!(!ask("--check r1c1 --show").exits(1).contains("Press"));
}

#[test]
fn a_proved_answer_is_as_without_the_flag() {
    let sandbox = Sandbox::new();
    for flags in ["--json", "--counts", "--svg -"] {
        let [plain, flagged] = ["", " --best-effort"]
            .map(|flag| sandbox.run(&format!("puzq lights-out 111/111/111 {flags}{flag}")));
        assert_eq!((plain.stdout, plain.stderr), (flagged.stdout, flagged.stderr));
    }
}

#[test]
fn an_answer_to_a_hard_state_is_graded_against_the_best_that_is_found() {
    let (sandbox, state) = (Sandbox::new(), torus_state());
    let counts = |flags: &str| {
        sandbox
            .feed(&format!("puzq lights-out --grid 20x20 --wrap --counts --batch - {flags}"), &state)
            .exits(0)
    };
    let (found, shortest) = (counts("--effort 0.0001 --best-effort"), counts("--effort 1"));
    assert_ne!(found, shortest);
    let scramble = joined(scrambled(20, 2, true).0, "");
    for (attempt, verdict, code) in [
        (&found[..], "unproved", 4),
        (&shortest, "unproved", 4),
        (&scramble, "suboptimal", 1),
        (&"0".repeat(400), "invalid", 1),
        ("impossible", "invalid", 1),
    ] {
        sandbox.write("attempt.txt", attempt);
        for (flags, has_moves) in [("", false), (" --batch -", false), (" --best-effort", true)] {
            let graded = sandbox
                .feed(&format!("{TORUS} --counts --json --check-file attempt.txt{flags}"), &state)
                .json(code);
            assert_eq!((&graded["verdict"], &graded["status"]), (&verdict.into(), &"feasible".into()));
            assert_eq!(["moves", "counts", "length"].map(|key| graded.get(key).is_some()), [has_moves; 3]);
        }
    }
    let row = format!("state,answer\n{state},{found}");
    assert!(
        sandbox
            .feed(&format!("{TORUS} --counts --batch - --format csv"), row)
            .exits(4)
            .contains(",feasible,,,")
    );
}

#[test]
fn a_pick_proves_only_the_lengths_that_it_shows() {
    let sandbox = Sandbox::new();
    let pick = "puzq pick lights-out --grid 20x20 --wrap --count 2";
    let rows = sandbox.run(&format!("{pick} --effort 0.0001")).exits(0);
    let objects = sandbox.run(&format!("{pick} --json")).objects(0);
    assert_eq!(
        rows,
        joined(objects.iter().map(|object| joined(object["state"].as_array().unwrap(), " ") + "\n"), "")
    );
    let refusal = sandbox.run(&format!("{pick} --effort 0.0001 --json"));
    sandbox.run("puzq pick lights-out --grid 19x19 --effort 0.000001 --json").says(4, &["--effort"]);
    assert!(!refusal.stderr.contains("--best-effort"));
    refusal.says(4, &["--effort"]);
}

#[test]
fn large_numbers_of_solutions_are_digits_in_json_and_powers_in_words() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.run("puzq explain lights-out --grid 79x79 --json").json(0)["solutions"],
        (1u128 << 64).to_string()
    );
    let words = sandbox.run("puzq explain lights-out --grid 79x79").exits(0);
    assert!(
        words.contains("2^6241 states") && words.contains("2^64 solutions") && words.len() < 400,
        "{words}"
    );
}

#[test]
fn an_effort_must_be_a_positive_number() {
    let sandbox = Sandbox::new();
    for effort in ["0", "-1", "nan", "inf", "much"] {
        sandbox.run(&format!("puzq lights-out 111/111/111 --effort {effort}")).says(2, &["above 0"]);
    }
    sandbox.run("puzq lights-out 111/111/111 --effort 1e300").exits(0);
}

#[test]
fn a_long_search_tells_its_progress_to_the_end_and_can_be_stopped() {
    let state = scrambled(79, 2, false).1;
    for control in [Control::Continue, Control::Stop] {
        let mut solver = Solver::new(&Tables::none(), lights(79, 79, |_| {}));
        let reports = Arc::new(Mutex::new(Vec::new()));
        let noted = Arc::clone(&reports);
        solver.watch(move |progress| {
            noted.lock().unwrap().push(progress);
            control
        });
        solver.set_effort(if control == Control::Stop { 1e9 } else { 0.05 }.try_into().unwrap());
        solver.set_best_effort(true);
        let outcome = solver.solve(&state);
        let reports = reports.lock().unwrap();
        match control {
            Control::Stop => {
                assert!(reports.len() == 1 && outcome.unwrap_err().to_string().contains("stopped"))
            }
            _ => {
                assert!(matches!(reports[..], [_, _, .., Progress::Working { done, total }] if done == total))
            }
        }
    }
}
