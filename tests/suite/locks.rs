//! Dials with stops: the ties by runs, runs that cost 1, and counters.

use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;
use puztab::dials::{Changes, Definition, Goal, Play, Solver};
use puztab::{ErrorKind, Tables};

use crate::dials::{both_solvers, puzzles};
use crate::support::dial_rules::Plain;
use crate::support::{Sandbox, seeded, with_goal};

const GOTHIC: &str = "dials custom 521711 --moves 1,-1,0,0,0,0_1,1,0,0,0,1_0,1,1,0,0,0_-1,1,0,1,0,1_1,1,0,1,1,0_0,0,-1,0,0,1 \
                      --symbols 1234567 --goal 4 --stops --reversible";

fn with_stops(plain: &Plain, goal: Goal, any_amount: bool) -> Definition {
    let mut changes = Changes::default();
    changes.stops = true;
    changes.any_amount = any_amount;
    with_goal(plain.definition().changed(&changes).unwrap(), goal)
}

/// A move, and whether it is played backwards.
type Single = (usize, bool);

fn spelled(runs: &[Play]) -> Vec<Single> {
    runs.iter()
        .flat_map(|run| vec![(run.move_index, run.times < 0); run.times.unsigned_abs() as usize])
        .collect()
}

/// The answer that is least by its `rank` and then in dictionary order, by Dijkstra's search on whole
/// answers. `rank` is given the numbers of moves and of runs.
fn best_by(
    plain: &Plain,
    start: &[u16],
    goal: &Goal,
    rank: fn(usize, usize) -> [usize; 2],
) -> Option<Vec<Single>> {
    let mut waiting = BTreeSet::from([([0, 0], Vec::<Single>::new(), start.to_vec())]);
    let mut settled = HashSet::new();
    while let Some((_, answer, state)) = waiting.pop_first() {
        if *goal == Goal::State(state[..].into())
            || (*goal == Goal::Same && state.iter().all(|&at| at == state[0]))
        {
            return Some(answer);
        }
        if !settled.insert((state.clone(), answer.last().copied())) {
            continue;
        }
        for single in (0..plain.moves.len())
            .flat_map(|move_index| [(move_index, false), (move_index, plain.reversible)])
        {
            if let Some(next) = plain.step(&state, single.0, if single.1 { -1 } else { 1 }) {
                let longer = [&answer[..], &[single]].concat();
                waiting.insert((rank(longer.len(), longer.chunk_by(Single::eq).count()), longer, next));
            }
        }
    }
    None
}

/// Of all counts that reach the goal: the fewest runs, then the fewest plays, then dictionary order.
fn first_runs_of_counters(plain: &Plain, start: &[u16], goal: &Goal) -> Vec<Play> {
    let mut ends = vec![(Vec::new(), start.to_vec())];
    for move_index in
        (0..plain.moves.len()).filter(|&move_index| plain.moves[move_index].iter().any(|&turn| turn != 0))
    {
        for (runs, state) in ends.clone() {
            let further = std::iter::successors(Some(state), |state| plain.step(state, move_index, 1));
            ends.extend(
                (0..)
                    .zip(further)
                    .skip(1)
                    .map(|(times, end)| ([&runs[..], &[(move_index, times)]].concat(), end)),
            );
        }
    }
    ends.retain(|(_, end)| {
        *goal == Goal::State(end[..].into()) || (*goal == Goal::Same && end.iter().all(|&at| at == end[0]))
    });
    let rank =
        |runs: &Vec<(usize, i32)>| (runs.len(), runs.iter().map(|run| run.1).sum::<i32>(), runs.clone());
    let best = ends.into_iter().map(|(runs, _)| runs).min_by_key(rank).unwrap();
    best.into_iter().map(|(move_index, times)| Play { move_index, times }).collect()
}

fn assert_best(plain: &Plain, goal: &Goal) {
    let turns = |dial: usize| plain.moves.iter().map(move |turns| turns[dial]);
    let are_counters = !plain.reversible
        && (0..plain.positions.len())
            .all(|dial| turns(dial).all(|turn| turn >= 0) || turns(dial).all(|turn| turn <= 0));
    let sandbox = Sandbox::new();
    let [mut table, _] = both_solvers(&with_stops(plain, goal.clone(), false), &sandbox);
    // The table of the same dials is there, and must not be taken for its own.
    let mut by_runs = Solver::new(&sandbox.tables(), with_stops(plain, goal.clone(), true));
    for state in plain.states().iter().step_by(3) {
        let moves_first = best_by(
            plain,
            state,
            goal,
            if are_counters { |moves, _| [moves, 0] } else { |moves, runs| [moves, runs] },
        );
        let mut fresh = Solver::new(&Tables::none(), table.definition().clone());
        for solver in [&mut table, &mut fresh] {
            let answer = solver.solve(&state[..].into()).unwrap();
            assert_eq!(answer.length().map(|_| spelled(&answer.plays())), moves_first, "{state:?}");
        }

        let runs_first = best_by(plain, state, goal, |moves, runs| [runs, moves]);
        let answer = by_runs.solve(&state[..].into()).unwrap();
        let cost = answer.length().map(|runs| [runs as usize, spelled(&answer.plays()).len()]);
        assert_eq!(cost, runs_first.map(|best| [best.chunk_by(Single::eq).count(), best.len()]), "{state:?}");
        let end = spelled(&answer.plays()).iter().fold(state.clone(), |state, &(move_index, back)| {
            plain.step(&state, move_index, if back { -1 } else { 1 }).unwrap()
        });
        if are_counters && cost.is_some() {
            assert_eq!(answer.plays(), first_runs_of_counters(plain, state, goal), "{state:?}");
        }
        assert!(cost.is_none() || best_by(plain, &end, goal, |moves, _| [moves, 0]) == Some(Vec::new()));
    }
    assert_eq!(by_runs.take_fallback(), None);
}

fn with_small_turns(mut plain: Plain, change: fn(i32) -> i32) -> Plain {
    plain.moves.iter_mut().flatten().for_each(|turn| *turn = change(*turn));
    plain
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn locks_get_the_fewest_moves_and_then_runs_or_the_other_way_round(plain in puzzles(2..=3, 2..=4, &[4, 5, 6]), goal in any::<prop::sample::Index>()) {
        assert_best(&with_small_turns(plain.clone(), |turn| turn % 2), &Goal::State(goal.get(&plain.states())[..].into()));
    }

    #[test]
    fn so_do_those_whose_goal_is_all_the_same(plain in puzzles(2..=3, 2..=4, &[5])) {
        assert_best(&with_small_turns(plain, |turn| turn / 2), &Goal::Same);
    }

    #[test]
    fn counters_get_the_first_of_the_shortest_answers(plain in puzzles(2..=3, 1..=6, &[9]), same: bool) {
        let mut plain = Plain { reversible: false, ..with_small_turns(plain, |turn| turn.abs() % 3) };
        plain.moves.iter_mut().for_each(|turns| turns[0] *= -1);
        let goal = (0..plain.positions.len()).map(|dial| if dial == 0 { 1 } else { 8 }).collect();
        assert_best(&plain, &if same { Goal::Same } else { Goal::State(goal) });
    }

    /// Plays that each turn one dial in common are as few as that dial allows, so they are optimal.
    #[test]
    fn counters_of_the_promised_size_are_always_solved(
        dials in 1..=10usize,
        moves in prop::collection::vec(prop::collection::vec(0..=1, 10), 13),
        counts in prop::collection::vec(0..=23, 13),
    ) {
        let moves = moves.iter().map(|turns| [&[1], &turns[1..dials]].concat()).collect();
        let plain = Plain { positions: vec![300; dials], moves, reversible: false };
        let goal = plain.play(&vec![0; dials], &counts);
        let mut solver = Solver::new(&Tables::none(), with_stops(&plain, Goal::State(goal[..].into()), false));
        let answer = solver.solve(&vec![0; dials][..].into()).unwrap();
        prop_assert_eq!(answer.length(), Some(goal[0].into()));
        prop_assert_eq!(plain.play(&vec![0; dials], answer.counts().unwrap()), goal);
    }
}

#[test]
fn a_game_s_lock_is_written_and_graded_as_runs() {
    let sandbox = Sandbox::new();
    let answer = sandbox.run(&format!("puzq {GOTHIC} --runs --json")).json(0);
    assert_eq!([&answer["moves"], &answer["plays"]].map(|list| list.as_array().unwrap().len()), [88, 17]);
    let runs = sandbox.run(&format!("puzq {GOTHIC} --runs")).exits(0);
    assert_eq!(runs.split(' ').count(), 17);
    assert_eq!(sandbox.feed(&format!("puzq {GOTHIC} --check-file -"), &runs).exits(0), "optimal: 88 moves\n");
    assert_eq!(
        sandbox.feed(&format!("puzq {GOTHIC} --any-amount --check-file -"), &runs).exits(0),
        "optimal: 17 moves\n"
    );
    sandbox.run(&format!("puzq {GOTHIC} --runs --counts")).says(2, &["--runs", "--counts"]);
}

#[test]
fn any_puzzle_s_moves_may_be_graded_with_an_amount() {
    for (attempt, verdict) in [
        ("4*5_5*1_8_9", "suboptimal: 8"),
        ("45_89*1", "optimal"),
        ("4_5_8_9_1*0", "invalid"),
        ("4*-3_5_8_9", "invalid"),
    ] {
        assert!(
            Sandbox::new()
                .run(&format!("puzq clocks 330222212 --check {attempt}"))
                .stdout
                .starts_with(verdict),
            "{attempt}"
        );
    }
}

#[test]
fn stops_with_any_amount_have_no_table_or_survey_and_take_no_other_s() {
    let sandbox = Sandbox::new();
    let lock =
        "name = 'own'\ndials = 2\npositions = 3\nstops = true\nmove = [{ name = 'a', turns = [1, -1] }]";
    sandbox.write("lock.toml", lock);
    sandbox.write("runs.toml", format!("any_amount = true\n{lock}"));
    sandbox.run("puzgen build lock.toml").exits(0);
    for command in ["puzgen build runs.toml", "puzq stats runs.toml", "puzq pick runs.toml --length 1"] {
        sandbox.run(command).says(4, &["stops and any amount"]);
    }
    assert_eq!(sandbox.run("puzq explain runs.toml --json").json(0)["solvable"], "1");
    sandbox.run("puzgen remove runs.toml").says(0, &["no table"]);
    assert_eq!(sandbox.tables().files().unwrap().len(), 1);

    let wide = Plain { positions: vec![7; 12], moves: vec![vec![1; 12]], reversible: true };
    let mut solver = Solver::new(&Tables::none(), with_stops(&wide, Goal::Same, true));
    assert_eq!(solver.solve(&[0; 12].into()).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn counters_with_any_amount_break_ties_in_dictionary_order() {
    let query = "puzq dials custom 0000 --goal 1 --moves AB_CD_AC_BD --stops --any-amount";
    assert_eq!(Sandbox::new().run(query).exits(0), "1*1 2*1\n");
}
