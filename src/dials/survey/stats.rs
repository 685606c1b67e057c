//! Counts states by optimal length: by a survey, from a sample, or with a generating function.
//!
//! The last needs no list of states. Where each solvable state has one solution, the states are the choices
//! of a count for each move. So the histogram is the product of one polynomial for each move, whose term for
//! each count is x to the power of its price.

use num_bigint::BigUint;

use super::pick::Scrambler;
use crate::dials::rules::{Goal, Metric, State};
use crate::dials::solver::Solver;
use crate::error::{Error, Result};
use crate::survey::{Distribution, Draw, HARDEST, Pool};
use crate::{ErrorKind, Remedy, Source, limits};

/// The work of making a big integer, beyond that for each of its 64-bit words.
const NUMBER_WORK: u64 = 32;

impl Solver {
    /// Counts the solvable states by optimal length. If each has just one solution, they need not be few
    /// enough to list.
    pub fn distribution(&mut self) -> Result<Distribution<State>> {
        let refusal = match self.count_each_state() {
            Err(error) if error.kind() == ErrorKind::Limit && !self.definition().has_stops() => error,
            surveyed => return surveyed,
        };
        let group = self.model.group().ok().filter(|group| group.null_space().is_empty());
        match group.filter(|_| self.definition().rules().goal != Goal::Same) {
            Some(group) => self.multiply_out(group.orders()),
            None => Err(refusal.with(Remedy::Sample)),
        }
    }

    /// Counts by optimal length a sample of `count` states, drawn from [`Pool::Solvable`].
    pub fn sample(&mut self, count: usize, seed: u64) -> Result<Distribution<State>> {
        let picked = self.draw(&Draw::from_pool(Pool::Solvable, count, seed))?;
        let source = if self.handle.table().is_some() { Source::Table } else { Source::Search };
        Ok(Distribution::of_sample(picked, source))
    }

    /// The distribution as a product of polynomials, for moves of these `orders` with no quiet patterns.
    fn multiply_out(&self, orders: &[u32]) -> Result<Distribution<State>> {
        let metric = self.definition().rules().metric;
        let scrambler = Scrambler::new(&self.model, 0);
        let longest = scrambler.longest();
        check_size(orders, longest)?;
        let mut meter = self.handle.meter();
        meter.expect(orders.len() as u64);
        let mut histogram = vec![BigUint::from(1u8)];
        for &order in orders {
            histogram = with_move(histogram, metric, order);
            meter.step(1)?;
        }
        let hardest = scrambler.all(longest).take(HARDEST).collect::<Result<_>>()?;
        Ok(Distribution { histogram, hardest, source: Source::Search, sample: None })
    }
}

fn check_size(orders: &[u32], longest: u64) -> Result<()> {
    let bits: u64 = orders.iter().map(|order| u64::from(order.next_power_of_two().ilog2())).sum();
    // On average a histogram has half its final length, and its numbers half their final size.
    let work = orders.len() as u64 * longest * (bits / 64 + NUMBER_WORK);
    if longest * bits <= limits::HISTOGRAM_BITS && work <= limits::DIAL_SEARCH_WORK {
        return Ok(());
    }
    let cause = format!("the exact counts of all lengths to {longest} are too large to work out");
    Err(Error::limit(cause).with(Remedy::Sample))
}

/// Multiplies the histogram by the polynomial of one move of this order.
fn with_move(mut histogram: Vec<BigUint>, metric: Metric, order: u32) -> Vec<BigUint> {
    let forwards = metric.max_cost(order) as usize;
    histogram.resize(histogram.len() + forwards, BigUint::ZERO);
    if metric.is_any_amount() {
        for length in (1..histogram.len()).rev() {
            let played = &histogram[length - 1] * (order - 1);
            histogram[length] += played;
        }
        return histogram;
    }
    let backwards = order as usize - 1 - forwards;
    // `played` is a sliding-window sum, for each direction, over the shorter lengths that the move can extend.
    let mut played = BigUint::ZERO;
    let count_at = |length: usize| {
        let count = &histogram[length] + &played;
        for furthest in [forwards, backwards].into_iter().filter(|&furthest| furthest > 0) {
            played += &histogram[length];
            if let Some(out_of_reach) = length.checked_sub(furthest) {
                played -= &histogram[out_of_reach];
            }
        }
        count
    };
    (0..histogram.len()).map(count_at).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Tables;
    use crate::dials::plain::{self, mixed_dials, seeded};

    proptest! {
        #![proptest_config(seeded(100))]

        /// The solver multiplies out only what is too large to survey, so here it is made to.
        #[test]
        fn the_product_is_the_histogram_of_plain_enumeration(
            definition in plain::puzzles(mixed_dials(&[2, 3, 4, 5, 6, 9], 3..=6), 1..=4, 8),
        ) {
            let optima = plain::optima(definition.rules());
            let solver = Solver::new(&Tables::none(), definition);
            let group = solver.model.group().unwrap();
            prop_assume!(group.null_space().is_empty());
            let found = solver.multiply_out(group.orders()).unwrap();

            let longest = optima.values().map(|optimum| optimum.length).max().unwrap();
            let with_length = |length| optima.values().filter(|optimum| optimum.length == length).count();
            prop_assert_eq!(found.histogram, Vec::from_iter((0..=longest).map(with_length).map(BigUint::from)));
            prop_assert_eq!(found.hardest.len(), with_length(longest).min(HARDEST));
            prop_assert!(found.hardest.iter().all(|state| optima[&state[..]].length == longest));
        }
    }
}
