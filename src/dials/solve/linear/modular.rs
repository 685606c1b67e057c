//! Arithmetic on rows in which each column has its own modulus, and on the moduli themselves.

use num_integer::Integer;

/// Up to this many copies of a row are added one at a time, in vectors. That is quicker than a division for
/// each column.
const FEW_COPIES: u32 = 5;

/// Adds `row` to `target` under each column's modulus.
#[inline(always)]
pub fn add(target: &mut [u32], row: &[u32], moduli: &[u32]) {
    for ((value, &addend), &modulus) in target.iter_mut().zip(row).zip(moduli) {
        // Moduli are far below 2^31, so the comparison can be signed, which every CPU can vectorise.
        let over = (*value + addend) as i32 - modulus as i32;
        *value = if over < 0 { over + modulus as i32 } else { over } as u32;
    }
}

/// Adds `times` copies of `row` to `target`.
#[inline(always)]
pub fn add_multiple(target: &mut [u32], row: &[u32], times: u32, moduli: &[u32]) {
    if times > FEW_COPIES {
        return add_products(target, row.iter().copied(), times, moduli);
    }
    for _ in 0..times {
        add(target, row, moduli);
    }
}

/// Takes `times` copies of `row` from `target`.
#[inline(always)]
pub fn subtract(target: &mut [u32], row: &[u32], times: u32, moduli: &[u32]) {
    if times > FEW_COPIES {
        let negated =
            row.iter().zip(moduli).map(|(&part, &modulus)| if part == 0 { 0 } else { modulus - part });
        return add_products(target, negated, times, moduli);
    }
    for _ in 0..times {
        for ((value, &part), &modulus) in target.iter_mut().zip(row).zip(moduli) {
            let rest = *value as i32 - part as i32;
            *value = (rest + (rest >> 31 & modulus as i32)) as u32;
        }
    }
}

fn add_products(target: &mut [u32], row: impl Iterator<Item = u32>, times: u32, moduli: &[u32]) {
    for ((value, part), &modulus) in
        target.iter_mut().zip(row).zip(moduli).filter(|((_, part), _)| *part != 0)
    {
        let sum = u64::from(*value) + u64::from(part) * u64::from(times);
        *value = u32::try_from(sum).map_or_else(|_| (sum % u64::from(modulus)) as u32, |sum| sum % modulus);
    }
}

/// The number that `amount` is multiplied by to give 1, if there is one.
#[inline]
pub fn inverse(amount: u32, modulus: u32) -> Option<u32> {
    // Every amount of a press is 1.
    if amount == 1 {
        return Some(1);
    }
    let shared = i64::from(amount).extended_gcd(&modulus.into());
    (shared.gcd == 1).then(|| shared.x.rem_euclid(modulus.into()) as u32)
}

/// `times` copies of `row`.
pub fn multiple(row: &[u32], times: u32, moduli: &[u32]) -> Vec<u32> {
    row.iter()
        .zip(moduli)
        .map(|(&value, &modulus)| (u64::from(value) * u64::from(times) % u64::from(modulus)) as u32)
        .collect()
}

/// The product of some factors, saturating at `u64::MAX`.
pub fn saturating_product(factors: impl IntoIterator<Item = u32>) -> u64 {
    factors.into_iter().fold(1, |product, factor| product.saturating_mul(factor.into()))
}
