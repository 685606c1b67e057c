//! The keys of a definition file.

use serde::Deserialize;
use toml::Spanned;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    pub name: Spanned<String>,
    pub about: Option<String>,
    pub example: Option<String>,
    pub dials: Option<Spanned<usize>>,
    pub grid: Option<Spanned<Vec<usize>>>,
    pub board: Option<Spanned<Vec<String>>>,
    pub positions: Option<Spanned<Positions>>,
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
    #[serde(default, rename = "move")]
    pub moves: Vec<MoveEntry>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`positions` must be a whole number, or a list with one for each dial")]
pub enum Positions {
    All(u64),
    Each(Vec<u64>),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`symbols` must be a list of text in quotes, such as [\"off\", \"on\"]")]
pub enum SymbolsEntry {
    Together(String),
    Each(Vec<String>),
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "`goal` must be \"same\", a state in quotes, or a list with a position for each dial"
)]
pub enum GoalEntry {
    Typed(String),
    State(Vec<u16>),
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "`press` must be \"cross\", or a list of rows such as [\".#.\", \"###\", \".#.\"]"
)]
pub enum PressEntry {
    Named(String),
    Drawn(Vec<String>),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a move's `dials` must be letters in quotes, or a list of dial numbers")]
pub enum DialsEntry {
    Letters(String),
    Numbers(Vec<u64>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveEntry {
    pub name: Spanned<String>,
    pub turns: Option<Spanned<Vec<i64>>>,
    pub dials: Option<Spanned<DialsEntry>>,
}
