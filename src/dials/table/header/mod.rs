//! What a dial table's header says, and the table's name. Each format has types of its own, which are
//! frozen: the rest of the code may change without changing a byte, or whether an old table opens.

mod format1;
mod format2;

use serde::Serialize;

use super::distances::Distances;
use crate::dials::notation::definition::file::is_name;
use crate::dials::rules::{Charge, Definition, Ends, Goal, Metric, Rules, State, Turns};
use crate::dials::solve::graph::Numbering;
use crate::limits;
use crate::store::{Fault, Header, Label};

pub const FAMILY: &str = "dials";
pub const MALFORMED: Fault = Fault::Malformed("header");
/// No table of either format has more plays that cost 1.
pub const MOST_PLAYS: usize = 1 << 12;

/// How the body is laid out.
pub enum Layout {
    /// As in format 1, whose numbering follows from the rules.
    Planes,
    Answers(Numbering),
    Distances(Numbering, Distances),
}

/// The part of the header that belongs to dial puzzles, whatever its format.
pub struct Details {
    /// Where moves commute, one table serves every goal, and the goal here is all zeros.
    pub rules: Rules,
    pub layout: Layout,
}

impl Details {
    pub fn read(header: &Header) -> Result<Self, Fault> {
        match header.version {
            1 => header.details::<format1::Details>()?.try_into(),
            _ => header.details::<format2::Details>()?.try_into(),
        }
    }
}

/// Rules for dials that wrap and count single plays. The values are checked, since a header may hold
/// anything.
fn wrapping_rules(positions: Vec<u16>, turns: &[Vec<u16>], is_reversible: bool) -> Result<Rules, Fault> {
    if !positions.iter().all(|positions| (2..=limits::POSITIONS).contains(positions))
        || !turns.iter().all(|turns| fits(turns, &positions))
    {
        return Err(MALFORMED);
    }
    Ok(Rules {
        turns: Turns::of_matrix(turns.iter().map(|turns| turns.iter().map(|&turn| turn.into()))),
        metric: Metric { charge: Charge::PerPlay, is_reversible },
        ends: Ends::Wrap,
        goal: Goal::State(State::zeros(positions.len())),
        positions,
    })
}

fn fits(values: &[u16], positions: &[u16]) -> bool {
    values.len() == positions.len()
        && values.iter().zip(positions).all(|(value, positions)| value < positions)
}

/// The [`Details`] as they are written. `distances` is `None` for a table of whole answers.
pub fn encodable(
    rules: &Rules,
    numbering: &Numbering,
    distances: Option<Distances>,
) -> impl Serialize + use<> {
    format2::Details::new(rules, numbering, distances)
}

/// Whether the two sets of rules have the same table.
pub fn share_a_table(one: &Rules, other: &Rules) -> bool {
    // Every field is named, so that a new rule cannot be forgotten here.
    let Rules { positions, turns, metric, ends, goal } = other;
    one.positions == *positions
        && one.turns == *turns
        && one.metric == *metric
        && one.ends == *ends
        && (one.moves_commute() || one.goal == *goal)
}

/// The hash of the rules that names their table, or 0 if they can have none.
pub fn fingerprint(rules: &Rules) -> u64 {
    // A header cannot express rules that have no table, so their hash could name another puzzle's.
    if rules.can_have_table() { format2::fingerprint(rules) } else { 0 }
}

pub fn label(definition: &Definition) -> Label {
    Label {
        family: FAMILY.into(),
        name: definition.name().into(),
        fingerprint: fingerprint(definition.rules()),
    }
}

/// The file name, without its extension.
pub fn stem(label: &Label) -> String {
    format!("{}-{:016x}", label.name, label.fingerprint)
}

/// The puzzle's name in a [`stem`].
pub fn name_in(stem: &str) -> Option<&str> {
    let (name, fingerprint) = stem.rsplit_once('-')?;
    let is_fingerprint =
        fingerprint.len() == 16 && fingerprint.bytes().all(|digit| digit.is_ascii_hexdigit());
    (is_name(name) && is_fingerprint).then_some(name)
}
