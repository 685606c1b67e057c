//! Hints in Play. A state often has several shortest answers, so a hint first finishes the turn in hand: the
//! move that the player is part of the way through.

use std::collections::HashSet;

use puztab::dials::{Play, State, Step};
use serde::Serialize;

use crate::Refusal;
use crate::solution::Solved;
use crate::workspace::Workspace;

/// The furthest that a turn in hand is tried in each direction, since each amount needs a search.
const MOST_TIMES: i32 = 60;

/// What to do next.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Hint {
    step: Step,
    /// Whether the step is the rest of the player's last move.
    is_in_hand: bool,
}

/// The player's last move, with all the times in a row that it was played.
struct TurnInHand<'a> {
    made: Play,
    before: &'a State,
    after: &'a State,
}

impl<'a> TurnInHand<'a> {
    fn of(start: &'a State, steps: &'a [Step]) -> Option<Self> {
        let run = steps.chunk_by(|one, next| one.play.move_index == next.play.move_index).next_back()?;
        let last = run.last()?;
        let times = run.iter().fold(0, |sum: i32, step| sum.saturating_add(step.play.times));
        let before = steps[..steps.len() - run.len()].last().map_or(start, |step| &step.after);
        Some(Self { made: Play { times, ..last.play }, before, after: &last.after })
    }
}

impl Workspace {
    /// The hint after `moves`, or `None` if the goal is reached or cannot be.
    pub fn hint(&mut self, start: &str, moves: &[Play]) -> Result<Option<Hint>, Refusal> {
        let played = self.play(start, moves)?;
        let turn = TurnInHand::of(&played.start, &played.steps);
        if let Some(step) = turn.as_ref().map(|turn| self.rest_of(turn)).transpose()?.flatten() {
            return Ok(Some(Hint { step, is_in_hand: true }));
        }
        let now = turn.map_or(&played.start, |turn| turn.after);
        let Some(first) = self.shortest(now)?.steps.first().map(|step| step.play) else { return Ok(None) };
        // An answer's own sentence may say to turn the puzzle over, but a player may face either side.
        Ok(Some(Hint { step: self.solver.definition().make(now, first)?, is_in_hand: false }))
    }

    /// Hints from answers that are not the shortest could lead round in a circle, so there are none.
    fn shortest(&mut self, state: &State) -> Result<Solved, Refusal> {
        let solved = self.solve(state)?;
        match solved.lower_bound {
            None => Ok(solved),
            Some(_) => Err(Refusal::of("the shortest answer from here cannot be proved")),
        }
    }

    /// The rest of the turn in hand, or `None` if the player should leave it as it is.
    fn rest_of(&mut self, turn: &TurnInHand) -> Result<Option<Step>, Refusal> {
        let answer = self.shortest(turn.before)?.steps;
        let definition = self.solver.definition();
        let may_come_first = if definition.has_stops() { 1 } else { answer.len() };
        let planned =
            answer.iter().take(may_come_first).find(|step| step.play.move_index == turn.made.move_index);
        let Some(planned) = planned.map(|step| step.play) else { return self.best_rest_of(turn) };
        let rest = Play { times: planned.times.saturating_sub(turn.made.times), ..planned };
        if !definition.has_any_amount() {
            let is_part_way = rest.times.signum() == planned.times.signum()
                && rest.times.unsigned_abs() <= planned.times.unsigned_abs();
            return Ok(definition.make(turn.after, rest).ok().filter(|_| is_part_way));
        }
        let target = definition.make(turn.before, planned)?.after;
        if target == *turn.after {
            return Ok(None);
        }
        let mut ways = definition.make(turn.after, rest).into_iter().chain(self.further_turns(turn));
        Ok(ways.find(|step| step.after == target))
    }

    /// For a turn that the last answer did not have: the further amount that leaves the shortest game.
    fn best_rest_of(&mut self, turn: &TurnInHand) -> Result<Option<Step>, Refusal> {
        if !self.solver.definition().has_any_amount() {
            return Ok(None);
        }
        let mut best = (self.moves_with(turn, turn.after)?, None);
        for step in self.further_turns(turn) {
            let moves = self.moves_with(turn, &step.after)?;
            if moves < best.0 {
                best = (moves, Some(step));
            }
        }
        Ok(best.1)
    }

    /// The moves to the goal if the turn in hand ends at `state`, counting that turn unless it is taken back.
    fn moves_with(&mut self, turn: &TurnInHand, state: &State) -> Result<u64, Refusal> {
        let length = self.shortest(state)?.length;
        Ok(length.map_or(u64::MAX, |length| length + u64::from(state != turn.before)))
    }

    /// The ways to go on with the turn in hand, the least first, each to a state of its own.
    fn further_turns(&self, turn: &TurnInHand) -> Vec<Step> {
        let mut reached = HashSet::from([turn.after.clone()]);
        let plays =
            (1..=MOST_TIMES).flat_map(|times| [times, -times]).map(|times| Play { times, ..turn.made });
        let steps = plays.filter_map(|play| self.solver.definition().make(turn.after, play).ok());
        steps.filter(|step| reached.insert(step.after.clone())).collect()
    }
}
