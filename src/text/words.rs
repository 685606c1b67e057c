//! Counts and lists in English, and other people's text made safe to show.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::{Display, Write};

use crate::primes::prime_factors;

/// The values with `separator` between each two.
pub fn joined(values: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let mut text = String::new();
    for (number, value) in values.into_iter().enumerate() {
        let _ = write!(text, "{}{value}", if number == 0 { "" } else { separator });
    }
    text
}

/// `A`, `A and B`, or `A, B and C`.
pub fn listed(values: impl IntoIterator<Item = impl Display>) -> String {
    let values: Vec<String> = values.into_iter().map(|value| value.to_string()).collect();
    match &values[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => values.concat(),
    }
}

/// `1 move`, or `2 moves`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    if count == "1" { format!("1 {noun}") } else { format!("{count} {}", plural(noun)) }
}

pub(crate) fn plural(noun: &str) -> String {
    match noun {
        "vertex" => "vertices".into(),
        "press" => "presses".into(),
        _ => format!("{noun}s"),
    }
}

/// The product of some factors: in digits up to 15 of them, and otherwise as powers of primes, such as
/// `2^33 x 3^32`. If that would take many primes, it is only `about 10^45`.
pub fn product_in_words(factors: &[u32]) -> String {
    const MOST_PRIMES: usize = 4;
    let exact = factors.iter().try_fold(1u64, |product, &factor| product.checked_mul(factor.into()));
    if let Some(product) = exact.filter(|&product| product < 10u64.pow(15)) {
        return product.to_string();
    }
    let mut powers = BTreeMap::<u32, usize>::new();
    for alike in factors.chunk_by(u32::eq) {
        prime_factors(alike[0]).for_each(|prime| *powers.entry(prime).or_default() += alike.len());
    }
    if powers.len() > MOST_PRIMES {
        let log: f64 = powers.iter().map(|(&prime, &power)| power as f64 * libm::log10(prime.into())).sum();
        return format!("about 10^{}", log as u64);
    }
    let in_words = |(prime, power): (u32, usize)| {
        if power == 1 { prime.to_string() } else { format!("{prime}^{power}") }
    };
    joined(powers.into_iter().map(in_words), " x ")
}

/// A user's text in quotes, cut to 40 characters and with invisible ones escaped.
pub fn quoted(text: &str) -> String {
    let end = text.char_indices().nth(40).map_or(text.len(), |(at, _)| at);
    format!("{:?}{}", &text[..end], if end < text.len() { "…" } else { "" })
}

/// The message cut to `most` characters. The middle goes, since the cause comes first and the remedy last.
pub fn shortened(message: String, most: usize) -> String {
    let length = message.chars().count();
    if length <= most {
        return message;
    }
    let kept = most.saturating_sub(1) / 2;
    message.chars().take(kept).chain(['…']).chain(message.chars().skip(length - kept)).collect()
}

/// Text with no control characters but tabs and `\n`, so that it cannot drive a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| c.is_control() && c != '\n' && c != '\t';
    if !text.contains(is_unsafe) {
        return text.into();
    }
    super::with_newlines(text).replace(is_unsafe, "\u{fffd}").into()
}

/// Text broken at spaces into lines of at most `columns` characters, where its words allow.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split_inclusive(' ') {
        match lines
            .last_mut()
            .filter(|line| line.is_empty() || line.chars().chain(word.trim_end().chars()).count() <= columns)
        {
            Some(line) => *line += word,
            None => lines.push(word.into()),
        }
    }
    lines.iter().map(|line| line.trim_end().into()).collect()
}

#[cfg(test)]
mod tests {
    use super::product_in_words;

    #[test]
    fn a_product_is_in_digits_while_they_are_few_and_then_in_powers() {
        assert_eq!(product_in_words(&[2; 49]), (1u64 << 49).to_string());
        assert_eq!(product_in_words(&[2; 128]), "2^128");
        assert_eq!(product_in_words(&[&[6, 4, 1].repeat(20)[..], &[7]].concat()), "2^60 x 3^20 x 7");
        assert_eq!(product_in_words(&[2310; 10]), "about 10^33");
    }
}
