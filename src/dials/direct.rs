//! Solves one state with no table: one solution by elimination, then the lightest of all, by
//! branch and bound over the kernel. Each kernel row leaves the counts before its own alone, so
//! their cost is a lower bound for all that lies deeper.

use std::cmp::Ordering;

use super::group::{Group, add};
use super::rules::length;
use super::table::Counts;
use crate::limits;

/// A search has used up its allowance of work.
pub struct OutOfWork;

/// What visiting a solution costs beyond touching its counts.
const VISIT_WORK: u64 = 24;

/// The tie rule: of two answers the shorter wins; then the one that plays the last move less,
/// backwards counting as more than forwards; then likewise for the move before, and so on.
pub fn compare(left: &[i32], right: &[i32]) -> Ordering {
    let weight = |&count: &i32| (count < 0, count.unsigned_abs());
    length(left)
        .cmp(&length(right))
        .then_with(|| left.iter().rev().map(weight).cmp(right.iter().rev().map(weight)))
}

/// The work of finding one solution.
pub fn elimination_work(group: &Group) -> u64 {
    ((group.basis().len() + 1) * (group.dials() + group.orders().len())) as u64 + 20 * VISIT_WORK
}

/// The most work that one state can take.
pub fn worst_work(group: &Group) -> u64 {
    let visits = group.kernel_size().saturated().saturating_mul(2);
    visits.saturating_mul(group.orders().len() as u64 + VISIT_WORK).saturating_add(elimination_work(group))
}

/// The best counts that bring `offset` to zero, if any do. The work is taken from `allowance`.
pub fn solve(
    group: &Group,
    reversible: bool,
    offset: &[u16],
    allowance: &mut u64,
) -> Result<Option<Counts>, OutOfWork> {
    *allowance = allowance.checked_sub(elimination_work(group)).ok_or(OutOfWork)?;
    let Some(counts) = group.solve(offset) else { return Ok(None) };
    let mut search =
        Search { group, reversible, counts, best: Counts::new(), shortest: 0, cap: u32::MAX, allowance };
    search.best = search.signed();
    search.shortest = length(&search.best) as u32;

    // Where the whole kernel is out of reach, a short answer can still be proven: look only for
    // answers under a cap, and raise it until one is found.
    if worst_work(group) > limits::DIAL_SEARCH_WORK {
        search.cap = 1;
    }
    loop {
        let fixed = search.cost(0..search.first_count(0));
        search.descend(0, fixed)?;
        if search.shortest <= search.cap {
            return Ok(Some(search.best));
        }
        search.cap += 1 + search.cap / 4;
    }
}

struct Search<'a> {
    group: &'a Group,
    reversible: bool,
    /// The solution at hand, each count below its move's order.
    counts: Vec<u32>,
    best: Counts,
    shortest: u32,
    cap: u32,
    allowance: &'a mut u64,
}

impl Search<'_> {
    /// The first count that the kernel rows from `depth` on can change.
    fn first_count(&self, depth: usize) -> usize {
        self.group.kernel().get(depth).map_or(self.counts.len(), |pivot| pivot.column - self.group.dials())
    }

    fn cost(&self, moves: std::ops::Range<usize>) -> u32 {
        let counts = self.counts[moves.clone()].iter();
        if self.reversible {
            counts.zip(&self.group.orders()[moves]).map(|(&count, order)| count.min(order - count)).sum()
        } else {
            counts.sum()
        }
    }

    fn signed(&self) -> Counts {
        let backwards = |count: u32, order: u32| self.reversible && count > order / 2;
        let counts = self.counts.iter().zip(self.group.orders());
        counts
            .map(|(&count, &order)| count as i32 - if backwards(count, order) { order as i32 } else { 0 })
            .collect()
    }

    /// Tries every multiple of the kernel rows from `depth` on; the counts before them cost `fixed`.
    /// Nothing is undone: a deeper level leaves the counts in the coset that it runs through.
    fn descend(&mut self, depth: usize, fixed: u32) -> Result<(), OutOfWork> {
        let group = self.group;
        let Some(pivot) = group.kernel().get(depth) else {
            let found = self.signed();
            if compare(&found, &self.best).is_lt() {
                (self.best, self.shortest) = (found, fixed);
            }
            return Ok(());
        };
        let (first, next) = (self.first_count(depth), self.first_count(depth + 1));
        for _ in 0..pivot.radix {
            *self.allowance = self
                .allowance
                .checked_sub((self.counts.len() - first) as u64 + VISIT_WORK)
                .ok_or(OutOfWork)?;
            add(&mut self.counts[first..], &pivot.row[pivot.column..], &group.orders()[first..]);
            let cost = fixed + self.cost(first..next);
            if cost <= self.shortest.min(self.cap) {
                self.descend(depth + 1, cost)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::{Definition, generate::generate, table::Table};
    use super::*;
    use crate::progress::Meter;
    use crate::store::Reader;

    fn definitions() -> impl Strategy<Value = Definition> {
        let positions = prop::collection::vec(prop::sample::select(&[2, 3, 4, 5, 6, 8, 9, 12][..]), 1..=3);
        let moves = prop::collection::vec(prop::array::uniform3(-6..=6), 1..=6);
        (positions, moves, any::<bool>()).prop_map(|(positions, moves, reversible)| {
            let dials = positions.len();
            let mut text = format!(
                "name = 'own'\ndials = {dials}\npositions = {positions:?}\nreversible = {reversible}\n"
            );
            for (number, turns) in moves.iter().enumerate() {
                text += &format!("[[move]]\nname = '{number}'\nturns = {:?}\n", &turns[..dials]);
            }
            Definition::from_toml(&text, "own.toml").unwrap()
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        /// The public solver may choose either, so they are compared here.
        #[test]
        fn agrees_with_the_sweep_tie_for_tie(definition in definitions()) {
            let mut bytes = Vec::new();
            generate(&definition, Cursor::new(&mut bytes), &mut Meter::new(&mut |_| {})).unwrap();
            let mut table = Table::new(Reader::new(bytes).unwrap()).unwrap();
            let (rules, states) = (definition.rules(), table.layout().index.states());
            let group = Group::new(rules);
            for number in (0..states).step_by(1 + states as usize / 40) {
                let stored = table.counts(number).unwrap();
                let mut state = vec![0; rules.positions.len()];
                rules.play(&mut state, &stored.iter().map(|count| -count).collect::<Vec<_>>());
                prop_assert_eq!(table.layout().index.of_state(&state), number);
                let mut allowance = u64::MAX;
                let found = solve(&group, rules.reversible, &state, &mut allowance);
                prop_assert_eq!(found.ok().flatten(), Some(stored));
            }
        }
    }
}
