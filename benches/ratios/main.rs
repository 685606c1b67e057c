//! Measures every speed claim, as a ratio to a baseline timed in the same run. Each measurement checks the
//! answer that it times. `timing` is the harness, `baselines` and `chaser` are the rival programs, and the
//! other files hold the sections.
//!
//! Words after `cargo bench --` choose sections by name. `--quick` takes one round of each, on smaller files,
//! and leaves out the large tables and searches. The download's section builds the archive, which needs Debian or Ubuntu,
//! so it runs only when it is named.

mod baselines;
mod boards;
#[allow(dead_code, reason = "it is here to be linted, and runs as a program of its own")]
mod chaser;
mod dials;
mod download;
mod generation;
mod hard;
mod lookups;
mod own_rules;
#[path = "../../src/hourglass/solve/plain.rs"]
mod plain_sweep;
mod processes;
mod surveys;
mod timing;

use std::path::Path;

/// A group of measurements, which is given an empty folder for its tables and files.
type Section = fn(&Path);

const SECTIONS: &[(&str, Section)] = &[
    ("hourglass-table", generation::hourglass),
    ("dial-tables", dials::tables),
    ("surveys", surveys::run),
    ("boards", boards::run),
    ("hard", hard::run),
    ("lookups", lookups::run),
    ("queries", processes::queries),
    ("batches", processes::batches),
    ("grids", processes::grids),
    ("one-pair", processes::one_pair),
    ("sheets", processes::sheets),
    ("mixed-sizes", processes::mixed_sizes),
    ("own-rules", own_rules::run),
    ("download", download::run),
    ("large-dials", dials::large_tables),
    ("large-hourglass", generation::large),
    ("large-proofs", hard::large_proofs),
    ("large-survey", hard::large_survey),
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs benchmarks too, without this flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let chosen: Vec<&String> = arguments.iter().filter(|argument| !argument.starts_with('-')).collect();
    for (name, section) in SECTIONS {
        let must_be_named = *name == "download" || (timing::is_quick() && name.starts_with("large"));
        let by_default = chosen.is_empty() && !must_be_named;
        if by_default || chosen.iter().any(|word| name.contains(word.as_str())) {
            println!("\n{name}");
            section(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap().path());
        }
    }
}
