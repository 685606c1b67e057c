//! How an answer is written as bits.
//!
//! Each bit stands for one move played 1, 2, 4, ... times, forwards or backwards. Bits rise with
//! the move's place in the definition, so of two equally short answers the smaller number is the
//! one that the tie rule picks. The bits are cut into planes narrow enough to share a 32-bit
//! word with the answer's length; nearly every puzzle has one plane.

/// A move played a power of two times, backwards if that is negative.
#[derive(Clone, Copy, Debug)]
pub struct Bit {
    pub of_move: usize,
    pub times: i32,
}

#[derive(Clone, Debug)]
pub struct Encoding {
    bits: Vec<Bit>,
    plane_width: usize,
    states: u64,
}

/// Room after the last plane, so that any entry can be read as one 64-bit word.
pub const PADDING: u64 = 8;

impl Encoding {
    pub fn new(orders: &[u32], reversible: bool, states: u32) -> Self {
        let mut bits = Vec::with_capacity(2 * orders.len());
        for (of_move, &order) in orders.iter().enumerate() {
            let (forwards, backwards) =
                if reversible { (order / 2, (order - 1) / 2) } else { (order - 1, 0) };
            for (most, sign) in [(forwards, 1), (backwards, -1)] {
                bits.extend((0..bit_length(most)).map(|power| Bit { of_move, times: sign << power }));
            }
        }
        // An optimal answer never passes through a state twice.
        let longest = bits.iter().map(|bit| bit.times.unsigned_abs()).sum::<u32>().min(states);
        Self { bits, plane_width: (u32::BITS - bit_length(longest + 1)) as usize, states: states.into() }
    }

    pub fn bits(&self) -> usize {
        self.bits.len()
    }

    /// The width of every plane but the last.
    pub fn plane_width(&self) -> usize {
        self.plane_width
    }

    #[inline]
    pub fn planes(&self) -> impl DoubleEndedIterator<Item = &[Bit]> + ExactSizeIterator {
        self.bits.chunks(self.plane_width)
    }

    /// The bytes that a plane of this width takes.
    #[inline]
    pub fn plane_bytes(&self, width: usize) -> u64 {
        (self.states * width as u64).div_ceil(8)
    }

    pub fn body_bytes(&self) -> u64 {
        self.planes().map(|plane| self.plane_bytes(plane.len())).sum::<u64>() + PADDING
    }
}

fn bit_length(value: u32) -> u32 {
    u32::BITS - value.leading_zeros()
}
