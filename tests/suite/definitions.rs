//! Definition files: what they may say, and what is said of a faulty one.

use proptest::prelude::*;
use puztab::dials::{Changes, Definition, Grid, Solver};
use puztab::{ErrorKind, Remedy, Tables};

use crate::support::dial_rules::Plain;
use crate::support::{Sandbox, seeded};

const LOCK: &str =
    "name = \"lock\"\ndials = 2\npositions = [3, 4]\n\n[[move]]\nname = \"a\"\nturns = [1, -1]\n";
const BOARD: &str = "name = \"board\"\ngrid = [2, 3]\npositions = 2\npress = [\"#\", \"#\", \".\"]\nwrap = true\ngoal = \"same\"\n";

#[test]
fn a_fault_is_reported_with_its_file_line_and_cause() {
    for (text, from, to, line, cause) in [
        (LOCK, "dials", "dails", 2, "dails"),
        (LOCK, "turns", "truns", 7, "truns"),
        (LOCK, "\"lock\"", "\"../lock\"", 1, "letters, digits"),
        (LOCK, "\"a\"", "\"a b\"", 6, "letters, digits"),
        (LOCK, "[3, 4]", "[3]", 3, "1 number for 2 dials"),
        (LOCK, "[3, 4]", "1", 3, "2 or more"),
        (LOCK, "[3, 4]", "\"four\"", 3, "whole number"),
        (LOCK, "[1, -1]", "[1]", 7, "1 number for 2 dials"),
        (LOCK, "turns = [1, -1]", "dials = \"AC\"", 7, "A to B"),
        (LOCK, "turns = [1, -1]", "dials = \"AA\"", 7, "twice"),
        (LOCK, "turns = [1, -1]", "", 6, "either `turns` or `dials`"),
        (LOCK, "-1]\n", "-1]\n[[move]]\nname = \"a\"\ndials = \"A\"", 9, "two moves"),
        (LOCK, "\n\n", "\ngoal = [0, 4]\n", 4, "0 to 3"),
        (LOCK, "\n\n", "\ngoal = \"same\"\n", 4, "equal positions"),
        (LOCK, "\n\n", "\nnotation = \"clock\"\n", 4, "positions = 4"),
        (LOCK, "\n\n", "\nwrap = true\n", 4, "`press`"),
        (LOCK, "dials = 2", "dials = \"2\"", 2, "expected a count"),
        (LOCK, "dials = 2", "dials = 0", 2, "one or more"),
        (LOCK, "dials = 2", "dials = = 2", 2, ""),
        (BOARD, "[2, 3]", "[2]", 2, "[rows, columns]"),
        (BOARD, "grid = [2, 3]", "dials = 6", 4, "needs `grid"),
        (BOARD, ", \".\"]", "]", 4, "centre"),
        (BOARD, "\"same\"", "\"equal\"", 6, "equal"),
        (LOCK, "turns = [1, -1]", "dials = [1, 3]", 7, "1 to 2"),
        (BOARD, "wrap = true", "symbols = [\"a\", \"a\"]", 5, "twice"),
        (BOARD, "wrap = true", "symbols = [\"a\", \"b\", \"c\"]", 3, "3 symbols"),
        (BOARD, "grid = [2, 3]", "board = [\"##\", \"#\"]", 2, "equal length"),
    ] {
        let error = Definition::from_toml(&text.replacen(from, to, 1), "my.toml").unwrap_err();
        let message = error.to_string();
        assert!(
            message.starts_with(&format!("my.toml, line {line}: ")) && message.contains(cause),
            "{to}: {message}"
        );
        assert_eq!(error.kind(), ErrorKind::Input);
    }
}

#[test]
fn limits_are_refused_as_limits() {
    let many_moves = Plain { positions: vec![2], moves: vec![vec![1]; 1025], reversible: false }.toml();
    let many_moves = format!("stops = true\n{many_moves}");
    let long_order = Plain { positions: vec![9973, 9967], moves: vec![vec![1, 1]], reversible: false }.toml();
    let huge_grid = BOARD.replace("[2, 3]", "[9223372036854775807, 9]");
    for text in [many_moves, long_order, huge_grid, LOCK.replace("[3, 4]", "10001"), " ".repeat(5 << 20)] {
        assert_eq!(Definition::from_toml(&text, "my.toml").unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_large_definition_is_read_or_refused_in_little_memory() {
    let sandbox = Sandbox::new();
    let keys = String::from_iter((0..100_000).map(|key| format!("k{key}.a.b.c.d.e.f.g.h.i.j.k.l.m = 1\n")));
    let unit = |dial: usize| Vec::from_iter((0..1024).map(|other| i32::from(other == dial)));
    let sound = Plain { positions: vec![2; 1024], moves: (0..1024).map(unit).collect(), reversible: false };
    sandbox.write("dotted.toml", keys);
    sandbox.write("sound.toml", sound.toml());
    sandbox.shell("ulimit -v 700000; puzq dials dotted.toml 1").says(2, &["dotted keys"]);
    let state = "0".repeat(1023) + "1";
    assert_eq!(sandbox.shell(&format!("ulimit -v 700000; puzq dials sound.toml {state}")).exits(0), "1024\n");
}

#[test]
fn a_press_is_centred_on_its_cell_and_wraps() {
    let board =
        Definition::from_toml(BOARD, "board.toml").unwrap().with_grid(Grid { rows: 3, columns: 2 }).unwrap();
    assert_eq!(board.view().move_names, ["r1c1", "r1c2", "r2c1", "r2c2", "r3c1", "r3c2"]);
    assert_eq!(board.play(&[0; 6].into(), &[0, 1, 0, 0, 0, 0]).unwrap()[..], [0, 1, 0, 0, 0, 1]);
}

#[test]
fn a_file_is_read_however_it_was_saved() {
    let sandbox = Sandbox::new();
    let utf16: Vec<u8> = format!("\u{feff}{LOCK}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        format!("\u{feff}{}", LOCK.replace('\n', "\r\n")).into_bytes(),
        utf16,
        [b"# caf\xe9\n", LOCK.as_bytes()].concat(),
    ] {
        sandbox.write("lock.TOML", bytes);
        assert_eq!(sandbox.run("puzq dials lock.TOML 2 1").exits(0), "a\n");
    }
    assert!(Definition::from_toml(&LOCK.replace('\n', "\r"), "lock.toml").is_ok());
}

#[test]
fn an_edited_definition_never_gets_answers_from_its_old_table() {
    let sandbox = Sandbox::new();
    sandbox.write("lock.toml", LOCK);
    sandbox.run("puzgen build lock.toml").exits(0);
    assert_eq!(sandbox.run("puzq dials lock.toml 2 1 --table-only").exits(0), "a\n");
    sandbox.write("lock.toml", LOCK.replace("[1, -1]", "[2, 1]"));
    sandbox.run("puzq dials lock.toml 2 1 --table-only").says(3, &["puzgen build lock.toml"]);
    assert_eq!(sandbox.run("puzq dials lock.toml 2 1 --json").json(0)["length"], 11);
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_bytes_are_a_definition_or_an_error_that_names_the_line(bytes in prop::collection::vec(any::<u8>(), 0..80)) {
        let error = Definition::from_toml(&String::from_utf8_lossy(&bytes), "my.toml").unwrap_err();
        prop_assert!(error.to_string().starts_with("my.toml, line "));
    }

    #[test]
    fn mutated_definitions_are_refused_or_solve_their_own_scrambles(
        text in prop::sample::select(&[LOCK, BOARD][..]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..3usize, "[0-9]|[-0-9#.,\"\\[\\]\n]{0,2}|\\PC"), 1..3),
    ) {
        let mut characters: Vec<char> = text.chars().collect();
        for (at, removed, added) in edits {
            let at = at.index(characters.len() - 2);
            characters.splice(at..at + removed, added.chars());
        }
        match Definition::from_toml(&String::from_iter(characters), "my.toml") {
            Err(error) => prop_assert!(error.to_string().starts_with("my.toml, line ")),
            Ok(definition) => {
                let zeros = definition.positions().iter().map(|_| 0).collect();
                let scrambled = definition.play(&zeros, &vec![-1; definition.move_count()]).unwrap();
                let most = definition.move_count() as u64;
                // An edit may make the board too large to prove. Nothing else may stop the solver.
                match Solver::new(&Tables::none(), definition).solve(&scrambled) {
                    Ok(answer) => prop_assert!(answer.length().is_some_and(|length| length <= most)),
                    Err(error) => prop_assert!(error.kind() == ErrorKind::Limit && most > 27, "{error}"),
                }
            }
        }
    }
}

#[test]
fn the_rules_follow_every_change_even_if_the_largest_dial_stays_the_same() {
    let with_positions = |definition: Definition, positions: [u64; 2]| {
        let mut changes = Changes::default();
        changes.grid = Some(Grid { rows: 1, columns: 2 });
        changes.press = Some("#".into());
        changes.positions = Some(positions.into());
        definition.changed(&changes).unwrap()
    };
    let first = with_positions(Definition::built_in("lights-out").unwrap(), [5, 5]);
    let mut solver = Solver::new(&Tables::none(), with_positions(first, [3, 5]));
    assert_eq!(solver.solve(&[1, 1].into()).unwrap().counts(), Some(&[2, 4][..]));
    // No command can build this table, so its remedy must not pass for one.
    let fallback = solver.take_fallback().unwrap();
    assert!(matches!(fallback.remedies(), [Remedy::Build(arguments)] if arguments.is_partial));
}

#[test]
fn a_puzzle_may_be_named_in_any_script_and_a_move_may_not() {
    let file = |puzzle: &str, named_move: &str| {
        format!(
            "name = \"{puzzle}\"\ndials = 1\npositions = 3\nmove = [{{ name = \"{named_move}\", turns = [1] }}]"
        )
    };
    let sandbox = Sandbox::new();
    sandbox.write("own.toml", file("замок-नमस्ते", "a"));
    sandbox.run("puzgen build own.toml").exits(0);
    assert!(sandbox.run("puzgen list").exits(0).contains("замок-नमस्ते"));
    let answer = sandbox.run("puzq dials own.toml 1 --json").json(0);
    assert_eq!([&answer["puzzle"], &answer["source"]], ["замок-नमस्ते", "table"]);

    for (puzzle, named_move) in [("a", "ход"), ("a/b", "a"), ("a\u{202e}b", "a"), (&"я".repeat(33), "a")]
    {
        let error = Definition::from_toml(&file(puzzle, named_move), "own.toml").unwrap_err();
        assert!(error.to_string().contains("must be 1 to 64"), "{error}");
    }
}

#[test]
fn a_fault_in_keys_that_a_program_filled_in_names_no_line() {
    let keys = toml::from_str("name = \"own\"\ndials = 1\npositions = 1").unwrap();
    let error = Definition::from_keys(keys).unwrap_err().to_string();
    assert!(error.contains("positions") && !error.contains("line"), "{error}");
}
