//! Writing that cannot panic, as `println!` does on a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};

use super::failure::{Exit, Failure};

pub fn print(bytes: &[u8]) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush()).map_err(|cause| match cause.kind() {
        io::ErrorKind::BrokenPipe => Failure::new(Exit::Answered, ""),
        _ => Failure::new(Exit::Fault, format_args!("cannot write the output: {cause}")),
    })
}

/// Writes a line to stderr. If that fails there is nowhere left to say so.
pub fn tell(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
