//! The library as the page's worker calls it: one JSON request in, one JSON reply out.
//! `src/protocol.ts` has the same shapes.

mod dials;
mod draft;
mod hourglass;

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use dials::{Desk, Move, Source};

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "camelCase")]
enum Request {
    Catalog,
    Open { source: Source, state: Option<String> },
    Solve { source: Source, state: Vec<u16> },
    Deal { source: Source, length: u64, seed: u64 },
    Play { source: Source, state: Vec<u16>, moves: Vec<Move> },
    Draft { draft: String },
    Hourglass { minutes: Vec<String> },
}

/// Why there is no reply, in words for the page.
struct Refusal(String);

impl From<puztab::Error> for Refusal {
    fn from(error: puztab::Error) -> Self {
        Self(error.worded(|remedy| match remedy {
            puztab::Remedy::Build(_) => "use the puztab command line, which can build one".into(),
            puztab::Remedy::Depth(_) | puztab::Remedy::PreferSteps => "try another target".into(),
            plain => plain.to_string(),
        }))
    }
}

thread_local! {
    /// The last puzzle's solver, which may hold a table in memory.
    static DESK: RefCell<Option<Desk>> = const { RefCell::new(None) };
}

fn value(reply: impl Serialize) -> Result<Value, Refusal> {
    serde_json::to_value(reply).map_err(|error| Refusal(error.to_string()))
}

fn reply(request: &str) -> Result<Value, Refusal> {
    let request = serde_json::from_str(request)
        .map_err(|_| Refusal("the link is not one that this page makes".into()))?;
    DESK.with_borrow_mut(|desk| match request {
        Request::Catalog => value(Vec::from_iter(puztab::dials::Definition::built_in_names())),
        Request::Open { source, state } => value(Desk::of(desk, source)?.open(state.as_deref())?),
        Request::Solve { source, state } => value(Desk::of(desk, source)?.solve(&state[..].into())?),
        Request::Deal { source, length, seed } => value(Desk::of(desk, source)?.deal(length, seed)?),
        Request::Play { source, state, moves } => {
            value(Desk::of(desk, source)?.play(&state[..].into(), &moves)?)
        }
        Request::Draft { draft } => value(draft::Draft::parse(&draft)?),
        Request::Hourglass { minutes } => value(hourglass::solve(&minutes)?),
    })
}

/// Answers with `{"ok": reply}` or `{"error": words}`.
#[wasm_bindgen]
pub fn answer(request: &str) -> String {
    reply(request)
        .map_or_else(|Refusal(words)| json!({ "error": words }), |reply| json!({ "ok": reply }))
        .to_string()
}
