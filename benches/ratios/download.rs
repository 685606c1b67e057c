//! Times the static programs that `.ci/dist` builds, against those that `cargo install` builds.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::lookups::scattered;
use crate::processes::compile;
use crate::timing::{command, compare, output, time_process};

pub fn run(tables: &Path) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    // Always build, since programs left in `target` may come from older code.
    assert!(Command::new(root.join(".ci/dist")).status().unwrap().success());
    let folder = root.join(format!("target/{}-unknown-linux-gnu/release", std::env::consts::ARCH));
    let as_downloaded = |line: &str| {
        let (program, words) = line.split_once(' ').unwrap();
        let mut command = Command::new(folder.join(program));
        command.args(words.split(' ')).current_dir(tables).env("PUZTAB_DIR", tables);
        command
    };
    output("puzgen build", tables);
    let cell = |(at, value): (usize, u64)| format!("{}{}", value + 1, if at % 3 == 2 { '\n' } else { ' ' });
    fs::write(
        tables.join("rows.txt"),
        String::from_iter(scattered(60).take(3_000_000).enumerate().map(cell)),
    )
    .unwrap();

    let query = "puzq clocks 330222212";
    assert_eq!(as_downloaded(query).output().unwrap().stdout, output(query, tables).as_bytes());
    for (line, rounds) in [
        (query, 1001),
        ("puzq hourglass --batch rows.txt", 15),
        ("puzgen build hourglass --max 240 --force", 15),
    ] {
        let usual = || time_process(&mut command(line, tables));
        compare(line, rounds, || time_process(&mut as_downloaded(line)), usual);
    }
    let static_flags = ["-Ctarget-feature=+crt-static", "-Crelocation-model=static"];
    for (name, flags) in [("usual", &[][..]), ("static", &static_flags)] {
        let mut empty = compile("fn main() {}", name, flags, tables);
        let title = format!("a query, against a {name} empty program");
        compare(&title, 1001, || time_process(&mut as_downloaded(query)), || time_process(&mut empty));
    }
}
