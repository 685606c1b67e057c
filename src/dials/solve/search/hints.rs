//! What the puzzle's own wiring suggests to the searches. A null space shows none of it, and no hint can make
//! an answer wrong: a bad one only costs time.

use std::sync::{Arc, OnceLock};

use crate::dials::rules::{Rules, Turns};
use crate::dials::solve::linear::islands::Islands;

/// The most pairs of moves that share a dial, past which no islands are looked for.
const MOST_OVERLAPS: u64 = 1 << 26;

/// How a puzzle's moves stand to each other. Each view is worked out when it is first needed.
pub struct Wiring {
    rules: Arc<Rules>,
    islands: OnceLock<Option<Vec<usize>>>,
    walks: OnceLock<[Vec<usize>; 2]>,
}

impl Wiring {
    pub fn new(rules: &Arc<Rules>) -> Self {
        Self { rules: Arc::clone(rules), islands: OnceLock::new(), walks: OnceLock::new() }
    }
}

/// The hints for one part of a puzzle.
pub struct Hints<'a> {
    pub wiring: &'a Wiring,
    /// The first move of each of the part's classes. The goal "same" adds a move that the wiring does not have.
    pub moves: Vec<usize>,
    /// How many of the puzzle's parts have so many solutions that time goes on planning their search.
    pub hard_parts: usize,
}

impl Hints<'_> {
    /// The classes in four blocks, if the wiring has such blocks. On a board they are the cells that have one
    /// parity of row and of column.
    pub fn quarters(&self) -> Option<[Vec<usize>; 4]> {
        let rules = &self.wiring.rules;
        let is_even = || rules.positions.iter().all(|positions| positions % 2 == 0);
        let island_of =
            self.wiring.islands.get_or_init(|| is_even().then(|| odd_overlaps(rules))?).as_ref()?;
        let mut islands = Vec::new();
        let mut quarters = [const { Vec::new() }; 4];
        for (class, &move_index) in self.moves.iter().enumerate() {
            let island = island_of.get(move_index).or(island_of.first());
            let quarter = islands.iter().position(|&known| known == island).unwrap_or_else(|| {
                islands.push(island);
                islands.len() - 1
            });
            quarters.get_mut(quarter)?.push(class);
        }
        (islands.len() == 4).then_some(quarters)
    }

    /// Sequences of the classes that may keep a trellis narrow: as they are, as suits a lattice, and as suits a tree.
    pub fn sequences(&self) -> Vec<Vec<usize>> {
        let as_given = Vec::from_iter(0..self.moves.len());
        let by_place = |places: &Vec<usize>| {
            let mut sequence = as_given.clone();
            sequence.sort_by_key(|&class| places.get(self.moves[class]).unwrap_or(&usize::MAX));
            sequence
        };
        let walked =
            self.wiring.walks.get_or_init(|| walks(&self.wiring.rules.turns)).each_ref().map(by_place);
        std::iter::once(as_given).chain(walked).collect()
    }

    /// The dials that each class turns. Left empty for a large puzzle, whose classes are spread all over it.
    pub fn dials_of(&self) -> Vec<Vec<usize>> {
        let rules = &self.wiring.rules;
        let dials_of = |&move_index: &usize| match move_index < rules.turns.len() {
            _ if rules.is_large() => Vec::new(),
            true => rules.turns.dials(move_index).collect(),
            false => (0..rules.positions.len()).collect(),
        };
        self.moves.iter().map(dials_of).collect()
    }
}

/// Each move's island, where two moves are joined if they share an odd number of dials.
///
/// If `A` is the matrix of the moves, a quiet pattern is in the null space of `AᵀA` too. Modulo 2, the equations
/// of that stay within these islands. So each island has equations of its own, and few ways to be played.
fn odd_overlaps(rules: &Rules) -> Option<Vec<usize>> {
    let turns = &rules.turns;
    let moves_of = turns.by_dial(rules.positions.len());
    if (0..rules.positions.len()).map(|dial| (moves_of.get(dial).len() as u64).pow(2)).sum::<u64>()
        > MOST_OVERLAPS
    {
        return None;
    }
    let mut islands = Islands::new(turns.len());
    let mut is_odd = vec![false; turns.len()];
    for move_index in 0..turns.len() {
        let overlapping =
            || turns.dials(move_index).flat_map(|dial| moves_of.get(dial)).map(|&other| other as usize);
        overlapping().for_each(|other| is_odd[other] ^= true);
        for other in overlapping() {
            if std::mem::take(&mut is_odd[other]) {
                islands.join(move_index, other);
            }
        }
    }
    Some(islands.numbered().0)
}

/// Each move's place in two walks of the graph that joins a press to the cells that it turns: breadth first,
/// and depth first with the largest subtree last. The latter leaves only about log n subtrees unfinished at once.
fn walks(turns: &Turns) -> [Vec<usize>; 2] {
    let moves = turns.len();
    // Starting from where a first walk ends puts the root at an edge of the graph.
    let (first_walk, _) = breadth_first(turns, 0..moves);
    let (visited, parents) = breadth_first(turns, first_walk.into_iter().rev());
    let mut sizes = vec![1; moves];
    for &move_index in visited.iter().rev() {
        parents[move_index].into_iter().for_each(|parent| sizes[parent] += sizes[move_index]);
    }
    let mut breadth_places = vec![0; moves];
    visited.iter().enumerate().for_each(|(place, &move_index)| breadth_places[move_index] = place);

    // Every subtree is smaller than its parent's, so it takes its room from the end of what that has left.
    let mut largest_first = visited;
    largest_first.sort_by_key(|&move_index| std::cmp::Reverse(sizes[move_index]));
    let mut depth_places = vec![0; moves];
    let (mut ends, mut end_of_roots) = (vec![0; moves], moves);
    for move_index in largest_first {
        let end = parents[move_index].map_or(&mut end_of_roots, |parent| &mut ends[parent]);
        *end -= sizes[move_index];
        depth_places[move_index] = *end;
        ends[move_index] = depth_places[move_index] + sizes[move_index];
    }
    [breadth_places, depth_places]
}

/// The moves in the order of a breadth-first walk from each of the `roots` in turn, and each move's parent.
fn breadth_first(turns: &Turns, roots: impl Iterator<Item = usize>) -> (Vec<usize>, Vec<Option<usize>>) {
    let mut visited = Vec::with_capacity(turns.len());
    let mut parents = vec![None; turns.len()];
    let mut is_visited = vec![false; turns.len()];
    let mut next = 0;
    for root in roots {
        if !std::mem::replace(&mut is_visited[root], true) {
            visited.push(root);
        }
        while let Some(&parent) = visited.get(next) {
            for child in turns.dials(parent).filter(|&dial| dial < turns.len()) {
                if !std::mem::replace(&mut is_visited[child], true) {
                    visited.push(child);
                    parents[child] = Some(parent);
                }
            }
            next += 1;
        }
    }
    (visited, parents)
}
