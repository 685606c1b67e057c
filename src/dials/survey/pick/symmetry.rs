//! Finds the rotations and reflections of a board that leave its rules and goal unchanged.

use crate::dials::rules::{Definition, Rules, State};

/// A linear map of the plane, as the rows of its matrix, doubled so that a hexagon's rotations are integers.
type Map = [[i64; 2]; 2];

/// Rotations by 0 and 90 degrees, and by 60 and 120 for a hexagon whose neighbours are two columns apart.
/// With the sign changes in `MIRRORS`, they give every symmetry of either shape.
const SQUARE_TURNS: [Map; 2] = [[[2, 0], [0, 2]], [[0, -2], [2, 0]]];
const HEXAGON_TURNS: [Map; 2] = [[[1, -3], [1, 1]], [[-1, -3], [1, -1]]];
const MIRRORS: [[i64; 2]; 4] = [[1, 1], [-1, 1], [1, -1], [-1, -1]];

/// For each dial, the one whose place it takes.
type Permutation = Vec<usize>;

#[derive(Default)]
pub struct Symmetries(Vec<Permutation>);

impl Symmetries {
    pub fn of(definition: &Definition) -> Self {
        let places: Vec<[i64; 2]> = match &definition.spec.board {
            // Dials that form no board stand in a row.
            None => (0..definition.positions().len() as i64).map(|dial| [dial, 0]).collect(),
            Some(board) => board.cells().map(|cell| [cell.column as i64, cell.row as i64]).collect(),
        };
        let turns = SQUARE_TURNS.iter().chain(HEXAGON_TURNS.iter().filter(|_| definition.is_staggered()));
        let mirrored = |&[across, down]: &Map| {
            MIRRORS.map(|[x, y]| [across.map(|entry| entry * x), down.map(|entry| entry * y)])
        };
        let of_board = turns.flat_map(mirrored).filter_map(|map| permutation(&places, map));
        Self(of_board.filter(|permutation| keeps(definition.rules(), permutation)).collect())
    }

    /// A state's canonical form: the least of its images under the symmetries.
    pub fn least_image(&self, state: &State) -> State {
        let images = self.0.iter().map(|permutation| State::from_iter(permuted(state, permutation)));
        images.min_by(|one, other| one[..].cmp(other)).unwrap_or_else(|| state.clone())
    }
}

fn permuted<T: Copy>(values: &[T], permutation: &Permutation) -> impl Iterator<Item = T> {
    permutation.iter().map(|&dial| values[dial])
}

/// How `map` permutes the `places`, which are in row order. `None` unless their image is the same board, shifted.
fn permutation(places: &[[i64; 2]], map: Map) -> Option<Permutation> {
    let images: Vec<[i64; 2]> =
        places.iter().map(|[x, y]| map.map(|[across, down]| across * x + down * y)).collect();
    let mut permutation = Vec::from_iter(0..places.len());
    permutation.sort_by_key(|&dial| [images[dial][1], images[dial][0]]);
    let shift = |dial: usize| [0, 1].map(|axis| images[permutation[dial]][axis] - 2 * places[dial][axis]);
    (0..places.len()).all(|dial| shift(dial) == shift(0)).then_some(permutation)
}

/// Whether a permutation of the dials leaves their positions, the goal and the set of moves unchanged.
fn keeps(rules: &Rules, permutation: &Permutation) -> bool {
    let keeps_values = |values: &[u16]| permuted(values, permutation).eq(values.iter().copied());
    keeps_values(&rules.positions)
        && rules.goal.state().is_none_or(|goal| keeps_values(goal))
        && effects(rules, permutation) == effects(rules, &Vec::from_iter(0..permutation.len()))
}

/// What each move does to the permuted dials, and its undoing where that costs the same, as a sorted set.
fn effects(rules: &Rules, permutation: &Permutation) -> Vec<Vec<i32>> {
    let can_undo =
        if rules.moves_commute() { rules.metric.is_symmetric() } else { rules.metric.is_reversible };
    let effect = |move_index: usize, sign: i32| {
        let turn = |&dial: &usize| match sign * rules.turn(move_index, dial) {
            turn if rules.moves_commute() => turn.rem_euclid(rules.positions[dial].into()),
            turn => turn,
        };
        permutation.iter().map(turn).collect()
    };
    let signs = if can_undo { &[1, -1][..] } else { &[1] };
    let mut effects: Vec<Vec<i32>> = (0..rules.turns.len())
        .flat_map(|move_index| signs.iter().map(move |&sign| effect(move_index, sign)))
        .collect();
    effects.sort();
    effects.dedup();
    effects
}
