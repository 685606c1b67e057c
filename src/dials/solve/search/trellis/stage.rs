//! The step from one layer of a trellis to the next, which takes in one move.

use super::rows::TrellisRow;
use crate::dials::solve::linear::modular::saturating_product;
use crate::dials::solve::search::Problem;

/// The most partial sums in a *span*, the stretch of a layer that is worked on together in vectors; and the
/// most prices that are laid out beforehand for a span.
const SPAN: usize = 1 << 10;
const READY_PRICES: usize = 1 << 15;

/// An edge of the trellis, or one row's share of an edge: an index in the layer before, an index in the layer
/// after, and the move's count.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub from: usize,
    pub to: usize,
    pub count: u32,
}

/// A trellis row as a digit of a layer's index. `unit` is what each further multiple of the row adds.
#[derive(Clone, Copy)]
struct Digit {
    radix: usize,
    unit: Place,
}

/// The edges between two neighbouring layers. Digits are listed least significant first.
pub struct Stage {
    pub move_index: usize,
    pub order: u32,
    /// The rows that go on past this move: first those that were open already, then those that begin here.
    lasting: Vec<Digit>,
    /// The rows whose last move this is. One that plays no other move is open in neither layer.
    ending: Vec<Digit>,
}

/// The rows that are open after `done` moves. The rows that end soonest are the most significant digits.
pub fn layer(rows: &[TrellisRow], done: usize) -> Vec<&TrellisRow> {
    rows.iter().filter(|row| row.first < done && done <= row.last).collect()
}

/// The number of partial sums in a layer, saturating at `u64::MAX`.
pub fn size(layer: &[&TrellisRow]) -> u64 {
    saturating_product(layer.iter().map(|row| row.radix))
}

/// The place value of a row's digit in a layer's index, or 0 if the row is not open there.
fn stride(layer: &[&TrellisRow], row: &TrellisRow) -> usize {
    let digit = layer.iter().position(|other| std::ptr::eq(*other, row));
    digit.map_or(0, |digit| size(&layer[..digit]) as usize)
}

fn choices(digits: &[Digit]) -> usize {
    digits.iter().map(|digit| digit.radix).product()
}

impl Stage {
    /// The stage of the move that stands `at` this place in the sequence.
    pub fn new(rows: &[TrellisRow], at: usize, move_index: usize, order: u32) -> Self {
        let before = layer(rows, at);
        let after = layer(rows, at + 1);
        let digit = |row: &TrellisRow| Digit {
            radix: row.radix as usize,
            unit: Place { from: stride(&before, row), to: stride(&after, row), count: row.row[at] },
        };
        let going_on = before.iter().filter(|row| row.last != at);
        let beginning = after.iter().filter(|row| row.first == at);
        Self {
            move_index,
            order,
            lasting: going_on.chain(beginning).copied().map(digit).collect(),
            ending: rows.iter().filter(|row| row.last == at).map(digit).collect(),
        }
    }

    /// The number of partial sums in the layer after this stage.
    pub fn sums(&self) -> usize {
        choices(&self.lasting)
    }

    /// The estimated work of [`Self::advance`].
    pub fn work(&self) -> u64 {
        let sums = self.sums() as u64;
        let edges = sums.saturating_mul(choices(&self.ending) as u64);
        let span = choices(self.span()) as u64;
        edges / 2 + edges / span * 16 + 4 * sums + 4 * span * u64::from(self.order)
    }

    /// The estimated work of [`Self::edges_into`].
    pub fn trace_work(&self) -> u64 {
        8 * (choices(&self.ending) + self.lasting.len()) as u64
    }

    /// Every edge that leads to one partial sum, where the move's count in the first solution is `base`.
    pub fn edges_into(&self, to: usize, base: u32) -> impl Iterator<Item = Place> {
        let start = Place { count: base, ..Place::default() };
        let with_digit =
            |place, digit: &Digit| self.moved(place, digit.unit, to / digit.unit.to % digit.radix);
        let lasting = self.lasting.iter().fold(start, with_digit);
        self.places(&self.ending).map(move |ending| self.moved(lasting, ending, 1))
    }

    fn moved(&self, place: Place, unit: Place, times: usize) -> Place {
        let count = (u64::from(place.count) + u64::from(unit.count) * times as u64) % u64::from(self.order);
        Place { from: place.from + unit.from * times, to: place.to + unit.to * times, count: count as u32 }
    }

    /// What each choice of multiples for some digits adds up to, counting as an odometer does.
    fn places(&self, digits: &[Digit]) -> impl Iterator<Item = Place> {
        let mut multiples = vec![0; digits.len()];
        // For each digit, what it and the higher ones add up to.
        let mut sums = vec![Place::default(); digits.len()];
        std::iter::successors(Some(Place::default()), move |_| {
            let lowest = (0..digits.len()).find(|&digit| multiples[digit] + 1 < digits[digit].radix)?;
            multiples[..lowest].fill(0);
            multiples[lowest] += 1;
            let unit = digits[lowest].unit;
            let sum = Place {
                from: sums[lowest].from + unit.from,
                to: sums[lowest].to + unit.to,
                count: self.wrapped(sums[lowest].count + unit.count),
            };
            sums[..=lowest].fill(sum);
            Some(sum)
        })
    }

    /// A count below twice the order, reduced with no division.
    fn wrapped(&self, count: u32) -> u32 {
        count.min(count.wrapping_sub(self.order))
    }

    /// The digits of a span: the first few lasting ones, whose partial sums are contiguous in the layer before.
    fn span(&self) -> &[Digit] {
        let most = SPAN.min(READY_PRICES / self.order as usize);
        let had_begun = self.lasting.iter().take_while(|digit| digit.unit.from != 0).count();
        let digits = (1..=had_begun).take_while(|&digits| choices(&self.lasting[..digits]) <= most).count();
        &self.lasting[..digits]
    }

    /// For each count that the other digits may give the move, its price at each place of the `span`.
    fn prices(&self, problem: Problem, span: &[Place]) -> Vec<u16> {
        let base = problem.solution[self.move_index];
        let price = |count: u32| problem.prices.get(self.move_index, (count + base) % self.order) as u16;
        let by_count: &[u16] = &Vec::from_iter((0..2 * self.order).map(price));
        let along_span = |count: usize| span.iter().map(move |place| by_count[count + place.count as usize]);
        (0..self.order as usize).flat_map(along_span).collect()
    }

    /// Fills the layer after this move with the least cost over the edges into each partial sum.
    #[inline(always)]
    pub fn advance(&self, problem: Problem, before: &[u16], after: &mut [u16]) {
        let (inner, outer) = self.lasting.split_at(self.span().len());
        let span: Vec<Place> = self.places(inner).collect();
        let endings: Vec<Place> = self.places(&self.ending).collect();
        let prices = self.prices(problem, &span);

        let stays_together = span.iter().enumerate().all(|(at, place)| place.to == at);

        let mut least = vec![0; span.len()];
        for outer in self.places(outer) {
            least.fill(i16::MAX);
            for ending in &endings {
                let costs = &before[outer.from + ending.from..][..span.len()];
                let prices =
                    &prices[self.wrapped(outer.count + ending.count) as usize * span.len()..][..span.len()];
                // Every CPU has a signed 16-bit vector minimum, so the top bit is flipped to use it.
                for ((least, &cost), &price) in least.iter_mut().zip(costs).zip(prices) {
                    *least = (*least).min((cost + price) as i16 ^ i16::MIN);
                }
            }
            let (after, least) =
                (&mut after[outer.to..], least.iter().map(|least| (least ^ i16::MIN) as u16));
            // A span that stays together is copied in vectors, which saves an eighth of Rubik's Clock's time.
            match stays_together {
                true => after.iter_mut().zip(least).for_each(|(cost, least)| *cost = least),
                false => span.iter().zip(least).for_each(|(place, least)| after[place.to] = least),
            }
        }
    }
}
