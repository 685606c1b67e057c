//! Counts and lists in English, and other people's text made safe to show.

use std::borrow::Cow;
use std::fmt::{Display, Write};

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
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// The product of some factors in digits, or as `about 10^45` if it is past 2^128.
pub fn product_in_words(factors: &[u32]) -> String {
    let exact = factors.iter().try_fold(1u128, |product, &factor| product.checked_mul(factor.into()));
    exact.map_or_else(
        || {
            let log: f64 = factors.iter().map(|&factor| libm::log10(factor.into())).sum();
            // Rounding must not leave a whole power of ten just short of itself.
            format!("about 10^{}", (log + 1e-6) as u64)
        },
        |product| product.to_string(),
    )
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
    fn a_product_is_exact_while_it_fits_and_then_has_the_right_power_of_ten() {
        assert_eq!(product_in_words(&[2; 127]), (1u128 << 127).to_string());
        assert_eq!(product_in_words(&[2; 128]), "about 10^38");
        assert_eq!(product_in_words(&[2, 5].repeat(1000)), "about 10^1000");
    }
}
