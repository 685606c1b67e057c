//! Boards and moves that are given with no file, and picks that are no images of each other.

use std::collections::HashSet;

use num_integer::gcd;

use crate::support::Sandbox;

#[test]
fn a_flag_gives_the_puzzle_that_its_key_does() {
    let sandbox = Sandbox::new();
    let plus = "press = ['.#.', '###', '.#.']";
    for (flags, keys) in [
        ("--board #.#.#/#.#.#/#####", format!("board = ['#.#.#', '#.#.#', '#####']\n{plus}")),
        ("--grid 1x7 --wrap", format!("grid = [1, 7]\nwrap = true\n{plus}")),
        ("--grid 3x3 --press #.#/.#./#..", "grid = [3, 3]\npress = ['#.#', '.#.', '#..']".into()),
    ] {
        sandbox.write("own.toml", format!("name = 'lights-out'\npositions = 2\n{keys}"));
        sandbox.run("puzgen build own.toml").exits(0);
        let by_flags = sandbox.run(&format!("puzq stats lights-out {flags} --table-only")).exits(0);
        assert_eq!(by_flags, sandbox.run("puzq stats own.toml").exits(0));
    }
    sandbox.run("puzq dials lights-out 1 --press ##").says(2, &["\"##\"", "centre", ".#./###/.#."]);
    sandbox.run("puzq dials lights-out 1 --board #x").says(2, &["\"#x\""]);
    sandbox.run("puzq dials lights-out 1 --board # --grid 1x1").says(2, &["not both"]);
    sandbox.run("puzq clocks 330222212 --wrap").says(2, &["list of moves"]);
}

#[test]
fn moves_may_stand_in_brackets_as_dials_or_as_amounts() {
    let custom = |arguments: &str| Sandbox::new().run(&format!("puzq dials custom {arguments}"));
    for moves in [
        "[[0,_1],_[1,_2]]",
        "[(0,1)_(1,2)]",
        "[AB,_BC]",
        "[[1,1,0],[0,1,1]]",
        "[[1,-1,0],[0,1,1]]",
        "[1_1_0;_0_1_1]",
    ] {
        let outcome = custom(&format!("110 --moves {moves}"));
        assert_eq!((&*outcome.stdout, &*outcome.stderr), ("1\n", ""));
    }
    custom("222 --positions 3 --moves [1,2,0]_[0,1,2]").says(2, &["leave out the brackets"]);
    custom("100 --positions 4 --moves 0,4,0_1,0,0").says(0, &["move 1 turns no dial"]);
}

#[test]
fn distinct_boards_are_one_of_each_kind() {
    for (puzzle, kinds) in [
        ("lights-out --length 1", 6),
        ("lights-out --grid 3x4 --length 1", 4),
        ("lights-out --grid 3x3 --length 2", 8),
        ("lights-out --grid 7x7 --length 1", 10),
        ("lights-out --grid 3x3 --length 1 --goal 100000000", 6),
        ("lights-out --grid 3x3 --length 1 --press .##", 6),
        ("arrow-hexagon --length 1", 6),
        ("clocks --length 1", 3),
        ("custom --moves AB_ABC_BC --length 1", 2),
    ] {
        let picked = Sandbox::new().run(&format!("puzq pick {puzzle} --count 60 --distinct")).exits(1);
        assert_eq!(picked.lines().count(), kinds, "{puzzle}");
    }
}

#[test]
fn distinct_riddles_are_one_of_each_kind_and_keep_their_places() {
    let pick =
        |flags: &str| Sandbox::new().run(&format!("puzq pick hourglass --max 20 --length 6 {flags}")).stdout;
    let kind = |row: &str| {
        let [a, b, target] =
            Vec::from_iter(row.split(' ').map(|minutes| minutes.parse::<u64>().unwrap()))[..]
        else {
            panic!()
        };
        [a.min(b), a.max(b), target].map(|minutes| minutes / gcd(a, b))
    };
    for more in ["", " --target 12"] {
        let mut kinds = HashSet::new();
        let all = pick(&format!("--count 9000{more}"));
        let firsts = Vec::from_iter(all.lines().filter(|row| kinds.insert(kind(row))));
        assert_eq!(Vec::from_iter(pick(&format!("--count 9000 --distinct{more}")).lines()), firsts);
        assert_eq!(Vec::from_iter(pick(&format!("--count 3 --distinct{more}")).lines()), firsts[..3]);
    }
}
