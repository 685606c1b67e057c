//! Bounds a search by counted work instead of by a clock, so that every machine gives the same result.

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
