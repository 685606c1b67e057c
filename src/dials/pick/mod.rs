//! Draws dial states of a given optimal length: by [`lottery`] where they can be listed, and otherwise
//! by [`scrambling`].

mod basket;
mod lottery;
mod scrambler;
mod scrambling;
mod symmetry;

use super::table::blueprint::check_can_have_table;
use super::table::graph;
use super::{Solver, State};
use crate::error::{Error, Result};
use crate::limits;
use crate::survey::{Draw, Picked};
use basket::Basket;

impl Solver {
    /// Up to `count` distinct states whose optimal answer has `length` moves; fewer only if there
    /// are no more. One seed gives one pick, on every machine.
    pub fn pick(&mut self, length: u64, count: usize, seed: u64) -> Result<Vec<State>> {
        let picked = self.draw(&Draw::new(length..=length, count, seed))?;
        Ok(picked.into_iter().map(|picked| picked.puzzle).collect())
    }

    /// The same for a range of lengths, shortest first, and with the draw's conditions.
    pub fn draw(&mut self, draw: &Draw) -> Result<Vec<Picked<State>>> {
        draw.check()?;
        let rules = self.definition().rules();
        if draw.target.is_some() || draw.no_trivial {
            return Err(Error::input("only hourglass riddles can be picked by their target"));
        }
        check_can_have_table(rules)?;
        if draw.unique && !rules.moves_commute() {
            return Err(Error::input(
                "with stops the optimal answers are not counted, so none can be picked as unique",
            ));
        }
        let is_too_large = graph::states(rules, &self.model.group) > limits::DIAL_STATES_IN_MEMORY;
        if is_too_large && rules.moves_commute() {
            scrambling::draw(Basket::new(self, draw))
        } else {
            let longest = u32::try_from(*draw.lengths.end()).unwrap_or(u32::MAX);
            lottery::draw(self.survey(longest)?, Basket::new(self, draw))
        }
    }
}
