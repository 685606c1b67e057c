//! A dense, mixed-radix numbering of the solvable states that follows from the rules alone. Format 1 tables
//! are in this order, and `pick` ranks states by it.
//!
//! Once the dials before it are known, a dial is fixed up to a multiple of its [`Pivot`]'s stride. So its
//! position divided by that stride is a digit, and a dial with no pivot needs no digit. For the Clocks the
//! number is the state read in base 4.

use crate::dials::solve::linear::echelon::Pivot;
use crate::dials::solve::linear::group::Group;

#[derive(Clone, Copy, Debug)]
struct Digit {
    dial: usize,
    stride: u16,
    radix: u32,
}

#[derive(Clone, Debug)]
pub struct Index {
    digits: Vec<Digit>,
    /// Each dial's place value. `Some` if every stride is 1, so that a digit is just its dial's position.
    /// Summing by place values spares a batch of Clocks about 3% of its time.
    weights: Option<Vec<u32>>,
}

impl Index {
    /// The group must have fewer than 2^32 states.
    pub fn new(group: &Group) -> Self {
        let digit =
            |&Pivot { column, stride, radix, .. }| Digit { dial: column, stride: stride as u16, radix };
        Self::of_digits(group.basis().iter().map(digit).collect())
    }

    /// The numbering of every state, for dials with stops.
    pub fn of_all(positions: &[u16]) -> Self {
        let digit = |(dial, &positions): (usize, &u16)| Digit { dial, stride: 1, radix: positions.into() };
        Self::of_digits(positions.iter().enumerate().map(digit).collect())
    }

    fn of_digits(digits: Vec<Digit>) -> Self {
        let mut weights = vec![0; digits.iter().map(|digit| digit.dial + 1).max().unwrap_or(0)];
        let mut weight = 1_u32;
        for digit in digits.iter().rev() {
            weights[digit.dial] = weight;
            weight = weight.wrapping_mul(digit.radix);
        }
        Self { weights: digits.iter().all(|digit| digit.stride == 1).then_some(weights), digits }
    }

    /// The dials that have a digit. They tell any two solvable states apart.
    pub fn dials(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.digits.iter().map(|digit| digit.dial)
    }

    /// Whether each digit is just its dial's position.
    pub fn is_plain(&self) -> bool {
        self.weights.is_some()
    }

    /// The number of a state. An unsolvable one gets the number of some solvable one.
    pub fn of_state(&self, state: &[u16]) -> u32 {
        match &self.weights {
            Some(weights) => {
                weights.iter().zip(state).map(|(weight, &position)| weight * u32::from(position)).sum()
            }
            None => self.number(self.dials().map(|dial| state[dial])),
        }
    }

    /// The number that the positions of [`Self::dials`] make.
    pub fn number(&self, positions: impl IntoIterator<Item = u16>) -> u32 {
        self.digits.iter().zip(positions).fold(0, |number, (digit, position)| {
            number * digit.radix
                + u32::from(if digit.stride == 1 { position } else { position / digit.stride })
        })
    }
}
