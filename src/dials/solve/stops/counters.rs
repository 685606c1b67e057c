//! Solves *counters*, dials with stops that each turn only one way, by dynamic programming over the bits of
//! the counts. Each dial must be turned by a known amount, so the counts solve linear equations in whole
//! numbers from 0 up, and no states need be listed.
//!
//! The counts' lowest bits must solve the equations modulo 2, which leaves few choices. What is then left is
//! even, and halving it gives a smaller puzzle of the same kind. Whatever the low bits were, they leave only
//! a small carry on each dial, so few such puzzles ever arise, and each is solved once.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::budget::{OutOfWork, WorkBudget};
use crate::dials::rules::Counts;
use crate::dials::rules::{Metric, Rules, State};
use crate::dials::solve::linear::group::Group;

/// The work of trying one choice of low bits, beyond touching the dials; and the work of storing a result.
const CHOICE_WORK: u64 = 16;
const MEMORY_WORK: u64 = 1000;

/// A distance for each dial, measured in the one direction that the dial turns.
type Amounts = SmallVec<[i32; 12]>;

/// The best counts that take a state to the goal, if any do.
pub fn solve(rules: &Rules, state: &State, budget: &mut WorkBudget) -> Result<Option<Counts>, OutOfWork> {
    let goals: Vec<Amounts> =
        rules.goal.states(&rules.positions).filter_map(|goal| amounts(rules, state, &goal)).collect();
    let turns_something =
        |&move_index: &usize| (0..state.len()).any(|dial| rules.turn(move_index, dial) != 0);
    let moves: Vec<usize> = (0..rules.turns.len()).filter(turns_something).collect();
    let fewest_plays = Search::new(rules, &moves, budget)?.best_of(&goals)?;
    if fewest_plays.is_none() || !rules.metric.is_any_amount() {
        return Ok(fewest_plays);
    }
    // Each move that is played costs 1, so the smallest sets of moves are tried first.
    for size in 0..=moves.len() {
        let mut best: Option<Counts> = None;
        for chosen in subsets(&moves, size) {
            let found = Search::new(rules, &chosen, budget)?.best_of(&goals)?;
            let by_plays = |left: &Counts, right: &Counts| plays(left).cmp(&plays(right));
            best = best
                .into_iter()
                .chain(found)
                .min_by(|left, right| by_plays(left, right).then_with(|| rules.metric.compare(left, right)));
        }
        if best.is_some() {
            return Ok(best);
        }
    }
    Ok(fewest_plays)
}

/// How far each dial is from `goal`. `None` if some dial would have to go a way that no move turns it.
fn amounts(rules: &Rules, state: &State, goal: &State) -> Option<Amounts> {
    let amount = |dial: usize| {
        let change = i32::from(goal[dial]) - i32::from(state[dial]);
        let is_possible =
            change == 0 || (0..rules.turns.len()).any(|move_index| rules.turn(move_index, dial) * change > 0);
        is_possible.then_some(change.abs())
    };
    (0..state.len()).map(amount).collect()
}

fn subsets(items: &[usize], size: usize) -> impl Iterator<Item = Vec<usize>> {
    let places = std::iter::successors(Some(Vec::from_iter(0..size)), move |places| {
        let last_free = (0..size).rev().find(|&at| places[at] + size - at < items.len())?;
        Some(places[..last_free].iter().copied().chain(places[last_free] + 1..).take(size).collect())
    });
    places.map(|places| places.into_iter().map(|place| items[place]).collect())
}

fn plays(counts: &[i32]) -> i32 {
    counts.iter().sum()
}

/// Ranks by fewest plays, then dictionary order; with any amount, that order holds only for answers that play
/// the same moves. Adding the same counts to both, or doubling both, keeps the ranking, as halving needs.
fn compare(left: &[i32], right: &[i32], metric: Metric) -> Ordering {
    let by_plays = plays(left).cmp(&plays(right));
    by_plays.then_with(|| if metric.is_any_amount() { left.cmp(right) } else { right.cmp(left) })
}

fn keep_better(best: &mut Option<Counts>, other: Option<Counts>, metric: Metric) {
    if other
        .as_ref()
        .is_some_and(|other| best.as_ref().is_none_or(|best| compare(other, best, metric).is_lt()))
    {
        *best = other;
    }
}

struct Search<'a> {
    metric: Metric,
    /// For each move, how far it turns each dial. One that is not to be played turns none.
    turns: Vec<Amounts>,
    /// The group of the moves modulo 2, which solves for the counts' lowest bits.
    parities: Group,
    /// A basis of the sets of moves that, played once each, turn every dial by an even amount.
    even_sets: Vec<Vec<usize>>,
    /// The best counts for each smaller puzzle solved so far.
    known: FxHashMap<Amounts, Option<Counts>>,
    budget: &'a mut WorkBudget,
}

impl<'a> Search<'a> {
    /// A search that plays only these `moves`.
    fn new(rules: &Rules, moves: &[usize], budget: &'a mut WorkBudget) -> Result<Self, OutOfWork> {
        let dials = rules.positions.len();
        budget.spend(MEMORY_WORK + ((moves.len() + 8) * rules.turns.len() * (dials + 8)) as u64)?;
        let mut turns = vec![Amounts::from_elem(0, dials); rules.turns.len()];
        for &move_index in moves {
            turns[move_index] = (0..dials).map(|dial| rules.turn(move_index, dial).abs()).collect();
        }
        let parities =
            Group::new(&vec![2; dials], &Vec::from_iter(turns.iter().map(|turns| lowest_bits(turns))));
        let played =
            |counts: &[u32]| (0..counts.len()).filter(|&move_index| counts[move_index] == 1).collect();
        let mut even_sets: Vec<Vec<usize>> =
            parities.null_space().iter().map(|pivot| played(&pivot.row)).collect();
        even_sets.extend(
            moves
                .iter()
                .filter(|&&move_index| parities.orders()[move_index] == 1)
                .map(|&move_index| vec![move_index]),
        );
        Ok(Self { metric: rules.metric, turns, parities, even_sets, known: FxHashMap::default(), budget })
    }

    fn best_of(&mut self, goals: &[Amounts]) -> Result<Option<Counts>, OutOfWork> {
        let furthest_turn = self.turns.iter().flatten().copied().max().unwrap_or(0);
        let mut best: Option<Counts> = None;
        for amounts in goals {
            let reach = best.as_ref().map_or(i32::MAX, |best| plays(best).saturating_mul(furthest_turn));
            if amounts.iter().all(|&amount| amount <= reach) {
                keep_better(&mut best, self.best(amounts)?, self.metric);
            }
        }
        Ok(best)
    }

    fn best(&mut self, amounts: &Amounts) -> Result<Option<Counts>, OutOfWork> {
        if amounts.iter().all(|&amount| amount == 0) {
            return Ok(Some(Counts::from_elem(0, self.turns.len())));
        }
        if let Some(known) = self.known.get(amounts) {
            return Ok(known.clone());
        }
        let size = (amounts.len() + self.turns.len()) as u64;
        self.budget.spend(MEMORY_WORK + size * (size + 8))?;
        let best = match self.parities.solve(&lowest_bits(amounts)) {
            Some(low_bits) => self.best_over_low_bits(amounts, &low_bits)?,
            None => None,
        };
        self.known.insert(amounts.clone(), best.clone());
        Ok(best)
    }

    /// Tries the `first` choice of low bits, and all that differ from it by even sets, in Gray code order.
    fn best_over_low_bits(&mut self, amounts: &Amounts, first: &[u32]) -> Result<Option<Counts>, OutOfWork> {
        let choices = 1u64.checked_shl(self.even_sets.len() as u32).ok_or(OutOfWork)?;
        self.budget.spend(choices.saturating_mul(CHOICE_WORK + 2 * (amounts.len() + first.len()) as u64))?;
        let mut choice = Choice { low_bits: Counts::from_elem(0, first.len()), left: amounts.clone() };
        (0..first.len())
            .filter(|&move_index| first[move_index] == 1)
            .for_each(|move_index| choice.toggle(move_index, &self.turns));
        let mut best = None;
        for tried in 1..=choices {
            if choice.left.iter().all(|&left| left >= 0) {
                let mut counts = self.best(&choice.left.iter().map(|left| left / 2).collect())?;
                for (count, low_bit) in counts.iter_mut().flatten().zip(&choice.low_bits) {
                    *count = 2 * *count + low_bit;
                }
                keep_better(&mut best, counts, self.metric);
            }
            for &move_index in self.even_sets.get(tried.trailing_zeros() as usize).into_iter().flatten() {
                choice.toggle(move_index, &self.turns);
            }
        }
        Ok(best)
    }
}

/// The counts' lowest bits, and the amounts that are left once those are played.
struct Choice {
    low_bits: Counts,
    left: Amounts,
}

impl Choice {
    fn toggle(&mut self, move_index: usize, turns: &[Amounts]) {
        let change = 1 - 2 * self.low_bits[move_index];
        self.low_bits[move_index] += change;
        self.left.iter_mut().zip(&turns[move_index]).for_each(|(left, turn)| *left -= change * turn);
    }
}

fn lowest_bits(amounts: &[i32]) -> Vec<u16> {
    amounts.iter().map(|amount| (amount % 2) as u16).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::dials::notation::definition::changes::Changes;
    use crate::dials::plain::{self, seeded};
    use crate::dials::rules::Definition;

    const POSITIONS: u32 = 6;

    proptest! {
        #![proptest_config(seeded(200))]

        /// The solver would make a table of so few states, so here the halving is forced.
        #[test]
        fn halving_finds_the_optimum_of_plain_enumeration(
            turns in prop::collection::vec([0..3i64, 0..3, -2..1], 1..=5),
            starts in prop::collection::vec([0..POSITIONS as u16, 0..POSITIONS as u16, 0..POSITIONS as u16], 12),
        ) {
            let positions = Some(vec![POSITIONS.into()]);
            let changes = Changes { positions, stops: true, goal: Some("5 5 0".into()), ..Changes::default() };
            let definition = Definition::from_moves(turns.iter().map(Vec::from).collect(), &changes).unwrap();
            let rules = definition.rules();
            let choices = plain::every_choice(&vec![POSITIONS; turns.len()]);
            for start in starts {
                let end = |counts: &[u32], dial: usize| {
                    let turned = turns.iter().zip(counts).map(|(turns, &count)| turns[dial] * i64::from(count));
                    i64::from(start[dial]) + turned.sum::<i64>()
                };
                let solving = choices.iter().filter(|counts| [0, 1, 2].map(|dial| end(counts, dial)) == [5, 5, 0]);
                let answers = Vec::from_iter(solving.map(|counts| {
                    (counts.iter().sum::<u32>().into(), counts.iter().map(|&count| count as i32).collect())
                }));
                let known = (!answers.is_empty()).then(|| plain::best(answers, rules.metric).counts);
                prop_assert_eq!(solve(rules, &start.into(), &mut WorkBudget(u64::MAX)).ok(), Some(known));
            }
        }
    }
}
