//! Viterbi's algorithm: takes the moves one at a time, keeping the least cost of each partial sum that
//! the remaining moves can still complete.
//!
//! Every solution is the first one plus one multiple of each of some null rows, the [`Strand`]s. A
//! partial sum is known by the multiples of the strands that have begun and not yet ended, so a layer
//! is a dense array with a digit for each. Its size is known beforehand, and depends on the [`order`].

mod order;
mod strands;

use rustc_hash::FxHashMap;

use super::{Direct, Optimum};
use crate::dials::Counts;
use crate::limits;
use crate::progress::{Allowance, OutOfWork};
use strands::Strand;

/// The partial sums that are taken together, in vectors; and the most prices that are made ready for them.
const RUN: usize = 1 << 10;
const READY_PRICES: usize = 1 << 15;
/// What an edge of an optimal path costs to follow, for each move: its counts are copied and kept.
const TRACE_WORK: u64 = 32;

pub struct Trellis {
    stages: Vec<Stage>,
    work: u64,
}

/// What one strand's multiple adds to: the place in the layer before, that in the layer after, and the move's count.
#[derive(Clone, Copy, Default)]
struct Place {
    from: usize,
    to: usize,
    count: u32,
}

#[derive(Clone, Copy)]
struct Digit {
    radix: usize,
    unit: Place,
}

/// The step from one layer to the next. Digits are listed least significant first.
struct Stage {
    of_move: usize,
    order: u32,
    /// The strands that go on past this move: first those that had begun, and then the new ones.
    lasting: Vec<Digit>,
    ending: Vec<Digit>,
}

impl Trellis {
    /// `None` unless it takes less work than `ceiling`.
    pub fn new(direct: &Direct, ceiling: u64) -> Option<Self> {
        let group = &direct.group;
        let dearest: u64 = group.orders().iter().map(|&order| u64::from(direct.tariff.dearest(order))).sum();
        let order = order::choose(direct, ceiling).filter(|_| dearest < u16::MAX.into())?;
        let strands = strands::shortest(group, &order);

        // In a layer, the strands that end soonest are the most significant.
        let layer = |done: usize| -> Vec<&Strand> {
            strands.iter().filter(|strand| strand.first < done && done <= strand.last).collect()
        };
        let size = |layer: &[&Strand]| {
            layer.iter().fold(1u64, |size, strand| size.saturating_mul(strand.radix.into()))
        };
        let (mut stages, mut work, mut sums) = (Vec::new(), 0u64, 0u64);
        for (at, &of_move) in order.iter().enumerate() {
            let (before, after) = (layer(at), layer(at + 1));
            sums = Some(sums.saturating_add(size(&after))).filter(|&sums| sums <= limits::TRELLIS_SUMS)?;
            let stride = |layer: &[&Strand], strand: &Strand| {
                layer
                    .iter()
                    .position(|other| std::ptr::eq(*other, strand))
                    .map_or(0, |lower| size(&layer[..lower]) as usize)
            };
            let digit = |strand: &&Strand| Digit {
                radix: strand.radix as usize,
                unit: Place {
                    from: stride(&before, strand),
                    to: stride(&after, strand),
                    count: strand.row[at],
                },
            };
            let (ending, lasting): (Vec<&Strand>, Vec<&Strand>) =
                before.iter().partition(|strand| strand.last == at);
            let lasting = lasting.iter().chain(after.iter().filter(|strand| strand.first == at));
            let stage = Stage {
                of_move,
                order: group.orders()[of_move],
                lasting: lasting.map(digit).collect(),
                ending: ending.iter().map(digit).collect(),
            };
            let (run, edges) = (stage.run().1 as u64, size(&after).saturating_mul(size(&ending)));
            work = work.saturating_add(
                edges / 2 + edges / run * 16 + 4 * size(&after) + 4 * run * u64::from(stage.order),
            );
            stages.push(stage);
        }
        (work < ceiling).then_some(Self { stages, work })
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    /// The best of the solutions that `counts` is one of.
    pub fn search(
        &self,
        direct: &Direct,
        counts: &[u32],
        allowance: &mut Allowance,
    ) -> Result<Optimum, OutOfWork> {
        let mut layers = vec![vec![0]];
        for stage in &self.stages {
            layers.push(stage.advance(direct, counts[stage.of_move], &layers[layers.len() - 1])?);
        }

        // Back along every optimal path, keeping for each partial sum the best way on and the number of ways.
        let mut tails =
            FxHashMap::from_iter([(0, Optimum { counts: Counts::from_elem(0, direct.moves), ties: 1 })]);
        for (stage, pair) in self.stages.iter().zip(layers.windows(2)).rev() {
            let (endings, mut longer) =
                (stage.places(&stage.ending).collect::<Vec<_>>(), FxHashMap::<usize, Optimum>::default());
            for (to, tail) in tails {
                allowance.spend((endings.len() + stage.lasting.len()) as u64 * 8)?;
                let start = Place { count: counts[stage.of_move], ..Place::default() };
                let lasting = stage.lasting.iter().fold(start, |place, digit| {
                    stage.moved(place, digit.unit, to / digit.unit.to % digit.radix)
                });
                for Place { from, count, .. } in endings.iter().map(|&ending| stage.moved(lasting, ending, 1))
                {
                    if u32::from(pair[0][from]) + direct.price(stage.of_move, count) == pair[1][to].into() {
                        allowance.spend(TRACE_WORK * direct.moves as u64)?;
                        let mut tail = tail.clone();
                        if let Some(own) = tail.counts.get_mut(stage.of_move) {
                            *own = direct.tariff.signed(count, stage.order);
                        }
                        longer
                            .entry(from)
                            .and_modify(|known| known.absorb(tail.clone(), direct.tariff))
                            .or_insert(tail);
                    }
                }
            }
            tails = longer;
        }
        tails.remove(&0).ok_or(OutOfWork)
    }
}

impl Stage {
    fn moved(&self, place: Place, unit: Place, times: usize) -> Place {
        let count = (u64::from(place.count) + u64::from(unit.count) * times as u64) % u64::from(self.order);
        Place { from: place.from + unit.from * times, to: place.to + unit.to * times, count: count as u32 }
    }

    /// What each choice of multiples for some digits adds up to.
    fn places(&self, digits: &[Digit]) -> impl Iterator<Item = Place> {
        let (mut multiples, mut sums) = (vec![0; digits.len()], vec![Place::default(); digits.len() + 1]);
        std::iter::successors(Some(Place::default()), move |_| {
            let lowest = (0..digits.len()).find(|&digit| multiples[digit] + 1 < digits[digit].radix)?;
            multiples[..lowest].fill(0);
            multiples[lowest] += 1;
            let (from, unit) = (sums[lowest], digits[lowest].unit);
            let sum = Place {
                from: from.from + unit.from,
                to: from.to + unit.to,
                count: self.wrapped(from.count + unit.count),
            };
            sums[..=lowest].fill(sum);
            Some(sum)
        })
    }

    fn wrapped(&self, count: u32) -> u32 {
        count.min(count.wrapping_sub(self.order))
    }

    /// How many of the lasting digits make a run of neighbours in the layer before, and its length.
    fn run(&self) -> (usize, usize) {
        let (mut digits, mut length) = (0, 1);
        for digit in self.lasting.iter().take_while(|digit| digit.unit.from != 0) {
            if length * digit.radix > RUN.min(READY_PRICES / self.order as usize) {
                break;
            }
            (digits, length) = (digits + 1, length * digit.radix);
        }
        (digits, length)
    }

    /// The layer after this move, whose count in the first solution is `base`.
    fn advance(&self, direct: &Direct, base: u32, before: &[u16]) -> Result<Vec<u16>, OutOfWork> {
        let (digits, length) = self.run();
        let (run, endings): (Vec<Place>, Vec<Place>) =
            (self.places(&self.lasting[..digits]).collect(), self.places(&self.ending).collect());
        let price: Vec<u16> = (0..2 * self.order)
            .map(|count| direct.price(self.of_move, (count + base) % self.order) as u16)
            .collect();
        let ready: Vec<u16> = (0..self.order as usize)
            .flat_map(|count| run.iter().map(|place| price[count + place.count as usize]).collect::<Vec<_>>())
            .collect();

        let (mut after, mut least) = (Vec::new(), vec![0; length]);
        let size = self.lasting.iter().map(|digit| digit.radix).product();
        after.try_reserve_exact(size).map_err(|_| OutOfWork)?;
        after.resize(size, 0);
        for outer in self.places(&self.lasting[digits..]) {
            least.fill(i16::MAX);
            for ending in &endings {
                let costs = &before[outer.from + ending.from..][..length];
                let prices = &ready[self.wrapped(outer.count + ending.count) as usize * length..][..length];
                // Signed minima are what every CPU has in vectors, so costs are shifted to suit.
                for ((least, &cost), &price) in least.iter_mut().zip(costs).zip(prices) {
                    *least = (*least).min((cost + price) as i16 ^ i16::MIN);
                }
            }
            run.iter()
                .zip(&least)
                .for_each(|(place, &least)| after[outer.to + place.to] = (least ^ i16::MIN) as u16);
        }
        Ok(after)
    }
}
