//! Picks from a puzzle that is too large to list: scrambles the goal by as many moves as are wanted,
//! and keeps the states that no shorter answer solves.

use super::scrambler::Scrambler;
use super::selection::Selection;
use super::uniform;
use crate::dials::rules::State;
use crate::error::Result;
use crate::survey::Picked;

/// Random draws can never show that a length has no more states. So if a length has at most this many
/// scrambles for each state that is wanted, they are first tried in turn.
const FEW_SCRAMBLES: usize = 16;

pub fn draw(mut selection: Selection) -> Result<Vec<Picked<State>>> {
    let model = selection.solver.model.clone();
    let longest = Scrambler::new(&model, 0).longest();
    for length in selection.draw.lengths.clone().take_while(|&length| length <= longest) {
        let scrambler = Scrambler::new(&model, selection.draw.seed);
        pick_length(&mut selection, scrambler, length)?;
    }
    Ok(selection.picked)
}

fn pick_length(selection: &mut Selection, mut scrambler: Scrambler, length: u64) -> Result<()> {
    selection.begin_bucket();
    let mut spares = Vec::new();
    if scrambler.has_at_most(FEW_SCRAMBLES * selection.draw.count, length)
        && offer_all(selection, &scrambler, length)?
    {
        if !selection.is_bucket_full() {
            return Ok(());
        }
        spares = selection.restart_bucket();
    } else {
        selection.restart_bucket();
    }

    while !selection.is_bucket_full() && selection.spend(scrambler.work(length)) {
        selection.offer(scrambler.at_random(length), length, false)?;
    }
    // The last few states of a length may be too rare to turn up by chance, so those listed above fill in.
    for spare in spares {
        if !selection.is_bucket_full() {
            selection.offer(spare.puzzle, length, true)?;
        }
    }
    // A long scramble usually has a shorter answer, so the greatest lengths are sought among uniform draws.
    uniform::fill_bucket(selection, &mut scrambler, length)?;
    if selection.is_bucket_full() { Ok(()) } else { Err(selection.too_few()) }
}

/// Offers each scramble in turn until the bucket is full. Returns false if the work budget runs out first.
fn offer_all(selection: &mut Selection, scrambler: &Scrambler, length: u64) -> Result<bool> {
    for state in scrambler.all(length) {
        if selection.is_bucket_full() {
            break;
        }
        if !selection.spend(scrambler.work(length)) {
            return Ok(false);
        }
        selection.offer(state?, length, false)?;
    }
    Ok(true)
}
