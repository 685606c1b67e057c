//! The dial puzzle that the page is working on, and its states as they are typed.

use puztab::Tables;
use puztab::dials::schema::File;
use puztab::dials::{Changes, Counting, Definition, Given, Notation, Solver, State, StateText};
use puztab::text::with_newlines;
use serde::{Deserialize, Serialize};

use crate::Refusal;
use crate::draft::Draft;

/// Where a dial puzzle's rules come from. Every request about such a puzzle names its source.
#[derive(Clone, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Source {
    BuiltIn { name: String, grid: Option<String>, positions: Option<u16> },
    File { text: String },
    Draft { draft: Box<Draft> },
}

/// A loaded dial puzzle and its solver.
pub struct Workspace {
    source: Source,
    /// The definition's keys; `None` for a built-in puzzle.
    keys: Option<File>,
    pub solver: Solver,
}

/// A definition file, opened for the editor.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Editable {
    draft: Draft,
    /// The definition's example state, as typed.
    example: Option<String>,
}

impl Workspace {
    /// The workspace for `source`. `last` is reused if it has the same source, and replaced if not.
    pub fn of(last: &mut Option<Self>, source: Source) -> Result<&mut Self, Refusal> {
        let workspace = match last.take().filter(|workspace| workspace.source == source) {
            Some(workspace) => workspace,
            None => Self::new(source)?,
        };
        Ok(last.insert(workspace))
    }

    fn new(source: Source) -> Result<Self, Refusal> {
        let of_keys =
            |keys: File| Definition::from_keys(keys.clone()).map(|definition| (definition, Some(keys)));
        let (definition, keys) = match &source {
            Source::BuiltIn { name, grid, positions } => {
                let mut changes = Changes::default();
                changes.grid = grid.as_deref().map(str::parse).transpose()?;
                changes.positions = positions.map(|positions| vec![positions.into()]);
                (Definition::built_in(name)?.changed(&changes)?, None)
            }
            Source::File { text } => {
                let definition = Definition::from_toml(text, "the file")?;
                (definition, Some(toml::from_str(&with_newlines(text)).map_err(Refusal::of)?))
            }
            Source::Draft { draft } => {
                let keys = draft.keys()?;
                // An edit may leave rules that do not fit the draft's look, and then the look is dropped.
                of_keys(keys.clone()).or_else(|_| of_keys(File { look: None, ..keys }))?
            }
        };
        definition.check_is_small("this page")?;
        let mut solver = Solver::new(&Tables::none(), definition);
        solver.set_best_effort(true);
        Ok(Self { source, keys, solver })
    }

    pub fn read(&self, text: &str) -> Result<State, Refusal> {
        Ok(StateText::new(self.solver.definition(), None)?.read_typed_alone(text)?.state)
    }

    /// Reads a state that [`Self::write`] may have put in a link, where clocks that are all 3s are quarter turns.
    pub fn read_written(&self, text: &str) -> Result<State, Refusal> {
        let reader = StateText::new(self.solver.definition(), None)?;
        Ok(reader.read_row(Given::Text(text), None, &mut Some(Counting::FromZero))?.0.state)
    }

    pub fn write(&self, state: &State) -> Result<String, Refusal> {
        Ok(StateText::new(self.solver.definition(), Some(Notation::Quarters))?.write(state))
    }

    fn keys(&self) -> Result<File, Refusal> {
        self.keys.clone().ok_or_else(|| Refusal::of("a built-in puzzle has no file"))
    }

    pub fn editable(&self) -> Result<Editable, Refusal> {
        let view = self.solver.definition().view();
        Ok(Editable { draft: Draft::of(&view, self.keys()?), example: view.typed_example })
    }

    /// The definition's TOML, with `start` as its example.
    pub fn file_with(&self, start: &State) -> Result<String, Refusal> {
        toml::to_string(&File { example: Some(self.write(start)?), ..self.keys()? }).map_err(Refusal::of)
    }
}
