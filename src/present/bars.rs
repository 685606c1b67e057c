//! A histogram as bars in the terminal.

use num_bigint::BigUint;
use num_integer::Integer;

use super::COLUMNS;

const MOST_BARS: usize = 40;
const MOST_DIGITS: usize = 32;
const EIGHTHS: [char; 8] = ['▏', '▎', '▍', '▌', '▋', '▊', '▉', '█'];

struct Bar {
    lengths: String,
    count: BigUint,
    figure: String,
}

/// A count in digits, or in scientific notation where its digits would leave no room for a bar.
fn figure(count: &BigUint) -> String {
    match count.to_string() {
        digits if digits.len() <= MOST_DIGITS => digits,
        digits => format!("{}.{}…e{}", &digits[..1], &digits[1..7], digits.len() - 1),
    }
}

/// One bar for each length, or for each range of lengths where there are many.
pub fn bar_chart(histogram: &[BigUint]) -> String {
    let span = histogram.len().div_ceil(MOST_BARS).max(1);
    let bar = |(number, counts): (usize, &[BigUint])| {
        let first = number * span;
        let last = first + counts.len() - 1;
        let lengths = if first == last { first.to_string() } else { format!("{first}-{last}") };
        let count = counts.iter().sum();
        Bar { lengths, figure: figure(&count), count }
    };
    let bars: Vec<Bar> = histogram.chunks(span).enumerate().map(bar).collect();
    let tallest = bars.iter().map(|bar| bar.count.clone()).fold(1u8.into(), BigUint::max);
    let labels = bars.iter().map(|bar| bar.lengths.len()).max().unwrap_or(0);
    let figures = bars.iter().map(|bar| bar.figure.chars().count()).max().unwrap_or(0);
    let room = COLUMNS - labels - figures - 4;
    let line = |Bar { lengths, count, figure }: &Bar| {
        // Rounding up keeps the smallest count visible.
        let eighths = usize::try_from((count * room * 8u8).div_ceil(&tallest)).unwrap_or(0);
        let drawn: String =
            (0..eighths).step_by(8).map(|done| EIGHTHS[(eighths - done).min(8) - 1]).collect();
        format!("{lengths:>labels$}  {figure:>figures$} {drawn}").trim_end().to_owned() + "\n"
    };
    bars.iter().map(line).collect()
}
