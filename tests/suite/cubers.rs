//! Rubik's Clock in the cubers' notation, on a model of pins and wheels that owes nothing to the definition.

use proptest::prelude::*;

use crate::support::{Sandbox, in_repository, seeded};

const PINS: [&str; 15] =
    ["UR", "DR", "DL", "UL", "U", "R", "D", "L", "ALL", "ur", "dr", "dl", "ul", "/", "\\"];

#[derive(Debug, Default, PartialEq)]
struct Clock {
    near: [[i32; 3]; 3],
    far: [[i32; 3]; 3],
}

impl Clock {
    /// Whether the pin beside the corner at this row and column is up.
    fn is_up(pins: &str, row: usize, column: usize) -> bool {
        let corner = [["UL", "UR"], ["DL", "DR"]][row / 2][column / 2];
        match pins {
            "ALL" => true,
            "/" => row != column,
            "\\" => row == column,
            _ if pins.starts_with(char::is_lowercase) => !corner.eq_ignore_ascii_case(pins),
            _ => corner.contains(pins),
        }
    }

    /// A pin that is up gears its corner to the three dials beside it, and a corner shows on both faces.
    fn turn(&mut self, pins: &str, hours: i32) {
        let corners = [[0, 0], [0, 2], [2, 0], [2, 2]]
            .into_iter()
            .filter(|&[row, column]| Self::is_up(pins, row, column));
        let mut turning = [[0; 3]; 3];
        for [row, column] in corners {
            [[row, column], [row, 1], [1, column], [1, 1]]
                .iter()
                .for_each(|&[row, column]| turning[row][column] = hours);
            self.far[row][2 - column] = (self.far[row][2 - column] - hours).rem_euclid(12);
        }
        for (dial, hours) in self.near.as_flattened_mut().iter_mut().zip(turning.as_flattened()) {
            *dial = (*dial + hours).rem_euclid(12);
        }
    }

    fn after(words: &str) -> Self {
        let mut clock = Self::default();
        for word in words.split_whitespace() {
            if word == "y2" {
                std::mem::swap(&mut clock.near, &mut clock.far);
            } else if !PINS.contains(&word) {
                let (pins, amount) = word.split_at(word.len() - 2);
                clock.turn(pins, String::from_iter(amount.chars().rev()).parse().unwrap());
            }
        }
        clock
    }

    fn both_faces(&self) -> String {
        self.near.iter().chain(&self.far).map(|[a, b, c]| format!("{a} {b} {c}\n")).collect()
    }
}

fn scrambles() -> impl Strategy<Value = String> {
    let turn =
        (prop::sample::select(&PINS[..]), "[0-6][+-]").prop_map(|(pins, amount)| format!("{pins}{amount}"));
    prop::collection::vec(prop_oneof![4 => turn, 1 => Just("y2".into())], 1..20)
        .prop_map(|words| words.join(" ") + " UR DL")
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn a_scramble_and_its_answer_can_be_played_one_after_the_other(scramble in scrambles()) {
        let sandbox = Sandbox::new();
        let answer = sandbox.feed("puzq dials rubiks-clock", &scramble).exits(0);
        prop_assert_eq!(Clock::after(&format!("{scramble} {answer}")), Clock::default());
        prop_assert!(answer.matches("y2").count() <= 1 && !answer.trim().ends_with("y2") && !answer.contains("6-"));

        let faces = Clock::after(&scramble).both_faces();
        prop_assert_eq!(&sandbox.feed("puzq dials rubiks-clock --wca", &faces).exits(0), &answer);
        let rows = format!("{scramble}\n{faces}{}\n", faces.replace('\n', " "));
        prop_assert_eq!(sandbox.feed("puzq dials rubiks-clock --wca --batch -", rows).exits(0), answer.repeat(3));

        for (attempt, flags) in [(answer.clone(), " --strict"), (format!("y2 ALL0+ y2 {answer} y2 UL"), "")] {
            sandbox.write("answer.txt", attempt);
            let graded = sandbox.feed(&format!("puzq dials rubiks-clock --json --check-file answer.txt{flags}"), &scramble).json(0);
            prop_assert_eq!((&graded["played"], graded["wca"].as_str()), (&graded["length"], Some(answer.trim())));
        }
    }
}

#[test]
fn only_a_scramble_is_answered_as_one() {
    let rows = "UR1+\n12 1 1 12 1 1 12 12 12 12 12 12 12 12\n";
    assert_eq!(Sandbox::new().feed("puzq dials rubiks-clock --batch -", rows).exits(0), "UR1-\nUR*11\n");
    assert_eq!(Sandbox::new().run("puzq dials rubiks-clock UR1- --check UR").exits(0), "optimal: 1 move\n");
}

#[test]
fn the_word_that_is_wrong_is_named() {
    let sandbox = Sandbox::new();
    sandbox.run("puzq dials rubiks-clock UR3+ XY2-").says(2, &["\"XY2-\""]);
    sandbox.run("puzq dials rubiks-clock UR3+ DR*2").says(2, &["\"DR*2\""]);
    sandbox.run(&format!("puzq dials rubiks-clock 1{}", " 0".repeat(17))).says(2, &["dial 1 ", "dial 12 "]);
    sandbox.run("puzq dials merlin 000000000 --wca").says(2, &["--wca", "merlin"]);
    sandbox.feed("puzq dials rubiks-clock", "UR1+ y2 U2+\nUR3+ y2 D1-\n").says(2, &["--batch"]);
    sandbox.write("rows.txt", "UR DR XY2- ALL UL\nUR1+\n");
    assert_eq!(
        sandbox.run("puzq dials rubiks-clock --batch rows.txt").says(2, &["line 1", "XY2-"]).lines().count(),
        2
    );
}

#[test]
fn a_header_may_name_the_dials_of_both_faces() {
    let header = Vec::from_iter((1..=18).map(|dial| format!("dial{dial}"))).join(",");
    let row = Clock::after("y2 U2+ y2").both_faces().trim().replace([' ', '\n'], ",");
    assert_eq!(
        Sandbox::new().feed("puzq dials rubiks-clock --wca --batch -", format!("{header}\n{row}")).exits(0),
        "y2 U2-\n"
    );
}

#[test]
fn the_clock_is_known_by_its_rules_alone() {
    let sandbox = Sandbox::new();
    let built_in = std::fs::read_to_string(in_repository("data/rubiks-clock.toml")).unwrap();
    let turns = Vec::from_iter(built_in.lines().filter_map(|line| Some(line.split_once("turns =")?.1)));
    let moves = (0..30).map(|name| format!("{{ name = '{name}', turns = {}\n", turns[name * 7 % 30]));
    let rules =
        format!("dials = 14\npositions = 12\nany_amount = true\nmove = [{}]", String::from_iter(moves));
    let scramble = "UR3+ DL2- ALL1+ y2 U4- /2+ ur5-";
    for name in ["rubiks-clock", "own"] {
        sandbox.write("own.toml", format!("name = '{name}'\n{rules}"));
        let answer = sandbox.feed("puzq dials own.toml", scramble).exits(0);
        assert_eq!(Clock::after(&format!("{scramble} {answer}")), Clock::default());
        sandbox.write("answer.txt", answer);
        sandbox.feed("puzq dials own.toml --strict --check-file answer.txt", scramble).exits(0);
    }
    sandbox.write("own.toml", built_in.replacen("[ 0,  1,  1,", "[ 1,  1,  1,", 1));
    sandbox.run("puzq dials own.toml UR1+ --wca").says(2, &["other rules"]);
}

#[test]
fn a_scramble_is_read_as_lists_and_other_programs_write_it() {
    let rows = "1. ur1+ /3-\n2) DLw1+ MUR3-\n(3) ur1+ /3\u{2212}\n4.ur1+ /3\u{2013}\n";
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.feed("puzq dials rubiks-clock --batch -", rows).exits(0), "/3+ ur1-\n".repeat(4));
    let twizzle = "puzq dials rubiks-clock ur1+ /3- --twizzle";
    assert_eq!(sandbox.run(twizzle).exits(0), "MUR3+ DLw1-\n");
    sandbox.run(&format!("{twizzle} --strict --check MUR3+_DLw1-")).exits(0);
    sandbox.run(&format!("{twizzle} --strict --check /3+_ur1-")).exits(1);
}

#[test]
fn a_mistyped_first_scramble_is_a_bad_row_and_a_title_is_not() {
    for (first, code, lines) in [("UR3 DL2", 2, 2), ("UR+3 DL-2", 2, 2), ("Scrambles for the final", 0, 1)] {
        let outcome = Sandbox::new().feed("puzq dials rubiks-clock --batch -", format!("{first}\nU1+\n"));
        assert_eq!(outcome.exits(code).lines().count(), lines, "{first}");
    }
}

#[test]
fn a_drawing_labels_each_turn_as_the_answer_writes_it() {
    for script in ["--wca", "--twizzle"] {
        let query = format!("puzq rubiks-clock dl3+_ALL2+_y2_U4- {script}");
        let answer = Sandbox::new().run(&query).exits(0);
        let shown = Sandbox::new().run(&format!("{query} --show")).exits(0);
        let captions = shown.lines().find_map(|line| line.strip_prefix(" start")).unwrap();
        assert!(captions.split_whitespace().eq(answer.split_whitespace()), "{shown}");
        let picture = Sandbox::new().run(&format!("{query} --svg -")).exits(0);
        assert!(answer.split_whitespace().all(|word| picture.contains(word)) && !picture.contains('*'));
    }
}
