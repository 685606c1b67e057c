//! What stands above a batch's first row: titles, and the number of puzzles.

use crate::support::{Outcome, Sandbox};

const ANSWER: &str = "4 5 8 9\n";

fn named(command: &str, file: &str) -> Outcome {
    let sandbox = Sandbox::new();
    sandbox.write("rows.txt", file);
    sandbox.run(&format!("puzq {command} --batch rows.txt"))
}

fn piped(command: &str, file: &str) -> Outcome {
    Sandbox::new().feed(&format!("puzq {command} --batch -"), file)
}

#[test]
fn a_count_is_not_taken_for_a_row_that_it_looks_like() {
    for count in [2, 99, 100, 123, 999, 1000] {
        let file = |grid: &str| format!("{count}\n{}", grid.repeat(count));
        for grid in ["3 3 0\n2 2 2\n2 1 2\n", "9,9,12\n6,6,6\n6,3,6\n", "\n330\n222\n212\n", "330222212\n"] {
            assert_eq!(piped("clocks", &file(grid)).exits(0), ANSWER.repeat(count), "{count} {grid:?}");
            assert_eq!(named("clocks", &file(grid)).exits(0), ANSWER.repeat(count), "{count} {grid:?}");
        }
        for grid in ["330\n222\n212\n", "330\n222\n212\n\n"] {
            assert_eq!(named("clocks", &file(grid)).exits(0), ANSWER.repeat(count), "{count} {grid:?}");
        }
    }
    assert_eq!(piped("dials custom --moves AB", "2\n11\n00\n").exits(0), "1\n\n");
}

#[test]
fn a_first_row_is_not_taken_for_a_count() {
    for read in [named, piped] {
        assert_eq!(read("clocks", &"330\n222\n212\n".repeat(330)).exits(0), ANSWER.repeat(330));
        assert_eq!(read("dials custom --moves AB", "11\n00\n").exits(0), "1\n\n");
        assert_eq!(read("dials lights-out --grid 3x1", "1\n1\n1\n").exits(0), "r2c1\n");
    }
}

#[test]
fn a_wrong_count_is_an_error_and_spoils_no_answer() {
    for (read, grid) in [
        (named as fn(&str, &str) -> Outcome, "330\n222\n212\n"),
        (piped, "3 3 0\n2 2 2\n2 1 2\n"),
        (piped, "330222212\n"),
    ] {
        assert_eq!(
            read("clocks", &format!("100\n{}", grid.repeat(99))).says(2, &["announces 100"]),
            ANSWER.repeat(99)
        );
    }
}

#[test]
fn in_a_named_file_any_title_may_stand_above_a_header() {
    for title in ["Class 7, 2024", "2024/25", "2024 - 25", "7\n\n1.2.3", "100\nTerm 1 2024-25"] {
        let first = title.lines().next().unwrap();
        let plan = named("hourglass", &format!("{title}\nx,y,z\n7,11,14\n")).says(0, &[first]);
        assert_eq!(plan, "start (A 7)x2\n");
        assert_eq!(named("clocks", &format!("{title}\nid,state\na,330222212\n")).says(0, &[first]), ANSWER);
    }
    named("hourglass", "4,7,0\nx,y,z\n7,11,14\n").says(2, &["line 1", "too small"]);
    named("clocks", "330222219\nstate\n330222212\n").says(2, &["line 1", "does not fit"]);
    piped("hourglass", "2024/25\nx,y,z\n7,11,14\n").says(2, &["line 1"]);
}

#[test]
fn with_no_header_a_named_file_is_read_as_a_pipe_is() {
    for file in ["3 3 8\n2 2 2\n2 1 2\n330222212\n", "3 3\n2 2 2\n2 1 2\n330222212\n", "2024/25\n330222212\n"]
    {
        assert_eq!(named("clocks", file).exits(2), piped("clocks", file).exits(2));
    }
}
