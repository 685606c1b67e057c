//! Checks that counts of moves solve a state, by adding many dials at once in one 64-bit word (SWAR). Every
//! answer that a table gives as counts is checked, and a dial at a time, a batch of Clocks takes 1.5 times as
//! long.

use crate::dials::rules::Rules;

/// Neighbouring dials, each in a lane of bits that its sum cannot overflow.
#[derive(Debug)]
struct Word {
    positions: Vec<u16>,
    /// For each move, what it adds to these dials, packed.
    turns: Vec<u64>,
    /// The sum of every move played as often as its order. Adding it changes no dial, and keeps negative
    /// counts from borrowing across lanes.
    circles: u64,
    /// The bits that are 0 when the dials are solved. `Some` if each dial's positions are a power of two.
    /// Testing them at once, with no division, spares a batch of Clocks a tenth of its time.
    clear: Option<u64>,
}

#[derive(Debug)]
pub struct PackedMoves {
    /// The width of a dial's lane, in bits.
    lane: u32,
    words: Vec<Word>,
}

fn pack(values: impl DoubleEndedIterator<Item = u16>, lane: u32) -> u64 {
    values.rev().fold(0, |word, value| word << lane | u64::from(value))
}

impl PackedMoves {
    pub fn new(rules: &Rules, orders: &[u32]) -> Self {
        let matrix = rules.matrix();
        let circles = |dial: usize| {
            matrix
                .iter()
                .zip(orders)
                .map(|(turns, &order)| u64::from(turns[dial]) * u64::from(order))
                .sum::<u64>()
        };
        let most =
            (0..rules.positions.len()).map(|dial| u64::from(rules.positions[dial]) + 2 * circles(dial)).max();
        let lane = u64::BITS - most.unwrap_or(1).leading_zeros();
        let lanes = (u64::BITS / lane) as usize;
        let word = |(number, positions): (usize, &[u16])| {
            let turns: Vec<u64> = matrix
                .iter()
                .map(|turns| pack(turns[number * lanes..][..positions.len()].iter().copied(), lane))
                .collect();
            Word {
                circles: turns.iter().zip(orders).map(|(turns, &order)| turns * u64::from(order)).sum(),
                clear: positions
                    .iter()
                    .all(|positions| positions.is_power_of_two())
                    .then(|| pack(positions.iter().map(|positions| positions - 1), lane)),
                positions: positions.to_vec(),
                turns,
            }
        };
        Self { lane, words: rules.positions.chunks(lanes).enumerate().map(word).collect() }
    }

    /// Whether the counts bring `offset` to zero. No count may be larger, either way, than its move's order.
    pub fn is_solved_by(&self, mut offset: &[u16], counts: &[i32]) -> bool {
        self.words.iter().all(|word| {
            let own;
            (own, offset) = offset.split_at(word.positions.len());
            let start = word.circles + pack(own.iter().copied(), self.lane);
            let sum = counts
                .iter()
                .zip(&word.turns)
                .fold(start, |sum, (&count, &turns)| sum.wrapping_add(turns.wrapping_mul(count as u64)));
            let is_home = |(dial, &positions): (u32, &u16)| {
                (sum >> (dial * self.lane) & ((1 << self.lane) - 1)).is_multiple_of(positions.into())
            };
            word.clear.map_or_else(|| (0..).zip(&word.positions).all(is_home), |clear| sum & clear == 0)
        })
    }
}
