//! Reading a graph: from `--edges`, a file, a row or a definition.

use serde_json::json;

use crate::support::Sandbox;

const RING: &str = "1-2_2-3_3-4_4-5_5-6_6-1";

fn ring(line: impl Fn(usize, usize) -> String) -> String {
    (1..=6).map(|vertex| line(vertex, vertex % 6 + 1)).collect()
}

#[test]
fn a_file_is_read_as_its_writers_write_it() {
    let sandbox = Sandbox::new();
    let plain = ring(|one, other| format!("{one} {other}\n"));
    let utf_16: Vec<u8> = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (text, flags) in [
        (plain.clone().into_bytes(), ""),
        (utf_16, ""),
        (ring(|one, other| format!("{one} {other} {{'weight': 3, 'to': {{1: '#f 2'}}}} # x\r\n")).into(), ""),
        (format!("c a ring\np edge 6 6\n{}", ring(|one, other| format!("e {one} {other}\n"))).into(), ""),
        (
            format!("p col 6 6\n{}", ring(|one, other| format!("e {one} {other}\ne {other} {one}\n"))).into(),
            "",
        ),
        (format!("node1,node2\n{}", ring(|one, other| format!("\"{one}\",{other}.0\n"))).into(), ""),
        (
            format!(
                "# a ring\n\n% of six\n{}3 3 # a loop\n2 1",
                ring(|one, other| format!("({one},\t{other})\r"))
            )
            .into(),
            "",
        ),
        ("1-2 2-3 3-4\n4–5, 5-6, 6-1\n".into(), ""),
        (format!("6 6\n{plain}").into(), " --size-lines"),
        (format!("6\n{plain}").into(), " --size-lines"),
    ] {
        sandbox.write("ring.txt", &text);
        let answer = sandbox.run(&format!("puzq lights-out 111111 --edges ring.txt{flags}")).exits(0);
        assert_eq!(answer, "1 4\n", "{}", String::from_utf8_lossy(&text));
        let explained =
            sandbox.run(&format!("puzq explain lights-out --edges ring.txt --json{flags}")).json(0);
        assert_eq!(explained["solutions"], "4");
    }
}

#[test]
fn a_bad_file_gets_its_line_and_its_cause() {
    let sandbox = Sandbox::new();
    for (text, code, parts) in [
        ("1 2\n2 3 5\n", 2, &["g.txt, line 2", "\"2 3 5\" is not two vertex numbers"][..]),
        ("1 2\n\nb c\n", 2, &["line 3", "\"b\" is not a whole number"]),
        ("1,2\n#N/A,3\n4,5\n", 2, &["line 2", "\"#N/A\" is not a whole number"]),
        ("1 2\n-1 3\n", 2, &["line 2", "negative"]),
        ("1 2\n2 3.5\n", 2, &["line 2", "not a whole number"]),
        ("1 2\n2 9\n3 9\n", 2, &["line 2", "no vertex 9: with 5 values in a state, the vertices are 1 to 5"]),
        ("0 1\n1 5\n", 2, &["line 2", "no vertex 5", "0 to 4"]),
        ("1 2\n2 1000000000000000000\n", 4, &["line 2", "past the limit"]),
        ("5\n1 2\n", 2, &["line 1", "--size-lines"]),
        ("5 4\n1 2\n2 3\n3 4\n4 5\n", 2, &["line 1", "--size-lines", "dash"]),
        ("5 2\n1 2\n2 1\n2 3\n3 2\n", 2, &["line 1", "--size-lines", "dash"]),
        ("a b {}\nb c {}\n", 2, &["line 2", "\"b\" is not a whole number"]),
        ("A-B B-C\n", 2, &["line 1", "number the vertices"]),
        ("1 2 {} 4 5 {}\n", 2, &["line 1", "not two vertex numbers"]),
        ("5 7\n1 2\n", 2, &["line 1", "--size-lines"]),
        ("p edge 6 1\ne 1 2\n", 2, &["line 1", "6 vertices, but the state has 5 values"]),
        ("p edge 5 3\ne 1 2\ne 4 5\n", 2, &["line 1", "states 3 edges, but has 2"]),
        ("1 2\n2 3\n", 2, &["--count-from"]),
    ] {
        sandbox.write("g.txt", text);
        sandbox.run("puzq lights-out 11111 --edges g.txt").says(code, parts);
    }
    sandbox.run("puzq lights-out 11111 --edges none.txt").says(2, &["none.txt", "1-2 2-3"]);
    sandbox.run("puzq lights-out 11111 --edges 1-2_3").says(2, &["\"3\" is not an edge"]);
}

#[test]
fn vertices_count_from_what_the_edges_show_or_else_the_flag() {
    let sandbox = Sandbox::new();
    for (arguments, answer) in [
        ("1110 --edges 0-1_1-2", "1\n"),
        ("0111 --edges 2-3_3-4", "3\n"),
        ("0111 --edges [[2,3],_(3,_4)]", "3\n"),
        ("1110 --edges 1-2_2-3 --count-from 1", "2\n"),
        ("0111 --edges 1-2_2-3 --count-from 0", "2\n"),
    ] {
        let query = format!("puzq lights-out {arguments}");
        assert_eq!(sandbox.run(&query).exits(0), answer);
        assert_eq!(
            sandbox.run(&format!("{query} --strict --check {}", answer.trim())).exits(0),
            "optimal: 1 move\n"
        );
        let line = sandbox.run(&format!("{query} --json")).exits(0);
        assert_eq!(sandbox.feed("puzq lights-out --batch -", &line).exits(0), answer, "{line}");
    }
    sandbox.run("puzq lights-out 111 --edges 0-1 --count-from 1").says(2, &["no vertex 0"]);
    sandbox.feed("puzq lights-out --edges 0-1_1-2", "111\n110\n").says(2, &["2 states", "--batch"]);
    assert_eq!(sandbox.feed("puzq lights-out --edges 0-1_1-2_4-5", "111\n000\n").exits(0), "1\n");
    let grade = sandbox.run("puzq lights-out 111 --edges 1-2_2-3 --check 0").exits(1);
    assert!(grade.contains("from 1 to 3"), "{grade}");
}

#[test]
fn a_graph_has_no_board() {
    let sandbox = Sandbox::new();
    sandbox.write("ring.toml", "name = \"ring\"\npositions = 2\nedges = [[1, 2], [2, 3], [3, 1]]\n");
    for flag in ["--grid 2x3", "--grid auto", "--board ###/###", "--press cross", "--wrap"] {
        sandbox.run(&format!("puzq lights-out 111/111 --edges {RING} {flag}")).exits(2);
        sandbox.run(&format!("puzq dials ring.toml 111 {flag}")).exits(2);
    }
    sandbox.run("puzq clocks 111 --edges 1-2_2-3").says(2, &["list of moves"]);
    assert_eq!(sandbox.run("puzq dials ring.toml 222 --positions 3").exits(0), "1\n");
    for (more, cause) in [("grid = [1, 3]", "cannot go with"), ("dials = 2", "no vertex 3")] {
        sandbox
            .write("bad.toml", format!("name = \"bad\"\npositions = 2\nedges = [[1, 2], [2, 3]]\n{more}\n"));
        sandbox.run("puzq dials bad.toml 111").says(2, &["line 3", cause]);
    }
}

#[test]
fn a_row_may_have_its_own_edges_but_names_no_file() {
    let sandbox = Sandbox::new();
    sandbox.write("path.txt", "1 2\n2 3\n");
    let rows = "state,edges,positions\n111,1-2 2-3,\n2222,0-1 0-2 0-3,3\n111,path.txt,\n";
    let written =
        sandbox.feed("puzq lights-out --batch - --format csv", rows).says(2, &["line 4", "not an edge"]);
    assert!(
        written.starts_with(
            "state,status,length,moves,edges,positions\n1 1 1,solved,1,2,1-2 2-3,\n2 2 2 2,solved,1,0,"
        ),
        "{written}"
    );
    let objects = joined_lines(&[
        json!({"state": "111", "edges": [[2, 1], [3, 2]]}),
        json!({"state": "111", "edges": [[1, 3]]}),
    ]);
    let answers =
        sandbox.feed("puzq lights-out --edges path.txt --batch -", objects).says(2, &["line 2", "differs"]);
    assert!(answers.starts_with("2\nerror"), "{answers}");
}

#[test]
fn a_row_s_edges_read_back_from_csv_with_no_flag() {
    let sandbox = Sandbox::new();
    let rows = joined_lines(&[
        json!({"state": format!("11{}", "0".repeat(23)), "edges": []}),
        json!({"state": "1110", "edges": "1-2 2-3"}),
    ]);
    let written = sandbox.feed("puzq lights-out --batch - --count-from 1 --format csv", rows).exits(0);
    assert_eq!(sandbox.feed("puzq lights-out --batch -", written).exits(0), "1 2\n2\n");
}

fn joined_lines(objects: &[serde_json::Value]) -> String {
    puztab::text::joined(objects, "\n")
}

#[test]
fn a_graph_has_a_table_picks_and_pictures() {
    let sandbox = Sandbox::new();
    let graph = format!("lights-out --edges {RING}");
    sandbox.run(&format!("puzgen build {graph}")).exits(0);
    let picked =
        sandbox.run(&format!("puzq pick {graph} --length 2 --count 3 --json --sheet sheet.html")).exits(0);
    let answers = sandbox.feed("puzq lights-out --batch - --json --table-only", picked).lengths(0);
    assert_eq!(answers, "2 2 2");
    let sheet = std::fs::read_to_string(sandbox.path("sheet.html")).unwrap();
    assert!(sheet.contains("6 lights, called 1 to 6") && sheet.contains("1-2, 1-6, 2-3"));
    assert!(sandbox.run(&format!("puzq {graph} 100000 --show")).exits(1).contains("vertices"));
    sandbox.write("path.txt", "1 2\n");
    sandbox.run("puzq lights-out 11 --edges path.txt --svg path.txt").exits(2);
}
