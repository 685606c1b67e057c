//! A sequence of the moves that leaves few of them free, where no plain one does.
//!
//! Each move is taken as soon as a dial forces it. When none is forced, the next is that of a *guide*, such as a
//! board's rows, which keeps the front straight among holes. With no guide, a move is taken from the dial that has
//! the fewest undecided, since that comes nearest to forcing one.

use std::ops::RangeInclusive;

use crate::dials::rules::{Lists, Rules};
use crate::dials::solve::linear::modular::inverse;
use crate::limits;

/// Dials with this many undecided moves, or more, are not told apart.
const MANY: usize = 16;

struct Greedy<'a> {
    rules: &'a Rules,
    moves_of: Lists,
    is_decided: Vec<bool>,
    /// For each dial, how many of its moves are undecided, and how many of its first are known not to be.
    undecided: Vec<u32>,
    passed: Vec<u32>,
    /// The dials by how many moves they have undecided, the latest last. One that has fewer by now is stale.
    waiting: [Vec<u32>; MANY + 1],
}

/// `None` if it would leave more moves free than the limit.
pub fn sequence(rules: &Rules, mut guide: Option<&mut dyn Iterator<Item = usize>>) -> Option<Vec<usize>> {
    let turns = &rules.turns;
    let are_all_ones = turns.are_all_ones();
    let can_force = |move_index, dial: usize| {
        are_all_ones || inverse(turns.amount(move_index, dial) as u32, rules.positions[dial].into()).is_some()
    };
    let mut greedy = Greedy::new(rules);
    let mut may_be_free = limits::FREE_MOVES;
    let mut sequence = Vec::with_capacity(turns.len());
    loop {
        let move_index = match greedy.nearest(1..=1) {
            Some((move_index, dial)) if can_force(move_index, dial) => move_index,
            Some(_) => continue,
            None => {
                let next = match &mut guide {
                    Some(guide) => guide
                        .filter(|&next| !greedy.is_decided[next])
                        .find(|&next| !turns.of(next).is_empty()),
                    None => greedy.nearest(2..=MANY).map(|(move_index, _)| move_index),
                };
                let Some(free) = next else { break };
                may_be_free = may_be_free.checked_sub(1)?;
                free
            }
        };
        greedy.decide(move_index);
        sequence.push(move_index);
    }
    // No dial can force what is left.
    sequence.extend((0..turns.len()).filter(|&move_index| !greedy.is_decided[move_index]));
    Some(sequence)
}

impl<'a> Greedy<'a> {
    fn new(rules: &'a Rules) -> Self {
        let dials = rules.positions.len();
        let moves_of = rules.turns.by_dial(dials);
        let undecided = Vec::from_iter((0..dials).map(|dial| moves_of.get(dial).len() as u32));
        let mut waiting = [const { Vec::new() }; MANY + 1];
        (0..dials).rev().for_each(|dial| waiting[MANY.min(undecided[dial] as usize)].push(dial as u32));
        Self {
            rules,
            moves_of,
            is_decided: vec![false; rules.turns.len()],
            undecided,
            passed: vec![0; dials],
            waiting,
        }
    }

    /// An undecided move, and its dial, which has the fewest of them among these `counts`.
    fn nearest(&mut self, counts: RangeInclusive<usize>) -> Option<(usize, usize)> {
        let dial = counts.into_iter().find_map(|count| {
            let mut latest_first = std::iter::from_fn(|| self.waiting[count].pop()).map(|dial| dial as usize);
            latest_first.find(|&dial| MANY.min(self.undecided[dial] as usize) == count)
        })?;
        let rest = &self.moves_of.get(dial)[self.passed[dial] as usize..];
        let place = rest.iter().position(|&move_index| !self.is_decided[move_index as usize])?;
        self.passed[dial] += place as u32;
        Some((rest[place] as usize, dial))
    }

    fn decide(&mut self, move_index: usize) {
        self.is_decided[move_index] = true;
        for dial in self.rules.turns.dials(move_index) {
            self.undecided[dial] -= 1;
            self.waiting[MANY.min(self.undecided[dial] as usize)].push(dial as u32);
        }
    }
}
