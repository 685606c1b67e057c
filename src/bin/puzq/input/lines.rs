//! Lines from a stream, in constant memory, with word of when the next one may be slow to come.

use std::io::{self, Read};

use crate::common::failure::{Exit, Failure};

pub const LONGEST_LINE: usize = 1 << 20;
const READ_BYTES: usize = 1 << 17;

#[derive(Debug, PartialEq, Eq)]
pub enum Next<'a> {
    /// A line without its end, which may be `\n`, `\r\n` or `\r`.
    Line(&'a [u8]),
    /// A line past the limit. The rest of it is skipped.
    TooLong(Failure),
    /// All that has arrived is used up, and the next call may block.
    Dry,
    End,
}

pub struct Lines<R> {
    source: R,
    buffer: Vec<u8>,
    /// The unread part of the buffer.
    start: usize,
    end: usize,
    after_return: bool,
    skipping: bool,
    may_block: bool,
    finished: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        let buffer = vec![0; LONGEST_LINE + READ_BYTES];
        Self {
            source,
            buffer,
            start: 0,
            end: 0,
            after_return: false,
            skipping: false,
            may_block: true,
            finished: false,
        }
    }

    #[inline(always)]
    pub fn next(&mut self) -> io::Result<Next<'_>> {
        loop {
            let unread = &self.buffer[self.start..self.end];
            let (length, used) = match memchr::memchr2(b'\n', b'\r', unread) {
                Some(length) => {
                    let second_half = self.after_return && unread[0] == b'\n';
                    self.after_return = unread[length] == b'\r';
                    if second_half {
                        self.start += 1;
                        continue;
                    }
                    (length, length + 1)
                }
                None if self.finished && unread.is_empty() => return Ok(Next::End),
                None if self.finished => (unread.len(), unread.len()),
                None if self.skipping || unread.len() > LONGEST_LINE => {
                    (self.start, self.after_return) = (self.end, false);
                    if !std::mem::replace(&mut self.skipping, true) {
                        return Ok(too_long());
                    }
                    self.fill()?;
                    continue;
                }
                None if std::mem::replace(&mut self.may_block, true) => {
                    self.fill()?;
                    continue;
                }
                None => return Ok(Next::Dry),
            };
            let start = self.start;
            self.start += used;
            if !std::mem::take(&mut self.skipping) {
                return Ok(if length > LONGEST_LINE {
                    too_long()
                } else {
                    Next::Line(&self.buffer[start..start + length])
                });
            }
        }
    }

    #[cold]
    fn fill(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        match self.source.read(&mut self.buffer[self.end..self.end + READ_BYTES]) {
            Ok(read) => (self.end, self.finished, self.may_block) = (self.end + read, read == 0, false),
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
            Err(cause) => return Err(cause),
        }
        Ok(())
    }
}

#[cold]
fn too_long() -> Next<'static> {
    let most = LONGEST_LINE >> 20;
    Next::TooLong(Failure::new(
        Exit::Limit,
        format_args!("the line is past the limit of {most} MiB; give one puzzle a line"),
    ))
}
