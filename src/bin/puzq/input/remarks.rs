//! Tells lines that are no rows, such as comments and titles, from lines that were meant as rows.

use puztab::dials::Likeness;
use puztab::text::{first_filled, is_blank, is_rule, is_space};

use super::cells::{self, Cells, Separator};
use super::{Dialect, Header, Layout, RowFormat};
use crate::common::decode::NOT_TEXT;

impl<F: RowFormat> Dialect<'_, F> {
    /// Whether a line under `header` is blank, a comment, or the rule under a Markdown header.
    pub(super) fn is_remark(&self, line: &str, header: &Header) -> bool {
        // Nearly every row begins so. Without this test, a batch under a header takes 1.15 times as long.
        if line.as_bytes().first().is_some_and(|&first| first.is_ascii_alphanumeric() || first == b'{') {
            return false;
        }
        if !is_blank(line, |c| self.format.is_symbol(c)) {
            // Under a Markdown header a rule is a rule, even where `-` is a symbol.
            return header.layout == Layout::Cells(Separator::Bar) && is_rule(line);
        }
        let mut cells = Cells::new();
        let has_cells = matches!(header.layout, Layout::Cells(_));
        if has_cells && header.split(line, &mut cells).is_none() {
            // A quoted cell that goes on in the next line may have nothing in it yet.
            return line.trim_start().starts_with('#');
        }
        let filled = first_filled(line);
        let Some(after_mark) = filled.strip_prefix('#') else { return true };
        let ends_cell = |c| c == '\t' && header.layout == Layout::Cells(Separator::Tab);
        if after_mark.chars().next().is_none_or(|c| is_space(c) && !ends_cell(c)) {
            // The row's own symbols may make a value of the `#`.
            let symbols = header.rules.iter().find(|(rule, _)| *rule == "symbols");
            return !symbols
                .and_then(|&(_, column)| cells.get(column))
                .is_some_and(|cell| cell.text().contains('#'));
        }
        let is_row = if has_cells {
            let last_value = header.values.iter().max().filter(|_| !header.values.contains(&0));
            cells.len() >= header.headings.len()
                || last_value
                    .and_then(|&column| cells.get(column))
                    .is_some_and(|cell| !is_wording(cell.text()))
        } else {
            let is_under_one_column = header.layout == Layout::Bare && header.headings.len() == 1;
            is_under_one_column || self.is_bare_row(filled)
        };
        !(is_row || is_error_value(after_mark))
    }

    /// Whether a line that begins with `#`, with no header above it, is a board in other symbols, or a row
    /// whose first number a spreadsheet could not show.
    fn is_bare_row(&self, line: &str) -> bool {
        let cells = cells::filled(line);
        let is_shouted = |cell: &str| !cell.contains(|c: char| c.is_lowercase() || c.is_numeric());
        let has_a_rows_cells = cells.len() > 1 && cells.len() == self.format.width() && !is_wording(line);
        (has_a_rows_cells && is_shouted(&cells[0]) && line.contains(char::is_numeric))
            || self.format.shape_of(line, 0).likeness == Likeness::OtherSymbols
    }
}

/// Whether what follows a `#` makes it a spreadsheet's error value, in any language: `#N/A`, `#Н/Д`, `#REF!`.
fn is_error_value(rest: &str) -> bool {
    let word = rest.split([',', ';', '\t', '"', ' ']).next().unwrap_or(rest);
    let is_shouted = word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
    let is_abbreviated = word.contains('/') && word.chars().count() <= 4;
    is_shouted && (word.ends_with(['!', '?']) || is_abbreviated || matches!(word, "NV" | "GETTING_DATA"))
}

/// For each word of a line, whether it is a word and not a number. Bytes that are not text count as letters.
pub fn words(line: &str) -> impl Iterator<Item = bool> {
    let is_letter = |c: char| c.is_alphabetic() || c == NOT_TEXT;
    let is_word = move |word: &str| {
        word.starts_with(is_letter)
            && 2 * word.chars().filter(char::is_ascii_digit).count() <= word.chars().count()
    };
    line.split(move |c: char| !is_letter(c) && !c.is_numeric()).filter(|word| !word.is_empty()).map(is_word)
}

/// Whether a line is words alone, and so a heading of some kind and not a try at a puzzle.
pub fn is_wording(line: &str) -> bool {
    words(line).next().is_some() && words(line).all(|is_word| is_word)
}

/// Whether a line has more numbers than words, a date being no number.
pub fn is_mostly_numbers(line: &str) -> bool {
    let is_date = |piece: &str| {
        let parts: Vec<usize> = piece.split(['-', '.', '/']).map(str::len).collect();
        matches!(parts[..], [4, 1..=2, 1..=2] | [1..=2, 1..=2, 4])
    };
    let is_dated = line.split([' ', '\t', ',', ';', '"']).any(is_date);
    !is_dated && 2 * words(line).filter(|&is_word| is_word).count() < words(line).count()
}
