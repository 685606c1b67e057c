//! The definitions in `data/`, which `build.rs` has checked and encoded.

use crate::BuildArgs;
use crate::dials::rules::Definition;
use crate::error::{Error, Result};
use crate::store::codec;
use crate::text::quoted;

struct BuiltIn {
    name: &'static str,
    about: &'static str,
    spec: &'static [u8],
}

const BUILT_INS: &[BuiltIn] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

impl Definition {
    /// The names of the built-in puzzles.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_INS.iter().map(|built_in| built_in.name)
    }

    /// A line that says what the built-in puzzle of this name is. It does not load the puzzle.
    pub fn built_in_about(name: &str) -> Option<&'static str> {
        BUILT_INS.iter().find(|built_in| built_in.name == name).map(|built_in| built_in.about)
    }

    /// The built-in puzzle of this name.
    pub fn built_in(name: &str) -> Result<Self> {
        let found = BUILT_INS.iter().find(|built_in| built_in.name == name);
        let spec = found.and_then(|built_in| codec::take(&mut { built_in.spec })).ok_or_else(|| {
            let names = Self::built_in_names().collect::<Vec<_>>().join(", ");
            Error::input(format_args!("no puzzle is called {}; the built-in ones are {names}", quoted(name)))
        })?;
        Ok(Self::of_checked(spec, BuildArgs::new(name)))
    }
}
