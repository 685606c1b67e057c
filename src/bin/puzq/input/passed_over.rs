//! The note on what a batch does not read: titles, and columns that mean nothing to it.

use puztab::text::{listed, quoted};

use super::{Header, Layout, Line, Repeated};

/// The titles, or the columns, that a note names.
const MOST_NAMED: usize = 12;
/// The columns that output has beside the puzzle's. Read back, they need no note.
const OWN_COLUMNS: [&str; 8] = ["status", "length", "moves", "steps", "setup", "plan", "verdict", "detail"];

impl Header {
    /// The headings of the columns that are not read, but for those that output has.
    pub fn passed_over(&self) -> Vec<&str> {
        let is_own = |heading: &str| {
            self.status.is_some() && (self.layout == Layout::Object || OWN_COLUMNS.contains(&heading))
        };
        let unread = self.headings.iter().zip(self.columns_read()).filter(|(_, is_read)| !is_read);
        unread
            .map(|(heading, _)| heading.as_str())
            .filter(|heading| !heading.is_empty() && !is_own(heading))
            .collect()
    }
}

/// One note on the `titles` above a header, and on its columns that are neither read nor `repeated`.
pub fn note(titles: &[Line], header: &Header, repeated: Repeated) -> Option<String> {
    let title = |line: &Line| {
        format!("{} (line {})", quoted(line.text.trim_end_matches([',', ';', '\t'])), line.number)
    };
    let columns = if repeated == Repeated::All { Vec::new() } else { header.passed_over() };
    let parts = [named("title", titles.iter().map(title)), named("column", columns.into_iter().map(quoted))];
    let parts = Vec::from_iter(parts.into_iter().flatten());
    (!parts.is_empty()).then(|| format!("ignored {}", parts.join(", and ")))
}

/// `the columns "a" and "b"`, or nothing if there are none.
fn named(noun: &str, texts: impl ExactSizeIterator<Item = String>) -> Option<String> {
    let count = texts.len();
    let plural = if count == 1 { "" } else { "s" };
    let more = (count > MOST_NAMED).then(|| format!("{} more", count - MOST_NAMED));
    (count > 0).then(|| format!("the {noun}{plural} {}", listed(texts.take(MOST_NAMED).chain(more))))
}
