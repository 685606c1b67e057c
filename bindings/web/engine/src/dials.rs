//! Dial puzzles for the page: what to draw, the answer step by step, and a game in play.

use puztab::dials::{
    self, Changes, Description, Form, Goal, Notation, Origin, Play, Solver, State, StateText,
};
use puztab::{Grade, Report, Tables};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Refusal;
use crate::draft::Draft;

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
    rules: Vec<String>,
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
    lights: bool,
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
    sentence: String,
    after: State,
}

impl From<dials::Step> for Step {
    fn from(dials::Step { play, word, sentence, after, .. }: dials::Step) -> Self {
        Self { made: Move { index: play.of_move, times: play.times }, word, sentence, after }
    }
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
        let mut changes = Changes::default();
        let of_text = |text: String| Origin::File { name: "the definition".into(), text };
        let origin = match &source {
            Source::BuiltIn { name, grid } => {
                changes.grid = grid.as_deref().map(str::parse).transpose()?;
                Origin::BuiltIn(name.clone())
            }
            Source::File { text } => of_text(text.clone()),
            Source::Draft { text } => of_text(Draft::parse(text)?.to_toml()?),
        };
        let file = if let Origin::File { text, .. } = &origin { Some(text.clone()) } else { None };
        let definition = Description::new(origin, changes).load(|| {})?;
        Ok(Self { source, file, solver: Solver::new(&Tables::none(), definition) })
    }

    /// The puzzle, at the state that is typed, or else at its example or its goal.
    pub fn open(&self, state: Option<&str>) -> Result<Opened, Refusal> {
        let definition = self.solver.definition();
        let positions = definition.positions().to_vec();
        let clocks = definition.has_clock_notation();
        let quarters = StateText::new(definition, Some(Notation::Quarters))?;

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
        let all_positions = 0..positions.iter().copied().max().unwrap_or(0);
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
            rules: definition.rules_in_words(),
            note: definition.note().map(Into::into),
            typed: all_positions.clone().map(|position| quarters.write(&[position].into())).collect(),
            shown: all_positions.map(|position| definition.label(position)).collect(),
            lights: definition.has_lights(),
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
        Ok(Solved {
            report: crate::value(&report)?,
            proof: report.proof(),
            steps: report.steps().map(Step::from).collect(),
        })
    }

    pub fn deal(&mut self, length: u64, seed: u64) -> Result<State, Refusal> {
        let none = || {
            Refusal(format!("no state of this puzzle needs as many as {length} moves; choose an easier one"))
        };
        self.solver.pick(length, 1, seed)?.pop().ok_or_else(none)
    }

    pub fn play(&mut self, start: &State, moves: &[Move]) -> Result<Game, Refusal> {
        let mut state = start.clone();
        let mut played = Vec::new();
        for &Move { index, times } in moves {
            let step = self.solver.definition().make(&state, Play { of_move: index, times })?;
            state = step.after;
            played.push(step.word);
        }
        let report = self.solver.report(start, Some(&played.join(" ")), Form::Moves)?;
        Ok(Game { state, best: report.answer().length(), grade: report.grade().cloned(), played })
    }
}
