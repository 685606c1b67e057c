//! How far a table's verification goes, and what it has then shown.

use std::fmt;

/// How much of a large hourglass table is compared with the plain solver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum VerifyMode {
    /// A fixed sample of its pairs.
    #[default]
    Usual,
    /// Every pair, however long that takes.
    Full,
}

/// What a verification has proved of a table's answers. It displays in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proved {
    /// Every length of a dial table is optimal.
    EveryLength,
    /// Every hourglass plan measures its target, and is optimal.
    EveryPlan,
    /// Every hourglass plan measures its target, and those of a sample of pairs are optimal. The other pairs'
    /// plans cost the same as the generator finds when it is run again.
    #[non_exhaustive]
    Sample {
        /// The pairs whose plans are proved optimal.
        proved: usize,
        /// The table's pairs.
        pairs: usize,
    },
}

impl fmt::Display for Proved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EveryLength => f.write_str("every length proved optimal"),
            Self::EveryPlan => f.write_str("every plan replayed and proved optimal"),
            Self::Sample { proved, pairs } => write!(
                f,
                "every plan replayed, {proved} of {pairs} pairs proved optimal and the rest compared with a fresh build"
            ),
        }
    }
}
