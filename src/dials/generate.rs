//! Writes a dial puzzle's table: the sweep's planes, packed.

use std::io::{self, Seek, Write};

use rayon::prelude::*;

use super::Definition;
use super::encoding::{PADDING, Plane};
use super::group::Group;
use super::sweep::Sweep;
use super::table::{self, Layout};
use crate::error::{Error, Result};
use crate::limits;
use crate::progress::{Estimate, Meter};
use crate::store::Writer;

/// The states that one task packs. It is a multiple of 8, so that parts are whole bytes.
const PART_STATES: usize = 1 << 15;
const WAVE_STATES: usize = 16 * PART_STATES;

fn layout(definition: &Definition) -> Result<Layout> {
    let group = Group::new(definition.rules());
    Layout::new(definition.rules(), &group).ok_or_else(|| {
        Error::limit(format_args!(
            "{} has {} solvable states, past a table's limit of {}; it needs no table: `puzq dials` solves it on the spot",
            definition.name(),
            group.size(),
            limits::DIAL_TABLE_STATES
        ))
    })
}

pub fn estimate(definition: &Definition) -> Result<Estimate> {
    let Layout { index, encoding } = layout(definition)?;
    let file_bytes = encoding.body_bytes + encoding.body_bytes / 1000 + 1000;
    Ok(Estimate {
        file_bytes,
        memory_bytes: Sweep::memory(&index) + 8 * WAVE_STATES as u64 + file_bytes / 500,
    })
}

pub fn generate(
    definition: &Definition,
    sink: impl Write + Seek + Send,
    meter: &mut Meter,
) -> io::Result<()> {
    let Layout { index, encoding } = layout(definition).map_err(io::Error::other)?;
    let mut writer = Writer::new(sink, &table::label(definition), definition.rules())?;
    let mut sweep = Sweep::new(&index, encoding.plane_width)?;
    let states = index.states() as usize;
    meter.expect(((encoding.bits() + encoding.planes.len()) * states) as u64);
    for Plane { bits: plane, .. } in &encoding.planes {
        sweep.add_plane(plane, || meter.advance(states as u64));
        let (mut packed, mut packing) = (Vec::new(), Vec::new());
        for wave in (0..states).step_by(WAVE_STATES) {
            let end = states.min(wave + WAVE_STATES);
            packing.resize(((end - wave) * plane.len()).div_ceil(8), 0);
            let pack_wave = || {
                packing.par_chunks_mut(PART_STATES / 8 * plane.len()).enumerate().for_each(
                    |(part, bytes)| {
                        let first = wave + part * PART_STATES;
                        pack(sweep.keys(first..end.min(first + PART_STATES)), plane.len(), bytes);
                    },
                );
            };
            rayon::join(|| writer.append(&packed), pack_wave).0?;
            std::mem::swap(&mut packed, &mut packing);
            meter.advance((end - wave) as u64);
        }
        writer.append(&packed)?;
    }
    writer.append(&[0; PADDING as usize])?;
    writer.finish()
}

/// Fills `bytes` with the low `width` bits of each key, least significant first.
fn pack(keys: impl Iterator<Item = u32>, width: usize, bytes: &mut [u8]) {
    let (mut pending, mut pending_bits, mut at) = (0, 0, 0);
    for key in keys {
        pending |= (u64::from(key) & ((1 << width) - 1)) << pending_bits;
        pending_bits += width;
        if pending_bits >= 32 {
            bytes[at..at + 4].copy_from_slice(&(pending as u32).to_le_bytes());
            (pending, pending_bits, at) = (pending >> 32, pending_bits - 32, at + 4);
        }
    }
    bytes[at..].iter_mut().zip(pending.to_le_bytes()).for_each(|(byte, value)| *byte = value);
}
