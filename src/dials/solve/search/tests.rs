//! Forces each search method in turn, since predicted work would give all small problems to one of them. The
//! length, the chosen answer and the number of ties are compared with plain enumeration.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::dials::plain::{self, seeded};
use crate::dials::rules::{Charge, Metric};
use crate::dials::solve::linear::echelon::Echelon;

impl CosetSearch {
    /// A search by each method that can take this null space, with the method's name.
    pub fn with_each_method(
        null_space: &NullSpace,
        max_cost: u64,
        dials_of: &[Vec<usize>],
    ) -> Vec<(&'static str, Self)> {
        let trellis = || Trellis::new(null_space, max_cost, dials_of, u64::MAX).map(Method::Trellis);
        // The work that a search states decides whether branching deepens, or is tried first.
        let choices = [
            ("branching", Some(Method::Branch), 0),
            ("branching with iterative deepening", Some(Method::Branch), limits::DIAL_SEARCH_WORK + 1),
            ("the transform", Walsh::new(null_space, max_cost).map(Method::Walsh), 0),
            ("the trellis", trellis(), 0),
            ("the trellis after a trial of branching", trellis(), LITTLE_WORK + 1),
        ];
        choices
            .into_iter()
            .filter_map(|(name, method, work)| Some((name, Self { method: method?, work })))
            .collect()
    }
}

/// A problem small enough to enumerate: moves of one order with listed prices, as a large board's classes are.
#[derive(Clone, Debug)]
struct Part {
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
fn parts(order: u32, most_moves: usize, most_solutions: u32) -> impl Strategy<Value = Part> {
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
struct Case {
    order: u32,
    metric: Metric,
    parts: Vec<Part>,
    /// For each move of the whole, its part.
    owners: Vec<usize>,
}

fn cases<P: Strategy<Value = Vec<Part>>>(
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
    fn scale_prices_to(&mut self, max_cost: u32) {
        let before: u32 = self.parts.iter().map(Part::max_cost).sum();
        let scale = max_cost / before.max(1);
        self.parts.iter_mut().flat_map(|part| &mut part.prices).flatten().for_each(|price| *price *= scale);
        self.parts[0].prices[0].iter_mut().for_each(|price| *price += max_cost - before * scale);
    }

    fn optimum(&self) -> Optimum {
        let optima = Vec::from_iter(self.parts.iter().map(|part| part.optimum(self.order, self.metric)));
        Optimum {
            counts: self.merged(optima.iter().map(|optimum| optimum.counts.to_vec())).into(),
            length: optima.iter().map(|optimum| optimum.length).sum(),
            ties: optima.iter().map(|optimum| optimum.ties).product(),
        }
    }

    fn null_space(&self) -> NullSpace {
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

    /// Checks each method whose name begins with none of `left_out`, and returns the names of those checked.
    fn assert_methods_agree(&self, left_out: &[&str]) -> Vec<&'static str> {
        let start = self.merged(self.parts.iter().map(|part| part.start.clone()));
        let prices = self.merged(self.parts.iter().map(|part| part.prices.clone())).concat();
        let known = self.optimum();
        let null_space = self.null_space();
        let prices = Prices::listed(prices, self.order as usize);
        let problem =
            Problem { solution: &start, null_space: &null_space, prices: &prices, metric: self.metric };
        let max_cost = self.parts.iter().map(Part::max_cost).sum::<u32>().into();
        let mut methods =
            CosetSearch::with_each_method(&null_space, max_cost, &vec![Vec::new(); start.len()]);
        methods.retain(|(name, _)| !left_out.iter().any(|left_out| name.starts_with(left_out)));
        for (name, search) in &methods {
            assert_eq!(
                search.cheapest(problem, &mut WorkBudget(u64::MAX)).ok(),
                Some(known.clone()),
                "{name}"
            );
            if let Method::Walsh(walsh) = &search.method {
                for level in crate::levels() {
                    assert_eq!(walsh.search_with(level, problem), known, "{level:?}");
                }
            }
        }
        methods.into_iter().map(|(name, _)| name).collect()
    }
}

/// Total costs on either side of what fits the transform's 16-bit lanes, and of what fits the trellis's.
const LANE_BOUNDS: &[u32] = &[32_767, 32_768, 65_534, 65_535];

proptest! {
    #![proptest_config(seeded(300))]


    #[test]
    fn every_method_finds_the_optimum_of_priced_classes(
        mut case in cases(&[2, 2, 2, 3, 4, 5, 6, 8, 9, 12], |order| prop_oneof![
            prop::collection::vec(parts(order, 24, 1 << 14), 1),
            prop::collection::vec(parts(order, 8, 36), 2..=3),
        ]),
        max_cost in prop::option::of(prop::sample::select(LANE_BOUNDS)),
    ) {
        max_cost.into_iter().for_each(|max_cost| case.scale_prices_to(max_cost));
        let methods = case.assert_methods_agree(&[]);
        prop_assert_eq!(methods.contains(&"the trellis"), max_cost != Some(65_535));
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    /// The whole is too large to enumerate, and the transform takes many blocks, on several threads.
    #[test]
    fn so_do_the_transform_and_the_trellis_where_solutions_are_millions(
        case in cases(&[2], |order| prop::collection::vec(parts(order, 16, 1 << 9), 8))
            .prop_filter("too few or many", |case| (22..=24).contains(&case.null_space().rows.len())),
    ) {
        let methods = case.assert_methods_agree(&["branching"]);
        prop_assert!(methods.contains(&"the transform") && methods.contains(&"the trellis"));
    }
}
