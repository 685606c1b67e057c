//! *Folds* a long target to a short one. Fronts are periodic: past a bound, adding the larger glass to the
//! target adds one run of it, and so two steps, to every plan of the front.
//!
//! Take a coprime pair X <= Y, and call the minutes by which a plan's waits fall short of Y its waste.
//! Single runs of the two glasses measure any long target with a waste of at most (Y - 1)(Y - X), so no plan
//! of the front wastes more. That leaves room for few short waits, and two long ones in a row hold a whole
//! run of Y. So past (Y - 1)(X + Y) + Y, every plan of the front is one for Y minutes fewer, with one run of
//! Y put in at the first timed moment when both glasses are empty.

use super::line::Pair;

/// A target split in two: a `target` at most one period past the bound, and `runs` of the larger glass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Folded {
    pub target: u64,
    pub runs: u64,
}

impl Pair {
    /// The longest target that is not folded, which is one period past the bound. Saturates at `u64::MAX`.
    pub fn longest_unfolded(self) -> u64 {
        let Self { x, y } = self;
        (y - 1).saturating_mul(x.saturating_add(y)).saturating_add(y).saturating_add(y)
    }

    pub fn fold(self, target: u64) -> Folded {
        let runs = target.checked_sub(self.longest_unfolded()).map_or(0, |excess| excess.div_ceil(self.y));
        Folded { target: target - runs * self.y, runs }
    }
}
