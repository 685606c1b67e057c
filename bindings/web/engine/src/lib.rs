//! The library as the page's worker calls it: one JSON request in, one JSON outcome out. The page's
//! `src/engine/protocol.ts` is generated from these types, with the doc comments of their fields.
//!
//! `workspace` holds the open dial puzzle, which `solution` solves, `game` plays, `hint` helps with and
//! `draft` edits. `hourglass` answers riddles.

mod draft;
mod game;
mod hint;
mod hourglass;
#[cfg(test)]
mod protocol;
mod solution;
mod workspace;

use std::cell::RefCell;

use puztab::dials::{Definition, Play, PuzzleView, State};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

use game::{Lengths, Played};
use hint::Hint;
use hourglass::{Measured, Way};
use solution::Solved;
use workspace::{Editable, Source, Workspace};

/// What the page can ask. Each request is answered by the [`Reply`] of the same name, or by a [`Refusal`].
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "op", rename_all = "camelCase")]
enum Request {
    Catalog,
    Open { source: Source },
    Read { source: Source, text: String },
    Draft { source: Source },
    Save { source: Source, state: Vec<u16> },
    Solve { source: Source, state: Vec<u16> },
    Lengths { source: Source },
    Deal { source: Source, length: u32, seed: u32 },
    Play { source: Source, start: String, moves: Vec<Play> },
    Hint { source: Source, start: String, moves: Vec<Play> },
    Measure { times: Vec<String>, unit: String },
    Front { times: Vec<String>, unit: String },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "op", content = "reply", rename_all = "camelCase")]
enum Reply {
    Catalog(Vec<String>),
    Open(Box<PuzzleView>),
    Read(State),
    Draft(Editable),
    Save(String),
    Solve(Solved),
    Lengths(Lengths),
    Deal(String),
    Play(Played),
    Hint(Option<Hint>),
    Measure(Measured),
    Front(Vec<Way>),
}

/// Why there is no reply.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "status", rename_all = "camelCase")]
enum Refusal {
    Refused { words: String },
    OutOfMemory,
}

/// A reply with the `status` key that tells it from a [`Refusal`].
#[derive(Serialize)]
#[serde(tag = "status", rename = "done")]
struct Done {
    #[serde(flatten)]
    reply: Reply,
}

impl From<puztab::Error> for Refusal {
    fn from(error: puztab::Error) -> Self {
        if error.is_out_of_memory() {
            return Self::OutOfMemory;
        }
        Self::of(error.worded(|remedy| match remedy {
            puztab::Remedy::Build(_) => "use the puztab command line, which can build one".into(),
            puztab::Remedy::BestEffort | puztab::Remedy::MoreEffort => {
                "use the puztab command line, which can search for longer".into()
            }
            puztab::Remedy::Depth(_) | puztab::Remedy::PreferSteps => "try another target".into(),
            puztab::Remedy::SmallerUnit => {
                "choose a smaller unit, and type every time as a whole number".into()
            }
            plain => plain.to_string(),
        }))
    }
}

impl Refusal {
    fn of(cause: impl ToString) -> Self {
        Self::Refused { words: cause.to_string() }
    }
}

thread_local! {
    /// The last dial puzzle, kept between requests because its solver may hold a table in memory.
    static WORKSPACE: RefCell<Option<Workspace>> = const { RefCell::new(None) };
}

fn reply(request: Request, last: &mut Option<Workspace>) -> Result<Reply, Refusal> {
    Ok(match request {
        Request::Catalog => Reply::Catalog(Definition::built_in_names().map(String::from).collect()),
        Request::Open { source } => {
            Reply::Open(Workspace::of(last, source)?.solver.definition().view().into())
        }
        Request::Read { source, text } => Reply::Read(Workspace::of(last, source)?.read(&text)?),
        Request::Draft { source } => Reply::Draft(Workspace::of(last, source)?.editable()?),
        Request::Save { source, state } => {
            Reply::Save(Workspace::of(last, source)?.file_with(&state[..].into())?)
        }
        Request::Solve { source, state } => {
            Reply::Solve(Workspace::of(last, source)?.solve(&state[..].into())?)
        }
        Request::Lengths { source } => Reply::Lengths(Workspace::of(last, source)?.lengths()?),
        Request::Deal { source, length, seed } => {
            Reply::Deal(Workspace::of(last, source)?.deal(length.into(), seed.into())?)
        }
        Request::Play { source, start, moves } => {
            Reply::Play(Workspace::of(last, source)?.play(&start, &moves)?)
        }
        Request::Hint { source, start, moves } => {
            Reply::Hint(Workspace::of(last, source)?.hint(&start, &moves)?)
        }
        Request::Measure { times, unit } => {
            Reply::Measure(hourglass::measure(&hourglass::read(&times, &unit)?)?)
        }
        Request::Front { times, unit } => Reply::Front(hourglass::front(&hourglass::read(&times, &unit)?)?),
    })
}

/// The worker's entry point: answers a request in JSON with a reply or a refusal in JSON.
#[wasm_bindgen]
pub fn answer(request: &str) -> String {
    let request =
        serde_json::from_str(request).map_err(|_| Refusal::of("the link is not one that this page makes"));
    match request.and_then(|request| WORKSPACE.with_borrow_mut(|last| reply(request, last))) {
        Ok(reply) => serde_json::to_string(&Done { reply }),
        Err(refusal) => serde_json::to_string(&refusal),
    }
    .unwrap_or_default()
}
