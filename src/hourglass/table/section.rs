//! One pair's part of a table: the offsets of groups of records, and then one record a target.

use serde::{Deserialize, Serialize};

use crate::hourglass::solve::pair::Sweep;
use crate::hourglass::solve::pair::front::Routes;
use crate::hourglass::solve::pair::line::Pair;
use crate::store::{Fault, codec};

/// The records that share one offset.
const GROUP: u64 = 8;
/// The bytes of a record, for estimates: a little above the average in `docs/performance.md`.
pub const RECORD_BYTES: u64 = 8;
/// The bytes that must be readable after a section, because reading a record looks this far past it.
pub const READ_AHEAD: u64 = 8;

pub const MALFORMED: Fault = Fault::Malformed("record");

/// The length in bytes of one target's routes. It precedes them, so that a lookup can step over them.
#[derive(Serialize, Deserialize)]
struct Length(u32);

/// The section of the targets from 1 to `max_target`.
pub fn solve(sweep: &mut Sweep, pair: Pair, max_target: u64) -> Vec<u8> {
    sweep.solve(pair, 1..=max_target);
    let groups = max_target.div_ceil(GROUP) as usize;
    let mut bytes = Vec::with_capacity((RECORD_BYTES * max_target + READ_AHEAD) as usize);
    bytes.resize(4 * (groups + 1), 0);
    let mut tails = Vec::with_capacity(max_target as usize);
    for (group, first) in (0..=groups).zip((1..).step_by(GROUP as usize)) {
        let offset = bytes.len() as u32;
        bytes[4 * group..][..4].copy_from_slice(&offset.to_le_bytes());
        for target in first..(first + GROUP).min(max_target + 1) {
            let start = bytes.len();
            // Reserve one byte for the length, which is nearly always enough.
            bytes.push(0);
            let tail_bytes = sweep.append_routes(target, &tails, &mut bytes);
            let length = Length((bytes.len() - start - 1) as u32);
            codec::replace_byte(&mut bytes, start, &length);
            tails.push(bytes.len() - tail_bytes..bytes.len());
        }
    }
    bytes
}

/// Finds a target's routes. `read(offset, length)` reads from the section, which must be followed by
/// [`READ_AHEAD`] more bytes.
#[inline(always)]
pub fn routes<'a>(
    read: impl Fn(u64, u64) -> Result<&'a [u8], Fault>,
    target: u64,
) -> Result<Routes<'a>, Fault> {
    // Two neighbouring offsets, read as one word, are a group's start and its end.
    let Some(&bounds) = read(4 * ((target - 1) / GROUP), 8)?.first_chunk() else { return Err(MALFORMED) };
    let start = u64::from_le_bytes(bounds) & 0xffff_ffff;
    let end = u64::from_le_bytes(bounds) >> 32;
    let mut group = read(start, end.saturating_sub(start) + READ_AHEAD)?;
    for _ in 0..(target - 1) % GROUP {
        let Some(Length(length)) = codec::take(&mut group) else { return Err(MALFORMED) };
        let Some(rest) = group.get(length as usize..) else { return Err(MALFORMED) };
        group = rest;
    }
    let Some(Length(length)) = codec::take(&mut group) else { return Err(MALFORMED) };
    let Some(surplus) = group.len().checked_sub(length as usize) else { return Err(MALFORMED) };
    Ok(Routes { bytes: group, surplus })
}
