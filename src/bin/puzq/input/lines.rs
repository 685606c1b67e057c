//! Whole lines from a stream, as many as have arrived, in constant memory.

use std::io::{self, Read};

/// A batch's line may have this many bytes.
pub const LONGEST_LINE: usize = 8 << 20;
const READ_BYTES: usize = 1 << 19;

pub struct Lines<R> {
    source: R,
    /// Of a longer line than this, just enough is kept to show that.
    longest: usize,
    buffer: Vec<u8>,
    /// The part of the buffer that has not been given out.
    start: usize,
    end: usize,
    /// Whether the last line given out ended in `\r`, which a `\n` may yet complete.
    after_return: bool,
    finished: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Self::with_longest(source, LONGEST_LINE)
    }

    pub fn with_longest(source: R, longest: usize) -> Self {
        Self {
            source,
            longest,
            buffer: vec![0; longest + 1 + READ_BYTES],
            start: 0,
            end: 0,
            after_return: false,
            finished: false,
        }
    }

    /// Waits for one or more lines, and gives all that are at hand; `None` at the end.
    pub fn next_lines(&mut self) -> io::Result<Option<&[u8]>> {
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= self.start;
        self.start = 0;
        while !self.finished {
            // What an overlong line has beyond that is written over.
            let known = self.end.min(self.longest + 1);
            let read = match self.source.read(&mut self.buffer[known..known + READ_BYTES]) {
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                read => read?,
            };
            self.end = known + read;
            self.finished = read == 0;
            let Some(last) = memchr::memrchr2(b'\n', b'\r', &self.buffer[known..self.end]) else { continue };
            let first = usize::from(self.after_return && self.buffer[0] == b'\n');
            self.start = known + last + 1;
            self.after_return = self.buffer[known + last] == b'\r';
            return Ok(Some(&self.buffer[first..self.start]));
        }
        self.start = self.end;
        Ok(Some(&self.buffer[..self.end]).filter(|last_line| !last_line.is_empty()))
    }
}

/// Splits the first line off `lines`, without its end: `\n`, `\r\n` or `\r`.
pub fn take_line<'a>(lines: &mut &'a [u8]) -> Option<&'a [u8]> {
    if lines.is_empty() {
        return None;
    }
    let (line, rest) = lines.split_at(memchr::memchr2(b'\n', b'\r', lines).unwrap_or(lines.len()));
    *lines = match rest {
        [b'\r', b'\n', rest @ ..] | [_, rest @ ..] | rest => rest,
    };
    Some(line)
}
