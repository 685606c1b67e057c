//! What can be wrong with a table's bytes, whichever file they are in.

use std::io;

use super::container::VERSION;
use crate::Error;

/// Why a table could not be used. Each message follows the table's name, hence its "it".
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("it is not a puztab table")]
    Foreign,
    #[error("it has format version {0}, and this puztab reads versions up to {VERSION}")]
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
    /// The table is valid, but the request is past a limit.
    #[error("{0}")]
    PastLimit(Error),
}

impl Fault {
    /// Whether the table's bytes are at fault, as opposed to work that failed, was stopped or was past a
    /// limit.
    pub fn is_damage(&self) -> bool {
        !matches!(self, Self::Unreadable(_) | Self::PastLimit(_))
    }

    /// The error for a fault in work on a table in memory, where there is no file to name.
    pub fn in_memory(self) -> Error {
        match self {
            Self::Unreadable(cause) if cause.kind() == io::ErrorKind::OutOfMemory => Error::no_memory(),
            Self::Unreadable(cause) => Error::limit(cause),
            Self::PastLimit(error) => error,
            fault => Error::table(fault),
        }
    }
}
