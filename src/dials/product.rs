//! Counts of states, which may fit no integer.

use std::fmt;

/// A product of small factors: exact while it fits, and from then on good to a power of ten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Product {
    leading: u128,
    dropped_digits: u32,
}

impl Product {
    /// The value, or `u64::MAX` if it is larger.
    pub fn saturated(self) -> u64 {
        self.leading.try_into().unwrap_or(u64::MAX)
    }
}

impl FromIterator<u32> for Product {
    fn from_iter<I: IntoIterator<Item = u32>>(factors: I) -> Self {
        let mut product = Self { leading: 1, dropped_digits: 0 };
        for factor in factors {
            while product.leading.checked_mul(factor.into()).is_none() {
                product.leading /= 10;
                product.dropped_digits += 1;
            }
            product.leading *= u128::from(factor);
        }
        product
    }
}

impl fmt::Display for Product {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.dropped_digits {
            0 => write!(f, "{}", self.leading),
            dropped => write!(f, "about 10^{}", self.leading.ilog10() + dropped),
        }
    }
}
