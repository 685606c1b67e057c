//! The tests' reference solver: small random puzzles, and their optima by brute force. Costs, move orders and
//! the tie rule are worked out afresh here, so that a fault in the solvers' versions cannot hide.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::notation::definition::changes::Changes;
use super::rules::{Definition, Metric, Rules};
use super::solve::search::Optimum;

/// The most combinations of counts that a generated puzzle may have, since every one is tried.
const MOST_ANSWERS: u64 = 1 << 14;

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, max_shrink_iters: 100, ..Default::default() }
}

/// Random puzzles under every metric, whose dials wrap round and have these `positions`. A move adds at most
/// `furthest_turn` to a dial. Moves may turn nothing, be alike, or share no dial with the others.
pub fn puzzles(
    positions: impl Strategy<Value = Vec<u64>>,
    moves: RangeInclusive<usize>,
    furthest_turn: i64,
) -> impl Strategy<Value = Definition> {
    (positions, 0.1..0.9).prop_flat_map(move |(positions, density)| {
        let turn = prop::option::weighted(density, 1..=furthest_turn).prop_map(Option::unwrap_or_default);
        let turns = prop::collection::vec(prop::collection::vec(turn, positions.len()), moves.clone());
        (turns, any::<[bool; 2]>()).prop_map(move |(mut turns, [reversible, any_amount])| {
            while turns.iter().map(|turns| order(turns, &positions)).product::<u64>() > MOST_ANSWERS {
                turns.remove(0);
            }
            let positions = Some(positions.clone());
            let changes = Changes { positions, reversible, any_amount, ..Changes::default() };
            Definition::from_moves(turns, &changes).unwrap()
        })
    })
}

/// Dials that all have one of these sizes.
pub fn equal_dials(sizes: &'static [u64], dials: RangeInclusive<usize>) -> impl Strategy<Value = Vec<u64>> {
    (prop::sample::select(sizes), dials).prop_map(|(size, dials)| vec![size; dials])
}

/// Dials that each have any of these sizes.
pub fn mixed_dials(sizes: &'static [u64], dials: RangeInclusive<usize>) -> impl Strategy<Value = Vec<u64>> {
    prop::collection::vec(prop::sample::select(sizes), dials)
}

fn order(turns: &[i64], positions: &[u64]) -> u64 {
    let are_all_back = |times: &u64| {
        turns.iter().zip(positions).all(|(&turn, &size)| (turn as u64 * times).is_multiple_of(size))
    };
    (1..).find(are_all_back).unwrap()
}

/// Makes a count in `0..order` negative, if playing backwards is allowed and shorter.
pub fn as_played(count: u32, order: u32, metric: Metric) -> i32 {
    if metric.is_reversible && order - count < count { count as i32 - order as i32 } else { count as i32 }
}

/// Every way to choose a number below each of the `bounds`.
pub fn every_choice(bounds: &[u32]) -> Vec<Vec<u32>> {
    bounds.iter().fold(vec![Vec::new()], |starts, &bound| {
        starts.iter().flat_map(|start| (0..bound).map(move |next| [start, &[next][..]].concat())).collect()
    })
}

/// An answer's sort key for the tie rule: an entry for each word, and a sentinel that sorts after any word.
/// Where a test's own prices make an answer tie with a prefix of itself, the sentinel puts the longer first.
fn words(counts: &[i32], metric: Metric) -> Vec<(usize, bool, u32)> {
    let move_index = |(number, &count): (usize, &i32)| match metric.is_any_amount() {
        true => vec![(number, count < 0, count.unsigned_abs()); usize::from(count != 0)],
        false => vec![(number, count < 0, 1); count.unsigned_abs() as usize],
    };
    counts.iter().enumerate().flat_map(move_index).chain([(usize::MAX, false, 0)]).collect()
}

/// The optimum among `answers`, which are pairs of a length and counts.
pub fn best(mut answers: Vec<(u64, Vec<i32>)>, metric: Metric) -> Optimum {
    let length = answers.iter().map(|(length, _)| *length).min().unwrap();
    answers.retain(|answer| answer.0 == length);
    let first = answers.iter().map(|(_, counts)| counts).min_by_key(|counts| words(counts, metric)).unwrap();
    Optimum { counts: first[..].into(), length, ties: answers.len() as u128 }
}

/// The optimum of every solvable state, by trying every count of every move.
pub fn optima(rules: &Rules) -> BTreeMap<Vec<u16>, Optimum> {
    let Rules { ref positions, metric, .. } = *rules;
    let sizes = Vec::from_iter(positions.iter().map(|&size| u64::from(size)));
    let turns_of = |move_index| (0..sizes.len()).map(|dial| rules.turn(move_index, dial).into()).collect();
    let turns: Vec<Vec<i64>> = (0..rules.turns.len()).map(turns_of).collect();
    let orders = Vec::from_iter(turns.iter().map(|turns| order(turns, &sizes) as u32));

    let mut answers = BTreeMap::<Vec<u16>, Vec<_>>::new();
    for counts in every_choice(&orders) {
        let played =
            Vec::from_iter(counts.iter().zip(&orders).map(|(&n, &order)| as_played(n, order, metric)));
        let length = words(&played, metric).len() as u64 - 1;
        for goal in rules.goal.states(positions) {
            let start = |dial: usize| {
                let turned: i64 =
                    turns.iter().zip(&counts).map(|(turns, &n)| turns[dial] * i64::from(n)).sum();
                (i64::from(goal[dial]) - turned).rem_euclid(sizes[dial] as i64) as u16
            };
            answers.entry((0..sizes.len()).map(start).collect()).or_default().push((length, played.clone()));
        }
    }
    answers.into_iter().map(|(state, answers)| (state, best(answers, metric))).collect()
}

/// Up to `count` of the `optima`, evenly spread.
pub fn spread<T>(optima: BTreeMap<Vec<u16>, T>, count: usize) -> Vec<(Vec<u16>, T)> {
    let step = optima.len().div_ceil(count);
    optima.into_iter().rev().step_by(step).collect()
}
