//! Dial answers in each form of output.

use puztab::dials::{Answer, Definition, Goal, Solver, State};
use puztab::{Grade, Source, Tables};

use super::Family;
use crate::common::failure::Failure;
use crate::draw::{self, frames::Frames};
use crate::input::unambiguous;
use crate::output::{csv::Record, json::Object, tell_notice};

/// The bytes that most moves' words fit in, three times over.
const BURST: usize = 16;

/// A move's name, forwards or backwards, with the space that follows it.
#[derive(Clone)]
struct Word {
    text: String,
    /// The text over and over: a fixed-size copy of this, cut back, costs no branch.
    burst: [u8; BURST],
}

impl Word {
    fn new(parts: &[&str]) -> Self {
        let text = parts.concat();
        Self { burst: std::array::from_fn(|at| text.as_bytes()[at % text.len()]), text }
    }

    #[inline(always)]
    fn append(&self, times: usize, out: &mut Vec<u8>) {
        let (start, length) = (out.len(), times * self.text.len());
        if length <= BURST {
            out.extend_from_slice(&self.burst);
            out.truncate(start + length);
        } else {
            (0..times).for_each(|_| out.extend_from_slice(self.text.as_bytes()));
        }
    }
}

#[derive(Clone)]
pub struct DialFamily {
    solver: Solver,
    /// For each move, its word forwards and its word backwards.
    words: Vec<[Word; 2]>,
}

impl DialFamily {
    pub fn new(tables: &Tables, definition: Definition) -> Self {
        let words = definition
            .move_names()
            .iter()
            .map(|name| [Word::new(&[name, " "]), Word::new(&[name, "' "])])
            .collect();
        Self { solver: Solver::new(tables, definition), words }
    }

    #[inline(always)]
    fn plays<'a>(&'a self, answer: &'a Answer) -> impl Iterator<Item = (&'a Word, usize)> {
        let counts = answer.counts().unwrap_or_default();
        self.words
            .iter()
            .zip(counts)
            .map(|(words, &count)| (&words[usize::from(count < 0)], count.unsigned_abs() as usize))
    }

    fn moves<'a>(&'a self, answer: &'a Answer) -> Vec<&'a str> {
        self.plays(answer)
            .flat_map(|(word, times)| std::iter::repeat_n(word.text.trim_end(), times))
            .collect()
    }

    fn frames<'a>(&'a self, state: &State, answer: &'a Answer) -> Result<Frames<'a>, Failure> {
        Ok(Frames::new(self.solver.definition(), state, answer.counts().unwrap_or_default())?)
    }
}

impl Family for DialFamily {
    type Puzzle = State;
    type Answer = Answer;

    fn with_tables(&self, tables: &Tables) -> Self {
        Self::new(tables, self.solver.definition().clone())
    }

    #[inline(always)]
    fn solve(&mut self, state: &State) -> Result<Answer, puztab::Error> {
        self.solver.solve(state)
    }

    fn tell_notice(&mut self) {
        tell_notice(self.solver.take_notice());
    }

    fn grade(&self, state: &State, answer: &Answer, attempt: &str) -> Result<Grade, puztab::Error> {
        answer.grade(self.solver.definition(), state, attempt)
    }

    fn unsolved(answer: &Answer) -> Option<&'static str> {
        answer.counts().is_none().then_some("impossible")
    }

    fn source(answer: &Answer) -> Source {
        answer.source()
    }

    fn reason(&self, _: &State, answer: &Answer) -> Option<String> {
        let (name, share) = (
            self.solver.definition().name(),
            answer.counts().is_none().then(|| self.solver.solvable_share())?,
        );
        Some(format!("no moves take this state to the goal; only {share} states of {name} is solvable"))
    }

    #[inline(always)]
    fn write_line(&self, answer: &Answer, out: &mut Vec<u8>) {
        let start = out.len();
        self.plays(answer).for_each(|(word, times)| word.append(times, out));
        out.truncate(start.max(out.len().saturating_sub(1)));
    }

    fn write_in_full(&self, _: &State, answer: &Answer, out: &mut Vec<u8>) {
        self.write_line(answer, out);
    }

    fn json_puzzle(&self, state: &State, object: &mut Object) {
        let definition = self.solver.definition();
        object.field("puzzle", definition.name()).field("state", &state[..]);
        match definition.goal() {
            Goal::State(goal) => object.field("goal", &goal[..]),
            _ => object.field("goal", "same"),
        };
    }

    fn json_answer(&self, answer: &Answer, object: &mut Object) {
        if let Some(counts) = answer.counts() {
            object
                .field("length", answer.length())
                .field("counts", counts)
                .field("moves", self.moves(answer));
        }
    }

    fn csv_puzzle_columns(_: usize) -> Vec<String> {
        vec!["state".into()]
    }

    const CSV_ANSWER_COLUMNS: &[&str] = &["length", "moves"];

    fn csv_puzzle(&self, state: &State, _: usize, record: &mut Record) {
        record.text(&unambiguous(state, self.solver.definition().has_clock_notation()));
    }

    fn solutions(answer: &Answer) -> usize {
        answer.counts().is_some().into()
    }

    fn csv_solution(&self, answer: &Answer, _: usize, record: &mut Record) {
        record.number(answer.length().unwrap_or(0)).text(&self.moves(answer).join(" "));
    }

    fn show(&self, state: &State, answer: &Answer) -> Result<String, Failure> {
        Ok(draw::dials_text::draw(&self.frames(state, answer)?))
    }

    fn svg(&self, state: &State, answer: &Answer) -> Result<String, Failure> {
        Ok(draw::dials_svg::draw(&self.frames(state, answer)?))
    }
}
