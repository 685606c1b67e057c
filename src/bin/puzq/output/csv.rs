//! CSV in which text stays text.

use std::io::Write;

/// What a spreadsheet takes as the start of a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// Undoes the apostrophe that [`Record::text`] puts before a would-be formula.
pub fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(cell)
}

/// One line of cells.
pub struct Record<'a> {
    out: &'a mut Vec<u8>,
}

impl Record<'_> {
    pub fn line(out: &mut Vec<u8>, fill: impl FnOnce(&mut Record)) {
        fill(&mut Record { out });
        // The last cell's comma.
        out.pop();
        out.push(b'\n');
    }

    pub fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        self.blank(1)
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        let guard = if text.starts_with(FORMULA_STARTS) { "'" } else { "" };
        // A spreadsheet set to semicolons or tabs would start a new cell after one.
        if text.contains([',', ';', '\t', '"', '\n', '\r']) {
            let _ = write!(self.out, "\"{guard}{}\"", text.replace('"', "\"\""));
        } else {
            self.out.extend(guard.bytes().chain(text.bytes()));
        }
        self.blank(1)
    }

    pub fn texts(&mut self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> &mut Self {
        texts.into_iter().fold(self, |record, text| record.text(text.as_ref()))
    }

    pub fn blank(&mut self, cells: usize) -> &mut Self {
        self.out.extend(std::iter::repeat_n(b',', cells));
        self
    }
}
