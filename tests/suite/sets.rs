//! Sets of puzzles as their owners keep them: with columns and sizes of their own, and on a worksheet.

use std::fs;

use serde_json::json;

use crate::support::Sandbox;

const EXPORT: &str = "No.;Time;Comment;Scramble;Date;P.1\r\n\
    1;12.41;;UR1+ y2 ALL2-;2026-01-05 10:00:01;12.41\r\n\
    2;DNF(9.80);\" pin; stuck\";UR7;2026-01-05 10:00:40;9.80\r\n\
    3;8.00;=1+1;DL3-;2026-01-05 10:01:10;8.00\r\n";
const AUTO: &str = "puzq dials lights-out --grid auto";

#[test]
fn a_timers_export_keeps_its_cells_even_beside_a_bad_row() {
    let sandbox = Sandbox::new();
    let outcome = sandbox.feed("puzq dials rubiks-clock --batch - --keep --format csv", EXPORT);
    assert!(!outcome.stderr.contains("ignored"), "{outcome:?}");
    let sheet = outcome.says(2, &["line 3"]);
    let ends: Vec<&str> = sheet.lines().map(|line| line.split_once(',').unwrap().1).collect();
    assert_eq!(
        ends,
        [
            "status,length,moves,No.,Time,Comment,Scramble,Date,P.1",
            "solved,2,ALL2+ y2 UR1-,1,12.41,,UR1+ y2 ALL2-,2026-01-05 10:00:01,12.41",
            "error,,,2,DNF(9.80),\" pin; stuck\",UR7,2026-01-05 10:00:40,9.80",
            "solved,1,DL3+,3,8.00,'=1+1,DL3-,2026-01-05 10:01:10,8.00",
        ]
    );
    let rows = sandbox.feed("puzq dials rubiks-clock --batch - --keep --json", EXPORT).objects(2);
    assert_eq!([&rows[1]["row"]["Time"], &rows[2]["row"]["Comment"]], ["DNF(9.80)", "=1+1"]);
}

#[test]
fn kept_columns_are_the_same_on_every_thread() {
    let sandbox = Sandbox::new();
    sandbox.run("puzgen build hourglass --max 9").exits(0);
    let rows = (0..9000).map(|row| format!("4,7,{},old,note {row}\n", row % 9 + 1));
    sandbox.write("rows.csv", String::from("x,y,z,Status,note\n") + &String::from_iter(rows));
    let sheet = sandbox.run("puzq hourglass --batch rows.csv --keep --format csv").exits(0);
    assert_eq!(sheet.lines().next(), Some("x,y,z,status,steps,setup,plan,row.Status,note"));
    assert!(
        (0..9000).zip(sheet.lines().skip(1)).all(|(row, line)| line.ends_with(&format!(",old,note {row}")))
    );
}

#[test]
fn kept_keys_keep_their_types_and_a_late_one_gets_a_column_in_csv() {
    let sandbox = Sandbox::new();
    let rows =
        "{\"tries\":[1,\t2.50],\"by\":\"é\",\"state\":\"330222212\"}\n{\"state\":\"1\",\"late\":null}\n";
    let kept = sandbox.feed("puzq clocks --batch - --keep --json", rows).objects(2);
    assert_eq!(kept[0]["row"], json!({"tries": [1, 2.5], "by": "é", "state": "330222212"}));
    assert_eq!(kept[1]["row"], json!({"state": "1", "late": null}));
    let headers = |sheet: String| {
        Vec::from_iter(sheet.lines().filter(|line| line.starts_with("state")).map(String::from))
    };
    let [first, whole] = ["state,status,length,moves,tries,by", "state,status,length,moves,tries,by,late"];
    assert_eq!(
        headers(sandbox.feed("puzq clocks --batch - --keep --format csv", rows).exits(2)),
        [first, whole]
    );
    sandbox.write("rows.jsonl", rows);
    assert_eq!(headers(sandbox.run("puzq clocks --batch rows.jsonl --keep --format csv").exits(2)), [whole]);
}

#[test]
fn columns_with_one_name_or_none_are_all_kept() {
    let sandbox = Sandbox::new();
    let kept = |file| sandbox.feed("puzq clocks --batch - --keep --json", file).json(0)["row"].clone();
    assert_eq!(
        kept(",t,board,t,\n7,a,330222212,b,\n"),
        json!({"column 1": "7", "t": "a", "board": "330222212", "t (column 4)": "b"})
    );
    assert_eq!(kept("Board\n3,3,0,2,2,2,2,1,2\n"), json!({"Board": "3,3,0,2,2,2,2,1,2"}));
}

#[test]
fn a_board_or_a_scramble_is_the_state_only_where_nothing_else_is() {
    let sandbox = Sandbox::new();
    for file in [
        "board,state\nleft,330222212\n",
        "board,a,b,c,d,e,f,g,h,i\nleft,3,3,0,2,2,2,2,1,2\n",
        "id board\n7 330222212\n",
        "Board of the week\n330222212\n",
        "{\"board\":\"left\",\"state\":\"330222212\"}\n",
        "{\"board\":[\"330\",\"222\",\"212\"]}\n",
    ] {
        assert_eq!(sandbox.feed("puzq clocks --batch -", file).exits(0), "4 5 8 9\n", "{file}");
    }
}

#[test]
fn each_row_may_have_its_own_size_and_the_output_reads_back() {
    let sandbox = Sandbox::new();
    let levels =
        "[[1,1,1],[1,1,1],[1,1,1]]\n1111|1111\n[[1,1,1]]\n1/1/1\n{\"board\":[[\"1\"]]}\n111/111/111\n";
    let sizes = |file: &str| {
        let rows = sandbox.feed(&format!("{AUTO} --batch - --json"), file).objects(0);
        json!(Vec::from_iter(rows.iter().map(|row| [&row["grid"], &row["length"]])))
    };
    let wanted = json!([[[3, 3], 5], [[2, 4], 4], [[1, 3], 1], [[3, 1], 1], [[1, 1], 1], [[3, 3], 5]]);
    assert_eq!(sizes(levels), wanted);
    for format in ["csv", "json"] {
        let output = sandbox.feed(&format!("{AUTO} --batch - --format {format}"), levels).exits(0);
        assert_eq!(sizes(&output), wanted, "{output}");
    }
}

#[test]
fn own_sizes_go_with_goals_symbols_and_grading() {
    let sandbox = Sandbox::new();
    let graded = "board,answer\n.#/##,r1c1 r1c2 r2c1\n...../.....,r1c1\n";
    let verdicts = sandbox.feed(&format!("{AUTO} --symbols .# --goal # --batch -"), graded).exits(0);
    assert!(verdicts.starts_with("optimal: 3 moves\ninvalid"), "{verdicts}");
    assert_eq!(sandbox.run(&format!("{AUTO} 000/000 --goal 110/100")).exits(0), "r1c1\n");
    assert_eq!(sandbox.feed(&format!("{AUTO} --json"), "1 1 1 1\n1 1 1 1\n").json(0)["grid"], json!([2, 4]));
    assert_eq!(sandbox.run("puzq explain lights-out 110/100 --grid auto --json").json(0)["states"], "64");
}

#[test]
fn a_size_that_cannot_be_read_is_refused() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("puzq dials lights-out 111111111", "rows end"),
        ("puzq dials lights-out 111/11/111", "rows of 3, 2, 3"),
        ("puzq stats lights-out", "here there is none"),
        ("puzq explain lights-out", "here there is none"),
        ("puzgen build lights-out", "here there is none"),
        ("puzq dials merlin 111/111/111", "fixed board"),
    ] {
        sandbox.run(&format!("{line} --grid auto")).says(2, &[cause]);
    }
    let answers =
        sandbox.feed(&format!("{AUTO} --batch -"), "11/11\n1111\n{\"board\":[1,1]}\n1/1\n").exits(2);
    assert_eq!(
        Vec::from_iter(answers.lines().map(|line| line.starts_with("error"))),
        [false, true, true, false]
    );
}

#[test]
fn a_cross_is_its_drawing() {
    let sandbox = Sandbox::new();
    let drawing = "...#.../...#.../...#.../#######/...#.../...#.../...#...";
    sandbox.write("own.toml", "name = 'lights-out'\ngrid = [3, 4]\npositions = 3\npress = 'cross'");
    let stats = |puzzle: &str| sandbox.run(&format!("puzq stats {puzzle} --json")).json(0);
    let drawn = stats(&format!("lights-out --grid 3x4 --positions 3 --press {drawing}"));
    assert_eq!(stats("lights-out --grid 3x4 --positions 3 --press cross --wrap"), drawn);
    assert_eq!(stats("own.toml"), drawn);
    sandbox.run("puzq stats lights-out --press crosss").says(2, &["the word cross"]);
}

#[test]
fn a_batch_becomes_a_worksheet_that_gives_nothing_away_and_has_no_markup() {
    let sandbox = Sandbox::new();
    let sheet = |query: &str, rows, code| {
        sandbox.feed(&format!("{query} --batch - --sheet sheet.html"), rows).exits(code);
        let page = fs::read_to_string(sandbox.path("sheet.html")).unwrap();
        page.split_once("<h1>Answers").map(|(questions, key)| [questions, key].map(String::from)).unwrap()
    };
    let [questions, key] = sheet("puzq hourglass", "name,x,y,z\n<b>one,13,11,27\nbad,4,x,9\ntwo,4,6,9\n", 2);
    assert!(
        questions.contains("&lt;b&gt;one")
            && !questions.contains("<b>one")
            && !questions.contains("18 steps")
    );
    assert!(questions.matches("class=\"puzzle\"").count() == 2 && key.contains("multiples of 2"));
    let [questions, key] = sheet(AUTO, "11111/11111/11111/11111/11111\n100/000\n", 0);
    let (head, puzzles) = questions.split_once("class=\"puzzles\"").unwrap();
    assert!(!head.contains("25 lights") && puzzles.contains("25 lights") && puzzles.contains("6 lights"));
    assert!(key.contains("impossible") && key.contains("<svg"));
    assert!(sheet("puzq clocks", "330222212\n", 0)[0].contains("Solve it in 4 moves."));

    sandbox.write("own.csv", "4 7 9\n");
    sandbox.run("puzq hourglass --batch own.csv --sheet own.csv").says(2, &["would overwrite"]);
    assert!(sandbox.run("puzq hourglass --batch own.csv --sheet -").exits(0).starts_with("<!DOCTYPE"));
}
