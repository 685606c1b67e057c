//! *Quiet patterns*, the counts of moves that change nothing, held sparsely and by move. On a large puzzle most
//! patterns play few of the moves, or else many moves are played alike.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::echelon::{Form, Pivot, pivots_of};
use super::group::Group;
use crate::limits;

/// How the quiet patterns play one move.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Column {
    /// The move's order.
    pub order: u32,
    /// The number of each pattern that plays the move, rising, with its count there.
    pub counts: Vec<(u32, u32)>,
}

/// Quiet patterns whose sums give all the others.
pub struct QuietPatterns {
    pub count: usize,
    /// Each move's place among the `columns`. Moves that share one will be a class.
    pub column_of: Vec<u32>,
    pub columns: Vec<Column>,
}

/// Quiet patterns that span the group's null space, in reduced form. Only then do patterns that need share no
/// move really share none.
pub fn separated_patterns(group: &Group) -> Vec<Pivot> {
    pivots_of(group.orders(), group.null_space().iter().map(|pivot| pivot.row.clone()), Form::Reduced)
}

impl QuietPatterns {
    /// The patterns of all the moves of a group. Each move keeps a column of its own: they are too few to need
    /// merging, and then all states have the same prices.
    pub fn of_group(group: &Group) -> Self {
        let patterns = separated_patterns(group);
        let column = |move_index: usize| {
            let counts = (0..).zip(&patterns).map(|(number, pattern)| (number, pattern.row[move_index]));
            let counts = counts.filter(|&(_, count)| count != 0).collect();
            Column { order: group.orders()[move_index], counts }
        };
        let moves = group.orders().len();
        Self {
            count: patterns.len(),
            column_of: (0..moves as u32).collect(),
            columns: (0..moves).map(column).collect(),
        }
    }

    /// These patterns, and then the `later` ones.
    pub fn followed_by(&self, later: &Self) -> Option<Self> {
        let both = |(&own, &added): (&u32, &u32)| {
            let mut column = self.columns[own as usize].clone();
            let added = later.columns[added as usize].counts.iter();
            column.counts.extend(added.map(|&(pattern, count)| (self.count as u32 + pattern, count)));
            column
        };
        Self::gathered(self.count + later.count, self.column_of.iter().zip(&later.column_of), both)
    }

    /// The same patterns, with each count reduced by its move's own order, which divides the order so far.
    pub fn with_orders(&self, orders: impl Iterator<Item = u32>) -> Option<Self> {
        let reduced = |(&number, order): (&u32, u32)| {
            let counts = self.columns[number as usize].counts.iter();
            let counts = counts.map(|&(pattern, count)| (pattern, count % order));
            Column { order, counts: counts.filter(|&(_, count)| count != 0).collect() }
        };
        Self::gathered(self.count, self.column_of.iter().zip(orders), reduced)
    }

    /// So many patterns, from a key for each move and the `column` of each key. `None` if the columns that
    /// differ have more counts than can be held.
    fn gathered<K: Copy + Eq + std::hash::Hash>(
        count: usize,
        keys: impl Iterator<Item = K>,
        column: impl Fn(K) -> Column,
    ) -> Option<Self> {
        let mut number_of_key = FxHashMap::default();
        let mut numbers = FxHashMap::default();
        let mut room = limits::QUIET_COUNTS;
        let mut column_of = Vec::new();
        for key in keys {
            column_of.push(match number_of_key.entry(key) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    let column = column(key);
                    room = room.checked_sub(column.counts.len())?;
                    let next = numbers.len() as u32;
                    *new.insert(*numbers.entry(column).or_insert(next))
                }
            });
        }
        let mut columns = vec![Column::default(); numbers.len()];
        numbers.into_iter().for_each(|(column, number)| columns[number as usize] = column);
        Some(Self { count, column_of, columns })
    }
}
