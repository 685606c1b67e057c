//! What a long job will take, and how far it has come.

use std::ops::ControlFlow;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::{fmt, io};

use crate::error::Error;

/// What building a table takes, roughly and on the high side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Estimate {
    /// The size of the file.
    pub file_bytes: u64,
    /// The most memory in use at once.
    pub memory_bytes: u64,
}

/// A report from a build, a verification or a survey.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// Another process is changing the table folder, and this one waits for its turn.
    Waiting,
    /// Work is under way, in units that take about equal time.
    Working {
        /// Units done.
        done: u64,
        /// Units in all.
        total: u64,
    },
}

type Watch = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync;

/// Someone who follows long jobs, and may stop them.
#[derive(Default)]
pub(crate) struct Watcher(AssertUnwindSafe<Option<Arc<Watch>>>);

impl Watcher {
    pub fn new(watch: Arc<Watch>) -> Self {
        Self(AssertUnwindSafe(Some(watch)))
    }
}

impl Clone for Watcher {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(self.0.clone()))
    }
}

impl fmt::Debug for Watcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Watcher")
    }
}

/// Turns a job's finished units into [`Progress`] reports.
#[derive(Default)]
pub(crate) struct Meter<'a> {
    watcher: Watcher,
    report: Option<&'a mut dyn FnMut(Progress)>,
    done: u64,
    total: u64,
}

impl<'a> Meter<'a> {
    pub fn new(watcher: &Watcher, report: Option<&'a mut dyn FnMut(Progress)>) -> Self {
        Self { watcher: watcher.clone(), report, done: 0, total: 0 }
    }

    pub fn expect(&mut self, units: u64) {
        self.total += units;
    }

    pub fn advance(&mut self, units: u64) -> io::Result<()> {
        self.done = self.total.min(self.done + units);
        self.tell(Progress::Working { done: self.done, total: self.total })
    }

    /// The same for a job that writes no file.
    pub fn step(&mut self, units: u64) -> Result<(), Error> {
        self.advance(units).map_err(Error::limit)
    }

    /// The error says that the watcher has stopped the job.
    pub fn tell(&mut self, progress: Progress) -> io::Result<()> {
        self.report.iter_mut().for_each(|report| report(progress));
        match self.watcher.0.as_ref().map(|watch| watch(progress)) {
            Some(ControlFlow::Break(())) => Err(io::Error::other("the work was stopped")),
            _ => Ok(()),
        }
    }
}

/// A search has used up its allowance of work.
pub(crate) struct OutOfWork;

/// The work that a search may still do. Whatever takes memory costs more, so that the allowance
/// bounds both time and space.
pub(crate) struct Allowance(pub u64);

impl Allowance {
    pub fn spend(&mut self, work: u64) -> Result<(), OutOfWork> {
        self.0 = self.0.checked_sub(work).ok_or(OutOfWork)?;
        Ok(())
    }
}

/// A size, for messages.
pub(crate) struct Megabytes(pub u64);

impl fmt::Display for Megabytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1} MB", self.0 as f64 / 1e6)
    }
}
