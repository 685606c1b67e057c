//! The Brouwer-Zimmermann method: blocks whose counts each fix a solution. If there are 92 of them, a solution
//! of under 368 presses has at most three in one of them, and those few choices can all be tried.
//!
//! Where the moves are too few for two such blocks, they are all one block, and this is plain branch and bound.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::walk::{Screen, Walk};
use crate::budget::{MeteredBudget, OutOfWork};
use crate::dials::solve::linear::echelon::Form;
use crate::dials::solve::linear::null_space::{NullSpace, selected};
use crate::dials::solve::search::{Bracket, Optimum, Prices, Problem};
use crate::survey::Rng;

/// So many blocks are walked at once, each for a slice of work, after which they share what they have found.
/// Neither number depends on the threads, and so neither does any result.
const ABREAST: usize = 8;
const SLICE_WORK: u64 = 1 << 20;
/// Moves beyond the fewest that could fix a solution, which usually make sure of it.
const SPARE_MOVES: usize = 16;

/// About the most work that [`search_one_block`] can take.
pub fn one_block_work(null_space: &NullSpace) -> u64 {
    null_space.size().saturating_mul(Walk::leaf_work(null_space.orders.len()))
}

/// The problem's best solution, by branch and bound alone.
pub fn search_one_block(problem: Problem, budget: &mut MeteredBudget) -> Result<Optimum, OutOfWork> {
    let mut best = Bracket::of(problem).best;
    walk_one_block(problem, u64::MAX, &mut best, budget).map(|()| best)
}

fn walk_one_block(
    problem: Problem,
    target: u64,
    best: &mut Optimum,
    budget: &mut MeteredBudget,
) -> Result<(), OutOfWork> {
    let mut walk = Walk::new(problem, problem.solution.len(), target);
    while !walk.is_finished() {
        let work = walk.advance(problem, SLICE_WORK.min(budget.left()), best, |counts, length, best| {
            best.absorb(Optimum { counts: problem.signed(counts), length, ties: 1 }, problem.metric);
            counts.len() as u64
        });
        budget.note(work)?;
    }
    Ok(())
}

/// The blocks of one null space, which are found when they are first needed.
#[derive(Default)]
pub struct InformationSets {
    blocks: OnceLock<Vec<Vec<usize>>>,
}

impl InformationSets {
    /// Raises the `bracket`'s bound until it proves the best, or until the work runs out.
    pub fn search(
        &self,
        problem: Problem,
        bracket: &mut Bracket,
        budget: &mut MeteredBudget,
    ) -> Result<(), OutOfWork> {
        let null_space = problem.null_space;
        // Every state pays for finding the blocks, so that no answer depends on the states before it.
        let finding = 4 * null_space.arranging_work(null_space.orders.len());
        let can_be_cut = null_space.orders.len() >= 2 * null_space.rows.len() && finding <= budget.left() / 2;
        let blocks = match can_be_cut {
            true => budget.spend(finding).map(|()| &self.blocks.get_or_init(|| cut(null_space))[..])?,
            false => &[],
        };
        let next_target = |bound: u64| bound + bound.saturating_sub(1) / 4;
        if blocks.len() < 2 {
            return bracket.deepen(next_target, |target, best| walk_one_block(problem, target, best, budget));
        }
        let cheapest = |(move_index, &order)| problem.prices.cheapest(move_index, order);
        let cheapest = &Vec::from_iter(null_space.orders.iter().enumerate().map(cheapest));
        bracket
            .deepen(next_target, |target, best| Round { problem, blocks, cheapest, target }.run(best, budget))
    }
}

/// Cuts the moves, in a random sequence, into as many blocks as can each fix a solution. Moves that stand side
/// by side in a puzzle often fix each other, and would be wasted in one block.
fn cut(null_space: &NullSpace) -> Vec<Vec<usize>> {
    let sequence = Rng::new(0).shuffled(null_space.orders.len());
    let mut rest = &sequence[..];
    let mut blocks = Vec::new();
    let mut width = null_space.rows.len() + SPARE_MOVES;
    loop {
        let window = &rest[..width.min(rest.len())];
        // The null space's own pivots are needed only if the window fixes no solution.
        let columns = Vec::from_iter(window.iter().copied().chain(null_space.pivot_columns()));
        match null_space.arranged(&columns, Form::Echelon).pivot_columns().last() {
            Some(last) if last < window.len() => {
                blocks.push(window[..=last].to_vec());
                rest = &rest[last + 1..];
            }
            _ if window.len() < rest.len() => width *= 2,
            _ => return blocks,
        }
    }
}

/// One round of deepening, which meets every solution that costs no more than `target`.
struct Round<'a> {
    problem: Problem<'a>,
    blocks: &'a [Vec<usize>],
    /// Each move's cheapest count, and the least that another costs.
    cheapest: &'a [(u32, u32)],
    target: u64,
}

/// A block that is being walked. Its null space has the block's own moves, then those of its screen, and last
/// the pivots of the whole problem's.
struct Block {
    number: usize,
    null_space: NullSpace,
    prices: Prices,
    screen: Screen,
    walk: Walk,
}

impl Round<'_> {
    fn run(&self, best: &mut Optimum, budget: &mut MeteredBudget) -> Result<(), OutOfWork> {
        // For each block that has been begun, the least that it can cost in a solution that it does not list.
        let mut floors: Vec<u64> = Vec::new();
        let mut walking: Vec<Block> = Vec::new();
        loop {
            let mut beginning = Vec::new();
            while walking.len() + beginning.len() < ABREAST
                && let Some(floor) = self.next_floor(&floors, best.length)
            {
                let columns = self.columns(floors.len());
                budget.spend(2 * self.problem.null_space.arranging_work(columns.len()))?;
                beginning.push((floors.len(), columns));
                floors.push(floor);
            }
            walking.par_extend(
                beginning
                    .into_par_iter()
                    .map(|(number, columns)| self.begin(number, &columns, floors[number])),
            );
            if walking.is_empty() {
                return Ok(());
            }
            let slice = SLICE_WORK.min(budget.left() / walking.len() as u64);
            let advance = |block: &mut Block| {
                let mut found = best.fork();
                (self.advance(block, &floors, slice, &mut found), found)
            };
            let (work, found): (Vec<u64>, Vec<Optimum>) = walking.par_iter_mut().map(advance).unzip();
            found.into_iter().for_each(|found| best.absorb(found, self.problem.metric));
            // A unit of work is that of two cores, of which a single walk can use only one.
            budget.note(work.iter().sum::<u64>().div_ceil(2))?;
            walking.retain(|block| !block.walk.is_finished());
        }
    }

    /// The floor for the next block, or `None` if the `floors` so far add up to more than is looked for. The
    /// low floors come first, since a find among them may spare the high ones.
    fn next_floor(&self, floors: &[u64], best_length: u64) -> Option<u64> {
        let needed = (self.target.min(best_length) + 1)
            .checked_sub(floors.iter().sum())
            .filter(|&needed| needed > 0)?;
        // A floor of 2 takes hardly longer than a floor of 1, and halves the blocks that must be prepared.
        Some((needed / (self.blocks.len() - floors.len()) as u64).max(needed.min(2)))
    }

    /// The columns of a [`Block`]. Its screen has enough of the other blocks' moves that a solution which is
    /// not special costs more than the target in those alone.
    fn columns(&self, number: usize) -> Vec<usize> {
        let (before, from_here) = self.blocks.split_at(number);
        let mut wanted = self.target.saturating_mul(5) / 2 + 64;
        let screen = from_here[1..].iter().chain(before).flatten().take_while(|&&move_index| {
            let is_wanted = wanted > 0;
            wanted = wanted.saturating_sub(self.cheapest[move_index].1.into());
            is_wanted
        });
        from_here[0].iter().chain(screen).copied().chain(self.problem.null_space.pivot_columns()).collect()
    }

    fn begin(&self, number: usize, columns: &[usize], floor: u64) -> Block {
        let null_space = self.problem.null_space.arranged(columns, Form::Reduced);
        let prices = self.problem.prices.selected(columns);
        let solution = &selected(self.problem.solution, columns);
        let own = self.blocks[number].len();
        let screened = &columns[own..columns.len() - self.problem.null_space.rows.len()];
        let screen = Screen::new(screened.iter().map(|&move_index| self.cheapest[move_index]));
        let walk = Walk::new(
            Problem { solution, null_space: &null_space, prices: &prices, ..self.problem },
            own,
            floor - 1,
        );
        Block { number, null_space, prices, screen, walk }
    }

    /// Walks a block on for a `slice` of work, and returns the work that it has really taken.
    fn advance(&self, block: &mut Block, floors: &[u64], slice: u64, best: &mut Optimum) -> u64 {
        let Block { number, ref null_space, ref prices, ref screen, ref mut walk } = *block;
        let problem = self.problem;
        let own = self.blocks[number].len();
        let pivots = problem.null_space.rows.len();
        walk.advance(Problem { null_space, prices, ..problem }, slice, best, |counts, cost, best| {
            let (screened, at_pivots) = counts[own..].split_at(counts.len() - own - pivots);
            if cost + screen.least_cost(problem.level, screened) > self.target.min(best.length) {
                return screen.work();
            }
            let counts = problem.solution_with(at_pivots);
            // A solution is counted by the first block that lists it.
            let is_listed =
                |(moves, &floor): (&Vec<usize>, &u64)| problem.cost(&counts, moves.iter().copied()) < floor;
            let is_first = !self.blocks[..number].iter().zip(floors).any(is_listed);
            best.absorb(problem.optimum(&counts, is_first.into()), problem.metric);
            screen.work() + problem.completing_work()
        })
    }
}
