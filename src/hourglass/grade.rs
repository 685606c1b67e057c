//! Grades someone's plan by playing it and comparing its cost with the best.

use std::ops::ControlFlow;

use super::answer::Answer;
use super::notation::read;
use super::rules::replay::{PlanFault, Replay, ReplayCost};
use super::rules::{Options, Puzzle, Unit};
use crate::error::{Error, Result};
use crate::text::{counted, quoted};
use crate::{Attempt, Grade, Status};

impl Answer {
    /// Grades an attempt against this answer, which must be the one to `puzzle` under `options`.
    pub(super) fn grade(&self, puzzle: &Puzzle, options: &Options, attempt: Attempt) -> Result<Grade> {
        let attempt = match attempt.bare() {
            Ok(bare) => bare,
            Err(invalid) => return Ok(invalid),
        };
        if attempt.claims_no_answer() {
            return Ok(match self.status() {
                Status::Solved | Status::Feasible => Grade::invalid("the puzzle has a plan"),
                Status::Excluded => {
                    attempt.grade_true_claim(Status::Excluded, "the options rule out every plan")
                }
                Status::Impossible => attempt.grade_true_claim(Status::Impossible, "the puzzle has no plan"),
            });
        }
        if attempt.is_strict
            && let Some(word) = attempt.text.split_whitespace().find(|word| !read::is_as_written(word))
        {
            return Ok(Grade::invalid(format!("{} is not a word of plan notation", quoted(word))));
        }
        let cost = match play(puzzle, attempt.text)? {
            ControlFlow::Continue(cost) => cost,
            ControlFlow::Break(invalid) => return Ok(invalid),
        };
        Ok(self.grade_cost(cost, options, puzzle.glasses().unit())?.having_played(cost.steps))
    }

    /// The grade of a plan that measures the target.
    fn grade_cost(&self, cost: ReplayCost, options: &Options, unit: Unit) -> Result<Grade> {
        let played = describe(cost, unit);
        if let Some(depth) = options.depth.filter(|&depth| cost.steps > depth.into()) {
            return Ok(Grade::invalid(format!("{played}, but the depth allows only {depth}")));
        }
        if options.no_setup && cost.setup > 0 {
            return Ok(Grade::invalid(format!("{played}, but no setup is allowed")));
        }

        let best = || self.plans().iter().map(|plan| ReplayCost::from(plan.cost()));
        if best().any(|best| best == cost) {
            return Ok(Grade::optimal(played));
        }
        let better =
            best().find(|best| best.steps <= cost.steps && best.setup <= cost.setup).or(best().next());
        let better =
            better.ok_or_else(|| Error::input("the answer is not that of this puzzle and these options"))?;
        let mut excess = Vec::new();
        if cost.steps > better.steps {
            excess.push(counted(cost.steps - better.steps, "step"));
        }
        if cost.setup > better.setup {
            excess.push(format!("{} of setup", unit.in_short(cost.setup - better.setup)));
        }
        Ok(Grade::suboptimal(format!(
            "{played}: {} more than the best, which has {}",
            excess.join(" and "),
            describe(better, unit)
        )))
    }
}

fn describe(cost: ReplayCost, unit: Unit) -> String {
    match cost.setup {
        0 => format!("{} with no setup", counted(cost.steps, "step")),
        setup => format!("{} with {} of setup", counted(cost.steps, "step"), unit.in_short(setup)),
    }
}

/// The attempt's cost, or the grade that says where it fails.
fn play(puzzle: &Puzzle, attempt: &str) -> Result<ControlFlow<Grade, ReplayCost>> {
    let unit = puzzle.glasses().unit();
    let mut replay = Replay::new(puzzle.glasses().minutes(), puzzle.target());
    for phrase in read::phrases(attempt) {
        let invalid = match phrase.map(|phrase| replay.repeat(&phrase.steps, phrase.times)) {
            Ok(Ok(())) => continue,
            Ok(Err(fault @ PlanFault::TooLong)) => return Err(Error::limit(fault.in_words(unit))),
            Ok(Err(fault)) => Grade::invalid_at(replay.written, fault.in_words(unit)),
            Err(unreadable) => Grade::invalid_at(replay.written + 1, unreadable),
        };
        return Ok(ControlFlow::Break(invalid));
    }
    Ok(match replay.finish() {
        Ok(cost) => ControlFlow::Continue(cost),
        Err(_) if replay.written == 0 => ControlFlow::Break(Grade::invalid("the answer is empty")),
        Err(fault) => ControlFlow::Break(Grade::invalid(format!(
            "after step {}, the last: {}",
            replay.written,
            fault.in_words(unit)
        ))),
    })
}
