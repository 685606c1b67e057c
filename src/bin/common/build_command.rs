//! The `puzgen build` command that a remedy asks for, ready to paste into a terminal.

use puztab::BuildArgs;

const LONGEST_COMMAND: usize = 400;

/// The command that builds a table, in backticks for a message. A long command is only described, because one
/// that was cut short would build a different table.
pub fn command(build_args: &BuildArgs) -> String {
    match whole_command(build_args) {
        command if command.len() <= LONGEST_COMMAND => format!("`{command}`"),
        _ => "`puzgen build`, giving it the same puzzle, rules and --dir as this command".into(),
    }
}

/// The `puzgen` command, with its arguments quoted for this platform.
fn whole_command(build_args: &BuildArgs) -> String {
    let quote = if cfg!(windows) { quoted_for_windows } else { quoted_for_posix };
    let flag = |name: &str, value: Option<&str>| match value {
        Some(value) if value.starts_with('-') => format!(" --{name}={}", quote(value)),
        Some(value) => format!(" --{name} {}", quote(value)),
        None => format!(" --{name}"),
    };
    let settings = build_args
        .settings
        .iter()
        .map(|setting| flag(&setting.name.replace('_', "-"), setting.value.as_deref()));
    let folder = build_args.folder.iter().map(|folder| flag("dir", Some(&folder.to_string_lossy())));
    let here = if build_args.puzzle.starts_with('-') { "./" } else { "" };
    format!("puzgen build {here}{}{}", quote(&build_args.puzzle), String::from_iter(settings.chain(folder)))
}

fn quoted_for_posix(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| word.into(), String::from)
}

/// Double quotes are the only ones that both `cmd` and PowerShell know.
fn quoted_for_windows(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "\\/:._-".contains(c)) {
        return word.into();
    }
    // Backslashes stand for themselves, except before a quote.
    let part = |part: &str| part.to_owned() + &part[part.trim_end_matches('\\').len()..];
    format!("\"{}\"", word.split('"').map(part).collect::<Vec<_>>().join("\\\""))
}

#[cfg(test)]
mod tests {
    #[test]
    fn windows_gets_double_quotes_where_it_needs_any() {
        let words = [r"C:\tables\lock.toml", r"C:\My tables\", "1,0 0,1", r#"a"b"#];
        let quoted = [r"C:\tables\lock.toml", r#""C:\My tables\\""#, r#""1,0 0,1""#, r#""a\"b""#];
        assert_eq!(words.map(super::quoted_for_windows), quoted);
    }
}
