//! Boards that give their own size: by their rows, by a line above them, or to a short command.

use serde_json::json;

use crate::support::{Outcome, Sandbox};

fn sized(flags: &str, boards: &str) -> Outcome {
    Sandbox::new().feed(&format!("puzq lights-out --size-lines --batch - --json{flags}"), boards)
}

#[test]
fn the_lines_of_a_state_are_its_rows_whatever_sets_its_cells_apart() {
    let auto = |state: &str| Sandbox::new().feed("puzq dials lights-out --grid auto --json", state);
    for state in [
        "1|1|0\n1|0|0\n",
        "|1|1|0|\n|-|-|-|\n|1|0|0|\n",
        "  1/1/0\n  1/0/0",
        "[1][1][0]\n[1][0][0]",
        "\"1\",\"1\",\"0\"\n\"1\",\"0\",\"0\"",
        "[1 1 0; 1 0 0]",
        "[1 1 0\n 1 0 0]",
        "[[1, 1, 0],\n [1, 0, 0]]",
        "[\n [\n  1,\n  1,\n  0\n ],\n [\n  1,\n  0,\n  0\n ]\n]",
        "[\n  \"110\",\n  \"100\"\n]",
    ] {
        let reply = auto(state).json(0);
        assert_eq!([&reply["grid"], &reply["moves"]], [&json!([2, 3]), &json!(["r1c1"])], "{state}");
    }
    auto("1 1 1 1 1 1 1 1 1\n").says(2, &["--grid"]);
    auto("100\n 010\n  001\n").says(2, &["indented", "_"]);
    auto("#.#/.#./#.#").says(2, &["--symbols"]);
    for state in ["[1 1; 0 1; 0 0]", "1|1\n0|1\n0|0"] {
        Sandbox::new().feed("puzq dials lights-out --grid 2x3", state).says(2, &["3x2"]);
    }
}

#[test]
fn size_lines_may_have_a_count_first_and_zeros_last() {
    let boards = "3\n111\n111\n111\n\n# next\n2 3\n1 1 0\n1 0 0\n2 3\n100000\n";
    for file in [boards.into(), format!("3\n{boards}"), format!("{boards}0 0\n"), format!("3\n\n{boards}0\n")]
    {
        assert_eq!(sized("", &file).lengths(0), "5 1 impossible", "{file}");
    }
    let ten = format!("10\n{}", "0000000000\n".repeat(10));
    assert_eq!(sized("", &format!("2\n{ten}{ten}")).lengths(0), "0 0");
    assert_eq!(sized("", "2\n10\n11\n").lengths(0), "1");
    assert_eq!(sized(" --symbols .# --goal #", "1 2\n##\n1 2\n..\n").lengths(0), "0 1");
    let one = Sandbox::new().feed("puzq lights-out --size-lines --symbols .*", "2 3\n**.\n*..\n");
    assert_eq!(one.exits(0), "r1c1\n");
}

#[test]
fn a_board_that_is_not_of_its_size_is_refused() {
    assert_eq!(sized("", "2 2\n11\n1\n2 2\n1x\n11\n1 1\n1\n2 2\n11\n").lengths(2), "error error 1 error");
    assert_eq!(sized(" --grid 1x2", "1 2\n11\n2 1\n1\n1\n").lengths(2), "1 error");
    for (file, cause) in [
        ("3\n1 1\n1\n", "announces 3"),
        ("1 1\n1\nthe end\n", "line 3"),
        ("1 1\n1\n0 0\n1 1\n1\n", "after 0 0"),
    ] {
        assert!(sized("", file).says(2, &[cause]).starts_with("{\"status\":\"solved\""), "{file}");
    }
    sized(" --positions 3", "2\n1 2\n1 1\n1 1\n1\n").says(2, &["number of boards"]);
    Sandbox::new().run("puzq lights-out 11/11 --size-lines").says(2, &["--grid"]);
}

#[test]
fn a_short_command_takes_a_single_board_s_size_from_its_rows() {
    let sandbox = Sandbox::new();
    let ask = |arguments: &str, stdin: &str| sandbox.feed(&format!("puzq {arguments} --json"), stdin);
    assert_eq!(ask("lights-out 111/111/111", "").json(0)["grid"], json!([3, 3]));
    assert_eq!(ask("lights-out 000/000 --goal 110/100", "").lengths(0), "1");
    assert_eq!(ask("lights-out-2000", "2|2|0\n2|0|0\n").lengths(0), "1");
    assert_eq!(ask("lights-out", &"1\n".repeat(25)).lengths(0), "15");
    assert_eq!(sandbox.run("puzq rubiks-clock UR1+").exits(0), "UR1-\n");
    for arguments in [
        "dials lights-out 111/111/111",
        "lights-out 111111111",
        "lights-out 11/11 --grid 3x3",
        "lights-out --batch -",
    ] {
        ask(arguments, "111/111/111\n").says(2, &["--grid"]);
    }
    ask("merlin 11/11", "").says(2, &["4 values"]);
}
