//! Arithmetic on rows in which each column has its own modulus, and on the moduli themselves.

/// Adds `row` to `target` under each column's modulus.
pub fn add(target: &mut [u32], row: &[u32], moduli: &[u32]) {
    for ((value, &addend), &modulus) in target.iter_mut().zip(row).zip(moduli) {
        // Moduli are far below 2^31, so the comparison can be signed, which every CPU can vectorise.
        let over = (*value + addend) as i32 - modulus as i32;
        *value = if over < 0 { over + modulus as i32 } else { over } as u32;
    }
}

/// Takes `times` copies of `row` from `target`.
pub fn subtract(target: &mut [u32], row: &[u32], times: u32, moduli: &[u32]) {
    let columns = target.iter_mut().zip(row).zip(moduli);
    match times {
        0 => {}
        // One copy needs no division. Without this arm, a batch of 30x30 boards modulo 3 takes 1.5 times as long.
        1 => columns.for_each(|((value, &part), &modulus)| {
            let rest = *value as i32 - part as i32;
            *value = (rest + (rest >> 31 & modulus as i32)) as u32;
        }),
        _ => columns.filter(|((_, part), _)| **part != 0).for_each(|((value, &part), &modulus)| {
            let sum = u64::from(*value) + u64::from(modulus - part) * u64::from(times);
            *value =
                u32::try_from(sum).map_or_else(|_| (sum % u64::from(modulus)) as u32, |sum| sum % modulus);
        }),
    }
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

/// The prime factors of a number, rising, each as often as it divides.
pub fn prime_factors(mut number: u32) -> impl Iterator<Item = u32> {
    let mut trial = 2;
    std::iter::from_fn(move || {
        while number > 1 && !number.is_multiple_of(trial) {
            trial = if trial > number / trial { number } else { trial + 1 };
        }
        (number > 1).then(|| {
            number /= trial;
            trial
        })
    })
}
