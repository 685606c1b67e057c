//! Exit codes, and errors that know theirs.

use std::fmt::{self, Display};
use std::process::ExitCode;

use puztab::ErrorKind;

use super::console::tell;

/// In order of gravity: a run that meets several ends with the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Answered,
    #[allow(dead_code, reason = "puzgen answers no puzzles")]
    NoAnswer,
    Limit,
    BadInput,
    /// A table fault or a failed write.
    Fault,
}

/// Why a command or a row stopped. A closed stdout is one too, with [`Exit::Answered`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub exit: Exit,
    pub message: Box<str>,
}

impl Failure {
    pub fn new(exit: Exit, message: impl Display) -> Self {
        Self { exit, message: message.to_string().into() }
    }

    pub fn input(message: impl Display) -> Self {
        Self::new(Exit::BadInput, message)
    }

    /// The same failure, said of a place such as a flag or a line.
    pub fn at(self, place: impl Display) -> Self {
        Self::new(self.exit, format_args!("{place}: {self}"))
    }

    pub fn report(&self) {
        if self.exit != Exit::Answered {
            tell(format_args!("error: {self}"));
        }
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl From<puztab::Error> for Failure {
    fn from(error: puztab::Error) -> Self {
        let exit = match error.kind() {
            ErrorKind::Input => Exit::BadInput,
            ErrorKind::Limit => Exit::Limit,
            _ => Exit::Fault,
        };
        Self::new(exit, error)
    }
}

pub fn conclude(outcome: Result<Exit, Failure>) -> ExitCode {
    ExitCode::from(match outcome.inspect_err(Failure::report).unwrap_or_else(|failure| failure.exit) {
        Exit::Answered => 0,
        Exit::NoAnswer => 1,
        Exit::BadInput => 2,
        Exit::Fault => 3,
        Exit::Limit => 4,
    })
}

/// Someone's text in quotes, cut short and with what cannot be seen spelled out.
pub fn quoted(text: &str) -> String {
    let end = text.char_indices().nth(40).map_or(text.len(), |(at, _)| at);
    format!("{:?}{}", &text[..end], if end < text.len() { "…" } else { "" })
}
