//! The part of a batch that runs in parallel: usual rows, which `Schema::take_usual` reads with no look at
//! other lines, and whose answers can be looked up.

use super::grading::Strictness;
use super::reply::{Heading, Reply};
use crate::family::Family;
use crate::input::{Place, Row, Schema, take_line};
use crate::output::Format;

/// Roughly the size of a chunk, the input that a worker takes at a time.
pub const CHUNK_BYTES: usize = 1 << 13;
/// Output is written once this much has gathered.
pub const FLUSH_BYTES: usize = 1 << 20;

/// Whole lines for one worker, and where the reader will stand before them if all earlier rows are usual.
pub struct Chunk<'a> {
    pub lines: &'a [u8],
    pub place: Place,
}

impl<'a> Chunk<'a> {
    /// Cuts lines into chunks. The cuts fall between puzzles, provided that each takes `height` lines and all
    /// are set apart in the same way.
    pub fn cut(mut rest: &'a [u8], mut place: Place, height: usize) -> Vec<Self> {
        let mut chunks = Vec::new();
        while !rest.is_empty() {
            let (end, line_ends) = Self::extent(rest, height);
            chunks.push(Self { lines: &rest[..end], place });
            place.line += line_ends as u64;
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
pub struct ChunkProgress<'a, F> {
    pub rows: u64,
    pub last_line: u64,
    /// The family with whatever notation the answered rows showed, which later rows must follow.
    pub family: F,
    /// The lines that are left for the main thread.
    pub rest: &'a [u8],
}

/// Answers one chunk at a time into its own buffer. Aligned so that no two workers share a cache line.
#[repr(align(128))]
pub struct Worker {
    pub format: Format,
    pub strictness: Strictness,
    pub out: Vec<u8>,
}

impl Worker {
    /// Answers rows until one is not usual or cannot be looked up, or the buffer is full.
    ///
    /// Rows, answers and hourglass fronts (the plans that trade steps against setup) are large, and each call
    /// that returns one copies it. So the calls from here down to a table's bytes are marked to be inlined:
    /// without that, a batch takes 1.1 times as long.
    pub fn look_up<'a, F: Family>(
        &mut self,
        chunk: &Chunk<'a>,
        mut schema: Schema<F>,
        mut solver: F::Solver,
        heading: &Heading,
    ) -> ChunkProgress<'a, F> {
        self.out.clear();
        let mut rows = 0;
        let mut rest = chunk.lines;
        let mut last_line = chunk.place.line;
        while self.out.len() < FLUSH_BYTES {
            let mut ahead = rest;
            let mut line_ahead = last_line;
            if matches!(rest, [b'\n' | b'\r', ..]) {
                take_line(&mut ahead);
                line_ahead += 1;
            } else if let Some(row @ Row { puzzle: Ok(puzzle), .. }) =
                &schema.take_usual(&mut ahead, &mut line_ahead)
                && let Ok(report) = &schema.row_format.ask(
                    &mut solver,
                    puzzle,
                    row.attempt().map(|text| self.strictness.attempt(text)),
                )
            {
                self.format.append(
                    &Reply { family: &schema.row_format, heading, row, report: Ok(report) },
                    &mut self.out,
                );
                rows += 1;
            } else {
                break;
            }
            rest = ahead;
            last_line = line_ahead;
        }
        ChunkProgress { rows, last_line, family: schema.row_format, rest }
    }
}
