//! Loads a dial puzzle's definition, and reads its states.

use puztab::dials::{Definition, Description, EdgeList, Goal, Solver, State, StateText, Typed};
use puztab::text::with_newlines;
use puztab::{Remedy, Tables};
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

/// A graph's edges: as pairs that are typed or listed, or as a file's name and bytes.
#[derive(FromPyObject)]
pub enum Edges {
    Typed(String),
    File(String, Vec<u8>),
    Listed(Vec<[u64; 2]>),
}

impl Edges {
    fn read(&self) -> Result<EdgeList> {
        Ok(match self {
            Self::Typed(pairs) => pairs.parse(),
            Self::File(name, bytes) => EdgeList::from_file(&with_newlines(&decode(bytes)), name, false),
            Self::Listed(pairs) => EdgeList::of_pairs(pairs),
        }?)
    }
}

/// Whether text is meant as a graph's pairs, and so is not the name of a file.
#[pyfunction]
pub fn are_pairs(text: &str) -> bool {
    EdgeList::is_typed(text)
}

#[pyclass(frozen, module = "puztab._puztab")]
pub struct Rules {
    definition: Definition,
    text: StateText,
    /// A typed goal for clocks, which may take its notation from a typed state.
    typed_goal: Option<String>,
    /// Why the goal is not known without such a state, if it is not.
    doubt: Option<puztab::Error>,
}

impl Rules {
    /// The puzzle, unless its goal is in doubt.
    pub fn definition(&self) -> Result<&Definition> {
        self.doubt.clone().map_or(Ok(&self.definition), |doubt| Err(doubt.into()))
    }

    /// A solver, which must be aimed at a goal before each question.
    pub fn solver(&self, tables: &Tables) -> Solver {
        Solver::new(tables, self.definition.clone())
    }

    /// A state, and the typed goal if that is read beside it.
    pub fn read(&self, given: &Given) -> Result<(Typed, Option<Goal>)> {
        Ok(match given {
            Given::Positions(positions) => (State::from(&positions[..]).into(), None),
            Given::Rows(rows) => (self.definition.state_of_rows(rows)?.into(), None),
            Given::Text(text) => self.text.read_query(text, self.typed_goal.as_deref())?,
        })
    }
}

/// A file's bytes as text: UTF-8, unless a byte-order mark says UTF-16.
#[pyfunction]
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

#[pymethods]
impl Rules {
    /// `description` is the library's [`Description`], in JSON.
    #[new]
    fn new(py: Python<'_>, description: &str, edges: Option<Edges>) -> Result<Self> {
        let mut description: Description = exchange::parse(description)?;
        description.changes.edges = edges.map(|edges| edges.read().map(Into::into)).transpose()?;
        let typed_goal = description.changes.goal.clone();
        let (definition, doubt) = py.detach(|| match description.load() {
            Err(doubt) if doubt.remedies() == [Remedy::NameNotation] => {
                description.changes.goal = None;
                description.load().map(|definition| (definition, Some(doubt)))
            }
            loaded => loaded.map(|definition| (definition, None)),
        })?;
        definition.note().map(warn).transpose()?;
        Ok(Self {
            text: StateText::new(&definition, description.changes.notation)?,
            typed_goal: typed_goal.filter(|_| definition.has_clock_notation()),
            definition,
            doubt,
        })
    }

    /// The library's `PuzzleView`, in JSON.
    fn view(&self) -> Result<String> {
        exchange::json(&self.definition()?.view())
    }

    /// The number of values in a state, however many dials there are.
    fn count(&self, state: Given) -> usize {
        match state {
            Given::Text(text) => self.text.count(&text),
            Given::Positions(positions) => positions.len(),
            Given::Rows(rows) => rows.iter().map(Vec::len).sum(),
        }
    }

    fn check_is_small(&self, purpose: &str) -> Result<()> {
        Ok(self.definition.check_is_small(purpose)?)
    }
}
