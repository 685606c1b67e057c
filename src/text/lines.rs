//! Space and comments in text that people type, paste and save.

/// Whether a character is white space, or one of the invisible marks that copying and old programs leave.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\0' | '\u{1a}' | '\u{200b}' | '\u{feff}')
}

/// Text with `\n` for every kind of line end.
pub fn with_newlines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The line without its leading space, commas, semicolons and double quotes, and so without empty CSV cells.
pub fn first_filled(line: &str) -> &str {
    line.trim_start_matches(|c| is_space(c) || matches!(c, ',' | ';' | '"'))
}

/// Whether a line holds no data: only separators, a `#` comment, or a Markdown code fence copied from a chat.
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
