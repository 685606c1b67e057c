//! Surveys of a dial puzzle's solvable states, by optimal length.

use rayon::prelude::*;

use super::table::lengths::{Lengths, UNSOLVABLE, WAVE_STATES, parts};
use super::table::space::Shift;
use super::table::states::Readings;
use super::table::{Contents, Table};
use super::{Definition, Solver, State};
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
        let classes = survey.classes();
        let census = survey.tally(&Census::default(), &mut self.probe.meter(), |census, entry, length| {
            (0..classes).for_each(|class| census.add(u64::from(entry) * classes + class, length));
        })?;
        let readings = survey.readings();
        census.stats(survey.source, |number| {
            Ok(survey.state(&readings, (number / classes) as u32, number % classes))
        })
    }

    pub(super) fn survey(&mut self) -> Result<Survey> {
        let puzzle = std::sync::Arc::clone(&self.puzzle);
        let (definition, positions) = (&puzzle.definition, puzzle.definition.positions());
        let every_goal = definition.facts.goal.is_none() && !definition.rules().has_stops();
        if every_goal
            && puzzle.group.size().saturated().saturating_mul(positions[0].into())
                > limits::DIAL_STATES_IN_MEMORY
        {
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
        let Contents { rules, group, graph, .. } = &*table.contents;
        let all_at = |position: u16| vec![position; rules.positions.len()];
        let (goals, other_goals) = match &definition.facts.goal {
            _ if rules.has_stops() => (vec![all_at(0)[..].into()], Vec::new()),
            Some(goal) => (vec![goal[..].into()], Vec::new()),
            None => {
                let positions = rules.positions[0];
                let is_reached =
                    |&step: &u16| positions.is_multiple_of(step) && group.solve(&all_at(step)).is_some();
                let classes = (1..positions).find(is_reached).unwrap_or(positions);
                let entries = (classes..positions)
                    .step_by(classes.into())
                    .filter_map(|position| graph.locate(group, &all_at(position)));
                let shift = |entry| graph.space.shift(graph.space.point(entry).into_iter().map(i64::from));
                ((0..classes).map(|class| all_at(class)[..].into()).collect(), entries.map(shift).collect())
            }
        };
        meter.expect(graph.space.states().into());
        Ok(Self { table: table.clone(), lengths: Lengths::read(table, meter)?, goals, other_goals, source })
    }

    pub fn contents(&self) -> &Contents {
        &self.table.contents
    }

    pub fn classes(&self) -> u64 {
        self.goals.len() as u64
    }

    /// Has `add` put every solvable entry and its length into a copy of `blank`, and merges the copies.
    pub fn tally<T: Tally>(
        &self,
        blank: &T,
        meter: &mut Meter,
        add: impl Fn(&mut T, u32, u64) + Sync,
    ) -> Result<T> {
        let (states, mut total) = (self.contents().graph.space.states() as usize, blank.clone());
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
            meter.advance(wave.len() as u64).map_err(|stopped| Fault::from(stopped).in_memory())?;
        }
        Ok(total)
    }

    pub fn readings(&self) -> Readings {
        Readings::new(self.contents(), &Vec::from_iter(0..self.contents().rules.positions.len()))
    }

    /// The state that an entry stands for in one class of goals.
    pub fn state(&self, readings: &Readings, entry: u32, class: u64) -> State {
        let (offset, positions) = (readings.of(entry), &self.contents().rules.positions);
        offset
            .iter()
            .zip(&*self.goals[class as usize])
            .zip(positions)
            .map(|((offset, goal), positions)| (offset + goal) % positions)
            .collect()
    }
}
