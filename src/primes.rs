//! Factors a number.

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
