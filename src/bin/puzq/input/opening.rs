//! What the lines above the first row have turned out to be, and the note that tells the user.

use puztab::text::{listed, quoted};

use super::RowFormat;
use super::count::Count;
use super::header::Header;

/// The titles, or the columns, that a note names.
const MOST_NAMED: usize = 12;

pub struct Line {
    pub number: u64,
    pub text: String,
}

#[derive(Default)]
pub struct Opening {
    /// Lines that were meant as puzzles, which stand above the header if there is one.
    pub rows: Vec<Line>,
    pub header: Option<Header>,
    pub count: Option<Count>,
    pub titles: Vec<Line>,
    /// The line of unknown words that is taken as a header.
    pub unknown_header: Option<u64>,
    /// Whether the line that ended the preamble is still to be read as a row.
    pub row_follows: bool,
    /// Whether the last of the `rows` begins a grid, which that line goes on with.
    pub begins_grid: bool,
}

impl Opening {
    /// One note on all that is not read as it might have been meant, these `columns` included.
    pub fn note<S: RowFormat>(&self, columns: &[String]) -> Option<String> {
        let title = |line: &Line| {
            format!("{} (line {})", quoted(line.text.trim_end_matches([',', ';', '\t'])), line.number)
        };
        let mut passed_over = Vec::new();
        passed_over.extend(named("title", self.titles.iter().map(title)));
        passed_over.extend(named("column", columns.iter().map(|column| quoted(column))));

        let mut parts = Vec::new();
        if !passed_over.is_empty() {
            parts.push(format!("passed over {}", passed_over.join(", and ")));
        }
        if let Some(line) = self.unknown_header {
            parts.push(format!(
                "line {line} is taken as a header, and its columns in order; to pick them by name, call them {}",
                S::COLUMN_NAMES
            ));
        }
        (!parts.is_empty()).then(|| parts.join("; "))
    }
}

/// `the columns "a" and "b"`, or nothing if there are none.
fn named(noun: &str, texts: impl ExactSizeIterator<Item = String>) -> Option<String> {
    let count = texts.len();
    let plural = if count == 1 { "" } else { "s" };
    let more = (count > MOST_NAMED).then(|| format!("{} more", count - MOST_NAMED));
    (count > 0).then(|| format!("the {noun}{plural} {}", listed(texts.take(MOST_NAMED).chain(more))))
}
