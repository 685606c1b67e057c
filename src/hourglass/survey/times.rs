//! The times that glasses measure with no setup.
//!
//! Any perfect plan can begin by running the smallest glass once more. So it is enough to find
//! the earliest measurable time in each residue class of that glass, by Dijkstra's algorithm over
//! (sand, residue).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::budget::{OutOfWork, WorkBudget};
use crate::error::{Error, Result};
use crate::hourglass::rules::Glasses;
use crate::hourglass::solve::search::graph::{Graph, Node};
use crate::{Source, Status, limits};

/// What queueing one state takes from the work budget.
const VISIT_WORK: u64 = 12;

/// What some glasses measure with no setup.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Times {
    /// The smallest times that need no setup, in minutes.
    pub first: Vec<u128>,
    /// The largest multiple of the glasses' divisor that needs setup, if any does.
    pub largest_unmeasurable: Option<u128>,
}

#[derive(Serialize)]
struct TimesReport<'a> {
    status: Status,
    source: Source,
    first: &'a [u128],
    largest_unmeasurable: Option<u128>,
    divisor: u64,
    glasses: &'a Glasses,
}

impl Times {
    /// These times of `glasses` as the JSON object of the manual.
    pub fn report<'a>(&'a self, glasses: &'a Glasses) -> impl Serialize {
        let first = &self.first;
        let largest_unmeasurable = self.largest_unmeasurable;
        let divisor = glasses.divisor();
        TimesReport {
            status: Status::Solved,
            source: Source::Search,
            first,
            largest_unmeasurable,
            divisor,
            glasses,
        }
    }
}

impl Glasses {
    /// The `count` smallest times that need no setup, and the largest one that does.
    pub fn times(&self, count: usize) -> Result<Times> {
        crate::survey::check_count(count as u128)?;
        let smallest = u128::from(self.minutes().iter().copied().min().unwrap_or(1));
        let earliest = self.earliest_by_residue(smallest).map_err(|OutOfWork| {
            Error::limit("these glasses' times are past the search limit; try fewer or smaller glasses")
        })?;
        let largest_unmeasurable = earliest.iter().max().map(|last| last - smallest).filter(|&time| time > 0);

        let mut upcoming: BinaryHeap<_> = earliest.into_iter().map(Reverse).collect();
        let first = std::iter::from_fn(|| {
            let Reverse(time) = upcoming.pop()?;
            upcoming.push(Reverse(time + smallest));
            Some(time)
        });
        Ok(Times { first: first.take(count).collect(), largest_unmeasurable })
    }

    /// For each residue modulo `smallest` that can be reached, the earliest positive time that needs no
    /// setup.
    fn earliest_by_residue(&self, smallest: u128) -> Result<Vec<u128>, OutOfWork> {
        let classes = smallest / u128::from(self.divisor());
        let mut budget = WorkBudget(limits::HOURGLASS_SEARCH_WORK);
        budget.spend(u64::try_from(classes).map_err(|_| OutOfWork)?.saturating_mul(4))?;
        let mut graph = Graph::new(self.minutes());
        let residue = |time: u128| (time % smallest) as u64;

        let mut earliest = vec![smallest];
        let mut found = FxHashSet::from_iter([0]);
        let mut soonest = FxHashMap::from_iter([((Node::EMPTY, 0), 0)]);
        let mut queue = BinaryHeap::from([Reverse((0, Node::EMPTY))]);
        while let Some(Reverse((now, sand))) = queue.pop() {
            if found.insert(residue(now)) {
                earliest.push(now);
            }
            if earliest.len() as u128 == classes {
                break;
            }
            if soonest.get(&(sand, residue(now))) != Some(&now) {
                continue;
            }
            let queued = queue.len();
            for edge in graph.edges(sand, &mut budget)? {
                let then = now + u128::from(edge.wait);
                let known = soonest.entry((edge.to, residue(then))).or_insert(u128::MAX);
                if then < *known {
                    *known = then;
                    queue.push(Reverse((then, edge.to)));
                }
            }
            budget.spend(VISIT_WORK * (queue.len() - queued) as u64)?;
        }
        Ok(earliest)
    }
}
