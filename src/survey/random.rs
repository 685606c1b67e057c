//! Random numbers that are the same on every machine.

/// SplitMix64, written out because a seed must give the same pick for ever.
#[derive(Clone, Copy)]
pub(crate) struct SplitMix64(u64);

impl SplitMix64 {
    pub fn new(seed: u64) -> Self {
        Self(Self(seed).nth(0))
    }

    /// The generator's output number `n`, computed without those before it.
    pub fn nth(self, n: u64) -> u64 {
        let mut z = self.0.wrapping_add(n.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ z >> 31
    }
}

/// The numbers of a [`SplitMix64`], taken in turn.
pub(crate) struct Rng {
    random: SplitMix64,
    drawn: u64,
}

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self { random: SplitMix64::new(seed), drawn: 0 }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.drawn += 1;
        (self.random.nth(self.drawn - 1) % bound as u64) as usize
    }

    /// The numbers below `count`, in a random sequence.
    pub fn shuffled(&mut self, count: usize) -> Vec<usize> {
        let mut numbers = Vec::from_iter(0..count);
        (1..count).for_each(|last| numbers.swap(last, self.below(last + 1)));
        numbers
    }
}
