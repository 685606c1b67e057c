//! Routes: two-glass plans as runs of moves on the line, with no minutes in them. They are what
//! the sweep finds and the table stores; steps, setup and the plan follow from the pair.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::line::Reduction;
use super::walker::Walker;
use super::{Answer, Cost, Options, Plan};
use crate::Source;
use crate::store::codec;

/// A flip and a wait, named by its effect on the line. The order is part of the table format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Flip both; wait for the first to run out.
    Turn,
    /// Flip what is empty; wait for the first to run out.
    Onward,
    /// Flip the empty glass (of two, the larger); wait for both.
    DrainOnward,
    /// Flip the running glass (of none, the smaller); wait for it.
    DrainBack,
    /// Flip both; wait for both.
    DrainTurned,
    /// Flip nothing; wait for the running glass. Only straight after the start.
    Coast,
}

const MOVES: [Move; 6] =
    [Move::Turn, Move::Onward, Move::DrainOnward, Move::DrainBack, Move::DrainTurned, Move::Coast];

/// The number of marks that a route walks before the timer starts. It opens the route's record.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Setup(u32);

/// A move made several times over, packed so that most take one byte of bincode.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Stretch(u32);

impl Stretch {
    /// Each move has a code as a route's last stretch, and one as any other.
    const KINDS: u32 = 2 * MOVES.len() as u32;

    #[inline(always)]
    fn new(of: Move, times: u32, last: bool) -> Self {
        Self((times - 1) * Self::KINDS + 2 * of as u32 + u32::from(last))
    }

    fn of(self) -> Move {
        MOVES[(self.0 % Self::KINDS / 2) as usize]
    }

    fn times(self) -> u64 {
        u64::from(self.0 / Self::KINDS) + 1
    }

    fn is_last(self) -> bool {
        self.0 % 2 == 1
    }
}

/// Appends a route to a record, joining equal moves into stretches.
pub struct RouteWriter<'a> {
    record: &'a mut Vec<u8>,
    current: Move,
    times: u32,
}

impl<'a> RouteWriter<'a> {
    #[inline(always)]
    pub fn new(record: &'a mut Vec<u8>, marks_of_setup: u32) -> Self {
        codec::append(record, &Setup(marks_of_setup));
        Self { record, current: Move::Coast, times: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, next: Move, times: u32) {
        if next != self.current && self.times > 0 {
            codec::append(self.record, &Stretch::new(self.current, self.times, false));
            self.times = 0;
        }
        (self.current, self.times) = (next, self.times + times);
    }

    #[inline(always)]
    pub fn finish(self) {
        codec::append(self.record, &Stretch::new(self.current, self.times, true));
    }
}

/// One point of a front, read in place.
#[derive(Clone, Copy)]
pub struct Route<'a> {
    marks: u32,
    steps: u64,
    stretches: &'a [u8],
}

impl Route<'_> {
    /// `None` unless the route is playable and takes `target` of the pair's minutes.
    #[inline(always)]
    fn plan(&self, reduction: Reduction, target: u64) -> Option<Plan> {
        let (mut walker, mut stretches) = (Walker::after_setup(reduction, self.marks), self.stretches);
        let mut may_coast = self.marks > 0;
        loop {
            let stretch: Stretch = codec::take(&mut stretches)?;
            let most = if stretch.of() == Move::Coast {
                may_coast.into()
            } else {
                target.saturating_sub(walker.minutes)
            };
            if stretch.times() > most {
                return None;
            }
            walker.repeat(stretch.of(), stretch.times());
            may_coast = false;
            if stretch.is_last() {
                return (walker.minutes == target).then_some(walker.plan);
            }
        }
    }
}

/// One target's routes, still encoded. bincode is much faster with a few bytes to spare, so
/// those that follow the routes come along.
#[derive(Clone, Copy)]
pub struct Routes<'a> {
    pub bytes: &'a [u8],
    pub surplus: usize,
}

/// The routes of one target, fewest steps first.
pub struct Front<'a> {
    routes: SmallVec<[Route<'a>; 4]>,
    reduction: Reduction,
}

impl<'a> Front<'a> {
    /// `None` if the record is not a front of this pair.
    #[inline(always)]
    pub fn decode(Routes { bytes: mut record, surplus }: Routes<'a>, reduction: Reduction) -> Option<Self> {
        let mut routes = SmallVec::new();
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
            routes.push(route);
            if record.len() <= surplus {
                return (record.len() == surplus).then_some(Self { routes, reduction });
            }
        }
    }

    pub fn costs(&self) -> impl DoubleEndedIterator<Item = Cost> {
        self.routes.iter().map(|route| self.cost(route))
    }

    #[inline(always)]
    fn cost(&self, route: &Route) -> Cost {
        let Reduction { pair, divisor, .. } = self.reduction;
        Cost {
            steps: route.steps,
            setup: u128::from(pair.position(route.marks.into())) * u128::from(divisor),
        }
    }

    /// The answer under `options`; `None` if a route does not take `target` of the pair's minutes.
    #[inline(always)]
    pub fn answer(&self, target: u64, options: &Options, source: Source) -> Option<Answer> {
        let mut plans = SmallVec::new();
        for route in &self.routes[options.choose(&self.routes, |route| self.cost(route))] {
            plans.push(route.plan(self.reduction, target)?);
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
