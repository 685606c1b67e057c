//! `--sheet`: collects puzzles, and writes them as a printable worksheet with its answer key.

use compact_str::CompactString;
use puztab::{Progress, SharedRules, Worksheet};

use crate::common::bar::Bar;
use crate::common::failure::{Exit, Failure};
use crate::family::Family;
use crate::output::file::OutputFile;

/// The most puzzles of a batch on a worksheet, all of which are held in memory until the batch ends.
const MOST_ROWS: usize = 100_000;

pub struct Sheet<P> {
    pub file: OutputFile,
    pub shared_rules: SharedRules,
    entries: Vec<Entry<P>>,
    /// Whether any puzzle has no answer. No question then tells its length, which would give that one away.
    has_unsolved: bool,
}

struct Entry<P> {
    puzzle: P,
    label: Option<CompactString>,
}

impl<P> Sheet<P> {
    pub fn new(file: OutputFile) -> Self {
        Self { file, shared_rules: SharedRules::default(), entries: Vec::new(), has_unsolved: false }
    }

    pub fn check_length(&self) -> Result<(), Failure> {
        if self.entries.len() <= MOST_ROWS {
            return Ok(());
        }
        let cause =
            format_args!("a worksheet of more than {MOST_ROWS} rows is past the limit; split the file");
        Err(Failure::new(Exit::Limit, cause))
    }

    pub fn add(&mut self, puzzle: P, label: Option<&str>, is_solved: bool) {
        self.entries.push(Entry { puzzle, label: label.map(Into::into) });
        self.has_unsolved |= !is_solved;
    }

    /// Writes the worksheet, unless it has no puzzles. Each puzzle is solved twice, for its question and for
    /// the key, so that no answers are held in memory.
    pub fn write<F: Family<Puzzle = P>>(
        &self,
        family: &F,
        workspace: &mut F::Workspace,
    ) -> Result<(), Failure> {
        if self.entries.is_empty() {
            return Ok(());
        }
        let mut worksheet = Worksheet::new(self.entries.len());
        worksheet.hides_lengths = self.has_unsolved;
        worksheet.shared_rules = self.shared_rules.clone();
        let bar = Bar::new("worksheet");
        let total = 2 * self.entries.len() as u64;
        let piece = |(done, Entry { puzzle, label }): (u64, &Entry<P>)| {
            bar.show(Progress::Working { done, total });
            worksheet.next_piece(&family.ask(workspace, puzzle, None)?, label.as_deref())
        };
        self.file.write(None, (0..).zip(self.entries.iter().chain(&self.entries)).map(piece))
    }
}
