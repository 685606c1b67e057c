//! The dial puzzle that the page is working on, and its states as they are typed.

use puztab::Tables;
use puztab::dials::{Changes, Description, Notation, Origin, Solver, State, StateText};
use serde::{Deserialize, Serialize};

use crate::Refusal;
use crate::draft::Draft;

#[derive(Clone, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Source {
    BuiltIn { name: String, grid: Option<String> },
    File { text: String },
    Draft { draft: Box<Draft> },
}

pub struct Desk {
    source: Source,
    /// The definition, unless it is built in.
    pub file: Option<String>,
    pub solver: Solver,
}

#[derive(Serialize)]
pub struct Read {
    pub state: State,
    /// What was assumed.
    note: Option<&'static str>,
}

impl Desk {
    /// The desk for `source`: the last one, if that was for the same.
    pub fn of(last: &mut Option<Self>, source: Source) -> Result<&mut Self, Refusal> {
        let desk = match last.take().filter(|desk| desk.source == source) {
            Some(desk) => desk,
            None => Self::new(source)?,
        };
        Ok(last.insert(desk))
    }

    fn new(source: Source) -> Result<Self, Refusal> {
        let mut changes = Changes::default();
        let of_text = |text: String| Origin::File { name: "the rules".into(), text };
        let origin = match &source {
            Source::BuiltIn { name, grid } => {
                changes.grid = grid.as_deref().map(str::parse).transpose()?;
                Origin::BuiltIn(name.clone())
            }
            Source::File { text } => of_text(text.clone()),
            Source::Draft { draft } => of_text(draft.to_toml()?),
        };
        let file = if let Origin::File { text, .. } = &origin { Some(text.clone()) } else { None };
        let definition = Description::new(origin, changes).load(|| {})?;
        Ok(Self { source, file, solver: Solver::new(&Tables::none(), definition) })
    }

    pub fn read(&self, text: &str) -> Result<Read, Refusal> {
        let mut note = None;
        let state = Notation::or_quarters(
            None,
            |notation| StateText::new(self.solver.definition(), notation)?.read_alone(text),
            || {
                note =
                    Some("each 3 is read as three quarter turns, which is 9 o'clock; for 3 o'clock, type 1")
            },
        )?;
        Ok(Read { state, note })
    }

    pub fn write(&self, state: &State) -> Result<String, Refusal> {
        Ok(StateText::new(self.solver.definition(), Some(Notation::Quarters))?.write(state))
    }

    fn keys(&self) -> Result<toml::Table, Refusal> {
        self.file.as_deref().unwrap_or_default().parse().map_err(Refusal::of)
    }

    /// The rules, for the editor.
    pub fn draft(&self) -> Result<Draft, Refusal> {
        Draft::of(self.solver.definition(), self.keys()?)
    }

    /// The definition, with `start` as its example.
    pub fn file_with(&self, start: &State) -> Result<String, Refusal> {
        let mut keys = self.keys()?;
        keys.insert("example".into(), self.write(start)?.into());
        toml::to_string(&keys).map_err(Refusal::of)
    }
}
