//! Exit codes, errors that carry one, and the command line's wording of the library's remedies.

use std::fmt::{self, Display};
use std::process::ExitCode;

use puztab::text::{printable, shortened};
use puztab::{ErrorKind, Remedy};

use super::build_command::command;

/// The most characters in an error or a note, chosen so that with its label it stays within 1,000.
pub const LONGEST_MESSAGE: usize = 980;

/// How a run ends. The variants rise in severity, and a run that meets several ends with the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Answered,
    /// No solution, a graded answer that is not optimal, or too few puzzles to pick.
    NoAnswer,
    Limit,
    BadInput,
    /// A table fault or a failed write.
    Fault,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(match exit {
            Exit::Answered => 0,
            Exit::NoAnswer => 1,
            Exit::BadInput => 2,
            Exit::Fault => 3,
            Exit::Limit => 4,
        })
    }
}

/// Why a command or a row stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub exit: Exit,
    pub message: Box<str>,
}

impl Failure {
    pub fn new(exit: Exit, message: impl Display) -> Self {
        Self { exit, message: shortened(printable(&message.to_string()).into(), LONGEST_MESSAGE).into() }
    }

    pub fn input(message: impl Display) -> Self {
        Self::new(Exit::BadInput, message)
    }

    /// An error in a file's row, which a spreadsheet may have rewritten.
    pub fn in_file(error: puztab::Error) -> Self {
        let message = error.worded(|remedy| match remedy {
            Remedy::GiveEveryDigit => {
                "if a spreadsheet has dropped digits or leading zeros, format the column as text".into()
            }
            other => as_flags(other),
        });
        Self::new(Self::from(error).exit, message)
    }

    /// Prefixes the message with where the failure arose, such as a flag or a line.
    pub fn at(self, place: impl Display) -> Self {
        Self::new(self.exit, format_args!("{place}: {self}"))
    }

    pub fn at_line(self, line: u64) -> Self {
        self.at(format_args!("line {line}"))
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
        Self::new(exit, error.worded(as_flags))
    }
}

/// Words a remedy in terms of the command line's flags and commands.
pub fn as_flags(remedy: &Remedy) -> String {
    match remedy {
        Remedy::Build(build_args) => format!("build one with {}", command(build_args)),
        Remedy::Mend(build_args) if build_args.is_partial => {
            "run the build that made it again, with --force".into()
        }
        Remedy::Mend(build_args) => format!("rebuild it with {}", command(build_args)),
        Remedy::AllowSearch => "drop --table-only".into(),
        Remedy::ChooseFolder => "choose another folder with --dir".into(),
        Remedy::FewerThreads => "use fewer --threads".into(),
        Remedy::SmallerRange => "lower --max, and --max-target if you gave it".into(),
        Remedy::Depth(steps) => format!("use -d {steps}"),
        Remedy::RaiseDepth => "raise -d".into(),
        Remedy::LowerDepth => "try a smaller -d".into(),
        Remedy::AllowSetup => "drop --no-setup".into(),
        Remedy::PreferSteps => "use --prefer steps without --all".into(),
        Remedy::PreferTime(steps) => format!("use -d {steps} --prefer time"),
        Remedy::NameNotation => "say which with --quarters or --hours".into(),
        Remedy::NameCounting => {
            "say what the numbers count from with --count-from 0 or --count-from 1".into()
        }
        Remedy::SmallerUnit => {
            "write every time as a whole number of a smaller unit, and name that unit, as in --unit seconds".into()
        }
        Remedy::Sample => "count some at random with --sample 1000".into(),
        Remedy::SizeLine => "if it is the graph's size, say so with --size-lines".into(),
        Remedy::BestEffort => "add --best-effort to get the best answer found".into(),
        Remedy::MoreEffort => "search for longer with a higher --effort, such as 20".into(),
        Remedy::Batch => "read several with --batch".into(),
        Remedy::Resize(Some(grid)) => format!("if your board has that size, use --grid {grid}"),
        Remedy::Resize(None) => "if your board has another size, give it with --grid RxC".into(),
        Remedy::NameSymbols => "if the state is in other symbols, list them with --symbols, starting with position 0, as in --symbols '.#'".into(),
        Remedy::MarkHoles => {
            "if the gaps are holes, give the shape with --board, and write _ for each".into()
        }
        plain => plain.to_string(),
    }
}
