//! Splits a line into cells, as a spreadsheet would have quoted them.

use std::borrow::Cow;

/// What sets a row's cells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    /// One of these stands between each two cells, which may be empty.
    Mark(char),
    /// Any run of spaces.
    Spaces,
}

impl Separator {
    /// In the order that they are tried: a comma in a row of semicolons is a decimal mark.
    pub const ALL: [Self; 4] = [Self::Mark('\t'), Self::Mark(';'), Self::Mark(','), Self::Spaces];

    /// The separator that a line seems to use.
    pub fn of(line: &str) -> Self {
        let unquoted = |mark| line.trim().split('"').step_by(2).any(|part| part.contains(mark));
        Self::ALL
            .into_iter()
            .find(|separator| matches!(separator, Self::Mark(mark) if unquoted(*mark)))
            .unwrap_or(Self::Spaces)
    }

    fn is(self, c: char) -> bool {
        match self {
            Self::Mark(mark) => c == mark,
            Self::Spaces => c == ' ' || c == '\t',
        }
    }
}

/// Space in the widest sense: with the invisible marks that copying and old programs leave.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\0' | '\u{1a}' | '\u{200b}' | '\u{feff}')
}

/// Whether a line has only separators, a comment, or the fence that text copied from a chat has.
pub fn is_blank(line: &str) -> bool {
    let rest = line.trim_start_matches(|c| is_space(c) || c == ',' || c == ';' || c == '"');
    rest.is_empty()
        || line.starts_with("```")
        || line.trim_start_matches(is_space).starts_with('#')
        || (rest.starts_with('#') && filled(line).len() == 1)
}

/// The line up to a comment that follows its values.
pub fn before_comment(line: &str) -> &str {
    let comment = line.match_indices('#').find(|&(at, _)| line[..at].ends_with([' ', '\t', ',', ';']));
    comment.map_or(line, |(at, _)| &line[..at])
}

/// The cells of a line, trimmed and unquoted; `None` if a quote is still open at its end.
pub fn split(line: &str, separator: Separator) -> Option<Vec<Cow<'_, str>>> {
    let padding = |c| is_space(c) && (separator == Separator::Spaces || !separator.is(c));
    let (mut cells, mut rest) = (Vec::with_capacity(8), line);
    loop {
        rest = rest.trim_start_matches(padding);
        if rest.is_empty() && separator == Separator::Spaces {
            return Some(cells);
        }
        let mut quoted = None;
        while let Some(inside) = rest.strip_prefix('"') {
            let part;
            (part, rest) = inside.split_once('"')?;
            // Two quotes in a row stand for one.
            quoted = Some(quoted.map_or_else(|| part.to_owned(), |before: String| before + "\"" + part));
        }
        let (bare, after) =
            rest.split_once(|c| separator.is(c)).map_or((rest, None), |(bare, after)| (bare, Some(after)));
        cells.push(match quoted {
            Some(quoted) => (quoted + bare).trim_matches(is_space).to_owned().into(),
            None => bare.trim_matches(is_space).into(),
        });
        match after {
            Some(after) => rest = after,
            None => return Some(cells),
        }
    }
}

/// The cells that have something in them, of a line with no header to go by.
pub fn filled(line: &str) -> Vec<Cow<'_, str>> {
    let mut cells = split(line, Separator::of(line)).unwrap_or_else(|| vec![line.into()]);
    cells.retain(|cell| !cell.is_empty());
    cells
}

/// Whether every closing quote ends its cell, as it does unless a stray one has paired up wrongly.
pub fn quotes_end_cells(row: &str) -> bool {
    let mut outside = row.split('"').step_by(2).skip(1);
    outside.all(|after| after.is_empty() || after.starts_with([',', ';', '\t', ' ']))
}
