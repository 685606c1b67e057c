//! A dial puzzle's table, and lookups in it. Every answer is replayed before it is given.
//!
//! [`build_plan`] chooses a method and numbers the states, with [`axes`]. [`generate`] runs the search in
//! [`bfs`], and writes a [`header`] and a body in the layout of [`answers`] or of [`distances`]; [`planes`]
//! reads the body of format 1. A lookup uses [`fewest_runs`] to break ties between stops, and
//! [`packed_moves`] to replay. Surveys and [`verify`] read every state, through [`lengths`], [`spans`] and
//! [`dial_reader`].

mod answers;
mod axes;
mod bfs;
pub mod build_plan;
pub mod dial_reader;
mod distances;
mod fewest_runs;
pub mod generate;
pub mod header;
pub mod lengths;
mod packed_moves;
mod planes;
pub mod spans;
#[cfg(test)]
mod tests;
pub mod verify;

use std::sync::Arc;

use crate::dials::rules::{Play, Rules};
use crate::dials::solve::graph::{Direction, Edge, Graph};
use crate::dials::solve::linear::group::Group;
use crate::store::{Fault, Label, Reader};
use crate::text::counted;
use answers::AnswerRecords;
use distances::{Descent, Distances};
use fewest_runs::ShortestAnswers;
use header::{Details, Layout, MALFORMED, MOST_PLAYS};
use packed_moves::PackedMoves;
use planes::Planes;

/// The decoder for a table's body, by layout.
enum Body {
    Answers(AnswerRecords),
    Distances(Distances, Vec<Edge>),
    Planes(Planes),
}

/// What clones of a table share.
pub struct Contents {
    pub rules: Rules,
    pub group: Arc<Group>,
    pub graph: Graph,
    body: Body,
    packed_moves: PackedMoves,
}

#[derive(Clone)]
pub struct Table {
    reader: Reader,
    pub contents: Arc<Contents>,
}

impl Body {
    /// `None` if the header's layout does not suit its rules.
    fn new(layout: &Layout, rules: &Rules, group: &Group, graph: &Graph) -> Option<Self> {
        let states = graph.space.states();
        match *layout {
            Layout::Planes => {
                Some(Self::Planes(Planes::new(group.orders(), rules.metric.is_reversible, states)))
            }
            Layout::Answers(_) => {
                rules.moves_commute().then(|| Self::Answers(AnswerRecords::new(group.orders(), rules.metric)))
            }
            Layout::Distances(_, distances) => {
                distances.suits(rules, states).then(|| Self::Distances(distances, edges(rules, graph)))
            }
        }
    }

    fn bytes(&self, states: u64) -> u64 {
        match self {
            Self::Answers(records) => records.bytes(states),
            Self::Distances(distances, _) => distances.bytes(states),
            Self::Planes(planes) => planes.body_bytes,
        }
    }
}

/// The edges of every play that costs 1. A forged header may imply millions, so they stop at [`MOST_PLAYS`].
fn edges(rules: &Rules, graph: &Graph) -> Vec<Edge> {
    graph.edges(rules.plays().take(MOST_PLAYS), Direction::Made)
}

impl Table {
    /// Opens a table for whatever rules its header holds.
    pub fn new(reader: Reader) -> Result<Self, Fault> {
        let details = Details::read(reader.header())?;
        let rules = &details.rules;
        if rules.check().is_err() || header::fingerprint(rules) != reader.header().label.fingerprint {
            return Err(MALFORMED);
        }
        let group = Group::of(rules);
        Self::open(reader, details, group.into())
    }

    /// Opens a table that must be for `rules`, and reuses their `group`.
    pub fn of(reader: Reader, label: &Label, rules: &Rules, group: &Arc<Group>) -> Result<Self, Fault> {
        if reader.header().label != *label {
            return Err(Fault::OtherPuzzle);
        }
        let details = Details::read(reader.header())?;
        if !header::share_a_table(&details.rules, rules) {
            return Err(Fault::OtherPuzzle);
        }
        Self::open(reader, details, Arc::clone(group))
    }

    fn open(reader: Reader, Details { rules, layout }: Details, group: Arc<Group>) -> Result<Self, Fault> {
        let numbering = match &layout {
            Layout::Planes => &planes::numbering(&rules, &group).ok_or(MALFORMED)?,
            Layout::Answers(numbering) | Layout::Distances(numbering, _) => numbering,
        };
        let graph = Graph::new(&rules, &group, numbering).ok_or(MALFORMED)?;
        let body = Body::new(&layout, &rules, &group, &graph).ok_or(MALFORMED)?;
        if body.bytes(graph.space.states().into()) != reader.body_bytes() {
            return Err(MALFORMED);
        }
        let packed_moves = PackedMoves::new(&rules, group.orders());
        Ok(Self { reader, contents: Contents { rules, group, graph, body, packed_moves }.into() })
    }

    /// Refuses a table of which some answers are too long to give.
    pub fn check_longest(&self) -> Result<(), Fault> {
        match self.contents.body {
            Body::Distances(distances, _) => distances::check_length(distances.longest),
            Body::Answers(_) | Body::Planes(_) => Ok(()),
        }
    }

    /// What the table covers, in words, such as "all 512 solvable states".
    pub fn coverage(&self) -> String {
        let noun = if self.contents.rules.moves_commute() { "solvable state" } else { "state" };
        format!("all {}", counted(self.contents.graph.space.states(), noun))
    }

    /// Looks up `offset`, a state less its goal, where moves commute. Writes the answer into `counts`, which
    /// must start as zeros, and returns whether the state is solvable.
    pub fn fill_counts(&self, offset: &[u16], counts: &mut [i32]) -> Result<bool, Fault> {
        let Contents { rules, group, graph, body, packed_moves } = &*self.contents;
        let Some(state) = graph.locate(group, offset) else { return Ok(false) };
        match body {
            Body::Planes(planes) => planes.read(&self.reader, rules, &graph.index, offset, counts)?,
            Body::Answers(records) => records.read(&self.reader, state, counts)?,
            Body::Distances(distances, edges) => {
                let descent = Descent { distances: *distances, reader: &self.reader, graph, edges };
                descent.commuting(state, |play| counts[play.move_index] += play.times)?;
            }
        }
        if packed_moves.is_solved_by(offset, counts) {
            return Ok(true);
        }
        // An unsolvable state may share its number with a solvable one, and is told from it here.
        group.solve(offset).map_or(Ok(false), |_| Err(Fault::Malformed("record")))
    }

    /// Looks up a state between stops: the plays that take it to the goal, or `None` if it is unsolvable.
    pub fn plays(&self, state: &[u16]) -> Result<Option<Vec<Play>>, Fault> {
        let Contents { rules, graph, body: Body::Distances(distances, edges), .. } = &*self.contents else {
            return Err(MALFORMED);
        };
        let descent = Descent { distances: *distances, reader: &self.reader, graph, edges };
        let start = graph.index.of_state(state);
        let best = |distance| {
            let answers =
                if rules.has_counters() { None } else { ShortestAnswers::from(start, distance, &descent)? };
            answers.map_or_else(|| descent.in_sequence(start, distance), |answers| answers.best(start))
        };
        let plays = descent.distance(start)?.map(best).transpose()?;
        let mut end = state.to_vec();
        let is_legal = plays.iter().flatten().all(|&play| rules.step(&mut end, play).is_ok());
        if is_legal && rules.goal.is_met_by(&end) == plays.is_some() {
            Ok(plays)
        } else {
            Err(distances::BAD_DISTANCE)
        }
    }
}
