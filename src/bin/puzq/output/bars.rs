//! A histogram as bars in the terminal.

use super::COLUMNS;

const MOST_BARS: usize = 40;
const EIGHTHS: [char; 8] = ['▏', '▎', '▍', '▌', '▋', '▊', '▉', '█'];

/// One bar for each length, or for each range of lengths where there are many.
pub fn bar_chart(histogram: &[u64]) -> String {
    let span = histogram.len().div_ceil(MOST_BARS).max(1);
    let bar = |(number, lengths): (usize, &[u64])| {
        let first = number * span;
        let last = number * span + lengths.len() - 1;
        (if first == last { first.to_string() } else { format!("{first}-{last}") }, lengths.iter().sum())
    };
    let bars: Vec<(String, u64)> = histogram.chunks(span).enumerate().map(bar).collect();
    let tallest = bars.iter().map(|(_, count)| *count).max().unwrap_or(0).max(1);
    let labels = bars.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    let counts = tallest.to_string().len();
    let room = (COLUMNS - labels - counts - 4) as u64;

    let line = |(label, count): &(String, u64)| {
        // Rounding up keeps the smallest count visible.
        let eighths = (count * room * 8).div_ceil(tallest) as usize;
        let drawn: String =
            (0..eighths).step_by(8).map(|done| EIGHTHS[(eighths - done).min(8) - 1]).collect();
        format!("{label:>labels$}  {count:>counts$} {drawn}").trim_end().to_owned() + "\n"
    };
    bars.iter().map(line).collect()
}
