//! Answers a batch's rows on the main thread, in order: searches, grades from a file, pictures, worksheets
//! and messages.

use puztab::{Attempt, Report, Status};

use super::grading::exit_for;
use super::heading::Heading;
use super::reply::{ColumnNames, Reply};
use super::worker::FLUSH_BYTES;
use super::{NOT_SHOWN, Output};
use crate::common::console::{note, report};
use crate::common::failure::{Exit, Failure};
use crate::family::Family;
use crate::input::{AnswerLines, Header, Layout, Row, Sink};
use crate::output::{Format, tell_fallback};
use crate::sheet::Sheet;

/// The most notes on what is passed over. Files that were joined, and objects, may have many headers.
const MOST_NOTES: usize = 16;

pub struct Answerer<'a, F: Family> {
    pub family: &'a F,
    pub output: &'a Output,
    pub workspace: F::Workspace,
    /// The answers to grade, if they are in a file of their own. Their verdicts then decide the exit status.
    pub answers: Option<AnswerLines>,
    pub sheet: Option<Sheet<F::Puzzle>>,
    pub heading: Heading,
    /// Whether `heading` may have changed since the names were written.
    is_heading_new: bool,
    written_names: Vec<String>,
    out: Vec<u8>,
    notes: Vec<String>,
    /// The last table fault or failed write that was reported, so that it is not repeated for every row.
    last_fault: Option<Failure>,
    pub has_graded: bool,
    pub exit: Exit,
}

pub fn nothing_to_grade() -> Failure {
    Failure::input(
        "--strict needs an answer to grade; give one with --check or --check-file, or in a batch's column `answer`",
    )
}

impl<'a, F: Family> Answerer<'a, F> {
    pub fn new(family: &'a F, output: &'a Output, workspace: F::Workspace) -> Self {
        Self {
            family,
            output,
            workspace,
            answers: None,
            sheet: None,
            heading: Heading::default(),
            is_heading_new: false,
            written_names: Vec::new(),
            out: Vec::new(),
            notes: Vec::new(),
            last_fault: None,
            has_graded: false,
            exit: Exit::Answered,
        }
    }

    pub fn fit_heading(&mut self, header: &Header) {
        self.heading.fit(header, self.family, self.output.is_keeping, self.answers.is_some());
        self.is_heading_new = true;
    }

    /// Writes the header of CSV output, unless it is the one written last.
    pub fn write_heading(&mut self) {
        if !std::mem::take(&mut self.is_heading_new) || self.output.format != Format::Csv {
            return;
        }
        let names = self.heading.names::<F>();
        if names != self.written_names {
            self.output.format.append(&ColumnNames(&names), &mut self.out);
            self.written_names = names;
        }
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        (self.output.print)(&self.out)?;
        self.out.clear();
        Ok(())
    }

    /// Solves a row, and adds its reply, pictures and worksheet entry. A row that fails gets a reply too.
    fn write_reply(
        &mut self,
        row: &Row<F::Puzzle>,
        answer: Option<&str>,
        attempt: Option<Attempt>,
    ) -> Result<(), Failure> {
        let Self { family, output, .. } = *self;
        let report = match row.puzzle {
            Ok(puzzle) => family.ask(&mut self.workspace, puzzle, attempt).map_err(Failure::from),
            Err(failure) => Err(failure.clone()),
        };
        let is_keeping = output.is_keeping;
        let reply =
            Reply { family, heading: &self.heading, row, answer, is_keeping, report: report.as_ref() };
        output.format.append(&reply, &mut self.out);
        let report = report?;
        let exit = exit_for(&report);
        if self.answers.is_some() || exit == Exit::Limit {
            self.exit = self.exit.max(exit);
        }
        output
            .caveat(&report)
            .into_iter()
            .for_each(|caveat| note(format_args!("line {}: {caveat}", row.line)));
        if let Ok(puzzle) = row.puzzle
            && (self.sheet.is_some() || output.has_pictures())
        {
            family.check_can_be_drawn(puzzle)?;
            if let Some(sheet) = &mut self.sheet {
                if report.status() == Status::Feasible && !family.gives_unproved() {
                    return Err(Failure::new(Exit::Limit, NOT_SHOWN));
                }
                sheet.add(
                    puzzle.clone(),
                    row.record.label(row.record.title_column()),
                    matches!(report.status(), Status::Solved | Status::Feasible),
                );
                sheet.shared_rules.narrow_to(&report);
            }
        }
        output.add_pictures(&report, row.line, &mut self.out)
    }
}

impl<F: Family> Sink<F> for Answerer<'_, F> {
    fn workspace(&mut self) -> &mut F::Workspace {
        &mut self.workspace
    }

    fn begin(&mut self, header: &Header, passed_over: Option<String>) -> Result<(), Failure> {
        if let Some(words) =
            passed_over.filter(|words| self.notes.len() < MOST_NOTES && !self.notes.contains(words))
        {
            note(&words);
            self.notes.push(words);
        }
        self.has_graded |= header.answer.is_some();
        self.fit_heading(header);
        Ok(())
    }

    fn take(&mut self, row: Row<F::Puzzle>) -> Result<(), Failure> {
        let strictness = self.output.strictness;
        // A later object may still have an answer, and a bad row may stand above the header.
        let may_yet_grade = row.record.header.layout == Layout::Object || row.puzzle.is_err();
        if strictness.strict && !self.has_graded && !may_yet_grade {
            return Err(nothing_to_grade());
        }
        if let Some(width) = row.puzzle.ok().map(F::width_of).filter(|&width| width > self.heading.values) {
            (self.heading.values, self.is_heading_new) = (width, true);
        }
        self.write_heading();
        let line = self.answers.as_mut().map(AnswerLines::next_answer).transpose()?;
        let answer = line.as_ref().map_or(row.record.answer(), Option::as_deref);
        let attempt = answer.map(|text| strictness.attempt(text)).or(line.as_ref().map(|_| Attempt::Missing));
        let written = self.write_reply(&row, answer, attempt);
        tell_fallback(F::take_fallback(&mut self.workspace));
        if let Err(failure) = written {
            self.exit = self.exit.max(failure.exit);
            // A missing or damaged table fails every row alike, and once is enough to say so.
            if failure.exit != Exit::Fault
                || self.last_fault.replace(failure.clone()).as_ref() != Some(&failure)
            {
                report(&failure.at_line(row.line));
            }
        }
        self.sheet.iter().try_for_each(Sheet::check_length)?;
        if self.out.len() >= FLUSH_BYTES { self.flush() } else { Ok(()) }
    }
}
