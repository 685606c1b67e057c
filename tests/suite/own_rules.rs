//! Rows that carry their own rules, and output that reads back as the same puzzles.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::dials::puzzles;
use crate::support::{Outcome, Sandbox, seeded};

const AUTO: &str = "lights-out --grid auto";

fn batch(command: &str, rows: impl AsRef<[u8]>) -> Outcome {
    Sandbox::new().feed(&format!("puzq dials {command} --batch - --json"), rows)
}

fn lines(rows: &[Value]) -> String {
    rows.iter().map(|row| format!("{row}\n")).collect()
}

#[test]
fn each_rule_of_a_row_does_what_its_flag_does() {
    let sandbox = Sandbox::new();
    for (puzzle, state, flags, in_csv, in_json) in [
        ("clocks", "330222212", "--goal same", "goal\nsame", json!({"goal": "same"})),
        (
            "clocks",
            "330222212",
            "--goal 111222333",
            "Goal\n111222333",
            json!({"GOAL": [[1, 1, 1], [2, 2, 2], [3, 3, 3]]}),
        ),
        ("clocks", "330222212", "--goal 2", "goal\n2.0", json!({"goal": 2})),
        (
            "clocks",
            "330222212",
            "--reversible --any-amount",
            "reversible;Any amount\nYes;1",
            json!({"reversible": true, "any_amount": 1}),
        ),
        (
            "lights-out",
            "110100",
            "--grid 3x2 --wrap",
            "grid;wrap\n3x2;TRUE",
            json!({"grid": ["3", 2.0], "wrap": true}),
        ),
        ("lights-out", "110/100", "--grid auto", "grid\nauto", json!({"grid": "auto"})),
        (
            "lights-out",
            "1/111",
            "--board .#./### --press cross",
            "cells;press\n.#./###;cross",
            json!({"cells": [".#.", "###"], "press": "cross"}),
        ),
        (
            "lights-out",
            "abca",
            "--grid 2x2 --positions 3 --symbols abc --press ###",
            "press;positions;symbols;grid\n###;3;a,b,c;2x2",
            json!({"grid": "2x2", "positions": 3.0, "symbols": ["a", "b", "c"], "press": ["###"]}),
        ),
        (
            "custom",
            "12",
            "--moves 1,-1_0,1 --positions 3,5 --stops --reversible",
            "turns;positions;stops;reversible\n1,-1 B;3,5;yes;yes",
            json!({"turns": [[1, -1], [0, 1]], "positions": [3, 5], "stops": true, "reversible": true}),
        ),
        (
            "custom",
            "2",
            "--moves +10 --positions 12",
            "turns;positions\n'+10;12",
            json!({"turns": [[10]], "positions": 12}),
        ),
    ] {
        let single = sandbox.run(&format!("puzq dials {puzzle} {state} {flags} --json"));
        let mut wanted: Value = serde_json::from_str(&single.stdout).unwrap();
        let (headings, cells) = in_csv.split_once('\n').unwrap();
        let mut object = in_json;
        object["state"] = state.into();
        let sheet = format!("{headings};state\n{cells};{state}\n");
        let as_csv = |rows: &str, keep| {
            sandbox.feed(&format!("puzq dials {puzzle} --batch - --format csv{keep}"), rows).exits(0)
        };
        let given = [sheet, lines(&[object]), single.stdout];
        let written = given.iter().flat_map(|rows| [as_csv(rows, ""), as_csv(rows, " --keep")]);
        for rows in given.iter().cloned().chain(written) {
            let found = batch(puzzle, &rows).json(0);
            wanted["line"] = found["line"].clone();
            assert_eq!(found, wanted, "{rows}");
        }
    }
}

#[test]
fn an_empty_rule_is_the_command_s() {
    let rows = "state,goal,wrap\n111/111/111,,\n111/111/111,1,\n111/111/111,,no\n111/111/111,,\n";
    assert_eq!(batch(AUTO, rows).lengths(0), "5 0 5 5");
    let rows = [
        json!({"state": "111/111/111", "wrap": null}),
        json!({"state": "111111", "grid": [2, 3], "wrap": true}),
    ];
    assert_eq!(batch(&format!("{AUTO} --wrap"), lines(&rows)).lengths(0), "3 3");
}

#[test]
fn a_rule_that_differs_or_does_not_fit_spoils_only_its_row() {
    for (command, rule, part) in [
        ("lights-out --grid 3x3", json!({"grid": [1, 9]}), "--grid"),
        ("lights-out --grid 3x3 --wrap", json!({"wrap": false}), "--wrap"),
        ("lights-out --grid 3x3 --goal 0", json!({"goal": 1}), "--goal"),
        ("lights-out --grid 3x3 --positions 3", json!({"positions": 2}), "--positions"),
        ("custom --moves ABCDEFGHI", json!({"turns": "A"}), "--moves"),
        ("mini-lights-out --grid 3x3", json!({"wrap": "no"}), "switched off"),
        ("clocks", json!({"wrap": true}), "list of moves"),
        ("clocks", json!({"turns": [[1]]}), "own moves"),
        ("clocks", json!({"stops": "often"}), "true or false"),
        ("clocks", json!({"grid": [[1, 0], [0, 1]]}), "rows, columns"),
        ("clocks", json!({"goal": "win"}), "the goal"),
        ("clocks", json!({"puzzle": "Merlin"}), "Merlin"),
        ("clocks", json!({"puzzle": "mine", "status": "solved"}), "mine"),
    ] {
        let good = json!({"state": "000000000"});
        let mut bad = rule;
        bad["state"] = good["state"].clone();
        let outcome = batch(command, lines(&[good.clone(), bad, good]));
        assert!(["line 2", part, "--rename"].iter().all(|part| outcome.stderr.contains(part)), "{outcome:?}");
        assert_eq!(outcome.lengths(2), "0 error 0");
    }
}

#[test]
fn a_rule_may_repeat_its_flag_in_another_spelling_or_be_set_aside() {
    let row = json!({"state": "213", "turns": [[1, 1, 0], [1, 1, 1], [0, 1, 1]], "symbols": [1, 2, 3], "goal": "SAME", "puzzle": 17});
    assert_eq!(batch("custom --moves AB_ABC_BC --symbols 123 --goal same", lines(&[row])).lengths(0), "3");
    assert_eq!(batch("clocks --rename goal=aim", "state,goal\n330222212,have fun\n").lengths(0), "4");
}

#[test]
fn custom_needs_its_moves_from_a_flag_or_from_each_row() {
    assert_eq!(batch("custom", "state\n11\n").says(2, &["--moves"]).lines().count(), 1);
    assert_eq!(batch("custom", "state,turns\n11,AB\n11,\n110,AB\n").lengths(2), "1 error 1");
    assert_eq!(batch("custom", "a,b,c,turns\n1,1,,AB\n1,1,1,AB C\n").lengths(0), "1 2");
}

#[test]
fn a_row_may_be_in_its_own_symbols_even_if_they_look_like_a_comment() {
    assert_eq!(
        batch(AUTO, "state,symbols\n# # ./# . .,.#\n##./#..,.#\n# a remark, and more\n").lengths(0),
        "1 1"
    );
}

#[test]
fn hourglass_rows_have_their_own_options_and_read_back() {
    let sandbox = Sandbox::new();
    let rows = "x,y,z,Depth,prefer,no_setup\n13,11,27,,,\n13,11,27,12,,\n13,11,27,16,Time,\n5,7,8,,,yes\n";
    let steps = |rows: &str| {
        let replies = sandbox.feed("puzq hourglass --batch - --json", rows).objects(0);
        json!(Vec::from_iter(replies.iter().map(|reply| &reply["solutions"][0]["steps"])))
    };
    assert_eq!(steps(rows), json!([18, 10, 14, null]));
    for format in ["json", "csv", "csv --keep"] {
        assert_eq!(
            steps(&sandbox.feed(&format!("puzq hourglass --batch - --format {format}"), rows).exits(0)),
            steps(rows)
        );
    }
    for flag in ["--depth 12", "--prefer perfect"] {
        let name = flag.split(' ').next().unwrap();
        sandbox
            .feed(&format!("puzq hourglass --batch - {flag}"), rows)
            .says(2, &["line 4", name, "--rename"]);
    }
}

#[test]
fn kept_columns_whose_names_are_taken_get_others_and_read_back() {
    let sandbox = Sandbox::new();
    let keep = |command: &str, rows: &str| {
        sandbox.feed(&format!("puzq {command} --batch - --keep --format csv"), rows).exits(0)
    };
    assert_eq!(
        keep(
            "clocks --rename state=old,lamps=state",
            "state,lamps,moves,row.moves,Goal\nnew,000033033,7,8,0\n"
        ),
        "state,status,length,moves,row.state,lamps,row.row.moves,row.moves,Goal\n0 0 0 0 3 3 0 3 3,solved,1,9,new,000033033,7,8,0\n"
    );
    for rows in ["Target,First,Second\n9,4,7\n", "{\"glasses\":[4,7],\"target\":9}\n"] {
        assert_eq!(
            sandbox.feed("puzq hourglass --batch -", keep("hourglass", rows)).exits(0),
            "start AB 4 A 3 B 1 B 1\n"
        );
    }
}

#[test]
fn a_goal_of_threes_is_written_so_that_it_reads_back() {
    let rows = "state,goal\n9 9 12 6 6 6 6 3 6,3\n330222212,3\n";
    let sheet = Sandbox::new().feed("puzq clocks --batch - --format csv", rows).exits(0);
    assert_eq!(batch("clocks", sheet).lengths(0), batch("clocks", rows).lengths(0));
}

#[test]
fn a_worksheet_gives_each_puzzle_the_rules_that_are_its_own() {
    let rows = "state,goal,wrap\n110/100,,\n110/100,1,yes\n";
    let page = Sandbox::new().feed(&format!("puzq dials {AUTO} --batch - --sheet -"), rows).exits(0);
    let [head, first, second] = page.split("class=\"puzzle\"").collect::<Vec<_>>()[..] else {
        panic!("{page}")
    };
    assert!(head.contains("6 lights") && !head.contains("Turn all") && !head.contains("wraps"));
    assert!(first.contains("all the lights off") && !first.contains("wraps"));
    assert!(second.contains("all the lights on") && second.contains("wraps"));
}

#[test]
fn many_goals_get_the_same_answers_on_every_thread_as_by_their_differences() {
    let sandbox = Sandbox::new();
    sandbox.run("puzgen build clocks").exits(0);
    let digits = |number: u32| {
        Vec::from_iter((0..9).map(|dial| number.wrapping_mul(2_654_435_761) >> (2 * dial + 7) & 3))
    };
    let text = |digits: &[u32]| String::from_iter(digits.iter().map(u32::to_string));
    let (mut own, mut offsets) = (String::from("state,goal\n"), String::new());
    for number in 1..20_000 {
        let (state, goal) = (digits(number), if number % 7 == 0 { vec![0; 9] } else { digits(!number) });
        own += &format!("{},{}\n", text(&state), if number % 7 == 0 { String::new() } else { text(&goal) });
        offsets += &(text(&Vec::from_iter(state.iter().zip(&goal).map(|(at, to)| (4 + at - to) % 4))) + "\n");
    }
    sandbox.write("own.csv", own);
    assert!(
        sandbox.run("puzq clocks --quarters --batch own.csv").exits(0)
            == sandbox.feed("puzq clocks --quarters --batch -", offsets).exits(0)
    );
}

#[cfg(target_os = "linux")]
#[test]
fn ever_new_rules_take_bounded_memory() {
    let sandbox = Sandbox::new();
    let row = |number: u32| json!({"state": [0, 0], "turns": [[1, number % 90], [0, 1]], "positions": [2000, 2000], "goal": [1, number], "stops": true, "any_amount": true});
    sandbox.write("rows.jsonl", lines(&Vec::from_iter((0..90).map(row))));
    // Each row's search takes 32 MB, so all of them would not fit.
    let lengths = sandbox.shell("ulimit -v 1500000; puzq dials custom --batch rows.jsonl --json").lengths(0);
    assert_eq!(lengths.split(' ').filter(|length| *length == "1").count(), 90);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn rows_with_their_own_moves_and_goals_get_the_lengths_of_brute_force(
        plains in prop::collection::vec((puzzles(1..=3, 1..=4, &[2, 3, 4, 6]), any::<[prop::sample::Index; 2]>()), 1..20),
    ) {
        let (mut rows, mut wanted) = (Vec::new(), Vec::new());
        for (plain, picks) in plains.iter().cycle().take(2 * plains.len()) {
            let [state, goal] = picks.map(|pick| pick.get(&plain.states()).clone());
            let offset = Vec::from_iter((0..state.len()).map(|dial| (state[dial] + plain.positions[dial] - goal[dial]) % plain.positions[dial]));
            let length = |counts: &Vec<i32>| counts.iter().map(|count| count.unsigned_abs()).sum::<u32>();
            let best = plain.solutions().get(&offset).and_then(|all| all.iter().map(length).min());
            wanted.push(best.map_or("impossible".into(), |best| best.to_string()));
            rows.push(json!({"state": state, "goal": goal, "turns": plain.moves, "positions": plain.positions, "reversible": plain.reversible}));
        }
        let replies = batch("custom", lines(&rows));
        prop_assert_eq!(batch("custom", &replies.stdout).lengths(0), wanted.join(" "));
        prop_assert_eq!(replies.lengths(0), wanted.join(" "));
    }
}
