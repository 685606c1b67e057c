//! Hourglass answers in each form of output.

use puztab::hourglass::{Answer, Cost, Options, Plan, Puzzle, Run, Solver, Status};
use puztab::{Grade, Source, Tables};
use serde::Serialize;

use super::Family;
use crate::common::failure::Failure;
use crate::draw;
use crate::output::{csv::Record, glass_name, json::Object, steps, tell_notice};

#[derive(Serialize)]
struct JsonSolution {
    steps: u64,
    setup: u128,
    plan: String,
    runs: Vec<JsonRun>,
}

#[derive(Serialize)]
struct JsonRun {
    times: u64,
    #[serde(rename = "do")]
    steps: Vec<JsonStep>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum JsonStep {
    Flip(Vec<char>),
    Wait(u64),
    Start(bool),
}

impl JsonSolution {
    fn of(plan: &Plan) -> Self {
        let run = |run: &Run| {
            let flip =
                (!run.flip.is_empty()).then(|| JsonStep::Flip(run.flip.glasses().map(glass_name).collect()));
            JsonRun { times: run.times, steps: flip.into_iter().chain([JsonStep::Wait(run.wait)]).collect() }
        };
        let start = JsonRun { times: 1, steps: vec![JsonStep::Start(true)] };
        let runs = plan.setup().iter().map(run).chain([start]).chain(plan.timed().iter().map(run)).collect();
        let Cost { steps, setup } = plan.cost();
        Self { steps, setup, plan: plan.to_string(), runs }
    }
}

#[derive(Clone)]
pub struct HourglassFamily {
    solver: Solver,
    options: Options,
}

impl HourglassFamily {
    pub fn new(tables: &Tables, options: Options) -> Self {
        Self { solver: Solver::new(tables), options }
    }
}

impl Family for HourglassFamily {
    type Puzzle = Puzzle;
    type Answer = Answer;

    fn with_tables(&self, tables: &Tables) -> Self {
        Self::new(tables, self.options)
    }

    #[inline(always)]
    fn solve(&mut self, puzzle: &Puzzle) -> Result<Answer, puztab::Error> {
        self.solver.solve(puzzle, &self.options)
    }

    fn tell_notice(&mut self) {
        tell_notice(self.solver.take_notice());
    }

    fn grade(&self, puzzle: &Puzzle, answer: &Answer, attempt: &str) -> Result<Grade, puztab::Error> {
        answer.grade(puzzle, &self.options, attempt)
    }

    fn unsolved(answer: &Answer) -> Option<&'static str> {
        match answer.status() {
            Status::Solved => None,
            Status::Excluded => Some("excluded"),
            Status::Impossible => Some("impossible"),
        }
    }

    fn source(answer: &Answer) -> Source {
        answer.source()
    }

    fn reason(&self, puzzle: &Puzzle, answer: &Answer) -> Option<String> {
        steps::reason(puzzle, answer, &self.options)
    }

    #[inline(always)]
    fn write_line(&self, answer: &Answer, out: &mut Vec<u8>) {
        for (number, plan) in answer.plans().iter().enumerate() {
            if number > 0 {
                out.extend_from_slice(b" | ");
            }
            plan.append_notation(out);
        }
    }

    fn write_in_full(&self, puzzle: &Puzzle, answer: &Answer, out: &mut Vec<u8>) {
        out.extend_from_slice(steps::describe(puzzle, answer).trim_end().as_bytes());
    }

    fn json_puzzle(&self, puzzle: &Puzzle, object: &mut Object) {
        object.field("glasses", puzzle.glasses().minutes()).field("target", puzzle.target());
    }

    fn json_answer(&self, answer: &Answer, object: &mut Object) {
        object.field("solutions", answer.plans().iter().map(JsonSolution::of).collect::<Vec<_>>());
        object.optional(
            "perfect_depth",
            answer.least_setup().filter(|cost| cost.setup == 0).map(|cost| cost.steps),
        );
    }

    fn csv_puzzle_columns(values: usize) -> Vec<String> {
        match values {
            3 => ["x", "y", "z"].map(String::from).into(),
            _ => (1..values).map(|glass| format!("glass{glass}")).chain(["target".into()]).collect(),
        }
    }

    const CSV_ANSWER_COLUMNS: &[&str] = &["steps", "setup", "plan"];

    fn csv_puzzle(&self, puzzle: &Puzzle, values: usize, record: &mut Record) {
        let glasses = puzzle.glasses().minutes();
        glasses
            .iter()
            .copied()
            .fold(record, Record::number)
            .blank(values - 1 - glasses.len())
            .number(puzzle.target());
    }

    fn solutions(answer: &Answer) -> usize {
        answer.plans().len()
    }

    fn csv_solution(&self, answer: &Answer, solution: usize, record: &mut Record) {
        let plan = &answer.plans()[solution];
        record.number(plan.cost().steps).number(plan.cost().setup).text(&plan.to_string());
    }

    fn show(&self, puzzle: &Puzzle, answer: &Answer) -> Result<String, Failure> {
        Ok(draw::sand_text::draw(puzzle, answer.plans()))
    }

    fn svg(&self, puzzle: &Puzzle, answer: &Answer) -> Result<String, Failure> {
        Ok(draw::sand_svg::draw(puzzle, answer.plans()))
    }
}
