//! Streams a batch: rows are read in waves, and each wave is answered and written before the
//! input is waited for again.
//!
//! A large wave is shared among threads, which only look up. Whatever else a row needs, a search
//! or an error message, is done in order on this thread, so memory is that of one search at most.

use std::num::NonZeroU64;
use std::path::Path;

use rayon::prelude::*;

use super::Family;
use super::reply::{Form, Reply, csv_header};
use crate::Settings;
use crate::common::console::print;
use crate::common::decode;
use crate::common::failure::{Exit, Failure};
use crate::input::{Columns, Lines, Next, Row, Rows, Shape};
use crate::output::Format;

/// The rows that a thread takes at a time.
const SHARE_ROWS: usize = 1024;
const WAVE_ROWS: usize = 16 * SHARE_ROWS;
/// Output is written once this much has gathered.
const FLUSH_BYTES: usize = 1 << 18;

pub fn run<F: Family>(
    path: &Path,
    settings: &Settings,
    form: &Form,
    family: F,
    shape: impl Shape<Puzzle = F::Puzzle>,
) -> Result<Exit, Failure> {
    let (mut lines, mut rows) = (Lines::new(decode::open(path)?), Rows::new(shape));
    let mut batch = Batch {
        settings,
        form,
        family,
        helpers: Vec::new(),
        out: Vec::new(),
        columns: None,
        last_fault: None,
        exit: Exit::Answered,
    };
    loop {
        let next = lines.next().map_err(|cause| decode::unreadable(path, &cause))?;
        let (more_at_hand, is_end) = (matches!(next, Next::Line(_)), matches!(next, Next::End));
        let read = match next {
            Next::Line(line) => rows.feed(line),
            Next::TooLong(failure) => rows.fail(failure),
            Next::Dry => rows.pause(),
            Next::End => rows.finish(),
        };
        if more_at_hand && read.is_ok() && rows.ready.len() < WAVE_ROWS {
            continue;
        }
        batch.answer_wave(&rows.ready)?;
        rows.ready.clear();
        read?;
        if is_end {
            if batch.columns.is_none() {
                batch.begin_columns(rows.columns());
            }
            return batch.flush().map(|()| batch.exit);
        }
    }
}

struct Batch<'a, F> {
    settings: &'a Settings,
    form: &'a Form,
    family: F,
    helpers: Vec<Helper<F>>,
    out: Vec<u8>,
    /// The columns of the rows written last.
    columns: Option<Columns>,
    last_fault: Option<Failure>,
    exit: Exit,
}

/// Answers one share of a wave. It is aligned so that no two share a cache line.
#[repr(align(128))]
struct Helper<F> {
    family: F,
    out: Vec<u8>,
    /// How many of the share's rows `out` holds.
    done: usize,
}

impl<F: Family> Helper<F> {
    fn look_up(&mut self, rows: &[Row<F::Puzzle>], form: &Form) {
        self.out.clear();
        self.done = 0;
        for row in rows.iter().take_while(|row| row.columns == rows[0].columns) {
            match &Reply::to(row, &mut self.family) {
                Ok(reply) if self.out.len() < 4 * FLUSH_BYTES => {
                    form.write(&self.family, row, reply, &mut self.out)
                }
                _ => return,
            }
            self.done += 1;
        }
    }
}

impl<F: Family> Batch<'_, F> {
    fn answer_wave(&mut self, rows: &[Row<F::Puzzle>]) -> Result<(), Failure> {
        let shares = rows.chunks(SHARE_ROWS);
        let shared = shares.len() > 2 && !self.form.draws();
        if shared {
            while self.helpers.len() < shares.len() {
                self.helpers.push(Helper {
                    family: self.family.twin(&self.settings.tables.clone().table_only()),
                    out: Vec::new(),
                    done: 0,
                });
            }
            let form = self.form;
            self.helpers
                .par_iter_mut()
                .zip(rows.par_chunks(SHARE_ROWS))
                .for_each(|(helper, share)| helper.look_up(share, form));
        }
        for (number, share) in shares.enumerate() {
            let done = if shared { self.helpers[number].done } else { 0 };
            if done > 0 {
                self.begin_columns(share[0].columns);
                self.flush()?;
                print(&self.helpers[number].out)?;
            }
            share[done..].iter().try_for_each(|row| self.answer(row))?;
        }
        self.flush()
    }

    fn answer(&mut self, row: &Row<F::Puzzle>) -> Result<(), Failure> {
        self.begin_columns(row.columns);
        let reply = Reply::to(row, &mut self.family);
        self.family.tell_notice();
        match reply {
            Ok(reply) => {
                self.form.write(&self.family, row, &reply, &mut self.out);
                if let Err(failure) = self.form.draw(&self.family, row, &reply, &mut self.out) {
                    self.report(row.line, failure);
                }
            }
            Err(failure) => {
                self.form.write_failure(&self.family, row, &failure, &mut self.out);
                self.report(row.line, failure);
            }
        }
        if self.out.len() >= FLUSH_BYTES { self.flush() } else { Ok(()) }
    }

    fn report(&mut self, line: Option<NonZeroU64>, failure: Failure) {
        self.exit = self.exit.max(failure.exit);
        // A missing or damaged table fails every row alike, and once is enough to say so.
        if failure.exit != Exit::Fault || self.last_fault.replace(failure.clone()).as_ref() != Some(&failure)
        {
            failure.at(format_args!("line {}", line.map_or(0, NonZeroU64::get))).report();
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
