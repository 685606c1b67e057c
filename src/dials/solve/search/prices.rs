//! What each count of each class of moves costs.

use rustc_hash::FxHashMap;

use crate::budget::{OutOfWork, WorkBudget};
use crate::dials::rules::Metric;
use crate::dials::solve::linear::classes::MoveClasses;

/// The work charged for storing one price, so that the work budget bounds memory too.
const PRICE_WORK: u64 = 64;

#[derive(Clone)]
pub struct Prices {
    /// Where each class's row begins among the `prices`. Classes that cost alike may share a row.
    starts: Vec<usize>,
    /// Rows with a price for each count, from 0 up.
    prices: Vec<u32>,
}

/// What one move costs for each count below its order.
fn of_one_move(order: u32, metric: Metric) -> impl Iterator<Item = u32> + Clone {
    (0..order).map(move |count| metric.price(metric.signed(count, order)))
}

impl Prices {
    /// Wraps `prices` that hold a row for each class, end to end, where all classes have one `order`.
    pub fn listed(prices: Vec<u32>, order: usize) -> Self {
        Self { starts: (0..prices.len()).step_by(order).collect(), prices }
    }

    /// Prices classes of one move each. Those after the first `charged` are free: the goal "same" adds one.
    pub fn of_moves(orders: &[u32], charged: usize, metric: Metric) -> Self {
        let mut prices = Vec::new();
        let mut rows = FxHashMap::default();
        let start = |(class, &order): (usize, &u32)| {
            let is_charged = class < charged;
            *rows.entry((order, is_charged)).or_insert_with(|| {
                prices.extend(of_one_move(order, metric).map(|price| if is_charged { price } else { 0 }));
                prices.len() - order as usize
            })
        };
        let starts = orders.iter().enumerate().map(start).collect();
        Self { starts, prices }
    }

    /// Prices classes of one order, each as the total over its moves. A move's count is its class's count
    /// plus its own lead (see [`MoveClasses`]), so these prices hold for one state only.
    pub fn of_classes(
        classes: &MoveClasses,
        leads: &[u32],
        metric: Metric,
        budget: &mut WorkBudget,
    ) -> Result<Self, OutOfWork> {
        let order = classes.null_space.orders[0] as usize;
        let size = classes.first_moves.len() * order;
        budget.spend(PRICE_WORK * size as u64)?;
        let mut moves_by_lead = vec![0u32; size];
        for (&lead, &class) in leads.iter().zip(&classes.class_of) {
            moves_by_lead[class as usize * order + lead as usize] += 1;
        }
        // The row is repeated, so that a count plus a lead indexes it with no remainder taken.
        let by_count = Vec::from_iter(of_one_move(order as u32, metric).cycle().take(2 * order));

        let mut prices = vec![0u32; size];
        for (row, moves_by_lead) in prices.chunks_mut(order).zip(moves_by_lead.chunks(order)) {
            for (lead, &moves) in moves_by_lead.iter().enumerate().filter(|(_, moves)| **moves != 0) {
                budget.spend(2 * order as u64)?;
                // A price that saturates is far past the limit on an answer.
                for (price, each) in row.iter_mut().zip(&by_count[lead..]) {
                    *price = price.saturating_add(each.saturating_mul(moves));
                }
            }
        }
        Ok(Self::listed(prices, order))
    }

    #[inline]
    pub fn get(&self, class: usize, count: u32) -> u32 {
        self.prices[self.starts[class] + count as usize]
    }
}
