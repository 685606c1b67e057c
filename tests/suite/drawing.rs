//! Even draws from whole pools, and counts that no table holds.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigUint;
use puztab::dials::{Changes, Definition, Description, Origin, Solver, State, StateText};
use puztab::{Draw, Pool, Tables, hourglass};
use serde_json::json;

use crate::support::Sandbox;
use crate::support::by_length;
use crate::support::dial_rules::histogram;

fn custom(moves: &str, change: impl FnOnce(&mut Changes)) -> Definition {
    let mut changes = Changes::default();
    change(&mut changes);
    Description::new(Origin::Typed { moves: moves.into(), dials: None }, changes).load().unwrap()
}

fn all_states(definition: &Definition) -> Vec<Vec<u16>> {
    definition.positions().iter().fold(vec![Vec::new()], |states, &positions| {
        states.iter().flat_map(|state| (0..positions).map(move |at| [&state[..], &[at]].concat())).collect()
    })
}

/// By Pearson's test, at five deviations.
fn assert_even<T: Ord + std::fmt::Debug>(all: &BTreeSet<T>, mut draw: impl FnMut(u64) -> T) {
    const EACH: usize = 30;
    let mut counts = BTreeMap::new();
    (0..(EACH * all.len()) as u64).for_each(|seed| *counts.entry(draw(seed)).or_insert(0.0) += 1.0);
    assert!(counts.keys().eq(all), "{counts:?}");
    let spread: f64 = counts.values().map(|count| (count - EACH as f64).powi(2) / EACH as f64).sum();
    assert!(spread < all.len() as f64 + 5.0 * (2.0 * all.len() as f64).sqrt(), "{counts:?}");
}

#[test]
fn a_pool_of_states_is_drawn_evenly_and_to_its_end() {
    let puzzles = [
        custom("2,0,2 0,1,1 2,1,3", |changes| changes.positions = Some(vec![4])),
        custom("1,2,0", |changes| (changes.positions, changes.goal) = (Some(vec![4]), Some("same".into()))),
        custom("1,1,0 0,1,-1", |changes| {
            (changes.positions, changes.goal) = (Some(vec![4]), Some("2".into()));
            (changes.stops, changes.reversible) = (true, true);
        }),
    ];
    for definition in puzzles {
        let mut solver = Solver::new(&Tables::none(), definition.clone());
        let length = |state: Vec<u16>| (solver.solve(&state[..].into()).unwrap().length(), state);
        let lengths: Vec<_> = all_states(&definition).into_iter().map(length).collect();
        for pool in [Pool::Solvable, Pool::Impossible] {
            let of_pool = lengths.iter().filter(|(length, _)| length.is_some() == (pool == Pool::Solvable));
            let all =
                BTreeSet::from_iter(of_pool.map(|(length, state)| (length.unwrap_or(0), state.clone())));
            let mut draw = |count, seed| {
                let picked = solver.draw(&Draw::from_pool(pool, count, seed)).unwrap();
                Vec::from_iter(picked.into_iter().map(|picked| (picked.length, picked.puzzle.to_vec())))
            };
            let mut dry = draw(100, 0);
            dry.sort();
            assert!(dry.iter().eq(&all), "{pool:?} of {definition:?}");
            assert_even(&all, |seed| draw(1, seed).remove(0));
        }
    }
}

#[test]
fn a_pool_of_riddles_is_drawn_evenly_and_to_its_end() {
    let mut solver = hourglass::Solver::new(&Tables::none());
    let cube = (0..125).map(|number| [number / 25 + 1, number / 5 % 5 + 1, number % 5 + 1]);
    let setup = |[a, b, target]: [u64; 3]| {
        let answer = solver.solve(&hourglass::Puzzle::new(&[a, b], target).unwrap(), &Default::default());
        ([a, b, target], answer.unwrap().plans().first().map(|plan| plan.cost().setup))
    };
    let setups: Vec<_> = cube.map(setup).collect();
    for (pool, no_setup) in [(Pool::Solvable, false), (Pool::Solvable, true), (Pool::Impossible, false)] {
        let fits = |setup: Option<u128>| {
            if no_setup { setup == Some(0) } else { setup.is_some() == (pool == Pool::Solvable) }
        };
        let all = BTreeSet::from_iter(
            setups.iter().filter(|(_, setup)| fits(*setup)).map(|(riddle, _)| riddle.to_vec()),
        );
        let mut draw = |count, seed| {
            let mut draw = Draw::from_pool(pool, count, seed);
            draw.no_setup = no_setup;
            let picked = solver.draw(5, &draw).unwrap().into_iter().map(|picked| picked.puzzle);
            Vec::from_iter(picked.map(|riddle| [riddle.glasses().minutes(), &[riddle.target()]].concat()))
        };
        let mut dry = draw(200, 0);
        dry.sort();
        assert!(dry.iter().eq(&all), "{pool:?}");
        assert_even(&all, |seed| draw(1, seed).remove(0));
    }
}

#[test]
fn riddles_of_a_length_may_be_asked_to_need_no_setup() {
    let sandbox = Sandbox::new();
    let riddles = sandbox.run("puzq pick hourglass --max 14 --length 6 --count 9999 --no-setup").exits(1);
    let plans = sandbox.feed("puzq hourglass --batch - --format csv", &riddles).exits(0);
    assert!(riddles.lines().count() > 50 && plans.lines().skip(1).all(|row| row.contains(",solved,6,0,")));
}

#[test]
fn a_seed_keeps_its_even_draws() {
    let sandbox = Sandbox::new();
    for (query, pick) in [
        ("lights-out --grid 2x3 --seed 1", "1 1 0 0 0 1"),
        ("lights-out --grid 2x3 --impossible --seed 1", "0 0 0 1 1 0"),
        ("hourglass --impossible --seed 1", "42 24 51"),
        ("rubiks-clock --wca --seed 1", "UR1+ DR2- DL5+ UL5+ U4+ R2+ D3+ L4+ ALL5- y2 U0+ R4+ D3- L4+ ALL0+"),
    ] {
        assert_eq!(sandbox.run(&format!("puzq pick {query}")).exits(0).trim_end(), pick);
    }
}

#[test]
fn pools_that_run_short_and_flags_that_clash_are_told() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("puzq pick clocks --impossible").says(1, &["0 impossible puzzles"]), "");
    let drawn = sandbox.run("puzq pick lights-out --impossible --json").json(0);
    assert!(drawn["status"] == "impossible" && drawn.get("length").is_none());
    for flags in [
        "clocks --impossible --length 2",
        "clocks --impossible --unique",
        "clocks --no-setup",
        "clocks --wca",
        "hourglass --wca",
    ] {
        sandbox.run(&format!("puzq pick {flags}")).exits(2);
    }
}

#[test]
fn a_scramble_leaves_its_state_and_a_long_one_is_found() {
    let clock = Definition::built_in("rubiks-clock").unwrap();
    let mut solver = Solver::new(&Tables::none(), clock.clone());
    let state = &solver.draw(&Draw::new(11..=11, 1, 1)).unwrap()[0].puzzle;
    assert_eq!(solver.solve(state).unwrap().length(), Some(11));
    let singles = (0..14 * 12)
        .map(|at| State::from_iter((0..14).map(|dial| if dial == at / 12 { at % 12 } else { 0 })));
    for state in singles.chain([state.clone()]) {
        let scramble = clock.scramble(&state).unwrap();
        let pins = scramble.split(' ').map(|word| word.trim_end_matches(|c| "+-0123456".contains(c)));
        assert!(
            pins.eq("UR DR DL UL U R D L ALL y U R D L ALL".split(' '))
                && !scramble.contains("0-")
                && !scramble.contains("6-")
        );
        assert_eq!(StateText::new(&clock, None).unwrap().read_typed_alone(&scramble).unwrap().state, state);
    }
}

#[test]
fn exact_counts_are_those_of_a_tables_parts_multiplied() {
    for (reversible, any_amount) in [(false, false), (true, false), (false, true), (true, true)] {
        let copies = |copies: usize| {
            let part = [[1, 2, 0], [0, 1, 3], [0, 0, 2]];
            let turns =
                (0..3 * copies).map(|move_index| {
                    Vec::from_iter((0..3 * copies).map(|dial| {
                        if dial / 3 == move_index / 3 { part[move_index % 3][dial % 3] } else { 0 }
                    }))
                });
            let mut changes = Changes::default();
            (changes.positions, changes.reversible, changes.any_amount) =
                (Some(vec![6]), reversible, any_amount);
            let description = Description::new(Origin::Turns(turns.collect()), changes);
            Solver::new(&Tables::none(), description.load().unwrap())
        };
        let part = by_length(&copies(1).distribution().unwrap());
        let mut wanted = vec![BigUint::from(1u8)];
        for _ in 0..25 {
            let shorter = std::mem::take(&mut wanted);
            wanted.resize(shorter.len() + part.len() - 1, BigUint::ZERO);
            for (length, count) in shorter.iter().enumerate() {
                (length..).zip(&part).for_each(|(sum, &more)| wanted[sum] += count * more);
            }
        }
        let mut solver = copies(25);
        let found = solver.distribution().unwrap();
        assert!(found.counts().eq(wanted.iter().map(BigUint::to_string)));
        assert_eq!(
            BTreeSet::from_iter(found.hardest.iter().map(|state| state.to_vec())).len().to_string(),
            wanted.last().unwrap().min(&10u8.into()).to_string()
        );
        for state in &found.hardest {
            assert_eq!(solver.solve(state).unwrap().length(), Some(wanted.len() as u64 - 1));
        }
    }
}

#[test]
fn huge_counts_are_whole_numbers_in_every_format() {
    let sandbox = Sandbox::new();
    let half_of_a_hundred = "100891344545564193334812497256";
    for format in ["text", "csv", "json"] {
        let output = sandbox.run(&format!("puzq stats lights-out --grid 10x10 --format {format}")).exits(0);
        assert!(output.contains(&format!(",{half_of_a_hundred}")) || format == "text", "{output}");
    }
    let chart = sandbox.run("puzq stats lights-out --grid 31x31").exits(0);
    assert!(chart.lines().filter(|line| line.contains(['█', '▏'])).all(|line| line.chars().count() <= 80));
    sandbox.run("puzq stats lights-out --grid 31x31 --positions 9001").says(4, &["--sample"]);
}

#[test]
fn a_sample_is_what_pick_draws() {
    let sandbox = Sandbox::new();
    for puzzle in ["lights-out-2000", "hourglass"] {
        let picks = sandbox.run(&format!("puzq pick {puzzle} --count 200 --seed 3 --json")).exits(0);
        let length =
            |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["length"].as_u64().unwrap();
        let stats = sandbox.run(&format!("puzq stats {puzzle} --sample 200 --seed 3 --json")).json(0);
        assert_eq!(
            [&stats["sample"], &stats["histogram"]],
            [&json!(200), &json!(histogram(picks.lines().map(length)))]
        );
    }
    sandbox.run("puzq stats rubiks-clock").says(4, &["--sample"]);
    assert!(sandbox.run("puzq stats clocks --sample 5").exits(0).contains("sample of 5"));
}
