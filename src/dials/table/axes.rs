//! Numbers the solvable states, by splitting the move group into a product of cyclic groups, its *axes*.
//!
//! A few moves are chosen as generators, and the matrix of relations between them is diagonalised, as for a
//! Smith normal form. Moves serve as axes where they can, since a move along a single axis is the cheapest to
//! search and to play.

use num_integer::Integer;

use crate::dials::rules::{Rules, order};
use crate::dials::solve::graph::Numbering;
use crate::dials::solve::graph::index::Index;
use crate::dials::solve::graph::space::LONGEST_AXIS;
use crate::dials::solve::linear::echelon::Echelon;
use crate::dials::solve::linear::group::Group;
use crate::primes::prime_factors;

pub struct Axes {
    pub numbering: Numbering,
    /// No optimal answer is longer than this.
    pub longest: u32,
}

/// A move that reaches `growth` times as many states as the generators before it do alone.
pub struct Generator {
    pub move_index: usize,
    pub growth: u32,
}

/// A few moves that generate the same group as all of them. Independent moves, whose growth is their whole
/// order, are chosen first.
pub fn generators(positions: &[u16], turns: &[Vec<u16>]) -> Vec<Generator> {
    let mut span = Echelon::new(positions.iter().map(|&positions| positions.into()).collect());
    let mut chosen = Vec::new();
    for independent_only in [true, false] {
        for (move_index, turns) in turns.iter().enumerate() {
            let mut wider = span.clone();
            let growth = wider.insert(turns.iter().map(|&turn| turn.into()).collect()) as u32;
            if growth > 1 && (!independent_only || growth == order(turns, positions)) {
                span = wider;
                chosen.push(Generator { move_index, growth });
            }
        }
    }
    chosen
}

impl Axes {
    /// The group must be small enough for a table.
    pub fn new(rules: &Rules, index: &Index) -> Self {
        // The dials of the index tell all solvable states apart, so the others can be left out.
        let keep = |values: &Vec<u16>| index.dials().map(|dial| values[dial]).collect::<Vec<_>>();
        let positions = keep(&rules.positions);
        let turns: Vec<Vec<u16>> = rules.matrix().iter().map(keep).collect();
        let chosen = generators(&positions, &turns);
        let group = Group::new(
            &positions,
            &Vec::from_iter(chosen.iter().map(|generator| &turns[generator.move_index])),
        );

        // A state's coordinates are the generators' counts that solve it, so a generator's own step is -1.
        let mut steps: Vec<Vec<i64>> =
            turns.iter().map(|turns| widen(&group.solve(turns).unwrap_or_default())).collect();
        for (axis, generator) in chosen.iter().enumerate() {
            steps[generator.move_index] = (0..chosen.len()).map(|other| -i64::from(other == axis)).collect();
        }
        let sizes = diagonalise(relations(&group), &mut steps, group.size() as i64);

        let split = |(axis, size)| parts(size).into_iter().map(move |part| (part, axis));
        let mut axes: Vec<(u32, usize)> = sizes.into_iter().enumerate().flat_map(split).collect();
        axes.sort_by_key(|&(size, _)| std::cmp::Reverse(size));
        let step = |step: &Vec<i64>| {
            axes.iter().map(|&(size, axis)| step[axis].rem_euclid(size.into()) as u32).collect()
        };
        Self {
            numbering: Numbering::Moves {
                steps: steps.iter().map(step).collect(),
                sizes: axes.iter().map(|&(size, _)| size).collect(),
            },
            longest: chosen.iter().map(|generator| rules.metric.max_cost(generator.growth)).sum(),
        }
    }
}

fn widen(counts: &[u32]) -> Vec<i64> {
    counts.iter().map(|&count| count.into()).collect()
}

/// For each generator, the least sum of it and later generators that changes nothing: a row of the null
/// space, or else the generator alone, played as often as its order.
fn relations(group: &Group) -> Vec<Vec<i64>> {
    let mut relations: Vec<Vec<i64>> = group.circles().map(|circle| widen(&circle)).collect();
    for pivot in group.null_space() {
        relations[pivot.column] = widen(&pivot.row);
    }
    relations
}

/// The sizes of the axes that one axis becomes: none if it is trivial, and its prime powers if it is
/// longer than a dial may be.
fn parts(size: u32) -> Vec<u32> {
    if size <= LONGEST_AXIS {
        return Vec::from_iter((size > 1).then_some(size));
    }
    prime_factors(size)
        .collect::<Vec<_>>()
        .chunk_by(|one, next| one == next)
        .map(|primes| primes.iter().product())
        .collect()
}

/// Diagonalises the `relations`, which are sums of generators that change nothing, so that each lies along
/// one axis. Returns the axes' sizes, and rewrites `steps` in those axes. All sums are taken modulo the
/// number of `states`, since any move played that often changes nothing.
fn diagonalise(mut relations: Vec<Vec<i64>>, steps: &mut [Vec<i64>], states: i64) -> Vec<u32> {
    let count = relations.len();
    for axis in 0..count {
        while let Some(other) =
            (axis + 1..count).find(|&other| relations[axis][other] != 0 || relations[other][axis] != 0)
        {
            // Euclid's algorithm on two rows clears the entry below the diagonal. It changes no axis.
            while relations[other][axis] != 0 {
                let times = relations[other][axis].checked_div(relations[axis][axis]).unwrap_or(0);
                let columns = relations[other].iter().zip(&relations[axis]);
                relations[other] =
                    columns.map(|(value, part)| (value - times * part).rem_euclid(states)).collect();
                if relations[other][axis] != 0 {
                    relations.swap(axis, other);
                }
            }
            // Euclid's algorithm on two columns clears the entry right of the diagonal. That changes the
            // axes, so the steps change with them.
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
