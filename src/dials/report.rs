//! A dial answer as shells show it: in words, as data and drawn.

use serde::{Serialize, Serializer};

use super::forms::{Script, counts, moves, wca};
use super::render::{self, Scene};
use super::witness::Witness;
use super::{Answer, Definition, Form, Goal, Play, Solver, State, Step};
use crate::error::{Error, Result};
use crate::outcome::BEST_NOT_GRADED;
use crate::{Attempt, Grade, Source, Status};

/// An answer together with its puzzle and state.
#[derive(Clone)]
pub struct Report<'a> {
    solver: &'a Solver,
    state: &'a State,
    answer: Answer,
    grade: Option<Grade>,
    script: Script,
}

impl Solver {
    /// Solves a state for a shell, and grades `attempt` if there is one. The moves of a state that was
    /// read from a scramble are written as the scramble was.
    #[inline]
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
        let script = match form {
            Form::Counts => Script::Counts,
            Form::Moves if state.1.as_scramble && self.definition().is_rubiks_clock() => Script::Wca,
            Form::Moves => Script::Moves,
        };
        let grade =
            attempt.map(|text| answer.grade_in(script, self.definition(), state, Attempt::Lenient(text)));
        Ok(Report { solver: self, state, answer, grade, script })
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

    /// Has the answer written with a word for each run, such as `2'*3 1*4 3`.
    pub fn write_runs(&mut self) {
        self.script = Script::Runs;
    }

    /// Has the answer written as cubers write it. It is an error unless the puzzle is Rubik's Clock.
    pub fn write_wca(&mut self) -> Result<()> {
        self.solver.definition().check_has_wca()?;
        self.script = Script::Wca;
        Ok(())
    }

    /// Grades an attempt, in the place of any that the report has. A strict one must be written as the answer is.
    pub fn judge(&mut self, attempt: Attempt) {
        self.grade = Some(self.answer.grade_in(self.script, self.solver.definition(), self.state, attempt));
    }

    /// Why the state cannot be solved, for a reader who sees the witness's dials marked.
    pub fn proof(&self) -> Option<String> {
        self.witness().map(|witness| witness.in_words(self.solver.definition(), self.state, true))
    }

    /// The answer as steps to follow, one for each run of a move. There are none if the state cannot be solved.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.solver.definition().steps(self.state, self.answer.plays())
    }

    fn append_moves(&self, out: &mut Vec<u8>) {
        if let Some(solution) = &self.answer.solution {
            self.solver.model.spelling.append(self.solver.definition(), solution, out);
        }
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

fn appended(append: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut line = Vec::new();
    append(&mut line);
    String::from_utf8(line).unwrap_or_default()
}

impl crate::Report for Report<'_> {
    fn status(&self) -> Status {
        if self.answer.counts().is_some() { Status::Solved } else { Status::Impossible }
    }

    fn grade(&self) -> Option<&Grade> {
        self.grade.as_ref()
    }

    fn append_line(&self, out: &mut Vec<u8>) {
        let Some(solution) = &self.answer.solution else { return };
        let definition = self.solver.definition();
        match self.script {
            Script::Moves => self.append_moves(out),
            Script::Runs => out.extend(moves::runs_line(definition, &solution.runs()).bytes()),
            Script::Counts => out.extend(counts::line(definition, &solution.counts).bytes()),
            Script::Wca => out.extend(wca::line(&solution.runs()).bytes()),
        }
    }

    fn text(&self) -> String {
        match (self.answer.counts(), self.script) {
            (Some(counts), Script::Counts) => counts::rows(self.solver.definition(), counts).join("\n"),
            (Some(_), _) => appended(|line| self.append_line(line)),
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
    #[serde(skip_serializing_if = "Option::is_none")]
    plays: Option<Vec<Run<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wca: Option<String>,
}

#[derive(Serialize)]
struct Run<'a> {
    #[serde(rename = "move")]
    name: &'a str,
    times: i32,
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
        let definition = self.solver.definition();
        let line = appended(|line| self.append_moves(line));
        let run = |Play { of_move, times }| Run { name: &definition.move_names()[of_move], times };
        let has_wca =
            self.script == Script::Wca || (self.state.1.as_scramble && definition.is_rubiks_clock());
        let witness = self.witness();
        let solution = |counts| Solution {
            length: self.answer.length(),
            counts,
            moves: line.split_terminator(' ').collect(),
            plays: definition.has_stops().then(|| self.answer.plays().into_iter().map(run).collect()),
            wca: has_wca.then(|| wca::line(&self.answer.plays())),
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
