//! Times batches whose rows have rules of their own.

use std::fs;
use std::path::Path;

use puztab::text::joined;

use crate::lookups::scattered;
use crate::timing::{command, compare, output, scaled, time_process};

pub fn run(tables: &Path) {
    goals(tables);
    moves(tables);
}

/// Clocks with a goal each, against plain rows that have the same answers.
fn goals(tables: &Path) {
    output("puzgen build clocks", tables);
    let values = Vec::from_iter(scattered(4).take(18 * scaled(1_000_000)));
    let write = |name: &str, header: &str, row: fn(&[u64], &[u64]) -> String| {
        let rows = values.chunks(18).map(|both| row(&both[..9], &both[9..]) + "\n");
        fs::write(tables.join(name), header.to_owned() + &String::from_iter(rows)).unwrap();
        format!("puzq clocks --quarters --batch {name}")
    };
    let plain = write("plain", "", |state, goal| {
        joined(state.iter().zip(goal).map(|(at, to)| (4 + at - to) % 4), " ")
    });
    let in_csv =
        write("CSV", "state,goal\n", |state, goal| format!("{},{}", joined(state, " "), joined(goal, " ")));
    let as_text = write("text", "", |state, goal| {
        format!(r#"{{"state":"{}","goal":"{}"}}"#, joined(state, ""), joined(goal, ""))
    });
    let as_lists = write("lists", "", |state, goal| format!(r#"{{"state":{state:?},"goal":{goal:?}}}"#));
    let time = |line| time_process(&mut command(line, tables));
    for (form, line) in [("CSV", &in_csv), ("JSON text", &as_text), ("JSON lists", &as_lists)] {
        assert!(output(line, tables) == output(&plain, tables));
        compare(
            &format!("1,000,000 Clocks with goals in {form}, against plain"),
            11,
            || time(line),
            || time(&plain),
        );
    }
}

/// Puzzles of two to five dials and moves, each with its own moves and positions, against a process for each.
fn moves(folder: &Path) {
    let mut numbers = scattered(1 << 20);
    let mut below = |count: u64| numbers.next().unwrap() % count;
    let (mut rows, mut queries) = (String::new(), Vec::new());
    for _ in 0..scaled(10_000) {
        let (dials, moves, positions) = (2 + below(4), 2 + below(4), 2 + below(3));
        // Every move turns the first dial, and the state is one move from the goal, so that it can be solved.
        let mut turns =
            Vec::from_iter((0..moves).map(|_| Vec::from_iter((0..dials).map(|_| below(positions)))));
        turns.iter_mut().for_each(|turns| turns[0] = 1);
        let state = Vec::from_iter(turns[0].iter().map(|turn| (positions - turn) % positions));
        rows += &format!("{{\"state\":{state:?},\"turns\":{turns:?},\"positions\":{positions}}}\n");
        let moves = joined(turns.iter().map(|turns| joined(turns, "")), ";");
        queries
            .push(format!("puzq dials custom {} --moves {moves} --positions {positions}", joined(state, "")));
    }
    fs::write(folder.join("rows.jsonl"), rows).unwrap();
    let line = "puzq dials custom --batch rows.jsonl";
    assert!(
        output(line, folder)
            .starts_with(&String::from_iter(queries[..100].iter().map(|query| output(query, folder))))
    );
    compare(
        "10,000 puzzles with own moves, against a process each",
        3,
        || time_process(&mut command(line, folder)),
        || queries.iter().map(|query| time_process(&mut command(query, folder))).sum(),
    );
}
