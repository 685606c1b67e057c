//! Chooses how a dial puzzle's table is built, and estimates what that takes, from the rules alone.

use super::answers::AnswerRecords;
use super::axes::Axes;
use super::bfs::{bitset, queue};
use super::distances::{Distances, LONGEST_FROM_LOW_BITS, bit_length, low_bits};
use super::header::MOST_PLAYS;
use crate::dials::rules::{Definition, Play, Rules};
use crate::dials::solve::graph::index::Index;
use crate::dials::solve::graph::{self, Graph, Numbering};
use crate::dials::solve::linear::echelon::radices;
use crate::dials::solve::linear::group::Group;
use crate::error::{Error, Result};
use crate::limits;
use crate::progress::Estimate;
use crate::text::product_in_words;

/// Roughly the bytes that are encoded and not yet written, at any moment of a build.
pub const BUFFER_BYTES: u64 = 1 << 21;

/// What the table stores for each state, and which breadth-first search finds it.
pub enum Method {
    /// Whole answers, by a queue.
    Answers(AnswerRecords),
    /// This many low bits of each distance, by bitsets.
    LowBits(u32),
    /// Whole distances, by a queue.
    WholeDistances,
}

pub struct BuildPlan {
    pub numbering: Numbering,
    pub graph: Graph,
    pub plays: Vec<Play>,
    pub method: Method,
    /// No optimal answer is longer than this.
    pub longest: u32,
}

pub fn check_can_have_table(rules: &Rules) -> Result<()> {
    rules.size().check_is_small("a table")?;
    if rules.can_have_table() {
        return Ok(());
    }
    Err(Error::limit(
        "a puzzle with both stops and any amount has no table, and its states cannot be counted or picked; solve them one by one, or leave out any amount",
    ))
}

impl BuildPlan {
    /// `None` if the puzzle is too large for a table.
    pub fn new(rules: &Rules, group: &Group) -> Option<Self> {
        Self::with_bounds(rules, group, limits::WHOLE_ANSWER_STATES, LONGEST_FROM_LOW_BITS)
    }

    /// Like `new`, given the bounds that choose the method, so that a test can force any on a small puzzle.
    pub(super) fn with_bounds(
        rules: &Rules,
        group: &Group,
        most_whole_answers: u64,
        longest_from_low_bits: u32,
    ) -> Option<Self> {
        let states = graph::states(rules, group);
        let plays: Vec<Play> = rules.plays().take(MOST_PLAYS + 1).collect();
        if !rules.can_have_table()
            || states > limits::DIAL_TABLE_STATES
            || plays.len() > MOST_PLAYS
            || (rules.metric.is_any_amount() && states * plays.len() as u64 > limits::ANY_AMOUNT_TABLE_WORK)
        {
            return None;
        }
        let with = |numbering: Numbering, method, longest| {
            Some(Self { graph: Graph::new(rules, group, &numbering)?, numbering, plays, method, longest })
        };
        if !rules.moves_commute() {
            return with(Numbering::Dials, Method::WholeDistances, states as u32 - 1);
        }

        let index = Index::new(group);
        let Axes { numbering, longest } = Axes::new(rules, &index);
        let records = AnswerRecords::new(group.orders(), rules.metric);
        if states <= most_whole_answers && records.bytes(states) <= limits::WHOLE_ANSWER_BYTES {
            // Numbering by dials is preferred, since a lookup then finds a state's number with no
            // elimination.
            return with(
                if index.is_plain() { Numbering::Dials } else { numbering },
                Method::Answers(records),
                longest,
            );
        }
        // A bitset costs the same however thin its layer is, so very many layers are left to the queue.
        if longest > longest_from_low_bits {
            return with(numbering, Method::WholeDistances, longest);
        }
        with(numbering, Method::LowBits(low_bits(rules).min(bit_length(longest + 1))), longest)
    }

    /// The build plan for a definition, or an error that says why it can have no table.
    pub fn of(definition: &Definition) -> Result<Self> {
        let rules = definition.rules();
        check_can_have_table(rules)?;
        let group = Group::of(rules);
        Self::new(rules, &group).ok_or_else(|| {
            let name = definition.name();
            let most = limits::DIAL_TABLE_STATES;
            Error::limit(match graph::states(rules, &group) {
                _ if !rules.moves_commute() => {
                    format!("{name} has more states than a table's limit of {most}; use fewer dials")
                }
                states if states <= most => {
                    format!("{name} has too many different moves and amounts for a table; it is solved on the spot")
                }
                _ => format!(
                    "{name} has {} solvable states, past a table's limit of {most}; it is solved on the spot",
                    product_in_words(&radices(group.basis()))
                ),
            })
        })
    }

    pub fn states(&self) -> u64 {
        self.graph.space.states().into()
    }

    pub fn estimate(&self) -> Estimate {
        let states = self.states();
        let body = match self.method {
            Method::Answers(ref records) => records.bytes(states),
            Method::LowBits(bits) => Distances { bits, longest: self.longest }.bytes(states),
            Method::WholeDistances => Distances::whole(self.longest).bytes(states),
        };
        let entries = 4 * states;
        let search = match self.method {
            Method::Answers(_) => body + entries + queue::memory(states),
            Method::LowBits(bits) => bitset::RowLayout::new(&self.graph.space).memory(bits, self.plays.len()),
            Method::WholeDistances => entries + queue::memory(states),
        };
        let checksums = body / 1000;
        // In memory the checksums count twice, since their list doubles as it grows.
        Estimate { file_bytes: body + checksums + 1000, memory_bytes: search + BUFFER_BYTES + body / 500 }
    }

    /// About how long the build takes, in the work units of solving one state by search.
    pub fn work(&self) -> u64 {
        let plays = self.plays.len() as u64;
        let for_each_state = match self.method {
            Method::LowBits(_) => 2 + plays * u64::from(self.longest) / 256,
            Method::Answers(_) | Method::WholeDistances => 40 + plays,
        };
        self.states() * for_each_state
    }

    /// Whether a solver may make this table in memory.
    pub fn is_quick(&self) -> bool {
        // Where moves do not commute, every play is tried on every state.
        let most =
            if self.graph.wraps() { limits::DIAL_WORK_IN_MEMORY } else { limits::STOPS_WORK_IN_MEMORY };
        self.states() <= limits::DIAL_STATES_IN_MEMORY && self.states() * self.plays.len() as u64 <= most
    }
}
