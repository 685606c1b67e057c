//! Timing two things side by side, and running the binaries.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Whether `--quick` asks only to see that everything runs and answers rightly.
pub fn is_quick() -> bool {
    std::env::args().any(|argument| argument == "--quick")
}

/// A job's `size`, or a tenth of it under `--quick`.
pub fn scaled(size: usize) -> usize {
    if is_quick() { size / 10 } else { size }
}

pub fn time(work: impl FnOnce()) -> Duration {
    let began = Instant::now();
    work();
    began.elapsed()
}

fn median<T: Copy + PartialOrd>(mut values: Vec<T>) -> T {
    values.sort_by(|left, right| left.partial_cmp(right).unwrap());
    values[values.len() / 2]
}

/// Runs `ours` and `baseline` in turn, so that a busy spell slows them alike, and prints the medians of their
/// times and of the ratios.
pub fn compare(
    title: &str,
    rounds: usize,
    mut ours: impl FnMut() -> Duration,
    mut baseline: impl FnMut() -> Duration,
) {
    let rounds = if is_quick() { 1 } else { rounds };
    let (ours, baseline): (Vec<_>, Vec<_>) = (0..rounds).map(|_| (ours(), baseline())).unzip();
    let ratio =
        median(ours.iter().zip(&baseline).map(|(ours, baseline)| ours.div_duration_f64(*baseline)).collect());
    let verdict = if ratio < 1.0 { format!("{:.2}x as fast, ", 1.0 / ratio) } else { String::new() };
    println!(
        "  {title:58} {:>10.2?} against {:>10.2?}: {verdict}{ratio:.2}x the time",
        median(ours),
        median(baseline)
    );
}

/// The command for a `line` of `puzq` or `puzgen`, split at spaces. `tables` is both its working folder and
/// its table folder.
pub fn command(line: &str, tables: &Path) -> Command {
    let mut words = line.split(' ');
    let mut command = Command::new(if words.next() == Some("puzq") {
        env!("CARGO_BIN_EXE_puzq")
    } else {
        env!("CARGO_BIN_EXE_puzgen")
    });
    command.args(words).current_dir(tables).env("PUZTAB_DIR", tables);
    command
}

pub fn time_process(command: &mut Command) -> Duration {
    time(|| assert!(command.stdout(Stdio::null()).status().unwrap().success(), "{command:?}"))
}

/// Times a build with no old table to replace.
pub fn time_build(arguments: &str, tables: &Path) -> Duration {
    puztab::Tables::at(tables).files().unwrap().iter().for_each(|file| std::fs::remove_file(file).unwrap());
    time_process(&mut command(&format!("puzgen build {arguments}"), tables))
}

pub fn output(line: &str, tables: &Path) -> String {
    let output = command(line, tables).output().unwrap();
    assert!(output.status.success(), "{line}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}
