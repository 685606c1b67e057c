//! What is said is so: looks, and messages that name their cure.

use puztab::dials::{Changes, Definition, Look, Solver};
use puztab::{Report, Tables};

use crate::support::Sandbox;

const MOVES: &str = "name = 'own'\ndials = 3\npositions = 4
move = [{ name = '1', turns = [1, 0, -1] }, { name = '2', turns = [0, 1, 1] }, { name = '3', turns = [0, 0, 1] }]";

#[test]
fn a_look_changes_the_words_and_the_picture_and_no_json() {
    let sandbox = Sandbox::new();
    for (look, rules, rule, step) in [
        (
            "lock",
            "stops = true\nreversible = true",
            "slides plate 1 left by 1 hole, and plate 3 right by 1 hole",
            "plate 2 right, to hole 0",
        ),
        ("cubes", "", "hit on cube 2. It turns cubes 2 and 3 a quarter turn clockwise", "hit cube 2 ×3"),
        (
            "compass",
            "",
            "inner ring a quarter turn clockwise, and the outer ring a quarter turn anticlockwise",
            "rotate middle and outer ×3",
        ),
        ("arrows", "", "clockwise from the top", "play move 2 ×3"),
    ] {
        let texts = [format!("{rules}\n{MOVES}"), format!("look = '{look}'\n{rules}\n{MOVES}")];
        let [plain, dressed] = texts.each_ref().map(|text| {
            sandbox.write("own.toml", text);
            ["011 --json", "011 --json --check 1", "011 --svg -"]
                .map(|more| sandbox.run(&format!("puzq dials own.toml {more}")).stdout)
        });
        assert_eq!(plain[..2], dressed[..2], "{look}");
        // The rules of a lock have its look even without the key.
        assert_eq!(plain[2] == dressed[2], look == "lock", "{look}");

        let definition = Definition::from_toml(&texts[1], "own.toml").unwrap();
        assert!(definition.rules_in_words().join(" ").contains(rule), "{look}");
        let mut solver = Solver::new(&Tables::none(), definition);
        let typed = puztab::dials::State::from([0, 1, 1]).into();
        let report = solver.report_on(&typed).unwrap();
        assert_eq!(report.steps().next().unwrap().sentence, step);
        roxmltree::Document::parse(&report.picture().unwrap()).unwrap();
    }
}

#[test]
fn a_look_that_does_not_fit_is_a_fault_of_a_file_and_is_set_aside_by_a_flag() {
    for misfit in ["look = 'lock'", "look = 'cubes'\nstops = true", "look = 'pyramid'"] {
        let error = Definition::from_toml(&format!("{misfit}\n{MOVES}"), "own.toml").unwrap_err();
        assert!(error.to_string().starts_with("own.toml, line 1: "), "{error}");
    }
    let arrows = Definition::built_in("arrows").unwrap();
    let mut changes = Changes::default();
    changes.stops = true;
    assert_eq!([arrows.look(), arrows.changed(&changes).unwrap().look()], [Look::Arrows, Look::Plain]);
}

#[test]
fn a_refusal_names_its_cure() {
    let sandbox = Sandbox::new();
    for (query, stdin, cure) in [
        ("dials lights-out 111/111/111", "", "--grid 3x3"),
        ("dials lights-out", "1 1\n1 1\n1 1", "--grid 3x2"),
        ("dials lights-out 111111111", "", "--grid RxC"),
        ("dials lights-out 11/11/11 --grid 2x3", "", "--grid 3x2"),
        ("dials lights-out #.#/.#./#.# --grid 3x3", "", "--symbols"),
        ("dials lights-out .#./#.#/.#. --grid 3x3", "", "--symbols"),
        ("dials lights-out #.#/.#./#.# --grid auto", "", "--symbols"),
        ("dials lights-out .#./#.#/.#. --grid auto", "", "\".#./#.#/.#.\" is not written in digits"),
        ("lights-out", "#.#\n.#.\n#.#\n", "--symbols"),
        ("lights-out --grid auto --batch -", "#.#/.#./#.#", "--symbols"),
        ("dials lights-out --grid 3x3 --batch -", "101/010/101\nXOX/OXO/XOX", "--symbols"),
        ("dials custom 111 --moves 1_0_1\n1_1_0", "", "spaces separate moves"),
        ("clocks --batch -", "[{\"state\":\"330222212\"}]", "JSON Lines"),
        ("clocks --batch -", "[\n  {\n    \"state\": \"330222212\"\n  }\n]", "JSON Lines"),
        ("hourglass --batch -", "[[4,7,9],[13,11,27]]", "JSON Lines"),
        ("dials rubiks-clock U(1-,2+)_d(3+,0+)", "", "WCA"),
        ("clocks 9_9_12_6_6_6_6_3_6 --quarters", "", "quarter turns were asked for"),
        ("clocks 3_3_0_2_2_2_2_1_2 --hours", "", "hours were asked for"),
        ("dials rubiks-clock UUdd_u=3,d=-2", "", "Jaap"),
    ] {
        sandbox.feed(&format!("puzq {query}"), stdin).says(2, &[cure]);
    }
    let graded = sandbox.run("puzq dials lights-out 110/100 --grid 2x3 --check (1,1),_(2,1)").exits(1);
    assert!(graded.contains("r1c1"), "{graded}");
    sandbox.run("puzq stats custom --moves 1_0_1\n1_1_0").says(2, &["spaces separate moves"]);
    assert_eq!(sandbox.feed("puzq clocks --batch -", "[[3,3,0],[2,2,2],[2,1,2]]").exits(0), "4 5 8 9\n");
}

#[test]
fn amounts_may_stand_in_one_pair_of_brackets() {
    for (state, moves) in [("110", "[110_011]"), ("110", "[1,1,0_0,1,1]"), ("00000000011", "(10_11)")] {
        assert_eq!(Sandbox::new().run(&format!("puzq dials custom {state} --moves {moves}")).exits(0), "1\n");
    }
}

#[test]
fn a_symbol_in_both_cases_is_refused() {
    let sandbox = Sandbox::new();
    let board = "puzq dials lights-out --grid 1x3 --symbols DL";
    sandbox.run(&format!("{board} DdL")).says(2, &["\"D\" and \"d\"", "case"]);
    sandbox.run(&format!("{board} DDL --goal LlD")).says(2, &["the goal", "case"]);
    assert_eq!(
        sandbox.run(&format!("{board} ddL")).exits(0),
        "r1c1 r1c2
"
    );
    for rows in [
        "DDL
LlD
",
        "dial1,dial2,dial3
L,l,D
D,D,L
",
    ] {
        assert_eq!(
            sandbox.feed(&format!("{board} --batch -"), rows).says(2, &["line 2", "case"]).lines().count(),
            2
        );
    }
}

#[test]
fn a_null_answer_is_graded_as_an_empty_one() {
    for (state, verdict) in [("330222212", "invalid"), ("000000000", "optimal")] {
        let row = format!("{{\"state\":\"{state}\",\"answer\":null}}");
        assert_eq!(Sandbox::new().feed("puzq clocks --batch - --json", row).json(0)["verdict"], verdict);
    }
}

#[test]
fn no_message_passes_a_thousand_characters() {
    let sandbox = Sandbox::new();
    let moves = Vec::from_iter((1..64).map(|dial| format!("({dial},{})", dial + 1))).join("_");
    let state = format!("1{}", "_0".repeat(63));
    let chain = format!("puzq dials custom {state} --moves {moves} --positions 9973 --json");
    let board = format!("puzq dials lights-out {} --grid 32x32 --json", "1".repeat(1024));
    sandbox.write("own.toml", format!("example = '{}'\n{MOVES}", "0 ".repeat(2000)));
    for (query, key) in [
        (chain, "reason"),
        (format!("{board} --check r1c1"), "detail"),
        (format!("puzq dials custom --moves {} 1 --table-only --json", ["A"; 900].join("_")), "error"),
        ("puzq dials own.toml 9 --json".into(), "error"),
    ] {
        let outcome = sandbox.run(&query);
        let said: serde_json::Value = serde_json::from_str(&outcome.stdout).unwrap();
        let said = said[key].as_str().unwrap();
        assert!(said.chars().count() <= 1000 && outcome.stderr.chars().count() <= 1000, "{said}");
    }
}
