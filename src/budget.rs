//! Bounds a search by counted work instead of by a clock, so that every machine gives the same result.

use crate::error::Error;
use crate::progress::Meter;

/// A search has used up its work budget.
pub(crate) struct OutOfWork;

/// The work that a search may still do. Whatever takes memory is charged extra, so that the budget bounds
/// both time and space.
pub(crate) struct WorkBudget(pub u64);

impl WorkBudget {
    pub fn spend(&mut self, work: u64) -> Result<(), OutOfWork> {
        self.0 = self.0.checked_sub(work).ok_or(OutOfWork)?;
        Ok(())
    }
}

/// A work budget whose use is told to a watcher, who may stop the search.
pub(crate) struct MeteredBudget {
    left: u64,
    spent: u64,
    /// How much had been spent when the watcher was last told.
    told: u64,
    meter: Meter<'static>,
    stop: Option<Error>,
}

impl MeteredBudget {
    /// The work between two reports. A quicker search makes none.
    const BETWEEN_REPORTS: u64 = 1 << 26;

    pub fn new(work: u64, mut meter: Meter<'static>) -> Self {
        meter.expect(work);
        Self { left: work, spent: 0, told: 0, meter, stop: None }
    }

    pub fn left(&self) -> u64 {
        if self.stop.is_some() { 0 } else { self.left }
    }

    pub fn check_has(&self, work: u64) -> Result<(), OutOfWork> {
        if work <= self.left() { Ok(()) } else { Err(OutOfWork) }
    }

    /// Pays for work that is about to be done. If too little is left, nothing is taken.
    pub fn spend(&mut self, work: u64) -> Result<(), OutOfWork> {
        self.check_has(work)?;
        self.note(work)
    }

    /// Pays for work that has been done, as far as what is left goes.
    pub fn note(&mut self, work: u64) -> Result<(), OutOfWork> {
        let had_enough = self.check_has(work);
        self.spent += work.min(self.left);
        self.left -= work.min(self.left);
        if self.spent - self.told >= Self::BETWEEN_REPORTS && self.stop.is_none() {
            self.stop = self.meter.step(self.spent - self.told).err();
            self.told = self.spent;
        }
        if self.stop.is_some() { Err(OutOfWork) } else { had_enough }
    }

    /// Runs a `search` that may take no more than `most` of what is left.
    pub fn within<T>(&mut self, most: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let held_back = self.left.saturating_sub(most);
        self.left -= held_back;
        let found = search(self);
        self.left += held_back;
        found
    }

    /// The work that has been done, unless the watcher has stopped it.
    pub fn finish(mut self) -> Result<u64, Error> {
        if self.told > 0 && self.stop.is_none() {
            // A search that has shown its progress tells that it is over, with whatever work it has not needed.
            self.meter.step(self.left + self.spent - self.told)?;
        }
        self.stop.map_or(Ok(self.spent), Err)
    }
}
