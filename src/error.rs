//! The library's one error type.

use std::{fmt, io, path::Path};

use crate::limits;
use crate::remedy::{Remedy, Wording};
use crate::text::shortened;

/// Why a request got no answer: a cause, and remedies that each *shell* (the command line, the web page or
/// Python) words in its own way. It displays with the remedies in plain words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    cause: String,
    remedies: Vec<Remedy>,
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
        self.0.kind
    }

    /// What the caller could do about the error. The remedies are alternatives.
    pub fn remedies(&self) -> &[Remedy] {
        &self.0.remedies
    }

    /// The cause, and then the remedies in a shell's own words.
    pub fn worded(&self, wording: Wording) -> String {
        let mut remedies: Vec<String> = self.remedies().iter().map(wording).collect();
        // A shell may word two remedies alike.
        remedies.dedup();
        let cure = if remedies.is_empty() { String::new() } else { format!("; {}", remedies.join(", or ")) };
        shortened(format!("{}{cure}", self.0.cause), limits::MESSAGE_LENGTH)
    }

    fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        Self(Box::new(Details { kind, cause: cause.to_string(), remedies: Vec::new() }))
    }

    pub(crate) fn input(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Input, cause)
    }

    pub(crate) fn table(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Table, cause)
    }

    pub(crate) fn limit(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Limit, cause)
    }

    /// The library's own error inside an I/O error. That is how a watcher's stop passes through code that
    /// reads or writes a file, which is then not to blame.
    pub(crate) fn carried_by(cause: &io::Error) -> Option<Self> {
        cause.get_ref()?.downcast_ref().cloned()
    }

    pub(crate) fn io(action: &str, path: &Path, cause: &io::Error) -> Self {
        if let Some(error) = Self::carried_by(cause) {
            return error;
        }
        let cure = match cause.kind() {
            io::ErrorKind::OutOfMemory => return Self::no_memory(),
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "free some space",
            _ if cfg!(windows) && path.is_file() && may_be_held_open(cause) => {
                "close any program that has this table open; if none has, check its permissions"
            }
            _ => "check the path and its permissions",
        };
        Self::table(format_args!("cannot {action} {}: {cause}", path.display()))
            .with(Remedy::Advice(cure))
            .with(Remedy::ChooseFolder)
    }

    /// Whether the work stopped for want of memory, so that it may succeed with more.
    pub fn is_out_of_memory(&self) -> bool {
        self.remedies().contains(&Remedy::MoreMemory)
    }

    pub(crate) fn no_memory() -> Self {
        Self::limit("there is not enough memory to solve every state").with(Remedy::MoreMemory)
    }

    pub(crate) fn with(mut self, remedy: Remedy) -> Self {
        self.0.remedies.push(remedy);
        self
    }

    /// The same error, said of a place such as a file and line.
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        self.0.cause = format!("{place}: {}", self.0.cause);
        self
    }

    /// The same error, with an example of what would have been right.
    pub(crate) fn with_example(mut self, example: &str) -> Self {
        self.0.cause = format!("{}; for example: {example}", self.0.cause);
        self
    }
}

/// Whether an error is one that Windows gives for replacing or removing a file that is open or mapped.
fn may_be_held_open(cause: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const USER_MAPPED_FILE: i32 = 1224;
    matches!(cause.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION | USER_MAPPED_FILE))
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Remedy::to_string))
    }
}

impl std::error::Error for Error {}
