//! What each move turns. A move is its dials and their amounts, and moves that are alike share them.

/// One dial that a move turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turned {
    /// The dial's number less the move's, so that most presses of a board have the same.
    pub offset: i32,
    /// It is never 0.
    pub amount: i32,
}

impl Turned {
    pub fn new(of_move: usize, dial: usize, amount: i32) -> Self {
        Self { offset: dial as i32 - of_move as i32, amount }
    }

    #[inline(always)]
    pub fn dial(self, of_move: usize) -> usize {
        of_move.wrapping_add_signed(self.offset as isize)
    }
}

/// One list of [`Turned`] dials, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape(u32);

#[derive(Clone, Debug, Eq)]
pub struct Turns {
    shape_of: Vec<Shape>,
    /// Where each shape begins among the `turned`, and where the last one ends.
    bounds: Vec<u32>,
    turned: Vec<Turned>,
}

impl Turns {
    pub fn with_room(moves: usize) -> Self {
        Self { shape_of: Vec::with_capacity(moves), bounds: vec![0], turned: Vec::new() }
    }

    /// From an amount for every dial of each move.
    pub fn of_matrix(moves: impl ExactSizeIterator<Item = impl Iterator<Item = i32>>) -> Self {
        let mut turns = Self::with_room(moves.len());
        for amounts in moves {
            turns.push(amounts.enumerate().filter(|(_, amount)| *amount != 0));
        }
        turns
    }

    /// Adds a move that turns these dials, which rise, by these amounts.
    pub fn push(&mut self, dials: impl Iterator<Item = (usize, i32)>) -> Shape {
        let of_move = self.len();
        let shape = Shape(self.bounds.len() as u32 - 1);
        self.turned.extend(dials.map(|(dial, amount)| Turned::new(of_move, dial, amount)));
        self.bounds.push(self.turned.len() as u32);
        self.shape_of.push(shape);
        shape
    }

    /// Adds moves that are like an earlier one.
    pub fn push_alike(&mut self, shape: Shape, moves: usize) {
        self.shape_of.resize(self.len() + moves, shape);
    }

    pub fn len(&self) -> usize {
        self.shape_of.len()
    }

    #[inline]
    pub fn shape_of(&self, of_move: usize) -> Shape {
        self.shape_of[of_move]
    }

    #[inline]
    pub fn of_shape(&self, Shape(shape): Shape) -> &[Turned] {
        &self.turned[self.bounds[shape as usize] as usize..self.bounds[shape as usize + 1] as usize]
    }

    #[inline]
    pub fn of(&self, of_move: usize) -> &[Turned] {
        self.of_shape(self.shape_of(of_move))
    }

    #[inline]
    pub fn dials(&self, of_move: usize) -> impl Iterator<Item = usize> + use<'_> {
        self.of(of_move).iter().map(move |turned| turned.dial(of_move))
    }

    pub fn amount(&self, of_move: usize, dial: usize) -> i32 {
        let turned = self.of(of_move);
        turned.binary_search_by_key(&dial, |turned| turned.dial(of_move)).map_or(0, |at| turned[at].amount)
    }
}

/// How moves share their shapes makes no difference.
impl PartialEq for Turns {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && (0..self.len()).all(|of_move| self.of(of_move) == other.of(of_move))
    }
}
