//! What a long job will take, and how far it has come.

use std::fmt;

/// What building a table takes, roughly and on the high side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Estimate {
    /// The size of the file.
    pub file_bytes: u64,
    /// The most memory in use at once.
    pub memory_bytes: u64,
}

/// A report from a build or a verification.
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

/// Turns a job's finished units into [`Progress`] reports.
pub(crate) struct Meter<'a> {
    report: &'a mut dyn FnMut(Progress),
    done: u64,
    total: u64,
}

impl<'a> Meter<'a> {
    pub fn new(report: &'a mut dyn FnMut(Progress)) -> Self {
        Self { report, done: 0, total: 0 }
    }

    pub fn expect(&mut self, units: u64) {
        self.total += units;
    }

    pub fn advance(&mut self, units: u64) {
        self.done += units;
        (self.report)(Progress::Working { done: self.done, total: self.total });
    }
}

/// A size, for messages.
pub(crate) struct Megabytes(pub u64);

impl fmt::Display for Megabytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1} MB", self.0 as f64 / 1e6)
    }
}
