//! Finds axes for the move group. They are taken from the moves where they can be, since a move
//! along one axis is the cheapest to search and to play.

use num_integer::Integer;

use crate::dials::definition::rules::{Rules, order};
use crate::dials::echelon::{Echelon, prime_factors};
use crate::dials::group::Group;
use crate::dials::index::Index;
use crate::limits;

pub struct Axes {
    pub sizes: Vec<u32>,
    /// For each move, what it adds along each axis.
    pub steps: Vec<Vec<u32>>,
    /// No optimal answer is longer than this.
    pub longest: u32,
}

/// A move that is needed to reach every state, and how many times more states it reaches.
pub struct Generator {
    pub of_move: usize,
    pub growth: u32,
}

/// A few moves that generate the same group as all of them: first those that are independent.
pub fn generators(positions: &[u16], turns: &[Vec<u16>]) -> Vec<Generator> {
    let mut span = Echelon::new(positions.iter().map(|&positions| positions.into()).collect());
    let mut chosen = Vec::new();
    for independent_only in [true, false] {
        for (of_move, turns) in turns.iter().enumerate() {
            let mut wider = span.clone();
            let growth = wider.insert(turns.iter().map(|&turn| turn.into()).collect()) as u32;
            if growth > 1 && (!independent_only || growth == order(turns, positions)) {
                span = wider;
                chosen.push(Generator { of_move, growth });
            }
        }
    }
    chosen
}

impl Axes {
    /// The group must be small enough for a table.
    pub fn new(rules: &Rules, index: &Index) -> Self {
        let keep = |values: &Vec<u16>| index.dials().map(|dial| values[dial]).collect::<Vec<_>>();
        let (positions, turns) = (keep(&rules.positions), rules.turns.iter().map(keep).collect::<Vec<_>>());
        let chosen = generators(&positions, &turns);
        let group = Group::new(
            &positions,
            &chosen.iter().map(|generator| &turns[generator.of_move]).collect::<Vec<_>>(),
        );

        // A state's place is the generators that it takes to solve it, so that playing one goes down its axis.
        let widen = |counts: &[u32]| counts.iter().map(|&count| i64::from(count)).collect::<Vec<_>>();
        let mut steps: Vec<Vec<i64>> =
            turns.iter().map(|turns| widen(&group.solve(turns).unwrap_or_default())).collect();
        for (axis, generator) in chosen.iter().enumerate() {
            steps[generator.of_move] = (0..chosen.len()).map(|other| -i64::from(other == axis)).collect();
        }
        let mut relations = vec![vec![0; chosen.len()]; chosen.len()];
        group.orders().iter().enumerate().for_each(|(axis, &order)| relations[axis][axis] = order.into());
        group.null_space().iter().for_each(|pivot| relations[pivot.column] = widen(&pivot.row));
        let sizes = diagonalise(relations, &mut steps, group.size().saturated() as i64);

        let mut axes: Vec<(u32, usize)> = sizes
            .into_iter()
            .enumerate()
            .flat_map(|(axis, size)| parts(size).into_iter().map(move |part| (part, axis)))
            .collect();
        axes.sort_by_key(|&(size, _)| std::cmp::Reverse(size));
        let step = |step: &Vec<i64>| {
            axes.iter().map(|&(size, axis)| step[axis].rem_euclid(size.into()) as u32).collect()
        };
        Self {
            steps: steps.iter().map(step).collect(),
            sizes: axes.iter().map(|&(size, _)| size).collect(),
            longest: chosen.iter().map(|generator| rules.tariff().dearest(generator.growth)).sum(),
        }
    }
}

/// The sizes of the axes that one axis becomes: none if it is trivial, and its prime powers if it is
/// longer than a dial may be.
fn parts(size: u32) -> Vec<u32> {
    if size <= limits::POSITIONS.into() {
        return Vec::from_iter((size > 1).then_some(size));
    }
    prime_factors(size)
        .collect::<Vec<_>>()
        .chunk_by(|one, next| one == next)
        .map(|primes| primes.iter().product())
        .collect()
}

/// Changes axes until each of the `relations`, which are sums of generators that change nothing, lies
/// along one axis, as for a Smith normal form. It gives their lengths, and rewrites `steps` to match.
/// All sums are taken modulo the number of `states`, since that many of anything changes nothing.
fn diagonalise(mut relations: Vec<Vec<i64>>, steps: &mut [Vec<i64>], states: i64) -> Vec<u32> {
    let count = relations.len();
    for axis in 0..count {
        while let Some(other) =
            (axis + 1..count).find(|&other| relations[axis][other] != 0 || relations[other][axis] != 0)
        {
            while relations[other][axis] != 0 {
                let times = relations[other][axis].checked_div(relations[axis][axis]).unwrap_or(0);
                let columns = relations[other].iter().zip(&relations[axis]);
                relations[other] =
                    columns.map(|(value, part)| (value - times * part).rem_euclid(states)).collect();
                if relations[other][axis] != 0 {
                    relations.swap(axis, other);
                }
            }
            while relations[axis][other] != 0 {
                let times = relations[axis][other].checked_div(relations[axis][axis]).unwrap_or(0);
                let is_left = relations[axis][other] != times * relations[axis][axis];
                for row in relations.iter_mut().chain(steps.iter_mut()) {
                    row[other] = (row[other] - times * row[axis]).rem_euclid(states);
                    if is_left {
                        row.swap(axis, other);
                    }
                }
            }
        }
    }
    (0..count).map(|axis| relations[axis][axis].gcd(&states) as u32).collect()
}
