//! Reads a target's routes in place, and answers a query from them.

use smallvec::SmallVec;

use super::line::{Move, Reduction};
use super::period::Folded;
use super::route::{Setup, Stretch};
use super::walker::Walker;
use crate::Source;
use crate::hourglass::answer::Answer;
use crate::hourglass::rules::{Cost, Options, Plan};
use crate::store::codec;

/// One point of a front, read in place.
#[derive(Clone, Copy)]
struct Route<'a> {
    /// The setup, as the number of marks walked before the timer starts.
    marks: u32,
    steps: u64,
    stretches: &'a [u8],
}

impl Route<'_> {
    /// Writes the route into `plan`; `None` unless it is playable and takes `target` of the pair's minutes.
    fn follow(&self, reduction: Reduction, Folded { target, runs }: Folded, plan: &mut Plan) -> Option<()> {
        let mut walker = Walker::after_setup(reduction, self.marks, runs, plan);
        let mut stretches = self.stretches;
        let mut may_coast = self.marks > 0;
        loop {
            let stretch: Stretch = codec::take(&mut stretches)?;
            // Every move takes at least a minute, which bounds the repeats that a damaged record can ask for.
            let most = if stretch.of() == Move::Coast {
                may_coast.into()
            } else {
                target.saturating_sub(walker.minutes)
            };
            if stretch.times() > most {
                return None;
            }
            walker.repeat(stretch.of(), stretch.times() - u64::from(stretch.is_last()));
            may_coast = false;
            if stretch.is_last() {
                return walker.finish(stretch.of(), target).then_some(());
            }
        }
    }
}

/// One target's routes, still encoded.
#[derive(Clone, Copy)]
pub struct Routes<'a> {
    pub bytes: &'a [u8],
    /// How many bytes at the end of `bytes` are not routes. bincode is much faster with a few to spare.
    pub surplus: usize,
}

/// The routes of one target, fewest steps first.
pub struct Front<'a> {
    routes: SmallVec<[Route<'a>; 4]>,
    reduction: Reduction,
    folded: Folded,
}

impl<'a> Front<'a> {
    /// `None` if the record is not a front of this pair. Steps past 2^64 - 1 saturate.
    #[inline(always)]
    pub fn decode(
        Routes { bytes: mut record, surplus }: Routes<'a>,
        reduction: Reduction,
        folded: Folded,
    ) -> Option<Self> {
        let mut routes = SmallVec::new();
        // Each route of a front has less setup than the one before.
        let mut marks_allowed = reduction.pair.middle() + 1;
        loop {
            let Setup(marks) = codec::take(&mut record)?;
            if u64::from(marks) >= marks_allowed {
                return None;
            }
            marks_allowed = marks.into();
            let mut route = Route { marks, steps: 2 * u64::from(marks), stretches: record };
            loop {
                let stretch: Stretch = codec::take(&mut record)?;
                route.steps += 2 * stretch.times() - u64::from(stretch.of() == Move::Coast);
                if stretch.is_last() {
                    break;
                }
            }
            route.steps = route.steps.saturating_add(folded.runs.saturating_mul(2));
            routes.push(route);
            if record.len() <= surplus {
                return (record.len() == surplus).then_some(Self { routes, reduction, folded });
            }
        }
    }

    pub fn costs(&self) -> impl DoubleEndedIterator<Item = Cost> {
        self.routes.iter().map(|route| self.cost(route))
    }

    fn cost(&self, route: &Route) -> Cost {
        let Reduction { pair, divisor, .. } = self.reduction;
        Cost {
            steps: route.steps,
            setup: u128::from(pair.position(route.marks.into())) * u128::from(divisor),
        }
    }

    /// The plan of each stored route, or `None` for a route that does not measure the target.
    pub fn stored_plans(&self) -> impl Iterator<Item = Option<Plan>> {
        self.routes.iter().map(|route| self.stored_plan(route))
    }

    #[inline(always)]
    fn stored_plan(&self, route: &Route) -> Option<Plan> {
        let mut plan = Plan::with_capacity(route.marks as usize + 8);
        route.follow(self.reduction, self.folded, &mut plan).map(|()| plan)
    }

    /// The plan of whole runs with as few steps as the perfect route, if any. Such a plan wins the tie.
    #[inline(always)]
    fn whole_runs(&self) -> Option<Plan> {
        let perfect = self.routes.last().filter(|route| route.marks == 0)?;
        let Reduction { pair, divisor, .. } = self.reduction;
        let target = (self.folded.target + self.folded.runs * pair.y) * divisor;
        Plan::of_whole_runs(self.reduction.glasses(), target, perfect.steps)
    }

    /// The answer under `options`; `None` if a chosen route does not measure the target.
    #[inline(always)]
    pub fn answer(&self, options: &Options, source: Source) -> Option<Answer> {
        let mut plans = SmallVec::new();
        // Setups compare the same in marks as in minutes, and marks need no division.
        let rank = |route: &Route| Cost { steps: route.steps, setup: route.marks.into() };
        for route in &self.routes[options.choose(&self.routes, rank)] {
            let whole_runs = if route.marks == 0 { self.whole_runs() } else { None };
            plans.push(whole_runs.or_else(|| self.stored_plan(route))?);
        }
        let least_setup = self.costs().next_back();
        Some(Answer {
            source,
            measurable: true,
            plans,
            fewest_steps: self.costs().next(),
            least_setup,
            perfect_exists: least_setup.map(|cost| cost.setup == 0),
        })
    }
}
