//! Batches: their output forms, and how they stream.

use std::io::{BufRead, BufReader, Read, Write};

use serde_json::Value;

use crate::support::Sandbox;

#[test]
fn text_has_one_line_a_puzzle() {
    let sandbox = Sandbox::new();
    let stdout = sandbox.feed("puzq hourglass --batch - --all -d 6", "7 11 15\n4 6 9\n13 11 27\n").exits(0);
    assert_eq!(stdout, "AB 7 start 4 B 11 | start AB 7 A 4 A 4\nimpossible\nexcluded\n");
    assert_eq!(
        sandbox.feed("puzq hourglass --batch - --glasses 3", "5 7 31 9\n").exits(0),
        "start AB 5 (A 2)x2\n"
    );
}

#[test]
fn json_rows_carry_their_line_id_and_name() {
    let stdout = Sandbox::new()
        .feed(
            "puzq hourglass --batch - --json --encoding latin1",
            b"ID,Name,x,y,z\n007,Ren\xe9e,4,7,9\n\n8,\"a \"\"b\"\"\",4,x,9\n",
        )
        .exits(2);
    let rows: Vec<Value> = stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let fields = |row: &Value| ["status", "line", "id", "name"].map(|key| row[key].to_string()).join(" ");
    assert_eq!(
        Vec::from_iter(rows.iter().map(fields)),
        [r#""solved" 2 "007" "Renée""#, r#""error" 4 "8" "a \"b\"""#]
    );
}

#[test]
fn csv_holds_no_formula_and_is_read_back() {
    let sandbox = Sandbox::new();
    for (query, file, expected) in [
        (
            "hourglass",
            "name,x,y,z\n=1+1,4,7,7\n\"@a;=b\",4,6,9\n",
            "x,y,z,status,steps,setup,plan,name\n4,7,7,solved,2,0,start B 7,'=1+1\n4,6,9,impossible,,,,\"'@a;=b\"\n",
        ),
        (
            "hourglass --glasses 3",
            "5 7 9 9\n",
            "glass1,glass2,glass3,target,status,steps,setup,plan\n5,7,9,9,solved,2,0,start C 9\n",
        ),
        ("clocks", "000033033\n", "state,status,length,moves\n0 0 0 0 3 3 0 3 3,solved,1,9\n"),
        ("clocks", "", "state,status,length,moves\n"),
    ] {
        let command = format!("puzq {query} --batch - --format csv");
        assert_eq!(sandbox.feed(&command, file).exits(0), expected);
        assert_eq!(sandbox.feed(&command, expected).exits(0), expected);
    }
    let threes = sandbox.run("puzq clocks 333333333 --format csv").exits(0);
    assert_eq!(sandbox.feed("puzq clocks --batch - --format csv", &threes).exits(0), threes);
}

#[test]
fn csv_keeps_numbers_as_they_are_and_guards_a_formula_behind_any_space() {
    let numbers = ["-1.5", "-3", "+4", "-.5", "-1,5", "-1,234.5", "-1E-07", "-5%", " -2 "];
    let formulas =
        ["-1+1", "-inf", "-1e", "-A1", "--1", "\n=1+1", " =1+1", "\u{a0}@a", " \n\t+1+1", "\t=1", "-1\n=1"];
    let cases = numbers.map(|cell| (cell, "")).into_iter().chain(formulas.map(|cell| (cell, "'")));
    for (cell, guard) in cases {
        let file = format!("note,x,y,z\n\"{cell}\",4,7,7\n");
        let written = Sandbox::new().feed("puzq hourglass --batch - --keep --format csv", file).exits(0);
        assert!(written.replace('"', "").ends_with(&format!(",{guard}{cell}\n")), "{written:?}");
    }
    let count = "puzq dials custom 1 --moves A --positions 5 --reversible --counts --format csv";
    assert!(Sandbox::new().run(count).exits(0).ends_with(",-1\n"));
}

/// Threads take only rows that a table answers, so the run with no table is the plain one. That
/// they do take them is tested beside their code.
#[test]
fn a_large_batch_is_the_same_when_threads_share_it() {
    let plain = Sandbox::new();
    let shared = Sandbox::new();
    shared.run("puzgen build --max 20").exits(0);
    let triples = (0..30_000).map(|n| match n {
        9_000 => "4 seven 9\n".into(),
        12_000 => "# a comment\r\n\r".into(),
        15_000 => "23 29 31\n".into(),
        20_000 => "z y x\n".into(),
        _ => format!("{} {} {}\n", n % 19 + 1, n % 17 + 1, n % 13 + 1),
    });
    let states = (0..30_000).map(|n| match n % 4099 {
        0 => "9 9 12 6 6 6 6 3 6\n".into(),
        4098 => "333333333\n".into(),
        _ if n == 20_000 => "330\n222\n212\n".into(),
        _ => (0..9).map(|dial| ((n * 7) >> (2 * dial) & 3).to_string()).collect::<String>() + "\n",
    });
    let sheet = (0..30_000).map(|n| match n {
        0 => "id,x,y,z,answer\n".into(),
        7_000 => "\"two\n1,4,7,9,\nlines\",4,7,9,\n".into(),
        14_000 => "answer,z,y,x,id\n".into(),
        _ => format!("#{n},{},{},{},\"start A {0}\"\n", n % 19 + 1, n % 17 + 1, n % 13 + 1),
    });
    let files = [String::from_iter(triples), String::from_iter(states), String::from_iter(sheet)];
    for (puzzle, file) in ["hourglass", "clocks", "hourglass"].into_iter().zip(files) {
        for format in ["text", "json", "csv"] {
            let [plain, shared] = [&plain, &shared].map(|sandbox| {
                sandbox.write("rows.txt", &file);
                let outcome = sandbox.run(&format!("puzq {puzzle} --batch rows.txt --format {format}"));
                (outcome.code, outcome.stderr, outcome.stdout.replace("\"table\"", "\"search\""))
            });
            assert!(plain == shared && plain.2.lines().count() >= 29_998, "{puzzle} {format}");
        }
    }
}

#[test]
fn a_program_that_sends_one_row_and_waits_gets_its_answer() {
    let sandbox = Sandbox::new();
    for (puzzle, exchanges) in [
        ("hourglass", [("4 seven 9\n", "error"), ("4 7 7\r", "start B 7"), ("\n4 6 9\n", "impossible")]),
        ("clocks", [("state\n330222212\n", "4 5 8 9"), ("0 0 0\n0 3 3\n0 3 3\n", "9"), ("\n33\n", "error")]),
    ] {
        let mut child = sandbox.command(&format!("puzq {puzzle} --batch -")).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
        for (row, reply) in exchanges {
            stdin.write_all(row.as_bytes()).unwrap();
            assert!(replies.next().unwrap().unwrap().starts_with(reply));
        }
        drop(stdin);
        assert_eq!(child.wait().unwrap().code(), Some(2));
    }
}

#[test]
fn a_closed_pipe_ends_the_batch_quietly() {
    let sandbox = Sandbox::new();
    sandbox.write("rows.txt", "330222212\n".repeat(300_000));
    let mut child = sandbox.command("puzq clocks --batch rows.txt").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 8]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn a_closed_stdout_keeps_the_status_that_was_earned() {
    let sandbox = Sandbox::new();
    sandbox.write("rows.txt", "4 seven 9\n");
    for (query, code) in [
        ("hourglass 4 6 9", 1),
        ("clocks 330222212 --check 458", 1),
        ("pick clocks --length 27 --count 2", 1),
        ("hourglass --batch rows.txt", 2),
    ] {
        let (_, writer) = std::io::pipe().unwrap();
        assert_eq!(
            sandbox.command(&format!("puzq {query}")).stdout(writer).output().unwrap().status.code(),
            Some(code),
            "{query}"
        );
    }
}

#[test]
fn users_text_cannot_drive_a_terminal_or_a_spreadsheet() {
    let sandbox = Sandbox::new();
    let file = "name,x,y,z,answer\n\x1b[31mred\x07\u{9b}\x7f,4,7,9,\x1b[2J\n＝1+1,4,\u{9b}7,9,\n";
    for format in ["text", "json", "csv"] {
        let outcome = sandbox.feed(&format!("puzq hourglass --batch - --format {format}"), file);
        assert!(
            !(outcome.stdout + &outcome.stderr).contains(|c: char| c.is_control() && c != '\n'),
            "{format}"
        );
    }
    assert!(sandbox.feed("puzq hourglass --batch - --format csv", file).exits(2).contains(",'＝1+1,"));
    for arguments in ["dials \x1b[2J.toml 1", "clocks --\x1b[2J"] {
        assert!(!sandbox.run(&format!("puzq {arguments}")).stderr.contains('\x1b'));
    }
}

#[test]
fn json_is_read_back() {
    let sandbox = Sandbox::new();
    for puzzle in ["clocks", "hourglass"] {
        let answers = |format: &str| {
            let picked =
                sandbox.run(&format!("puzq pick {puzzle} --length 13 --count 30 --format {format}")).exits(0);
            sandbox.feed(&format!("puzq {puzzle} --batch -"), picked).exits(0)
        };
        assert_eq!(answers("json"), answers("text"));
    }
    let rows = "{\"id\":7,\"state\":\"330/222/212\",\"answer\":[4,5,8,9]}\n{\"state\":[9,9]}\n";
    let sheet = sandbox.feed("puzq clocks --batch - --format csv", rows).says(2, &["line 2"]);
    assert!(sheet.contains("solved,4,4 5 8 9,7,\"[4,5,8,9]\",optimal"), "{sheet}");
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_exit_3() {
    Sandbox::new().shell("puzq clocks 330222212 >/dev/full").says(3, &["cannot write"]);
}

#[test]
fn hourglass_rows_get_the_same_plans_from_memory_as_from_a_table() {
    let sandbox = Sandbox::new();
    let row =
        |number: u64| format!("{} {} {}\n", number % 23 + 1, number % 19 + 2, number * number % 997 + 1);
    sandbox.write("rows.txt", String::from_iter((0..90_000).map(row)));
    let without = sandbox.run("puzq hourglass --batch rows.txt --all").exits(0);
    sandbox.run("puzgen build hourglass --max 23 --max-target 1000").exits(0);
    assert!(without == sandbox.run("puzq hourglass --batch rows.txt --all --table-only").exits(0));
}

#[test]
fn many_grids_keep_their_answers_and_lines_round_a_bad_one() {
    let sandbox = Sandbox::new();
    sandbox.run("puzgen build clocks").exits(0);
    let state = |number: u32| {
        Vec::from_iter(
            (0..3).map(|row| format!("{} {} 1", number >> (4 * row) & 3, number >> (4 * row + 2) & 3)),
        )
    };
    let flat = String::from_iter((0..30_000).map(|number| state(number).join(" ") + "\n"));
    let answers = sandbox.feed("puzq clocks --batch -", flat).exits(0);
    for (end, gap) in [("\n", ""), ("\r\n", "\r\n")] {
        let mut grids = Vec::from_iter((0..30_000).map(|number| state(number).join(end) + end + gap));
        grids[20_000].replace_range(..1, "7");
        sandbox.write("grids.txt", format!("30000{end}{}", grids.concat()));
        let line = 2 + 20_000 * if gap.is_empty() { 3 } else { 4 };
        let found = sandbox.run("puzq clocks --batch grids.txt").says(2, &[&format!("line {line}:")]);
        let differing =
            (0..).zip(found.lines().zip(answers.lines())).filter(|(_, (found, wanted))| found != wanted);
        assert_eq!(
            (Vec::from_iter(differing.map(|(number, _)| number)), found.lines().count()),
            (vec![20_000], 30_000)
        );
    }
}
