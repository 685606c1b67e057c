//! Streams a batch: all lines at hand are answered and written before more are waited for.
//!
//! A long run of lines is cut into chunks for worker threads. A worker takes only usual rows, which are valid
//! puzzles whatever came before them, and only looks answers up. Anything else that a row needs, a search or
//! a message, is done in order on the main thread, so memory is that of one search at most.

use std::num::NonZeroU64;
use std::path::Path;

use puztab::{Attempt, Report, Status, Tables};
use rayon::prelude::*;

use super::Output;
use super::grading::{Grading, Strictness, echo, exit_for};
use super::reply::{Heading, Reply};
use super::worker::{CHUNK_BYTES, Chunk, ChunkProgress, FLUSH_BYTES, Worker};
use crate::common::console::{note, report, stdout_is_closed};
use crate::common::decode;
use crate::common::failure::{Exit, Failure};
use crate::family::Family;
use crate::input::{AnswerLines, Columns, Row, Rows, Source};
use crate::output::tell_fallback;
use crate::sheet::Sheet;

/// The most puzzles on a worksheet, all of which are held in memory until the batch ends.
const MOST_ON_A_SHEET: usize = 100_000;

pub(super) fn run<F: Family>(
    path: &Path,
    tables: &Tables,
    output: &Output,
    family: &F,
    grading: &Grading,
    sheet: Option<Sheet<F::Puzzle>>,
) -> Result<Exit, Failure> {
    if path == Path::new("-") && grading.check_file.as_deref() == Some(path) {
        return Err(Failure::input(
            "stdin cannot hold both the puzzles and the answers; name a file for one",
        ));
    }
    let (source, mut input) = Source::open(path)?;
    let mut batch = Batch::new(tables, output, family, source, grading.strictness);
    batch.sheet = sheet;
    batch.answers = grading.check_file.as_deref().map(AnswerLines::open).transpose()?;
    while batch.is_wanted()
        && let Some(lines) = input.next_lines().map_err(|cause| decode::unreadable(path, &cause))?
    {
        batch.take(lines)?;
    }
    if batch.is_wanted() {
        batch.finish(path)?;
    }
    Ok(batch.exit)
}

struct Batch<'a, F: Family> {
    output: &'a Output,
    /// The family as the command set it up. The copy in `rows` also remembers the notation of earlier rows.
    family: &'a F,
    solver: F::Solver,
    workers: Vec<Worker>,
    rows: Rows<F>,
    strictness: Strictness,
    /// The answers to grade, if they are in a file of their own. Their verdicts then decide the exit status.
    answers: Option<AnswerLines>,
    sheet: Option<Sheet<F::Puzzle>>,
    out: Vec<u8>,
    /// The columns of the rows written last.
    columns: Option<Columns>,
    heading: Heading,
    /// The last table fault or failed write that was reported, so that it is not repeated for every row.
    last_fault: Option<Failure>,
    /// Whether the note about reading a line as Windows-1252 has been given.
    has_noted_encoding: bool,
    exit: Exit,
}

impl<'a, F: Family> Batch<'a, F> {
    fn new(
        tables: &Tables,
        output: &'a Output,
        family: &'a F,
        source: Source,
        strictness: Strictness,
    ) -> Self {
        Self {
            strictness,
            answers: None,
            sheet: None,
            heading: Heading::default(),
            output,
            family,
            solver: family.solver(tables),
            workers: Vec::new(),
            rows: Rows::new(family.clone(), source, output.keeping),
            out: Vec::new(),
            columns: None,
            last_fault: None,
            has_noted_encoding: false,
            exit: Exit::Answered,
        }
    }

    /// Whether anyone is still waiting: for the output, the worksheet, or the verdict on all the answers.
    fn is_wanted(&self) -> bool {
        !stdout_is_closed() || self.answers.is_some() || self.sheet.is_some()
    }

    fn finish(&mut self, path: &Path) -> Result<(), Failure> {
        self.answer_after(Rows::finish)?;
        if self.columns.is_none() {
            let none = format!("there are no puzzles in {}", path.display());
            // With no puzzles, any verdict would blame or reward the answers' author for another's mistake.
            if self.answers.is_some() {
                return Err(Failure::input(none));
            }
            note(format_args!("{none}"));
            self.begin_columns(&self.rows.schema.columns.clone());
        }
        self.flush()?;
        if let Some(sheet) = &self.sheet {
            sheet.write(self.family, &mut self.solver)?;
        }
        if let Some(answers) = self.answers.take()
            && let Some(line) = answers.first_surplus_line()?
        {
            note(format_args!("the answers go on after the last puzzle, at their line {line}"));
            self.exit = self.exit.max(Exit::NoAnswer);
        }
        Ok(())
    }

    /// Answers the lines at hand, and returns how many rows the workers took.
    fn take(&mut self, mut lines: &[u8]) -> Result<u64, Failure> {
        // The first lines settle whether there is a header, or end a grid that the last lines began.
        while self.rows.settled_place().is_none() && !lines.is_empty() && self.is_wanted() {
            self.answer_after(|rows| rows.feed(&mut lines))?;
        }
        let can_share = lines.len() > 2 * CHUNK_BYTES && self.needs_only_lookups();
        let shared = match self.rows.settled_place().filter(|_| can_share) {
            Some(place) => self.share_out(&Chunk::cut(lines, place, self.family.height()))?,
            None => self.feed(lines).map(|()| 0)?,
        };
        self.flush().map(|()| shared)
    }

    fn needs_only_lookups(&self) -> bool {
        !self.output.has_pictures()
            && self.answers.is_none()
            && self.sheet.is_none()
            && !self.family.has_mixed_sizes()
    }

    /// Gives each chunk to a worker, then writes their replies in order and answers what they left. Returns
    /// how many rows the workers took.
    fn share_out(&mut self, chunks: &[Chunk]) -> Result<u64, Failure> {
        let worker = || Worker { format: self.output.format, strictness: self.strictness, out: Vec::new() };
        self.workers.resize_with(self.workers.len().max(chunks.len()), worker);
        let mut schema = self.rows.schema.clone();

        let mut shared = 0;
        schema.row_format = self.family.clone();
        let heading = Heading::new::<F>(&schema.columns);
        let done: Vec<ChunkProgress<F>> = self
            .workers
            .par_iter_mut()
            .zip(chunks)
            .map(|(worker, chunk)| {
                worker.look_up(chunk, schema.clone(), F::for_lookups(&self.solver), &heading)
            })
            .collect();
        for (worker, (chunk, done)) in chunks.iter().zip(done).enumerate() {
            // A worker's replies hold only if the reader has reached the chunk at the place predicted for it.
            if done.rows == 0 || self.rows.settled_place() != Some(chunk.place) {
                self.feed(chunk.lines)?;
                continue;
            }
            self.begin_columns(&schema.columns);
            self.flush()?;
            (self.output.print)(&self.workers[worker].out)?;
            self.rows.skip(done.rows, done.last_line, done.family);
            self.feed(done.rest)?;
            shared += done.rows;
        }
        Ok(shared)
    }

    /// Answers `lines` on the main thread.
    fn feed(&mut self, mut lines: &[u8]) -> Result<(), Failure> {
        while self.is_wanted() && !lines.is_empty() {
            self.answer_after(|rows| rows.feed(&mut lines))?;
        }
        Ok(())
    }

    /// Answers the rows that `read` completes, even if it then fails.
    fn answer_after(
        &mut self,
        read: impl FnOnce(&mut Rows<F>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let read = read(&mut self.rows);
        self.rows.take_notes().iter().for_each(note);
        while let Some(mut row) = self.rows.next_row() {
            let Some(answers) = &mut self.answers else {
                self.answer(&row, row.attempt().map(|text| self.strictness.attempt(text)));
                continue;
            };
            let line = answers.next_answer()?;
            row.columns.answer = true;
            row.extras.get_or_insert_default().answer = line.as_deref().map(echo);
            self.answer(
                &row,
                Some(line.as_deref().map_or(Attempt::Missing, |text| self.strictness.attempt(text))),
            );
        }
        let read = read.and_then(|()| self.check_sheet());
        if read.is_err() || self.out.len() >= FLUSH_BYTES {
            self.flush()?;
        }
        read
    }

    fn check_sheet(&self) -> Result<(), Failure> {
        if self.sheet.as_ref().is_none_or(|sheet| sheet.puzzles() <= MOST_ON_A_SHEET) {
            return Ok(());
        }
        let cause =
            format_args!("a worksheet of more than {MOST_ON_A_SHEET} rows is past the limit; split the file");
        Err(Failure::new(Exit::Limit, cause))
    }

    fn answer(&mut self, row: &Row<F::Puzzle>, attempt: Option<Attempt>) {
        self.begin_columns(&row.columns);
        let line = row.line.map_or(0, NonZeroU64::get);
        let is_guessed = !self.output.format.is_for_people()
            && row.extras.as_ref().is_some_and(|extras| extras.is_guessed);
        if is_guessed && !std::mem::replace(&mut self.has_noted_encoding, true) {
            note(format_args!(
                "line {line} is not UTF-8, and is read as Windows-1252; if its letters come out wrong, save the file as UTF-8"
            ));
        }
        let written = self.write_reply(row, attempt);
        tell_fallback(F::take_fallback(&mut self.solver));
        let Err(failure) = written else { return };
        self.exit = self.exit.max(failure.exit);
        // A missing or damaged table fails every row alike, and once is enough to say so.
        if failure.exit != Exit::Fault || self.last_fault.replace(failure.clone()).as_ref() != Some(&failure)
        {
            report(&failure.at_line(line));
        }
    }

    /// Solves a row, and adds its reply, pictures and worksheet entry. A row that fails gets a reply too.
    fn write_reply(&mut self, row: &Row<F::Puzzle>, attempt: Option<Attempt>) -> Result<(), Failure> {
        let report = match &row.puzzle {
            Ok(puzzle) => self.family.ask(&mut self.solver, puzzle, attempt).map_err(Failure::from),
            Err(failure) => Err(failure.clone()),
        };
        self.output.format.append(
            &Reply { family: self.family, heading: &self.heading, row, report: report.as_ref() },
            &mut self.out,
        );
        let report = report?;
        if self.answers.is_some() {
            self.exit = self.exit.max(exit_for(&report));
        }
        if let Ok(puzzle) = &row.puzzle
            && (self.sheet.is_some() || self.output.has_pictures())
        {
            self.family.check_can_be_drawn(puzzle)?;
            if let Some(sheet) = &mut self.sheet {
                sheet.add(puzzle.clone(), row.label(), report.status() == Status::Solved);
            }
        }
        self.output.add_pictures(&report, row.line, &mut self.out)
    }

    /// Starts a heading, unless `columns` are those of the rows written last.
    fn begin_columns(&mut self, columns: &Columns) {
        if self.columns.as_ref() != Some(columns) {
            self.columns = Some(columns.clone());
            self.heading = Heading::new::<F>(columns);
            self.output.format.append(&self.heading, &mut self.out);
        }
    }

    fn flush(&mut self) -> Result<(), Failure> {
        (self.output.print)(&self.out)?;
        self.out.clear();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use puztab::{Request, dials::Definition, hourglass::Range};

    use super::*;
    use crate::family::dials::DialFamily;
    use crate::family::hourglass::HourglassFamily;
    use crate::input::Keeping;
    use crate::output::Format;

    /// Checks only how many rows the workers take. `tests/suite` compares the replies with a plain run's.
    #[test]
    fn workers_take_the_usual_rows_with_or_without_a_header() {
        let folder = tempfile::tempdir().unwrap();
        let tables = Tables::at(folder.path());
        tables.build(&Request::Hourglass(Range::new(9, 9).unwrap()), |_| {}).unwrap();
        let family = HourglassFamily::default();
        let output = Output {
            format: Format::Text,
            keeping: Keeping::Nothing,
            show: false,
            svg: None,
            print: |_| Ok(()),
        };
        for (header, row) in [("", "4 7 9\n"), ("id,x,y,z,notes\n", "a,4,7,9,\"one, two\"\n")] {
            let file = header.to_owned() + &row.repeat(20_000);
            assert!(
                Batch::new(&tables, &output, &family, Source::Stream, Strictness { strict: false })
                    .take(file.as_bytes())
                    .unwrap()
                    > 18_000,
                "{row}"
            );
        }
    }

    #[test]
    fn workers_take_grids_and_share_a_table_in_memory() {
        let family = DialFamily::new(Definition::built_in("merlin").unwrap(), None).unwrap();
        let output = Output {
            format: Format::Text,
            keeping: Keeping::Nothing,
            show: false,
            svg: None,
            print: |_| Ok(()),
        };
        for grid in ["1 1 0\n0 1 0\n0 0 1\n", "110\r\n010\r\n001\r\n\r\n"] {
            let mut batch =
                Batch::new(&Tables::none(), &output, &family, Source::Stream, Strictness { strict: false });
            let file = grid.repeat(20_000);
            let shared = [(); 2].map(|()| batch.take(file.as_bytes()).unwrap());
            assert_eq!(shared[1], 20_000, "{grid}");
        }
    }
}
