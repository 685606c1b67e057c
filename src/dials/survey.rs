//! Surveys of a dial puzzle's solvable states, by optimal length.

use std::ops::Range;

use rayon::prelude::*;

use super::table::blueprint::check_can_have_table;
use super::table::lengths::{Lengths, UNSOLVABLE, WAVE_STATES, parts};
use super::table::space::Shift;
use super::table::states::Readings;
use super::table::{Contents, Table};
use super::{Definition, Goal, Solver, State};
use crate::error::{Error, Result};
use crate::progress::Meter;
use crate::store::Fault;
use crate::survey::{Census, Stats, Tally};
use crate::{Source, limits};

/// Every solvable state with its length. Under the goal "same", each entry of a table stands for one
/// state of each class of goals that moves cannot turn into each other, and these are equally far from the goal.
pub(super) struct Survey {
    table: Table,
    lengths: Lengths,
    /// What to add to an entry's dials, for each class.
    goals: Vec<State>,
    /// From an entry to those of the same state less the other goals of its class.
    other_goals: Vec<Shift>,
    pub source: Source,
}

impl Solver {
    /// Counts the solvable states by optimal length.
    pub fn stats(&mut self) -> Result<Stats<State>> {
        let survey = self.survey()?;
        let census = survey.tally(&Census::default(), &mut self.probe.meter(), |census, entry, length| {
            survey.names(entry).for_each(|name| census.add(name, length));
        })?;
        let readings = Readings::of_all_dials(survey.contents());
        census.stats(survey.source, |name| Ok(survey.state(&readings, name)))
    }

    pub(super) fn survey(&mut self) -> Result<Survey> {
        let model = self.model.clone();
        let definition = &model.definition;
        let rules = definition.rules();
        check_can_have_table(rules)?;
        let has_many_goals = rules.goal == Goal::Same && rules.moves_commute();
        let states_to_any_goal = model.group.size().saturated().saturating_mul(rules.positions[0].into());
        if has_many_goals && states_to_any_goal > limits::DIAL_STATES_IN_MEMORY {
            return Err(Error::limit(
                "there are too many states to survey for the goal \"same\"; give a state as the goal",
            ));
        }
        let meter = &mut self.probe.meter();
        if let Some(table) = self.probe.table() {
            match Survey::new(table, definition, Source::Table, meter) {
                Ok(survey) => return Ok(survey),
                Err(fault) if fault.is_damage() => self.probe.discard(&fault, definition.recipe()),
                Err(fault) => return Err(fault.in_memory()),
            }
        }
        self.miss()?;
        Survey::new(self.table_in_memory()?, definition, Source::Search, meter).map_err(Fault::in_memory)
    }
}

impl Stats<State> {
    /// These figures of `definition` as the JSON object of the manual.
    pub fn report<'a>(&'a self, definition: &'a Definition) -> impl serde::Serialize {
        self.report_as(definition.name(), State::clone)
    }
}

impl Survey {
    fn new(table: &Table, definition: &Definition, source: Source, meter: &mut Meter) -> Result<Self, Fault> {
        table.check_longest()?;
        let Contents { rules, graph, .. } = &*table.contents;
        let (goals, other_goals) = match definition.goal() {
            // The table's states are then the dials themselves.
            _ if !rules.moves_commute() => (vec![State::zeros(rules.positions.len())], Vec::new()),
            Goal::State(goal) => (vec![goal], Vec::new()),
            Goal::Same => classes_of_equal_dials(&table.contents),
        };
        meter.expect(graph.space.states().into());
        Ok(Self { table: table.clone(), lengths: Lengths::read(table, meter)?, goals, other_goals, source })
    }

    pub fn contents(&self) -> &Contents {
        &self.table.contents
    }

    /// The numbers of the states that an entry stands for, one for each class.
    pub fn names(&self, entry: u32) -> Range<u64> {
        let classes = self.goals.len() as u64;
        u64::from(entry) * classes..(u64::from(entry) + 1) * classes
    }

    /// Has `add` put every solvable entry and its length into a copy of `blank`, and merges the copies.
    pub fn tally<T: Tally>(
        &self,
        blank: &T,
        meter: &mut Meter,
        add: impl Fn(&mut T, u32, u64) + Sync,
    ) -> Result<T> {
        let states = self.contents().graph.space.states() as usize;
        let mut total = blank.clone();
        let add_entry = |mut tally: T, entry: u32| {
            let others = self.other_goals.iter().map(|shift| self.lengths.get(shift.apply(entry)));
            match others.fold(self.lengths.get(entry), u32::min) {
                UNSOLVABLE => {}
                length => add(&mut tally, entry, length.into()),
            }
            tally
        };
        meter.expect(states as u64);
        for first in (0..states).step_by(16 * WAVE_STATES) {
            let wave = first..states.min(first + 16 * WAVE_STATES);
            let tallies =
                parts(wave.clone()).fold(|| blank.clone(), |tally, part| part.fold(tally, add_entry));
            total = tallies.reduce_with(T::merge).into_iter().fold(total, T::merge);
            meter.step(wave.len() as u64)?;
        }
        Ok(total)
    }

    /// The state that has one of these [`names`](Self::names).
    pub fn state(&self, readings: &Readings, name: u64) -> State {
        let classes = self.goals.len() as u64;
        let offset = readings.of((name / classes) as u32);
        let goal = &self.goals[(name % classes) as usize];
        let dials = offset.iter().zip(&**goal).zip(&self.contents().rules.positions);
        dials.map(|((offset, goal), positions)| (offset + goal) % positions).collect()
    }
}

/// One goal of each class under the goal "same", and the shifts to the other goals of a class.
fn classes_of_equal_dials(Contents { rules, group, graph, .. }: &Contents) -> (Vec<State>, Vec<Shift>) {
    let positions = rules.positions[0];
    let all_at = |position: u16| State::all_at(position, rules.positions.len());
    // The moves can turn all dials together by the multiples of this, and by nothing else.
    let is_reached = |&step: &u16| positions.is_multiple_of(step) && group.solve(&all_at(step)).is_some();
    let classes = (1..positions).find(is_reached).unwrap_or(positions);
    let others = (classes..positions).step_by(classes.into());
    let entries = others.filter_map(|position| graph.locate(group, &all_at(position)));
    let shift = |entry| graph.space.shift(graph.space.point(entry).into_iter().map(i64::from));
    ((0..classes).map(all_at).collect(), entries.map(shift).collect())
}
