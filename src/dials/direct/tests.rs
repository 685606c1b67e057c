//! The public solver may choose any method, so each is compared with the others here.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::dials::State;
use crate::dials::definition::metric::Charge;
use crate::dials::definition::rules::Ends;
use crate::dials::definition::turns::Turns;

fn rules(
    sizes: &'static [u16],
    dials: usize,
    moves: std::ops::RangeInclusive<usize>,
) -> impl Strategy<Value = Rules> {
    let positions = prop::collection::vec(prop::sample::select(sizes), 1..=dials);
    let turns = prop::collection::vec(prop::collection::vec(0..72u16, dials), moves);
    (positions, turns, any::<[bool; 2]>()).prop_map(|(positions, turns, [reversible, any_amount])| Rules {
        turns: Turns::of_matrix(
            turns
                .iter()
                .map(|turns| turns.iter().zip(&positions).map(|(turn, positions)| (turn % positions).into())),
        ),
        metric: Metric {
            charge: if any_amount { Charge::PerRun } else { Charge::PerPlay },
            is_reversible: reversible,
        },
        ends: Ends::Wrap,
        goal: Goal::State(State::zeros(positions.len())),
        positions,
    })
}

/// A solver, one solution of a scrambled state, and what branching makes of it.
fn scrambled(rules: &Rules, same: bool, scramble: &[i32]) -> (Direct, Vec<u32>, Optimum) {
    let same = same && rules.positions.iter().all(|&positions| positions == rules.positions[0]);
    let rules = &Rules { goal: if same { Goal::Same } else { rules.goal.clone() }, ..rules.clone() };
    let direct = Direct::new(rules, &Group::of(rules).into());
    let mut offset = vec![0; rules.positions.len()];
    rules.play(&mut offset, &scramble[..rules.turns.len()]);
    let counts = direct.group.solve(&offset).unwrap();
    let [whole, staged] = [false, true].map(|by_stages| {
        branch::search(direct.priced(&[]), counts.clone(), by_stages, &mut Allowance(u64::MAX)).ok().unwrap()
    });
    assert_eq!(whole, staged);
    (direct, counts, whole)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 50, ..Default::default() })]

    #[test]
    fn the_trellis_agrees_with_branching_tie_for_tie(rules in rules(&[2, 3, 4, 6, 8, 9, 12], 3, 1..=6), same: bool, scramble in prop::collection::vec(0..12, 6)) {
        // Branching may visit every solution.
        prop_assume!(Group::of(&rules).solutions().saturated() <= 20_000);
        let (direct, counts, known) = scrambled(&rules, same, &scramble);
        let trellis = Trellis::new(&direct, u64::MAX).unwrap();
        prop_assert_eq!(trellis.search(direct.priced(&[]), &counts, &mut Allowance(u64::MAX)).ok(), Some(known));
    }

    #[test]
    fn the_transform_agrees_with_branching_on_every_instruction_set(rules in rules(&[2], 10, 10..=22), same: bool, scramble in prop::collection::vec(0..2, 30)) {
        let (direct, counts, known) = scrambled(&rules, same, &scramble);
        let Some(walsh) = Walsh::new(&direct) else { return Ok(()) };
        for level in crate::levels() {
            prop_assert_eq!(&walsh.search_with(level, direct.priced(&[]), counts.clone()), &known);
        }
    }

    #[test]
    fn all_methods_agree_where_prices_are_listed(rules in rules(&[2], 6, 10..=14), prices in prop::collection::vec(0..4u32, 28), is_wide: bool) {
        let group = Group::of(&rules);
        prop_assume!(group.orders().iter().all(|&order| order == 2));
        let scale = if is_wide { 30_000 } else { 1 };
        let prices = Vec::from_iter(prices.iter().map(|price| price * scale));
        let classes = Group::of_null_space(group.orders().into(), group.null_space().into());
        let direct = Direct::of_classes(classes, rules.metric, u64::from(scale) * 42);
        let counts = vec![0; rules.turns.len()];
        let priced = direct.priced(&prices);
        let known = branch::search(priced, counts.clone(), true, &mut Allowance(u64::MAX)).ok().unwrap();
        let by_trellis = Trellis::new(&direct, u64::MAX).and_then(|trellis| trellis.search(priced, &counts, &mut Allowance(u64::MAX)).ok());
        prop_assert_eq!(by_trellis.as_ref(), (!is_wide).then_some(&known));
        for (walsh, level) in Walsh::new(&direct).iter().flat_map(|walsh| crate::levels().into_iter().map(move |level| (walsh, level))) {
            prop_assert_eq!(&walsh.search_with(level, priced, counts.clone()), &known);
        }
    }
}
