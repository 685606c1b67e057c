//! Random problems, and their optima by plain enumeration.

use std::collections::BTreeSet;

use fearless_simd::Level;
use proptest::prelude::*;

use crate::dials::plain;
use crate::dials::rules::{Charge, Metric};
use crate::dials::solve::linear::echelon::Echelon;
use crate::dials::solve::linear::null_space::NullSpace;
use crate::dials::solve::search::{Optimum, Prices, Problem};
use crate::survey::Rng;

/// A problem small enough to enumerate: moves of one order with listed prices, as classes have.
#[derive(Clone, Debug)]
pub struct Part {
    /// The solutions are `start` plus any sum of the `rows`.
    start: Vec<u32>,
    rows: Vec<Vec<u32>>,
    /// For each move, a price for each count.
    prices: Vec<Vec<u32>>,
}

impl Part {
    fn optimum(&self, order: u32, metric: Metric) -> Optimum {
        let mut solutions = BTreeSet::from([self.start.clone()]);
        for row in &self.rows {
            let plus = |counts: &Vec<u32>, times: u32| {
                counts.iter().zip(row).map(|(count, more)| (count + times * more) % order).collect()
            };
            solutions = solutions.iter().flat_map(|counts| (0..order).map(|n| plus(counts, n))).collect();
        }
        let answer = |counts: &Vec<u32>| {
            let prices = counts.iter().zip(&self.prices).map(|(&count, prices)| prices[count as usize]);
            let played = counts.iter().map(|&count| plain::as_played(count, order, metric));
            (prices.map(u64::from).sum(), played.collect())
        };
        plain::best(solutions.iter().map(answer).collect(), metric)
    }

    fn max_cost(&self) -> u32 {
        self.prices.iter().filter_map(|prices| prices.iter().max()).sum()
    }
}

/// Parts with up to `most_solutions`. Where rows are sparse, some play one move and some moves are idle.
pub fn parts(order: u32, most_moves: usize, most_solutions: u32) -> impl Strategy<Value = Part> {
    (1..=most_moves, 0.05..0.7).prop_flat_map(move |(moves, density)| {
        let count = prop::option::weighted(density, 1..order).prop_map(Option::unwrap_or_default);
        let one_move = (0..moves, 1..order).prop_map(move |(played, count)| {
            Vec::from_iter((0..moves).map(|move_index| if move_index == played { count } else { 0 }))
        });
        let row = prop_oneof![5 => prop::collection::vec(count, moves), 1 => one_move];
        let rows = prop::collection::vec(row, 0..=most_solutions.ilog(order) as usize);
        let prices = prop::collection::vec(prop::collection::vec(0..4u32, order as usize), moves);
        (prop::collection::vec(0..order, moves), rows, prices).prop_map(|(start, rows, prices)| Part {
            start,
            rows,
            prices,
        })
    })
}

/// A problem made of independent parts, with their moves shuffled together. Its optimum follows from theirs.
#[derive(Clone, Debug)]
pub struct Case {
    order: u32,
    metric: Metric,
    parts: Vec<Part>,
    /// For each move of the whole, its part.
    owners: Vec<usize>,
}

pub fn cases<P: Strategy<Value = Vec<Part>>>(
    orders: &'static [u32],
    parts_of_order: impl Fn(u32) -> P,
) -> impl Strategy<Value = Case> {
    let with_parts = move |order| (Just(order), parts_of_order(order), any::<[bool; 2]>());
    prop::sample::select(orders).prop_flat_map(with_parts).prop_flat_map(|(order, parts, flags)| {
        let [is_reversible, is_any_amount] = flags;
        let metric =
            Metric { charge: if is_any_amount { Charge::PerRun } else { Charge::PerPlay }, is_reversible };
        let owners = parts.iter().enumerate().flat_map(|(owner, part)| vec![owner; part.start.len()]);
        Just(Vec::from_iter(owners)).prop_shuffle().prop_map(move |owners| Case {
            order,
            metric,
            parts: parts.clone(),
            owners,
        })
    })
}

impl Case {
    /// One value for each move of the whole, from those of the parts' moves.
    fn merged<T>(&self, of_parts: impl Iterator<Item = Vec<T>>) -> Vec<T> {
        let mut of_parts = Vec::from_iter(of_parts.map(Vec::into_iter));
        self.owners.iter().map(|&owner| of_parts[owner].next().unwrap()).collect()
    }

    /// Raises the prices until all moves can cost exactly `max_cost` together.
    pub fn scale_prices_to(&mut self, max_cost: u32) {
        let before: u32 = self.parts.iter().map(Part::max_cost).sum();
        let scale = max_cost / before.max(1);
        self.parts.iter_mut().flat_map(|part| &mut part.prices).flatten().for_each(|price| *price *= scale);
        self.parts[0].prices[0].iter_mut().for_each(|price| *price += max_cost - before * scale);
    }

    pub fn optimum(&self) -> Optimum {
        let optima = Vec::from_iter(self.parts.iter().map(|part| part.optimum(self.order, self.metric)));
        Optimum {
            counts: self.merged(optima.iter().map(|optimum| optimum.counts.to_vec())).into(),
            length: optima.iter().map(|optimum| optimum.length).sum(),
            ties: optima.iter().map(|optimum| optimum.ties).product(),
        }
    }

    pub fn null_space(&self) -> NullSpace {
        let orders = vec![self.order; self.owners.len()];
        let mut null_space = Echelon::new(orders.clone());
        for (owner, part) in self.parts.iter().enumerate() {
            for row in &part.rows {
                let mut of_parts = Vec::from_iter(self.parts.iter().map(|part| vec![0; part.start.len()]));
                of_parts[owner].clone_from(row);
                null_space.insert(self.merged(of_parts.into_iter()));
            }
        }
        NullSpace { orders, rows: null_space.into_pivots() }
    }

    pub fn max_cost(&self) -> u64 {
        self.parts.iter().map(Part::max_cost).sum::<u32>().into()
    }

    /// Gives the case to `check`, as the searches take it.
    pub fn with_problem<T>(&self, check: impl FnOnce(Problem) -> T) -> T {
        let solution = &self.merged(self.parts.iter().map(|part| part.start.clone()));
        let prices = self.merged(self.parts.iter().map(|part| part.prices.clone())).concat();
        let prices = &Prices::listed(prices, self.order as usize);
        check(Problem {
            solution,
            null_space: &self.null_space(),
            prices,
            metric: self.metric,
            level: Level::new(),
        })
    }

    /// A case of one part, whose moves fall into `blocks` of `moves` each. A block's counts are sums of `rank`
    /// counts of its own, as those of a quarter of a board are. One in `hidden` counts of some solution is not 0,
    /// but in the first `clean` blocks none is.
    pub fn in_blocks(order: u32, rows: usize, shape: Blocks, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let mut random = |count: usize| Vec::from_iter((0..count).map(|_| rng.below(order as usize) as u32));
        let sum = |vectors: &[Vec<u32>], times: Vec<u32>| -> Vec<u32> {
            let entry = |at: usize| {
                vectors.iter().zip(&times).map(|(vector, times)| vector[at] * times).sum::<u32>() % order
            };
            (0..vectors[0].len()).map(entry).collect()
        };
        let mut columns = Vec::new();
        for _ in 0..shape.blocks {
            let own = Vec::from_iter((0..shape.rank).map(|_| random(rows)));
            columns.extend((0..shape.moves).map(|_| sum(&own, random(shape.rank))));
        }
        let mut rows =
            Vec::from_iter((0..rows).map(|row| Vec::from_iter(columns.iter().map(|column| column[row]))));
        let mut start = sum(&rows, random(rows.len()));
        // Doubling a row gives pivots that do not take every count.
        rows[0]
            .iter_mut()
            .filter(|_| order == 4 && seed.is_multiple_of(2))
            .for_each(|count| *count = *count * 2 % order);
        for count in &mut start[shape.clean * shape.moves..] {
            *count = (*count + u32::from(rng.below(shape.hidden) == 0)) % order;
        }
        let metric = Metric { charge: Charge::PerPlay, is_reversible: seed.is_multiple_of(3) };
        let price = |count| plain::as_played(count, order, metric).unsigned_abs();
        let prices = vec![(0..order).map(price).collect(); start.len()];
        Self { order, metric, owners: vec![0; start.len()], parts: vec![Part { start, rows, prices }] }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Blocks {
    pub blocks: usize,
    pub moves: usize,
    pub rank: usize,
    pub hidden: usize,
    pub clean: usize,
}
