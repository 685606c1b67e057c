//! Pictures, for the terminal and as SVG. Each family has one model of what is drawn, `frames`
//! for dials and `timeline` with `bands` for hourglasses, and a file for each medium.

mod bands;
mod bars;
pub mod dials_svg;
pub mod dials_text;
pub mod frames;
pub mod sand_svg;
pub mod sand_text;
mod svg;
pub mod timeline;

pub use bars::bar_chart;

/// The width of every drawing in the terminal.
const COLUMNS: usize = 80;

/// Breaks lines that are wider than a drawing, at spaces.
pub fn wrap(text: &str) -> String {
    let mut wrapped = String::new();
    for line in text.lines() {
        let mut width = 0;
        for word in line.split_inclusive(' ') {
            if width > 0 && width + word.trim_end().len() > COLUMNS {
                wrapped.truncate(wrapped.trim_end().len());
                wrapped.push('\n');
                width = 0;
            }
            wrapped += word;
            width += word.len();
        }
        wrapped.push('\n');
    }
    wrapped
}
