//! Routes: two-glass plans as runs of moves on the line, with no minutes in them. They are what
//! the sweep finds and the table stores; steps, setup and the plan follow from the pair.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::line::Reduction;
use super::{Answer, Cost, Flip, Options, Plan, Run};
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

/// The routes of one target, fewest steps first.
pub struct Front<'a> {
    routes: SmallVec<[Route<'a>; 4]>,
    reduction: Reduction,
}

impl<'a> Front<'a> {
    /// `None` if the record is not a front of this pair.
    #[inline(always)]
    pub fn decode(mut record: &'a [u8], reduction: Reduction) -> Option<Self> {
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
            if record.is_empty() {
                return Some(Self { routes, reduction });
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
            plans.push(Walker::follow(route, self.reduction, target)?);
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

/// Follows a route with the reduced pair, writing the plan for the puzzle's own glasses.
struct Walker {
    reduction: Reduction,
    /// The sand on top of the smaller glass.
    a: u64,
    /// The sand on top of the larger glass.
    b: u64,
    minutes: u64,
    plan: Plan,
}

impl Walker {
    #[inline(always)]
    fn follow(route: &Route, reduction: Reduction, target: u64) -> Option<Plan> {
        let plan = Plan::with_capacity(route.marks as usize + 8);
        let mut walker = Self { reduction, a: 0, b: 0, minutes: 0, plan };
        walker.repeat(Move::Onward, route.marks.into());
        walker.plan.start_timer();
        let (end, mut stretches) = (walker.minutes + target, route.stretches);
        loop {
            let stretch: Stretch = codec::take(&mut stretches)?;
            let may_coast = stretch.times() == 1 && route.marks > 0 && walker.plan.timed().is_empty();
            if stretch.times() > end.saturating_sub(walker.minutes)
                || (stretch.of() == Move::Coast && !may_coast)
            {
                return None;
            }
            walker.repeat(stretch.of(), stretch.times());
            if stretch.is_last() {
                return (walker.minutes == end).then_some(walker.plan);
            }
        }
    }

    #[inline(always)]
    fn repeat(&mut self, of: Move, mut times: u64) {
        let Reduction { pair, divisor, swapped } = self.reduction;
        while times > 0 {
            let (a, b) = (self.a, self.b);
            let (flip_a, flip_b) = match of {
                Move::Turn | Move::DrainTurned => (true, true),
                Move::Onward => (a == 0, b == 0),
                Move::DrainOnward => (b != 0, b == 0),
                Move::DrainBack => (b == 0, b != 0),
                Move::Coast => (false, false),
            };
            let top_a = if flip_a { pair.x - a } else { a };
            let top_b = if flip_b { pair.y - b } else { b };
            let wait =
                if matches!(of, Move::Turn | Move::Onward) { top_a.min(top_b) } else { top_a.max(top_b) };
            (self.a, self.b) = (top_a.saturating_sub(wait), top_b.saturating_sub(wait));

            // Every second turn, and a drain from 0, restores the sand: those repeat as they are.
            let done = if of == Move::Turn || (self.a, self.b) == (a, b) { times } else { 1 };
            if done % 2 == 0 {
                (self.a, self.b) = (a, b);
            }
            let (first, second) = if swapped { (flip_b, flip_a) } else { (flip_a, flip_b) };
            let flip = Flip(u16::from(first) | u16::from(second) << 1);
            self.plan.push(Run { flip, wait: wait * divisor, times: done });
            self.minutes += wait * done;
            times -= done;
        }
    }
}
