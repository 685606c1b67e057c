//! Writing to stdout and stderr without the panic that `println!` has on a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::Parser;
use puztab::text::{printable, shortened};

use super::failure::{Exit, Failure, LONGEST_MESSAGE};

static STDOUT_CLOSED: AtomicBool = AtomicBool::new(false);

/// Writes to stdout. A closed pipe is not a failure, so the exit status still reflects the answers.
pub fn print(bytes: &[u8]) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
            STDOUT_CLOSED.store(true, Ordering::Relaxed)
        }
        written => written
            .map_err(|cause| Failure::new(Exit::Fault, format_args!("cannot write the output: {cause}")))?,
    }
    Ok(())
}

pub fn stdout_is_closed() -> bool {
    STDOUT_CLOSED.load(Ordering::Relaxed)
}

/// Writes a line to stderr, made safe for a terminal. If that fails there is nowhere left to say so.
pub fn tell(line: impl Display) {
    let _ = io::stderr().write_all(printable(&format!("{line}\n")).as_bytes());
}

pub fn note(words: impl Display) {
    tell(format_args!("note: {}", shortened(words.to_string(), LONGEST_MESSAGE)));
}

pub fn report(failure: &Failure) {
    tell(format_args!("error: {failure}"));
}

/// The `main` of both binaries: parses the arguments, calls `run` and reports any failure.
pub fn main<Cli: Parser>(run: impl FnOnce(Cli) -> Result<Exit, Failure>) -> ExitCode {
    let exit = match Cli::try_parse() {
        Ok(cli) => run(cli).inspect_err(report).unwrap_or_else(|failure| failure.exit),
        // clap's message quotes the arguments, control characters and all, so it must go through `tell`.
        Err(error) if error.use_stderr() => {
            tell(shortened(error.to_string().trim_end().into(), LONGEST_MESSAGE));
            Exit::BadInput
        }
        Err(help) => help.exit(),
    };
    exit.into()
}
