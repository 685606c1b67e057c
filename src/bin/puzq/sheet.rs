//! `--sheet`: collects puzzles, and writes them as a printable worksheet with its answer key.

use compact_str::CompactString;
use puztab::{Progress, Worksheet};

use crate::common::bar::Bar;
use crate::common::failure::Failure;
use crate::family::Family;
use crate::output::file::OutputFile;

pub struct Sheet<P> {
    pub file: OutputFile,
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
        Self { file, entries: Vec::new(), has_unsolved: false }
    }

    pub fn puzzles(&self) -> usize {
        self.entries.len()
    }

    pub fn add(&mut self, puzzle: P, label: Option<CompactString>, is_solved: bool) {
        self.entries.push(Entry { puzzle, label });
        self.has_unsolved |= !is_solved;
    }

    /// Writes the worksheet, unless it has no puzzles. Each puzzle is solved twice, for its question and for
    /// the key, so that no answers are held in memory.
    pub fn write<F: Family<Puzzle = P>>(&self, family: &F, solver: &mut F::Solver) -> Result<(), Failure> {
        if self.entries.is_empty() {
            return Ok(());
        }
        let mut worksheet = Worksheet::new(self.entries.len());
        worksheet.hides_lengths = self.has_unsolved;
        worksheet.has_mixed_sizes = family.has_mixed_sizes();
        let bar = Bar::new("worksheet");
        let total = 2 * self.entries.len() as u64;
        let piece = |(done, Entry { puzzle, label }): (u64, &Entry<P>)| {
            bar.show(Progress::Working { done, total });
            worksheet.next_piece(&family.ask(solver, puzzle, None)?, label.as_deref())
        };
        self.file.write(None, (0..).zip(self.entries.iter().chain(&self.entries)).map(piece))
    }
}
