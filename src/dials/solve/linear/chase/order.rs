//! Chooses the chase order: which moves of a large puzzle are free, and in what sequence the rest are forced.
//!
//! Take the moves in some sequence. The last move to turn a dial is *forced*: it must bring that dial to the
//! goal. A move that is the last for no dial is *free*. Where a move is the last for several dials, one
//! forces it and the others are *left over*. The left-over dials and the free moves are the small puzzle. Row
//! by row, this is "chasing the lights".

use crate::dials::rules::spec::too_many_free_moves;
use crate::dials::rules::{Board, Stencil, Turns};
use crate::error::Result;
use crate::limits;

/// A run of `moves` forced moves that share a stencil, numbered from `first` in steps of `stride`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ForcedMoves {
    pub first: u32,
    pub stride: i32,
    pub moves: u32,
    pub stencil: Stencil,
    /// The number of the dial that forces a move, less the move's own number.
    pub forcing: i32,
}

impl ForcedMoves {
    #[inline(always)]
    pub fn each_move(self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.moves as isize).map(move |step| (self.first as isize + step * self.stride as isize) as usize)
    }

    #[inline(always)]
    pub fn forcing_dial(self, move_index: usize) -> usize {
        move_index.wrapping_add_signed(self.forcing as isize)
    }

    /// Puts a `single` move at the front of the run if it fits the run's pattern, and returns whether it did.
    #[inline(always)]
    fn try_prepend(&mut self, single: Self) -> bool {
        let stride = self.first as i32 - single.first as i32;
        let is_alike = single.stencil == self.stencil
            && single.forcing == self.forcing
            && (self.moves == 1 || (self.moves > 1 && stride == self.stride));
        if is_alike {
            *self = Self { first: single.first, stride, moves: self.moves + 1, ..*self };
        }
        is_alike
    }
}

/// The part that each move and dial has in a chase. Valid only for moves that turn their dials by 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChaseOrder {
    pub free: Vec<usize>,
    /// The forced moves, in their sequence. A move that turns nothing is neither free nor forced.
    pub forced: Vec<ForcedMoves>,
    pub left_over: Vec<usize>,
    /// The dials that no move turns.
    pub unturned: Vec<usize>,
}

impl ChaseOrder {
    /// The first order within the limits: by rows or by columns, or else the eager form of either.
    pub fn on(board: &Board, turns: &Turns) -> Result<Self> {
        let dials = board.dials();
        let by_row = || Self::in_sequence(0..dials, turns, dials);
        let by_column =
            || Self::in_sequence(board.by_column().into_iter().map(|dial| dial as usize), turns, dials);
        let eagerly = |sequence: &mut dyn Iterator<Item = usize>| Self::eager(sequence, turns, dials);
        // Chasing along the longer side leaves fewer moves free, but rows are contiguous in memory.
        let plain = if board.columns > 2 * board.rows {
            by_column().or_else(by_row)
        } else {
            by_row().or_else(by_column)
        };
        plain
            .or_else(|| eagerly(&mut (0..dials)))
            .or_else(|| eagerly(&mut board.by_column().into_iter().map(|dial| dial as usize)))
            .ok_or_else(too_many_free_moves)
    }

    /// The order that takes the `moves` in this sequence. `None` if the small puzzle is past the limit.
    pub fn in_sequence(
        moves: impl DoubleEndedIterator<Item = usize>,
        turns: &Turns,
        dials: usize,
    ) -> Option<Self> {
        let mut order = Self::default();
        // Whether no later move turns each dial.
        let mut is_open = vec![true; dials];
        // The run of forced moves being built, which starts empty and grows backwards.
        let mut forced =
            ForcedMoves { first: 0, stride: 0, moves: 0, stencil: turns.stencil_of(0), forcing: 0 };
        for move_index in moves.rev() {
            let stencil = turns.stencil_of(move_index);
            let mut forcing = None;
            for turned in turns.of_stencil(stencil) {
                let dial = turned.dial(move_index);
                if is_open[dial] {
                    is_open[dial] = false;
                    match forcing {
                        None => forcing = Some(turned),
                        Some(_) => order.left_over.push(dial),
                    }
                }
            }
            match forcing {
                Some(forcing) => {
                    let single = ForcedMoves {
                        first: move_index as u32,
                        stride: 0,
                        moves: 1,
                        stencil,
                        forcing: forcing.offset,
                    };
                    if !forced.try_prepend(single) {
                        order.forced.push(std::mem::replace(&mut forced, single));
                    }
                }
                None if turns.of_stencil(stencil).is_empty() => {}
                None if order.free.len() == limits::FREE_MOVES => return None,
                None => order.free.push(move_index),
            }
        }
        order.forced.push(forced);
        order.forced.retain(|forced| forced.moves > 0);
        order.forced.reverse();
        order.free.reverse();
        if is_open.iter().fold(false, |any, is_open| any | is_open) {
            order.unturned = (0..dials).filter(|&dial| is_open[dial]).collect();
        }
        (order.left_over.len() <= 2 * limits::FREE_MOVES).then_some(order)
    }

    /// Like [`Self::in_sequence`], but brings each move forward as soon as a dial forces it. That leaves
    /// fewer moves free on a board with holes, but jumps about the board.
    pub fn eager(moves: &mut dyn Iterator<Item = usize>, turns: &Turns, dials: usize) -> Option<Self> {
        let mut undecided = vec![Undecided::default(); dials];
        for move_index in 0..turns.len() {
            turns.dials(move_index).for_each(|dial| undecided[dial].toggle(move_index, 1));
        }
        let mut forced = Vec::from_iter(undecided.iter().filter_map(Undecided::only_move));
        let mut is_decided = vec![false; turns.len()];
        let mut sequence = Vec::with_capacity(turns.len());
        while let Some(move_index) = forced.pop().or_else(|| moves.next()) {
            if !std::mem::replace(&mut is_decided[move_index], true) {
                sequence.push(move_index);
                for dial in turns.dials(move_index) {
                    undecided[dial].toggle(move_index, -1);
                    forced.extend(undecided[dial].only_move());
                }
            }
        }
        Self::in_sequence(sequence.into_iter(), turns, dials)
    }
}

/// The moves of one dial that have no place in the sequence yet.
#[derive(Clone, Copy, Default)]
struct Undecided {
    count: i32,
    /// The exclusive or of the moves' numbers, which is the move itself once only one is left.
    xor: u32,
}

impl Undecided {
    fn toggle(&mut self, move_index: usize, change: i32) {
        self.count += change;
        self.xor ^= move_index as u32;
    }

    fn only_move(&self) -> Option<usize> {
        (self.count == 1).then_some(self.xor as usize)
    }
}
