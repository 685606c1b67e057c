//! Hourglass answers, against the step rules.

use num_integer::gcd;
use proptest::prelude::*;
use puztab::VerifyMode;
use puztab::hourglass::{Cost, Glasses, Options, Prefer, Puzzle, Run, Solver};
use puztab::{ErrorKind, Remedy, Report, Source, Status, Tables};

use crate::support::step_rules::{follow, fronts, replay};
use crate::support::{Sandbox, hourglass_table, seeded};

fn options(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

/// The costs of the answer's plans, as playing them shows.
#[track_caller]
fn played(solver: &mut Solver, glasses: &[u64], target: u64, options: &Options) -> Vec<Cost> {
    let answer = solver.solve(&Puzzle::new(glasses, target).unwrap(), options).unwrap();
    let costs: Vec<Cost> =
        answer.plans().iter().map(|plan| replay(glasses, target, &plan.to_string())).collect();
    assert!(answer.plans().iter().map(|plan| plan.cost()).eq(costs.iter().copied()));
    costs
}

fn on_the_spot() -> Solver {
    Solver::new(&Tables::none())
}

fn assert_literal_fronts(glasses: &[u64], max_target: u64) {
    let known = fronts(glasses, max_target);
    let mut solver = on_the_spot();
    for target in 1..=max_target {
        let front = played(&mut solver, glasses, target, &options(|options| options.all = true));
        assert_eq!(front, known.get(&target).cloned().unwrap_or_default(), "{glasses:?} {target}");
    }
}

#[test]
fn a_whole_small_cube_has_the_fronts_of_the_step_rules() {
    for a in 1..=20 {
        (1..=20).for_each(|b| assert_literal_fronts(&[a, b], 45));
    }
}

#[test]
fn every_plan_of_the_default_table_replays_and_is_the_one_found_on_the_spot() {
    let sandbox = Sandbox::new();
    sandbox.build(&hourglass_table(60, 60));
    let mut table = Solver::new(&sandbox.tables().table_only());
    let mut spot = on_the_spot();
    let all = options(|options| options.all = true);
    for (a, b, target) in
        (1..=60).flat_map(|a| (1..=60).flat_map(move |b| (1..=60).map(move |target| (a, b, target))))
    {
        let puzzle = Puzzle::new(&[a, b], target).unwrap();
        let stored = table.solve(&puzzle, &all).unwrap();
        let found = spot.solve(&puzzle, &all).unwrap();
        assert_eq!((stored.source(), found.source()), (Source::Table, Source::Search));
        assert_eq!(stored.plans(), found.plans(), "{puzzle:?}");
        assert_eq!(played(&mut table, &[a, b], target, &all).is_empty(), target % gcd(a, b) != 0);
    }
}

/// A new solver always sweeps, and one for lookups can only read what its parent holds in memory.
#[test]
fn a_sweep_and_a_section_in_memory_give_the_same_plans() {
    let all = options(|options| options.all = true);
    for glasses in [[1, 2], [7, 4], [13, 11], [20, 49], [59, 60]] {
        let puzzles = Vec::from_iter((1..=400).map(|target| Puzzle::new(&glasses, target).unwrap()));
        let mut parent = on_the_spot();
        puzzles.iter().cycle().take(2000).for_each(|puzzle| drop(parent.solve(puzzle, &all)));
        let mut memory = parent.for_lookups();
        for puzzle in &puzzles {
            assert_eq!(memory.solve(puzzle, &all).unwrap(), on_the_spot().solve(puzzle, &all).unwrap());
        }
    }
}

#[test]
fn tables_of_different_ranges_give_the_same_plans() {
    let [mut narrow, mut wide] = [(12, 100), (40, 700)].map(|(max, max_target)| {
        let sandbox = Sandbox::new();
        sandbox.build(&hourglass_table(max, max_target));
        (Solver::new(&sandbox.tables().table_only()), sandbox)
    });
    let all = options(|options| options.all = true);
    for puzzle in (1..=12).flat_map(|a| (1..=100).map(move |target| Puzzle::new(&[a, 11], target).unwrap())) {
        assert_eq!(narrow.0.solve(&puzzle, &all), wide.0.solve(&puzzle, &all));
    }
}

#[test]
fn options_choose_from_the_front() {
    let chosen = |glasses: [u64; 2], target, change: fn(&mut Options)| {
        let costs = played(&mut on_the_spot(), &glasses, target, &options(change));
        costs.iter().map(|cost| format!("{}/{}", cost.steps, cost.setup)).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(chosen([13, 11], 27, |_| {}), "18/0");
    assert_eq!(chosen([13, 11], 27, |o| o.all = true), "10/13 14/11 18/0");
    assert_eq!(chosen([26, 22], 54, |o| (o.all, o.depth) = (true, Some(17))), "10/26 14/22");
    assert_eq!(chosen([13, 11], 27, |o| o.depth = Some(17)), "10/13");
    assert_eq!(chosen([13, 11], 27, |o| (o.depth, o.prefer) = (Some(17), Prefer::Time)), "14/11");
    assert_eq!(chosen([13, 11], 27, |o| o.prefer = Prefer::Steps), "10/13");
    assert_eq!(chosen([13, 11], 27, |o| (o.prefer, o.no_setup) = (Prefer::Steps, true)), "18/0");
    assert_eq!(chosen([13, 11], 27, |o| o.depth = Some(9)), "");
    assert_eq!(chosen([59, 60], 30, |_| {}), "30/177");
    assert_eq!(chosen([59, 60], 30, |o| o.prefer = Prefer::Time), "62/59");
    assert_eq!(chosen([59, 60], 30, |o| o.no_setup = true), "");
}

#[test]
fn the_limit_is_on_work_and_not_on_the_size_of_the_numbers() {
    let mut solver = on_the_spot();
    let usual = Options::default();
    let shallow = options(|options| options.depth = Some(20));
    assert_eq!(played(&mut solver, &[1_000_003, 999_983], 1_000_023, &usual), [Cost { steps: 6, setup: 0 }]);
    let huge = u128::from(u64::MAX);
    assert_eq!(
        played(&mut solver, &[u64::MAX, u64::MAX - 1], 1, &usual),
        [Cost { steps: 3, setup: huge - 1 }]
    );
    // These reduce to 2 3 1, and their setup does not fit 64 bits when the glasses are flipped again.
    assert_eq!(played(&mut solver, &[u64::MAX / 5 * 4, u64::MAX], u64::MAX / 5 * 2, &usual)[0].steps, 6);
    assert_eq!(played(&mut solver, &[4999, 1999], 5000, &usual).len(), 1);

    let hard = Puzzle::new(&[999_999_937, 999_999_929], 123_456_789).unwrap();
    assert_eq!(solver.solve(&hard, &shallow).unwrap().status(), Status::Excluded);
    assert_eq!(solver.solve(&hard, &usual).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn the_printed_words_measure_the_target_and_the_last_flip_turns_one_glass() {
    let mut solver = on_the_spot();
    let all = options(|options| options.all = true);
    let pairs = (1..=14).flat_map(|a| (1..=14).map(move |b| vec![a, b]));
    for glasses in
        pairs.chain([vec![59, 60], vec![1, 100], vec![5, 7, 31], vec![3, 50, 51], vec![2, 2, 9, 40]])
    {
        for target in 1..=if glasses.len() == 2 { 90 } else { 45 } {
            let puzzle = Puzzle::new(&glasses, target).unwrap();
            let report = solver.report(&puzzle, &all, None, Remedy::to_string).unwrap();
            for (plan, text) in report.answer().plans().iter().zip(report.text().split_inclusive("Plan: ")) {
                assert_eq!(follow(&glasses, text), (target, plan.cost().steps));
                assert!(plan.timed().last().unwrap().flip.glasses().count() <= 1, "{plan}");
            }
        }
    }
}

#[test]
fn long_plans_are_folded() {
    let answer = on_the_spot().solve(&Puzzle::new(&[59, 60], 19_999).unwrap(), &Options::default()).unwrap();
    let plan = answer.plans()[0].to_string();
    assert!(replay(&[59, 60], 19_999, &plan).steps > 600 && plan.len() < 60, "{plan}");
}

/// The bound past which a front repeats, for glasses with no common divisor.
fn period_bound(glasses: &[u64]) -> u64 {
    let mut sorted = glasses.to_vec();
    sorted.sort();
    let least = sorted[0];
    let most = sorted[sorted.len() - 1];
    let next = sorted[sorted.len() - 2].min(most - 1);
    (most - 1) * (most - least) / (most - next) * (next + most) + most
}

#[test]
fn fronts_are_those_of_the_step_rules_on_both_sides_of_the_period_s_bound() {
    let pairs =
        (1..=9).flat_map(|b| (1..=b).map(move |a| vec![a, b])).filter(|pair| gcd(pair[0], pair[1]) == 1);
    for glasses in pairs.chain([
        vec![3, 5, 7],
        vec![2, 6, 6, 1],
        vec![4, 5, 6],
        vec![2, 3, 11],
        vec![6, 6, 5],
        vec![2, 3, 4, 7],
    ]) {
        assert_literal_fronts(&glasses, period_bound(&glasses) + 3 * glasses.iter().max().unwrap());
    }
}

#[test]
fn a_table_answers_a_long_target_as_the_solver_on_the_spot_does() {
    let sandbox = Sandbox::new();
    let path = sandbox.build(&hourglass_table(12, 80_000));
    sandbox.tables().verify(&path, VerifyMode::Usual, |_| {}).unwrap();
    let mut table = Solver::new(&sandbox.tables().table_only());
    let all = options(|options| options.all = true);
    for puzzle in (1..=12)
        .flat_map(|a| [300, 301, 79_999, 1 << 60].map(|target| Puzzle::new(&[11, a], target).unwrap()))
    {
        assert_eq!(
            table.solve(&puzzle, &all).unwrap().plans(),
            on_the_spot().solve(&puzzle, &all).unwrap().plans()
        );
    }
}

#[test]
fn plans_of_any_length_are_found_graded_and_drawn() {
    for (glasses, target, steps) in [
        (&[13, 29, 47][..], 1440, 66),
        (&[7, 11, 13, 17], 1440, 172),
        (&[3, 5, 7], 100_000, 28_572),
        (&[1000, 1001], 500_000, 1000),
        (&[5, 5], 1_000_000_000, 400_000_000),
        (&[5, 7, 31], 1_000_000_000, 64_516_135),
        (&[4, 7], u64::MAX, 5_270_498_306_774_157_606),
    ] {
        let puzzle = Puzzle::new(glasses, target).unwrap();
        let mut solver = on_the_spot();
        let all = options(|options| options.all = true);
        let plan = solver.solve(&puzzle, &all).unwrap().plans()[0].clone();
        let report = solver.report(&puzzle, &all, Some(&plan.to_string()), Remedy::to_string).unwrap();
        assert_eq!(
            (plan.cost().steps, report.grade().unwrap().verdict),
            (steps, puztab::Verdict::Optimal),
            "{plan}"
        );
        assert!(
            [report.text(), report.sketch().unwrap(), report.picture().unwrap()]
                .iter()
                .all(|text| text.len() < 50_000)
        );
    }
}

#[test]
fn a_plan_of_too_many_steps_is_a_limit() {
    for glasses in [&[1, 1][..], &[1, 2], &[1, 1, 1]] {
        let error =
            on_the_spot().solve(&Puzzle::new(glasses, u64::MAX).unwrap(), &Options::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
    }
    let longest =
        on_the_spot().solve(&Puzzle::new(&[1, 1], u64::MAX / 2).unwrap(), &Options::default()).unwrap();
    assert_eq!(longest.plans()[0].cost().steps, u64::MAX - 1);
}

#[test]
fn times_are_the_targets_with_a_perfect_plan() {
    // The example of TopCoder SRM 157.
    assert_eq!(
        Glasses::new(&[5, 7]).unwrap().times(10).unwrap().first,
        [5, 7, 9, 10, 11, 12, 13, 14, 15, 16]
    );
    for glasses in [&[7][..], &[1, 9], &[23, 23], &[11, 17], &[14, 20], &[9, 20], &[6, 10, 15]] {
        let (perfect, imperfect): (Vec<_>, Vec<_>) =
            fronts(glasses, 120).into_iter().partition(|(_, front)| front.last().unwrap().setup == 0);
        let times = Glasses::new(glasses).unwrap().times(perfect.len()).unwrap();
        assert!(perfect.iter().map(|(target, _)| u128::from(*target)).eq(times.first), "{glasses:?}");
        assert_eq!(
            times.largest_unmeasurable,
            imperfect.last().map(|(target, _)| u128::from(*target)),
            "{glasses:?}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn more_glasses_have_the_fronts_of_the_step_rules(
        glasses in prop_oneof![3 => prop::collection::vec(2..=19u64, 3), 1 => prop::collection::vec(3..=9u64, 4)]
    ) {
        assert_literal_fronts(&glasses, 24);
    }
}

#[test]
fn a_perfect_plan_is_whole_runs_wherever_those_are_as_short() {
    let mut solver = on_the_spot();
    let small = (1..=16).flat_map(|a| (1..=16).flat_map(move |b| (1..=50).map(move |target| [a, b, target])));
    for [a, b, target] in small.chain([[7, 4, 10_000_000_001], [999_983, 1_000_003, 4_999_955]]) {
        let answer = solver.solve(&Puzzle::new(&[a, b], target).unwrap(), &Options::default()).unwrap();
        let Some(plan) = answer.plans().first().filter(|plan| plan.cost().setup == 0) else { continue };
        let runs = plan.cost().steps / 2;
        let mut of_smaller = 0..=runs.min(50);
        if of_smaller.any(|times| times * a.min(b) + (runs - times) * a.max(b) == target) {
            let is_whole = |run: &Run| run.flip.glasses().map(|glass| [a, b][glass]).eq([run.wait]);
            assert!(plan.timed().iter().all(is_whole), "{a} {b} {target}: {plan}");
            assert!(plan.timed().is_sorted_by(|one, next| one.wait > next.wait), "{plan}");
        }
    }
    assert_eq!(Sandbox::new().feed("puzq hourglass --batch -", "7 4 20").exits(0), "start (B 4)x5\n");
}

#[test]
fn the_rounds_of_a_repeat_follow_the_sand() {
    let mut solver = puztab::hourglass::Solver::new(&Tables::none());
    let mut all = Options::default();
    all.all = true;
    let mut repeats = 0;
    for (glasses, target) in [&[13, 11][..], &[4, 7], &[33, 34], &[5, 7, 31], &[2, 3, 50]]
        .into_iter()
        .flat_map(|glasses| (1..70).map(move |target| (glasses, target)))
    {
        let puzzle = Puzzle::new(glasses, target).unwrap();
        for plan in solver.solve(&puzzle, &all).unwrap().plans() {
            let unfolded = plan.instructions(&puzzle).into_iter().flat_map(|line| {
                let steps = Vec::from_iter(line.rounds().flatten());
                repeats += usize::from(!steps.is_empty());
                if steps.is_empty() { vec![line] } else { steps }
            });
            let mut sand = vec![0; glasses.len()];
            let mut time = 0;
            for (number, step) in unfolded.enumerate() {
                step.flip.glasses().for_each(|glass| sand[glass] = glasses[glass] - sand[glass]);
                let waited = step
                    .action
                    .strip_prefix("Wait ")
                    .map_or(0, |rest| rest.split(' ').next().unwrap().parse().unwrap());
                sand.iter_mut().for_each(|top| *top = top.saturating_sub(waited));
                time += u128::from(waited);
                assert_eq!(
                    (step.number, &step.sand, step.time),
                    (number.to_string(), &sand, time),
                    "{puzzle}"
                );
                assert!(step.timer.is_none_or(|timer| timer + plan.cost().setup == time));
            }
        }
    }
    assert!(repeats > 100, "{repeats}");
}
