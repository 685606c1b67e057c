//! The line that `puzgen` shows for each table.

use std::fmt::Display;
use std::path::Path;

use indicatif::DecimalBytes;
use puztab::text::printable;
use puztab::{TableInfo, Tables};

use crate::common::console::{note, print, report};
use crate::common::failure::{Exit, Failure};

pub fn describe(table: &TableInfo, outcome: Option<&str>) -> String {
    let outcome = outcome.map(|outcome| format!("{outcome}, ")).unwrap_or_default();
    format!(
        "{}: {}, {}, {outcome}{}",
        table.name,
        table.coverage,
        DecimalBytes(table.bytes),
        table.path.display()
    )
}

/// Writes a line to stdout, made safe for a terminal.
pub fn say(line: impl Display) -> Result<(), Failure> {
    print(printable(&format!("{line}\n")).as_bytes())
}

/// Prints the line that `examine` gives for each table. A damaged table is reported, and the rest go on.
pub fn each_table(
    tables: &Tables,
    examine: impl Fn(&Path) -> Result<String, puztab::Error>,
) -> Result<Exit, Failure> {
    let files = tables.files()?;
    let mut exit = Exit::Answered;
    if files.is_empty() {
        note(format_args!(
            "there are no tables in {}; make some with `puzgen build`",
            tables.folder()?.display()
        ));
    }
    for path in files {
        match examine(&path).map_err(Failure::from) {
            Ok(line) => say(line)?,
            Err(failure) => {
                report(&failure);
                exit = exit.max(failure.exit);
            }
        }
    }
    Ok(exit)
}
