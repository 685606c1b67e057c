//! What each move turns, as a sparse matrix.
//!
//! A move is stored as a *stencil*: its dials, as offsets from the move's own index, with their amounts.
//! Presses away from a board's edges have equal stencils and share one copy, which keeps a large board small.

use super::lists::Lists;

/// One dial that a move turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turned {
    /// The dial's index minus the move's, so that most presses of a board have the same offsets.
    pub offset: i32,
    /// What the move adds to the dial; never 0.
    pub amount: i32,
}

impl Turned {
    pub fn new(move_index: usize, dial: usize, amount: i32) -> Self {
        Self { offset: dial as i32 - move_index as i32, amount }
    }

    #[inline(always)]
    pub fn dial(self, move_index: usize) -> usize {
        move_index.wrapping_add_signed(self.offset as isize)
    }
}

/// The index of a stencil: a list of [`Turned`] dials, in rising order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stencil(u32);

#[derive(Clone, Debug, Eq)]
pub struct Turns {
    stencil_of: Vec<Stencil>,
    /// Where each stencil begins in `turned`, and where the last one ends.
    bounds: Vec<u32>,
    turned: Vec<Turned>,
}

impl Turns {
    pub fn with_room(moves: usize) -> Self {
        Self { stencil_of: Vec::with_capacity(moves), bounds: vec![0], turned: Vec::new() }
    }

    /// Reads a dense matrix, with a row for each move and an amount for every dial.
    pub fn of_matrix(moves: impl ExactSizeIterator<Item = impl Iterator<Item = i32>>) -> Self {
        let mut turns = Self::with_room(moves.len());
        for amounts in moves {
            turns.push(amounts.enumerate().filter(|(_, amount)| *amount != 0));
        }
        turns
    }

    /// Adds a move with a stencil of its own, from pairs of dial and amount in rising order of dial.
    pub fn push(&mut self, dials: impl Iterator<Item = (usize, i32)>) -> Stencil {
        let move_index = self.len();
        let stencil = Stencil(self.bounds.len() as u32 - 1);
        self.turned.extend(dials.map(|(dial, amount)| Turned::new(move_index, dial, amount)));
        self.bounds.push(self.turned.len() as u32);
        self.stencil_of.push(stencil);
        stencil
    }

    /// Adds `moves` more moves that share an existing stencil.
    pub fn push_alike(&mut self, stencil: Stencil, moves: usize) {
        self.stencil_of.resize(self.len() + moves, stencil);
    }

    pub fn len(&self) -> usize {
        self.stencil_of.len()
    }

    #[inline]
    pub fn stencil_of(&self, move_index: usize) -> Stencil {
        self.stencil_of[move_index]
    }

    #[inline]
    pub fn of_stencil(&self, Stencil(stencil): Stencil) -> &[Turned] {
        &self.turned[self.bounds[stencil as usize] as usize..self.bounds[stencil as usize + 1] as usize]
    }

    #[inline]
    pub fn of(&self, move_index: usize) -> &[Turned] {
        self.of_stencil(self.stencil_of(move_index))
    }

    #[inline]
    pub fn dials(&self, move_index: usize) -> impl Iterator<Item = usize> + Clone + use<'_> {
        self.of(move_index).iter().map(move |turned| turned.dial(move_index))
    }

    /// Whether each move adds 1 to each dial that it turns, as a press does.
    pub fn are_all_ones(&self) -> bool {
        self.turned.iter().all(|turned| turned.amount == 1)
    }

    /// The moves that turn each of so many `dials`.
    pub fn by_dial(&self, dials: usize) -> Lists {
        Lists::new(
            dials,
            (0..self.len()).flat_map(|move_index| {
                self.dials(move_index).map(move |dial| [dial as u32, move_index as u32])
            }),
        )
    }

    pub fn amount(&self, move_index: usize, dial: usize) -> i32 {
        let turned = self.of(move_index);
        turned.binary_search_by_key(&dial, |turned| turned.dial(move_index)).map_or(0, |at| turned[at].amount)
    }
}

/// Compares what the moves turn, however they share their stencils.
impl PartialEq for Turns {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len()
            && (0..self.len()).all(|move_index| self.of(move_index) == other.of(move_index))
    }
}
