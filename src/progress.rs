//! What a long job will take, and how far it has come.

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
    /// Another process is changing the table folder, and this one waits for its turn. Sent repeatedly.
    Waiting,
    /// Work is under way, in units that take about equal time.
    Working {
        /// Units done.
        done: u64,
        /// Units in all.
        total: u64,
    },
}

/// What a watcher of [`Progress`] answers. One that returns `()` always lets the job go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// Go on with the job.
    Continue,
    /// Stop the job with an error, leaving nothing behind.
    Stop,
}

impl From<()> for Control {
    fn from((): ()) -> Self {
        Self::Continue
    }
}

/// Adds up a job's finished units, and tells its watcher.
pub(crate) struct Meter<'a> {
    watcher: Box<dyn FnMut(Progress) -> Control + 'a>,
    done: u64,
    total: u64,
}

impl<'a> Meter<'a> {
    pub fn new<C: Into<Control>>(mut watcher: impl FnMut(Progress) -> C + 'a) -> Self {
        Self { watcher: Box::new(move |progress| watcher(progress).into()), done: 0, total: 0 }
    }

    pub fn unwatched() -> Self {
        Self::new(|_| ())
    }

    /// Adds units to the job's total.
    pub fn expect(&mut self, units: u64) {
        self.total += units;
    }

    /// Counts units as done, and tells the watcher. Fails if the watcher stops the job.
    pub fn advance(&mut self, units: u64) -> io::Result<()> {
        self.done = self.total.min(self.done + units);
        self.tell(Progress::Working { done: self.done, total: self.total })
    }

    /// Like `advance`, but with the library's error, for a job that writes no file.
    pub fn step(&mut self, units: u64) -> Result<(), Error> {
        self.advance(units).map_err(Error::limit)
    }

    /// Passes a report to the watcher. Fails if the watcher stops the job.
    pub fn tell(&mut self, progress: Progress) -> io::Result<()> {
        match (self.watcher)(progress) {
            Control::Continue => Ok(()),
            Control::Stop => Err(io::Error::other(Error::limit("the work was stopped"))),
        }
    }
}

/// A size, for messages.
pub(crate) struct Megabytes(pub u64);

impl fmt::Display for Megabytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1} MB", self.0 as f64 / 1e6)
    }
}
