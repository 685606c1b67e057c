//! A quarter's *mark* in a solution is its first few counts, packed in one word. Marks add as solutions do, so
//! the mark of a pair's solution takes a few steps, and a table of marks tells the most that it can save.

use crate::dials::rules::uniform;

/// How counts of one order are packed. Each has a spare bit above it, so a sum does not carry into the next.
#[derive(Clone, Copy)]
pub struct Marks {
    order: u64,
    bits: u32,
    /// The lowest bit of each count.
    ones: u64,
}

impl Marks {
    /// `None` unless the `orders` are all one number, so small that a word holds several counts.
    pub fn new(orders: &[u32]) -> Option<Self> {
        let order = uniform(orders).filter(|&order| order <= 128)?;
        let bits = order.next_power_of_two().ilog2() + 1;
        let ones = (0..u64::BITS / bits).fold(0, |ones, _| ones << bits | 1);
        Some(Self { order: order.into(), bits, ones })
    }

    /// How many counts a mark holds.
    pub fn width(self) -> usize {
        (u64::BITS / self.bits) as usize
    }

    #[inline(always)]
    pub fn of(self, counts: &[u32]) -> u64 {
        counts.iter().take(self.width()).fold(0, |mark, &count| mark << self.bits | u64::from(count))
    }

    #[inline(always)]
    pub fn sum(self, one: u64, other: u64) -> u64 {
        let sum = one + other;
        let top = self.bits - 1;
        let is_over = (sum + ((1 << top) - self.order) * self.ones) >> top & self.ones;
        sum - is_over * self.order
    }
}

/// The most that a quarter saves, for each mark. Marks that share a place get the greater saving, so what is
/// looked up is never too low. The first table is small, and the second is asked only if that leaves a doubt.
pub struct Savings {
    tables: [Vec<u8>; 2],
    shifts: [u32; 2],
}

impl Savings {
    /// A saving that is looked up as this much may be any amount.
    pub const ANY: u32 = u8::MAX as u32;
    const MULTIPLIERS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xbf58_476d_1ce4_e5b9];
    /// The most bits of a place in the first table. A larger one misses the cache more, and a smaller one leaves
    /// more in doubt.
    const QUICK_BITS: u32 = 20;

    /// The tables of some `entries`, each a mark and its saving.
    pub fn new(entries: &[(u64, u32)]) -> Self {
        let bits = (4 * entries.len()).next_power_of_two().ilog2().max(1);
        let bits = [bits.min(Self::QUICK_BITS), bits];
        let mut savings =
            Self { tables: bits.map(|bits| vec![0; 1 << bits]), shifts: bits.map(|bits| u64::BITS - bits) };
        for (&(mark, saving), table) in entries.iter().flat_map(|entry| [(entry, 0), (entry, 1)]) {
            let place = savings.place(table, mark);
            let known = &mut savings.tables[table][place];
            *known = (*known).max(saving.min(Self::ANY) as u8);
        }
        savings
    }

    #[inline(always)]
    fn place(&self, table: usize, mark: u64) -> usize {
        (mark.wrapping_mul(Self::MULTIPLIERS[table]) >> self.shifts[table]) as usize
    }

    #[inline(always)]
    pub fn roughly(&self, mark: u64) -> u32 {
        self.tables[0][self.place(0, mark)].into()
    }

    pub fn closely(&self, mark: u64) -> u32 {
        self.roughly(mark).min(self.tables[1][self.place(1, mark)].into())
    }
}
