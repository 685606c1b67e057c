//! Finds how the quiet patterns of a chased puzzle play each move, by chasing them side by side. Two moves are
//! in one class if they get the same count in every lane.

use rustc_hash::FxHashMap;

use super::{Chase, side_by_side};
use crate::dials::solve::linear::echelon::Pivot;
use crate::dials::solve::linear::packing::Lanes;
use crate::dials::solve::linear::quiet::{Column, QuietPatterns, separated_patterns};
use crate::limits;

/// The patterns that one chase has lanes for. `None` if they have more different counts than can be held.
fn chase_block<L: Lanes>(lanes: L, chase: &Chase, patterns: &[Pivot]) -> Option<QuietPatterns> {
    let zeros: Box<[L::Word]> = lanes.zeros(patterns.len()).into();
    let words = zeros.len();
    let most = limits::QUIET_COUNTS / patterns.len().max(1);
    // A move that turns nothing stays with those that no pattern plays.
    let mut column_of = vec![0; chase.rules.turns.len()];
    let mut numbers = FxHashMap::from_iter([(zeros, 0)]);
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
        let next = numbers.len() as u32;
        column_of[move_index] = match numbers.get(counts) {
            Some(&number) => number,
            None if numbers.len() > most => 0,
            None => *numbers.entry(counts.into()).or_insert(next),
        };
    });
    if numbers.len() > most {
        return None;
    }
    let mut columns = vec![Column::default(); numbers.len()];
    for (words, number) in numbers {
        let counts = (0..patterns.len()).map(|lane| (lane as u32, lanes.get(&words, lane)));
        let counts = counts.filter(|&(_, count)| count != 0).collect();
        columns[number as usize] = Column { order: chase.modulus(), counts };
    }
    Some(QuietPatterns { count: patterns.len(), column_of, columns })
}

/// All the quiet patterns. `None` if they have more different counts than can be held.
pub fn patterns<L: Lanes>(lanes: L, chase: &Chase) -> Option<QuietPatterns> {
    let patterns = separated_patterns(&chase.group);
    let (first, rest) = patterns.split_at(patterns.len().min(L::BLOCK_LANES));
    let mut all = chase_block(lanes, chase, first)?;
    for block in rest.chunks(L::BLOCK_LANES) {
        all = all.followed_by(&chase_block(lanes, chase, block)?)?;
    }
    Some(all)
}
