//! The hourglass table: its range, its layout and lookups in it.
//!
//! Each coprime pair has a [`section`], which stops where targets begin to fold. A directory of the sections'
//! offsets ends the body. `generate` writes the file, `header` identifies it and `verify` checks it. `memory`
//! holds sections for pairs that no file covers.

pub mod generate;
mod header;
pub mod memory;
pub mod section;
pub mod verify;

use std::fmt;
use std::path::Path;

use crate::error::{Error, Result};
use crate::hourglass::solve::pair::Sweep;
use crate::hourglass::solve::pair::front::{Front, Routes};
use crate::hourglass::solve::pair::line::{Pair, Reduction};
use crate::hourglass::solve::pair::period::Folded;
use crate::store::{Fault, Header, Reader};
use crate::tables::map;
use crate::{BuildArgs, Remedy, limits};
use header::Details;
pub use header::FAMILY;
pub use section::MALFORMED;

/// The two-glass puzzles that a table covers, together with all their multiples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    max: u32,
    max_target: u32,
}

impl Range {
    /// Glasses of 1 to `max` minutes and targets of 1 to `max_target`.
    pub fn new(max: u64, max_target: u64) -> Result<Self> {
        if max == 0 || max_target == 0 {
            return Err(Error::input("a range must reach at least 1, not 0"));
        }
        let glass = limits::TABLE_GLASS;
        let target = limits::TABLE_TARGET;
        if max > glass.into() || max_target > target.into() {
            return Err(Error::limit(format_args!(
                "a table's limit is {glass} for its glasses and {target} for its targets, and this one needs {max} and {max_target}"
            ))
            .with(Remedy::SmallerRange));
        }
        let range = Self { max: max as u32, max_target: max_target as u32 };
        if !Sweep::can_solve(range.largest_pair(), max_target) {
            return Err(Error::limit(format_args!(
                "glasses to {max} times targets to {max_target} is past the limit of about {} million",
                limits::SWEEP_CELLS / 1_000_000
            ))
            .with(Remedy::SmallerRange));
        }
        Ok(range)
    }

    fn of_table(header: &Header) -> Result<Self, Fault> {
        Details::read(header).map(|Details { max, max_target }| Self { max, max_target })
    }

    /// The largest glass.
    pub fn max(self) -> u32 {
        self.max
    }

    /// The largest target.
    pub fn max_target(self) -> u32 {
        self.max_target
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        self.max >= other.max && self.max_target >= other.max_target
    }

    pub(super) fn build_args(self) -> BuildArgs {
        let mut build_args = BuildArgs::new(FAMILY);
        build_args.set("max", Some(self.max.to_string()));
        if self.max_target != self.max {
            build_args.set("max_target", Some(self.max_target.to_string()));
        }
        build_args
    }

    pub(super) fn covers(self, pair: Pair, target: u64) -> bool {
        pair.y <= self.max.into() && target <= self.max_target.into()
    }

    /// The last target of `pair` that has a record. Longer ones fold to shorter, or are out of range.
    pub(super) fn last_target(self, pair: Pair) -> u64 {
        pair.longest_unfolded().min(self.max_target.into())
    }

    pub(super) fn largest_pair(self) -> Pair {
        Pair { x: u64::from(self.max - 1).max(1), y: self.max.into() }
    }

    /// The directory's slots: one for every `x <= y`, coprime or not, so that [`slot`] is a simple formula.
    pub(super) fn slots(self) -> u64 {
        slot(Pair { x: 1, y: u64::from(self.max) + 1 })
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "glasses to {}, targets to {}", self.max, self.max_target)
    }
}

/// A pair's index in the directory, which is ordered by `y` and then by `x`.
pub fn slot(pair: Pair) -> u64 {
    pair.y * (pair.y - 1) / 2 + pair.x - 1
}

/// The build arguments that rebuild the table at `path`, with its range if its header can still be read.
pub fn build_args(path: &Path) -> BuildArgs {
    map::header(path)
        .and_then(|header| Range::of_table(&header))
        .map_or_else(|_| BuildArgs::new(FAMILY), Range::build_args)
}

#[derive(Clone)]
pub struct Table {
    reader: Reader,
    range: Range,
    /// The directory's offset in the body.
    directory: u64,
}

impl Table {
    pub fn new(reader: Reader) -> Result<Self, Fault> {
        let range = Range::of_table(reader.header())?;
        let directory =
            reader.body_bytes().checked_sub(8 * range.slots()).ok_or(Fault::Malformed("index"))?;
        Ok(Self { reader, range, directory })
    }

    pub fn range(&self) -> Range {
        self.range
    }

    /// The front of a puzzle that the range covers.
    #[inline(always)]
    pub fn front(&self, reduction: Reduction, folded: Folded) -> Result<Front<'_>, Fault> {
        Front::decode(self.routes(reduction.pair, folded.target)?, reduction, folded).ok_or(MALFORMED)
    }

    fn routes(&self, pair: Pair, target: u64) -> Result<Routes<'_>, Fault> {
        let start = u64::from_le_bytes(self.reader.read_array(self.directory + 8 * slot(pair))?);
        // The directory follows the last section, so there is always a word more to read.
        section::routes(|offset, length| self.reader.read(start.saturating_add(offset), length), target)
    }
}
