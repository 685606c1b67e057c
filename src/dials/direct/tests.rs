//! The public solver may choose any method, so each is compared with the others here.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::dials::State;
use crate::dials::definition::metric::Charge;
use crate::dials::definition::rules::Ends;

fn rules(
    sizes: &'static [u16],
    dials: usize,
    moves: std::ops::RangeInclusive<usize>,
) -> impl Strategy<Value = Rules> {
    let positions = prop::collection::vec(prop::sample::select(sizes), 1..=dials);
    let turns = prop::collection::vec(prop::collection::vec(0..72u16, dials), moves);
    (positions, turns, any::<[bool; 2]>()).prop_map(|(positions, turns, [reversible, any_amount])| Rules {
        turns: turns
            .iter()
            .map(|turns| turns.iter().zip(&positions).map(|(turn, positions)| turn % positions).collect())
            .collect(),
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
    let direct = Direct::new(rules, &Group::new(&rules.positions, &rules.turns).into());
    let mut offset = vec![0; rules.positions.len()];
    rules.play(&mut offset, scramble);
    let counts = direct.group.solve(&offset).unwrap();
    let [whole, staged] = [false, true].map(|by_stages| {
        branch::search(&direct, counts.clone(), by_stages, &mut Allowance(u64::MAX)).ok().unwrap()
    });
    assert_eq!(whole, staged);
    (direct, counts, whole)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 50, ..Default::default() })]

    #[test]
    fn the_trellis_agrees_with_branching_tie_for_tie(rules in rules(&[2, 3, 4, 6, 8, 9, 12], 3, 1..=6), same: bool, scramble in prop::collection::vec(0..12, 6)) {
        // Branching may visit every solution.
        prop_assume!(Group::new(&rules.positions, &rules.turns).solutions().saturated() <= 20_000);
        let (direct, counts, known) = scrambled(&rules, same, &scramble);
        let trellis = Trellis::new(&direct, u64::MAX).unwrap();
        prop_assert_eq!(trellis.search(&direct, &counts, &mut Allowance(u64::MAX)).ok(), Some(known));
    }

    #[test]
    fn the_transform_agrees_with_branching_on_every_instruction_set(rules in rules(&[2], 10, 10..=22), same: bool, scramble in prop::collection::vec(0..2, 30)) {
        let (direct, counts, known) = scrambled(&rules, same, &scramble);
        let Some(walsh) = Walsh::new(&direct) else { return Ok(()) };
        for level in crate::levels() {
            prop_assert_eq!(&walsh.search_with(level, &direct, counts.clone()), &known);
        }
    }
}
