//! Where a batch comes from. A regular file may be looked into before its rows are answered. Nothing
//! else may, since its sender could be waiting for those answers.

use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::ops::ControlFlow;
use std::path::Path;

use super::{Lines, take_line};
use crate::common::decode::{self, Stream};
use crate::common::failure::Failure;

pub enum Source {
    Stream,
    /// A second handle on the file, which shares its position with the batch's own.
    File(File),
}

impl Source {
    pub fn open(path: &Path) -> Result<(Self, Lines<Stream>), Failure> {
        if path == Path::new("-") || !path.is_file() {
            return Ok((Self::Stream, Lines::new(decode::open(path)?)));
        }
        let open = || {
            let file = File::open(path)?;
            Ok((Self::File(file.try_clone()?), Lines::new(decode::ascii_compatible(file)?)))
        };
        open().map_err(|cause| decode::unreadable(path, &cause))
    }

    /// Shows `look` each line below the one of this number, until it breaks. A stream shows none.
    pub fn look_below(&self, number: u64, look: impl FnMut(&str) -> ControlFlow<()>) -> Result<(), Failure> {
        let Self::File(file) = self else { return Ok(()) };
        Self::look_into(file, number, look)
            .map_err(|cause| Failure::input(format_args!("cannot read the batch: {cause}")))
    }

    fn look_into(
        mut file: &File,
        number: u64,
        mut look: impl FnMut(&str) -> ControlFlow<()>,
    ) -> io::Result<()> {
        let position = file.stream_position()?;
        file.rewind()?;
        let mut input = Lines::new(decode::ascii_compatible(file.try_clone()?)?);
        let mut read = 0;
        'file: while let Some(mut lines) = input.next_lines()? {
            while let Some(line) = take_line(&mut lines) {
                read += 1;
                if read > number && look(&decode::text(line)).is_break() {
                    break 'file;
                }
            }
        }
        file.seek(SeekFrom::Start(position)).map(drop)
    }
}
