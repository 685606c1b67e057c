//! What can be wrong with a table's bytes, whichever file they are in.

use std::{io, path::Path};

use super::container::VERSION;
use crate::Error;

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("it is not a puztab table")]
    Foreign,
    #[error("it has format version {0}, and this puztab reads version {VERSION}")]
    Version(u32),
    #[error("it ends inside its header")]
    CutShort,
    #[error("it has {found} bytes and should have {expected}")]
    Length { expected: u64, found: u64 },
    #[error("its header fails its checksum")]
    HeaderChecksum,
    #[error("block {0} fails its checksum")]
    BlockChecksum(usize),
    #[error("it holds another puzzle than its name says")]
    OtherPuzzle,
    #[error("its {0} is malformed")]
    Malformed(&'static str),
    #[error("its answer for {0} is wrong")]
    WrongAnswer(Box<str>),
}

impl Fault {
    /// The error for this fault in the file at `path`, which the command `build` writes.
    pub fn in_table(&self, path: &Path, build: &str) -> Error {
        let cure = match self {
            Self::Unreadable(cause) if cause.kind() == io::ErrorKind::OutOfMemory => {
                return Error::table(format_args!(
                    "table {} does not fit this process's memory limit; raise it",
                    path.display()
                ));
            }
            Self::Version(_) => format!("upgrade puztab, or replace it with `{build}`"),
            // A build keeps any table whose checksums hold, unless it is forced.
            Self::Malformed(_) | Self::WrongAnswer(_) => format!("mend it with `{build} --force`"),
            _ => format!("mend it with `{build}`"),
        };
        Error::table(format_args!("table {} is unsound: {self}; {cure}", path.display()))
    }
}
