use fearless_simd::{Level, Simd};

use super::super::line::Pair;
use super::super::sweep::Sweep;
use super::plain::{self, PlainCost};

/// Every instruction set that this CPU can run, the scalar one first.
fn levels() -> Vec<Level> {
    let mut levels = vec![Level::fallback(), Level::baseline(), Level::new()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [Level::new().as_sse4_2().map(Simd::level), Level::new().as_avx2().map(Simd::level)]
            .into_iter()
            .flatten(),
    );
    levels.dedup_by_key(|level| format!("{level:?}"));
    levels
}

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
fn lanes_do_not_overflow_on_either_side_of_the_switch_to_wide_ones() {
    for max_target in [32_766, 32_767, 32_768, 70_000] {
        assert_plain_fronts(&mut Sweep::default(), Pair { x: 1, y: 1 }, max_target);
        assert_plain_fronts(&mut Sweep::default(), Pair { x: 1, y: 2 }, max_target);
    }
}

#[test]
fn every_instruction_set_and_lane_width_writes_the_same_routes() {
    let mut sweep = Sweep::default();
    let mut routes = |level, wide| {
        let mut routes = Vec::new();
        for pair in Pair::up_to(45) {
            sweep.solve_with(level, wide, pair, 1..=130);
            (1..=130).for_each(|target| sweep.append_routes(target, &mut routes));
        }
        routes
    };
    let scalar = routes(Level::fallback(), false);
    for level in levels() {
        assert!(routes(level, false) == scalar && routes(level, true) == scalar, "{level:?}");
    }
}
