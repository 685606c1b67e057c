//! Streams a batch: all lines at hand are answered and written before more are waited for.
//!
//! Many lines are shared among threads, which take only usual rows and only look up. Whatever
//! else a row needs, a search or a message, is done in order on the main thread, so memory is
//! that of one search at most.

use std::num::NonZeroU64;
use std::path::Path;

use puztab::Tables;
use rayon::prelude::*;

use super::Outlet;
use super::reply::{Heading, Reply};
use crate::common::console::{report, stdout_is_closed, tell};
use crate::common::decode;
use crate::common::failure::{Exit, Failure};
use crate::family::Family;
use crate::input::{Columns, Place, Row, Rows, Schema, Source, take_line};
use crate::output::{FormatName, tell_fallback};

/// About how much input a thread takes at a time.
const PORTION_BYTES: usize = 1 << 13;
/// Output is written once this much has gathered.
const FLUSH_BYTES: usize = 1 << 20;

pub(super) fn run<F: Family>(
    path: &Path,
    tables: &Tables,
    outlet: &Outlet,
    family: &F,
) -> Result<Exit, Failure> {
    let (source, mut input) = Source::open(path)?;
    let mut batch = Batch::new(tables, outlet, family, source);
    while !stdout_is_closed()
        && let Some(lines) = input.next_lines().map_err(|cause| decode::unreadable(path, &cause))?
    {
        batch.take(lines)?;
    }
    if stdout_is_closed() {
        return Ok(batch.exit);
    }
    batch.answer_after(Rows::finish)?;
    if batch.columns.is_none() {
        tell(format_args!("note: there are no puzzles in {}", path.display()));
        batch.begin_columns(batch.rows.schema.columns);
    }
    batch.flush().map(|()| batch.exit)
}

/// Whole lines, and where the reader will stand before them if nothing unusual comes first.
struct Portion<'a> {
    lines: &'a [u8],
    place: Place,
}

impl<'a> Portion<'a> {
    fn end(lines: &[u8]) -> usize {
        let further = lines.get(PORTION_BYTES..).and_then(|tail| memchr::memchr(b'\n', tail));
        further.map_or(lines.len(), |further| PORTION_BYTES + further + 1)
    }

    fn cut(mut rest: &'a [u8], mut place: Place) -> Vec<Self> {
        let mut portions = Vec::new();
        while !rest.is_empty() {
            let lines;
            (lines, rest) = rest.split_at(Self::end(rest));
            portions.push(Self { lines, place });
            place.line += memchr::memchr_iter(b'\n', lines).count() as u64;
        }
        portions
    }
}

/// What a helper has made of the first lines of its portion.
struct Done<'a, F> {
    rows: u64,
    family: F,
    rest: &'a [u8],
}

/// It is aligned so that no two portion a cache line.
#[repr(align(128))]
struct Helper<F: Family> {
    solver: F::Solver,
    out: Vec<u8>,
}

impl<F: Family> Helper<F> {
    /// Answers lines until one is not a usual row that the table covers.
    fn look_up<'a>(
        &mut self,
        portion: &Portion<'a>,
        mut schema: Schema<F>,
        format: FormatName,
    ) -> Done<'a, F> {
        self.out.clear();
        let mut rows = 0;
        let mut rest = portion.lines;
        let mut ahead = rest;
        while self.out.len() < FLUSH_BYTES
            && let Some(line) = take_line(&mut ahead)
            && let Some(row @ Row { puzzle: Ok(puzzle), .. }) =
                &schema.read_usual(portion.place.line + rows + 1, line)
            && let Ok(report) = &schema.shape.ask(&mut self.solver, puzzle, row.attempt())
        {
            format.append(&Reply { family: &schema.shape, row, report: Ok(report) }, &mut self.out);
            rows += 1;
            rest = ahead;
        }
        Done { rows, family: schema.shape, rest }
    }
}

struct Batch<'a, F: Family> {
    tables: &'a Tables,
    outlet: &'a Outlet,
    /// As it is before any row has shown a notation.
    family: &'a F,
    solver: F::Solver,
    helpers: Vec<Helper<F>>,
    rows: Rows<F>,
    out: Vec<u8>,
    /// The columns of the rows written last.
    columns: Option<Columns>,
    last_fault: Option<Failure>,
    told_of_guess: bool,
    exit: Exit,
}

impl<'a, F: Family> Batch<'a, F> {
    fn new(tables: &'a Tables, outlet: &'a Outlet, family: &'a F, source: Source) -> Self {
        Self {
            tables,
            outlet,
            family,
            solver: family.solver(tables),
            helpers: Vec::new(),
            rows: Rows::new(family.clone(), source),
            out: Vec::new(),
            columns: None,
            last_fault: None,
            told_of_guess: false,
            exit: Exit::Answered,
        }
    }

    /// Answers the lines at hand, and says how many rows the helpers took.
    fn take(&mut self, lines: &[u8]) -> Result<u64, Failure> {
        // The first lines settle whether there is a header.
        let (opening, lines) =
            lines.split_at(if self.rows.settled_place().is_none() { Portion::end(lines) } else { 0 });
        self.feed(opening)?;
        let shared = match self
            .rows
            .settled_place()
            .filter(|_| lines.len() > 2 * PORTION_BYTES && !self.outlet.has_pictures())
        {
            Some(place) => self.share_out(&Portion::cut(lines, place))?,
            None => self.feed(lines).map(|()| 0)?,
        };
        self.flush().map(|()| shared)
    }

    fn share_out(&mut self, portions: &[Portion]) -> Result<u64, Failure> {
        while self.helpers.len() < portions.len() {
            let first = self.helpers.first().map(|helper| helper.solver.clone());
            let solver = first.unwrap_or_else(|| self.family.solver(&self.tables.clone().table_only()));
            self.helpers.push(Helper { solver, out: Vec::new() });
        }
        let mut schema = self.rows.schema.clone();
        let format = self.outlet.format;
        let mut shared = 0;
        schema.shape = self.family.clone();
        let done: Vec<Done<F>> = self
            .helpers
            .par_iter_mut()
            .zip(portions)
            .map(|(helper, portion)| helper.look_up(portion, schema.clone(), format))
            .collect();
        for (helper, (portion, done)) in portions.iter().zip(done).enumerate() {
            // A helper's work counts only if nothing unusual came before its portion.
            if done.rows == 0 || self.rows.settled_place() != Some(portion.place) {
                self.feed(portion.lines)?;
                continue;
            }
            self.begin_columns(schema.columns);
            self.flush()?;
            (self.outlet.print)(&self.helpers[helper].out)?;
            self.rows.skip(done.rows, done.family);
            self.feed(done.rest)?;
            shared += done.rows;
        }
        Ok(shared)
    }

    fn feed(&mut self, mut lines: &[u8]) -> Result<(), Failure> {
        while !stdout_is_closed()
            && let Some(line) = take_line(&mut lines)
        {
            self.answer_after(|rows| rows.feed(line))?;
        }
        Ok(())
    }

    /// Answers the rows that `read` completes, even if it then fails.
    fn answer_after(
        &mut self,
        read: impl FnOnce(&mut Rows<F>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let read = read(&mut self.rows);
        self.rows.take_notes().iter().for_each(|note| tell(format_args!("note: {note}")));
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
        let line = row.line.map_or(0, NonZeroU64::get);
        let is_guessed = !self.outlet.format.is_for_people()
            && row.extras.as_ref().is_some_and(|extras| extras.is_guessed);
        if is_guessed && !std::mem::replace(&mut self.told_of_guess, true) {
            tell(format_args!(
                "note: line {line} is not UTF-8, and is read as Windows-1252; if its letters come out wrong, save the file as UTF-8"
            ));
        }
        let written = self.write_reply(row);
        tell_fallback(F::take_fallback(&mut self.solver));
        let Err(failure) = written else { return };
        self.exit = self.exit.max(failure.exit);
        // A missing or damaged table fails every row alike, and once is enough to say so.
        if failure.exit != Exit::Fault || self.last_fault.replace(failure.clone()).as_ref() != Some(&failure)
        {
            report(&failure.at_line(line));
        }
    }

    /// A row that fails gets its reply too.
    fn write_reply(&mut self, row: &Row<F::Puzzle>) -> Result<(), Failure> {
        let report = match &row.puzzle {
            Ok(puzzle) => self.family.ask(&mut self.solver, puzzle, row.attempt()).map_err(Failure::from),
            Err(failure) => Err(failure.clone()),
        };
        self.outlet
            .format
            .append(&Reply { family: self.family, row, report: report.as_ref() }, &mut self.out);
        self.outlet.add_pictures(&report?, row.line, &mut self.out)
    }

    fn begin_columns(&mut self, columns: Columns) {
        if self.columns.replace(columns) != Some(columns) {
            self.outlet.format.append(&Heading::<F>::new(columns), &mut self.out);
        }
    }

    fn flush(&mut self) -> Result<(), Failure> {
        (self.outlet.print)(&self.out)?;
        self.out.clear();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use puztab::{Request, hourglass::Range};

    use super::*;
    use crate::family::hourglass::Riddles;

    /// The replies themselves are compared with a plain run's in the suite. Here they go to no reader.
    #[test]
    fn helpers_take_the_usual_rows_with_or_without_a_header() {
        let folder = tempfile::tempdir().unwrap();
        let tables = Tables::at(folder.path());
        tables.build(&Request::Hourglass(Range::new(9, 9).unwrap()), |_| {}).unwrap();
        let family = Riddles::default();
        let outlet = Outlet { format: FormatName::Text, show: false, svg: None, print: |_| Ok(()) };
        for (header, row) in [("", "4 7 9\n"), ("id,x,y,z,notes\n", "a,4,7,9,\"one, two\"\n")] {
            let file = header.to_owned() + &row.repeat(20_000);
            assert!(
                Batch::new(&tables, &outlet, &family, Source::Stream).take(file.as_bytes()).unwrap() > 18_000,
                "{row}"
            );
        }
    }
}
