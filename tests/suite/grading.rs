//! Grading other people's answers.

use proptest::prelude::*;
use puztab::hourglass::{Options, Puzzle};
use puztab::{Attempt, Grade, Remedy, Report, Tables, Verdict, dials, hourglass};

use crate::support::dial_rules::Plain;
use crate::support::{Sandbox, seeded};

#[test]
fn verdicts_say_by_how_much_or_at_which_step() {
    let sandbox = Sandbox::new();
    sandbox.write("lock.toml", Plain::geared_lock().toml());
    for (query, answer, expected) in [
        ("clocks 330222212", "5849", "optimal: 4 moves"),
        ("clocks 330222212", "9, 8, 5, 4", "optimal"),
        ("clocks 330222212", "4.589E+03", "optimal: 4 moves"),
        ("clocks 330222212", "4,589E+03", "optimal: 4 moves"),
        ("clocks 330222212", "1.11223E+11", "invalid: \"1.11223E+11\" is in scientific notation"),
        ("clocks 330222212 --counts", "4.00110011E+08", "suboptimal: 8 moves"),
        ("clocks 330222212 --counts", "4E+08", "invalid: \"4E+08\" is in scientific notation"),
        ("clocks 000000000", "", "optimal: 0 moves"),
        ("clocks 330222212", "4 5 8 9 1 1 1 1", "suboptimal: 8 moves: 4 more"),
        (
            "clocks 330222212",
            "4 5 8",
            "invalid: after 3 moves the dials read 12:00 12:00 12:00 12:00 9:00 9:00 12:00",
        ),
        ("clocks 330222212", "4 5 0", "invalid: step 3: there is no move"),
        ("clocks 330222212", "4 5'", "invalid: step 2: move 5 cannot be played backwards"),
        ("clocks 330222212", "impossible", "invalid: it can be solved"),
        ("clocks 111222222 --goal same", "2", "optimal"),
        ("dials lock.toml 3 3 3 3", "1'2’3333344", "optimal"),
        ("dials lock.toml 1 2 2 2", "1' 2 2'", "suboptimal"),
        ("dials lights-out 11000/10000/00000/00000/00000", "R1C1", "optimal"),
        ("dials lights-out 10000/00000/00000/00000/00000", "Impossible", "optimal"),
        ("hourglass 7 11 15", "start AB 7 A 4 A 4", "optimal: 6 steps"),
        ("hourglass 7 11 15", "Start ba 7, (a4) x 2", "optimal"),
        ("hourglass 7 11 15", "A B start 7 A 4 A 4", "optimal"),
        ("hourglass 7 11 18", "start AB 7 4 A 7", "optimal: 4 steps"),
        ("hourglass 7 11 18", "start AB 7 B B 4 A 7", "optimal: 4 steps"),
        (
            "hourglass 7 11 15",
            "AB 7 start 4 B 11",
            "suboptimal: 5 steps with 7 min of setup: 7 min of setup more",
        ),
        ("hourglass 7 11 15 --prefer steps", "AB 7 start 4 B 11", "optimal"),
        (
            "hourglass 7 11 15 --prefer steps",
            "start AB 7 A 4 A 4",
            "suboptimal: 6 steps with no setup: 1 step more",
        ),
        ("hourglass 7 11 15 --all", "AB 7 start 4 B 11", "optimal"),
        ("hourglass 7 11 15 --no-setup", "AB 7 start 4 B 11", "invalid"),
        ("hourglass 7 11 15 -d 5", "start AB 7 A 4 A 4", "invalid"),
        ("hourglass 7 11 15", "start AB 7 A 8", "invalid: step 5: no glass runs out after 8"),
        ("hourglass 7 11 15", "start AB 7 A 7", "invalid: after step 5, the last: the timer shows 14"),
        ("hourglass 7 11 15", "start (B 11)x99999999999999999999", "invalid: step 5: the timer reaches 22"),
        ("hourglass 7 11 15", "start AC 7", "invalid: step 2: there is no glass C"),
        ("hourglass 7 11 7", "A 7", "invalid: after step 2, the last: the timer is never started"),
        ("hourglass 7 11 7", "start A 7 B", "invalid: after step 4, the last: a plan must end with a wait"),
        ("hourglass 7 11 7", "start start A 7", "invalid: step 2"),
        ("hourglass 7 11 14", "start ((A 7)x2)x1", "invalid: step 2: a repeat"),
        ("hourglass 7 11 7", "(A 7)x99999999999999999999 start A 7", "suboptimal"),
        ("hourglass 7 11 15", "**Plan:** `start AB 7 A 4 A 4`.", "optimal"),
        ("clocks 330222212", "“4 5 8 9.”", "optimal"),
        ("clocks 330222212 --counts", "000/110/011", "optimal: 4 moves"),
        ("clocks 330222212 --counts", "4 0 0 1 1 0 0 1 1", "suboptimal"),
        ("clocks 330222212 --counts", "0 0 0 -3 1 0 0 1 1", "invalid: move 4 cannot be played backwards"),
        ("clocks 330222212 --counts", "4589", "invalid: the answer has 1 count for 9 moves"),
        ("hourglass 4 6 9", "impossible", "optimal"),
    ] {
        let code = i32::from(!expected.starts_with("optimal"));
        let stdout = sandbox.run(&format!("puzq {query} --check {}", answer.replace(' ', "_"))).exits(code);
        assert!(stdout.starts_with(expected), "{query}: {answer}: {stdout}");
    }
}

#[test]
fn any_file_gets_a_verdict() {
    let sandbox = Sandbox::new();
    for (bytes, code) in [(&b"\xef\xbb\xbf4 5\r\n8 9\r\n"[..], 0), (b"4 5 \xff\0\x1b", 1), (b"", 1)] {
        assert!(
            sandbox
                .feed("puzq clocks 330222212 --check-file -", bytes)
                .exits(code)
                .starts_with(["optimal", "invalid"][code as usize])
        );
    }
    sandbox.run("puzq clocks --check-file -").says(2, &["both"]);
}

#[test]
fn an_answer_column_is_graded_and_leaves_the_exit_status_alone() {
    let file = "name,state,answer\nann,330222212,5849\nbob,330222212,=cmd\ncy,330222212,\n";
    let stdout = Sandbox::new().feed("puzq clocks --batch - --json", file).exits(0);
    let verdict = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["verdict"].clone();
    assert_eq!(Vec::from_iter(stdout.lines().map(verdict)), ["optimal", "invalid", "invalid"]);
}

fn grade_plan(puzzle: &Puzzle, plan: &str) -> Grade {
    let mut solver = hourglass::Solver::new(&Tables::none());
    solver
        .report(puzzle, &Options::default(), Some(plan), Remedy::to_string)
        .unwrap()
        .grade()
        .unwrap()
        .clone()
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_solver_s_own_plans_are_optimal(glasses in prop::collection::vec(1..25u64, 2..=3), target in 1..40u64) {
        let puzzle = Puzzle::new(&glasses, target).unwrap();
        let options = Options::default();
        let answer = hourglass::Solver::new(&Tables::none()).solve(&puzzle, &options).unwrap();
        let own = answer.plans().first().map_or("impossible".into(), ToString::to_string);
        prop_assert_eq!(grade_plan(&puzzle, &own).verdict, Verdict::Optimal);
    }

    #[test]
    fn any_text_gets_a_grade_and_none_beats_the_best(plan in "((start|A|B|AB|1|2|3|\\(|\\)x[0-3]|\\PC) ?){0,12}|(start )?((A|B|AB) [123] (start )?){1,4}") {
        let grade = grade_plan(&Puzzle::new(&[2, 3], 4).unwrap(), &plan);
        prop_assert!(!grade.detail.contains(char::is_control), "{}", grade.detail);
        if grade.verdict != Verdict::Invalid {
            // The detail opens with the attempt's steps, and the best is perfect, in 4.
            let steps: u64 = grade.detail.split(' ').next().unwrap().parse().unwrap();
            let is_perfect = grade.detail.split(':').next().unwrap().ends_with("no setup");
            prop_assert!(steps >= 4 || !is_perfect);
            prop_assert_eq!(grade.verdict == Verdict::Optimal, steps == 4 && is_perfect);
        }

        let clocks = dials::Definition::built_in("clocks").unwrap();
        let typed = dials::State::from([3, 3, 0, 2, 2, 2, 2, 1, 2]).into();
        let mut solver = dials::Solver::new(&Tables::none(), clocks);
        let mut report = solver.report_on(&typed).unwrap();
        report.judge(Attempt::Lenient(&plan));
        prop_assert_eq!(report.grade().unwrap().verdict, Verdict::Invalid);
    }
}
