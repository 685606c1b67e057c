//! Solves every state of a dial puzzle at once, outwards from the goal along inverse moves.
//!
//! A breadth-first search would try every move at every state in every layer's order. Moves
//! commute, so the same distances come from taking one move at a time: after a pass for each bit
//! of the [`Encoding`](super::encoding::Encoding), every state holds its shortest answer from the
//! bits so far. A state's number is split into a row and a column, and a move sends whole rows to
//! whole rows, so a pass streams through memory, in parallel, and skips what is not yet reached.

use std::io;

use memmap2::MmapMut;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::encoding::Bit;
use super::index::{Index, Reading};

/// A row's length lies between these where the dials allow: long enough to pay for its
/// bookkeeping, and short enough to stay in the first-level cache.
const SHORTEST_ROW: u32 = 64;
const LONGEST_ROW: u32 = 4096;

/// A state's best answer so far, as its length above the bits of the current plane. It is stored
/// complemented, so that more is better and fresh memory reads as "not reached".
type Score = u32;

#[derive(Clone, Copy)]
struct Hop {
    from: u32,
    to: u32,
}

struct Row {
    /// The reading of the row's first state.
    first: Reading,
    /// Rows of one kind start their column dials alike, so a move shifts their columns alike.
    kind: usize,
    reached: bool,
}

pub struct Sweep<'a> {
    index: &'a Index,
    plane_width: usize,
    scores: MmapMut,
    /// The digits before this one number the rows.
    split: usize,
    rows: Vec<Row>,
    /// For each kind of row, where it starts its column dials.
    kinds: Vec<Reading>,
    /// The column dials of each state of row 0, one after another.
    columns: Vec<u16>,
    /// Whether any row has reached each column.
    column_reached: Vec<bool>,
}

impl<'a> Sweep<'a> {
    pub fn memory(index: &Index) -> u64 {
        let (states, length) = (u64::from(index.states()), u64::from(split(index).1));
        4 * states + 160 * (states / length) + 100 * length
    }

    /// A sweep that has reached only the goal.
    pub fn new(index: &'a Index, plane_width: usize) -> io::Result<Self> {
        // Unlike a vector, a map reports that memory has run out, and can use large pages.
        let scores = MmapMut::map_anon(4 * index.states() as usize)?;
        #[cfg(target_os = "linux")]
        let _ = scores.advise(memmap2::Advice::HugePage);

        let (split, length) = split(index);
        let (mut kinds, mut known) = (Vec::new(), FxHashMap::default());
        let firsts: Vec<Reading> =
            (0..index.states() / length).into_par_iter().map(|row| index.reading(row * length)).collect();
        let rows = firsts.into_iter().enumerate().map(|(row, first)| {
            let kind = *known.entry(Reading::from_slice(&first[split..])).or_insert_with_key(|start| {
                kinds.push(start.clone());
                kinds.len() - 1
            });
            Row { first, kind, reached: row == 0 }
        });
        let rows = rows.collect();
        let columns = (0..length)
            .into_par_iter()
            .flat_map_iter(|column| index.reading(column).into_iter().skip(split))
            .collect();
        let column_reached = (0..length).map(|column| column == 0).collect();

        let mut sweep = Self { index, plane_width, scores, split, rows, kinds, columns, column_reached };
        bytemuck::cast_slice_mut(&mut sweep.scores)[0] = Score::MAX;
        Ok(sweep)
    }

    /// Each state's key: its length, above the bits of the current plane.
    pub fn keys(&self, states: std::ops::Range<usize>) -> impl ExactSizeIterator<Item = u32> {
        bytemuck::cast_slice::<u8, Score>(&self.scores)[states].iter().map(|score| !score)
    }

    /// Lets answers use the bits of one more plane, calling `passed` after each.
    pub fn add_plane(&mut self, plane: &[Bit], mut passed: impl FnMut()) {
        let (length, bits) = (self.column_reached.len(), (1 << self.plane_width) - 1);
        let rows =
            bytemuck::cast_slice_mut::<u8, Score>(&mut self.scores).par_chunks_mut(length).zip(&self.rows);
        rows.filter(|(_, row)| row.reached)
            .flat_map_iter(|(scores, _)| scores)
            .filter(|score| **score != 0)
            .for_each(|score| *score |= bits);
        // Any order gives the same scores. Early moves tend to turn only early dials, and so to
        // leave columns alone; those quick passes are kept for last, when every row is in play.
        for (place, bit) in plane.iter().enumerate().rev() {
            let cost = bit.times.unsigned_abs() << self.plane_width | 1 << place;
            let rules = self.index.rules();
            let undo = |(&turn, &positions): (&u16, &u16)| {
                (-i64::from(bit.times) * i64::from(turn)).rem_euclid(positions.into()) as u16
            };
            self.pass(&rules.turns[bit.of_move].iter().zip(&rules.positions).map(undo).collect(), cost);
            passed();
        }
    }

    /// Offers each reached state's answer, plus `cost`, to the state that lies `shift` from it.
    fn pass(&mut self, shift: &Reading, cost: u32) {
        let length = self.column_reached.len();
        let column_shift = &shift[self.split..];
        let hops: Option<Vec<Vec<Hop>>> = (column_shift.iter().any(|&turn| turn != 0))
            .then(|| self.kinds.par_iter().map(|start| self.column_hops(start, column_shift)).collect());
        let next: Vec<usize> =
            self.rows.iter().map(|row| self.number(0, &row.first, shift) as usize / length).collect();

        // Rows move in cycles, which share no memory and so can be shifted side by side.
        let mut unclaimed: Vec<_> = bytemuck::cast_slice_mut::<u8, Score>(&mut self.scores)
            .chunks_mut(length)
            .zip(&mut self.rows)
            .map(Some)
            .collect();
        let mut cycles = Vec::new();
        for first in 0..next.len() {
            let orbit = std::iter::successors(Some(first), |&row| Some(next[row]));
            let cycle: Vec<_> = orbit.map_while(|row| unclaimed[row].take()).collect();
            if cycle.iter().any(|(_, row)| row.reached) {
                cycles.push(cycle);
            }
        }
        cycles.into_par_iter().for_each_init(Vec::new, |spare, mut cycle| {
            shift_cycle(&mut cycle, hops.as_deref(), cost, spare)
        });
        hops.iter().flatten().flatten().for_each(|hop| self.column_reached[hop.to as usize] = true);
    }

    /// Where `shift` sends each reached column, in rows that start their column dials at `start`.
    fn column_hops(&self, start: &[u16], shift: &[u16]) -> Vec<Hop> {
        let shifted: Reading = self.sum(self.split, start, shift).collect();
        let hop = |column: &[u16]| Hop {
            from: self.number(self.split, column, start),
            to: self.number(self.split, column, &shifted),
        };
        self.columns
            .chunks(start.len())
            .map(hop)
            .filter(|hop| self.column_reached[hop.from as usize])
            .collect()
    }

    /// Adds two runs of dials that begin at digit `first`.
    fn sum(&self, first: usize, left: &[u16], right: &[u16]) -> impl Iterator<Item = u16> {
        let dials = left.iter().zip(right).zip(&self.index.rules().positions[first..]);
        dials.map(|((left, right), &positions)| (left + right).min((left + right).wrapping_sub(positions)))
    }

    fn number(&self, first: usize, left: &[u16], right: &[u16]) -> u32 {
        self.index.number(first, self.sum(first, left, right))
    }
}

/// The first digit of the column, and the length of a row.
fn split(index: &Index) -> (usize, u32) {
    let (mut split, mut length) = (index.radices().count(), 1);
    for radix in index.radices().rev() {
        if length >= SHORTEST_ROW && length * radix > LONGEST_ROW {
            break;
        }
        (split, length) = (split - 1, length * radix);
    }
    (split, length)
}

/// Offers each row of a cycle to the next, column for column if there are no `hops`. It works
/// backwards, and keeps the last row's old scores in `spare`, so that no answer uses a bit twice.
fn shift_cycle(
    cycle: &mut [(&mut [Score], &mut Row)],
    hops: Option<&[Vec<Hop>]>,
    cost: u32,
    spare: &mut Vec<Score>,
) {
    let offer = |from: &[Score], kind: usize, (to, row): &mut (&mut [Score], &mut Row)| {
        let improve = |score: &mut Score, offered: Score| *score = offered.saturating_sub(cost).max(*score);
        match hops {
            Some(hops) => {
                hops[kind].iter().for_each(|hop| improve(&mut to[hop.to as usize], from[hop.from as usize]))
            }
            None => to.iter_mut().zip(from).for_each(|(score, &offered)| improve(score, offered)),
        }
        row.reached = true;
    };
    let last_kind = cycle.last().filter(|(_, row)| row.reached).map(|(scores, row)| {
        spare.clear();
        spare.extend_from_slice(scores);
        row.kind
    });
    for at in (1..cycle.len()).rev() {
        if let [(scores, row), next] = &mut cycle[at - 1..=at]
            && row.reached
        {
            offer(scores, row.kind, next);
        }
    }
    if let Some(kind) = last_kind {
        offer(spare, kind, &mut cycle[0]);
    }
}
