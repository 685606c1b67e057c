//! A dial answer as shells show it: in words, as data and drawn.

use std::borrow::Cow;

use serde::{Serialize, Serializer};

use super::drawing::{self, Scene};
use super::proof::Proof;
use super::steps::Step;
use crate::dials::answer::Answer;
use crate::dials::notation::answer::counts::{self, Layout};
use crate::dials::notation::answer::{appended, moves, wca};
use crate::dials::notation::script::Script;
use crate::dials::notation::state::Typed;
use crate::dials::rules::{Definition, Play, Solution, State};
use crate::dials::solve::linear::witness::Witness;
use crate::dials::solver::{IfUnproved, Solver};
use crate::error::Result;
use crate::outcome::BEST_NOT_GRADED;
use crate::text::counted;
use crate::{Attempt, Grade, Source, Status};

/// An answer together with its puzzle and state.
#[derive(Clone)]
pub struct Report<'a> {
    solver: &'a Solver,
    pub(crate) state: &'a State,
    answer: Answer,
    grade: Option<Grade>,
    pub(crate) script: Script,
    /// The cubers' script, if the state or the answer is in one. The JSON's `wca` key is written in it.
    cubers: Option<Script>,
}

impl Solver {
    /// Solves a state for a shell. The answer is written in the script of `typed`, unless
    /// [`Report::write_in`] chooses another.
    #[inline(always)]
    pub fn report_on<'a>(&'a mut self, typed: &'a Typed) -> Result<Report<'a>> {
        self.report_or(typed, self.if_unproved())
    }

    /// Like [`Self::report_on`], for a report that is to [`judge`](Report::judge) an attempt. That can be done
    /// even where the shortest answer is not proved, but the report then shows its own answer only if the solver
    /// is allowed its best effort.
    #[inline(always)]
    pub fn report_to_judge<'a>(&'a mut self, typed: &'a Typed) -> Result<Report<'a>> {
        self.report_or(typed, IfUnproved::Improve)
    }

    #[inline(always)]
    fn report_or<'a>(&'a mut self, typed: &'a Typed, if_unproved: IfUnproved) -> Result<Report<'a>> {
        let Typed { ref state, script } = *typed;
        script.check_suits(self.definition())?;
        let answer = self.solve_or(state, if_unproved)?;
        let cubers = script.is_for_cubers().then_some(script);
        Ok(Report { solver: self, state, answer, grade: None, script, cubers })
    }
}

impl Report<'_> {
    /// The answer itself.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// The length of the answer, if the report shows one.
    #[inline]
    pub fn length(&self) -> Option<u64> {
        self.shown().map(Solution::length)
    }

    /// The solution, unless it is not proved and only served to grade an attempt.
    #[inline]
    fn shown(&self) -> Option<&Solution> {
        self.answer
            .solution
            .as_ref()
            .filter(|_| self.answer.lower_bound.is_none() || self.solver.is_best_effort)
    }

    /// Chooses the script that the answer is written in. It is an error if that does not suit the puzzle.
    pub fn write_in(&mut self, script: Script) -> Result<()> {
        script.check_suits(self.solver.definition())?;
        self.script = script;
        self.cubers = script.is_for_cubers().then_some(script).or(self.cubers);
        Ok(())
    }

    /// Grades an attempt, replacing any earlier grade. A strict attempt must be in the report's script.
    pub fn judge(&mut self, attempt: Attempt) {
        self.grade = Some(self.answer.grade(self.script, self.solver.definition(), self.state, attempt));
    }

    /// Why the state cannot be solved, or `None` if it can.
    pub fn proof(&self) -> Option<Proof> {
        self.answer.solution.is_none().then(|| self.solver.proof(self.state))
    }

    /// The answer as steps to follow, one for each run of a move. There are none if the state cannot be solved.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.solver.definition().steps(self.state, self.shown().map(Solution::runs).unwrap_or_default())
    }

    pub(crate) fn definition(&self) -> &Definition {
        self.solver.definition()
    }

    fn append_moves(&self, out: &mut Vec<u8>) {
        if let Some(solution) = self.shown() {
            self.solver.model.move_words.append(self.solver.definition(), solution, out);
        }
    }

    fn cubers_line(&self) -> Option<String> {
        let (script, clock) = self.cubers.zip(self.solver.definition().clock)?;
        Some(wca::line(&clock, self.answer.plays(), script))
    }

    fn witness(&self) -> Option<Witness> {
        self.answer.solution.is_none().then(|| self.solver.witness(self.state))?
    }

    /// Draws the answer or the proof. `None` for a large puzzle, or an impossible state with no witness.
    fn rendered(&self, render: fn(&Scene) -> String) -> Option<String> {
        if self.definition().is_large() {
            return None;
        }
        let heading = match (&self.grade, self.answer.lower_bound) {
            (None, None) => None,
            (Some(_), None) => Some(BEST_NOT_GRADED),
            (None, Some(_)) => Some("An answer that was found: a shorter one may exist"),
            (Some(_), Some(_)) => {
                Some("An answer that was found, not the one that was graded: a shorter one may exist")
            }
        };
        Some(match self.shown() {
            Some(solution) => render(&Scene {
                heading,
                ..Scene::solved(self.solver.definition(), self.state, solution, self.script)
            }),
            None => render(&Scene::impossible(self.solver.definition(), self.state, &self.witness()?)),
        })
    }
}

impl crate::Report for Report<'_> {
    fn status(&self) -> Status {
        match (&self.answer.solution, self.answer.lower_bound) {
            (Some(_), None) => Status::Solved,
            (Some(_), Some(_)) => Status::Feasible,
            (None, _) => Status::Impossible,
        }
    }

    fn lower_bound(&self) -> Option<u64> {
        self.answer.lower_bound()
    }

    fn caveat(&self) -> Option<String> {
        let (bound, length) = (self.answer.lower_bound()?, self.length()?);
        Some(format!(
            "this answer of {} is unproved: the search reached its limit, and showed only that no answer has fewer than {bound}",
            counted(length, "move")
        ))
    }

    fn grade(&self) -> Option<&Grade> {
        self.grade.as_ref()
    }

    fn append_line(&self, out: &mut Vec<u8>) {
        let Some(solution) = self.shown() else { return };
        let definition = self.solver.definition();
        match self.script {
            Script::Moves => self.append_moves(out),
            Script::Runs => out.extend(moves::runs_line(definition, &solution.runs()).bytes()),
            Script::Counts => counts::append(definition, &solution.counts, Layout::Line, out),
            Script::Wca | Script::Twizzle => out.extend(self.cubers_line().unwrap_or_default().bytes()),
        }
    }

    fn text(&self) -> String {
        match (self.shown(), self.script) {
            (Some(solution), Script::Counts) => {
                appended(|out| counts::append(self.definition(), &solution.counts, Layout::Rows, out))
            }
            (Some(_), _) => appended(|line| self.append_line(line)),
            (None, _) if self.answer.solution.is_some() => Status::Feasible.to_string(),
            (None, _) => {
                format!("{}: {}", Status::Impossible, self.solver.reason(self.state, self.witness().as_ref()))
            }
        }
    }

    fn sketch(&self) -> Option<String> {
        self.rendered(drawing::sketch::render)
    }

    fn picture(&self) -> Option<String> {
        self.rendered(drawing::picture::render)
    }
}

/// The keys that a report's JSON has only if the state is solved.
#[derive(Serialize)]
struct SolutionFields<'a> {
    length: Option<u64>,
    counts: &'a [i32],
    #[serde(serialize_with = "as_words")]
    moves: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    plays: Option<Vec<Run<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wca: Option<String>,
}

fn as_words<S: Serializer>(line: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(line.split_ascii_whitespace())
}

#[derive(Serialize)]
struct Run<'a> {
    #[serde(rename = "move")]
    name: Cow<'a, str>,
    times: i32,
}

/// A report's JSON object.
#[derive(Serialize)]
struct Fields<'a, Q> {
    status: Status,
    source: Source,
    #[serde(flatten)]
    solution: Option<SolutionFields<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    witness: Option<&'a Witness>,
    #[serde(flatten)]
    grade: Option<&'a Grade>,
    #[serde(flatten)]
    question: Q,
}

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let definition = self.solver.definition();
        let line = appended(|line| self.append_moves(line));
        let run = |Play { move_index, times }| Run { name: definition.move_name(move_index), times };
        let witness = self.witness();
        let solution = |counts| SolutionFields {
            length: self.answer.length(),
            counts,
            moves: &line,
            plays: definition.has_stops().then(|| self.answer.plays().into_iter().map(run).collect()),
            wca: self.cubers_line(),
        };
        let fields = Fields {
            status: crate::Report::status(self),
            source: self.answer.source(),
            solution: self.shown().map(|shown| solution(&shown.counts)),
            lower_bound: self.answer.lower_bound(),
            reason: self.answer.solution.is_none().then(|| self.solver.reason(self.state, witness.as_ref())),
            witness: witness.as_ref(),
            grade: self.grade.as_ref(),
            question: self.solver.definition().question(self.state, None),
        };
        fields.serialize(serializer)
    }
}
