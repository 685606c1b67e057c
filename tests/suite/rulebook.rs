//! The rules in words are true, and are enough to play from.

use proptest::prelude::*;
use puztab::dials::Definition;

use crate::dials::puzzles;
use crate::support::seeded;

fn rules_of(keys: &str) -> String {
    Definition::from_toml(&format!("name = 'own'\n{keys}"), "own.toml").unwrap().rules_in_words().join(" ")
}

/// The amounts in a sentence such as `Move 1 adds 2 to dials A and B, and subtracts 1 from dial C.`, as a reader
/// takes them: a verb holds until the next one, and so does a number.
fn amounts_in(sentence: &str, dials: usize) -> Vec<i32> {
    let mut amounts = vec![0; dials];
    let (mut sign, mut size) = (0, 0);
    for word in sentence.split([' ', ',', '.']).skip(2) {
        match (word.as_bytes(), word.parse()) {
            (b"adds", _) => sign = 1,
            (b"subtracts", _) => sign = -1,
            (&[letter @ b'A'..=b'Z'], _) => amounts[usize::from(letter - b'A')] = sign * size,
            (_, Ok(number)) => size = number,
            _ => {}
        }
    }
    amounts
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_amounts_can_be_read_back_from_the_rules(plain in puzzles(1..=5, 1..=4, &[7])) {
        let rules = plain.definition().rules_in_words();
        let moves = rules.iter().filter(|rule| rule.starts_with("Move "));
        prop_assert_eq!(Vec::from_iter(moves.map(|rule| amounts_in(rule, plain.positions.len()))), plain.moves);
    }
}

#[test]
fn every_built_in_says_what_a_move_does_and_ends_with_its_goal() {
    let plus = "changes it and its neighbours above, below, to the left and to the right.";
    let expected = [
        (
            "arrow-hexagon",
            "every arrow that touches it. Each turns 1/6 of a turn",
            "Make every arrow point up.",
        ),
        ("arrows", "including the diagonal ones. Each turns a quarter turn", "Make every arrow point up."),
        ("clocks", "Move 2 turns clocks A, B and C a quarter turn clockwise.", "Turn every clock to 12."),
        ("clocksync", "Move 6 turns clocks D, O and P a quarter turn clockwise.", "Turn every clock to 12."),
        ("lights-out", plus, "Turn all the lights off."),
        ("lights-out-2000", "Each goes up by 1.", "Bring every cell to 0."),
        ("merlin", "Move 2 switches lights A, B and C.", "Turn light E off, and the rest on."),
        ("mini-lights-out", "the top row is next to the bottom row", "Turn all the lights off."),
        ("rubiks-clock", "UR3+ is the upper right pin", "Turn every clock, on both sides, to 12."),
    ];
    assert!(Definition::built_in_names().eq(expected.map(|(name, ..)| name)));
    for (name, rule, goal) in expected {
        let rules = Definition::built_in(name).unwrap().rules_in_words();
        assert!(rules.iter().any(|said| said.contains(rule)), "{rules:?}");
        assert_eq!(rules.last().unwrap(), goal);
    }
}

#[test]
fn a_press_is_named_by_its_shape_and_otherwise_cell_by_cell() {
    const SQUARE: &str = "grid = [4, 4]";
    const HONEYCOMB: &str = "board = ['.#.#.', '#.#.#', '.#.#.']";
    for (board, press, said) in [
        (SQUARE, "['#']", "changes only that light."),
        (SQUARE, "['##.']", "changes it and its neighbour to the left."),
        (SQUARE, "['#', '.', '#']", "changes not that light, but its neighbours above and below."),
        (SQUARE, "['#.#', '.#.', '#.#']", "changes it and its diagonal neighbours."),
        (SQUARE, "['#....', '..#.#', '.....']", "this far from it: 1 up and 2 left; 2 right."),
        (SQUARE, "['#.#', '##.', '#.#']", "1 up and 1 left; 1 up and 1 right; 1 left; 1 down and 1 left;"),
        (SQUARE, "'cross'", "all the lights in its row and its column."),
        (HONEYCOMB, "['.#...', '..#.#', '.....']", "this far from it: 1 up and 0.5 left; 1 right."),
        (HONEYCOMB, "['#']", "7 lights, in a honeycomb with rows of 2, 3 and 2."),
        ("board = ['#.#..', '.#.#.']", "['#']", "the # signs in the rows #.#.. / .#.#."),
        ("grid = [2, 3]\nwrap = true", "['#', '#', '#']", "A press changes no light twice."),
    ] {
        let rules = rules_of(&format!("positions = 2\n{board}\npress = {press}"));
        assert!(rules.contains(said), "{rules}");
    }
    assert!(!rules_of("positions = 2\ngrid = [3, 3]\nwrap = true\npress = ['###']").contains("twice"));
}

#[test]
fn a_move_is_said_in_the_way_that_its_dials_change() {
    for (keys, said) in [
        ("positions = 2", "Move m switches lights A and C."),
        (
            "positions = 2\nstops = true",
            "forward by 1 position, light B forward by 2 positions, and light C back by 1",
        ),
        ("symbols = ['1', '2', '3']", "a number from 1 to 3. After 3 comes 1 again, and before 1 comes 3."),
        ("symbols = ['3', '2', '1']", "one of 3, 2 and 1, which come in that order. After 1 comes 3 again"),
        ("symbols = ['x', 'y', 'z']", "Move m takes dial A forward by 1 position,"),
        ("positions = [3, 5, 4]", "their last positions are 2, 4 and 3. After the last comes 0 again"),
        (
            "positions = [3, 5, 4]\nlook = 'arrows'",
            "arrow A 1/3 of a turn clockwise, arrow B 2/5 of a turn clockwise",
        ),
        (
            "positions = 3\nstops = true",
            "from 0 to 2. Move m adds 1 to dial A, 2 to dial B, and subtracts 1 from",
        ),
        ("symbols = ['.', '#', '+']", "Bring every dial to “.”."),
        ("positions = 3\nreversible = true", "Write m backwards as m'."),
        ("positions = 3\nany_amount = true", "So write m*3, and not m m m."),
        ("positions = 3\ngoal = [0, 1, 2]", "Make the dials show 0 1 2."),
    ] {
        let rules = rules_of(&format!("dials = 3\nmove = [{{ name = 'm', turns = [1, 2, -1] }}]\n{keys}"));
        assert!(rules.contains(said), "{rules}");
    }
}

#[test]
fn a_goal_of_lights_names_a_few_and_spells_out_more() {
    let goal = |state| rules_of(&format!("grid = [2, 4]\npositions = 2\npress = ['#']\ngoal = '{state}'"));
    assert!(goal("0100/0001").ends_with("Turn lights r1c2 and r2c4 on, and the rest off."));
    assert!(goal("1100/0011").ends_with("Make the lights show these rows: on on off off / off off on on."));
}
