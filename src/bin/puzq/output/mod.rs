//! The forms of output.

pub mod bars;
pub mod csv;
pub mod file;
pub mod json;

use std::io::{self, IsTerminal};

use clap::ValueEnum;
use puztab::Remedy;

use crate::common::console::tell;
use crate::common::failure::as_flags;

/// The width of a terminal, which the library's sketches keep to as well.
const COLUMNS: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}

/// Passes on why a solver did without its table.
pub fn tell_fallback(fallback: Option<puztab::Error>) {
    let Some(fallback) = fallback else { return };
    match fallback.remedies() {
        [Remedy::Build(_)] if !io::stderr().is_terminal() => {}
        [Remedy::Build(recipe)] => {
            tell(format_args!("note: solved on the spot; `{}` makes this a lookup", recipe.command()))
        }
        _ => tell(format_args!("warning: {}; solving on the spot", fallback.worded(as_flags))),
    }
}

/// Breaks lines that are wider than a sketch, at spaces.
pub fn wrap(text: &str) -> String {
    text.lines().flat_map(|line| puztab::text::wrap(line, COLUMNS)).map(|line| line + "\n").collect()
}
