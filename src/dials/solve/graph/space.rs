//! The states as a box of axes that wrap round, Z_d1 x ... x Z_dk, in which a state is one number
//! and a move adds a fixed amount along each axis.

use smallvec::SmallVec;

/// A state's number plus a shift must fit 32 bits, so no table of any format has more states.
pub const MOST_STATES: u64 = 1 << 31;
/// An axis is no longer than a dial may be, so that code for dials can work on axes.
pub const LONGEST_AXIS: u32 = 10_000;

/// A place along each axis. The first axis is the least significant.
pub type Point = SmallVec<[u32; 32]>;

#[derive(Clone, Debug)]
pub struct Space {
    sizes: Vec<u32>,
    states: u32,
}

impl Space {
    /// The sizes' product must be at most [`MOST_STATES`].
    pub fn new(sizes: Vec<u32>) -> Self {
        Self { states: sizes.iter().product(), sizes }
    }

    pub fn sizes(&self) -> &[u32] {
        &self.sizes
    }

    pub fn states(&self) -> u32 {
        self.states
    }

    pub fn point(&self, mut state: u32) -> Point {
        let digit = |&size: &u32| {
            let digit = state % size;
            state /= size;
            digit
        };
        self.sizes.iter().map(digit).collect()
    }

    /// The state at these places, which may lie any number of times round their axes.
    pub fn state(&self, places: &[i64]) -> u32 {
        places
            .iter()
            .zip(&self.sizes)
            .rev()
            .fold(0, |state, (place, &size)| state * size + place.rem_euclid(size.into()) as u32)
    }

    /// What these amounts add to a state's number if no axis wraps. Each amount must be shorter than its axis.
    pub fn change(&self, amounts: impl IntoIterator<Item = i64>) -> i32 {
        let places = self
            .sizes
            .iter()
            .scan(1, |place, &size| Some(std::mem::replace(place, *place * i64::from(size))));
        amounts.into_iter().zip(places).map(|(amount, place)| amount * place).sum::<i64>() as i32
    }

    /// The shift by these amounts along the axes.
    pub fn shift(&self, amounts: impl IntoIterator<Item = i64>) -> Shift {
        self.shift_with(amounts, self.sizes.iter().take_while(|size| size.is_power_of_two()).count())
    }

    /// Like [`Self::shift`], but tracks the wrap of every axis, as [`Shift::stays_within`] needs.
    pub fn bounded_shift(&self, amounts: impl IntoIterator<Item = i64>) -> Shift {
        self.shift_with(amounts, 0)
    }

    /// The first `fields` axes, whose sizes must be powers of two, are added as bit fields and need no wrap test.
    /// Without that, building the table of the Clocks takes 1.2 times as long.
    fn shift_with(&self, amounts: impl IntoIterator<Item = i64>, fields: usize) -> Shift {
        let mut shift = Shift { sum: 0, top_bits: 0, axes: SmallVec::new() };
        let mut place = 1;
        for (axis, (amount, &size)) in amounts.into_iter().zip(&self.sizes).enumerate() {
            let forwards = amount.rem_euclid(size.into()) as u32;
            let span = place * size;
            shift.sum += forwards * place;
            if axis < fields {
                shift.top_bits |= span / 2;
            } else if forwards != 0 {
                let reciprocal = u64::MAX / u64::from(span) + 1;
                let threshold = u64::from((size - forwards) * place) * reciprocal;
                shift.axes.push(Crossing { reciprocal, threshold, span, is_backwards: amount < 0 });
            }
            place = span;
        }
        shift
    }
}

/// Tells, with no division, whether a shift takes a state round the end of one axis. A state's number times
/// `reciprocal` is its remainder by `span`, as a 64-bit fraction (Lemire, Kaser and Kurz, 2019).
#[derive(Clone, Copy, Debug)]
struct Crossing {
    reciprocal: u64,
    threshold: u64,
    /// The product of the sizes of this axis and all less significant ones.
    span: u32,
    is_backwards: bool,
}

impl Crossing {
    fn wraps(&self, state: u32) -> bool {
        self.reciprocal.wrapping_mul(state.into()) >= self.threshold
    }
}

/// Adds a fixed amount along each axis to a state's number, without splitting the number into digits.
#[derive(Clone, Debug)]
pub struct Shift {
    /// The amounts, each taken forwards, as one state number.
    sum: u32,
    /// The highest bit of each axis that is added as a bit field.
    top_bits: u32,
    axes: SmallVec<[Crossing; 2]>,
}

impl Shift {
    pub fn apply(&self, state: u32) -> u32 {
        // The fields are added without their top bits, so that no carry leaves one, and those are then added alone.
        let sum =
            ((state & !self.top_bits) + (self.sum & !self.top_bits)) ^ ((state ^ self.sum) & self.top_bits);
        self.axes.iter().fold(sum, |to, axis| to - u32::from(axis.wraps(state)) * axis.span)
    }

    /// Whether the shift takes a state past neither end of any axis. A step backwards is made as a
    /// longer one forwards, so it is the one that must wrap.
    pub fn stays_within(&self, state: u32) -> bool {
        self.axes.iter().all(|axis| axis.wraps(state) == axis.is_backwards)
    }
}
