//! Each method of search, the chase and peeling are forced on small puzzles and compared with plain enumeration.

use proptest::prelude::*;

use super::*;
use crate::dials::plain::{self, equal_dials, mixed_dials, seeded};
use crate::dials::rules::{Charge, Ends, Goal, Metric, Turns};
use crate::dials::solve::linear::chase::order::ChaseOrder;
use crate::dials::solve::linear::group::Group;
use crate::dials::solve::linear::modular::saturating_product;
use crate::dials::solve::linear::sparse::Sparse;
use crate::dials::solve::linear::witness::Witness;
use crate::dials::solve::search::tests::{ample_budget, budget_of};

fn whole(rules: &Arc<Rules>) -> Decoder {
    Decoder::new(rules, System::whole(rules, &Group::of(rules).into()))
}

fn chased(rules: &Arc<Rules>, order: ChaseOrder) -> Decoder {
    Decoder::new(rules, System::Sparse(Sparse::chased(rules, order).into()))
}

fn peeled(rules: &Arc<Rules>) -> Decoder {
    Decoder::new(rules, System::Sparse(Sparse::peeled(rules).unwrap().into()))
}

fn solved(decoder: &Decoder, state: &[u16]) -> Option<Found> {
    decoder.solve(state.into(), 1 << 60, &mut ample_budget())
}

/// Checks each search method against plain enumeration, on a sample of `states` states. With too little work
/// for a proof, the answer and its bound must still be true.
fn assert_each_method_is_optimal(mut decoder: Decoder, states: usize) {
    let optima = plain::spread(plain::optima(&decoder.rules), states);
    for ((state, known), work) in optima.iter().zip([0, 30, 300, 3000].into_iter().cycle()) {
        let found =
            decoder.solve(state[..].into(), work, &mut budget_of(work + (1 << 16) * (work % 100))).unwrap();
        let mut after = state.clone();
        decoder.rules.play(&mut after, &found.best().counts);
        assert!(decoder.rules.goal.is_met_by(&after) && decoder.rules.fewest_moves(state) <= known.length);
        match found {
            Found::Proved(optimum) => assert_eq!(optimum, *known),
            Found::Unproved(Bracket { best, lower_bound }) => {
                assert!((lower_bound..=best.length).contains(&known.length))
            }
        }
    }
    for method in 0..5 {
        let classes = decoder.classes().unwrap();
        let mut searches = decoder.plan_searches(classes);
        for PartSearch { part, max_cost, search } in &mut searches.parts {
            let Part { classes: own, null_space } = &classes.parts[*part];
            let hints = Hints {
                wiring: &Wiring::new(&decoder.rules),
                moves: selected(&classes.first_moves, own),
                hard_parts: 1,
            };
            let mut methods = CosetSearch::with_each_method(null_space, *max_cost, &hints);
            *search = methods.swap_remove(method % methods.len()).1;
        }
        decoder.searches = searches.into();
        for (state, known) in &optima {
            assert_eq!(
                solved(&decoder, state),
                Some(Found::Proved(known.clone())),
                "method {method} on {state:?}"
            );
        }
    }
}

fn rules() -> impl Strategy<Value = Rules> {
    let amount = prop_oneof![14 => Just(0), 5 => Just(1), 1 => 2..7];
    let moves = prop::collection::vec(prop::collection::vec(amount, 9), 1..=11);
    (prop::sample::select(&[2, 2, 2, 3, 4, 6, 9, 127, 130][..]), 3..=9usize, moves, any::<[bool; 2]>())
        .prop_map(|(positions, dials, moves, [is_reversible, is_any_amount])| Rules {
            positions: vec![positions; dials],
            turns: Turns::of_matrix(
                moves.iter().map(|turns| turns[..dials].iter().map(|turn| turn % i32::from(positions))),
            ),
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
            plain::puzzles(equal_dials(&[3, 4, 6, 12], 1..=4), 2..=7, 5),
        ],
    ) {
        let rules = definition.rules();
        assert_each_method_is_optimal(chased(rules, ChaseOrder::in_sequence(0..rules.turns.len(), rules).unwrap()), 4);
        assert_each_method_is_optimal(peeled(rules), 4);
    }

    #[test]
    fn peeling_or_a_chase_in_any_sequence_gives_the_same_answer_and_ties_or_a_proof(rules in rules(), random in prop::collection::vec(0..36u16, 11), way in 0..3) {
        let rules = Arc::new(rules);
        let dials = rules.positions.len();
        let modulus = rules.positions[0];
        let mut sequence = Vec::from_iter(0..rules.turns.len());
        sequence.sort_by_key(|&move_index| random[move_index] / 2);
        let chase = match way {
            0 => chased(&rules, ChaseOrder::in_sequence(sequence.into_iter(), &rules).unwrap()),
            1 => chased(&rules, ChaseOrder::choose(&rules, None).unwrap()),
            _ => peeled(&rules),
        };
        let whole = whole(&rules);
        prop_assume!(saturating_product(whole.system.solutions()) < 20_000);
        prop_assert_eq!(saturating_product(chase.system.solutions()), saturating_product(whole.system.solutions()));
        prop_assert_eq!(saturating_product(chase.system.strides()), saturating_product(whole.system.strides()));

        let mut scrambled = State::zeros(dials);
        rules.play(&mut scrambled.0, &Vec::from_iter(random[..rules.turns.len()].iter().map(|&count| count.into())));
        for state in [scrambled, random[..dials].iter().map(|value| value % modulus).collect()] {
            let known = solved(&whole, &state);
            prop_assert_eq!(chase.system.witness(&state).is_none(), known.is_some());
            prop_assert_eq!(solved(&chase, &state), known);
            let Some(Witness { weights, modulus: divisor }) = chase.system.witness(&state) else { continue };
            let sum = |values: &[u16]| weights.iter().zip(values).map(|(weight, &value)| weight * u32::from(value)).sum::<u32>() % divisor;
            prop_assert!(sum(&state) != 0 && rules.matrix().iter().all(|turns| sum(turns) == 0) && u32::from(modulus) % divisor == 0);
        }
    }
}
