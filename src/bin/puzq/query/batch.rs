//! Streams a batch: all lines at hand are answered and written before more are waited for.
//!
//! A long run of lines is cut into chunks for worker threads, which only look answers up. Anything else that a
//! row needs, a search or a message, is done in order on the main thread, so memory is that of one search.

use std::path::Path;
use std::sync::Arc;

use puztab::Tables;
use rayon::prelude::*;

use super::Output;
use super::answerer::{Answerer, nothing_to_grade};
use super::worker::{CHUNK_BYTES, Chunk, Replies, Worker};
use crate::common::console::{note, stdout_is_closed};
use crate::common::decode;
use crate::common::failure::{Exit, Failure};
use crate::family::Family;
use crate::input::{AnswerLines, Dialect, Reader, Source};
use crate::output::Format;
use crate::sheet::Sheet;

pub(super) fn run<F: Family>(
    path: &Path,
    tables: &Tables,
    output: &Output,
    dialect: &Dialect<F>,
    check_file: Option<&Path>,
    sheet: Option<Sheet<F::Puzzle>>,
) -> Result<Exit, Failure> {
    if path == Path::new("-") && check_file == Some(path) {
        return Err(Failure::input(
            "stdin cannot hold both the puzzles and the answers; name a file for one",
        ));
    }
    let encoding = dialect.options.encoding;
    let (source, mut input) = Source::open(path, encoding)?;
    let mut answerer = Answerer::new(dialect.format, output, dialect.format.workspace(tables));
    answerer.sheet = sheet;
    answerer.answers = check_file.map(|path| AnswerLines::open(path, encoding)).transpose()?;
    answerer.has_graded = answerer.answers.is_some();
    if output.format == Format::Csv {
        // Then one heading serves all objects, whichever keys each has.
        source.look_at_keys(dialect, |header| answerer.fit_heading(header))?;
    }
    let mut batch = Batch { dialect, reader: Reader::new(dialect, &source, answerer)?, replies: Vec::new() };
    let mut read_all = || {
        while batch.is_wanted()
            && let Some(lines) = input.next_lines().map_err(|cause| decode::unreadable(path, &cause))?
        {
            batch.take(lines)?;
        }
        if batch.is_wanted() { batch.finish(path) } else { Ok(()) }
    };
    // The rows before a failure keep their replies.
    let read = read_all();
    batch.reader.sink.flush().and(read).map(|()| batch.reader.sink.exit)
}

struct Batch<'a, F: Family> {
    dialect: &'a Dialect<'a, F>,
    reader: Reader<'a, F, Answerer<'a, F>>,
    /// A buffer for each chunk, kept from one run of lines to the next.
    replies: Vec<Replies>,
}

impl<F: Family> Batch<'_, F> {
    /// Whether anyone is still waiting: for the output, the worksheet, or the verdict on all the answers.
    fn is_wanted(&self) -> bool {
        !stdout_is_closed() || self.reader.sink.answers.is_some() || self.reader.sink.sheet.is_some()
    }

    fn finish(&mut self, path: &Path) -> Result<(), Failure> {
        self.reader.finish()?;
        let answerer = &mut self.reader.sink;
        if answerer.output.strictness.strict && !answerer.has_graded {
            return Err(nothing_to_grade());
        }
        if self.reader.rows == 0 {
            let none = format!("there are no puzzles in {}", path.display());
            // With no puzzles, any verdict would blame or reward the answers' author for another's mistake.
            if answerer.answers.is_some() {
                return Err(Failure::input(none));
            }
            note(none);
            answerer.write_heading();
        }
        answerer.flush()?;
        if let Some(sheet) = &answerer.sheet {
            sheet.write(answerer.family, &mut answerer.workspace)?;
        }
        if let Some(answers) = answerer.answers.take()
            && let Some(line) = answers.first_surplus_line()?
        {
            note(format_args!("there are more answers than puzzles, from line {line} of the answers on"));
            answerer.exit = answerer.exit.max(Exit::NoAnswer);
        }
        Ok(())
    }

    /// Answers the lines at hand, and returns how many rows the workers took.
    fn take(&mut self, mut lines: &[u8]) -> Result<u64, Failure> {
        // The first lines settle whether there is a header, or end a grid that the last lines began.
        while !self.reader.is_between_rows() && !lines.is_empty() && self.is_wanted() {
            self.reader.feed(&mut lines)?;
        }
        let shared = if lines.len() > 2 * CHUNK_BYTES && self.needs_only_lookups() {
            self.share_out(&Chunk::cut(lines, self.reader.lines, self.dialect.format.height()))?
        } else {
            self.feed(lines).map(|()| 0)?
        };
        self.reader.sink.flush().map(|()| shared)
    }

    fn needs_only_lookups(&self) -> bool {
        let Answerer { output, answers, sheet, has_graded, .. } = &self.reader.sink;
        !output.has_pictures()
            && answers.is_none()
            && sheet.is_none()
            && (*has_graded || !output.strictness.strict)
    }

    /// Gives each chunk to a worker, then writes their replies in order and answers what they left. Returns
    /// how many rows the workers took.
    fn share_out(&mut self, chunks: &[Chunk]) -> Result<u64, Failure> {
        self.replies.resize_with(self.replies.len().max(chunks.len()), Replies::default);
        let (dialect, header) = (self.dialect, Arc::clone(&self.reader.header));
        let Answerer { family, output, ref heading, ref workspace, .. } = self.reader.sink;
        let values = heading.values;
        let look_up = |(Replies(out), chunk): (&mut Replies, _)| {
            Worker { family, output, heading, workspace: F::for_worker(workspace), out }
                .look_up(chunk, dialect, &header)
        };
        let done: Vec<_> = self.replies.par_iter_mut().zip(chunks).map(look_up).collect();
        let mut shared = 0;
        for (number, (chunk, done)) in chunks.iter().zip(done).enumerate() {
            // A worker's replies hold only if the reader has reached the chunk as the worker assumed.
            let reader = &mut self.reader;
            let is_as_assumed = reader.is_between_rows()
                && reader.lines == chunk.lines_before
                && Arc::ptr_eq(&reader.header, &header)
                && reader.sink.heading.values == values;
            if done.rows == 0 || !is_as_assumed {
                self.feed(chunk.lines)?;
                continue;
            }
            reader.sink.write_heading();
            reader.sink.flush()?;
            (output.print)(&self.replies[number].0)?;
            reader.rows += done.rows;
            reader.lines = done.last_line;
            F::follow(&mut reader.sink.workspace, &done.workspace);
            self.feed(done.rest)?;
            shared += done.rows;
        }
        Ok(shared)
    }

    /// Answers `lines` on the main thread.
    fn feed(&mut self, mut lines: &[u8]) -> Result<(), Failure> {
        while self.is_wanted() && !lines.is_empty() {
            self.reader.feed(&mut lines)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use puztab::{Request, hourglass::Range};

    use super::*;
    use crate::family::dials::DialFamily;
    use crate::family::hourglass::HourglassFamily;

    /// How many rows of `file` the workers take, once a first pass has let the solver make any table in memory.
    /// `tests/suite` compares their replies with a plain run's.
    fn shared<F: Family>(family: &F, tables: &Tables, header: &str, row: &str) -> u64 {
        let strictness = super::super::grading::Strictness { strict: false };
        let output = Output {
            format: Format::Text,
            is_keeping: false,
            strictness,
            show: false,
            svg: None,
            print: |_| Ok(()),
        };
        let dialect = &Dialect { format: family, options: Default::default() };
        let answerer = Answerer::new(family, &output, family.workspace(tables));
        let reader = Reader::new(dialect, &Source::Stream, answerer).unwrap();
        let mut batch = Batch { dialect, reader, replies: Vec::new() };
        let rows = row.repeat(20_000);
        batch.take([header, &rows].concat().as_bytes()).unwrap();
        batch.take(rows.as_bytes()).unwrap()
    }

    #[test]
    fn workers_take_riddles_however_they_are_written() {
        let folder = tempfile::tempdir().unwrap();
        let tables = Tables::at(folder.path());
        tables.build(&Request::Hourglass(Range::new(9, 9).unwrap()), |_| {}).unwrap();
        for (header, row) in [
            ("", "4 7 9\n"),
            ("id,x,y,z,depth,notes\n", "a,4,7,9,20,\"one, two\"\n"),
            ("", "{\"glasses\":[4,7],\"target\":9}\n"),
        ] {
            assert_eq!(shared(&HourglassFamily::default(), &tables, header, row), 20_000, "{row}");
        }
    }

    #[test]
    fn workers_take_grids_and_own_goals_and_share_a_table_in_memory() {
        let family = DialFamily::new("merlin", &Default::default(), None, true).unwrap();
        for (header, row) in [
            ("", "1 1 0\n0 1 0\n0 0 1\n"),
            ("", "110\r\n010\r\n001\r\n\r\n"),
            ("state,goal\n", "110010001,000111000\n"),
        ] {
            assert_eq!(shared(&family, &Tables::none(), header, row), 20_000, "{row}");
        }
    }
}
