//! Single queries: their output in each form, their statuses and their exit codes.

use puztab::hourglass::{Options, Puzzle, Range, Solver};
use puztab::{Remedy, Report, Tables};
use serde_json::json;

use crate::support::Sandbox;
use crate::support::dial_rules::Plain;

#[test]
fn answers_are_the_same_with_a_table_and_say_where_they_came_from() {
    let sandbox = Sandbox::new();
    let ask = |source: &str| {
        ["clocks 330222212", "hourglass 13 11 27 --all"].map(|query| {
            assert_eq!(sandbox.run(&format!("puzq {query} --json")).json(0)["source"], source);
            let outcome = sandbox.run(&format!("puzq {query}"));
            assert_eq!(outcome.stderr, "");
            outcome.exits(0)
        })
    };
    let on_the_spot = ask("search");
    assert!(!sandbox.path("tables").exists());
    sandbox.run("puzq clocks 330222212 --table-only").says(3, &["`puzgen build clocks`"]);
    sandbox.run("puzgen build").exits(0);
    assert_eq!(ask("table"), on_the_spot);
}

#[cfg(unix)]
#[test]
fn a_suggested_command_can_be_pasted_into_a_shell() {
    let sandbox = Sandbox::new();
    sandbox.write("$HOME's lock.toml", Plain::geared_lock().toml());
    let query = r#"puzq dials "\$HOME's lock.toml" 3 3 3 3 --table-only --dir 'else $where'"#;
    let refusal = sandbox.shell(query).stderr;
    sandbox.shell(refusal.split('`').nth(1).unwrap()).exits(0);
    sandbox.shell(query).exits(0);
}

#[test]
fn the_library_names_no_flag_or_command() {
    let strict = Tables::at("nowhere").table_only();
    let puzzle = Puzzle::new(&[13, 11], 27).unwrap();
    let mut shallow = Options::default();
    shallow.depth = Some(9);
    let mut solver = Solver::new(&Tables::none());
    for text in [
        Solver::new(&strict).solve(&puzzle, &shallow).unwrap_err().to_string(),
        solver.report(&puzzle, &shallow, None, Remedy::to_string).unwrap().text(),
        solver.distribution(5000).unwrap_err().to_string(),
        Range::new(2000, 1_000_000).unwrap_err().to_string(),
        solver.take_fallback().unwrap().to_string(),
        Tables::none().files().unwrap_err().to_string(),
    ] {
        assert!(!text.contains(" -") && !text.contains("puz"), "{text}");
    }
}

#[test]
fn dial_answers_in_each_form() {
    let sandbox = Sandbox::new();
    sandbox.write("lock.toml", Plain::geared_lock().toml());
    assert_eq!(sandbox.run("puzq clocks 000000000").exits(0), "\n");
    assert_eq!(sandbox.run("puzq dials lock.toml 3 3 3 3").exits(0), "1' 2' 3 3 3 3 3 4 4\n");
    assert_eq!(
        sandbox.run("puzq dials lock.toml 1 2 2 2 --format csv").exits(0),
        "state,status,length,moves\n1 2 2 2,solved,1,1'\n"
    );
    assert_eq!(
        sandbox.run("puzq dials lock.toml 1 2 2 2 --json").json(0),
        json!({"status": "solved", "source": "search", "length": 1, "counts": [-1, 0, 0, 0], "moves": ["1'"],
               "puzzle": "own", "state": [1, 2, 2, 2], "goal": [0, 0, 0, 0]})
    );
    assert_eq!(sandbox.run("puzq clocks 000000000 --goal 111000000").exits(0), "2\n");
    assert_eq!(sandbox.run("puzq clocks 111222222 --goal same").exits(0), "2\n");
    assert!(sandbox.run("puzq dials lights-out 1000000000000000000000000").exits(1).contains("1 in 4"));
}

#[test]
fn hourglass_json_has_the_plan_as_data() {
    let answer = Sandbox::new().run("puzq hourglass 13 11 27 -d 12 --json").json(0);
    let runs = json!([
        {"times": 1, "do": [{"flip": ["A", "B"]}, {"wait": 11}]},
        {"times": 1, "do": [{"flip": ["B"]}, {"wait": 2}]},
        {"times": 1, "do": [{"start": true}]},
        {"times": 1, "do": [{"flip": ["A"]}, {"wait": 9}]},
        {"times": 1, "do": [{"flip": ["A", "B"]}, {"wait": 9}]},
        {"times": 1, "do": [{"flip": ["B"]}, {"wait": 9}]},
    ]);
    let solution = json!({"steps": 10, "setup": 13, "plan": "AB 11 B 2 start A 9 AB 9 B 9", "runs": runs});
    assert_eq!(
        answer,
        json!({"status": "solved", "source": "search", "solutions": [solution], "perfect_depth": 18, "glasses": [13, 11], "target": 27, "depth": 12})
    );
}

#[test]
fn text_says_why_there_is_no_plan_and_what_would_do_better() {
    let sandbox = Sandbox::new();
    for (query, code, status, words) in [
        ("4 6 9", 1, "impossible", "4- and 6-minute glasses measure only multiples of 2"),
        ("6 9 15 4", 1, "impossible", "6-, 9- and 15-minute glasses measure only multiples of 3"),
        ("13 11 27 -d 9", 1, "excluded", "-d 10"),
        ("13 11 27 -d 12 --no-setup", 1, "excluded", "-d 18"),
        ("4 7 3 --no-setup", 1, "excluded", "every plan needs setup"),
        ("13 11 27 -d 12", 0, "solved", "-d 18"),
        ("59 60 30", 0, "solved", "No plan is perfect"),
        ("4 7 9", 0, "solved", "This plan is perfect"),
    ] {
        assert!(sandbox.run(&format!("puzq hourglass {query}")).exits(code).contains(words), "{query}");
        assert_eq!(sandbox.run(&format!("puzq hourglass {query} --json")).json(code)["status"], status);
    }
}

#[test]
fn bad_input_names_the_value_and_shows_an_example() {
    let sandbox = Sandbox::new();
    for (query, parts) in [
        ("hourglass 0 7 9", ["\"0\"", "13 11 27"]),
        ("hourglass 4 x 9", ["\"x\"", "13 11 27"]),
        ("hourglass 4 -7 9", ["\"-7\"", "13 11 27"]),
        ("hourglass 4 7.5 9", ["\"7.5\"", "13 11 27"]),
        ("hourglass 4 7 1,000", ["\"1,000\"", "thousands"]),
        ("hourglass 4 7", ["\"4 7\"", "13 11 27"]),
        ("clocks 3", ["1 value,", "330/222/212"]),
        ("clocks 33022221", ["8 values", "330/222/212"]),
        ("clocks 330222215", ["\"5\"", "330/222/212"]),
        ("clocks 9 9 0 6 6 6 6 3 6", ["\"0\"", "330/222/212"]),
        ("clocks 330222212 --goal 21", ["the goal", "2 values"]),
        ("clocks 330222212 --grid 4x4", ["clocks", "`press`"]),
        ("clocks 330222212 --batch rows.txt", ["either", "--batch"]),
        ("clocks --batch rows.txt", ["cannot read", "rows.txt"]),
        ("dials merlin 200000000", ["\"2\"", "0 to 1"]),
        ("dials merlni 100000000", ["merlni", "lights-out"]),
    ] {
        assert_eq!(sandbox.run(&format!("puzq {query}")).says(2, &parts), "");
        assert_eq!(sandbox.run(&format!("puzq {query} --json")).json(2)["status"], "error");
    }
}

#[test]
fn requests_past_a_limit_are_refused_as_such() {
    let sandbox = Sandbox::new();
    for query in [
        "hourglass 1 2 1000000000000000000000000",
        "hourglass 1 2 3 4 5 6 7 8 9 10 11 12 13 14",
        "dials lights-out 1 --grid 99999x99999",
        "stats lights-out-2000",
        "stats hourglass --max 5000",
        "times 999999937 999999929",
        "pick clocks --length 9 --count 2000000",
    ] {
        assert_eq!(sandbox.run(&format!("puzq {query} --json")).json(4)["status"], "limit", "{query}");
    }
}

#[test]
fn every_listed_example_is_a_solvable_state() {
    let sandbox = Sandbox::new();
    let listing = sandbox.run("puzq dials").exits(0);
    let examples: Vec<&str> =
        listing.lines().map(str::trim).filter(|line| line.starts_with("puzq ")).collect();
    assert_eq!(examples.len(), 9);
    examples.into_iter().for_each(|example| assert_ne!(sandbox.run(example).exits(0), "\n"));
}

#[test]
fn a_shell_s_one_cure_for_two_remedies_is_said_once() {
    let puzzle = Puzzle::new(&[1_000_003, 2_718_281, 3_141_592, 1_414_213, 1_732_051, 2_236_067], 1).unwrap();
    let error = Solver::new(&Tables::none()).solve(&puzzle, &Options::default()).unwrap_err();
    assert!(error.remedies().len() > 1 && error.worded(|_| "ask less".into()).ends_with("limit; ask less"));
}

#[cfg(target_os = "linux")]
#[test]
fn only_a_terminal_is_told_that_a_state_is_already_solved() {
    let sandbox = Sandbox::new();
    assert!(
        sandbox.shell("script -qec 'puzq clocks 000000000' /dev/null").exits(0).contains("already solved")
    );
    assert_eq!(sandbox.run("puzq clocks 000000000").stderr, "");
}
