//! Surveys of a dial puzzle's solvable states, by optimal length.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::rules::length;
use super::table::Table;
use super::{Goal, Solver, State};
use crate::error::{Error, Result};
use crate::store::Fault;
use crate::survey::{Census, Lottery, Random, Stats, Tally, check_count};
use crate::{Source, limits};

const PARTS: u32 = 64;

impl Solver {
    /// Counts the solvable states by optimal length.
    pub fn stats(&mut self) -> Result<Stats<State>> {
        let (census, mut numbering) = self.survey(&Census::default())?;
        let source = if self.probe.table().is_some() { Source::Table } else { Source::Search };
        census.stats(source, |number| numbering.state(number))
    }

    /// Up to `count` distinct states whose optimal answer has `length` moves; fewer only if there
    /// are no more. One seed gives one pick, on every machine.
    pub fn pick(&mut self, length: u64, count: usize, seed: u64) -> Result<Vec<State>> {
        if !self.has_room_in_a_table() {
            return self.pick_by_scrambling(length, count, seed);
        }
        let (lottery, mut numbering) = self.survey(&Lottery::new(length, count, seed)?)?;
        lottery.winners().map(|number| numbering.state(number)).collect()
    }

    fn survey<T: Tally>(&mut self, blank: &T) -> Result<(T, Numbering)> {
        let (goal, classes) = (self.definition.goal(), self.goal_classes());
        if goal == Goal::Same
            && self.group.size().saturated().saturating_mul(self.definition.positions()[0].into())
                > limits::DIAL_TABLE_STATES
        {
            return Err(Error::limit(
                "there are too many states to survey for the goal \"same\"; give a state as the goal",
            ));
        }
        let survey = |table: &Table| {
            let numbering = Numbering { table: table.clone(), goal: goal.clone(), classes };
            numbering.tally(blank).map(|tally| (tally, numbering))
        };
        if let Some(table) = self.probe.table() {
            match survey(table) {
                Ok(found) => return Ok(found),
                Err(fault) => self.probe.discard(&fault, &self.definition.build_arguments()),
            }
        }
        self.miss()?;
        survey(self.table_in_memory()?).map_err(Error::table)
    }

    /// For a puzzle too large to list: scramble the goal by `length` moves, and keep the states
    /// that no shorter answer solves.
    fn pick_by_scrambling(&mut self, length: u64, count: usize, seed: u64) -> Result<Vec<State>> {
        check_count(count)?;
        let reversible = self.definition.rules().reversible;
        let most: Vec<u32> =
            self.group.orders().iter().map(|order| if reversible { order / 2 } else { order - 1 }).collect();
        if length > most.iter().map(|&most| u64::from(most)).sum() {
            return Ok(Vec::new());
        }
        let (random, mut draws) = (Random::new(seed), 0..);
        let mut below = |bound: usize| (random.nth(draws.next().unwrap_or(0)) % bound as u64) as usize;
        let positions = self.definition.positions().to_vec();

        let (mut picked, mut seen) = (Vec::new(), FxHashSet::default());
        let (solving_before, mut scrambling) = (self.direct_work, 0);
        while picked.len() < count {
            scrambling += 16 * length + (2 * most.len() * positions.len()) as u64;
            if scrambling + self.direct_work - solving_before > limits::DIAL_SEARCH_WORK {
                return Err(Error::limit(format_args!(
                    "only {} such puzzles turned up within the search limit; ask for fewer, or for a more usual length",
                    picked.len()
                )));
            }
            let mut counts = vec![0i32; most.len()];
            let mut open: Vec<usize> = (0..most.len()).filter(|&of_move| most[of_move] > 0).collect();
            for _ in 0..length {
                let choice = below(open.len());
                let count = &mut counts[open[choice]];
                *count += if *count != 0 {
                    count.signum()
                } else if reversible && below(2) == 1 {
                    1
                } else {
                    -1
                };
                if count.unsigned_abs() == most[open[choice]] {
                    open.swap_remove(choice);
                }
            }
            let goal = match self.definition.goal() {
                Goal::State(goal) => goal,
                Goal::Same => vec![below(positions[0].into()) as u16; positions.len()][..].into(),
            };
            let state = self.definition.play(&goal, &counts)?;
            if self.solve(&state)?.length() == Some(length) && seen.insert(state.clone()) {
                picked.push(state);
            }
            if length == 0 && self.definition.goal() != Goal::Same {
                break;
            }
        }
        Ok(picked)
    }
}

/// Numbers the solvable states. Under the goal "same", each entry of the table stands for one
/// state of each class of goals, and these are equally far from the goal.
#[derive(Clone)]
struct Numbering {
    table: Table,
    goal: Goal,
    classes: u16,
}

impl Numbering {
    fn tally<T: Tally>(&self, blank: &T) -> Result<T, Fault> {
        let (states, classes) = (self.table.layout().index.states(), u64::from(self.classes));
        let part_states = states.div_ceil(PARTS);
        let part = |part: u32| {
            let (mut numbering, mut tally) = (self.clone(), blank.clone());
            for entry in part * part_states..states.min((part + 1) * part_states) {
                let length = numbering.length(entry)?;
                (0..classes).for_each(|class| tally.add(u64::from(entry) * classes + class, length));
            }
            Ok(tally)
        };
        (0..PARTS).into_par_iter().map(part).try_reduce(|| blank.clone(), |left, right| Ok(left.merge(right)))
    }

    fn length(&mut self, entry: u32) -> Result<u64, Fault> {
        let mut shortest = length(&self.table.counts(entry)?);
        if self.goal == Goal::Same {
            let (reading, positions) =
                (self.table.layout().index.reading(entry), self.table.rules().positions[0]);
            for shift in (self.classes..positions).step_by(self.classes.into()) {
                let shifted = self
                    .table
                    .layout()
                    .index
                    .number(0, reading.iter().map(|position| (position + shift) % positions));
                shortest = shortest.min(length(&self.table.counts(shifted)?));
            }
        }
        Ok(shortest)
    }

    /// The state with this number: its goal, with its answer played backwards.
    fn state(&mut self, number: u64) -> Result<State> {
        let (entry, class) = (number / u64::from(self.classes), number % u64::from(self.classes));
        let mut counts = self.table.counts(entry as u32).map_err(Error::table)?;
        counts.iter_mut().for_each(|count| *count = -*count);
        let mut state = match &self.goal {
            Goal::State(goal) => goal.clone(),
            Goal::Same => self.table.rules().positions.iter().map(|_| class as u16).collect(),
        };
        self.table.rules().play(&mut state.0, &counts);
        Ok(state)
    }
}
