//! The header of format 1, which is only read. Its fields are frozen.

use serde::Deserialize;

use super::{Layout, wrapping_rules};
use crate::store::Fault;

#[derive(Deserialize)]
pub struct Details {
    positions: Vec<u16>,
    turns: Vec<Vec<u16>>,
    reversible: bool,
}

impl TryFrom<Details> for super::Details {
    type Error = Fault;

    fn try_from(Details { positions, turns, reversible }: Details) -> Result<Self, Fault> {
        Ok(Self { rules: wrapping_rules(positions, &turns, reversible)?, layout: Layout::Planes })
    }
}
