//! Times whole runs of `puzq`: single queries and batches.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use puztab::text::joined;
use puztab::{Tables, hourglass};

use crate::lookups::scattered;
use crate::timing::{command, compare, output, scaled, time, time_process};

const ROWS: usize = 2_000_000;

/// Compiles `source` with `rustc`, and returns the command that runs the program.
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
    // The program gets the same folder and environment as `puzq`, so that both are started the same way.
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
    output("puzgen build --max 100", tables);
    let no_tables = tempfile::tempdir_in(tables).unwrap();
    for (name, puzzle, width, values, least) in [
        ("Clocks", "clocks --quarters", 9, 4, 0),
        ("riddles to 60", "hourglass", 3, 60, 1),
        ("riddles to 100", "hourglass", 3, 100, 1),
    ] {
        let cell = |(at, value): (usize, u64)| {
            format!("{}{}", value + least, if at % width == width - 1 { '\n' } else { ' ' })
        };
        let rows: String = scattered(values).take(width * scaled(ROWS)).enumerate().map(cell).collect();
        [tables, no_tables.path()]
            .iter()
            .for_each(|folder| fs::write(folder.join("rows.txt"), &rows).unwrap());
        let line = format!("puzq {puzzle} --batch rows.txt");
        let answers = output(&line, tables);
        assert!(answers.lines().count() == scaled(ROWS) && answers == output(&line, no_tables.path()));

        let lookup = || time_process(&mut command(&format!("{line} --table-only"), tables));
        against_mawk(&format!("2,000,000 {name}"), lookup, &["{print $3,$2,$1}", "rows.txt"], tables);
        let without = || time_process(&mut command(&line, no_tables.path()));
        compare(&format!("2,000,000 {name} with no table, against one"), 7, without, lookup);
    }
}

/// A million Clocks in three lines each, as judges write them.
pub fn grids(tables: &Path) {
    output("puzgen build clocks", tables);
    let values: Vec<u64> = scattered(3).take(9 * scaled(ROWS) / 2).collect();
    let [lines, grids] = [9, 3].map(|width| {
        let rows = values.chunks(width).map(|row| joined(row, " ") + "\n");
        fs::write(tables.join(format!("{width}.txt")), String::from_iter(rows)).unwrap();
        format!("puzq clocks --batch {width}.txt")
    });
    assert!(output(&lines, tables) == output(&grids, tables));
    let time = |line| time_process(&mut command(line, tables));
    compare("1,000,000 Clocks as grids, against one line each", 11, || time(&grids), || time(&lines));
}

/// Many targets for one pair of large glasses. The baseline solves each afresh, in this process with no text.
pub fn one_pair(folder: &Path) {
    let targets = 1..=scaled(2000) as u64;
    fs::write(
        folder.join("rows.txt"),
        String::from_iter(targets.clone().map(|target| format!("997 1000 {target}\n"))),
    )
    .unwrap();
    let line = "puzq hourglass --batch rows.txt";
    let alone = |target| {
        let puzzle = hourglass::Puzzle::new(&[997, 1000], target).unwrap();
        hourglass::Solver::new(&Tables::none()).solve(&puzzle, &Default::default()).unwrap()
    };
    let mut answers = Vec::new();
    let each_alone = || time(|| answers = targets.clone().map(alone).collect());
    compare(
        "2,000 targets of 997 1000, against a sweep for each",
        7,
        || time_process(&mut command(line, folder)),
        each_alone,
    );
    assert!(output(line, folder).lines().eq(answers.iter().map(|answer| answer.plans()[0].to_string())));
}

/// Rows as a spreadsheet saves them, with an id and a quoted column.
pub fn sheets(tables: &Path) {
    output("puzgen build", tables);
    let minutes: Vec<u64> = scattered(60).take(3 * scaled(ROWS) / 2).map(|minutes| minutes + 1).collect();
    let row = |(id, row): (usize, &[u64])| {
        format!("{id},{},{},{},\"week {}, easy\"\n", row[0], row[1], row[2], id % 9)
    };
    let rows = String::from_iter(minutes.chunks(3).enumerate().map(row));
    fs::write(tables.join("rows.csv"), format!("id,x,y,z,notes\n{rows}")).unwrap();
    for (format, header) in [("csv", 1), ("json", 0), ("csv --keep", 1), ("json --keep", 0)] {
        let line = format!("puzq hourglass --batch rows.csv --format {format}");
        assert_eq!(output(&line, tables).lines().count(), scaled(ROWS) / 2 + header);
        let ours = || time_process(command(&line, tables).stderr(Stdio::null()));
        against_mawk(
            &format!("1,000,000 rows with ids, to {format}"),
            ours,
            &["-F,", "{print $4,$3,$2,$1}", "rows.csv"],
            tables,
        );
    }
}

/// Levels of 16 sizes in one file, against the same levels in a file for each size.
pub fn mixed_sizes(folder: &Path) {
    let sizes =
        Vec::from_iter((6..10).flat_map(|rows| (6..10).map(move |columns| format!("{rows}x{columns}"))));
    let of_size = |size: &String| {
        let picks = output(&format!("puzq pick lights-out --grid {size} --count {}", scaled(5000)), folder);
        let columns: usize = size[2..].parse().unwrap();
        let in_rows =
            |state: &str| state.replace(' ', "").as_bytes().chunks(columns).collect::<Vec<_>>().join(&b'/');
        let levels =
            Vec::from_iter(picks.lines().map(|state| String::from_utf8(in_rows(state)).unwrap() + "\n"));
        fs::write(folder.join(size), levels.concat()).unwrap();
        levels
    };
    let levels: Vec<Vec<String>> = sizes.iter().map(of_size).collect();
    let in_turn = (0..levels[0].len()).flat_map(|level| levels.iter().map(move |of_size| &*of_size[level]));
    fs::write(folder.join("mixed"), String::from_iter(in_turn)).unwrap();
    let mixed = "puzq dials lights-out --grid auto --batch mixed";
    let apart = |size: &String| format!("puzq dials lights-out --grid {size} --batch {size}");
    assert!(output(mixed, folder).lines().step_by(sizes.len()).eq(output(&apart(&sizes[0]), folder).lines()));
    compare(
        "80,000 levels of mixed sizes, against a file a size",
        5,
        || time_process(&mut command(mixed, folder)),
        || sizes.iter().map(|size| time_process(&mut command(&apart(size), folder))).sum(),
    );
}

fn against_mawk(title: &str, ours: impl FnMut() -> Duration, arguments: &[&str], folder: &Path) {
    if Command::new("mawk").arg("BEGIN {}").status().is_err() {
        return println!("  mawk is not installed, so its baseline is left out");
    }
    let mawk = || time_process(Command::new("mawk").args(arguments).current_dir(folder));
    compare(&format!("{title}, against mawk"), 11, ours, mawk);
}
