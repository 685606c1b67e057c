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

/// Neighbouring bits of a plane that count one move in one direction.
#[derive(Clone, Copy, Debug)]
struct Field {
    /// The lowest of the bits.
    unit: Bit,
    shift: u32,
    mask: u32,
}

#[derive(Clone, Debug)]
pub struct Plane {
    pub bits: Vec<Bit>,
    fields: Vec<Field>,
    /// Where the plane lies in the table's body.
    pub start: u64,
}

impl Plane {
    fn new(bits: &[Bit], start: u64) -> Self {
        let mut shift = 0;
        let field = |run: &[Bit]| {
            let field = Field { unit: run[0], shift, mask: (1 << run.len()) - 1 };
            shift += run.len() as u32;
            field
        };
        let fields =
            bits.chunk_by(|low, high| low.of_move == high.of_move && 2 * low.times == high.times).map(field);
        Self { fields: fields.collect(), bits: bits.to_vec(), start }
    }

    /// Adds the moves that the low bits of `entry` stand for.
    #[inline(always)]
    pub fn decode(&self, entry: u32, counts: &mut [i32]) {
        for field in &self.fields {
            counts[field.unit.of_move] += field.unit.times * (entry >> field.shift & field.mask) as i32;
        }
    }
}

#[derive(Clone, Debug)]
pub struct Encoding {
    pub planes: Vec<Plane>,
    /// The width of every plane but the last.
    pub plane_width: usize,
    pub body_bytes: u64,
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
        let plane_width = (u32::BITS - bit_length(longest + 1)) as usize;
        let mut end = 0;
        let plane = |bits: &[Bit]| {
            let plane = Plane::new(bits, end);
            end += (u64::from(states) * bits.len() as u64).div_ceil(8);
            plane
        };
        Self { planes: bits.chunks(plane_width).map(plane).collect(), plane_width, body_bytes: end + PADDING }
    }

    pub fn bits(&self) -> usize {
        self.planes.iter().map(|plane| plane.bits.len()).sum()
    }
}

fn bit_length(value: u32) -> u32 {
    u32::BITS - value.leading_zeros()
}
