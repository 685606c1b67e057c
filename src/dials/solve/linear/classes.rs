//! Classes of moves and independent parts, which keep the search for the cheapest solution small however many
//! moves there are.
//!
//! A state's solutions differ by quiet patterns. Moves that every quiet pattern plays equally often form a
//! *class*. In all solutions of one state each move then keeps the same *lead*: how many more times it is
//! played than the first move of its class. So the counts of the first moves stand for a whole solution.
//! Two solutions first differ at such a move, so those counts also break ties as the whole solutions would.
//!
//! Classes that share no quiet pattern fall into different *parts*, each of which is searched by itself.

use super::echelon::{Form, elimination_work, pivots_of};
use super::islands::Islands;
use super::null_space::NullSpace;
use super::quiet::{Column, QuietPatterns};
use crate::limits;

/// Classes that share no quiet pattern with any others.
pub struct Part {
    /// The classes, rising. They are the columns of `null_space`.
    pub classes: Vec<usize>,
    pub null_space: NullSpace,
}

pub struct MoveClasses {
    /// Each move's class. Classes are numbered in the order of their first moves.
    pub class_of: Vec<u32>,
    pub first_moves: Vec<usize>,
    /// The order of each class's moves.
    pub orders: Vec<u32>,
    /// A class that no quiet pattern plays is in none of these.
    pub parts: Vec<Part>,
}

impl MoveClasses {
    /// `None` if the parts' null spaces are too large to hold.
    pub fn new(QuietPatterns { count: patterns, mut column_of, columns }: QuietPatterns) -> Option<Self> {
        let mut class_of_column = vec![None; columns.len()];
        let mut first_moves = Vec::new();
        let mut of_classes = Vec::new();
        for (move_index, number) in column_of.iter_mut().enumerate() {
            *number = *class_of_column[*number as usize].get_or_insert_with(|| {
                first_moves.push(move_index);
                of_classes.push(&columns[*number as usize]);
                of_classes.len() as u32 - 1
            });
        }
        let orders = of_classes.iter().map(|column| column.order).collect();
        Some(Self { class_of: column_of, first_moves, orders, parts: parts(&of_classes, patterns)? })
    }

    /// The number of moves in each class.
    pub fn sizes(&self) -> Vec<u32> {
        let mut sizes = vec![0; self.first_moves.len()];
        self.class_of.iter().for_each(|&class| sizes[class as usize] += 1);
        sizes
    }

    /// Each quiet pattern's count of every move.
    pub fn patterns(&self) -> impl Iterator<Item = Vec<u32>> {
        let of_moves = |part: &Part, row: &[u32]| {
            let mut of_classes = vec![0; self.first_moves.len()];
            part.classes.iter().zip(row).for_each(|(&class, &count)| of_classes[class] = count);
            self.class_of.iter().map(|&class| of_classes[class as usize]).collect()
        };
        self.parts
            .iter()
            .flat_map(move |part| part.null_space.rows.iter().map(move |pivot| of_moves(part, &pivot.row)))
    }

    /// Takes a solution apart: gives each class's count, and leaves each move's lead in `counts`.
    pub fn split(&self, counts: &mut [u32]) -> Vec<u32> {
        let class_counts = Vec::from_iter(self.first_moves.iter().map(|&first| counts[first]));
        self.add(counts, |class| self.orders[class] - class_counts[class]);
        class_counts
    }

    /// The inverse of [`Self::split`]: adds `class_counts` to the `leads`, which makes them a solution again.
    pub fn join(&self, leads: &mut [u32], class_counts: &[u32]) {
        self.add(leads, |class| class_counts[class]);
    }

    /// Adds to each count its class's amount, which is at most its order.
    fn add(&self, counts: &mut [u32], amount_of: impl Fn(usize) -> u32) {
        for (count, &class) in counts.iter_mut().zip(&self.class_of) {
            let sum = *count + amount_of(class as usize);
            *count = sum.min(sum.wrapping_sub(self.orders[class as usize]));
        }
    }
}

/// The parts of the classes that have these `columns`. `None` if they are too large to hold.
fn parts(columns: &[&Column], patterns: usize) -> Option<Vec<Part>> {
    let mut islands = Islands::new(patterns);
    for column in columns {
        column.counts.windows(2).for_each(|pair| islands.join(pair[0].0 as usize, pair[1].0 as usize));
    }
    let (part_of, parts) = islands.numbered();
    let mut rows_in = vec![0; parts];
    let next_row = |&part: &usize| {
        rows_in[part] += 1;
        rows_in[part] - 1
    };
    let row_of = Vec::from_iter(part_of.iter().map(next_row));
    let mut classes_in = vec![Vec::new(); parts];
    for (class, column) in columns.iter().enumerate() {
        column
            .counts
            .first()
            .into_iter()
            .for_each(|&(pattern, _)| classes_in[part_of[pattern as usize]].push(class));
    }
    let orders_of = |classes: &[usize]| Vec::from_iter(classes.iter().map(|&class| columns[class].order));
    let (mut counts, mut work) = (0u64, 0u64);
    for (classes, &rows) in classes_in.iter().zip(&rows_in) {
        counts += classes.len() as u64 * rows as u64;
        work = work.saturating_add(elimination_work(rows, classes.len(), &orders_of(classes)));
    }
    if counts > limits::QUIET_COUNTS as u64 || work > limits::QUIET_WORK {
        return None;
    }

    let part = |(classes, rows): (Vec<usize>, usize)| {
        let mut rows = vec![vec![0; classes.len()]; rows];
        for (place, &class) in classes.iter().enumerate() {
            columns[class]
                .counts
                .iter()
                .for_each(|&(pattern, count)| rows[row_of[pattern as usize]][place] = count);
        }
        let orders = orders_of(&classes);
        let rows = pivots_of(&orders, rows.into_iter(), Form::Echelon);
        Part { classes, null_space: NullSpace { orders, rows } }
    };
    Some(classes_in.into_iter().zip(rows_in).filter(|(classes, _)| !classes.is_empty()).map(part).collect())
}
