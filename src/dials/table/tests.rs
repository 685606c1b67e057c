//! Tests each way of building and laying out a table. Size chooses the way, so each is forced on small
//! puzzles.

use std::io::Cursor;

use fearless_simd::Level;
use proptest::prelude::*;

use super::Table;
use super::build_plan::{BuildPlan, Method};
use super::distances::LONGEST_FROM_LOW_BITS;
use super::generate::generate;
use super::lengths::Lengths;
use super::verify::verify;
use crate::dials::plain::{self, equal_dials, mixed_dials, seeded};
use crate::dials::rules::Definition;
use crate::dials::solve::linear::group::Group;
use crate::dials::solver::model::Model;
use crate::progress::Meter;
use crate::store::Reader;

fn bytes_of(build_plan: &BuildPlan, definition: &Definition, level: Level) -> Vec<u8> {
    let mut bytes = Vec::new();
    generate(build_plan, definition, level, Cursor::new(&mut bytes), &mut Meter::unwatched()).unwrap();
    bytes
}

fn verified(bytes: Vec<u8>) -> Table {
    let table = Table::new(Reader::new(bytes).unwrap()).unwrap();
    verify(&table, &mut Meter::unwatched()).unwrap();
    table
}

/// The three boards are chosen so that rows rotate within words, by whole words and across words.
#[test]
fn every_instruction_set_writes_the_same_sound_table() {
    for (grid, positions) in [([3, 7], 2), ([2, 7], 3), ([3, 3], 6)] {
        let text =
            format!("name = 'own'\ngrid = {grid:?}\npositions = {positions}\npress = ['.#.', '###', '.#.']");
        let definition = Definition::from_toml(&text, "own.toml").unwrap();
        let build_plan = BuildPlan::of(&definition).unwrap();
        let mut tables = crate::levels().into_iter().map(|level| bytes_of(&build_plan, &definition, level));
        let first = tables.next().unwrap();
        assert!(tables.all(|bytes| bytes == first));
        verified(first);
    }
}

/// A build plan for each method: whole answers, low bits (if answers are short enough) and whole distances.
fn each_build_plan(definition: &Definition) -> [BuildPlan; 3] {
    let rules = definition.rules();
    let group = Group::of(rules);
    [(u64::MAX, 0), (0, LONGEST_FROM_LOW_BITS), (0, 0)]
        .map(|(answers, longest)| BuildPlan::with_bounds(rules, &group, answers, longest).unwrap())
}

/// Every state's length as a survey gets it: from the table, and for low bits also without the table.
fn surveys(build_plan: &BuildPlan, table: &Table) -> Vec<Vec<u32>> {
    let meter = &mut Meter::unwatched();
    let mut surveys = vec![Lengths::of_table(table, u32::MAX, meter).unwrap()];
    if let BuildPlan { method: Method::LowBits(_), graph, plays, longest, .. } = build_plan {
        surveys.push(Lengths::by_search(graph, plays, *longest, meter).unwrap());
    }
    let listed = |lengths: Lengths| {
        let mut list = vec![0; build_plan.states() as usize];
        lengths.read(0, &mut list);
        list
    };
    surveys.into_iter().map(listed).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_kind_of_table_gives_the_optimum_of_every_state(
        definition in prop_oneof![
            plain::puzzles(mixed_dials(&[2, 3, 4, 6, 8, 9, 12], 1..=4), 1..=7, 11),
            plain::puzzles(equal_dials(&[2, 3, 4], 3..=11), 3..=13, 3),
            plain::puzzles(mixed_dials(&[2, 7, 600], 1..=2), 1..=3, 12),
        ],
    ) {
        let optima = plain::optima(definition.rules());
        let model = Model::new(definition.clone());
        for (kind, build_plan) in each_build_plan(&definition).iter().enumerate() {
            let table = verified(bytes_of(build_plan, &definition, Level::new()));
            let surveys = surveys(build_plan, &table);
            prop_assert_eq!(build_plan.states(), optima.len() as u64);
            for (state, known) in &optima {
                let found = model.look_up(&table, &state[..].into()).unwrap().unwrap();
                prop_assert_eq!(&found.counts, &known.counts, "kind {} on {:?}", kind, state);
                let entry = build_plan.graph.locate(&table.contents.group, state).unwrap() as usize;
                prop_assert!(surveys.iter().all(|lengths| u64::from(lengths[entry]) == known.length));
            }
        }
    }
}
