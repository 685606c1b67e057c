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

/// Whether a line holds no data: only separators, a `#` comment, or a Markdown rule or code fence. One that
/// begins with a character that `is_symbol` is data, whatever it looks like.
pub fn is_blank(line: &str, is_symbol: impl Fn(char) -> bool) -> bool {
    let rest = first_filled(line);
    let starts = [line.trim_start_matches(is_space), line.trim_start_matches(['|', ' ']), rest];
    if starts.iter().any(|start| start.starts_with(&is_symbol)) {
        return false;
    }
    // A spreadsheet saves a comment as one cell among empty ones, in quotes if it has a separator.
    let is_one_cell = || {
        let is_quoted = line[..line.len() - rest.len()].ends_with('"');
        let end = if is_quoted { rest.replace("\"\"", "''").find('"') } else { rest.find([',', ';', '\t']) };
        end.is_none_or(|end| first_filled(&rest[end..]).is_empty())
    };
    rest.is_empty()
        || line.starts_with("```")
        || is_rule(line)
        || (rest.starts_with('#') && (line.trim_start_matches(is_space).starts_with('#') || is_one_cell()))
}

/// Whether a line is the rule under the header of a Markdown table.
pub fn is_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|c| is_space(c) || "|-:".contains(c))
}

/// The line up to a comment that follows its values. Where `#` is a symbol there are no comments.
pub fn before_comment(line: &str, is_symbol: impl Fn(char) -> bool) -> &str {
    let comment = line.match_indices('#').find(|&(at, _)| line[..at].ends_with([' ', '\t', ',', ';']));
    comment.filter(|_| !is_symbol('#')).map_or(line, |(at, _)| &line[..at])
}
