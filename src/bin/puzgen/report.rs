//! What `puzgen` shows: a progress bar while it works, and a line for each table.

use std::fmt::Display;
use std::path::Path;

use indicatif::{DecimalBytes, ProgressBar, ProgressFinish, ProgressStyle};
use puztab::{Progress, TableInfo, Tables};

use crate::common::console::{print, tell};
use crate::common::failure::{Exit, Failure};

/// A bar on stderr, drawn only if that is a terminal, and cleared when dropped.
pub struct Bar(ProgressBar);

impl Bar {
    pub fn new(title: String) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%, {eta} left")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        Self(
            ProgressBar::no_length()
                .with_style(style)
                .with_message(title)
                .with_finish(ProgressFinish::AndClear),
        )
    }

    pub fn show(&self, progress: Progress) {
        match progress {
            Progress::Waiting => tell("note: waiting for another puzgen to finish with this folder"),
            Progress::Working { done, total } => self.0.update(|state| {
                state.set_len(total);
                state.set_pos(done);
            }),
            _ => {}
        }
    }
}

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

/// Prints a line. The work on the tables goes on even if nobody reads it.
pub fn say(line: impl Display) -> Result<(), Failure> {
    print(format!("{line}\n").as_bytes())
        .or_else(|failure| if failure.exit == Exit::Answered { Ok(()) } else { Err(failure) })
}

/// Prints the line that `examine` gives for each table, and reports each one that it finds unsound.
pub fn each_table(
    tables: &Tables,
    examine: impl Fn(&Path) -> Result<String, puztab::Error>,
) -> Result<Exit, Failure> {
    let (files, mut exit) = (tables.files()?, Exit::Answered);
    if files.is_empty() {
        tell(format_args!(
            "note: there are no tables in {}; make some with `puzgen build`",
            tables.folder()?.display()
        ));
    }
    for path in files {
        match examine(&path).map_err(Failure::from) {
            Ok(line) => say(line)?,
            Err(failure) => {
                failure.report();
                exit = exit.max(failure.exit);
            }
        }
    }
    Ok(exit)
}
