//! A pick goes by ranks or by a survey, whichever is the quicker. Here each is forced, and compared with
//! solving every triple.

use super::*;
use crate::Tables;
use crate::hourglass::solve::pair::line::Pair;

fn default_answer(solver: &mut Solver, glasses: [u64; 2], target: u64) -> Option<AnswerSummary> {
    let answer = solver.solve(&Puzzle::new(&glasses, target).unwrap(), &Options::default()).unwrap();
    answer.plans().first().map(|plan| plan.cost().into())
}

#[test]
fn no_default_answer_is_outside_the_bounds() {
    let mut solver = Solver::new(&Tables::none());
    for pair in Pair::up_to(70) {
        for target in (1..=300).chain([100_000]) {
            let AnswerSummary { steps, is_perfect } =
                default_answer(&mut solver, [pair.x, pair.y], target).unwrap();
            assert!(bounds::fewest_steps(pair, target) <= steps, "{pair:?} {target}");
            assert!(bounds::may_reach(pair, target, &(steps..=steps), is_perfect), "{pair:?} {target}");
        }
    }
}

#[test]
fn ranks_and_the_survey_pick_what_solving_every_triple_does() {
    const MAX: u64 = 18;
    let mut solver = Solver::new(&Tables::none());
    for (lengths, conditions) in [0..=40, 5..=5, 20..=23, 35..=36]
        .into_iter()
        .flat_map(|lengths| (0..8).map(move |bits| (lengths.clone(), [1, 2, 4].map(|bit| bits & bit != 0))))
    {
        let mut draw = Draw::new(lengths.clone(), 3, 7);
        [draw.no_trivial, draw.no_setup, draw.distinct] = conditions;
        let mut known = Vec::new();
        for Entry { glasses, target, .. } in entries(MAX, &draw, &(0..=u64::MAX)) {
            let Some(length) = bucket(default_answer(&mut solver, glasses, target), &draw) else { continue };
            let is_full = known.iter().filter(|other: &&Picked<_>| other.length == length).count() == 3;
            if !is_full && meets_conditions(glasses, target, MAX, &draw) {
                known.push(Picked { length, puzzle: Puzzle::new(&glasses, target).unwrap() });
            }
        }
        known.sort_by_key(|picked| picked.length);

        // With all ranks no survey is needed, and with none the survey has to find everything.
        for last_rank in [u64::MAX, u64::MAX / 30, 0] {
            let found = solver.draw_from(MAX, &draw, last_rank).unwrap();
            assert_eq!(found, known, "{lengths:?} {conditions:?} {last_rank}");
        }
    }
}
