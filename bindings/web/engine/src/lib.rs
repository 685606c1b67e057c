//! The library as the page's worker calls it: one JSON request in, one JSON reply out.
//! `src/engine/protocol.ts` has the same shapes.

mod desk;
mod draft;
mod game;
mod hourglass;
mod puzzle;
mod solution;

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use wasm_bindgen::prelude::wasm_bindgen;

use desk::{Desk, Source};
use solution::Move;

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "camelCase")]
enum Request {
    Catalog,
    Open { source: Source },
    Read { source: Source, text: String },
    Draft { source: Source },
    Save { source: Source, state: Vec<u16> },
    Solve { source: Source, state: Vec<u16> },
    Lengths { source: Source },
    Deal { source: Source, length: u64, seed: u64 },
    Play { source: Source, start: String, moves: Vec<Move> },
    Measure { minutes: Vec<String> },
    Front { minutes: Vec<String> },
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "camelCase")]
enum Outcome {
    Done { reply: Value },
    Refused { words: String },
    OutOfMemory,
}

/// Why there is no reply.
enum Refusal {
    Words(String),
    OutOfMemory,
}

impl From<puztab::Error> for Refusal {
    fn from(error: puztab::Error) -> Self {
        if error.to_string() == puztab::Error::out_of_memory().to_string() {
            return Self::OutOfMemory;
        }
        Self::Words(error.worded(|remedy| match remedy {
            puztab::Remedy::Build(_) => "use the puztab command line, which can build one".into(),
            puztab::Remedy::Depth(_) | puztab::Remedy::PreferSteps => "try another target".into(),
            plain => plain.to_string(),
        }))
    }
}

impl Refusal {
    fn of(cause: impl ToString) -> Self {
        Self::Words(cause.to_string())
    }
}

thread_local! {
    /// The last puzzle's solver, which may hold a table in memory.
    static DESK: RefCell<Option<Desk>> = const { RefCell::new(None) };
}

fn value(reply: impl Serialize) -> Result<Value, Refusal> {
    serde_json::to_value(reply).map_err(Refusal::of)
}

fn reply(request: &str) -> Result<Value, Refusal> {
    let request =
        serde_json::from_str(request).map_err(|_| Refusal::of("the link is not one that this page makes"))?;
    DESK.with_borrow_mut(|last| match request {
        Request::Catalog => value(Vec::from_iter(puztab::dials::Definition::built_in_names())),
        Request::Open { source } => value(Desk::of(last, source)?.describe()?),
        Request::Read { source, text } => value(Desk::of(last, source)?.read(&text)?),
        Request::Draft { source } => value(Desk::of(last, source)?.draft()?),
        Request::Save { source, state } => value(Desk::of(last, source)?.file_with(&state[..].into())?),
        Request::Solve { source, state } => value(Desk::of(last, source)?.solve(&state[..].into())?),
        Request::Lengths { source } => value(Desk::of(last, source)?.lengths()?),
        Request::Deal { source, length, seed } => value(Desk::of(last, source)?.deal(length, seed)?),
        Request::Play { source, start, moves } => value(Desk::of(last, source)?.play(&start, &moves)?),
        Request::Measure { minutes } => value(hourglass::measure(&minutes)?),
        Request::Front { minutes } => value(hourglass::front(&minutes)?),
    })
}

/// Answers a request with its outcome.
#[wasm_bindgen]
pub fn answer(request: &str) -> String {
    let outcome = match reply(request) {
        Ok(reply) => Outcome::Done { reply },
        Err(Refusal::Words(words)) => Outcome::Refused { words },
        Err(Refusal::OutOfMemory) => Outcome::OutOfMemory,
    };
    serde_json::json!(outcome).to_string()
}
