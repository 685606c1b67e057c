//! The rounds of one search by quarters. Each meets every solution within a target, by its best quarter's entry:
//! with each entry of another quarter that could be the second best, or else by searching all that share it.

use std::cmp::Reverse;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Quarters;
use super::marks::{Marks, Savings};
use super::pairing::{Half, Joined, Pairing};
use super::quarter::List;
use crate::budget::{MeteredBudget, OutOfWork};
use crate::dials::solve::search::{Optimum, Problem};

/// So many entries are paired at once, after which they share what they have found. The number does not depend
/// on the threads, and so neither does any result.
const WAVE: usize = 64;
/// The work of turning one pair down by its marks.
const PAIR_WORK: u64 = 1;
/// The most solutions of one length that a completion can count.
const MOST_TIED: usize = 1 << 12;

/// An entry of a second best quarter.
#[derive(Clone, Copy)]
struct Partner {
    marks: [u64; 2],
    saving: u32,
    rank: u32,
}

/// The first so many entries of a pairing's second quarter, by the keys of their halves and then by rank.
#[derive(Default)]
struct Partners {
    by_key: FxHashMap<u64, Vec<Partner>>,
    count: usize,
}

/// An entry of a best quarter.
#[derive(Clone, Copy)]
struct Leader {
    quarter: usize,
    rank: usize,
    saving: u64,
}

pub struct Rounds<'a> {
    search: &'a Quarters,
    problem: Problem<'a>,
    lists: Vec<List<'a>>,
    /// For each of the search's pairings. Each round adds what it needs to those of the last.
    partners: Vec<Partners>,
    /// What a solution costs that saves nothing in any quarter.
    floors: u64,
}

impl<'a> Rounds<'a> {
    pub fn new(
        search: &'a Quarters,
        problem: Problem<'a>,
        budget: &mut MeteredBudget,
    ) -> Result<Self, OutOfWork> {
        let lists: Vec<List> = search
            .quarters
            .iter()
            .map(|quarter| quarter.list(problem, search.marks, budget))
            .collect::<Result<_, _>>()?;
        let floors = lists.iter().map(|list| u64::from(list.floor)).sum();
        let partners = search.pairings.iter().map(|_| Partners::default()).collect();
        Ok(Self { search, problem, lists, partners, floors })
    }

    /// What a solution would cost that had the cheapest entry of every quarter.
    pub fn least_cost(&self) -> u64 {
        self.floors - self.lists.iter().map(|list| u64::from(list.saving(0))).sum::<u64>()
    }

    /// How far the target should rise from round to round, so that each takes a few times as long as the last.
    /// The middle of a list tells over what span of costs its entries double.
    pub fn step(&self) -> u64 {
        self.lists.iter().map(|list| u64::from(list.saving(list.len() / 2))).sum::<u64>() / 2
    }

    /// Has `best` absorb every solution that costs no more than `target` and itself.
    pub fn run(
        &mut self,
        target: u64,
        best: &mut Optimum,
        budget: &mut MeteredBudget,
    ) -> Result<(), OutOfWork> {
        // With nothing to save, a solution need be on no list.
        let needed = self.floors.checked_sub(target).filter(|&needed| needed > 0).ok_or(OutOfWork)?;
        let mut leaders = Vec::new();
        for (quarter, list) in self.lists.iter().enumerate() {
            let ranks = 0..list.saving_at_least(needed.div_ceil(4));
            leaders.extend(ranks.map(|rank| Leader { quarter, rank, saving: list.saving(rank).into() }));
        }
        budget.spend(64 * (leaders.len() as u64 + 1))?;
        leaders.sort_by_key(|leader| Reverse(leader.saving));
        let (alone, paired): (Vec<_>, Vec<_>) =
            leaders.iter().partition(|&&leader| self.goes_alone(leader, needed));
        for leader in alone {
            self.complete(leader, target, best, budget)?;
        }

        self.find_partners(&paired, self.floors - target.min(best.length), budget)?;
        for wave in paired.chunks(WAVE) {
            let most_work = budget.left() / 16;
            let pair = |&leader: &Leader| {
                let mut found = best.fork();
                (self.pair(leader, target, &mut found, most_work), found)
            };
            let (work, found): (Vec<u64>, Vec<Optimum>) = wave.par_iter().map(pair).unzip();
            found.into_iter().for_each(|found| best.absorb(found, self.problem.metric));
            budget.note(work.iter().sum())?;
            if work.iter().any(|&work| work > most_work) {
                return Err(OutOfWork);
            }
        }
        Ok(())
    }

    /// Whether all solutions with this entry must be searched, since the second best quarter might be on no list;
    /// or had better be, since so many of its pairs would save enough whatever their marks.
    fn goes_alone(&self, leader: Leader, needed: u64) -> bool {
        let Some(rest) = needed.checked_sub(leader.saving).filter(|&rest| rest > 0) else { return true };
        let pairings = self.search.pairings.iter().filter(|pairing| pairing.best == leader.quarter);
        let unfiltered = |pairing: &Pairing| {
            self.lists[pairing.second].saving_at_least(rest) as f64 * pairing.solutions_a_pair
        };
        let pairing_work = pairings.map(unfiltered).sum::<f64>() * self.problem.completing_work() as f64;
        let quarter = self.lists[leader.quarter].quarter;
        let sharing = super::solutions(self.problem.null_space) / super::solutions(&quarter.null_space);
        // A transform takes about a unit of work for each solution.
        pairing_work > sharing + (16 * self.problem.completing_work()) as f64
    }

    /// Searches all the solutions that have the `leader`'s entry.
    fn complete(
        &self,
        leader: Leader,
        target: u64,
        best: &mut Optimum,
        budget: &mut MeteredBudget,
    ) -> Result<(), OutOfWork> {
        let list = &self.lists[leader.quarter];
        let completion = list.quarter.completion(self.problem.null_space, self.search.max_cost);
        let (null_space, transform) =
            (&completion.null_space, completion.transform.as_ref().ok_or(OutOfWork)?);
        let solution = &list.solution_with(leader.rank, self.problem, completion);
        let cutoff = target.min(best.length);
        let found = transform.shortlist(
            Problem { solution, null_space, ..self.problem },
            cutoff,
            MOST_TIED,
            budget,
        )?;
        if found.listed.is_empty() && u64::from(found.floor) <= cutoff {
            return Err(OutOfWork);
        }
        for cheapest in found.listed.iter().take_while(|listed| listed.cost == found.listed[0].cost) {
            budget.spend(self.problem.completing_work())?;
            let mut counts = solution.clone();
            null_space.add_numbered(&null_space.rows, cheapest.number, &mut counts);
            self.absorb(&counts, &[leader.quarter], best);
        }
        Ok(())
    }

    /// Makes the halves of every entry that could be second best to one of the `leaders`, who save most first.
    fn find_partners(
        &mut self,
        leaders: &[Leader],
        needed: u64,
        budget: &mut MeteredBudget,
    ) -> Result<(), OutOfWork> {
        for (pairing, partners) in self.search.pairings.iter().zip(&mut self.partners) {
            let Some(leader) = leaders.iter().find(|leader| leader.quarter == pairing.best) else { continue };
            let (problem, list) = (self.problem, &self.lists[pairing.second]);
            let ranks =
                partners.count..list.saving_at_least(least_second(needed, leader.saving)).max(partners.count);
            budget.spend(ranks.len() as u64 * pairing.half_work())?;
            partners.count = ranks.end;
            let partner = |rank: usize| {
                let Half { key, marks, .. } = pairing.second_half(problem, list, rank);
                (key, Partner { marks, saving: list.saving(rank), rank: rank as u32 })
            };
            for (key, partner) in ranks.into_par_iter().with_min_len(256).map(partner).collect::<Vec<_>>() {
                partners.by_key.entry(key).or_default().push(partner);
            }
        }
        Ok(())
    }

    /// Tries the `leader` with each of its partners, and returns the work. It stops once that is past `most_work`.
    fn pair(&self, leader: Leader, target: u64, best: &mut Optimum, most_work: u64) -> u64 {
        let (problem, marks) = (self.problem, self.search.marks);
        let needed = self.floors - target.min(best.length);
        let rest = needed.saturating_sub(leader.saving);
        let mut work = 0;
        for (pairing, partners) in self.search.pairings.iter().zip(&self.partners) {
            if pairing.best != leader.quarter {
                continue;
            }
            let half = pairing.best_half(problem, &self.lists[leader.quarter], leader.rank);
            let partners = partners.by_key.get(&half.key).map_or(&[][..], Vec::as_slice);
            let saving_at_least =
                |least: u64| partners.partition_point(|partner| u64::from(partner.saving) >= least);
            let first = saving_at_least(leader.saving + u64::from(pairing.best < pairing.second));
            let partners =
                partners.get(first..saving_at_least(least_second(needed, leader.saving))).unwrap_or_default();
            work += pairing.half_work() + PAIR_WORK * (partners.len() * pairing.sharing_marks.len()) as u64;

            let savings = pairing.others.map(|other| &self.lists[other].savings);
            for (sharer, shared) in pairing.sharing_marks.iter().enumerate() {
                let own = [0, 1].map(|other| marks.sum(half.marks[other], shared[other]));
                for (partner, of_fourth) in promising(partners, marks, own, savings, rest) {
                    let of_third = rest as i64 - i64::from(partner.saving) - i64::from(of_fourth);
                    work += self.try_pair(pairing, &half, (partner, sharer), of_third, best);
                    if work > most_work {
                        return work;
                    }
                }
            }
        }
        work
    }

    /// Has `best` absorb one solution of a pair, unless its third quarter saves less than `wanted`. Returns the work.
    fn try_pair(
        &self,
        pairing: &Pairing,
        half: &Half,
        (partner, sharer): (Partner, usize),
        wanted: i64,
        best: &mut Optimum,
    ) -> u64 {
        let list = &self.lists[pairing.others[0]];
        let third = list.own(self.problem);
        let second = pairing.second_half(self.problem, &self.lists[pairing.second], partner.rank as usize);
        let saves_enough = |joined: &Joined| {
            let counts = third.solution_with(joined.at_third());
            i64::from(list.floor) - third.cost(&counts, 0..counts.len()) as i64 >= wanted
        };
        let work = pairing.half_work() + third.completing_work();
        let Some(joined) = pairing.join(half, &second, sharer).filter(saves_enough) else { return work };
        self.absorb(&self.problem.solution_with(joined.at_pivots()), &[pairing.best, pairing.second], best);
        work + self.problem.completing_work()
    }

    /// Has `best` absorb a solution. That counts as a tie only if it was met by its own best quarters, `met_by`.
    /// Of two that save alike, the earlier is the better.
    fn absorb(&self, counts: &[u32], met_by: &[usize], best: &mut Optimum) {
        let costs = [0, 1, 2, 3]
            .map(|quarter| self.problem.cost(counts, self.lists[quarter].quarter.moves.iter().copied()));
        if costs.iter().sum::<u64>() <= best.length {
            let mut ranking = [0, 1, 2, 3];
            ranking.sort_by_key(|&quarter| costs[quarter] as i64 - i64::from(self.lists[quarter].floor));
            best.absorb(
                self.problem.optimum(counts, ranking.starts_with(met_by).into()),
                self.problem.metric,
            );
        }
    }
}

/// The `partners` with which the other two quarters might save enough to make up the `rest`, each with the most
/// that the fourth quarter then saves. `own` has the marks that the leader adds to a partner's.
#[inline(never)]
fn promising(
    partners: &[Partner],
    marks: Marks,
    own: [u64; 2],
    [third, fourth]: [&Savings; 2],
    rest: u64,
) -> Vec<(Partner, u32)> {
    let mut promising = Vec::new();
    for partner in partners {
        let wanted = rest.saturating_sub(partner.saving.into()).min(Savings::ANY.into()) as u32;
        let (of_third, of_fourth) =
            (marks.sum(own[0], partner.marks[0]), marks.sum(own[1], partner.marks[1]));
        if third.roughly(of_third) + fourth.roughly(of_fourth) >= wanted
            && third.closely(of_third) + fourth.closely(of_fourth) >= wanted
        {
            let most = fourth.closely(of_fourth);
            promising.push((*partner, if most == Savings::ANY { u32::MAX } else { most }));
        }
    }
    promising
}

/// The least that the second best quarter saves, if all four save `needed` and the best `saving`.
fn least_second(needed: u64, saving: u64) -> u64 {
    needed.saturating_sub(saving).div_ceil(3)
}
