//! Checks every answer of a dial table: it must replay to the goal, and be as short as a fresh
//! sweep says that it can be.

use rayon::prelude::*;

use super::index::Reading;
use super::rules::length;
use super::sweep::Sweep;
use super::table::{Layout, Table};
use crate::progress::Meter;
use crate::store::Fault;

const PART_STATES: usize = 1 << 14;
const WAVE_STATES: usize = 32 * PART_STATES;
/// Replaying a state takes about this many times as long as one pass of the sweep spends on it.
const REPLAY_WORK: usize = 100;

pub fn verify(table: &Table, meter: &mut Meter) -> Result<(), Fault> {
    let Layout { index, encoding } = table.layout();
    let states = index.states() as usize;
    meter.expect(((encoding.bits() + REPLAY_WORK) * states) as u64);
    let mut sweep = Sweep::new(index, encoding.plane_width)?;
    for plane in &encoding.planes {
        sweep.add_plane(&plane.bits, || meter.advance(states as u64));
    }

    let verify_part = |table: &mut Table, first: usize| {
        for (state, key) in (first as u32..).zip(sweep.keys(first..states.min(first + PART_STATES))) {
            let mut counts = table.counts(state)?;
            counts.iter_mut().for_each(|count| *count = -*count);
            let mut scrambled = Reading::from_elem(0, index.rules().positions.len());
            index.rules().play(&mut scrambled, &counts);
            if index.number(0, scrambled) != state
                || length(&counts) != u64::from(key) >> encoding.plane_width
            {
                return Err(Fault::WrongAnswer(format!("state number {state}").into()));
            }
        }
        Ok(())
    };
    for wave in (0..states).step_by(WAVE_STATES) {
        let wave = wave..states.min(wave + WAVE_STATES);
        wave.clone().into_par_iter().step_by(PART_STATES).try_for_each_init(|| table.clone(), verify_part)?;
        meter.advance((REPLAY_WORK * wave.len()) as u64);
    }
    Ok(())
}
