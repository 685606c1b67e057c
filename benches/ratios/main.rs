//! Every speed claim, as a ratio to a baseline measured in the same run. Each measurement checks
//! the answer that it times. Words after `cargo bench --` choose sections by name.

mod baselines;
mod generation;
mod lookups;
#[path = "../../src/hourglass/kernel/plain.rs"]
mod plain_sweep;
mod processes;
mod timing;

use std::path::Path;

type Section = fn(&Path);

const SECTIONS: [(&str, Section); 6] = [
    ("hourglass-table", generation::hourglass),
    ("lights-out-table", generation::lights_out),
    ("lookups", lookups::run),
    ("queries", processes::queries),
    ("batches", processes::batches),
    ("large-table", generation::large),
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs benchmarks too, without this flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let chosen: Vec<&String> = arguments.iter().filter(|argument| !argument.starts_with('-')).collect();
    for (name, section) in SECTIONS {
        if chosen.is_empty() || chosen.iter().any(|word| name.contains(word.as_str())) {
            println!("\n{name}");
            section(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap().path());
        }
    }
}
