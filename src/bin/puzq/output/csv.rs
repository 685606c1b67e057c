//! Writes CSV that is safe to open in a spreadsheet. Text that would be taken for a formula (CSV injection)
//! is guarded by an apostrophe in front, and numbers stay numbers.

use puztab::text::printable;

/// What a spreadsheet takes as the start of a formula.
const FORMULA_STARTS: [char; 9] = ['=', '+', '-', '@', '\t', '＝', '＋', '－', '＠'];

/// Spreadsheets may trim a cell before they read it, so space and line breaks hide no formula.
fn starts_as_formula(cell: &str) -> bool {
    cell.starts_with(FORMULA_STARTS) || cell.trim_start().starts_with(FORMULA_STARTS)
}

/// Whether a cell is one number, such as `-1.5`, `-1,5`, `+1e3` or `-5%`.
fn is_number(cell: &str) -> bool {
    let number = cell.trim().trim_end_matches('%');
    // Rust also reads `-inf` and `-nan`, which are formulas to a spreadsheet.
    !number.ends_with(char::is_alphabetic) && number.replace(',', "").parse::<f64>().is_ok()
}

fn needs_guard(cell: &str) -> bool {
    starts_as_formula(cell) && !is_number(cell)
}

/// Undoes the apostrophe that is put before a would-be formula.
#[inline]
pub fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| starts_as_formula(rest)).unwrap_or(cell)
}

/// Appends records to a buffer. Each cell gets a comma after it, and `end` turns the last into a line end.
pub struct Csv<'a> {
    out: &'a mut Vec<u8>,
}

impl<'a> Csv<'a> {
    pub fn new(out: &'a mut Vec<u8>) -> Self {
        Self { out }
    }

    /// Appends a cell of untrusted text, guarded and quoted as needed.
    pub fn text(&mut self, text: &str) -> &mut Self {
        let mut text = printable(text);
        if needs_guard(&text) {
            text.to_mut().insert(0, '\'');
        }
        // A spreadsheet set to semicolons or tabs would start a new cell after one.
        if text.bytes().any(|byte| matches!(byte, b',' | b';' | b'\t' | b'"' | b'\n')) {
            text = ["\"", &text.replace('"', "\"\""), "\""].concat().into();
        }
        self.out.extend_from_slice(text.as_bytes());
        self.blank(1)
    }

    pub fn texts(&mut self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> &mut Self {
        texts.into_iter().fold(self, |csv, text| csv.text(text.as_ref()))
    }

    pub fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.notation(|out| out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()))
    }

    /// Has `write` append a cell of nothing but numbers, names and notation, which needs no quotes.
    pub fn notation(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> &mut Self {
        let start = self.out.len();
        write(self.out);
        // A count may be negative, and a move's name may begin with a dash.
        if self.out.get(start) == Some(&b'-') && needs_guard(&String::from_utf8_lossy(&self.out[start..])) {
            self.out.insert(start, b'\'');
        }
        self.blank(1)
    }

    pub fn blank(&mut self, cells: usize) -> &mut Self {
        self.out.extend(std::iter::repeat_n(b',', cells));
        self
    }

    pub fn end(&mut self) {
        self.out.pop();
        self.out.push(b'\n');
    }
}
