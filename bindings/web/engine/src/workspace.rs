//! The dial puzzle that the page is working on, and its states as they are typed.

use puztab::Tables;
use puztab::dials::schema::File;
use puztab::dials::{
    Changes, Counting, Description, Given, Notation, Origin, Solver, State, StateText, Typed,
};
use serde::{Deserialize, Serialize};

use crate::Refusal;
use crate::draft::Draft;

/// Where a dial puzzle's rules come from. Every request about such a puzzle names its source.
#[derive(Clone, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Source {
    BuiltIn { name: String, grid: Option<String> },
    File { text: String },
    Draft { draft: Box<Draft> },
}

/// A loaded dial puzzle and its solver.
pub struct Workspace {
    source: Source,
    /// The definition's TOML; `None` for a built-in puzzle.
    file: Option<String>,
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
        let load = |origin, changes| Description::new(origin, changes).load();
        let of_file = |text: String| {
            let origin = Origin::File { name: "the rules".into(), text: text.clone() };
            load(origin, Changes::default()).map(|definition| (definition, Some(text)))
        };
        let (definition, file) = match &source {
            Source::BuiltIn { name, grid } => {
                let mut changes = Changes::default();
                changes.grid = grid.as_deref().map(str::parse).transpose()?;
                (load(Origin::BuiltIn(name.clone()), changes)?, None)
            }
            Source::File { text } => of_file(text.clone())?,
            // An edit may leave rules that do not fit the draft's look, and then the look is dropped.
            Source::Draft { draft } => match of_file(draft.to_toml()?) {
                Ok(as_it_looks) => as_it_looks,
                Err(_) => of_file(draft.without_look().to_toml()?)?,
            },
        };
        definition.check_is_small("this page")?;
        Ok(Self { source, file, solver: Solver::new(&Tables::none(), definition) })
    }

    pub fn read(&self, text: &str) -> Result<State, Refusal> {
        Ok(StateText::new(self.solver.definition(), None)?.read_typed_alone(text)?.state)
    }

    /// Reads a state that [`Self::write`] may have put in a link, where clocks that are all 3s are quarter turns.
    pub fn read_written(&self, text: &str) -> Result<Typed, Refusal> {
        let reader = StateText::new(self.solver.definition(), None)?;
        Ok(reader.read_row(Given::Text(text), None, &mut Some(Counting::FromZero))?.0.state.into())
    }

    pub fn write(&self, state: &State) -> Result<String, Refusal> {
        Ok(StateText::new(self.solver.definition(), Some(Notation::Quarters))?.write(state))
    }

    /// The definition's TOML, parsed into its keys.
    fn parsed_file(&self) -> Result<File, Refusal> {
        toml::from_str(self.file.as_deref().unwrap_or_default()).map_err(Refusal::of)
    }

    pub fn editable(&self) -> Result<Editable, Refusal> {
        let view = self.solver.definition().view();
        Ok(Editable { draft: Draft::of(&view, self.parsed_file()?), example: view.typed_example })
    }

    /// The definition's TOML, with `start` as its example.
    pub fn file_with(&self, start: &State) -> Result<String, Refusal> {
        toml::to_string(&File { example: Some(self.write(start)?), ..self.parsed_file()? })
            .map_err(Refusal::of)
    }
}
