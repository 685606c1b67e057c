//! The chase is forced on small puzzles, and compared with their whole group and with plain enumeration.

use proptest::prelude::*;

use super::*;
use crate::dials::Goal;
use crate::dials::definition::metric::{Charge, Metric};
use crate::dials::definition::rules::Ends;
use crate::dials::definition::turns::Turns;
use crate::dials::direct::Direct;
use crate::dials::echelon::saturating_product;
use crate::dials::plain::{self, equal_dials, seeded};

fn rules() -> impl Strategy<Value = Rules> {
    let moves = prop::collection::vec(prop::collection::vec(prop::bool::weighted(0.3), 9), 1..=11);
    (prop::sample::select(&[2, 2, 2, 3, 4, 6, 9, 127, 130][..]), 3..=9usize, moves, any::<[bool; 2]>())
        .prop_map(|(positions, dials, moves, [is_reversible, is_flat])| Rules {
            positions: vec![positions; dials],
            turns: Turns::of_matrix(moves.iter().map(|turns| turns[..dials].iter().map(|&turn| turn.into()))),
            metric: Metric { charge: if is_flat { Charge::PerRun } else { Charge::PerPlay }, is_reversible },
            ends: Ends::Wrap,
            goal: Goal::State(State::zeros(dials)),
        })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_method_finds_the_optimum_from_a_chase_s_classes(
        definition in prop_oneof![
            plain::puzzles(equal_dials(&[2], 2..=7), 6..=13, 1),
            plain::puzzles(equal_dials(&[3, 4, 6, 12], 1..=4), 2..=7, 1),
        ],
    ) {
        let rules = definition.rules();
        let course = Course::in_sequence(0..rules.turns.len(), &rules.turns, rules.positions.len()).unwrap();
        let mut chase = Chase::new(rules, &course.into());
        let optima = plain::spread(plain::optima(rules), 4);
        for (name, direct) in chase.quiet().unwrap().direct.with_each_method() {
            chase.quiet.get_mut().unwrap().as_mut().unwrap().direct = direct;
            for (state, known) in &optima {
                let found = chase.solve(state[..].into(), &mut Allowance(u64::MAX)).ok().flatten();
                prop_assert_eq!(found.as_ref(), Some(known), "{} on {:?}", name, state);
            }
        }
    }

    #[test]
    fn a_chase_in_any_sequence_gives_the_same_answer_and_ties_or_a_proof(rules in rules(), random in prop::collection::vec(0..36u16, 11), is_eager: bool) {
        let rules = Arc::new(rules);
        let dials = rules.positions.len();
        let modulus = rules.positions[0];
        let mut sequence = Vec::from_iter(0..rules.turns.len());
        sequence.sort_by_key(|&of_move| random[of_move] / 2);
        let mut sequence = sequence.into_iter();
        let course = if is_eager { Course::eager(&mut sequence, &rules.turns, dials) } else { Course::in_sequence(sequence, &rules.turns, dials) };
        let chase = Chase::new(&rules, &course.unwrap().into());
        let direct = Direct::new(&rules, &Group::of(&rules).into());
        prop_assume!(direct.group.solutions() < 20_000);
        prop_assert_eq!(saturating_product(chase.strides()), saturating_product(direct.group.strides()));

        let mut scrambled = State::zeros(dials);
        rules.play(&mut scrambled.0, &Vec::from_iter(random[..rules.turns.len()].iter().map(|&count| count.into())));
        for state in [scrambled, random[..dials].iter().map(|value| value % modulus).collect()] {
            let known = direct.solve(&state, &mut Allowance(u64::MAX)).ok().unwrap();
            prop_assert_eq!(chase.witness(&state).is_none(), known.is_some());
            prop_assert_eq!(chase.solve(state.clone(), &mut Allowance(u64::MAX)).ok(), Some(known));
            let Some(Witness { weights, modulus: divisor }) = chase.witness(&state) else { continue };
            let sum = |values: &[u16]| weights.iter().zip(values).map(|(weight, &value)| weight * u32::from(value)).sum::<u32>() % divisor;
            prop_assert!(sum(&state) != 0 && rules.matrix().iter().all(|turns| sum(turns) == 0) && u32::from(modulus) % divisor == 0);
        }
    }

    #[test]
    fn words_are_multiplied_alike_on_every_instruction_set(modulus in 2..=10_000u16, times in 0..=10_000u32, values in prop::collection::vec(any::<[u16; 2]>(), 70)) {
        use crate::dials::packing::Packing;
        let [from, taken] = [0, 1].map(|side| Vec::from_iter(values.iter().map(|pair| pair[side] % modulus)));
        let plainly = |(&from, &taken): (&u16, &u16)| (i64::from(from) - i64::from(taken) * i64::from(times)).rem_euclid(modulus.into()) as u16;
        for level in crate::levels() {
            let mut target = from.clone();
            Words { modulus, level }.subtract(&mut target, &taken, times, 0);
            prop_assert_eq!(target, Vec::from_iter(from.iter().zip(&taken).map(plainly)));
        }
    }
}
