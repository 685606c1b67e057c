//! Puzzles as people type and save them: the same result as a clean file, or a message.

use crate::support::Sandbox;

const PLANS: &str = "start AB 11 B 2 (AB 2)x6 B 2\nstart AB 4 A 3 B 1 B 1\n";
const MOVES: &str = "4 5 8 9\n9\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// The first word of each line of output, with `ok` for any answer.
fn outline(stdout: &str) -> String {
    let words: Vec<&str> =
        stdout.lines().map(|line| if line.starts_with("error: ") { "error" } else { "ok" }).collect();
    words.join(" ")
}

#[test]
fn a_state_may_be_typed_in_many_ways() {
    let sandbox = Sandbox::new();
    for state in [
        "330222212",
        "3 3 0 2 2 2 2 1 2",
        "330 222 212",
        "330/222/212",
        "3,3,0,2,2,2,2,1,2",
        "[[3,3,0],[2,2,2],[2,1,2]]",
        "(3,_3,_0)_(2,_2,_2)_(2,_1,_2)",
        "9 9 12 6 6 6 6 3 6",
        "9912666636",
        "9:00 9:00 12:00 6:00 6:00 6:00 6:00 3:00 06:00",
        "330222212.0",
        "３３０２２２２１２",
    ] {
        assert_eq!(sandbox.run(&format!("puzq clocks {state}")).exits(0), "4 5 8 9\n", "{state}");
    }
    for text in [
        "330\n222\n212",
        "\u{feff}3 3 0 \r\n2 2 2 \r\n2 1 2 \r\n\r\n",
        "# IOI\r9\t9\t12\r6\t6\t6\r6\t3\t6\r\u{1a}",
    ] {
        assert_eq!(sandbox.feed("puzq clocks", text).exits(0), "4 5 8 9\n", "{text:?}");
    }
    sandbox.feed("puzq clocks", "330222212\n000033033\n").says(2, &["--batch"]);
}

#[test]
fn a_missing_hour_is_not_made_up_from_the_digits_of_twelve() {
    let sandbox = Sandbox::new();
    sandbox.run("puzq clocks 3 3 12 3 3 3 3 3").says(2, &["8 values"]);
    sandbox.run("puzq dials clocksync 12 12 12 12 12 12 12 12").says(2, &["8 values"]);
}

#[test]
fn nine_threes_follow_a_flag_or_the_rows_before() {
    let sandbox = Sandbox::new();
    let quarters = sandbox.run("puzq clocks 333333333 --quarters").exits(0);
    assert_eq!(sandbox.run("puzq clocks 333333333").exits(0), quarters);
    let hours = sandbox.run("puzq clocks 111111111").exits(0);
    assert_eq!(sandbox.run("puzq clocks 333333333 --hours").exits(0), hours);
    assert_eq!(sandbox.run("puzq clocks 333333333").stderr, "");
    let batch = |rows: &str| sandbox.feed("puzq clocks --batch -", rows);
    assert_eq!(
        batch("9 9 12 6 6 6 6 3 6\n333333333\n330222212\n333333333\n").exits(0),
        format!("4 5 8 9\n{hours}4 5 8 9\n{quarters}")
    );
    assert_eq!(outline(&batch("333333333\n330222212\n").says(2, &["line 1", "--hours"])), "error ok");
}

#[test]
fn hourglass_files_give_what_a_clean_one_does() {
    let texts = [
        "13 11 27\n4 7 9\n",
        "13 11 27\r4 7 9",
        "  13,  11 27 \n\n# classic\n4\t7\t9 # too\n",
        "13.0,11.0,27.0\n4,7,9,,\n",
        "13,0;11,0;27,0\n4;7;9\n",
        "x,y,z\n１３,１１,２７\n4,7,9\n",
        "1.3E+01 1.1E+01 2.7E+01\n4 7 9\n",
        "\"13 11 27\"\n(4, 7, 9)\n",
        "x,y,z\n13,11,27\n4,7,9",
        "First;Second;Desired\r\n13;11;27\r\n;;\r\n4;7;9\r\n",
        "\u{feff}\"X\",\"Y\",\"Z\"\n\"13\",\"11\",\"27\"\n\" 4 \", \"7\",\"9\"\n",
        "sep=;\nWeek 3 riddles;;\n2026-12-01\n\nX;Y;Z\n13;11;27\n4;7;9\n",
        "Riddles\n13 11 27\n4 7 9\n",
        "```csv\nx,y,z\n13,11,27\n4,7,9\n```\n",
        "Target (min),Notes,Glass B,Glass A\n27,\"hard, \"\"very\"\"\nhard\",11,13\n9,,7,4\n",
        "\"Glass 1\n(min)\",Glass 2,Glass 3,Target time\n13,11,,27\n4,7,,9\n",
        "# target,x,y\n27,13,11\n9,4,7\n",
        "# id,x,y,z\n13,11,27\n#13,11,27\n4,7,9\n",
        "name,x,y,z\n#1,13,11,27\n# Total,17,18,36\n#2,4,7,9\n",
        "2026-12-01\nx,y,z\n13,11,27\n4,7,9\n",
        "| x | y | z |\n|--:|:-:|---|\n| 13 | 11 | `27` |\n| 4 | 7 | 9 |\n",
        "x | y | z\n--|---|--\n13 | 11 | 27\n4 | 7 | 9\n",
        "13\u{a0}11\u{202f}27\n=\"4\",=\"7\",=\"9\"\n",
        "x,y,z,notes\n13,11,27, \"a, b\"\n4,7,9,\n",
        "{\"glasses\":[13,11],\"target\":27}\n{ \"target\": 9, \"glasses\": [4, 7] }\n",
        "{\"glasses\":[13.0,11],\"target\":27.0}\n{\"target\":9e0,\"glasses\":[4,7]}\n",
        "#,x,y,z\n1,13,11,27\n2,4,7,9\n",
        "x y z\n13 11 27\n\u{feff}z,y,x\n9,7,4\n",
    ];
    let tabs = "X\tY\tZ\r\n13\t11\t27\r\n4\t7\t9\r\n";
    let encoded = [
        utf16(&format!("\u{feff}{tabs}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{tabs}"), u16::to_be_bytes),
        b"name,x,y,z\ncaf\xe9,13,11,27\n\x9cuf,4,7,9\n".to_vec(),
    ];
    let sandbox = Sandbox::new();
    for file in texts.map(|text| text.as_bytes().to_vec()).into_iter().chain(encoded) {
        assert_eq!(
            sandbox.feed("puzq hourglass --batch -", &file).exits(0),
            PLANS,
            "{:?}",
            String::from_utf8_lossy(&file)
        );
    }
}

#[test]
fn clocks_files_give_what_a_clean_one_does() {
    let sandbox = Sandbox::new();
    for file in [
        "330222212\n000033033\n",
        "3 3 0\n2 2 2\n2 1 2\n\n0 0 0\n0 3 3\n0 3 3\n",
        "330\n222\n212\n000\n033\n033\n",
        "2\n3 3 0\n2 2 2\n2 1 2\n0 0 0\n0 3 3\n0 3 3\n",
        "state\n=\"330222212\"\n=\"000033033\"\n",
        "| id | state |\n|---|:-:|\n| 1 | 330222212 |\n| 2 | 000033033 |\n",
        "| 3 | 3 | 0 |\n|---|---|---|\n| 2 | 2 | 2 |\n| 2 | 1 | 2 |\n\n000033033",
        "# the start state\n{330,222,212}\n000\u{a0}033\u{a0}033\n",
        "{\"state\":[[3,3,0],[2,2,2],[2,1,2]]}\n{\"state\":[0.0,0,0,0,3.0,3,0,3,3]}\n",
        "Initial state\n330222212\n000033033\n",
        "Round one\n330\n222\n212\n\n\n000\n033\n033",
        "State\n\"3,3,0,2,2,2,2,1,2\"\n000/033/033\n",
        "id;state\nann;\"3 3 0\n2 2 2\n2 1 2\"\nbob;000033033\n",
        "id state\nann 3 3 0 2 2 2 2 1 2\nbob 000033033\n",
        "A,B,C,D,E,F,G,H,I\r\n9,9,12,6,6,6,6,3,6\r\n12,12,12,12,9,9,12,9,9\r\n",
        "I,H,G,F,E,D,C,B,A,note\n2,1,2,2,2,2,0,3,3,x\n3,3,0,3,3,0,0,0,0,\n",
        "id,Clock 1,Clock 2,Clock 3,Clock 4,Clock 5,Clock 6,Clock 7,Clock 8,Clock 9\n7,3,3,0,2,2,2,2,1,2\n8,0,0,0,0,3,3,0,3,3\n",
        "r1c1,r2c1,r3c1,r1c2,r2c2,r3c2,r1c3,r2c3,r3c3\n3,2,2,3,2,1,0,2,2\n0,0,0,0,3,3,0,3,3\n",
    ] {
        assert_eq!(sandbox.feed("puzq clocks --batch -", file).exits(0), MOVES, "{file:?}");
    }
}

#[test]
fn a_bad_row_keeps_its_place_and_is_reported_with_its_line() {
    let sandbox = Sandbox::new();
    for (puzzle, file, expected, parts) in [
        ("hourglass", "13 11 27\n\n4 seven 9\n4 7 9\n", "ok error ok", ["line 3", "seven"]),
        ("hourglass", "4 seven 9\n13 11 27\n", "error ok", ["line 1", "seven"]),
        ("hourglass", "l3 11 27\n13 11 27\n", "error ok", ["line 1", "l3"]),
        ("hourglass", "Week 3\n13 11 27\n", "error ok", ["line 1", "Week 3"]),
        ("hourglass", "0 7 9\nx,y,z\n13,11,27\n", "error ok", ["line 1", "too small"]),
        ("hourglass", "no numbers here\n", "error", ["line 1", "\"no\""]),
        ("hourglass", "13 11 2 7\n", "error", ["4 values", "--glasses"]),
        ("hourglass", "id,x,y,z\n1,4,7,9\nTotal,4,7,9\n", "ok error", ["line 3", "totals"]),
        ("hourglass", "5;7;1.200\n", "error", ["1.200", "thousands"]),
        ("hourglass", "5 7 1.2E+03\n", "error", ["1.2E+03", "scientific"]),
        ("hourglass", "x,y,z\n5,7,1,200\n4,,9\n", "error error", ["4 cells", "missing"]),
        (
            "hourglass",
            "name,x,y,z\n\"ann,13,11,27\nbob,4,7,9\n\"cy\",4,7,9\n",
            "error ok ok",
            ["line 2", "quote"],
        ),
        ("hourglass", "2.5 4 7\n1:30 4 7\n", "error error", ["2.5", "smaller unit"]),
        ("clocks", "{\"state\":[[3,3,0,2],[2,2,2,1,2]]}\n", "error", ["4, 5", "3x3"]),
        ("clocks", "33022221x\n330222212\n", "error ok", ["line 1", "33022221x"]),
        ("clocks", "O30222212\n330222212\n", "error ok", ["line 1", "O30222212"]),
        ("clocks", "state\n33033\n33\n330222212\n", "error error ok", ["line 2", "leading zeros"]),
        ("clocks", "3 3 0\n2 x 2\n2 1 2\n\n0 0 0\n0 3 3\n0 3 3\n", "error ok", ["line 1", "\"x\""]),
        ("clocks", "3 3 0\n2 2\n2 2 1 2\n\n330222212\n", "error ok", ["line 1", "each column"]),
        ("clocks", "3 3 0\n2 2 2\n\n330222212\n", "error ok", ["line 1", "6 values"]),
        ("clocks", "3 3\n2 2 2\n2 1 2\n0 0 0\n0 3 3\n0 3 3\n", "error ok", ["line 1", "2 values"]),
        ("clocks", "3\n330\n222\n212\n000\n033\n033\n", "ok ok", ["line 1", "3 grids"]),
        ("clocks", "id,state\n#N/A,#REF!\n", "error", ["line 2", "#REF!"]),
        ("hourglass", "x,y,z\n#N/A,11,27\n4,7,9\n", "error ok", ["line 2", "#N/A"]),
        ("dials lights-out", "-x---|xxx--|-x-x-|--xxx|---x-\n", "error", ["line 1", "-x---"]),
    ] {
        let stdout = sandbox.feed(&format!("puzq {puzzle} --batch -"), file).says(2, &parts);
        assert_eq!(outline(&stdout), expected, "{file:?}");
    }
}

#[test]
fn what_is_passed_over_is_named_in_one_note() {
    let sandbox = Sandbox::new();
    for (file, parts) in [
        ("Week 3\nx,y,z,Answers,w\n4,7,9,start A 4,5\n", &["Week 3", "Answers", "\"w\""][..]),
        ("Riddles\n4 7 9\n", &["Riddles"]),
        ("{\"glasses\":[4,7],\"target\":9,\"Answers\":1}\n", &["Answers"]),
    ] {
        let outcome = sandbox.feed("puzq hourglass --batch -", file);
        assert_eq!(outcome.stderr.lines().count(), 1);
        assert_eq!(outcome.says(0, parts).lines().count(), 1);
    }
}

#[test]
fn a_quoted_cell_may_have_any_number_of_lines() {
    let file = format!("notes,x,y,z\n\"{}\",13,11,27\n,4,7,9\n", "say \"\"1,2,3\"\"\n".repeat(600));
    assert_eq!(Sandbox::new().feed("puzq hourglass --batch -", file).exits(0), PLANS);
}

#[test]
fn a_state_with_the_rows_of_another_board_is_refused() {
    let sandbox = Sandbox::new();
    for state in ["1100/1000/0000", "1100|1000|0000", "1100 1000 0000", "[[1,1,0,0],[1,0,0,0],[0,0,0,0]]"] {
        sandbox.run(&format!("puzq dials lights-out {state} --grid 4x3")).says(2, &["3x4", "4x3"]);
    }
    sandbox.feed("puzq dials lights-out --grid 4x3", "1100\n1000\n0000\n").says(2, &["3x4"]);
    sandbox.run("puzq dials lights-out 110001/0000/00000/00000/00000").says(2, &["6, 4, 5, 5, 5"]);
    for state in ["3/3/0/2/2/2/2/1/2", "3302 22212"] {
        assert_eq!(sandbox.run(&format!("puzq clocks {state}")).exits(0), "4 5 8 9\n");
    }
}

#[test]
fn a_header_that_could_be_misread_stops_the_batch() {
    let sandbox = Sandbox::new();
    for (file, cause) in [
        ("target,big,small\n27,13,11\n", "call them x, y and z"),
        ("id,x,z\n1,13,27\n", "call them x, y and z"),
        ("x,y,z,target\n5,7,31,9\n", "\"target\" repeats"),
        ("glass1,glass2,glass4,target\n5,7,31,9\n", "skips a glass"),
        ("PK\x03\x04\x14", "save it as CSV"),
    ] {
        assert_eq!(sandbox.feed("puzq hourglass --batch -", file).says(2, &[cause]), "");
    }
}

#[test]
fn a_line_past_the_limit_spoils_only_its_own_row() {
    let stdout = Sandbox::new()
        .feed("puzq hourglass --batch -", format!("13 11 27\n{}\n4 7 9\n", "7".repeat(9 << 20)))
        .says(4, &["line 2", "8 MiB"]);
    assert_eq!(stdout, PLANS.replacen('\n', "\nlimit\n", 1));
}

#[test]
fn a_cell_keeps_its_text() {
    for (file, name) in [
        ("name,x,y,z\n\"\nAnna\",4,7,9\n", "Anna"),
        ("id,name,x,y,z\n,\"\n\nAnna\",4,7,9\n", "Anna"),
        ("name,x,y,z\n\"# 1\nAnna\",4,7,9\n", "# 1\nAnna"),
        ("| name | x | y | z |\n|---|---|---|---|\n| a \\| b | 4 | 7 | 9 |\n", "a | b"),
        ("| x | y | z | name\n|---|---|---|---\n| 4 | 7 | 9 | \\|a\\|\n", "|a|"),
    ] {
        assert_eq!(Sandbox::new().feed("puzq hourglass --batch - --json", file).json(0)["name"], name);
    }
}

#[test]
fn breaks_inside_a_row_are_not_taken_for_the_rows_of_another_board() {
    let sandbox = Sandbox::new();
    sandbox.write("plus.toml", "name = 'plus'\nboard = ['.#.', '###', '.#.']\npositions = 2\npress = ['#']");
    for state in ["1/1 1 1/1", "1/1,1,1/1", "1\n1 1 1\n1", "[[1],[1,1,1],[1]]"] {
        assert_eq!(sandbox.feed("puzq dials plus.toml --json", state).json(0)["length"], 5, "{state}");
    }
}

#[test]
fn only_a_file_s_row_is_blamed_on_a_spreadsheet() {
    let sandbox = Sandbox::new();
    for line in ["puzq clocks 33033", "puzq hourglass 5 7 1.2E+03", "puzq dials nonesuch 1"] {
        let said = sandbox.run(line).stderr;
        assert!(
            said.starts_with("error")
                && !["spreadsheet", "column", "toml"].iter().any(|word| said.contains(word)),
            "{said}"
        );
    }
}
