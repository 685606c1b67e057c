//! One interface to both families of puzzles, for the code that manages tables.

use std::io::{self, Seek, Write};
use std::path::Path;

use crate::dials::table::build_plan::BuildPlan;
use crate::dials::table::header;
use crate::error::Result;
use crate::progress::{Estimate, Meter};
use crate::store::{Fault, Reader};
use crate::{BuildArgs, Proved, VerifyMode, dials, hourglass};

/// A table to build.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Request {
    /// Every two-glass puzzle in a range.
    Hourglass(hourglass::Range),
    /// Every solvable state of a dial puzzle.
    Dials(Box<dials::Definition>),
}

impl Request {
    /// The table's file name, without its extension.
    pub(crate) fn stem(&self) -> String {
        match self {
            Self::Hourglass(_) => hourglass::table::FAMILY.into(),
            Self::Dials(definition) => header::stem(&header::label(definition)),
        }
    }

    pub(crate) fn estimate(&self) -> Result<Estimate> {
        match self {
            Self::Hourglass(range) => Ok(hourglass::table::generate::estimate(*range)),
            Self::Dials(definition) => Ok(BuildPlan::of(definition)?.estimate()),
        }
    }

    pub(crate) fn generate(&self, sink: impl Write + Seek + Send, meter: &mut Meter) -> io::Result<()> {
        match self {
            Self::Hourglass(range) => hourglass::table::generate::generate(*range, sink, meter),
            Self::Dials(definition) => {
                let build_plan = BuildPlan::of(definition).map_err(io::Error::other)?;
                dials::table::generate::generate(
                    &build_plan,
                    definition,
                    fearless_simd::Level::new(),
                    sink,
                    meter,
                )
            }
        }
    }
}

/// An open table of either family.
pub(crate) enum Contents {
    Hourglass(hourglass::table::Table),
    Dials(Box<dials::table::Table>),
}

impl Contents {
    /// Reads the table that `reader` holds, which must be the one that `path` is named for.
    pub fn new(reader: Reader, path: &Path) -> Result<Self, Fault> {
        let (stem, contents) = match reader.header().label.family.as_str() {
            hourglass::table::FAMILY => {
                (hourglass::table::FAMILY.into(), Self::Hourglass(hourglass::table::Table::new(reader)?))
            }
            header::FAMILY => (
                header::stem(&reader.header().label),
                Self::Dials(Box::new(dials::table::Table::new(reader)?)),
            ),
            _ => return Err(Fault::OtherPuzzle),
        };
        if path.file_stem() == Some(stem.as_ref()) { Ok(contents) } else { Err(Fault::OtherPuzzle) }
    }

    pub fn coverage(&self) -> String {
        match self {
            Self::Hourglass(table) => table.range().to_string(),
            Self::Dials(table) => table.coverage(),
        }
    }

    /// Whether this table, found under the request's file name, answers all that is asked.
    pub fn covers(&self, request: &Request) -> bool {
        match (self, request) {
            (Self::Hourglass(table), Request::Hourglass(range)) => table.range().contains(*range),
            (Self::Dials(table), Request::Dials(definition)) => {
                header::share_a_table(&table.contents.rules, definition.rules())
            }
            _ => false,
        }
    }

    /// Whether this table answers something that the requested one would not.
    pub fn exceeds(&self, request: &Request) -> bool {
        matches!((self, request), (Self::Hourglass(table), Request::Hourglass(range)) if !range.contains(table.range()))
    }

    pub fn verify(&self, mode: VerifyMode, meter: &mut Meter) -> Result<Proved, Fault> {
        match self {
            Self::Hourglass(table) => hourglass::table::verify::verify(table, mode, meter),
            Self::Dials(table) => dials::table::verify::verify(table, meter).map(|()| Proved::EveryLength),
        }
    }
}

/// The puzzle that a table's file is named for, whatever the file holds.
pub(crate) fn puzzle_name(path: &Path) -> Option<&str> {
    let stem = path.file_stem()?.to_str()?;
    if stem == hourglass::table::FAMILY { Some(stem) } else { header::name_in(stem) }
}

/// The arguments that would build the table at `path` again, as far as they can be told.
pub(crate) fn build_args(path: &Path) -> Option<BuildArgs> {
    let name = puzzle_name(path)?;
    if path.file_stem()? == hourglass::table::FAMILY {
        return Some(hourglass::table::build_args(path));
    }
    let built_in =
        dials::Definition::built_in(name).ok().map(|definition| Request::Dials(definition.into()).stem());
    Some(BuildArgs { is_partial: path.file_stem()?.to_str() != built_in.as_deref(), ..BuildArgs::new(name) })
}
