//! Forces each search method in turn, since predicted work would give all small problems to one of them. The
//! length, the chosen answer and the number of ties are compared with plain enumeration.

mod cases;

use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::dials::plain::seeded;
use crate::dials::rules::Definition;
use crate::progress::Meter;
use cases::{Blocks, Case, cases, parts};

pub fn budget_of(work: u64) -> MeteredBudget {
    MeteredBudget::new(work, Meter::unwatched())
}

pub fn ample_budget() -> MeteredBudget {
    budget_of(1 << 60)
}

impl CosetSearch {
    /// A search by each method that can take this null space, with the method's name.
    pub fn with_each_method(
        null_space: &NullSpace,
        max_cost: u64,
        hints: &Hints,
    ) -> Vec<(&'static str, Self)> {
        let trellis = || Trellis::new(null_space, max_cost, hints, u64::MAX).map(Exhaustive::Trellis);
        // The work that a search states decides whether information sets are tried first, or alone.
        let choices = [
            ("one block", Some(Exhaustive::OneBlock), 0),
            ("information sets", Some(Exhaustive::OneBlock), u64::MAX),
            ("the transform", Transform::new(null_space, max_cost).map(Exhaustive::Transform), 0),
            ("the trellis", trellis(), 0),
            ("the trellis after a trial", trellis(), LITTLE_WORK + 1),
        ];
        let search = |exhaustive, exhaustive_work| Self {
            information_sets: InformationSets::default(),
            quarters: None,
            exhaustive,
            exhaustive_work,
        };
        choices.into_iter().filter_map(|(name, method, work)| Some((name, search(method?, work)))).collect()
    }
}

/// Gives `check` hints that have nothing to do with the problem, which must do no harm.
fn with_idle_hints<T>(problem: Problem, check: impl FnOnce(&Hints) -> T) -> T {
    let wiring = &Wiring::new(&Arc::clone(Definition::built_in("lights-out").unwrap().rules()));
    check(&Hints { wiring, moves: (0..problem.solution.len()).collect(), hard_parts: 1 })
}

/// Checks each method but those `left_out`, on every instruction set, and returns the names of those checked.
fn assert_methods_agree(case: &Case, left_out: &[&str]) -> Vec<&'static str> {
    let known = Found::Proved(case.optimum());
    case.with_problem(|problem| {
        let mut methods = with_idle_hints(problem, |hints| {
            CosetSearch::with_each_method(problem.null_space, case.max_cost(), hints)
        });
        methods.retain(|(name, _)| !left_out.contains(name));
        for ((name, search), level) in
            methods.iter().flat_map(|method| crate::levels().into_iter().map(move |level| (method, level)))
        {
            assert_eq!(
                search.cheapest(Problem { level, ..problem }, &mut ample_budget()),
                known,
                "{name}, {level:?}"
            );
        }
        methods.into_iter().map(|(name, _)| name).collect()
    })
}

fn has_choices(case: &Case) -> bool {
    !case.null_space().rows.is_empty()
}

/// Total costs on either side of what fits the trellis's 16-bit lanes, and of what fits the transform's.
const LANE_BOUNDS: &[u32] = &[32_768, 65_534, 65_535, 65_536];

/// Cases with room for several information sets, some of which have a short answer.
fn long_cases() -> impl Strategy<Value = Case> {
    let sizes = prop::sample::select(&[(2, 10), (2, 12), (3, 7), (4, 6), (6, 4), (9, 3)][..]);
    (sizes, 25..120usize, prop::sample::select(&[2, 5, 30][..]), any::<u64>()).prop_map(
        |((order, rows), moves, hidden, seed)| {
            Case::in_blocks(order, rows, Blocks { blocks: 1, moves, rank: rows + 2, hidden, clean: 0 }, seed)
        },
    )
}

/// Cases of four quarters, each with about half the rank. In some, one quarter is far cheaper than the others.
fn quartered_cases() -> impl Strategy<Value = (Case, [Vec<usize>; 4])> {
    let sizes = prop::sample::select(&[(2, 12), (2, 14), (2, 14), (3, 8), (4, 6), (6, 4)][..]);
    (
        sizes,
        12..50usize,
        0..=2usize,
        prop::sample::select(&[2, 2, 8][..]),
        prop::sample::select(&[0, 0, 1, 2][..]),
        any::<u64>(),
    )
        .prop_map(|((order, rows), moves, more_rank, hidden, clean, seed)| {
            let shape = Blocks { blocks: 4, moves, rank: rows / 2 + more_rank, hidden, clean };
            (
                Case::in_blocks(order, rows, shape, seed),
                [0, 1, 2, 3].map(|block| (block * moves..(block + 1) * moves).collect()),
            )
        })
}

/// Checks that a search's end holds the optimum between a true bound and a true solution.
fn assert_brackets(problem: Problem, found: &Found, known: &Optimum) {
    let Found::Unproved(Bracket { best, lower_bound }) = found else {
        return assert_eq!(found.best(), known);
    };
    assert!(*lower_bound <= known.length && known.length <= best.length, "{found:?} for {known:?}");
    let counts = problem.unsigned(&best.counts);
    let at_pivots = Vec::from_iter(problem.null_space.pivot_columns().map(|column| counts[column]));
    assert_eq!(problem.optimum(&problem.solution_with(&at_pivots), best.ties), *best);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_method_finds_the_optimum_of_priced_classes(
        mut case in cases(&[2, 2, 2, 3, 4, 5, 6, 8, 9, 12], |order| prop_oneof![
            prop::collection::vec(parts(order, 24, 1 << 14), 1),
            prop::collection::vec(parts(order, 8, 36), 2..=3),
        ]).prop_filter("one solution", has_choices),
        max_cost in prop::option::of(prop::sample::select(LANE_BOUNDS)),
    ) {
        max_cost.into_iter().for_each(|max_cost| case.scale_prices_to(max_cost));
        let methods = assert_methods_agree(&case, &[]);
        prop_assert!(methods.contains(&"the transform"));
        prop_assert_eq!(methods.contains(&"the trellis"), max_cost < Some(65_535));
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    /// With few blocks, an optimum is often spread evenly over them, which is what their floors must allow for.
    #[test]
    fn so_do_two_or_three_information_sets(moves in 8..16usize, rows in 3..=5usize, hidden in 2..5usize, seed: u64) {
        let case = Case::in_blocks(2, rows, Blocks { blocks: 1, moves, rank: rows + 4, hidden, clean: 0 }, seed);
        case.with_problem(|problem| {
            let mut bracket = Bracket::of(problem);
            assert!(InformationSets::default().search(problem, &mut bracket, &mut ample_budget()).is_ok());
            assert_eq!(bracket.best, case.optimum());
        });
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn so_do_they_where_there_are_many_information_sets(case in long_cases()) {
        assert_methods_agree(&case, &["the trellis", "the trellis after a trial"]);
    }

    /// With short lists the search may give up, but it must never be wrong.
    #[test]
    fn the_search_by_quarters_finds_the_optimum((case, blocks) in quartered_cases()) {
        let known = case.optimum();
        case.with_problem(|problem| {
            for (room, level) in [4, 12, 40, 100_000].into_iter().zip(crate::levels().into_iter().cycle()) {
                let quarters = Quarters::new(problem.null_space, case.max_cost(), blocks.clone()).unwrap().with_room(room);
                let mut bracket = Bracket::of(problem);
                let is_proved = quarters.search(Problem { level, ..problem }, &mut bracket, &mut ample_budget()).is_ok();
                assert!(is_proved || room < 100, "with every choice listed");
                let found = if is_proved { Found::Proved(bracket.best) } else { Found::Unproved(bracket) };
                assert_brackets(problem, &found, &known);
            }
        });
    }

    #[test]
    fn at_every_effort_the_bound_and_the_answer_bracket_the_optimum((case, blocks) in quartered_cases(), has_quarters: bool) {
        let known = case.optimum();
        case.with_problem(|problem| {
            let search = CosetSearch {
                information_sets: InformationSets::default(),
                quarters: Quarters::new(problem.null_space, case.max_cost(), blocks).filter(|_| has_quarters),
                exhaustive: Exhaustive::OneBlock,
                exhaustive_work: u64::MAX,
            };
            for work in (0..).map(|power| (1 << power) / 2) {
                let found = search.cheapest(problem, &mut budget_of(work));
                assert_brackets(problem, &found, &known);
                let Found::Unproved(mut bracket) = found else { break };
                let before = bracket.best.length;
                improve(problem, case.max_cost(), &mut bracket, &mut budget_of(work.min(1 << 20)));
                assert!(bracket.best.length <= before);
                assert_brackets(problem, &Found::Unproved(bracket), &known);
            }
        });
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    /// The whole is too large to enumerate, and the transform takes many batches, on several threads.
    #[test]
    fn so_do_the_transform_and_the_trellis_where_solutions_are_millions(
        case in cases(&[2, 3, 4], |order| prop::collection::vec(parts(order, 16, 1 << 9), 8))
            .prop_filter("too few or many", |case| (1 << 22..=1 << 24).contains(&case.null_space().size())),
    ) {
        let methods = assert_methods_agree(&case, &["one block", "information sets"]);
        prop_assert!(methods.contains(&"the transform") && methods.contains(&"the trellis"));
    }

    #[test]
    fn descent_reaches_the_optimum_of_a_small_problem(case in long_cases()) {
        let best = case.with_problem(|problem| {
            let mut bracket = Bracket::of(problem);
            improve(problem, case.max_cost(), &mut bracket, &mut budget_of(1 << 22));
            bracket.best
        });
        prop_assert_eq!(best.length, case.optimum().length);
    }
}
