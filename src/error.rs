//! The library's one error type.

use std::{fmt, io, path::Path};

/// Why a request got no answer. Its text names the cause and, where there is one, the cure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: Box<str>,
}

/// The class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A puzzle, a state or a definition is not well formed.
    Input,
    /// A table is damaged, is required but missing, or cannot be read or written.
    Table,
    /// The request is well formed but past a stated limit.
    Limit,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// The class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string().into() }
    }

    pub(crate) fn input(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn table(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Table, message)
    }

    pub(crate) fn limit(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn io(action: &str, path: &Path, cause: &io::Error) -> Self {
        let cure = match cause.kind() {
            io::ErrorKind::OutOfMemory => return Self::out_of_memory(),
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "free some space",
            _ => "check the path and its permissions",
        };
        Self::table(format_args!(
            "cannot {action} {}: {cause}; {cure}, or choose another folder with --dir",
            path.display()
        ))
    }

    pub(crate) fn out_of_memory() -> Self {
        Self::limit(
            "there is not enough memory to solve every state; free some, or raise this process's memory limit",
        )
    }

    /// The same error, said of a place such as a file and line.
    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        Self::new(self.kind, format_args!("{place}: {}", self.message))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Someone's text, made short and printable enough to stand in a one-line message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c });
    shown.chain(text.chars().nth(LONGEST).map(|_| '…')).collect()
}

/// A path as it must be typed in the command that a message suggests.
pub(crate) fn shell_word(path: &str) -> String {
    let plain = path.chars().all(|c| c.is_alphanumeric() || "/\\.:-_".contains(c));
    if plain { path.into() } else { format!("\"{path}\"") }
}
