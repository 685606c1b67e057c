//! Checks the sweep against the plain solver, and across lane widths and instruction sets.

use fearless_simd::Level;

use super::line::Pair;
use super::{Sweep, Width};
use crate::hourglass::solve::plain::{self, PlainCost};

fn assert_plain_fronts(sweep: &mut Sweep, pair: Pair, max_target: u64) {
    sweep.solve(pair, 1..=max_target);
    for (target, front) in (1..).zip(plain::fronts(pair.x as usize, pair.y as usize, max_target as usize)) {
        let found = sweep
            .front(target)
            .map(|point| PlainCost { steps: point.steps, setup: point.cost(pair).setup as usize });
        assert_eq!(found.collect::<Vec<_>>(), front, "{pair:?} {target}");
    }
}

#[test]
fn fronts_are_those_of_the_plain_sweep() {
    let mut sweep = Sweep::default();
    for pair in Pair::up_to(70) {
        assert_plain_fronts(&mut sweep, pair, 200);
    }
    for (x, y, max_target) in
        [(1, 300, 900), (359, 360, 2000), (377, 610, 3000), (2, 999, 700), (59, 60, 20_000)]
    {
        assert_plain_fronts(&mut sweep, Pair { x, y }, max_target);
    }
}

#[test]
fn lanes_do_not_overflow_on_either_side_of_a_switch_to_wider_ones() {
    for max_target in [253, 254, 255, 256, 65_533, 65_534, 70_000] {
        assert_plain_fronts(&mut Sweep::default(), Pair { x: 1, y: 1 }, max_target);
        assert_plain_fronts(&mut Sweep::default(), Pair { x: 1, y: 2 }, max_target);
    }
}

#[test]
fn a_long_target_alone_gets_the_same_routes_in_its_narrower_lanes() {
    let mut sweep = Sweep::default();
    for (pair, target) in Pair::up_to(24)
        .flat_map(|pair| [1, 17, 252 * pair.x - pair.x * pair.y].map(|more| (pair, pair.x * pair.y + more)))
    {
        let [narrow, wide] = [Width::for_targets(pair, &(target..=target)), Width::Wide].map(|width| {
            let mut routes = Vec::new();
            sweep.solve_with(Level::new(), width, pair, target..=target);
            sweep.append_routes(target, &[], &mut routes);
            routes
        });
        assert_eq!(narrow, wide, "{pair:?} {target}");
    }
}

#[test]
fn every_instruction_set_and_lane_width_writes_the_same_routes_with_or_without_tails() {
    let mut sweep = Sweep::default();
    let mut routes = |level, width, shares_tails: bool| {
        let mut routes = Vec::new();
        for pair in Pair::up_to(45) {
            let mut tails = Vec::new();
            sweep.solve_with(level, width, pair, 1..=130);
            for target in 1..=130 {
                let tail_bytes = sweep.append_routes(target, &tails, &mut routes);
                tails.extend(shares_tails.then_some(routes.len() - tail_bytes..routes.len()));
            }
        }
        routes
    };
    let scalar = routes(Level::fallback(), Width::Narrow, false);
    for (level, width) in crate::levels()
        .into_iter()
        .flat_map(|level| [Width::Byte, Width::Narrow, Width::Wide].map(|width| (level, width)))
    {
        assert!(routes(level, width, true) == scalar, "{level:?} {width:?}");
    }
}
