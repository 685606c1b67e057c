//! A dial puzzle's table: its name, its header and lookups in it. [`bfs`] builds it, in the layout of
//! [`answers`] or of [`distances`], and every answer that it gives is replayed first.

mod answers;
mod axes;
mod bfs;
mod distances;
pub mod generate;
pub mod graph;
pub mod lengths;
mod replay;
pub mod space;
pub mod states;
#[cfg(test)]
mod tests;
pub mod verify;
mod version1;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::definition::file::is_name;
use super::definition::rules::{Kind, Play, Rules};
use super::group::Group;
use super::{Counts, Definition};
use crate::store::{self, Fault, Label, Reader};
use answers::Records;
use distances::{Descent, Distances};
use generate::Blueprint;
use graph::{Edge, Graph, Numbering};
use replay::Replay;

pub const FAMILY: &str = "dials";

fn fingerprint(rules: &Rules) -> u64 {
    match rules.kind {
        // As in format 1, so that a new table takes the name of the one that it replaces.
        Kind::Wrapping => store::fingerprint(&(&rules.positions, &rules.turns, rules.reversible)),
        _ => store::fingerprint(rules),
    }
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
    (is_name(name) && fingerprint.len() == 16 && fingerprint.bytes().all(|digit| digit.is_ascii_hexdigit()))
        .then_some(name)
}

/// The header's own part.
#[derive(Serialize, Deserialize)]
struct Details {
    rules: Rules,
    numbering: Numbering,
    layout: Layout,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Layout {
    Answers,
    Distances(Distances),
}

enum Body {
    Answers(Records),
    Distances(Distances, Vec<Edge>),
    Version1(version1::Planes),
}

/// What clones of a table share.
pub struct Contents {
    pub rules: Rules,
    pub group: Arc<Group>,
    pub graph: Graph,
    body: Body,
    replay: Replay,
}

#[derive(Clone)]
pub struct Table {
    reader: Reader,
    pub contents: Arc<Contents>,
}

impl Table {
    /// The table of whatever rules the header holds.
    pub fn new(reader: Reader) -> Result<Self, Fault> {
        let fingerprint_is = reader.header().label.fingerprint;
        Self::open(reader, |rules| match rules.check() {
            Ok(()) if fingerprint(rules) == fingerprint_is => {
                Ok(Group::new(&rules.positions, &rules.turns).into())
            }
            _ => Err(Fault::Malformed("header")),
        })
    }

    /// The table of `rules`, whose group is known already.
    pub fn of(reader: Reader, label: &Label, rules: &Rules, group: &Arc<Group>) -> Result<Self, Fault> {
        if reader.header().label != *label {
            return Err(Fault::OtherPuzzle);
        }
        Self::open(
            reader,
            |stored| if stored == rules { Ok(Arc::clone(group)) } else { Err(Fault::OtherPuzzle) },
        )
    }

    fn open(
        reader: Reader,
        group_of: impl FnOnce(&Rules) -> Result<Arc<Group>, Fault>,
    ) -> Result<Self, Fault> {
        const MALFORMED: Fault = Fault::Malformed("header");
        let (rules, stored) = match reader.header().version {
            1 => (version1::rules(reader.header())?, None),
            _ => reader
                .header()
                .details()
                .map(|Details { rules, numbering, layout }| (rules, Some((numbering, layout))))?,
        };
        let group = group_of(&rules)?;
        let graph = match &stored {
            Some((numbering, _)) => Graph::new(&rules, &group, numbering),
            None => Blueprint::new(&rules, &group).map(|blueprint| blueprint.graph),
        };
        let graph = graph.ok_or(MALFORMED)?;
        let states = graph.space.states();
        let (bytes, body) = match stored.map(|(_, layout)| layout) {
            None => {
                let planes = version1::Planes::new(group.orders(), rules.reversible, states);
                (planes.body_bytes, Body::Version1(planes))
            }
            Some(Layout::Answers) if !rules.has_stops() => {
                let records = Records::new(group.orders(), rules.tariff());
                (records.bytes(states.into()), Body::Answers(records))
            }
            Some(Layout::Distances(distances)) if distances.suits(&rules, states) => (
                distances.bytes(states.into()),
                Body::Distances(
                    distances,
                    graph.edges(rules.plays().take(crate::limits::DIAL_TABLE_PLAYS), 1),
                ),
            ),
            Some(_) => return Err(MALFORMED),
        };
        if bytes != reader.body_bytes() {
            return Err(MALFORMED);
        }
        Ok(Self {
            reader,
            contents: Contents { replay: Replay::new(&rules, group.orders()), rules, group, graph, body }
                .into(),
        })
    }

    pub fn coverage(&self) -> String {
        let states = self.contents.graph.space.states();
        format!(
            "all {}",
            crate::text::counted(
                states,
                if self.contents.rules.has_stops() { "state" } else { "solvable state" }
            )
        )
    }

    /// The counts that bring `offset`, a state less its goal, to zero, if any do.
    pub fn counts(&self, offset: &[u16]) -> Result<Option<Counts>, Fault> {
        let mut counts = Counts::from_elem(0, self.contents.rules.turns.len());
        Ok(self.fill_counts(offset, &mut counts)?.then_some(counts))
    }

    /// Puts the same into `counts` that are all zero, and says whether there are any.
    pub fn fill_counts(&self, offset: &[u16], counts: &mut [i32]) -> Result<bool, Fault> {
        let Contents { rules, group, graph, body, replay } = &*self.contents;
        let Some(state) = graph.locate(group, offset) else { return Ok(false) };
        match body {
            Body::Version1(planes) => planes.read(&self.reader, rules, &graph.index, offset, counts)?,
            Body::Answers(records) => records.read(&self.reader, state, counts)?,
            Body::Distances(distances, edges) => {
                let descent = Descent { distances: *distances, reader: &self.reader, graph, edges };
                descent.commuting(state, |play| counts[play.of_move] += play.times)?;
            }
        }
        if replay.solves(offset, counts) {
            return Ok(true);
        }
        // An unsolvable state may share its number with a solvable one, and is told from it here.
        group.solve(offset).map_or(Ok(false), |_| Err(Fault::Malformed("record")))
    }

    /// The plays that take a state of a puzzle with stops to the goal, if any do.
    pub fn plays(&self, state: &[u16]) -> Result<Option<Vec<Play>>, Fault> {
        let Contents { rules, graph, body: Body::Distances(distances, edges), .. } = &*self.contents else {
            return Err(Fault::Malformed("header"));
        };
        let plays = Descent { distances: *distances, reader: &self.reader, graph, edges }
            .ordered(graph.index.of_state(state))?;
        let mut end = state.to_vec();
        let is_legal = plays.iter().flatten().all(|&play| rules.step(&mut end, play).is_ok());
        let is_solved = graph.goals(rules).contains(&graph.index.of_state(&end));
        if is_legal && is_solved == plays.is_some() { Ok(plays) } else { Err(Fault::Malformed("distance")) }
    }
}
