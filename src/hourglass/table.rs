//! The hourglass table: its range, its layout and lookups in it.
//!
//! Each coprime pair has a section: offsets of groups of records, then one record a target.
//! A directory of the sections ends the body.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::line::Pair;
use super::route::Routes;
use super::sweep::Sweep;
use crate::error::{Error, Result};
use crate::limits;
use crate::store::{self, Fault, Label, Reader, codec};

pub const FAMILY: &str = "hourglass";
/// What the fingerprint is taken of. A change to the step rules must change it.
const RULES: &str = "two glasses; flip, wait, start; steps against setup";
/// The records that share one offset.
pub const GROUP: u64 = 8;
pub const MALFORMED: Fault = Fault::Malformed("record");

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
            return Err(Error::input("a range must reach at least 1, not 0; for example --max 60"));
        }
        let (glass, target) = (limits::TABLE_GLASS, limits::TABLE_TARGET);
        if max > glass.into() || max_target > target.into() {
            return Err(Error::limit(format_args!(
                "glasses to {max} and targets to {max_target} are past a table's limits, {glass} and {target}; \
                 choose a smaller range: puzq solves what lies outside it on the spot"
            )));
        }
        let range = Self { max: max as u32, max_target: max_target as u32 };
        if !Sweep::can_solve(range.largest_pair(), max_target) {
            return Err(Error::limit(format_args!(
                "glasses to {max} times targets to {max_target} is past the limit of about {} million; \
                 lower --max or --max-target",
                limits::SWEEP_CELLS / 1_000_000
            )));
        }
        Ok(range)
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

    pub(crate) fn build_arguments(self) -> String {
        let Self { max, max_target } = self;
        let targets = if max == max_target { String::new() } else { format!(" --max-target {max_target}") };
        format!("{FAMILY} --max {max}{targets}")
    }

    #[inline]
    pub(super) fn covers(self, pair: Pair, target: u64) -> bool {
        pair.y <= self.max.into() && target <= self.max_target.into()
    }

    pub(super) fn largest_pair(self) -> Pair {
        Pair { x: u64::from(self.max - 1).max(1), y: self.max.into() }
    }

    /// The directory has a slot for every `x <= y`, coprime or not, so that a slot is a formula.
    pub(super) fn slots(self) -> u64 {
        slot(Pair { x: 1, y: u64::from(self.max) + 1 })
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "glasses to {}, targets to {}", self.max, self.max_target)
    }
}

pub fn slot(pair: Pair) -> u64 {
    pair.y * (pair.y - 1) / 2 + pair.x - 1
}

pub fn label() -> Label {
    Label { family: FAMILY.into(), name: FAMILY.into(), fingerprint: store::fingerprint(&RULES) }
}

/// The header's own part.
#[derive(Serialize, Deserialize)]
pub struct Details {
    pub max: u32,
    pub max_target: u32,
}

/// One target's routes, behind their length so that a lookup can step over them.
#[derive(Serialize, Deserialize)]
pub struct Record<'a>(pub &'a [u8]);

#[derive(Clone)]
pub struct Table {
    reader: Reader,
    range: Range,
    directory: u64,
}

impl Table {
    pub fn new(reader: Reader) -> Result<Self, Fault> {
        if *reader.label() != label() {
            return Err(Fault::OtherPuzzle);
        }
        let Details { max, max_target } = reader.details()?;
        let range = Range::new(max.into(), max_target.into()).map_err(|_| Fault::Malformed("header"))?;
        let directory =
            reader.body_bytes().checked_sub(8 * range.slots()).ok_or(Fault::Malformed("index"))?;
        Ok(Self { reader, range, directory })
    }

    pub fn range(&self) -> Range {
        self.range
    }

    /// The routes of a pair and a target that the range covers.
    #[inline(always)]
    pub fn routes(&mut self, pair: Pair, target: u64) -> Result<Routes<'_>, Fault> {
        let section = u64::from_le_bytes(self.reader.read_array(self.directory + 8 * slot(pair))?);
        let bounds =
            u64::from_le_bytes(self.reader.read_array(section.saturating_add(4 * ((target - 1) / GROUP)))?);
        let (start, end) = (bounds & 0xffff_ffff, bounds >> 32);
        // The directory follows the last group, so there is always a word more to read.
        let mut group = self.reader.read(section + start, end.saturating_sub(start) + 8)?;
        for _ in 0..(target - 1) % GROUP {
            let Some(Record(_)) = codec::take(&mut group) else { return Err(MALFORMED) };
        }
        let whole = group;
        let Some(Record(routes)) = codec::take(&mut group) else { return Err(MALFORMED) };
        Ok(Routes { bytes: &whole[whole.len() - group.len() - routes.len()..], surplus: group.len() })
    }
}
