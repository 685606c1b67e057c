//! The header of format 2. Its fields and variants are frozen, and so is their sequence.

use serde::{Deserialize, Serialize};

use super::{MALFORMED, fits, wrapping_rules};
use crate::dials::rules::{Charge, Ends, Goal, Rules, Turns};
use crate::dials::solve::graph;
use crate::dials::table::distances::Distances;
use crate::store::{self, Fault};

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
            (Ends::Stop, _) => {
                let move_index = |move_index| {
                    (0..rules.positions.len()).map(|dial| rules.turn(move_index, dial)).collect()
                };
                Self::Stops {
                    turns: (0..rules.turns.len()).map(move_index).collect(),
                    goal: rules.goal.state().map(|goal| goal.to_vec()),
                }
            }
        }
    }
}

/// The hash of the rules, which is part of a table's file name.
pub fn fingerprint(rules: &Rules) -> u64 {
    let of_format_1 = (&rules.positions, &rules.matrix(), rules.metric.is_reversible);
    match Kind::of(rules) {
        // Hashed as in format 1, so that a rebuilt table takes the file name of the one that it replaces.
        Kind::Wrapping => store::fingerprint(&of_format_1),
        kind => store::fingerprint(&(of_format_1, kind)),
    }
}

impl Details {
    pub fn new(rules: &Rules, numbering: &graph::Numbering, distances: Option<Distances>) -> Self {
        Self {
            positions: rules.positions.clone(),
            turns: rules.matrix(),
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

/// Rebuilds the turns of dials with stops. The header's `signed` amounts are clamped to a dial's positions,
/// so a turn that long or longer is recovered from its remainder.
fn between_stops(positions: &[u16], remainders: &[Vec<u16>], signed: &[Vec<i32>]) -> Result<Turns, Fault> {
    if signed.len() != remainders.len() || signed.iter().any(|turns| turns.len() != positions.len()) {
        return Err(MALFORMED);
    }
    let amount = |move_index: usize, dial: usize| {
        let size = i64::from(positions[dial]);
        let turn = i64::from(signed[move_index][dial]);
        let overlong = 2 * turn.signum() * size + i64::from(remainders[move_index][dial]);
        Ends::Stop.amount(if turn.abs() < size { turn } else { overlong }, positions[dial])
    };
    Ok(Turns::of_matrix(
        (0..signed.len()).map(|move_index| (0..positions.len()).map(move |dial| amount(move_index, dial))),
    ))
}

impl TryFrom<Details> for super::Details {
    type Error = Fault;

    fn try_from(
        Details { positions, turns, reversible, kind, numbering, layout }: Details,
    ) -> Result<Self, Fault> {
        let mut rules = wrapping_rules(positions, &turns, reversible)?;
        match kind {
            Kind::Wrapping => {}
            Kind::AnyAmount => rules.metric.charge = Charge::PerRun,
            Kind::Stops { goal: Some(goal), .. } if !fits(&goal, &rules.positions) => return Err(MALFORMED),
            Kind::Stops { turns: signed, goal } => {
                rules.ends = Ends::Stop;
                rules.turns = between_stops(&rules.positions, &turns, &signed)?;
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
        Ok(Self { rules, layout })
    }
}
