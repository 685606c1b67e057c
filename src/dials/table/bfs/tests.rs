//! Tests the queue search against a textbook breadth-first search, which shares only the rules with it.

use std::collections::{HashMap, VecDeque};

use proptest::prelude::*;

use super::queue::{Layers, Search, Visitor};
use crate::dials::notation::definition::changes::Changes;
use crate::dials::plain::seeded;
use crate::dials::rules::{Definition, Play, Rules, State};
use crate::dials::solve::linear::group::Group;
use crate::dials::table::build_plan::BuildPlan;
use crate::progress::Meter;

fn after(rules: &Rules, state: &State, play: Play) -> Option<State> {
    let mut state = state.clone();
    rules.step(&mut state.0, play).is_ok().then_some(state)
}

fn textbook_distances(rules: &Rules) -> HashMap<State, u32> {
    let mut queue = VecDeque::from_iter(rules.goal.states(&rules.positions));
    let mut distances: HashMap<State, u32> = queue.iter().map(|goal| (goal.clone(), 0)).collect();
    while let Some(state) = queue.pop_front() {
        for play in rules.plays() {
            let Some(before) = after(rules, &state, Play { times: -play.times, ..play }) else { continue };
            if !distances.contains_key(&before) {
                distances.insert(before.clone(), distances[&state] + 1);
                queue.push_back(before);
            }
        }
    }
    distances
}

struct Log {
    /// Each state's first play, in the order found; `None` for a goal.
    first_plays: Vec<Option<Play>>,
    /// By state: its place and its distance.
    found: Vec<Option<(usize, u32)>>,
}

impl Visitor for Log {
    fn joined(&mut self, play: Play, nearer: &[u32]) {
        self.first_plays.extend(nearer.iter().map(|_| Some(play)));
    }

    fn left(&mut self, layers: Layers) {
        layers.scatter(&mut self.found, |place, distance| Some((place, distance)));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_queue_finds_the_textbook_s_distances_and_the_first_play_that_leads_nearer(
        positions in prop::collection::vec(prop::sample::select(&[2, 3, 4, 6, 8u64][..]), 4),
        turns in prop::collection::vec(prop::collection::vec(-2..3i64, 4), 1..6),
        reversible: bool,
        (stops, any_amount) in prop::sample::select(&[(false, false), (true, false), (false, true)][..]),
    ) {
        let changes = Changes { positions: Some(positions), reversible, stops, any_amount, ..Changes::default() };
        let definition = Definition::from_moves(turns, &changes).unwrap();
        let rules = definition.rules();
        let group = Group::of(rules);
        let graph = BuildPlan::of(&definition).unwrap().graph;
        let goals = graph.goals(rules);
        let mut log = Log { first_plays: vec![None; goals.len()], found: vec![None; graph.space.states() as usize] };
        let search = Search::new(&graph, &Vec::from_iter(rules.plays()), &goals).unwrap();
        let longest = search.run(&mut log, &mut Meter::unwatched()).unwrap();

        let distances = textbook_distances(rules);
        prop_assert_eq!(Some(&longest), distances.values().max());
        prop_assert_eq!(log.found.iter().flatten().count(), distances.len());
        for (state, &distance) in &distances {
            let is_nearer = |next: State| distances.get(&next).is_some_and(|next| next + 1 == distance);
            let first_play = rules.plays().find(|&play| after(rules, state, play).is_some_and(is_nearer));
            let (place, found) = log.found[graph.locate(&group, state).unwrap() as usize].unwrap();
            prop_assert_eq!((found, log.first_plays[place]), (distance, first_play));
        }
    }
}
