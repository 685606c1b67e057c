//! Loads a dial puzzle's definition, and reads its states.

use puztab::dials::{Definition, Description, Notation, State, StateText, Typed};
use pyo3::prelude::*;

use crate::exchange;
use crate::failure::{Result, warn};

/// A state as it is typed, or as its dials' positions.
#[derive(FromPyObject)]
pub enum Given {
    Text(String),
    Positions(Vec<u16>),
    Rows(Vec<Vec<u16>>),
}

#[pyclass(frozen, module = "puztab._puztab")]
pub struct Rules {
    pub definition: Definition,
    notation: Option<Notation>,
}

/// Runs `read`, and warns if it calls its argument, which means that it took all 3s to be quarter turns.
fn warning_of_quarters<T>(
    read: impl FnOnce(&mut dyn FnMut()) -> std::result::Result<T, puztab::Error>,
) -> Result<T> {
    let note = "all 3s are read as quarter turns (9 o'clock); use notation=\"hours\" for 3 o'clock, or \"quarters\" to confirm";
    let mut is_assumed = false;
    let outcome = read(&mut || is_assumed = true);
    if is_assumed {
        warn(note)?;
    }
    Ok(outcome?)
}

impl Rules {
    pub fn read(&self, given: &Given) -> Result<Typed> {
        match given {
            Given::Positions(positions) => Ok(State::from(&positions[..]).into()),
            Given::Rows(rows) => Ok(self.definition.state_of_rows(rows)?.into()),
            Given::Text(text) => {
                let read = |notation| StateText::new(&self.definition, notation)?.read_typed_alone(text);
                let typed =
                    warning_of_quarters(|assuming| Notation::or_quarters(self.notation, read, assuming))?;
                typed.note.as_deref().map(warn).transpose()?;
                Ok(typed)
            }
        }
    }
}

/// A definition file's bytes as text: UTF-8, unless a byte-order mark says UTF-16.
#[pyfunction]
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

#[pymethods]
impl Rules {
    /// `description` is the library's [`Description`], in JSON.
    #[new]
    fn new(py: Python<'_>, description: &str) -> Result<Self> {
        let description: Description = exchange::parse(description)?;
        let definition = py.detach(|| warning_of_quarters(|assuming| description.load(assuming)))?;
        definition.note().map(warn).transpose()?;
        Ok(Self { definition, notation: description.changes.notation })
    }

    /// The library's `PuzzleView`, in JSON.
    fn view(&self) -> Result<String> {
        exchange::json(&self.definition.view())
    }

    fn check_is_small(&self, purpose: &str) -> Result<()> {
        Ok(self.definition.check_is_small(purpose)?)
    }
}
