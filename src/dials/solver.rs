//! Answers dial queries: from the table, else directly, else from a table made in memory.

use std::io::Cursor;

use super::definition::uniform;
use super::direct::{self, OutOfWork};
use super::group::Group;
use super::table::{self, Counts, Layout, Table};
use super::{Answer, Definition, Share, State, generate};
use crate::error::{Error, Result};
use crate::probe::Probe;
use crate::progress::Meter;
use crate::store::{Fault, Reader};
use crate::{Notice, Source, Tables, limits};

/// One state's pass of the sweep takes about as long as this much of the direct solver's work.
const PASS_WORK: u64 = 4;

/// Answers the states of one dial puzzle. Give each thread a clone: clones share the mapped table.
#[derive(Clone)]
pub struct Solver {
    pub(super) definition: Definition,
    pub(super) group: Group,
    pub(super) probe: Probe<Table>,
    all_solvable: bool,
    goal_is_zero: bool,
    /// The work that solving every state in memory takes, if that is within the limit.
    sweep_work: Option<u64>,
    pub(super) direct_work: u64,
    in_memory: Option<Table>,
}

impl Solver {
    /// Opens the puzzle's table in `tables`, if there is one, in a time that does not depend on its size.
    pub fn new(tables: &Tables, definition: Definition) -> Self {
        let (group, label) = (Group::new(definition.rules()), table::label(&definition));
        let read = |reader| Table::of(reader, &label, definition.rules(), &group);
        let mut probe = Probe::open(tables, &table::stem(&label), &definition.build_arguments(), read);
        let work = |layout: &Layout| u64::from(layout.index.states()) * layout.encoding.bits() as u64;
        let sweep_work = match probe.table() {
            Some(table) => Some(work(table.layout())),
            None => Layout::new(definition.rules(), &group).as_ref().map(work),
        };
        Self {
            all_solvable: group.cosets().saturated() == 1,
            goal_is_zero: definition.facts.goal.as_deref().and_then(uniform) == Some(0),
            sweep_work: sweep_work.filter(|&work| work <= limits::DIAL_SWEEP_WORK),
            direct_work: 0,
            in_memory: None,
            definition,
            group,
            probe,
        }
    }

    /// The puzzle.
    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// The shortest way from `state` to the goal. It is the same with and without a table.
    #[inline]
    pub fn solve(&mut self, state: &State) -> Result<Answer> {
        self.definition.check_state(state)?;
        let mut allowance = limits::DIAL_SEARCH_WORK;
        if self.goal_is_zero {
            return self.solve_offset(state, &mut allowance);
        }
        let positions = self.definition.positions();
        if let Some(goal) = &self.definition.facts.goal {
            let offset = difference(state, goal.iter().copied(), positions);
            return self.solve_offset(&offset, &mut allowance);
        }
        let mut best = Answer { source: Source::Search, counts: None };
        for position in 0..positions[0] {
            let offset = difference(state, std::iter::repeat(position), self.definition.positions());
            let Answer { source, counts } = self.solve_offset(&offset, &mut allowance)?;
            let counts =
                best.counts.into_iter().chain(counts).min_by(|left, right| direct::compare(left, right));
            best = Answer { source, counts };
        }
        Ok(best)
    }

    /// The share of all states that can reach the goal.
    pub fn solvable_share(&self) -> Share {
        Share(self.group.cosets().divided_by(self.goal_classes()))
    }

    /// What the user may want to hear about the table. Each notice is given once.
    pub fn take_notice(&mut self) -> Option<Notice> {
        self.probe.take_notice()
    }

    /// How many of the goal's states cannot be turned into each other by moves.
    pub(super) fn goal_classes(&self) -> u16 {
        let positions = self.definition.positions();
        let reachable = |&step: &u16| {
            positions[0].is_multiple_of(step) && self.group.solve(&vec![step; positions.len()]).is_some()
        };
        match self.definition.facts.goal {
            Some(_) => 1,
            None => (1..positions[0]).find(reachable).unwrap_or(positions[0]),
        }
    }

    /// Only the state less the goal matters, so one table serves every goal.
    #[inline(always)]
    fn solve_offset(&mut self, offset: &[u16], allowance: &mut u64) -> Result<Answer> {
        if let Some(table) = self.probe.table() {
            match look_up(table, (!self.all_solvable).then_some(&self.group), offset) {
                Ok(counts) => return Ok(Answer { source: Source::Table, counts }),
                Err(fault) => self.probe.discard(&fault, &self.definition.build_arguments()),
            }
        }
        Ok(Answer { source: Source::Search, counts: self.search(offset, allowance)? })
    }

    #[inline(never)]
    fn search(&mut self, offset: &[u16], allowance: &mut u64) -> Result<Option<Counts>> {
        self.miss()?;
        // Solve directly until that has cost as much as solving every state would, and then do that.
        let budget = self
            .sweep_work
            .map_or(*allowance, |work| (PASS_WORK * work).saturating_sub(self.direct_work).min(*allowance));
        if self.in_memory.is_none() {
            let mut left = budget;
            let found = direct::solve(&self.group, self.definition.rules().reversible, offset, &mut left);
            self.direct_work = self.direct_work.saturating_add(budget - left);
            *allowance -= budget - left;
            match found {
                Ok(counts) => return Ok(counts),
                Err(OutOfWork) if self.sweep_work.is_some() => {}
                Err(OutOfWork) => {
                    return Err(
                        self.past_limit("the shortest answer cannot be proven within the search limit")
                    );
                }
            }
            self.table_in_memory()?;
        }
        let group = (!self.all_solvable).then_some(&self.group);
        let found = self.in_memory.as_mut().map(|table| look_up(table, group, offset));
        Ok(found.transpose().map_err(Error::table)?.flatten())
    }

    pub(super) fn has_room_in_a_table(&self) -> bool {
        self.group.size().saturated() <= limits::DIAL_TABLE_STATES
    }

    pub(super) fn miss(&mut self) -> Result<()> {
        let has_room = self.has_room_in_a_table();
        self.probe.miss(|_| has_room.then(|| self.definition.build_arguments()))
    }

    pub(super) fn table_in_memory(&mut self) -> Result<&Table> {
        let table = match self.in_memory.take() {
            Some(table) => table,
            None if self.sweep_work.is_none() => {
                return Err(self.past_limit("there are too many states to solve them all on the spot"));
            }
            None => {
                let mut bytes = Vec::new();
                let size = generate::estimate(&self.definition)?.file_bytes as usize;
                bytes.try_reserve(size).map_err(|_| Error::out_of_memory())?;
                generate::generate(&self.definition, Cursor::new(&mut bytes), &mut Meter::new(&mut |_| {}))
                    .map_err(|_| Error::out_of_memory())?;
                Reader::new(bytes).and_then(Table::new).map_err(Error::table)?
            }
        };
        Ok(self.in_memory.insert(table))
    }

    pub(super) fn past_limit(&self, what: &str) -> Error {
        let (name, states) = (self.definition.name(), self.group.size());
        if self.has_room_in_a_table() {
            return Error::limit(format_args!(
                "{what}; build a table with `puzgen build {}`",
                self.definition.build_arguments()
            ));
        }
        Error::limit(format_args!(
            "{what}: {name} has {states} solvable states, too many for a table, and {} solutions to each; try fewer dials or moves",
            self.group.kernel_size()
        ))
    }
}

#[inline(always)]
fn difference(state: &[u16], goal: impl Iterator<Item = u16>, positions: &[u16]) -> State {
    let mut offset = State::from(state);
    for ((value, goal), &positions) in offset.0.iter_mut().zip(goal).zip(positions) {
        *value = *value + if *value < goal { positions } else { 0 } - goal;
    }
    offset
}

/// Reads a state's answer. `group` is given where some states are unsolvable: such a state shares
/// its number with a solvable one, and is told from it by replaying the answer.
#[inline(always)]
fn look_up(table: &mut Table, group: Option<&Group>, offset: &[u16]) -> Result<Option<Counts>, Fault> {
    let counts = table.counts(table.layout().index.of_state(offset))?;
    let Some(group) = group else { return Ok(Some(counts)) };
    let mut end = State::from(offset);
    table.rules().play(&mut end.0, &counts);
    if end.iter().all(|&position| position == 0) {
        Ok(Some(counts))
    } else if group.solve(&end).is_none() {
        Ok(None)
    } else {
        Err(Fault::Malformed("record"))
    }
}
