//! Picks from a puzzle that is too large to list: scrambles the goal by as many moves as are wanted,
//! and keeps the states that no shorter answer solves.

use super::even;
use super::scrambler::Scrambler;
use super::selection::Basket;
use crate::dials::rules::State;
use crate::error::Result;
use crate::survey::Picked;

/// Chance can never show that a length has no more states. So where it has no more scrambles than this
/// for each state that is wanted, all of them are tried first.
const FEW_SCRAMBLES: usize = 16;

pub fn draw(mut basket: Basket) -> Result<Vec<Picked<State>>> {
    let model = basket.solver.model.clone();
    let longest = Scrambler::new(&model, 0).longest();
    for length in basket.draw.lengths.clone().take_while(|&length| length <= longest) {
        let scrambler = Scrambler::new(&model, basket.draw.seed);
        pick_length(&mut basket, scrambler, length)?;
    }
    Ok(basket.picked)
}

fn pick_length(basket: &mut Basket, mut scrambler: Scrambler, length: u64) -> Result<()> {
    basket.begin_shelf();
    let mut spares = Vec::new();
    if scrambler.has_at_most(FEW_SCRAMBLES * basket.draw.count, length)
        && offer_all(basket, &scrambler, length)?
    {
        if !basket.is_shelf_full() {
            return Ok(());
        }
        spares = basket.restart_shelf();
    } else {
        basket.restart_shelf();
    }

    while !basket.is_shelf_full() && basket.spend(scrambler.work(length)) {
        basket.offer(scrambler.at_random(length), length, false)?;
    }
    // The last few of a length may be too rare to turn up by chance.
    for spare in spares {
        if !basket.is_shelf_full() {
            basket.offer(spare.puzzle, length, true)?;
        }
    }
    // The longest answers are seldom those to scrambles as short as themselves.
    even::fill_shelf(basket, &mut scrambler, length)?;
    if basket.is_shelf_full() { Ok(()) } else { Err(basket.too_few()) }
}

/// Offers every scramble until there are enough. It says whether patience has lasted.
fn offer_all(basket: &mut Basket, scrambler: &Scrambler, length: u64) -> Result<bool> {
    for state in scrambler.all(length) {
        if basket.is_shelf_full() {
            break;
        }
        if !basket.spend(scrambler.work(length)) {
            return Ok(false);
        }
        basket.offer(state?, length, false)?;
    }
    Ok(true)
}
