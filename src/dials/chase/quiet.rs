//! The quiet patterns of a large puzzle, by which its solutions differ.
//!
//! Moves that every pattern plays alike form a *class*, and a large board has few. Two solutions first differ
//! at the first move of a class. So those first moves, each priced for its whole class, are a small puzzle
//! with the same optimum and the same ties.

use rustc_hash::FxHashMap;

use super::{Chase, side_by_side};
use crate::dials::definition::metric::Metric;
use crate::dials::direct::Direct;
use crate::dials::echelon::Echelon;
use crate::dials::group::Group;
use crate::dials::packing::Lanes;
use crate::limits;
use crate::progress::{Allowance, OutOfWork};

/// What keeping one price costs.
const PRICE_WORK: u64 = 64;

pub struct Quiet {
    /// Classes are numbered in the order of their first moves.
    class_of: Vec<u32>,
    first_moves: Vec<usize>,
    order: u32,
    metric: Metric,
    pub(super) direct: Direct,
}

/// The moves' classes in the order that the chase has met them, and each one's counts in all patterns.
struct Classes<W> {
    class_of: Vec<u32>,
    counts: Vec<Box<[W]>>,
}

impl<W> Classes<W> {
    fn find<L: Lanes<Word = W>>(lanes: L, chase: &Chase) -> Option<Self>
    where
        W: Copy + Eq + std::hash::Hash,
    {
        let patterns = Some(chase.group.null_space()).filter(|patterns| patterns.len() <= L::BLOCK_LANES)?;
        let zeros: Box<[W]> = lanes.zeros(patterns.len()).into();
        let words = zeros.len();
        let most = limits::QUIET_COUNTS / patterns.len().max(1);
        // A move that turns nothing stays in the class of those that no pattern plays.
        let mut class_of = vec![0; chase.rules.turns.len()];
        let mut classes = FxHashMap::from_iter([(zeros, 0)]);
        let free_counts = |free: usize| {
            let mut counts = L::ZEROS;
            patterns
                .iter()
                .enumerate()
                .for_each(|(lane, pattern)| lanes.put(counts.as_mut(), lane, pattern.row[free]));
            counts
        };
        side_by_side::chase(lanes, &chase.rules, &chase.course, free_counts, |of_move, counts| {
            let counts = &counts.as_ref()[..words];
            let next = classes.len() as u32;
            class_of[of_move] = match classes.get(counts) {
                Some(&class) => class,
                None if classes.len() > most => 0,
                None => *classes.entry(counts.into()).or_insert(next),
            };
        });
        let mut classes = Vec::from_iter(classes);
        classes.sort_unstable_by_key(|(_, class)| *class);
        (classes.len() <= most)
            .then(|| Self { class_of, counts: classes.into_iter().map(|(counts, _)| counts).collect() })
    }
}

impl Quiet {
    pub fn new<L: Lanes>(lanes: L, chase: &Chase) -> Option<Self> {
        let Classes { mut class_of, counts } = Classes::find(lanes, chase)?;
        let mut renumbered = vec![None; counts.len()];
        let mut first_moves = Vec::new();
        let mut columns = Vec::new();
        for (of_move, class) in class_of.iter_mut().enumerate() {
            *class = *renumbered[*class as usize].get_or_insert_with(|| {
                first_moves.push(of_move);
                columns.push(&counts[*class as usize]);
                columns.len() as u32 - 1
            });
        }

        let mut echelon = Echelon::packed(columns.len(), lanes);
        for pattern in 0..chase.group.null_space().len() {
            echelon.insert_values(columns.iter().map(|column| lanes.get(column, pattern)));
        }
        let order = lanes.modulus(0);
        let metric = chase.rules.metric;
        let group = Group::of_null_space(vec![order; columns.len()], echelon.into_pivots());
        let direct =
            Direct::of_classes(group, metric, class_of.len() as u64 * u64::from(metric.dearest(order)));
        Some(Self { class_of, first_moves, order, metric, direct })
    }

    /// Each pattern's count of every move. They are in echelon form.
    pub fn patterns(&self) -> impl ExactSizeIterator<Item = Vec<u32>> {
        let of_moves = |row: &[u32]| self.class_of.iter().map(|&class| row[class as usize]).collect();
        self.direct.group.null_space().iter().map(move |pattern| of_moves(&pattern.row))
    }

    /// Makes a solution, whose counts are from 0 up, the best one; and says how many are as short.
    pub fn shorten(&self, counts: &mut [i32], allowance: &mut Allowance) -> Result<u128, OutOfWork> {
        let order = self.order as i32;
        let first_counts = Vec::from_iter(self.first_moves.iter().map(|&of_move| counts[of_move] as u32));
        for (count, &class) in counts.iter_mut().zip(&self.class_of) {
            *count = (*count - first_counts[class as usize] as i32).rem_euclid(order);
        }
        let prices = self.prices(counts, allowance)?;
        let best = self.direct.priced(&prices).search(first_counts, allowance)?;
        for (count, &class) in counts.iter_mut().zip(&self.class_of) {
            *count = (*count + best.counts[class as usize]).rem_euclid(order);
        }
        Ok(best.ties)
    }

    /// For each class and each count of its first move, what all its moves cost. Each is played its `lead`
    /// more often than that first one.
    fn prices(&self, leads: &[i32], allowance: &mut Allowance) -> Result<Vec<u32>, OutOfWork> {
        let order = self.order as usize;
        allowance.spend(PRICE_WORK * self.first_moves.len() as u64 * order as u64)?;
        let mut with_lead = vec![0u32; self.first_moves.len() * order];
        leads
            .iter()
            .zip(&self.class_of)
            .for_each(|(&lead, &class)| with_lead[class as usize * order + lead as usize] += 1);
        let price = |count: u32| self.metric.price(self.metric.signed(count % self.order, self.order));
        let by_count = Vec::from_iter((0..2 * self.order).map(price));

        let mut prices = vec![0u32; with_lead.len()];
        for (prices, with_lead) in prices.chunks_mut(order).zip(with_lead.chunks(order)) {
            for (lead, &moves) in with_lead.iter().enumerate().filter(|(_, moves)| **moves != 0) {
                allowance.spend(2 * order as u64)?;
                // A price that saturates is far past the limit on an answer.
                for (price, each) in prices.iter_mut().zip(&by_count[lead..]) {
                    *price = price.saturating_add(each.saturating_mul(moves));
                }
            }
        }
        Ok(prices)
    }
}
