//! Draws states uniformly where moves commute. Uniform counts of the moves give a uniform solvable state, and
//! rejection sampling from all states gives a uniform impossible one. A seed must keep its pick, so the
//! random numbers that are drawn here, and their sequence, are fixed for ever.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::scrambler::Scrambler;
use super::selection::{Selection, digest};
use crate::dials::rules::State;
use crate::dials::solve::linear::modular::saturating_product;
use crate::dials::solve::linear::system::System;
use crate::error::Result;
use crate::survey::{Picked, Pool};

/// A pool up to this size may run out, so the states drawn from it are remembered, to tell when it has.
const MOST_REMEMBERED: u64 = 1 << 22;

/// A length is given up after this many misses in a row. For a length that one state in a hundred has, the
/// chance of that is 1 in 400,000.
const MOST_MISSES: u32 = 1280;
/// After this many misses in a row, the lengths seen show roughly the range in which all lie.
const MISSES_TO_JUDGE_RANGE: u32 = 32;

pub fn draw(mut selection: Selection) -> Result<Vec<Picked<State>>> {
    let model = Arc::clone(&selection.solver.model);
    let mut scrambler = Scrambler::new(&model, selection.draw.seed);
    let is_impossible = selection.draw.pool == Pool::Impossible;
    let system = model.system()?;
    let size = pool_size(system, model.definition.positions(), is_impossible);
    let mut seen = FxHashSet::default();
    selection.begin_bucket();
    while !selection.is_bucket_full() && (seen.len() as u64) < size {
        let state = if is_impossible { scrambler.any_state() } else { scrambler.any_solvable() };
        if is_impossible && system.is_solvable(&model.offset(&state)) {
            continue;
        }
        if size <= MOST_REMEMBERED && !seen.insert(digest(&state)) {
            continue;
        }
        if !selection.spend(scrambler.work(0)) {
            return Err(selection.too_few());
        }
        let length = if is_impossible { 0 } else { selection.pool_length_of(&state)? };
        selection.offer(state, length, true)?;
    }
    Ok(selection.picked)
}

/// The number of impossible states, or else of solvable ones, saturating at `u64::MAX`.
fn pool_size(system: &System, positions: &[u16], is_impossible: bool) -> u64 {
    let solvable = saturating_product(system.solvable(positions));
    let impossible_to_each = saturating_product(system.strides()) - 1;
    if is_impossible { solvable.saturating_mul(impossible_to_each) } else { solvable }
}

/// Offers the uniform draws that have the `wanted` length, until the bucket is full or the length proves rare.
pub fn fill_bucket(selection: &mut Selection, scrambler: &mut Scrambler, wanted: u64) -> Result<()> {
    let mut misses = 0;
    let mut shortest = u64::MAX;
    let mut longest = 0;
    while !selection.is_bucket_full() && misses < MOST_MISSES {
        let state = scrambler.any_solvable();
        let length = selection.length_of(&state)?.unwrap_or(0);
        shortest = shortest.min(length);
        longest = longest.max(length);
        let found = selection.picked.len();
        if length == wanted {
            selection.offer(state, length, true)?;
        }
        misses = if selection.picked.len() > found { 0 } else { misses + 1 };
        // Lengths follow a bell curve, and this margin reaches about four standard deviations from the mean.
        let margin = (longest - shortest) / 2 + 1;
        if misses >= MISSES_TO_JUDGE_RANGE
            && !(shortest.saturating_sub(margin)..=longest + margin).contains(&wanted)
        {
            break;
        }
    }
    Ok(())
}
