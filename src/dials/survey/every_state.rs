//! Goes through every state of a dial puzzle with its optimal length, taken from a table or from a search.

use std::ops::Range;
use std::sync::Arc;

use crate::dials::rules::{Definition, Goal, State};
use crate::dials::solve::graph::Graph;
use crate::dials::solve::linear::group::Group;
use crate::dials::solver::Solver;
use crate::dials::solver::model::Model;
use crate::dials::table::Table;
use crate::dials::table::build_plan::{BuildPlan, Method, check_can_have_table};
use crate::dials::table::dial_reader::DialReader;
use crate::dials::table::lengths::{Length, Lengths};
use crate::dials::table::spans::{Span, Spans};
use crate::error::{Error, Result};
use crate::progress::Meter;
use crate::store::Fault;
use crate::survey::{Distribution, Histogram, Tally};
use crate::{Source, limits};

/// The optimal length of every *entry*, which is a state's number in the graph.
///
/// Under the goal "same", the goals fall into *classes*: moves can turn a goal into the others of its class,
/// and into no other. An entry then stands for one state in each class, all equally far from the goal.
pub(crate) struct Survey {
    model: Arc<Model>,
    pub graph: Graph,
    lengths: Lengths,
    /// One goal of each class. Adding it to an entry's dials gives the entry's state in that class.
    goals: Vec<State>,
    /// The entries of a class's other goals. A state's length is its distance to the nearest goal.
    other_goals: Vec<u32>,
    source: Source,
}

impl Solver {
    /// Counts the solvable states by optimal length, going through every one.
    pub(crate) fn count_each_state(&mut self) -> Result<Distribution<State>> {
        let survey = self.survey(u32::MAX)?;
        let histogram =
            survey.tally(&Histogram::default(), &mut self.handle.meter(), |histogram, entry, length| {
                if let Some(length) = length {
                    histogram.add(survey.names(entry), length);
                }
            })?;
        let dial_reader = survey.dial_reader();
        histogram.into_distribution(survey.source, |name| Ok(survey.state(&dial_reader, name)))
    }

    /// A survey that may leave out the states whose length is past `most`.
    pub(crate) fn survey(&mut self, most: u32) -> Result<Survey> {
        let model = Arc::clone(&self.model);
        check_can_be_surveyed(&model)?;
        let meter = &mut self.handle.meter();
        if let Some(table) = self.handle.table() {
            match Survey::of_table(&model, table, most, Source::Table, meter) {
                Ok(survey) => return Ok(survey),
                Err(fault) if fault.is_damage() => self.handle.discard(&fault, model.definition.build_args()),
                Err(fault) => return Err(fault.in_memory()),
            }
        }
        self.miss()?;
        match model.quick_build_plan() {
            // This table would keep only the low bits of each length, and a survey needs whole lengths.
            Some(build_plan @ BuildPlan { method: Method::LowBits(_), .. }) => {
                Survey::by_search(&model, build_plan, most, meter)
            }
            _ => Survey::of_table(&model, self.table_in_memory()?, most, Source::Search, meter),
        }
        .map_err(Fault::in_memory)
    }
}

fn check_can_be_surveyed(model: &Model) -> Result<()> {
    let rules = model.definition.rules();
    let states_to_any_goal = model.group()?.size().saturating_mul(rules.positions[0].into());
    if rules.goal == Goal::Same && rules.moves_commute() && states_to_any_goal > limits::DIAL_STATES_IN_MEMORY
    {
        return Err(Error::limit(
            "there are too many states to count or pick by length with the goal \"same\"; give a state as the goal",
        ));
    }
    check_can_have_table(rules)
}

impl Distribution<State> {
    /// These figures of `definition` as the JSON object of the manual. serde has no integers of unbounded
    /// size, so `number` turns a count's decimal digits into a number of your format.
    pub fn report<'a, N: serde::Serialize>(
        &'a self,
        definition: &'a Definition,
        number: fn(String) -> N,
    ) -> impl serde::Serialize {
        self.report_as(definition.name(), State::clone, number)
    }
}

impl Survey {
    fn of_table(
        model: &Arc<Model>,
        table: &Table,
        most: u32,
        source: Source,
        meter: &mut Meter,
    ) -> Result<Self, Fault> {
        table.check_longest()?;
        let graph = &table.contents.graph;
        meter.expect(graph.space.states().into());
        Ok(Self::new(model, graph, Lengths::of_table(table, most, meter)?, source))
    }

    fn by_search(
        model: &Arc<Model>,
        build_plan: &BuildPlan,
        most: u32,
        meter: &mut Meter,
    ) -> Result<Self, Fault> {
        meter.expect(build_plan.states());
        let lengths =
            Lengths::by_search(&build_plan.graph, &build_plan.plays, most.min(build_plan.longest), meter)?;
        Ok(Self::new(model, &build_plan.graph, lengths, Source::Search))
    }

    fn new(model: &Arc<Model>, graph: &Graph, lengths: Lengths, source: Source) -> Self {
        let rules = model.definition.rules();
        let (goals, other_goals) = match &rules.goal {
            // With stops an entry is the state itself, not an offset from the goal, so nothing is added.
            _ if !rules.moves_commute() => (vec![State::zeros(rules.positions.len())], Vec::new()),
            Goal::State(goal) => (vec![goal.clone()], Vec::new()),
            Goal::Same => classes_of_equal_dials(&model.definition, &Group::of(rules), graph),
        };
        Self { model: Arc::clone(model), graph: graph.clone(), lengths, goals, other_goals, source }
    }

    /// The *names* of the states that an entry stands for, one in each class: numbers that [`Self::state`] decodes.
    pub fn names(&self, entry: u32) -> Range<u64> {
        let classes = self.goals.len() as u64;
        u64::from(entry) * classes..(u64::from(entry) + 1) * classes
    }

    /// Calls `add` on every entry, with its length if the survey knows one. Each thread adds to its own copy
    /// of `blank`, and the copies are merged.
    pub fn tally<T: Tally>(
        &self,
        blank: &T,
        meter: &mut Meter,
        add: impl Fn(&mut T, u32, Option<u64>) + Sync,
    ) -> Result<T> {
        let shift = |&goal: &u32| self.graph.space.point(goal).into_iter().map(i64::from).collect();
        let spans = Spans::new(&self.graph, &self.lengths, self.other_goals.iter().map(shift));
        let mut tallies = vec![blank.clone(); rayon::current_num_threads()];
        meter.expect(self.graph.space.states().into());
        match self.lengths.fit_bytes() {
            true => spans.visit(&mut tallies, meter, |tally, span| add_span::<u8, T>(tally, span, &add)),
            false => spans.visit(&mut tallies, meter, |tally, span| add_span::<u32, T>(tally, span, &add)),
        }
        .map_err(Fault::in_memory)?;
        Ok(tallies.into_iter().reduce(T::merge).unwrap_or_else(|| blank.clone()))
    }

    pub fn dial_reader(&self) -> DialReader {
        DialReader::of_all_dials(self.model.definition.rules(), &self.graph)
    }

    /// The state that has one of these [`names`](Self::names).
    pub fn state(&self, dial_reader: &DialReader, name: u64) -> State {
        let classes = self.goals.len() as u64;
        let offset = dial_reader.of((name / classes) as u32);
        let goal = &self.goals[(name % classes) as usize];
        let dials = offset.iter().zip(&**goal).zip(self.model.definition.positions());
        dials.map(|((offset, goal), positions)| (offset + goal) % positions).collect()
    }
}

fn add_span<L: Length, T>(
    tally: &mut T,
    span: Span<L>,
    add: impl Fn(&mut T, u32, Option<u64>),
) -> Result<(), Fault> {
    for (entry, (&own, &to_other_goal)) in (span.first..).zip(span.lengths.iter().zip(span.least_shifted)) {
        let length = own.min(to_other_goal);
        add(tally, entry, (length != L::NONE).then(|| length.into().into()));
    }
    Ok(())
}

/// One goal of each class under the goal "same", and the entries of the other goals of a class.
fn classes_of_equal_dials(definition: &Definition, group: &Group, graph: &Graph) -> (Vec<State>, Vec<u32>) {
    let positions = definition.positions()[0];
    let all_at = |position: u16| State::all_at(position, definition.positions().len());
    // The moves can turn all dials together by exactly the multiples of the least such step.
    let is_reached = |&step: &u16| positions.is_multiple_of(step) && group.solve(&all_at(step)).is_some();
    let classes = (1..positions).find(is_reached).unwrap_or(positions);
    let others = (classes..positions).step_by(classes.into());
    (
        (0..classes).map(all_at).collect(),
        others.filter_map(|position| graph.locate(group, &all_at(position))).collect(),
    )
}
