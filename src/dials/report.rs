//! A dial answer as shells show it: in words, as data and drawn.

use serde::{Serialize, Serializer};

use super::forms::counts;
use super::render::{self, Scene};
use super::witness::Witness;
use super::{Answer, Definition, Form, Goal, Solver, State, Step};
use crate::error::{Error, Result};
use crate::outcome::BEST_NOT_GRADED;
use crate::{Grade, Source, Status};

/// An answer together with its puzzle and state.
#[derive(Clone)]
pub struct Report<'a> {
    solver: &'a Solver,
    state: &'a State,
    answer: Answer,
    grade: Option<Grade>,
    form: Form,
}

impl Solver {
    /// Solves a state for a shell, and grades `attempt` if there is one.
    pub fn report<'a>(
        &'a mut self,
        state: &'a State,
        attempt: Option<&str>,
        form: Form,
    ) -> Result<Report<'a>> {
        if form == Form::Counts && !self.definition().rules().moves_commute() {
            return Err(Error::input(
                "with stops the order of moves matters, so an answer cannot be counts; use the moves",
            ));
        }
        let answer = self.solve(state)?;
        let grade =
            attempt.map(|attempt| answer.grade_as(form, self.definition(), state, attempt)).transpose()?;
        Ok(Report { solver: self, state, answer, grade, form })
    }

    /// The proof that a state cannot be solved. With stops there is none but the search.
    pub(super) fn witness(&self, state: &State) -> Option<Witness> {
        self.definition()
            .rules()
            .moves_commute()
            .then(|| Witness::find(&self.model.direct().group, &self.model.offset(state)))?
    }

    /// Why a state cannot be solved.
    pub(super) fn reason(&self, state: &State, witness: Option<&Witness>) -> String {
        let Some(witness) = witness else {
            return "no moves that the stops allow take this state to the goal; all were tried".into();
        };
        let proof = witness.in_words(self.definition(), state, false);
        let name = self.definition().name();
        format!("{proof}. Only {} states of {name} is solvable", self.solvable_share())
    }
}

impl Report<'_> {
    /// The answer itself.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// Why the state cannot be solved, for a reader who sees the witness's dials marked.
    pub fn proof(&self) -> Option<String> {
        self.witness().map(|witness| witness.in_words(self.solver.definition(), self.state, true))
    }

    /// The answer as steps to follow. There are none if the state cannot be solved.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.solver.definition().steps(self.state, self.answer.plays())
    }

    fn append_moves(&self, out: &mut Vec<u8>) {
        if let Some(solution) = &self.answer.solution {
            self.solver.model.spelling.append(self.solver.definition(), solution, out);
        }
    }

    fn moves(&self) -> String {
        let mut line = Vec::new();
        self.append_moves(&mut line);
        String::from_utf8(line).unwrap_or_default()
    }

    fn witness(&self) -> Option<Witness> {
        self.answer.solution.is_none().then(|| self.solver.witness(self.state))?
    }

    fn rendered(&self, render: fn(&Scene) -> String) -> Option<String> {
        Some(match &self.answer.solution {
            Some(solution) => render(&Scene {
                heading: self.grade.as_ref().map(|_| BEST_NOT_GRADED),
                ..Scene::solved(self.solver.definition(), self.state, solution)
            }),
            None => render(&Scene::impossible(self.solver.definition(), self.state, &self.witness()?)),
        })
    }
}

impl crate::Report for Report<'_> {
    fn status(&self) -> Status {
        if self.answer.counts().is_some() { Status::Solved } else { Status::Impossible }
    }

    fn grade(&self) -> Option<&Grade> {
        self.grade.as_ref()
    }

    fn append_line(&self, out: &mut Vec<u8>) {
        match (&self.answer.solution, self.form) {
            (Some(_), Form::Moves) => self.append_moves(out),
            (Some(solution), Form::Counts) => {
                out.extend(counts::line(self.solver.definition(), &solution.counts).bytes())
            }
            (None, _) => {}
        }
    }

    fn text(&self) -> String {
        match (self.answer.counts(), self.form) {
            (Some(_), Form::Moves) => self.moves(),
            (Some(counts), Form::Counts) => counts::rows(self.solver.definition(), counts).join("\n"),
            (None, _) => {
                format!("{}: {}", Status::Impossible, self.solver.reason(self.state, self.witness().as_ref()))
            }
        }
    }

    fn sketch(&self) -> Option<String> {
        self.rendered(render::sketch::render)
    }

    fn picture(&self) -> Option<String> {
        self.rendered(render::picture::render)
    }
}

#[derive(Serialize)]
struct Question<'a> {
    puzzle: &'a str,
    state: &'a State,
    goal: Goal,
}

impl Definition {
    /// The keys of a report that say what was asked.
    pub fn question<'a>(&'a self, state: &'a State) -> impl Serialize {
        Question { puzzle: self.name(), state, goal: self.goal() }
    }
}

#[derive(Serialize)]
struct Solution<'a> {
    length: Option<u64>,
    counts: &'a [i32],
    moves: Vec<&'a str>,
}

#[derive(Serialize)]
struct Fields<'a, Q> {
    status: Status,
    source: Source,
    #[serde(flatten)]
    solution: Option<Solution<'a>>,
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
        let line = self.moves();
        let witness = self.witness();
        let solution = |counts| Solution {
            length: self.answer.length(),
            counts,
            moves: line.split_terminator(' ').collect(),
        };
        let fields = Fields {
            status: crate::Report::status(self),
            source: self.answer.source(),
            solution: self.answer.counts().map(solution),
            reason: self.answer.solution.is_none().then(|| self.solver.reason(self.state, witness.as_ref())),
            witness: witness.as_ref(),
            grade: self.grade.as_ref(),
            question: self.solver.definition().question(self.state),
        };
        fields.serialize(serializer)
    }
}
