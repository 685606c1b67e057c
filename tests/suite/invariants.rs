//! Large boards cannot be enumerated, so they are held to what must be true at any size.

use proptest::prelude::*;
use puztab::Tables;
use puztab::dials::{Changes, Definition, Solver, State};
use puztab::text::joined;

use crate::support::{Sandbox, seeded};

const PLUS: &str = ".#./###/.#.";
const BLOCK: &str = "###/###/###";

/// Lights Out on a board that is drawn in rows of `#` and `.`.
fn lights(rows: &[String], press: &str, positions: u64, change: impl FnOnce(&mut Changes)) -> Definition {
    let mut changes = Changes::default();
    changes.board = Some(rows.join("/"));
    changes.press = Some(press.into());
    changes.positions = Some(vec![positions]);
    change(&mut changes);
    Definition::built_in("lights-out").unwrap().changed(&changes).unwrap()
}

fn full(rows: usize, columns: usize) -> Vec<String> {
    vec!["#".repeat(columns); rows]
}

/// Small boards of one size, `across` in a row and `down` in a column, too far apart for any press.
fn islands([rows, columns]: [usize; 2], [down, across]: [usize; 2]) -> Vec<String> {
    let row = joined(vec!["#".repeat(columns); across], ".");
    let gap = ".".repeat(row.len());
    vec![vec![row; rows]; down].join(&gap)
}

/// The state that these counts solve.
fn scrambled(board: &Definition, counts: &[i32]) -> State {
    let backwards = Vec::from_iter(counts.iter().map(|count| -count));
    board.play(&vec![0; counts.len()][..].into(), &backwards).unwrap()
}

/// Boards with many quiet patterns, so that the answer takes a search.
fn boards_with_many_solutions() -> Vec<Definition> {
    // Each pair of cells that the holes cut off has a quiet pattern of its own.
    let with_holes = [full(28, 38), vec![".".repeat(38)], islands([1, 2], [3, 13])].concat();
    vec![
        lights(&full(30, 35), "###", 2, |_| {}),
        lights(&full(40, 32), "###", 3, |changes| changes.reversible = true),
        lights(&full(37, 35), BLOCK, 2, |_| {}),
        lights(&full(40, 29), BLOCK, 2, |_| {}),
        lights(&with_holes, PLUS, 2, |_| {}),
        lights(&full(35, 35), PLUS, 2, |_| {}),
        lights(&full(33, 33), PLUS, 2, |_| {}),
        lights(&full(30, 36), "###", 12, |changes| changes.wrap = true),
        lights(&full(30, 36), "###", 6, |changes| (changes.wrap, changes.any_amount) = (true, true)),
    ]
}

#[test]
fn two_lit_cells_of_a_wide_board_take_one_press() {
    let query = format!("puzq dials lights-out 11{} --grid 30x35 --press ###", "0".repeat(1048));
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&query).exits(0), "r1c1\n");
    assert_eq!(sandbox.run(&format!("{query} --check r1c1 --strict")).exits(0), "optimal: 1 move\n");
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn no_answer_is_longer_than_its_scramble(
        presses in prop::collection::vec(any::<prop::sample::Index>(), 300),
    ) {
        for board in boards_with_many_solutions() {
            let cells = board.positions().len();
            prop_assert!(cells > 1024);
            let mut solver = Solver::new(&Tables::none(), board.clone());
            for scramble in [1, 2, 5, 30, 300].map(|length| &presses[..length]) {
                let mut counts = vec![0; cells];
                scramble.iter().for_each(|press| counts[press.index(cells)] += 1);
                let state = scrambled(&board, &counts);
                let answer = solver.solve(&state).unwrap();
                prop_assert!(answer.length().unwrap() <= scramble.len() as u64, "{:?}", board.rules_in_words());
                prop_assert!(scrambled(&board, answer.counts().unwrap()) == state);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn boards_that_stand_apart_get_the_answers_that_they_get_alone(
        (press, size, positions) in prop::sample::select(&[
            (PLUS, [4, 4], 2),
            (PLUS, [5, 5], 2),
            (PLUS, [5, 5], 3),
            (PLUS, [2, 3], 2),
            (PLUS, [4, 4], 4),
            (BLOCK, [5, 4], 2),
            (BLOCK, [5, 5], 2),
            ("###", [3, 5], 6),
        ][..]),
        [reversible, any_amount] in any::<[bool; 2]>(),
        rolls in prop::collection::vec(0..12, 2000),
    ) {
        let rules = |changes: &mut Changes| (changes.reversible, changes.any_amount) = (reversible, any_amount);
        let island = lights(&full(size[0], size[1]), press, positions, rules);
        // Lone cells, which have no quiet pattern, make the board large.
        let mut rows = islands(size, [7, 2]);
        let columns = rows[0].len();
        let specks = "#.".repeat(columns)[..columns].to_owned();
        while rows.concat().matches('#').count() <= 1024 {
            rows.extend([".".repeat(columns), specks.clone()]);
        }
        let board = lights(&rows, press, positions, rules);
        let state = scrambled(&board, &rolls[..board.positions().len()]);
        let mut solver = Solver::new(&Tables::none(), board);
        let answer = solver.solve(&state).unwrap();

        let mut alone = Solver::new(&Tables::none(), island);
        let mut ties = 1u128;
        for [down, across] in (0..14).map(|number| [number / 2, number % 2]) {
            let cell = |at: usize| ((down * size[0] + at / size[1]) * 2 + across) * size[1] + at % size[1];
            let cells = Vec::from_iter((0..size[0] * size[1]).map(cell));
            let own_state = cells.iter().map(|&cell| state[cell]).collect();
            let own_counts = Vec::from_iter(cells.iter().map(|&cell| answer.counts().unwrap()[cell]));
            let own_answer = alone.solve(&own_state).unwrap();
            prop_assert_eq!(Some(&own_counts[..]), own_answer.counts());
            ties *= alone.explain(Some(&own_state)).unwrap().optimal_answers.unwrap();
        }
        prop_assert_eq!(solver.explain(Some(&state)).unwrap().optimal_answers, Some(ties));
    }
}
