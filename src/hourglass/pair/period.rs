//! Long targets repeat. Past a bound, adding the larger glass to the target adds one run of it, and so
//! two steps, to every plan of the front. `docs/hourglasses.md` says why.

use super::line::Pair;

/// A target as one that is within a period of the bound, and the runs of the larger glass that make up the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Folded {
    pub target: u64,
    pub runs: u64,
}

impl Pair {
    /// The longest target that is solved as it stands. It saturates.
    pub fn longest_unfolded(self) -> u64 {
        let Self { x, y } = self;
        (y - 1).saturating_mul(x.saturating_add(y)).saturating_add(y).saturating_add(y)
    }

    pub fn fold(self, target: u64) -> Folded {
        let runs = target.checked_sub(self.longest_unfolded()).map_or(0, |excess| excess.div_ceil(self.y));
        Folded { target: target - runs * self.y, runs }
    }
}
