//! Streams a batch: all lines at hand are answered and written before more are waited for.
//!
//! Many lines are shared among threads, which take only plain rows and only look up. Whatever
//! else a row needs, a search or a message, is done in order on the main thread, so memory is
//! that of one search at most.

use std::num::NonZeroU64;
use std::path::Path;

use rayon::prelude::*;

use super::Family;
use super::reply::{Form, Reply, csv_header};
use crate::Settings;
use crate::common::console::{print, tell};
use crate::common::decode;
use crate::common::failure::{Exit, Failure};
use crate::input::{Columns, Lines, Place, Row, Rows, Shape, take_line};
use crate::output::Format;

/// About how much input a thread takes at a time.
const SHARE_BYTES: usize = 1 << 13;
/// Output is written once this much has gathered.
const FLUSH_BYTES: usize = 1 << 20;

pub fn run<F: Family, S: Shape<Puzzle = F::Puzzle>>(
    path: &Path,
    settings: &Settings,
    form: &Form,
    family: F,
    shape: S,
) -> Result<Exit, Failure> {
    let mut input = Lines::new(decode::open(path)?);
    let (mut helpers, mut template) = (Vec::new(), None);
    let rows = Rows::new(shape.clone());
    let mut batch =
        Batch { form, family, rows, out: Vec::new(), columns: None, last_fault: None, exit: Exit::Answered };
    while let Some(lines) = input.next_lines().map_err(|cause| decode::unreadable(path, &cause))? {
        // The first lines settle whether there is a header.
        let (opening, lines) = lines.split_at(if helpers.is_empty() { Share::end(lines) } else { 0 });
        batch.feed(opening)?;
        match batch.rows.plain_place().filter(|_| lines.len() > 2 * SHARE_BYTES && !form.draws()) {
            Some(place) => {
                let shares = Share::cut(lines, place);
                let template = template.get_or_insert_with(|| {
                    let family = batch.family.with_tables(&settings.tables.clone().table_only());
                    Helper { family, shape: shape.clone(), out: Vec::new() }
                });
                helpers.resize_with(helpers.len().max(shares.len()), || template.clone());
                let done: Vec<Done> = helpers
                    .par_iter_mut()
                    .zip(&shares)
                    .map(|(helper, share)| helper.look_up(share, form))
                    .collect();
                shares.iter().zip(done).try_for_each(|(share, done)| batch.complete(share, &done))?;
            }
            None => batch.feed(lines)?,
        }
        batch.answer_after(Rows::pause)?;
        batch.flush()?;
    }
    batch.answer_after(Rows::finish)?;
    if batch.columns.is_none() {
        tell(format_args!("note: there are no puzzles in {}", path.display()));
        batch.begin_columns(batch.rows.columns());
    }
    batch.flush().map(|()| batch.exit)
}

/// Whole lines, and where the reader will stand before them if nothing unusual comes first.
struct Share<'a> {
    lines: &'a [u8],
    place: Place,
}

impl<'a> Share<'a> {
    fn end(lines: &[u8]) -> usize {
        let further = lines.get(SHARE_BYTES..).and_then(|tail| memchr::memchr(b'\n', tail));
        further.map_or(lines.len(), |further| SHARE_BYTES + further + 1)
    }

    fn cut(mut rest: &'a [u8], mut place: Place) -> Vec<Self> {
        let mut shares = Vec::new();
        while !rest.is_empty() {
            let lines;
            (lines, rest) = rest.split_at(Self::end(rest));
            shares.push(Self { lines, place });
            place.line += memchr::memchr_iter(b'\n', lines).count() as u64;
        }
        shares
    }
}

/// What a helper has made of the first lines of its share.
struct Done<'a> {
    output: &'a [u8],
    rows: u64,
    last_row: &'a [u8],
    rest: &'a [u8],
}

/// It is aligned so that no two share a cache line.
#[derive(Clone)]
#[repr(align(128))]
struct Helper<F, S> {
    family: F,
    shape: S,
    out: Vec<u8>,
}

impl<F: Family, S: Shape<Puzzle = F::Puzzle>> Helper<F, S> {
    fn look_up<'a>(&'a mut self, share: &Share<'a>, form: &Form) -> Done<'a> {
        self.out.clear();
        let mut done = Done { output: &[], rows: 0, last_row: &[], rest: share.lines };
        let mut rest = share.lines;
        while let Some(line) = take_line(&mut rest).filter(|_| self.out.len() < FLUSH_BYTES) {
            let Some(puzzle) = self.shape.read_plain(line) else { break };
            let number = NonZeroU64::new(share.place.line + done.rows + 1);
            let row = Row { line: number, puzzle: Ok(puzzle), columns: share.place.columns, extras: None };
            let Ok(reply) = &Reply::to(&row, &mut self.family) else { break };
            form.write(&self.family, &row, reply, &mut self.out);
            (done.rows, done.last_row, done.rest) = (done.rows + 1, line, rest);
        }
        Done { output: &self.out, ..done }
    }
}

struct Batch<'a, F, S: Shape> {
    form: &'a Form,
    family: F,
    rows: Rows<S>,
    out: Vec<u8>,
    /// The columns of the rows written last.
    columns: Option<Columns>,
    last_fault: Option<Failure>,
    exit: Exit,
}

impl<F: Family, S: Shape<Puzzle = F::Puzzle>> Batch<'_, F, S> {
    /// Takes a helper's work if its assumption has held, and does the rest of the share.
    fn complete(&mut self, share: &Share, done: &Done) -> Result<(), Failure> {
        if done.rows == 0 || self.rows.plain_place() != Some(share.place) {
            return self.feed(share.lines);
        }
        self.begin_columns(share.place.columns);
        self.flush()?;
        print(done.output)?;
        self.rows.skip_plain(done.rows, done.last_row);
        self.feed(done.rest)
    }

    fn feed(&mut self, mut lines: &[u8]) -> Result<(), Failure> {
        while let Some(line) = take_line(&mut lines) {
            self.answer_after(|rows| rows.feed(line))?;
        }
        Ok(())
    }

    /// Answers the rows that `read` completes, even if it then fails.
    fn answer_after(
        &mut self,
        read: impl FnOnce(&mut Rows<S>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let read = read(&mut self.rows);
        if let Some(note) = self.rows.take_note() {
            tell(format_args!("note: {note}"));
        }
        while let Some(row) = self.rows.next_row() {
            self.answer(&row);
        }
        if read.is_err() || self.out.len() >= FLUSH_BYTES {
            self.flush()?;
        }
        read
    }

    fn answer(&mut self, row: &Row<F::Puzzle>) {
        self.begin_columns(row.columns);
        let reply = Reply::to(row, &mut self.family);
        self.family.tell_notice();
        let written = match reply {
            Ok(reply) => {
                self.form.write(&self.family, row, &reply, &mut self.out);
                self.form.draw(&self.family, row, &reply, &mut self.out)
            }
            Err(failure) => {
                self.form.write_failure(&self.family, row, &failure, &mut self.out);
                Err(failure)
            }
        };
        let Err(failure) = written else { return };
        self.exit = self.exit.max(failure.exit);
        // A missing or damaged table fails every row alike, and once is enough to say so.
        if failure.exit != Exit::Fault || self.last_fault.replace(failure.clone()).as_ref() != Some(&failure)
        {
            failure.at(format_args!("line {}", row.line.map_or(0, NonZeroU64::get))).report();
        }
    }

    fn begin_columns(&mut self, columns: Columns) {
        if self.columns.replace(columns) != Some(columns) && self.form.format == Format::Csv {
            csv_header::<F>(columns, &mut self.out);
        }
    }

    fn flush(&mut self) -> Result<(), Failure> {
        print(&self.out)?;
        self.out.clear();
        Ok(())
    }
}
