//! Picks from a survey: every state holds a ticket, and the lowest tickets of each length win.

use super::too_few;
use crate::dials::survey::Survey;
use crate::dials::table::states::Readings;
use crate::dials::{Solver, State};
use crate::error::Result;
use crate::limits;
use crate::survey::{Draw, Lottery, Picked};

/// The work that may go into seeing whether winners meet the draw's conditions.
const VETTING_WORK: u64 = 4 * limits::DIAL_SEARCH_WORK;

pub fn draw(solver: &mut Solver, draw: &Draw) -> Result<Vec<Picked<State>>> {
    let survey = solver.survey()?;
    let contents = survey.contents();
    let mut picking = Picking {
        index_readings: Readings::new(contents, &Vec::from_iter(contents.graph.index.dials())),
        readings: Readings::of_all_dials(contents),
        work_limit: solver.direct_work.saturating_add(VETTING_WORK),
        room: draw.count,
        survey: &survey,
        solver,
        draw,
    };
    loop {
        let winners = picking.winners()?;
        if let Some(picked) = picking.vet(&winners)? {
            return Ok(picked);
        }
        picking.room = 16 * picking.room + 1000;
    }
}

struct Picking<'a> {
    solver: &'a mut Solver,
    draw: &'a Draw,
    survey: &'a Survey,
    /// Those of the dials that the index numbers a state by, and those of all.
    index_readings: Readings,
    readings: Readings,
    /// How many winners of each length are drawn.
    room: usize,
    /// The solver's direct work at which the picking gives up.
    work_limit: u64,
}

impl Picking<'_> {
    /// By length, and then by ticket.
    fn winners(&self) -> Result<Vec<Picked<u64>>> {
        let Self { draw, survey, ref index_readings, .. } = *self;
        let enter = |lottery: &mut Lottery, entry: u32, length: u64| {
            if !draw.lengths.contains(&length) {
                return;
            }
            // A ticket goes by a state's number in the index, which no change to the tables can alter.
            let number = survey.contents().graph.index.number(index_readings.of(entry).iter().copied());
            for (number, name) in survey.names(number).zip(survey.names(entry)) {
                lottery.enter(length, number, name);
            }
        };
        let lottery =
            survey.tally(&Lottery::new(draw.seed, self.room), &mut self.solver.probe.meter(), enter)?;
        Ok(lottery.winners().collect())
    }

    /// The first winners that meet the conditions; `None` if a length has too few, and more could be drawn.
    fn vet(&mut self, winners: &[Picked<u64>]) -> Result<Option<Vec<Picked<State>>>> {
        let mut picked = Vec::new();
        for of_one_length in winners.chunk_by(|one, next| one.length == next.length) {
            let enough = picked.len() + self.draw.count;
            for &Picked { length, puzzle: name } in of_one_length {
                if picked.len() == enough {
                    break;
                }
                let puzzle = self.survey.state(&self.readings, name);
                if self.solver.meets_conditions(&puzzle, self.draw)? {
                    picked.push(Picked { length, puzzle });
                }
                if self.solver.direct_work > self.work_limit {
                    return Err(too_few(picked.len()));
                }
            }
            if picked.len() < enough && of_one_length.len() == self.room {
                return Ok(None);
            }
        }
        Ok(Some(picked))
    }
}
