//! Picks from a survey: every state holds a ticket, and the lowest tickets of each length win.

use std::ops::RangeInclusive;

use super::basket::Basket;
use crate::dials::State;
use crate::dials::survey::Survey;
use crate::dials::table::states::Readings;
use crate::error::Result;
use crate::survey::{Lottery, Picked};

/// Where the conditions turn down too many winners of a length, so many times more are drawn, up to a limit.
const GROWTH: usize = 1 << 11;
const MOST_WINNERS: usize = 1 << 22;

pub fn draw(survey: Survey, basket: Basket) -> Result<Vec<Picked<State>>> {
    let rules = basket.solver.definition().rules();
    let draw = basket.draw;
    let mut picking = Picking {
        index_readings: Readings::new(rules, &survey.graph, &Vec::from_iter(survey.graph.index.dials())),
        readings: survey.readings(),
        survey: &survey,
        basket,
    };
    let room = if draw.has_conditions() { 4 * draw.count } else { draw.count };
    let winners = picking.winners(draw.lengths.clone(), room)?;
    for of_one_length in winners.chunk_by(|one, next| one.length == next.length) {
        picking.pick_length(of_one_length, room)?;
    }
    Ok(picking.basket.picked)
}

struct Picking<'a, 'b> {
    basket: Basket<'b>,
    survey: &'a Survey,
    /// Those of the dials that the index numbers a state by, and those of all.
    index_readings: Readings,
    readings: Readings,
}

impl Picking<'_, '_> {
    /// As many of each length as there is `room` for, by length and then by ticket.
    fn winners(&self, lengths: RangeInclusive<u64>, room: usize) -> Result<Vec<Picked<u64>>> {
        let Self { survey, ref index_readings, .. } = *self;
        let enter = |lottery: &mut Lottery, entry: u32, length: u64| {
            if !lengths.contains(&length) {
                return;
            }
            // A ticket goes by a state's number in the index, which no change to the tables can alter.
            let number = survey.graph.index.number(index_readings.of(entry).iter().copied());
            for (number, name) in survey.names(number).zip(survey.names(entry)) {
                lottery.enter(length, number, name);
            }
        };
        let blank = Lottery::new(self.basket.draw.seed, room);
        Ok(survey.tally(&blank, &mut self.basket.solver.probe.meter(), enter)?.winners().collect())
    }

    /// Picks from the first winners of one length, who had so much `room`, and from more if need be.
    fn pick_length(&mut self, first_winners: &[Picked<u64>], mut room: usize) -> Result<()> {
        let length = first_winners[0].length;
        self.basket.begin_length();
        self.offer(first_winners)?;
        let mut offered = first_winners.len();
        while !self.basket.has_enough_of_length() && offered == room {
            if room >= MOST_WINNERS {
                return Err(self.basket.too_few());
            }
            room = MOST_WINNERS.min(room.saturating_mul(GROWTH));
            let winners = self.winners(length..=length, room)?;
            self.offer(&winners[offered..])?;
            offered = winners.len();
        }
        Ok(())
    }

    fn offer(&mut self, winners: &[Picked<u64>]) -> Result<()> {
        for &Picked { length, puzzle: name } in winners {
            if self.basket.has_enough_of_length() {
                break;
            }
            if !self.basket.spend(0) {
                return Err(self.basket.too_few());
            }
            self.basket.offer(self.survey.state(&self.readings, name), length, true)?;
        }
        Ok(())
    }
}
