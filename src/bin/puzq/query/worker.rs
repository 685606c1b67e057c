//! The part of a batch that runs in parallel. A worker reads its chunk as the main thread would, and stops at
//! the first row that is bad, that needs a search, or that stands under another header.

use super::Output;
use super::heading::Heading;
use super::reply::Reply;
use crate::common::failure::Failure;
use crate::family::Family;
use crate::input::{Dialect, Header, Reader, Row, Sink};

/// Roughly the size of a chunk, the input that a worker takes at a time.
pub const CHUNK_BYTES: usize = 1 << 13;
/// Output is written once this much has gathered.
pub const FLUSH_BYTES: usize = 1 << 20;

/// Whole lines for one worker, and the number of lines before them.
pub struct Chunk<'a> {
    pub lines: &'a [u8],
    pub lines_before: u64,
}

impl<'a> Chunk<'a> {
    /// Cuts lines into chunks. The cuts fall between puzzles, provided that each takes `height` lines and all
    /// are set apart in the same way.
    pub fn cut(mut rest: &'a [u8], mut lines_before: u64, height: usize) -> Vec<Self> {
        let mut chunks = Vec::new();
        while !rest.is_empty() {
            let (end, line_ends) = Self::extent(rest, height);
            chunks.push(Self { lines: &rest[..end], lines_before });
            lines_before += line_ends as u64;
            rest = &rest[end..];
        }
        chunks
    }

    /// The first chunk's length in bytes and in lines. It ends at a blank line, or else after a whole number
    /// of grids. A chunk that takes all the rest is given as 0 lines, since no place is needed after it.
    fn extent(lines: &[u8], height: usize) -> (usize, usize) {
        let (head, tail) = lines.split_at(CHUNK_BYTES.min(lines.len()));
        let line_ends = memchr::memchr_iter(b'\n', head).count();
        let cuts = memchr::memchr_iter(b'\n', tail)
            .map(|at| head.len() + at + 1)
            .zip(line_ends + 1..)
            .take(height + 1);
        let follows_blank = |&(end, _): &(usize, usize)| {
            matches!(lines[..end], [.., b'\n', b'\n'] | [.., b'\n', b'\r', b'\n'])
        };
        let cut = cuts
            .clone()
            .find(follows_blank)
            .or_else(|| cuts.clone().find(|(_, count)| count.is_multiple_of(height)));
        cut.unwrap_or((lines.len(), 0))
    }
}

/// How far a worker got through its chunk.
pub struct ChunkProgress<'a, F: Family> {
    pub rows: u64,
    pub last_line: u64,
    pub workspace: F::Workspace,
    /// The lines that are left for the main thread.
    pub rest: &'a [u8],
}

/// A worker's replies. Aligned so that no two workers share a cache line.
#[derive(Default)]
#[repr(align(128))]
pub struct Replies(pub Vec<u8>);

/// Answers rows by lookup alone.
pub struct Worker<'a, F: Family> {
    pub family: &'a F,
    pub output: &'a Output,
    pub heading: &'a Heading,
    pub workspace: F::Workspace,
    pub out: &'a mut Vec<u8>,
}

fn left_to_main_thread() -> Failure {
    Failure::input("")
}

impl<F: Family> Sink<F> for Worker<'_, F> {
    fn workspace(&mut self) -> &mut F::Workspace {
        &mut self.workspace
    }

    fn begin(&mut self, _: &Header, _: Option<String>) -> Result<(), Failure> {
        Err(left_to_main_thread())
    }

    /// Rows, answers and hourglass fronts (the plans that trade steps against setup) are large, and each call
    /// that returns one copies it. So the calls from here down to a table's bytes are marked to be inlined:
    /// without that, a batch takes 1.1 times as long.
    #[inline(always)]
    fn take(&mut self, row: Row<F::Puzzle>) -> Result<(), Failure> {
        let Self { family, output, heading, .. } = *self;
        let puzzle = row
            .puzzle
            .ok()
            .filter(|puzzle| F::width_of(puzzle) <= heading.values)
            .ok_or_else(left_to_main_thread)?;
        let answer = row.record.answer();
        let attempt = answer.map(|text| output.strictness.attempt(text));
        let Ok(report) = &family.ask(&mut self.workspace, puzzle, attempt) else {
            return Err(left_to_main_thread());
        };
        let reply =
            Reply { family, heading, row: &row, answer, is_keeping: output.is_keeping, report: Ok(report) };
        output.format.append(&reply, self.out);
        Ok(())
    }
}

impl<'a, F: Family> Worker<'a, F> {
    /// Answers the rows of `chunk`, which stand under `header`, for as long as it can.
    pub fn look_up<'c>(
        self,
        chunk: &Chunk<'c>,
        dialect: &Dialect<F>,
        header: &Header,
    ) -> ChunkProgress<'c, F> {
        self.out.clear();
        let mut reader = Reader::under(dialect, header.clone().into(), chunk.lines_before, self);
        // How things stood when the reader was last between two rows.
        let (mut rest, mut rows, mut last_line, mut written) = (chunk.lines, 0, reader.lines, 0);
        let mut ahead = rest;
        while !ahead.is_empty() && written < FLUSH_BYTES && reader.feed(&mut ahead).is_ok() {
            if reader.is_between_rows() {
                (rest, rows, last_line, written) = (ahead, reader.rows, reader.lines, reader.sink.out.len());
            }
        }
        reader.sink.out.truncate(written);
        ChunkProgress { rows, last_line, workspace: reader.sink.workspace, rest }
    }
}
