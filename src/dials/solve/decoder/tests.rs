//! Each method of search, and the chase, are forced on small puzzles and compared with plain enumeration.

use proptest::prelude::*;

use super::*;
use crate::dials::plain::{self, equal_dials, mixed_dials, seeded};
use crate::dials::rules::{Charge, Ends, Goal, Metric, Turns};
use crate::dials::solve::linear::chase::Chase;
use crate::dials::solve::linear::chase::order::ChaseOrder;
use crate::dials::solve::linear::group::Group;
use crate::dials::solve::linear::modular::saturating_product;
use crate::dials::solve::linear::witness::Witness;

fn whole(rules: &Arc<Rules>) -> Decoder {
    Decoder::new(rules, System::whole(rules, &Group::of(rules).into()))
}

fn chased(rules: &Arc<Rules>, order: ChaseOrder) -> Decoder {
    Decoder::new(rules, System::Chased(Chase::new(rules, order).into()))
}

/// Checks each search method against plain enumeration, on a sample of `states` states.
fn assert_each_method_is_optimal(mut decoder: Decoder, states: usize) {
    let optima = plain::spread(plain::optima(&decoder.rules), states);
    let classes = decoder.classes().unwrap();
    let methods = CosetSearch::with_each_method(
        &classes.null_space,
        decoder.max_cost(classes),
        &decoder.dials_of(classes),
    );
    for (name, search) in methods {
        decoder.search = search.into();
        for (state, known) in &optima {
            let found = decoder.solve(state[..].into(), &mut WorkBudget(u64::MAX)).ok().flatten();
            assert_eq!(found.as_ref(), Some(known), "{name} on {state:?}");
        }
    }
}

fn rules() -> impl Strategy<Value = Rules> {
    let moves = prop::collection::vec(prop::collection::vec(prop::bool::weighted(0.3), 9), 1..=11);
    (prop::sample::select(&[2, 2, 2, 3, 4, 6, 9, 127, 130][..]), 3..=9usize, moves, any::<[bool; 2]>())
        .prop_map(|(positions, dials, moves, [is_reversible, is_any_amount])| Rules {
            positions: vec![positions; dials],
            turns: Turns::of_matrix(moves.iter().map(|turns| turns[..dials].iter().map(|&turn| turn.into()))),
            metric: Metric {
                charge: if is_any_amount { Charge::PerRun } else { Charge::PerPlay },
                is_reversible,
            },
            ends: Ends::Wrap,
            goal: Goal::State(State::zeros(dials)),
        })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_method_finds_the_optimum_of_a_puzzle(
        definition in prop_oneof![
            plain::puzzles(mixed_dials(&[2, 3, 4, 6, 8, 9, 12], 1..=3), 1..=7, 11),
            plain::puzzles(equal_dials(&[3, 4, 6], 1..=4), 1..=8, 5),
            plain::puzzles(equal_dials(&[2], 1..=8), 6..=14, 1),
        ],
        same: bool,
    ) {
        let with_same = definition.clone().with_goal(Goal::Same).ok().filter(|_| same);
        let rules = with_same.as_ref().unwrap_or(&definition).rules();
        assert_each_method_is_optimal(whole(rules), 6);
    }

    #[test]
    fn every_method_finds_the_optimum_from_a_chase_s_classes(
        definition in prop_oneof![
            plain::puzzles(equal_dials(&[2], 2..=7), 6..=13, 1),
            plain::puzzles(equal_dials(&[3, 4, 6, 12], 1..=4), 2..=7, 1),
        ],
    ) {
        let rules = definition.rules();
        let order = ChaseOrder::in_sequence(0..rules.turns.len(), &rules.turns, rules.positions.len()).unwrap();
        assert_each_method_is_optimal(chased(rules, order), 4);
    }

    #[test]
    fn a_chase_in_any_sequence_gives_the_same_answer_and_ties_or_a_proof(rules in rules(), random in prop::collection::vec(0..36u16, 11), is_eager: bool) {
        let rules = Arc::new(rules);
        let dials = rules.positions.len();
        let modulus = rules.positions[0];
        let mut sequence = Vec::from_iter(0..rules.turns.len());
        sequence.sort_by_key(|&move_index| random[move_index] / 2);
        let mut sequence = sequence.into_iter();
        let order = if is_eager { ChaseOrder::eager(&mut sequence, &rules.turns, dials) } else { ChaseOrder::in_sequence(sequence, &rules.turns, dials) };
        let chase = chased(&rules, order.unwrap());
        let whole = whole(&rules);
        prop_assume!(whole.classes().unwrap().null_space.size() < 20_000);
        prop_assert_eq!(saturating_product(chase.system.strides()), saturating_product(whole.system.strides()));

        let mut scrambled = State::zeros(dials);
        rules.play(&mut scrambled.0, &Vec::from_iter(random[..rules.turns.len()].iter().map(|&count| count.into())));
        for state in [scrambled, random[..dials].iter().map(|value| value % modulus).collect()] {
            let known = whole.solve(state.clone(), &mut WorkBudget(u64::MAX)).ok().unwrap();
            prop_assert_eq!(chase.system.witness(&state).is_none(), known.is_some());
            prop_assert_eq!(chase.solve(state.clone(), &mut WorkBudget(u64::MAX)).ok(), Some(known));
            let Some(Witness { weights, modulus: divisor }) = chase.system.witness(&state) else { continue };
            let sum = |values: &[u16]| weights.iter().zip(values).map(|(weight, &value)| weight * u32::from(value)).sum::<u32>() % divisor;
            prop_assert!(sum(&state) != 0 && rules.matrix().iter().all(|turns| sum(turns) == 0) && u32::from(modulus) % divisor == 0);
        }
    }
}
