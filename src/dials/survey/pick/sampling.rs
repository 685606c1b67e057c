//! Picks from a survey: every state holds a ticket, and the lowest tickets of each shelf win.

use std::ops::RangeInclusive;

use super::selection::Basket;
use crate::dials::rules::State;
use crate::dials::survey::every_state::Survey;
use crate::dials::table::dial_reader::Readings;
use crate::error::Result;
use crate::survey::{Lottery, Picked, Pool, Winner};

/// Where the conditions turn down too many winners of a shelf, so many times more are drawn, up to a limit.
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
    let winners = picking.winners(draw.shelves(), room)?;
    for of_one_shelf in winners.chunk_by(|one, next| one.shelf == next.shelf) {
        picking.fill_shelf(of_one_shelf, room)?;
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
    /// As many for each of these shelves as there is `room` for, by shelf and then by ticket.
    fn winners(&self, shelves: RangeInclusive<u64>, room: usize) -> Result<Vec<Winner>> {
        let Self { survey, ref index_readings, .. } = *self;
        let draw = self.basket.draw;
        let enter = |lottery: &mut Lottery, entry: u32, length: Option<u64>| {
            let Some(shelf) = draw.shelf(length).filter(|shelf| shelves.contains(shelf)) else { return };
            // A ticket goes by a state's number in the index, which no change to the tables can alter.
            let number = survey.graph.index.number(index_readings.of(entry).iter().copied());
            for (number, name) in survey.names(number).zip(survey.names(entry)) {
                lottery.enter(shelf, number, name);
            }
        };
        let blank = Lottery::new(self.basket.draw.seed, room);
        Ok(survey.tally(&blank, &mut self.basket.solver.probe.meter(), enter)?.winners().collect())
    }

    /// Picks from the first winners of one shelf, who had so much `room`, and from more if need be.
    fn fill_shelf(&mut self, first_winners: &[Winner], mut room: usize) -> Result<()> {
        let shelf = first_winners[0].shelf;
        self.basket.begin_shelf();
        self.offer(first_winners)?;
        let mut offered = first_winners.len();
        while !self.basket.is_shelf_full() && offered == room {
            if room >= MOST_WINNERS {
                return Err(self.basket.too_few());
            }
            room = MOST_WINNERS.min(room.saturating_mul(GROWTH));
            let winners = self.winners(shelf..=shelf, room)?;
            self.offer(&winners[offered..])?;
            offered = winners.len();
        }
        Ok(())
    }

    fn offer(&mut self, winners: &[Winner]) -> Result<()> {
        for &Winner { shelf, name } in winners {
            if self.basket.is_shelf_full() {
                break;
            }
            if !self.basket.spend(0) {
                return Err(self.basket.too_few());
            }
            let state = self.survey.state(&self.readings, name);
            let length = match self.basket.draw.pool {
                Pool::Solvable => self.basket.length_of(&state)?.unwrap_or(0),
                _ => shelf,
            };
            self.basket.offer(state, length, true)?;
        }
        Ok(())
    }
}
