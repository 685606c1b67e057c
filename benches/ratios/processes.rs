//! Whole runs of `puzq`.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::lookups::scattered;
use crate::timing::{command, compare, output, time_process};

const ROWS: usize = 2_000_000;

pub fn compile(source: &str, name: &str, flags: &[&str], folder: &Path) -> Command {
    let file = folder.join(format!("{name}.rs"));
    let program = folder.join(name);
    fs::write(&file, source).unwrap();
    time_process(
        Command::new("rustc")
            .args(flags)
            .args(["--edition=2024", "-O", "-Awarnings", "-Cstrip=symbols", "-o"])
            .args([&program, &file]),
    );
    // The same folder and environment as `puzq` gets, so that both are started the same way.
    let mut command = Command::new(program);
    command.current_dir(folder).env("PUZTAB_DIR", folder);
    command
}

pub fn queries(tables: &Path) {
    output("puzgen build --max 240", tables);
    let no_tables = tempfile::tempdir_in(tables).unwrap();
    let mut empty = compile("fn main() {}", "empty", &[], tables);
    let mut brute_force = compile(include_str!("baselines.rs"), "brute", &[], tables);
    assert_eq!(
        brute_force.arg("330222212").output().unwrap().stdout,
        output("puzq clocks 330222212", tables).as_bytes()
    );

    for query in ["clocks 330222212", "hourglass 13 11 27"] {
        let line = format!("puzq {query}");
        assert_eq!(output(&line, tables), output(&line, no_tables.path()));
        let lookup = || time_process(&mut command(&format!("{line} --table-only"), tables));
        compare(&format!("{query}, against an empty program"), 1001, lookup, || time_process(&mut empty));
        compare(&format!("{query}, against solving on the spot"), 1001, lookup, || {
            time_process(&mut command(&line, no_tables.path()))
        });
        if query.starts_with("clocks") {
            compare(&format!("{query}, against a brute-force program"), 1001, lookup, || {
                time_process(&mut brute_force)
            });
        }
    }
}

pub fn batches(tables: &Path) {
    output("puzgen build", tables);
    let no_tables = tempfile::tempdir_in(tables).unwrap();
    for (puzzle, width, values, least) in [("clocks", 9, 4, 0), ("hourglass", 3, 60, 1)] {
        let cell = |(at, value): (usize, u64)| {
            format!("{}{}", value + least, if at % width == width - 1 { '\n' } else { ' ' })
        };
        let rows: String = scattered(values).take(width * ROWS).enumerate().map(cell).collect();
        [tables, no_tables.path()]
            .iter()
            .for_each(|folder| fs::write(folder.join("rows.txt"), &rows).unwrap());
        let line = format!("puzq {puzzle} --batch rows.txt");
        let answers = output(&line, tables);
        assert!(answers.lines().count() == ROWS && answers == output(&line, no_tables.path()));

        let lookup = || time_process(&mut command(&format!("{line} --table-only"), tables));
        against_mawk(&format!("2,000,000 {puzzle} rows"), lookup, &["{print $3,$2,$1}", "rows.txt"], tables);
        compare(&format!("2,000,000 {puzzle} rows, against solving on the spot"), 3, lookup, || {
            time_process(&mut command(&line, no_tables.path()))
        });
    }
}

/// Rows as a spreadsheet saves them, with an id and a quoted column.
pub fn sheets(tables: &Path) {
    output("puzgen build", tables);
    let minutes: Vec<u64> = scattered(60).take(3 * ROWS / 2).map(|minutes| minutes + 1).collect();
    let row = |(id, row): (usize, &[u64])| {
        format!("{id},{},{},{},\"week {}, easy\"\n", row[0], row[1], row[2], id % 9)
    };
    let rows = String::from_iter(minutes.chunks(3).enumerate().map(row));
    fs::write(tables.join("rows.csv"), format!("id,x,y,z,notes\n{rows}")).unwrap();
    for (format, header) in [("csv", 1), ("json", 0)] {
        let line = format!("puzq hourglass --batch rows.csv --format {format}");
        assert_eq!(output(&line, tables).lines().count(), ROWS / 2 + header);
        let ours = || time_process(command(&line, tables).stderr(Stdio::null()));
        against_mawk(
            &format!("1,000,000 rows with ids, to {format}"),
            ours,
            &["-F,", "{print $4,$3,$2,$1}", "rows.csv"],
            tables,
        );
    }
}

fn against_mawk(title: &str, ours: impl FnMut() -> Duration, arguments: &[&str], folder: &Path) {
    if Command::new("mawk").arg("BEGIN {}").status().is_err() {
        return println!("  mawk is not installed, so its baseline is left out");
    }
    let mawk = || time_process(Command::new("mawk").args(arguments).current_dir(folder));
    compare(&format!("{title}, against mawk"), 11, ours, mawk);
}
