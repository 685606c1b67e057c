//! Makes a definition, and reads its states.

use std::borrow::Cow;

use puztab::dials::{Changes, Definition, Goal, Grid, Notation, State, StateText};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::failure::{Failure, Result, warn};

/// A state as it is typed, or as its dials' positions.
#[derive(FromPyObject)]
pub enum Given {
    Text(String),
    Positions(Vec<u16>),
}

/// The package's own `Spec`. A puzzle is its `turns`, or else its `file`, or else the built-in of its `name`.
#[derive(FromPyObject)]
pub struct Spec {
    name: String,
    file: Option<PyBackedBytes>,
    turns: Option<Vec<Vec<i64>>>,
    grid: Option<[usize; 2]>,
    positions: Option<Vec<u64>>,
    symbols: Option<Vec<String>>,
    goal: Option<Given>,
    notation: Option<String>,
    reversible: bool,
    stops: bool,
    any_amount: bool,
}

#[pyclass(frozen, module = "puztab._puztab")]
pub struct Rules {
    pub definition: Definition,
    notation: Option<Notation>,
}

/// Clocks that could be in either notation are in quarter turns, with a warning.
fn in_notation<T>(
    notation: Option<Notation>,
    read: impl FnMut(Option<Notation>) -> std::result::Result<T, puztab::Error>,
) -> Result<T> {
    let note = "all 3s are read as quarter turns (9 o'clock); use notation=\"hours\" for 3 o'clock, or \"quarters\" to confirm";
    let mut warned = Ok(());
    let outcome = Notation::or_quarters(notation, read, || warned = warn(note));
    warned?;
    Ok(outcome?)
}

impl Rules {
    pub fn read(&self, given: &Given) -> Result<State> {
        match given {
            Given::Positions(positions) => Ok(positions[..].into()),
            Given::Text(text) => in_notation(self.notation, |notation| {
                StateText::new(&self.definition, notation)?.read_alone(text)
            }),
        }
    }

    fn of(spec: Spec) -> Result<Self> {
        let notation = match spec.notation.as_deref() {
            None => None,
            Some("hours") => Some(Notation::Hours),
            Some("quarters") => Some(Notation::Quarters),
            Some(other) => {
                return Err(Failure::input(format!("notation is \"hours\" or \"quarters\", not {other:?}")));
            }
        };
        let mut changes = Changes::default();
        changes.grid =
            spec.grid.map(|[rows, columns]| format!("{rows}x{columns}").parse::<Grid>()).transpose()?;
        (changes.positions, changes.symbols) = (spec.positions, spec.symbols);
        (changes.reversible, changes.stops, changes.any_amount) =
            (spec.reversible, spec.stops, spec.any_amount);
        if let Some(Given::Text(goal)) = &spec.goal {
            changes.goal = Some(goal.clone());
        }
        let definition = match spec.turns {
            Some(turns) => Definition::from_moves(turns, &changes)?,
            None => {
                let plain = match &spec.file {
                    Some(bytes) => Definition::from_toml(&decode(bytes), &spec.name)?,
                    None => Definition::built_in(&spec.name)?,
                };
                in_notation(notation, |notation| {
                    changes.notation = notation;
                    plain.clone().changed(&changes)
                })?
            }
        };
        definition.note().map(warn).transpose()?;
        let definition = match &spec.goal {
            Some(Given::Positions(goal)) => definition.with_goal(Goal::State(goal[..].into()))?,
            _ => definition,
        };
        Ok(Self { definition, notation })
    }
}

fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

#[pymethods]
impl Rules {
    #[new]
    fn new(py: Python<'_>, spec: Spec) -> Result<Self> {
        py.detach(|| Self::of(spec))
    }

    #[getter]
    fn name(&self) -> &str {
        self.definition.name()
    }

    #[getter]
    fn positions(&self) -> Vec<u16> {
        self.definition.positions().to_vec()
    }

    #[getter]
    fn move_names(&self) -> Vec<String> {
        self.definition.move_names().to_vec()
    }
}
