//! Draws dial states at random, for `pick`.
//!
//! States of a given length come from [`sampling`] where all states can be listed, and otherwise from
//! [`scrambling`]. States of a whole pool (solvable or impossible) come from [`uniform`], or with stops from
//! [`sampling`]. Each method offers its candidates to a [`selection`], which uses [`symmetry`] to spot
//! repeats. [`scrambler`] makes the random states.

mod sampling;
mod scrambler;
mod scrambling;
mod selection;
mod symmetry;
mod uniform;

use crate::dials::rules::State;
use crate::dials::solve::graph;
use crate::dials::solver::Solver;
use crate::dials::table::build_plan::check_can_have_table;
use crate::error::{Error, Result};
use crate::limits;
use crate::survey::{Draw, Picked, Pool};
pub(crate) use scrambler::Scrambler;
use selection::Selection;

impl Solver {
    /// The distinct states that `draw` asks for, shortest first; fewer only if there are no more. One seed
    /// gives one pick, on every machine.
    pub fn draw(&mut self, draw: &Draw) -> Result<Vec<Picked<State>>> {
        draw.check()?;
        let rules = self.definition().rules();
        if draw.target.is_some() || draw.no_trivial || draw.no_setup {
            return Err(Error::input("only hourglass puzzles can be picked by their target or their setup"));
        }
        if !rules.moves_commute() {
            check_can_have_table(rules)?;
        }
        if draw.distinct {
            self.definition().check_is_small("telling turned and mirrored states apart")?;
        }
        if draw.unique && !rules.moves_commute() {
            return Err(Error::input(
                "with stops the optimal answers are not counted, so none can be picked as unique",
            ));
        }
        let is_too_large = || {
            !self
                .model
                .group()
                .is_ok_and(|group| graph::states(rules, group) <= limits::DIAL_STATES_IN_MEMORY)
        };
        let longest = match draw.pool {
            Pool::EachLength if rules.moves_commute() && is_too_large() => {
                return scrambling::draw(Selection::new(self, draw));
            }
            Pool::EachLength => u32::try_from(*draw.lengths.end()).unwrap_or(u32::MAX),
            _ if rules.moves_commute() => return uniform::draw(Selection::new(self, draw)),
            _ => u32::MAX,
        };
        sampling::draw(self.survey(longest)?, Selection::new(self, draw))
    }
}
