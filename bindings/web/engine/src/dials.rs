//! Dial puzzles for the page: what to draw, the answer step by step, and a game in play.

use puztab::dials::{Definition, Form, Goal, Notation, Play, Solver, State, StateText};
use puztab::{Grade, Report, Tables};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Refusal;
use crate::draft::Draft;

/// A move that is played more often than this in a row is one step.
const LONGEST_UNFOLDED: u32 = 3;

#[derive(Clone, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Source {
    BuiltIn { name: String, grid: Option<String> },
    File { text: String },
    Draft { text: String },
}

/// A [`Play`], as the page has it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Move {
    index: usize,
    times: i32,
}

#[derive(Serialize)]
struct Cell {
    row: usize,
    column: usize,
    name: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Opened {
    name: String,
    about: Option<String>,
    note: Option<String>,
    positions: Vec<u16>,
    /// How each position is typed, and how it is shown.
    typed: Vec<String>,
    shown: Vec<String>,
    cells: Vec<Cell>,
    /// The rows and columns, if they can be changed.
    size: Option<[usize; 2]>,
    staggered: bool,
    presses: bool,
    clocks: bool,
    stops: bool,
    reversible: bool,
    any_amount: bool,
    moves: Vec<MoveView>,
    goal: Goal,
    state: State,
    /// The definition, unless it is built in.
    file: Option<String>,
}

#[derive(Serialize)]
struct MoveView {
    name: String,
    dials: Vec<usize>,
}

#[derive(Serialize)]
struct Step {
    #[serde(flatten)]
    made: Move,
    word: String,
    after: State,
}

#[derive(Serialize)]
pub struct Solved {
    report: Value,
    proof: Option<String>,
    steps: Vec<Step>,
}

#[derive(Serialize)]
pub struct Game {
    state: State,
    best: Option<u64>,
    played: Vec<String>,
    grade: Option<Grade>,
}

pub struct Desk {
    source: Source,
    file: Option<String>,
    solver: Solver,
}

impl Desk {
    /// The desk for `source`: the last one, if that was for the same.
    pub fn of(last: &mut Option<Self>, source: Source) -> Result<&mut Self, Refusal> {
        let desk = match last.take_if(|desk| desk.source == source) {
            Some(desk) => desk,
            None => Self::new(source)?,
        };
        Ok(last.insert(desk))
    }

    fn new(source: Source) -> Result<Self, Refusal> {
        let read =
            |text: String| Ok::<_, Refusal>((Definition::from_toml(&text, "the definition")?, Some(text)));
        let (definition, file) = match &source {
            Source::BuiltIn { name, grid: None } => (Definition::built_in(name)?, None),
            Source::BuiltIn { name, grid: Some(grid) } => {
                (Definition::built_in(name)?.with_grid(grid.parse()?)?, None)
            }
            Source::File { text } => read(text.clone())?,
            Source::Draft { text } => read(Draft::parse(text)?.to_toml()?)?,
        };
        Ok(Self { source, file, solver: Solver::new(&Tables::none(), definition) })
    }

    /// The puzzle, at the state that is typed, or else at its example or its goal.
    pub fn open(&self, state: Option<&str>) -> Result<Opened, Refusal> {
        let definition = self.solver.definition();
        let (positions, clocks) = (definition.positions().to_vec(), definition.has_clock_notation());
        let quarters = StateText::new(definition, Some(Notation::Quarters))?;
        let shown = StateText::new(definition, clocks.then_some(Notation::Hours))?;
        let read = |text| {
            Notation::or_quarters(
                None,
                |notation| StateText::new(definition, notation)?.read_alone(text),
                || {},
            )
        };
        let at_rest = || {
            if let Goal::State(goal) = definition.goal() {
                goal
            } else {
                positions.iter().map(|_| 0).collect()
            }
        };
        let labels = |text: &StateText| {
            (0..positions.iter().copied().max().unwrap_or(0))
                .map(|position| text.write(&[position].into()))
                .collect()
        };
        let cells = definition.cells().iter().map(|cell| Cell {
            row: cell.row,
            column: cell.column,
            name: cell.to_string(),
        });
        let moves = definition.move_names().iter().enumerate().map(|(index, name)| MoveView {
            name: name.clone(),
            dials: definition.turned_by(index).collect(),
        });
        Ok(Opened {
            name: definition.name().into(),
            about: definition.about().map(Into::into),
            note: definition.note().map(Into::into),
            typed: labels(&quarters),
            shown: labels(&shown),
            cells: cells.collect(),
            size: definition
                .grid()
                .filter(|_| definition.has_presses() && self.file.is_none())
                .map(|grid| [grid.rows, grid.columns]),
            staggered: definition.is_staggered(),
            presses: definition.has_presses(),
            clocks,
            stops: definition.has_stops(),
            reversible: definition.is_reversible(),
            any_amount: definition.has_any_amount(),
            moves: moves.collect(),
            goal: definition.goal(),
            state: match state {
                Some(text) => read(text)?,
                None => definition.example().and_then(|example| read(example).ok()).unwrap_or_else(at_rest),
            },
            file: self.file.clone(),
            positions,
        })
    }

    pub fn solve(&mut self, state: &State) -> Result<Solved, Refusal> {
        let report = self.solver.report(state, None, Form::Moves)?;
        let (plays, mut solved) = (
            report.answer().plays(),
            Solved { report: crate::value(&report)?, proof: report.proof(), steps: Vec::new() },
        );
        let mut after = state.clone();
        for Play { of_move: index, times } in plays {
            let is_one_step =
                self.solver.definition().has_any_amount() || times.unsigned_abs() > LONGEST_UNFOLDED;
            let each = Move { index, times: if is_one_step { times } else { times.signum() } };
            for _ in 0..times / each.times {
                after = self.make(&after, each)?;
                solved.steps.push(Step { made: each, word: self.word(each), after: after.clone() });
            }
        }
        Ok(solved)
    }

    pub fn deal(&mut self, length: u64, seed: u64) -> Result<State, Refusal> {
        let none = || {
            Refusal(format!("no state of this puzzle needs as many as {length} moves; choose an easier one"))
        };
        self.solver.pick(length, 1, seed)?.pop().ok_or_else(none)
    }

    pub fn play(&mut self, start: &State, moves: &[Move]) -> Result<Game, Refusal> {
        let state = moves.iter().try_fold(start.clone(), |state, &made| self.make(&state, made))?;
        let played: Vec<String> = moves.iter().map(|&made| self.word(made)).collect();
        let report = self.solver.report(start, Some(&played.join(" ")), Form::Moves)?;
        Ok(Game { state, best: report.answer().length(), grade: report.grade().cloned(), played })
    }

    fn make(&self, state: &State, Move { index, times }: Move) -> Result<State, Refusal> {
        let mut counts = vec![0; self.solver.definition().move_names().len()];
        *counts
            .get_mut(index)
            .ok_or_else(|| Refusal("the link has a move that this puzzle does not".into()))? = times;
        Ok(self.solver.definition().play(state, &counts)?)
    }

    /// A move that [`Self::make`] has taken, as the grader reads it.
    fn word(&self, Move { index, times }: Move) -> String {
        let definition = self.solver.definition();
        let amount = if definition.has_any_amount() || times.unsigned_abs() > 1 {
            format!("*{}", times.unsigned_abs())
        } else {
            String::new()
        };
        format!("{}{}{amount}", definition.move_names()[index], if times < 0 { "'" } else { "" })
    }
}
