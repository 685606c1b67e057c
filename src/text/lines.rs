//! Space and comments in text that people type, paste and save.

/// Space in the widest sense: with the invisible marks that copying and old programs leave.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\0' | '\u{1a}' | '\u{200b}' | '\u{feff}')
}

/// Text with `\n` for every kind of line end.
pub fn with_newlines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// A line from its first cell that holds something.
pub fn first_filled(line: &str) -> &str {
    line.trim_start_matches(|c| is_space(c) || matches!(c, ',' | ';' | '"'))
}

/// Whether a line has only separators, a comment, or the fence that text copied from a chat has.
pub fn is_blank(line: &str) -> bool {
    let rest = first_filled(line);
    // A spreadsheet saves a comment as one cell among empty ones, in quotes if it has a separator.
    let is_one_cell = || {
        let is_quoted = line[..line.len() - rest.len()].ends_with('"');
        let end = if is_quoted { rest.replace("\"\"", "''").find('"') } else { rest.find([',', ';', '\t']) };
        end.is_none_or(|end| first_filled(&rest[end..]).is_empty())
    };
    rest.is_empty()
        || line.starts_with("```")
        || (rest.starts_with('#') && (line.trim_start_matches(is_space).starts_with('#') || is_one_cell()))
}

/// The line up to a comment that follows its values.
pub fn before_comment(line: &str) -> &str {
    let comment = line.match_indices('#').find(|&(at, _)| line[..at].ends_with([' ', '\t', ',', ';']));
    comment.map_or(line, |(at, _)| &line[..at])
}
