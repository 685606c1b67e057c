//! What plays cost, and which of two answers is the better.

use std::cmp::Ordering;

/// What an answer pays 1 for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Charge {
    /// Each single play of a move.
    PerPlay,
    /// Each *run*: one move played one way, any number of times in a row.
    PerRun,
}

/// How answers are measured. A *count* says how often a move is played, and is negative backwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Metric {
    pub charge: Charge,
    /// Whether a move may be played backwards.
    pub is_reversible: bool,
}

impl Metric {
    /// Whether a run costs 1, however long it is.
    pub fn is_any_amount(self) -> bool {
        self.charge == Charge::PerRun
    }

    /// Makes a count in `0..order` negative, if backwards is allowed and shorter. Half a turn goes forwards.
    pub fn signed(self, count: u32, order: u32) -> i32 {
        let goes_back = self.is_reversible && count > order / 2;
        count as i32 - if goes_back { order as i32 } else { 0 }
    }

    pub fn price(self, count: i32) -> u32 {
        match self.charge {
            Charge::PerPlay => count.unsigned_abs(),
            Charge::PerRun => (count != 0).into(),
        }
    }

    /// The most that a move of this order need cost.
    pub fn max_cost(self, order: u32) -> u32 {
        let furthest = if self.is_reversible { order / 2 } else { order - 1 };
        self.price(furthest as i32)
    }

    /// The counts of a move of this order that cost 1 and all differ in effect: forwards first, and rising.
    pub fn cheapest_counts(self, order: u32) -> impl Iterator<Item = i32> {
        let backwards = if self.is_reversible { (order as i32 - 1) / 2 } else { 0 };
        let forwards = order as i32 - 1 - backwards;
        let most = if self.is_any_amount() { i32::MAX } else { 1 };
        (1..=forwards.min(most)).chain((1..=backwards.min(most)).map(|times| -times))
    }

    /// Whether a play that costs 1 can always be undone for 1, where dials wrap round.
    pub fn is_symmetric(self) -> bool {
        self.is_reversible || self.is_any_amount()
    }

    pub fn length(self, counts: &[i32]) -> u64 {
        counts.iter().map(|&count| u64::from(self.price(count))).sum()
    }

    /// The tie rule: the shorter answer wins, and then the one whose plays come first in dictionary order.
    pub fn compare(self, left: &[i32], right: &[i32]) -> Ordering {
        self.length(left).cmp(&self.length(right)).then_with(|| self.compare_plays(left, right))
    }

    /// The dictionary order alone, for answers that are known to be equally long.
    pub fn compare_plays(self, left: &[i32], right: &[i32]) -> Ordering {
        let rank = |&count: &i32| {
            // Spelled out, `1 1` comes before `1 2`; but as one word, `1*1` comes before `1*2`.
            let amount = if self.is_any_amount() { count.abs() } else { -count.abs() };
            (count == 0, count < 0, amount)
        };
        let differing = left.iter().zip(right).find(|(left, right)| left != right);
        differing.map_or(Ordering::Equal, |(left, right)| rank(left).cmp(&rank(right)))
    }
}
