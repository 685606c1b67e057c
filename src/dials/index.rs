//! A dense numbering of the solvable states.
//!
//! Once the dials before it are known, a dial is fixed up to a multiple of its pivot's stride.
//! So its position divided by that stride is a digit, and dials with no pivot tell nothing new.
//! For the Clocks the number is the state read in base 4.

use smallvec::SmallVec;

use super::group::{Group, add};
use super::rules::Rules;
use crate::limits;

/// The positions of just those dials that have a digit.
pub type Reading = SmallVec<[u16; 28]>;

#[derive(Clone, Debug)]
struct Digit {
    dial: usize,
    stride: u16,
    radix: u32,
    /// A sum of moves that adds 1 to this digit and leaves the earlier ones alone.
    unit: SmallVec<[u32; 28]>,
}

#[derive(Clone, Debug)]
pub struct Index {
    digits: Vec<Digit>,
    /// The rules, for the dials of a [`Reading`] only.
    rules: Rules,
    states: u32,
}

impl Index {
    /// `None` if the group is too large for a table.
    pub fn new(rules: &Rules, group: &Group) -> Option<Self> {
        let states =
            Some(group.size().saturated()).filter(|&states| states <= limits::DIAL_TABLE_STATES)? as u32;
        let dials = || group.basis().iter().map(|pivot| pivot.column);
        let digits = group.basis().iter().map(|pivot| Digit {
            dial: pivot.column,
            stride: pivot.stride as u16,
            radix: pivot.radix,
            unit: dials().map(|dial| pivot.row[dial]).collect(),
        });
        let keep = |values: &Vec<u16>| dials().map(|dial| values[dial]).collect();
        let rules = Rules {
            positions: keep(&rules.positions),
            turns: rules.turns.iter().map(keep).collect(),
            reversible: rules.reversible,
        };
        Some(Self { digits: digits.collect(), rules, states })
    }

    pub fn states(&self) -> u32 {
        self.states
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn radices(&self) -> impl DoubleEndedIterator<Item = u32> {
        self.digits.iter().map(|digit| digit.radix)
    }

    /// The number of a whole state. An unsolvable one gets the number of some solvable one.
    #[inline]
    pub fn of_state(&self, state: &[u16]) -> u32 {
        self.number(0, self.digits.iter().map(|digit| state[digit.dial]))
    }

    /// The number that the digits from `first` on make, given their dials' positions.
    #[inline]
    pub fn number(&self, first: usize, positions: impl IntoIterator<Item = u16>) -> u32 {
        self.digits[first..].iter().zip(positions).fold(0, |number, (digit, position)| {
            number * digit.radix
                + u32::from(if digit.stride == 1 { position } else { position / digit.stride })
        })
    }

    pub fn reading(&self, mut number: u32) -> Reading {
        let moduli: SmallVec<[u32; 28]> =
            self.rules.positions.iter().map(|&positions| positions.into()).collect();
        let mut reading = SmallVec::<[u32; 28]>::from_elem(0, moduli.len());
        let mut place = self.states;
        for (at, digit) in self.digits.iter().enumerate() {
            place /= digit.radix;
            let mut missing =
                (number / place + digit.radix - reading[at] / u32::from(digit.stride)) % digit.radix;
            number %= place;
            // Add the unit `missing` times, by doubling.
            let mut multiple = digit.unit.clone();
            while missing > 0 {
                if missing % 2 == 1 {
                    add(&mut reading, &multiple, &moduli);
                }
                missing /= 2;
                if missing > 0 {
                    let half = multiple.clone();
                    add(&mut multiple, &half, &moduli);
                }
            }
        }
        reading.iter().map(|&position| position as u16).collect()
    }

    /// The number of the state that `counts` lead to from the state numbered `from`.
    pub fn after(&self, from: u32, counts: &[i32]) -> u32 {
        let mut reading = self.reading(from);
        self.rules.play(&mut reading, counts);
        self.number(0, reading)
    }
}
