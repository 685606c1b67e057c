//! A cache of table sections in memory, for pairs that keep being asked for. It follows the ski-rental rule:
//! a pair gets its section once solving its targets one by one has cost as much as the section would. So no
//! run of queries takes much more than twice as long as the better of the two ways.
//!
//! A *small* section costs no more than three targets would, so the threads of a large batch make those at once,
//! and share them.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::generate::work;
use super::section::{self, MALFORMED, READ_AHEAD};
use super::slot;
use crate::hourglass::solve::pair::Sweep;
use crate::hourglass::solve::pair::front::Routes;
use crate::hourglass::solve::pair::line::Pair;

/// The cache is emptied once it holds more than this.
const MOST_BYTES: usize = 32 << 20;
/// The bytes charged for keeping track of one pair.
const ENTRY_BYTES: usize = 128;
/// The fewest targets in a section. Their row is one vector, so fewer would be swept no faster.
const FEWEST_TARGETS: u64 = 63;

/// The largest glass and target of a small section. All of those together take about 5 MB.
const SMALL: u64 = 127;

#[derive(Clone)]
struct Section {
    last_target: u64,
    bytes: Arc<[u8]>,
}

impl Section {
    fn new(sweep: &mut Sweep, pair: Pair, last_target: u64) -> Self {
        let mut bytes = section::solve(sweep, pair, last_target);
        bytes.extend([0; READ_AHEAD as usize]);
        Self { last_target, bytes: bytes.into() }
    }

    #[inline(always)]
    fn routes(&self, target: u64) -> Option<Routes<'_>> {
        let read = |offset: u64, length: u64| {
            self.bytes.get(offset as usize..(offset + length) as usize).ok_or(MALFORMED)
        };
        (target <= self.last_target).then(|| section::routes(read, target).ok())?
    }
}

#[derive(Clone, Default)]
pub struct SectionCache {
    /// The small sections, each in its pair's slot. The slots are made when the first is needed.
    small: Arc<OnceLock<Box<[OnceLock<Section>]>>>,
    sections: Arc<FxHashMap<Pair, Section>>,
    /// For each pair, the work of its sweeps since it last got a section.
    spent: FxHashMap<Pair, u64>,
    bytes: usize,
}

impl SectionCache {
    /// A copy that shares the sections so far.
    pub fn for_lookups(&self) -> Self {
        Self { sections: Arc::clone(&self.sections), small: Arc::clone(&self.small), ..Self::default() }
    }

    #[inline(always)]
    pub fn routes(&self, pair: Pair, target: u64) -> Option<Routes<'_>> {
        self.sections.get(&pair)?.routes(target)
    }

    /// The routes from a small section, which is made unless another thread has made it.
    #[inline(always)]
    pub fn small_routes(&self, sweep: &mut Sweep, pair: Pair, target: u64) -> Option<Routes<'_>> {
        if pair.y.max(target) > SMALL {
            return None;
        }
        let slots = self
            .small
            .get_or_init(|| (0..slot(Pair { x: 1, y: SMALL + 1 })).map(|_| OnceLock::new()).collect());
        let make = || Section::new(sweep, pair, SMALL.min(pair.longest_unfolded()));
        slots.get(slot(pair) as usize)?.get_or_init(make).routes(target)
    }

    /// Records the work of a target that was not cached, and makes the pair's section once it is due.
    pub fn miss(&mut self, sweep: &mut Sweep, pair: Pair, target: u64) {
        if self.bytes > MOST_BYTES {
            *self = Self::default();
        }
        let spent = self.spent.entry(pair).or_insert_with(|| {
            self.bytes += ENTRY_BYTES;
            0
        });
        *spent += Sweep::work(pair, target);
        // The section reaches up to twice the target, so that rising targets seldom outgrow it.
        let last_target = ((target + 1).next_power_of_two() - 1)
            .max(FEWEST_TARGETS)
            .min(pair.longest_unfolded())
            .min(Sweep::longest(pair));
        if *spent < last_target * work(pair) {
            return;
        }
        *spent = 0;
        let section = Section::new(sweep, pair, last_target);
        self.bytes += section.bytes.len();
        Arc::make_mut(&mut self.sections).insert(pair, section);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_gets_its_section_only_if_it_keeps_coming() {
        let mut memory = SectionCache::default();
        let pair = Pair { x: 997, y: 1000 };
        let has_routes = |_| {
            memory.miss(&mut Sweep::default(), pair, 1500);
            memory.routes(pair, 2000).is_some()
        };
        assert_eq!(Vec::from_iter((0..2).map(has_routes)), [false, true]);
    }

    #[test]
    fn ever_new_pairs_take_bounded_memory() {
        let mut memory = SectionCache::default();
        let mut sweep = Sweep::default();
        for pair in Pair::up_to(1500) {
            memory.miss(&mut sweep, pair, 300.min(pair.longest_unfolded()));
            assert!(memory.spent.len() <= MOST_BYTES / ENTRY_BYTES + 1);
        }
    }
}
