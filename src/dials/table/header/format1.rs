//! The header of format 1, which is no longer written. Its fields are frozen.

use serde::Deserialize;

use super::Layout;
use crate::dials::definition::metric::{Charge, Metric};
use crate::dials::definition::rules::{Ends, Rules};
use crate::dials::{Goal, State};

#[derive(Deserialize)]
pub struct Details {
    positions: Vec<u16>,
    turns: Vec<Vec<u16>>,
    reversible: bool,
}

impl From<Details> for super::Details {
    fn from(Details { positions, turns, reversible }: Details) -> Self {
        let metric = Metric { charge: Charge::PerPlay, is_reversible: reversible };
        let goal = Goal::State(State::zeros(positions.len()));
        Self { rules: Rules { positions, turns, metric, ends: Ends::Wrap, goal }, layout: Layout::Planes }
    }
}
