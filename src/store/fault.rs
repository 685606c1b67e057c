//! What can be wrong with a table's bytes, whichever file they are in.

use std::io;

use super::container::VERSION;
use crate::Error;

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
    /// The table is sound, but what was asked of it is too much.
    #[error("{0}")]
    PastLimit(Error),
}

impl Fault {
    /// Whether the fault is the table's, and not that the work on it was stopped or ran out of memory.
    pub fn is_damage(&self) -> bool {
        !matches!(self, Self::Unreadable(_) | Self::PastLimit(_))
    }

    /// The error for a fault in work that has no file.
    pub fn in_memory(self) -> Error {
        match self {
            Self::Unreadable(cause) if cause.kind() == io::ErrorKind::OutOfMemory => Error::no_memory(),
            Self::Unreadable(cause) => Error::limit(cause),
            Self::PastLimit(error) => error,
            fault => Error::table(fault),
        }
    }
}
