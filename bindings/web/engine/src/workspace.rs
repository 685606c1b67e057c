//! The dial puzzle that the page is working on, and its states as they are typed.

use puztab::Tables;
use puztab::dials::schema::File;
use puztab::dials::{Changes, Description, Notation, Origin, Solver, State, StateText};
use serde::{Deserialize, Serialize};

use crate::Refusal;
use crate::draft::Draft;

#[derive(Clone, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Source {
    BuiltIn { name: String, grid: Option<String> },
    File { text: String },
    Draft { draft: Box<Draft> },
}

pub struct Workspace {
    source: Source,
    /// The definition, unless it is built in.
    file: Option<String>,
    pub solver: Solver,
}

/// A file as the editor has it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Editable {
    draft: Draft,
    /// The start, as typed.
    example: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Read {
    pub state: State,
    /// What was assumed.
    note: Option<String>,
}

impl Workspace {
    /// The desk for `source`: the last one, if that was for the same.
    pub fn of(last: &mut Option<Self>, source: Source) -> Result<&mut Self, Refusal> {
        let workspace = match last.take().filter(|workspace| workspace.source == source) {
            Some(workspace) => workspace,
            None => Self::new(source)?,
        };
        Ok(last.insert(workspace))
    }

    fn new(source: Source) -> Result<Self, Refusal> {
        let load = |origin, changes| Description::new(origin, changes).load(|| {});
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
            // The editor may change the rules so that their look no longer fits.
            Source::Draft { draft } => match of_file(draft.to_toml()?) {
                Ok(as_it_looks) => as_it_looks,
                Err(_) => of_file(draft.without_look().to_toml()?)?,
            },
        };
        definition.check_is_small("this page")?;
        Ok(Self { source, file, solver: Solver::new(&Tables::none(), definition) })
    }

    pub fn read(&self, text: &str) -> Result<Read, Refusal> {
        let mut note = None;
        let typed = Notation::or_quarters(
            None,
            |notation| StateText::new(self.solver.definition(), notation)?.read_typed_alone(text),
            || {
                note =
                    Some("each 3 is read as three quarter turns, which is 9 o'clock; for 3 o'clock, type 1")
            },
        )?;
        Ok(Read { state: typed.state, note: typed.note.or(note.map(String::from)) })
    }

    pub fn write(&self, state: &State) -> Result<String, Refusal> {
        Ok(StateText::new(self.solver.definition(), Some(Notation::Quarters))?.write(state))
    }

    fn keys(&self) -> Result<File, Refusal> {
        toml::from_str(self.file.as_deref().unwrap_or_default()).map_err(Refusal::of)
    }

    pub fn editable(&self) -> Result<Editable, Refusal> {
        let view = self.solver.definition().view();
        Ok(Editable { draft: Draft::of(&view, self.keys()?), example: view.typed_example })
    }

    /// The definition, with `start` as its example.
    pub fn file_with(&self, start: &State) -> Result<String, Refusal> {
        toml::to_string(&File { example: Some(self.write(start)?), ..self.keys()? }).map_err(Refusal::of)
    }
}
