//! What each count of each class of moves costs, beyond what the class's cheapest count does. The search by
//! blocks then has only that excess to bound.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::budget::{MeteredBudget, OutOfWork};
use crate::dials::rules::Metric;
use crate::dials::solve::linear::classes::MoveClasses;
use crate::dials::solve::linear::null_space::selected;

/// The work charged for storing one price, so that the work budget bounds memory too.
const PRICE_WORK: u64 = 64;

#[derive(Clone)]
pub struct Prices {
    /// Where each class's row begins among the `prices`. Classes that cost alike may share a row.
    starts: Vec<usize>,
    /// Rows with a price for each count, from 0 up.
    prices: Arc<[u32]>,
}

/// What one move costs for each count below its order.
fn of_one_move(order: u32, metric: Metric) -> impl Iterator<Item = u32> + Clone {
    (0..order).map(move |count| metric.price(metric.signed(count, order)))
}

impl Prices {
    /// Wraps `prices` that hold a row for each class, end to end, where all classes have one `order`.
    #[cfg(test)]
    pub fn listed(prices: Vec<u32>, order: usize) -> Self {
        Self { starts: (0..prices.len()).step_by(order).collect(), prices: prices.into() }
    }

    /// Prices classes of one move each, for every state. Moves after the first `charged` are free: the goal
    /// "same" adds one.
    pub fn of_moves(classes: &MoveClasses, charged: usize, metric: Metric) -> Self {
        let mut prices = Vec::new();
        let mut rows = FxHashMap::default();
        let mut starts = vec![0; classes.orders.len()];
        for &class in classes.parts.iter().flat_map(|part| &part.classes) {
            let (order, is_charged) = (classes.orders[class], classes.first_moves[class] < charged);
            starts[class] = *rows.entry((order, is_charged)).or_insert_with(|| {
                prices.extend(of_one_move(order, metric).map(|price| if is_charged { price } else { 0 }));
                prices.len() - order as usize
            });
        }
        Self { starts, prices: prices.into() }
    }

    /// Prices each class as the total over its moves. A move's count is its class's count plus its own lead
    /// (see [`MoveClasses`]), so these prices hold for one state only.
    pub fn of_classes(
        classes: &MoveClasses,
        leads: &[u32],
        metric: Metric,
        budget: &mut MeteredBudget,
    ) -> Result<Self, OutOfWork> {
        // A class that is in no part needs no prices.
        let searched = || classes.parts.iter().flat_map(|part| &part.classes);
        let mut starts = vec![usize::MAX; classes.orders.len()];
        let mut size = 0;
        for &class in searched() {
            starts[class] = size;
            size += classes.orders[class] as usize;
            budget.spend(PRICE_WORK * u64::from(classes.orders[class]))?;
        }
        let mut prices = vec![0u32; size];
        for (&lead, &class) in leads.iter().zip(&classes.class_of) {
            // For now, a row counts the moves that have each lead.
            if let Some(moves) = prices.get_mut(starts[class as usize].saturating_add(lead as usize)) {
                *moves += 1;
            }
        }

        let (mut moves_by_lead, mut by_count) = (Vec::new(), Vec::new());
        for &class in searched() {
            let order = classes.orders[class];
            let row = &mut prices[starts[class]..][..order as usize];
            moves_by_lead.clear();
            moves_by_lead.extend(row.iter_mut().map(std::mem::take));
            if by_count.len() != 2 * row.len() {
                // The row is repeated, so that a count plus a lead indexes it with no remainder taken.
                by_count = of_one_move(order, metric).cycle().take(2 * row.len()).collect();
            }
            for (lead, &moves) in moves_by_lead.iter().enumerate().filter(|(_, moves)| **moves != 0) {
                budget.spend(2 * u64::from(order))?;
                // A price that saturates is far past the limit on an answer.
                for (price, each) in row.iter_mut().zip(&by_count[lead..]) {
                    *price = price.saturating_add(each.saturating_mul(moves));
                }
            }
            let least = row.iter().copied().min().unwrap_or(0);
            row.iter_mut().for_each(|price| *price -= least);
        }
        Ok(Self { starts, prices: prices.into() })
    }

    /// The prices of these `classes`, in their sequence.
    pub fn selected(&self, classes: &[usize]) -> Self {
        Self { starts: selected(&self.starts, classes), prices: Arc::clone(&self.prices) }
    }

    /// The cheapest count of a class of this `order`, and the least that any other count costs.
    pub fn cheapest(&self, class: usize, order: u32) -> (u32, u32) {
        let cheapest = (0..order).min_by_key(|&count| self.get(class, count)).unwrap_or(0);
        let others = (0..order).filter(|&count| count != cheapest);
        (cheapest, others.map(|count| self.get(class, count)).min().unwrap_or(0))
    }

    #[inline]
    pub fn get(&self, class: usize, count: u32) -> u32 {
        self.prices[self.starts[class] + count as usize]
    }
}
