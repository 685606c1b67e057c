//! Bounds on the steps of a riddle's default answer, which spare a pick from solving riddles that cannot fit.

use std::ops::RangeInclusive;

use crate::hourglass::solve::pair::line::Pair;

/// The fewest steps that any plan for this target can have. No wait is longer than the larger glass, and
/// all but one have a flip.
pub fn fewest_steps(pair: Pair, target: u64) -> u64 {
    target.div_ceil(pair.y).saturating_mul(2) - 1
}

/// Whether the default answer may be as long as one of these `lengths`. If true for some target, it is true
/// for every longer one. `must_be_perfect` leaves out the answers that have a setup.
pub fn may_reach(pair: Pair, target: u64, lengths: &RangeInclusive<u64>, must_be_perfect: bool) -> bool {
    let shortest = *lengths.start();
    // A perfect plan has two steps for each wait. Its first wait is a whole glass, and the others a minute or
    // more.
    let most_waits = target.saturating_sub(pair.x - 1);
    let may_be_perfect = shortest.div_ceil(2) <= most_waits.min(lengths.end() / 2);
    // With no perfect plan, the default has the fewest steps, so any plan bounds it. One plan walks at most
    // half the line, to where the larger glass holds the target's remainder, measures that, and then runs the
    // whole glass as often as it fits.
    let most_with_setup = (target / pair.y).saturating_mul(2).saturating_add(pair.x + pair.y + 2);
    may_be_perfect || (!must_be_perfect && shortest <= most_with_setup)
}
