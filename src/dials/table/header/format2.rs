//! The header of format 2. Its fields and variants are frozen, and so is their sequence.

use serde::{Deserialize, Serialize};

use crate::dials::definition::metric::{Charge, Metric};
use crate::dials::definition::rules::{Ends, Rules};
use crate::dials::table::distances::Distances;
use crate::dials::table::graph;
use crate::dials::{Goal, State};
use crate::store;

#[derive(Serialize, Deserialize)]
pub struct Details {
    positions: Vec<u16>,
    turns: Vec<Vec<u16>>,
    reversible: bool,
    kind: Kind,
    numbering: Numbering,
    layout: Layout,
}

#[derive(Serialize, Deserialize)]
enum Kind {
    Wrapping,
    AnyAmount,
    /// A goal of `None` asks for all dials equal.
    Stops {
        turns: Vec<Vec<i32>>,
        goal: Option<Vec<u16>>,
    },
}

#[derive(Serialize, Deserialize)]
enum Numbering {
    Dials,
    Moves { sizes: Vec<u32>, steps: Vec<Vec<u32>> },
}

#[derive(Serialize, Deserialize)]
enum Layout {
    Answers,
    Distances { bits: u32, longest: u32 },
}

impl Kind {
    fn of(rules: &Rules) -> Self {
        match (&rules.ends, rules.metric.charge) {
            (Ends::Wrap, Charge::PerPlay) => Self::Wrapping,
            (Ends::Wrap, Charge::PerRun) => Self::AnyAmount,
            (Ends::Stop { turns }, _) => {
                Self::Stops { turns: turns.clone(), goal: rules.goal.state().map(|goal| goal.to_vec()) }
            }
        }
    }
}

pub fn fingerprint(rules: &Rules) -> u64 {
    let of_format_1 = (&rules.positions, &rules.turns, rules.metric.is_reversible);
    match Kind::of(rules) {
        // So a new table takes the name of the one of format 1 that it replaces.
        Kind::Wrapping => store::fingerprint(&of_format_1),
        kind => store::fingerprint(&(of_format_1, kind)),
    }
}

impl Details {
    pub fn new(rules: &Rules, numbering: &graph::Numbering, distances: Option<Distances>) -> Self {
        Self {
            positions: rules.positions.clone(),
            turns: rules.turns.clone(),
            reversible: rules.metric.is_reversible,
            kind: Kind::of(rules),
            numbering: match numbering.clone() {
                graph::Numbering::Dials => Numbering::Dials,
                graph::Numbering::Moves { sizes, steps } => Numbering::Moves { sizes, steps },
            },
            layout: match distances {
                None => Layout::Answers,
                Some(Distances { bits, longest }) => Layout::Distances { bits, longest },
            },
        }
    }
}

impl From<Details> for super::Details {
    fn from(Details { positions, turns, reversible, kind, numbering, layout }: Details) -> Self {
        let mut rules = Rules {
            goal: Goal::State(State::zeros(positions.len())),
            metric: Metric { charge: Charge::PerPlay, is_reversible: reversible },
            ends: Ends::Wrap,
            positions,
            turns,
        };
        match kind {
            Kind::Wrapping => {}
            Kind::AnyAmount => rules.metric.charge = Charge::PerRun,
            Kind::Stops { turns, goal } => {
                rules.ends = Ends::Stop { turns };
                rules.goal = goal.map_or(Goal::Same, |goal| Goal::State(goal[..].into()));
            }
        }
        let numbering = match numbering {
            Numbering::Dials => graph::Numbering::Dials,
            Numbering::Moves { sizes, steps } => graph::Numbering::Moves { sizes, steps },
        };
        let layout = match layout {
            Layout::Answers => super::Layout::Answers(numbering),
            Layout::Distances { bits, longest } => {
                super::Layout::Distances(numbering, Distances { bits, longest })
            }
        };
        Self { rules, layout }
    }
}
