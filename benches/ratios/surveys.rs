//! Times the commands that read a whole table (`stats`, `pick` and `verify`), against building that table.

use std::path::Path;

use crate::timing::{command, compare, scaled, time_build, time_process};

pub fn run(tables: &Path) {
    let elsewhere = tempfile::tempdir_in(tables).unwrap();
    let lights_out = ["puzq stats lights-out --table-only", "puzq pick lights-out --length 6 --table-only"];
    let hourglass = format!("hourglass --max {}", scaled(240));
    for (table, readers) in [("lights-out", &lights_out[..]), (&hourglass, &["puzgen verify --full"])] {
        time_build(table, tables);
        for line in readers.iter().chain(&["puzgen verify"]) {
            let title = format!("{}, against building {table}", line.trim_end_matches(" --table-only"));
            let read = || time_process(&mut command(line, tables));
            compare(&title, 7, read, || time_build(table, elsewhere.path()));
        }
    }
}
