//! Where a batch comes from. A regular file may be looked into before its rows are answered. Nothing
//! else may, since its sender could be waiting for those answers.

use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::ops::ControlFlow;
use std::path::Path;

use puztab::text::is_blank;

use super::cells::Cells;
use super::json::{self, Keys};
use super::lines::{Lines, take_line};
use super::{Dialect, Header, RowFormat};
use crate::common::decode::{self, Encoding, Stream};
use crate::common::failure::Failure;

pub enum Source {
    Stream,
    /// A second handle on the file, which shares its position with the batch's own.
    File(File, Encoding),
}

impl Source {
    pub fn open(path: &Path, encoding: Encoding) -> Result<(Self, Lines<Stream>), Failure> {
        if path == Path::new("-") || !path.is_file() {
            return Ok((Self::Stream, Lines::new(encoding.open(path)?)));
        }
        let open = || {
            let file = File::open(path)?;
            Ok((Self::File(file.try_clone()?, encoding), Lines::new(encoding.decode(file))))
        };
        open().map_err(|cause| decode::unreadable(path, &cause))
    }

    /// Shows `look` each line below the one of this number, until it breaks. A stream shows none.
    pub fn look_below(
        &self,
        number: u64,
        mut look: impl FnMut(&str) -> ControlFlow<()>,
    ) -> Result<(), Failure> {
        let Self::File(file, encoding) = self else { return Ok(()) };
        let mut look_into = |mut file: &File| -> io::Result<u64> {
            let position = file.stream_position()?;
            file.rewind()?;
            let mut input = Lines::new(encoding.decode(file.try_clone()?));
            let mut read = 0;
            'file: while let Some(mut lines) = input.next_lines()? {
                while let Some(line) = take_line(&mut lines) {
                    read += 1;
                    if read > number && look(&encoding.text(line).text).is_break() {
                        break 'file;
                    }
                }
            }
            file.seek(SeekFrom::Start(position))
        };
        look_into(file)
            .map(drop)
            .map_err(|cause| Failure::input(format_args!("cannot read the batch: {cause}")))
    }

    /// Shows `look` the header that each run of like objects makes, if the file is JSON Lines.
    pub fn look_at_keys<F: RowFormat>(
        &self,
        dialect: &Dialect<F>,
        mut look: impl FnMut(&Header),
    ) -> Result<(), Failure> {
        let mut last_keys = Keys::new();
        self.look_below(0, |line| {
            let mut keys = Keys::new();
            if json::split(line, &mut keys, &mut Cells::new()).is_ok() && keys != last_keys {
                look(&Header::of_object(&keys, dialect));
                last_keys = keys;
            }
            let is_other_kind = last_keys.is_empty() && !is_blank(line, |_| false);
            if is_other_kind { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }
}
