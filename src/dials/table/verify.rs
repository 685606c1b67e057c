//! Proves a dial table without searching again. Lengths are the true distances if and only if the
//! goal's is 0 and every other state's is 1 more than the least of its neighbours'.

use rayon::prelude::*;

use super::lengths::{Lengths, UNSOLVABLE, WAVE_STATES, parts, wrong};
use super::{Body, Contents, Table};
use crate::progress::Meter;
use crate::store::Fault;

pub fn verify(table: &Table, meter: &mut Meter) -> Result<(), Fault> {
    let Contents { rules, group, graph, body, .. } = &*table.contents;
    let states = graph.space.states() as usize;
    meter.expect(2 * states as u64);

    // The numbering is sound if moves that change nothing change no number, and every number is reached.
    let mut quiet = group.null_space().iter().map(|pivot| pivot.row.clone()).chain(group.circles());
    if !graph.is_by_dials()
        && quiet.any(|counts: Vec<u32>| graph.solved_by(counts.into_iter().map(i64::from)) != 0)
    {
        return Err(Fault::Malformed("header"));
    }

    let lengths = Lengths::read(table, meter)?;
    let edges = super::edges(rules, graph);
    let goals = graph.goals(rules);
    let longest = if let Body::Distances(distances, _) = body { distances.longest } else { UNSOLVABLE - 1 };
    let check = |state: u32| {
        let nearest = edges.iter().filter_map(|edge| edge.follow(state)).map(|next| lengths.get(next)).min();
        let due = if goals.binary_search(&state).is_ok() {
            0
        } else {
            nearest.unwrap_or(UNSOLVABLE).saturating_add(1)
        };
        let is_allowed = due <= longest || (due == UNSOLVABLE && !rules.moves_commute());
        if lengths.get(state) == due && is_allowed { Ok(()) } else { Err(wrong(state)) }
    };
    for first in (0..states).step_by(WAVE_STATES) {
        let wave = first..states.min(first + WAVE_STATES);
        parts(wave.clone()).try_for_each(|mut part| part.try_for_each(check))?;
        meter.advance(wave.len() as u64)?;
    }
    Ok(())
}
