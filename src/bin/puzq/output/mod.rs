//! The formats of output. Whatever is printed is a [`Content`], and a [`Format`] writes one view of it, with
//! the help of `csv` or `json`. `file` writes the files that `--svg` and `--sheet` name.

pub mod csv;
pub mod file;
pub mod json;

use std::io::{self, IsTerminal};

use clap::ValueEnum;
use puztab::Remedy;
use serde::Serialize;

use crate::common::build_command::command;
use crate::common::console::{note, print, tell};
use crate::common::failure::{Failure, as_flags};
pub use csv::Csv;

/// The assumed width of a terminal, which the library's sketches (drawings in text) keep to as well.
const COLUMNS: usize = 80;

/// Something to print, in three views: text, JSON objects and CSV records. A view that is left out is empty.
pub trait Content {
    /// Appends whole lines for people.
    fn words(&self, _out: &mut Vec<u8>) {}

    fn objects(&self) -> impl Iterator<Item = impl Serialize> {
        std::iter::empty::<()>()
    }

    fn records(&self, _csv: &mut Csv) {}
}

/// The choices of `--format`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}

impl Format {
    #[inline(always)]
    pub fn append(self, content: &impl Content, out: &mut Vec<u8>) {
        match self {
            Self::Text => content.words(out),
            Self::Json => content.objects().for_each(|object| json::append_line(&object, out)),
            Self::Csv => content.records(&mut Csv::new(out)),
        }
    }

    pub fn print(self, content: &impl Content) -> Result<(), Failure> {
        let mut out = Vec::new();
        self.append(content, &mut out);
        print(&out)
    }

    /// Whether the output is for people, and so may have drawings in it, which would trip up a program.
    pub fn is_for_people(self) -> bool {
        self == Self::Text
    }
}

/// Tells the user why a solver did without its table. A missing table is mentioned only on a terminal.
pub fn tell_fallback(fallback: Option<puztab::Error>) {
    let Some(fallback) = fallback else { return };
    match fallback.remedies() {
        [Remedy::Build(_)] if !io::stderr().is_terminal() => {}
        [Remedy::Build(build_args)] => {
            note(format_args!("solved on the spot; {} makes this a lookup", command(build_args)))
        }
        _ => tell(format_args!("warning: {}; solving on the spot", fallback.worded(as_flags))),
    }
}

/// Breaks lines that are wider than `COLUMNS`, at spaces.
pub fn wrap(text: &str) -> String {
    text.lines().flat_map(|line| puztab::text::wrap(line, COLUMNS)).map(|line| line + "\n").collect()
}
