//! CSV in which text stays text.

use csv_core::{QuoteStyle, Writer, WriterBuilder};
use puztab::text::printable;

/// What a spreadsheet takes as the start of a formula.
const FORMULA_STARTS: [char; 9] = ['=', '+', '-', '@', '\t', '＝', '＋', '－', '＠'];

/// Undoes the apostrophe that [`Sheet::text`] puts before a would-be formula.
pub fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(cell)
}

/// Appends records to a buffer.
#[derive(Clone)]
pub struct Sheet {
    pub out: Vec<u8>,
    /// Quotes every cell that it is given.
    quoter: Writer,
}

impl Default for Sheet {
    fn default() -> Self {
        Self { out: Vec::new(), quoter: WriterBuilder::new().quote_style(QuoteStyle::Always).build() }
    }
}

impl Sheet {
    pub fn number(&mut self, number: impl itoa::Integer + TryInto<u8>) -> &mut Self {
        // Most numbers are this small, and are then written with no call to copy them.
        if let Ok(small @ ..100) = number.try_into() {
            let cell = u32::from_le_bytes([b'0' + small / 10, b'0' + small % 10, b',', 0]);
            let (skipped, start) = (usize::from(small < 10), self.out.len());
            self.out.extend_from_slice(&(cell >> (8 * skipped)).to_le_bytes());
            self.out.truncate(start + 3 - skipped);
            return self;
        }
        self.words(|out| out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()))
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        if text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return self.words(|out| out.extend_from_slice(text.as_bytes()));
        }
        let mut text = printable(text);
        if text.starts_with(FORMULA_STARTS) {
            text.to_mut().insert(0, '\'');
        }
        // A spreadsheet set to semicolons or tabs would start a new cell after one.
        if !text.bytes().any(|byte| matches!(byte, b',' | b';' | b'\t' | b'"' | b'\n')) {
            self.out.extend_from_slice(text.as_bytes());
            return self.blank(1);
        }
        let mut end = self.out.len();
        self.out.resize(end + 2 * text.len() + 3, 0);
        end += self.quoter.field(text.as_bytes(), &mut self.out[end..]).2;
        end += self.quoter.delimiter(&mut self.out[end..]).1;
        self.out.truncate(end);
        self
    }

    pub fn texts(&mut self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> &mut Self {
        texts.into_iter().fold(self, |sheet, text| sheet.text(text.as_ref()))
    }

    /// A cell that `write` appends, of names and numbers that need no quotes.
    pub fn words(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> &mut Self {
        let start = self.out.len();
        write(&mut self.out);
        if self.out.get(start) == Some(&b'-') {
            self.out.insert(start, b'\'');
        }
        self.blank(1)
    }

    pub fn blank(&mut self, cells: usize) -> &mut Self {
        self.out.extend(std::iter::repeat_n(b',', cells));
        self
    }

    /// Ends a record, in place of its last cell's comma.
    pub fn end(&mut self) {
        self.out.pop();
        self.out.push(b'\n');
    }
}
