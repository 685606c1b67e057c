//! Improves an answer that cannot be proved, by large neighbourhood search. A random choice of the moves that
//! cost nothing in the best answer keep their counts. The solutions that are left are few enough to be searched
//! exactly, and the best of them is the start of the next step.

use rayon::prelude::*;

use super::{Bracket, Exhaustive, Optimum, Problem, Transform};
use crate::budget::{MeteredBudget, OutOfWork};
use crate::dials::solve::linear::echelon::Form;
use crate::dials::solve::linear::null_space::{NullSpace, selected, size_of};
use crate::progress::Meter;
use crate::survey::Rng;

/// So many steps are tried at once. The number does not depend on the threads, and so neither does any result.
const ABREAST: usize = 4;
/// A step searches about this many solutions for each unit of work that it takes to set up.
const SOLUTIONS_A_UNIT: u64 = 8;

/// Makes the `bracket`'s best as cheap as the `budget` allows, or until it meets the bound. No solution may cost
/// more than `max_cost`.
pub fn improve(problem: Problem, max_cost: u64, bracket: &mut Bracket, budget: &mut MeteredBudget) {
    let mut seeds = 0..;
    while bracket.best.length > bracket.lower_bound {
        let share = budget.left() / ABREAST as u64;
        let step = |seed: u64| {
            let mut budget = MeteredBudget::new(share, Meter::unwatched());
            let found = step(problem, max_cost, &bracket.best, seed, &mut budget).ok()?;
            Some((found, share - budget.left()))
        };
        let seeds = Vec::from_iter(seeds.by_ref().take(ABREAST));
        let steps: Vec<(Optimum, u64)> = seeds.into_par_iter().filter_map(step).collect();
        let work = steps.iter().map(|(_, work)| work).sum();
        let Some((found, _)) = steps.into_iter().min_by_key(|(found, _)| found.length) else { return };
        // Taking an equally cheap answer moves the search across a plateau.
        bracket.best = found;
        if budget.note(work).is_err() {
            return;
        }
    }
}

fn step(
    problem: Problem,
    max_cost: u64,
    best: &Optimum,
    seed: u64,
    budget: &mut MeteredBudget,
) -> Result<Optimum, OutOfWork> {
    let moves = problem.solution.len();
    let planned_rows = problem.null_space.rows.len().min(24);
    let setting_up = problem.null_space.arranging_work(moves) + Transform::planning_work(planned_rows, moves);
    budget.spend(setting_up)?;

    let mut counts = problem.unsigned(&best.counts);
    let mut sequence = Rng::new(seed).shuffled(moves);
    sequence.sort_by_key(|&move_index| problem.prices.get(move_index, counts[move_index]));
    let NullSpace { orders, mut rows } = problem.null_space.arranged(&sequence, Form::Echelon);
    let most = (SOLUTIONS_A_UNIT * setting_up).min(budget.left());
    let kept = (0..rows.len() - 1).find(|&kept| size_of(&rows[kept..]) <= most).unwrap_or(rows.len() - 1);
    let mut nearby = NullSpace { orders, rows: rows.split_off(kept) };
    // Where no transform fits, far fewer solutions can be searched in that time.
    let method = loop {
        match Exhaustive::plain(&nearby, max_cost) {
            (Exhaustive::OneBlock, work) if work > most && nearby.rows.len() > 1 => nearby.rows.remove(0),
            (method, _) => break method,
        };
    };

    let solution = &selected(&counts, &sequence);
    let arranged =
        Problem { solution, null_space: &nearby, prices: &problem.prices.selected(&sequence), ..problem };
    let found = arranged.unsigned(&method.search(arranged, budget)?.counts);
    sequence.iter().zip(found).for_each(|(&move_index, count)| counts[move_index] = count);
    Ok(problem.optimum(&counts, 0))
}
