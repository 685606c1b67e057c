//! Chooses the chase order: which moves of a large puzzle are free, and in what sequence the rest are forced.
//!
//! Take the moves in some sequence. The last move to turn a dial is *forced*: it must bring that dial to the
//! goal, which it can if its amount there has an inverse. Any other move is *free*. Where a move is the last for several dials, one
//! forces it and the others are *left over*. The left-over dials and the free moves are the small puzzle. Row
//! by row, this is "chasing the lights".

use super::greedy;
use crate::dials::rules::{Board, Rules, Stencil, Turned};
use crate::dials::solve::linear::modular::inverse;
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

    /// What the forcing dial's value is multiplied by, to give how often the move must be taken back. `stencil`
    /// is that of the run.
    #[inline(always)]
    pub fn factor(self, stencil: &[Turned], modulus: u32) -> u32 {
        let forcing = stencil.iter().find(|turned| turned.offset == self.forcing);
        forcing.and_then(|turned| inverse(turned.amount as u32, modulus)).unwrap_or(1)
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

/// The part that each move and dial has in a chase.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChaseOrder {
    pub free: Vec<usize>,
    /// The forced moves, in their sequence. A move that turns nothing is neither free nor forced.
    pub forced: Vec<ForcedMoves>,
    pub left_over: Vec<usize>,
    /// The dials that no move turns.
    pub unturned: Vec<usize>,
    /// Whether the chase follows a board's rows or columns, so that only a few of those are in hand at once.
    pub follows_rows: bool,
}

impl ChaseOrder {
    /// The first order that is within the limits. A `board` of presses is chased along its rows or its columns,
    /// plainly or else greedily. Any other puzzle is chased greedily, with no guide or else by its own sequence.
    pub fn choose(rules: &Rules, board: Option<&Board>) -> Option<Self> {
        let moves = 0..rules.turns.len();
        let greedily = |guide: Option<&mut dyn Iterator<Item = usize>>| {
            Self::in_sequence(greedy::sequence(rules, guide)?.into_iter(), rules)
        };
        let Some(board) = board else { return greedily(None).or_else(|| greedily(Some(&mut moves.clone()))) };
        let columns = || board.by_column().into_iter().map(|dial| dial as usize);
        let (by_row, by_column) =
            (|| Self::in_sequence(moves.clone(), rules), || Self::in_sequence(columns(), rules));
        // Chasing along the longer side leaves fewer moves free, but rows are contiguous in memory.
        let plain = if board.columns > 2 * board.rows {
            by_column().or_else(by_row)
        } else {
            by_row().or_else(by_column)
        };
        let along =
            plain.or_else(|| greedily(Some(&mut moves.clone()))).or_else(|| greedily(Some(&mut columns())));
        along.map(|order| Self { follows_rows: true, ..order }).or_else(|| greedily(None))
    }

    /// The order that takes the `moves` in this sequence. `None` if the small puzzle is past the limit.
    pub fn in_sequence(moves: impl DoubleEndedIterator<Item = usize>, rules: &Rules) -> Option<Self> {
        let (turns, dials, modulus) = (&rules.turns, rules.positions.len(), rules.positions[0].into());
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
                        None if inverse(turned.amount as u32, modulus).is_some() => forcing = Some(turned),
                        _ => order.left_over.push(dial),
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
        (order.free.len() * (order.free.len() + order.left_over.len()) <= limits::CHASED_AMOUNTS)
            .then_some(order)
    }
}
