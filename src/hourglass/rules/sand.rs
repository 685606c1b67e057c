//! The rules of the sand, which every solver, grader and picture plays by. Sand is counted as the
//! minutes on top of each glass.

/// The glasses that one step turns over, as a bit set with A lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flip(pub(crate) u16);

impl Flip {
    /// Whether no glass is turned.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The turned glasses, counting A as 0.
    pub fn glasses(self) -> impl Iterator<Item = usize> {
        (0..(u16::BITS - self.0.leading_zeros()) as usize).filter(move |&glass| self.turns(glass))
    }

    pub(crate) fn turns(self, glass: usize) -> bool {
        self.0 >> glass & 1 == 1
    }

    pub(crate) fn letters(self) -> impl Iterator<Item = char> {
        self.glasses().map(letter)
    }

    /// Turns these glasses: the sand on top of each becomes its capacity less that.
    pub(crate) fn apply(self, capacities: &[u64], sand: &mut [u64]) {
        for (glass, (top, capacity)) in sand.iter_mut().zip(capacities).enumerate() {
            *top = std::hint::select_unpredictable(self.turns(glass), capacity - *top, *top);
        }
    }

    /// Narrows a plan's last flip to the first flipped glass that runs out after `minutes`, if one does.
    /// `sand` is the sand just after the flip.
    pub(crate) fn awaited(self, sand: &[u64], minutes: u64) -> Self {
        let run_out =
            sand.iter().rev().fold(0, |glasses, &top| glasses << 1 | u16::from(top == minutes)) & self.0;
        Self(if run_out == 0 { self.0 } else { run_out & run_out.wrapping_neg() })
    }
}

/// Lets sand run from the top of every glass.
pub fn run(sand: &mut [u64], minutes: u64) {
    for top in sand {
        *top = top.saturating_sub(minutes);
    }
}

/// The name of a glass, counting A as 0.
pub fn letter(glass: usize) -> char {
    char::from(b'A' + glass as u8)
}
