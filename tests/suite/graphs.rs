//! Graphs and long lists of moves, against plain solvers. Reading edges is in `edge_lists`.

use std::cmp::Reverse;

use proptest::prelude::*;
use puztab::Tables;
use puztab::dials::{Changes, Definition, EdgeList, Solver, State};
use puztab::text::joined;

use crate::support::chaser::pressed;
use crate::support::lights::{PLUS, lights, scattered, undone};
use crate::support::{Sandbox, seeded};

type Edges = [[usize; 2]];

fn on_graph(edges: &Edges, vertices: usize, positions: i32) -> Solver {
    let mut changes = Changes::default();
    // The loop shows that the vertices count from 0.
    let pairs = Vec::from_iter(edges.iter().chain(&[[0, 0]]).map(|edge| edge.map(|vertex| vertex as u64)));
    changes.edges = Some(EdgeList::of_pairs(&pairs).unwrap().into());
    changes.vertices = Some(vertices);
    changes.positions = Some(vec![positions as u64]);
    Solver::new(&Tables::none(), Definition::built_in("lights-out").unwrap().changed(&changes).unwrap())
}

/// The state that these counts solve, on a graph that has each edge once.
fn solved_by(counts: &[i32], edges: &Edges, positions: i32) -> State {
    let mut sums = counts.to_vec();
    for &[one, other] in edges {
        sums[one] += counts[other];
        sums[other] += counts[one];
    }
    undone(sums, positions)
}

/// A seeded shuffle of the numbers below `count`.
fn shuffled(count: usize) -> Vec<usize> {
    let keys = scattered(count, 1 << 30, 7);
    let mut numbers = Vec::from_iter(0..count);
    numbers.sort_by_key(|&number| keys[number]);
    numbers
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_small_graph_has_the_best_of_all_counts(
        (vertices, positions) in prop::sample::select(&[(1, 2), (6, 2), (11, 2), (7, 3), (6, 4)][..]),
        is_joined in prop::collection::vec(prop::bool::weighted(0.3), 55),
        seed: u64,
    ) {
        let pairs = (0..vertices).flat_map(|one| (0..one).map(move |other| [one, other]));
        let edges = Vec::from_iter(pairs.zip(is_joined).filter(|(_, is_joined)| *is_joined).map(|(edge, _)| edge));
        let state = solved_by(&scattered(vertices, positions, seed), &edges, positions);
        let counts_of = |number: i32| Vec::from_iter((0..vertices as u32).map(|vertex| number / positions.pow(vertex) % positions));
        let all = (0..positions.pow(vertices as u32)).map(counts_of).filter(|counts| solved_by(counts, &edges, positions) == state);
        let best = all.min_by_key(|counts| (counts.iter().sum::<i32>(), Reverse(counts.clone()))).unwrap();
        let answer = on_graph(&edges, vertices, positions).solve(&state).unwrap();
        prop_assert_eq!(answer.counts(), Some(&best[..]));
    }
}

/// The fewest presses on a tree whose edges each join an earlier vertex to the next, by dynamic programming.
fn fewest_on_tree(edges: &Edges, state: &[u16], positions: usize) -> u64 {
    const NEVER: u64 = 1 << 40;
    // For each vertex, its own count and the sum of its children's: the fewest presses that clear all below it.
    let alone = |count| Vec::from_iter((0..positions).map(|sum| if sum == 0 { count as u64 } else { NEVER }));
    let mut fewest = vec![Vec::from_iter((0..positions).map(alone)); state.len()];
    let wanted =
        |vertex: usize, turned: usize| (3 * positions - usize::from(state[vertex]) - turned) % positions;
    for &[parent, child] in edges.iter().rev() {
        for above in 0..positions {
            let with_sum = |sum: usize| {
                let with_count = |count: usize| {
                    fewest[child][count][wanted(child, count + above)]
                        + fewest[parent][above][(sum + positions - count) % positions]
                };
                (0..positions).map(with_count).min().unwrap().min(NEVER)
            };
            fewest[parent][above] = (0..positions).map(with_sum).collect();
        }
    }
    (0..positions).map(|count| fewest[0][count][wanted(0, count)]).min().unwrap()
}

/// The smallest are eliminated whole, the middle ones are chased, and the largest are peeled.
#[test]
fn trees_take_as_few_presses_as_dynamic_programming_finds() {
    let random = scattered(30_000, 1 << 30, 1);
    let shapes: [&dyn Fn(usize) -> usize; 3] =
        [&|vertex| random[vertex] as usize % vertex, &|vertex| (vertex - 1) / 3, &|vertex| {
            if vertex % 2 == 1 { 0 } else { vertex - 1 }
        }];
    for (shape, vertices, positions) in [
        (0, 150, 2),
        (0, 1000, 2),
        (0, 2000, 2),
        (0, 2000, 6),
        (0, 30_000, 2),
        (0, 30_000, 3),
        (0, 30_000, 4),
        (1, 3280, 2),
        (2, 1401, 2),
        (2, 1201, 3),
    ] {
        let edges = Vec::from_iter((1..vertices).map(|vertex| [shapes[shape](vertex), vertex]));
        let state = solved_by(&scattered(vertices, positions, 2), &edges, positions);
        let answer = on_graph(&edges, vertices, positions).solve(&state).unwrap();
        assert!(solved_by(answer.counts().unwrap(), &edges, positions) == state);
        assert_eq!(
            answer.length(),
            Some(fewest_on_tree(&edges, &state, positions as usize)),
            "{vertices}, {positions}"
        );
    }
}

#[test]
fn an_impossible_state_of_a_peeled_tree_has_a_true_proof() {
    let random = scattered(20_000, 1 << 30, 1);
    let edges = Vec::from_iter((1..20_000).map(|vertex| [random[vertex] as usize % vertex, vertex]));
    let state = undone(scattered(20_000, 3, 5), 3).into();
    let weights = on_graph(&edges, 20_000, 3).report_on(&state).unwrap().proof().unwrap().weights;
    let weights = Vec::from_iter(weights.into_iter().map(|weight| weight as i32));
    assert!(solved_by(&weights, &edges, 3).iter().all(|&sum| sum == 0));
    assert_ne!(
        weights.iter().zip(state.state.iter()).map(|(weight, &value)| weight * i32::from(value)).sum::<i32>()
            % 3,
        0
    );
}

/// 61x61 has 2^40 solutions, so this also needs its quarters to be found with no rows and columns to go by.
#[test]
fn a_grid_with_its_cells_shuffled_takes_as_many_presses_as_the_board() {
    for side in [44, 61] {
        let cells = side * side;
        let names = shuffled(cells);
        let across = (0..cells).filter(|cell| (cell + 1) % side != 0).map(|cell| [cell, cell + 1]);
        let edges = across
            .chain((side..cells).map(|cell| [cell - side, cell]))
            .map(|edge| edge.map(|cell| names[cell]));
        let state = undone(pressed(&scattered(cells, 2, 3), side, PLUS, false), 2);
        let mut renamed = vec![0; cells];
        names.iter().zip(state.iter()).for_each(|(&name, &value)| renamed[name] = value);
        let on_board = Solver::new(&Tables::none(), lights(side, side, |_| {})).solve(&state).unwrap();
        let answer = on_graph(&Vec::from_iter(edges), cells, 2).solve(&renamed[..].into()).unwrap();
        assert_eq!(answer.length(), on_board.length());
    }
}

#[test]
fn a_board_with_many_holes_is_chased_along_its_rows() {
    let mut marks = vec!['#'; 300 * 300];
    shuffled(marks.len()).into_iter().take(1800).for_each(|cell| marks[cell] = '.');
    let mut changes = Changes::default();
    changes.board = Some(joined(marks.chunks(300).map(String::from_iter), "/"));
    let board = Definition::built_in("lights-out").unwrap().changed(&changes).unwrap();
    let goal = State::from_iter(board.positions().iter().map(|_| 0));
    let mut counts = vec![0; goal.len()];
    counts[40_000] = 1;
    let state = board.play(&goal, &counts).unwrap();
    assert!(Solver::new(&Tables::none(), board).solve(&state).unwrap().counts() == Some(&counts));
}

/// Copies of a small puzzle that share no dial have its answer each, whatever their amounts.
#[test]
fn a_long_list_of_moves_is_solved_as_its_small_parts_are() {
    const MOVES: [[i32; 3]; 5] = [[1, 3, 0], [0, 2, 2], [2, 0, 0], [3, 1, 1], [0, 0, 0]];
    let puzzle = |copies: usize| {
        let entry = |number: usize| {
            let turns = (0..3 * copies)
                .map(|dial| if dial / 3 == number / 5 { MOVES[number % 5][dial % 3] } else { 0 });
            format!("[[move]]\nname = \"m{number}\"\nturns = [{}]\n", joined(turns, ","))
        };
        let text = format!(
            "name = \"parts\"\ndials = {}\npositions = 4\n{}",
            3 * copies,
            joined((0..5 * copies).map(entry), "")
        );
        Definition::from_toml(&text, "parts.toml").unwrap()
    };
    let (mut small, mut large) =
        (Solver::new(&Tables::none(), puzzle(1)), Solver::new(&Tables::none(), puzzle(350)));
    let state = large.definition().play(&State::from_iter([0; 1050]), &scattered(1750, 4, 1)).unwrap();
    let of_parts =
        state.chunks(3).flat_map(|part| small.solve(&part.into()).unwrap().counts().unwrap().to_vec());
    assert!(large.solve(&state).unwrap().counts() == Some(&Vec::from_iter(of_parts)));
    let solutions =
        |solver: &mut Solver| solver.explain(None).unwrap().solutions.unwrap().parse::<f64>().unwrap().log2();
    assert_eq!(solutions(&mut large).round(), 350.0 * solutions(&mut small));
}

#[test]
fn a_long_list_of_typed_moves_is_written_graded_and_read_back() {
    let sandbox = Sandbox::new();
    // There are far more dials than moves, so a chase leaves most of them over.
    let moves =
        joined((0..1500).map(|number| format!("({})", joined(5 * number + 1..=5 * number + 6, ","))), "_");
    let state = format!("00000111111{}111111", "0".repeat(7484));
    let query = format!("puzq dials custom --moves {moves}");
    assert_eq!(sandbox.feed(&query, &state).exits(0), "2 1500\n");
    assert_eq!(sandbox.feed(&format!("{query} --check 1500_2"), &state).exits(0), "optimal: 2 moves\n");
    let line = sandbox.feed(&format!("{query} --json"), &state).exits(0);
    assert!(line.len() < 100_000);
    assert_eq!(sandbox.feed("puzq dials custom --batch -", line).exits(0), "2 1500\n");
    sandbox.feed(&format!("{query} --stops"), &state).says(4, &["7501 dials", "stops"]);
}

#[test]
fn quiet_patterns_past_their_limit_get_some_answer_and_no_advice_to_search_longer() {
    let sandbox = Sandbox::new();
    let query = format!("puzq dials custom 101 --moves {}", ["AB", "BC", "AC"].repeat(3000).join("_"));
    let refusal = sandbox.run(&query);
    assert!(!refusal.stderr.contains("--effort"));
    refusal.says(4, &["quiet patterns", "--best-effort"]);
    assert_eq!(sandbox.run(&format!("{query} --best-effort --json")).json(0)["status"], "feasible");
}
