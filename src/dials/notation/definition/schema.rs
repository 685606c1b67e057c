//! The keys of a definition file, as serde reads and writes them. `docs/definitions.md` says what each means.
//!
//! A value is [`Spanned`] if an error may have to name its line. To write a file, give such a value any span.
#![allow(missing_docs, reason = "the manual describes each key")]

use serde::{Deserialize, Serialize};
#[doc(no_inline)]
pub use toml::Spanned;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    pub name: Spanned<String>,
    pub about: Option<String>,
    pub example: Option<String>,
    pub dials: Option<Spanned<usize>>,
    pub grid: Option<Spanned<Vec<usize>>>,
    pub board: Option<Spanned<Vec<String>>>,
    pub positions: Option<Spanned<PositionsEntry>>,
    pub symbols: Option<Spanned<SymbolsEntry>>,
    #[serde(default)]
    pub reversible: bool,
    #[serde(default)]
    pub stops: bool,
    #[serde(default)]
    pub any_amount: bool,
    pub goal: Option<Spanned<GoalEntry>>,
    pub notation: Option<Spanned<String>>,
    pub look: Option<Spanned<String>>,
    pub press: Option<Spanned<PressEntry>>,
    pub wrap: Option<Spanned<bool>>,
    pub edges: Option<Spanned<Vec<Spanned<Vec<u64>>>>>,
    #[serde(default, rename = "move", skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<MoveEntry>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "`positions` must be a whole number, or a list with one for each dial")]
pub enum PositionsEntry {
    All(u64),
    Each(Vec<u64>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "`symbols` must be a list of text in quotes, such as [\"off\", \"on\"]")]
pub enum SymbolsEntry {
    Together(String),
    Each(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "`goal` must be \"same\", a state in quotes, or a list with a position for each dial"
)]
pub enum GoalEntry {
    Typed(String),
    State(Vec<u16>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "`press` must be \"cross\", or a list of rows such as [\".#.\", \"###\", \".#.\"]"
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum PressEntry {
    Named(String),
    Drawn(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a move's `dials` must be letters in quotes, or a list of dial numbers")]
pub enum DialsEntry {
    Letters(String),
    Numbers(Vec<i64>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveEntry {
    pub name: Spanned<String>,
    pub turns: Option<Spanned<Vec<i64>>>,
    pub dials: Option<Spanned<DialsEntry>>,
}
