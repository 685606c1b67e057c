//! Sorts the moves of a chased puzzle into [`MoveClasses`], by chasing all its quiet patterns side by side.
//! Two moves are in one class if they get the same count in every lane.

use rustc_hash::FxHashMap;

use super::{Chase, side_by_side};
use crate::dials::solve::linear::classes::{MoveClasses, NullSpace};
use crate::dials::solve::linear::echelon::Echelon;
use crate::dials::solve::linear::packing::Lanes;
use crate::limits;

/// The moves' classes in the order that the chase has met them, and each one's counts in all patterns.
struct FoundClasses<W> {
    class_of: Vec<u32>,
    counts: Vec<Box<[W]>>,
}

impl<W> FoundClasses<W> {
    fn find<L: Lanes<Word = W>>(lanes: L, chase: &Chase) -> Option<Self>
    where
        W: Copy + Eq + std::hash::Hash,
    {
        let patterns = Some(chase.group.null_space()).filter(|patterns| patterns.len() <= L::BLOCK_LANES)?;
        let zeros: Box<[W]> = lanes.zeros(patterns.len()).into();
        let words = zeros.len();
        let most = limits::QUIET_COUNTS / patterns.len().max(1);
        // A move that turns nothing stays in the class of those that no pattern plays.
        let mut class_of = vec![0; chase.rules.turns.len()];
        let mut classes = FxHashMap::from_iter([(zeros, 0)]);
        let free_counts = |free: usize| {
            let mut counts = L::ZEROS;
            patterns
                .iter()
                .enumerate()
                .for_each(|(lane, pattern)| lanes.put(counts.as_mut(), lane, pattern.row[free]));
            counts
        };
        side_by_side::chase(lanes, &chase.rules, &chase.order, free_counts, |move_index, counts| {
            let counts = &counts.as_ref()[..words];
            let next = classes.len() as u32;
            class_of[move_index] = match classes.get(counts) {
                Some(&class) => class,
                None if classes.len() > most => 0,
                None => *classes.entry(counts.into()).or_insert(next),
            };
        });
        let mut classes = Vec::from_iter(classes);
        classes.sort_unstable_by_key(|(_, class)| *class);
        (classes.len() <= most)
            .then(|| Self { class_of, counts: classes.into_iter().map(|(counts, _)| counts).collect() })
    }
}

/// The classes, numbered by their first moves. `None` if the patterns or their counts are past the limits.
pub fn classes<L: Lanes>(lanes: L, chase: &Chase) -> Option<MoveClasses> {
    let FoundClasses { mut class_of, counts } = FoundClasses::find(lanes, chase)?;
    let mut renumbered = vec![None; counts.len()];
    let mut first_moves = Vec::new();
    let mut columns = Vec::new();
    for (move_index, class) in class_of.iter_mut().enumerate() {
        *class = *renumbered[*class as usize].get_or_insert_with(|| {
            first_moves.push(move_index);
            columns.push(&counts[*class as usize]);
            columns.len() as u32 - 1
        });
    }

    let mut echelon = Echelon::packed(columns.len(), lanes);
    for pattern in 0..chase.group.null_space().len() {
        echelon.insert_values(columns.iter().map(|column| lanes.get(column, pattern)));
    }
    let null_space = NullSpace { orders: vec![chase.modulus(); columns.len()], rows: echelon.into_pivots() };
    Some(MoveClasses { class_of, first_moves, null_space })
}
