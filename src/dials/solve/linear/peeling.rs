//! Peeling: the steps of Gaussian elimination that make a sparse puzzle no denser. They take a tree apart whole,
//! where a chase would leave a third of its moves free.
//!
//! A step uses one dial to express one move by that dial's other moves, and takes the move out of every other
//! dial. It is made only where the dial has at most two moves left, or the move at most two dials. The *core* is
//! the puzzle that is left. It keeps the numbers of all dials and moves, but those of the steps play no part in it.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::modular::inverse;
use super::quiet::{Column, QuietPatterns};
use super::witness::Witness;
use crate::dials::rules::{Rules, Turns};
use crate::limits;

/// The most amounts of a puzzle that is peeled, and the most that the steps may read and change in all.
const MOST_AMOUNTS: usize = 1 << 22;
const MOST_STEP_WORK: usize = 1 << 24;

/// Moves or dials, each with a factor.
type Terms = SmallVec<[(u32, u16); 2]>;

struct Step {
    dial: usize,
    move_index: usize,
    /// The move's count is this times the dial's offset, plus each of the `moves`' counts times its factor.
    factor: u32,
    moves: Terms,
    /// Each of these dials gains the dial's offset, times its factor.
    dials: Terms,
}

#[derive(Default)]
pub struct Peeling {
    modulus: u32,
    steps: Vec<Step>,
    /// The moves that turn something, but nothing in the core, and that no step expresses. Each has any count.
    loose: Vec<usize>,
}

/// A sparse matrix that is being eliminated. Its *lines* are the dials and then the moves.
struct Matrix {
    modulus: u32,
    dials: usize,
    /// Each amount that is not 0, by its two lines, the dial's first.
    amounts: FxHashMap<[u32; 2], u16>,
    /// For each line, the lines that it crosses at such an amount, and perhaps some that it no longer does.
    crossing: Vec<SmallVec<[u32; 4]>>,
    lengths: Vec<u32>,
    /// The lines that may have become short enough for a step.
    short: Vec<u32>,
}

impl Matrix {
    fn amount(&self, one: u32, other: u32) -> Option<u16> {
        self.amounts.get(&[one.min(other), one.max(other)]).copied()
    }

    fn add(&mut self, dial: u32, move_line: u32, amount: u32) {
        let before = self.amount(dial, move_line);
        let sum = (u32::from(before.unwrap_or(0)) + amount) % self.modulus;
        match sum {
            0 => self.amounts.remove(&[dial, move_line]),
            _ => self.amounts.insert([dial, move_line], sum as u16),
        };
        for (line, other) in [(dial, move_line), (move_line, dial)] {
            let length = &mut self.lengths[line as usize];
            *length = *length + u32::from(sum != 0) - u32::from(before.is_some());
            if before.is_none() && sum != 0 {
                self.crossing[line as usize].push(other);
            }
            if before.is_some() && (1..=2).contains(length) {
                self.short.push(line);
            }
        }
    }

    /// The lines that a `line` crosses, rising, with the amounts there.
    fn entries(&mut self, line: u32) -> Terms {
        let mut crossing = std::mem::take(&mut self.crossing[line as usize]);
        crossing.sort_unstable();
        crossing.dedup();
        let entries: Terms =
            crossing.iter().filter_map(|&other| Some((other, self.amount(line, other)?))).collect();
        self.crossing[line as usize] = entries.iter().map(|&(other, _)| other).collect();
        entries
    }

    /// Makes a step on a `line` of one or two amounts, if one of those has an inverse. Of two, it takes the one
    /// whose other line is shorter, since that is the line that is copied.
    fn step(&mut self, line: u32) -> Option<Step> {
        let modulus = self.modulus;
        let entries = (self.lengths[line as usize] <= 2).then(|| self.entries(line))?;
        let usable =
            entries.iter().filter_map(|&(other, amount)| Some((other, inverse(amount.into(), modulus)?)));
        let (other, inverse) = usable.min_by_key(|&(other, _)| self.lengths[other as usize])?;
        let (dial, move_line) = (line.min(other), line.max(other));
        let factor = modulus - inverse;

        let mut moves = self.entries(dial);
        moves.iter().for_each(|&(other, amount)| self.add(dial, other, modulus - u32::from(amount)));
        moves.retain(|&mut (other, _)| other != move_line);
        let dials = self.entries(move_line);
        dials.iter().for_each(|&(other, amount)| self.add(other, move_line, modulus - u32::from(amount)));
        let scaled = |amount: u16| (u32::from(amount) * factor % modulus) as u16;
        let dials: Terms = dials.iter().map(|&(other, amount)| (other, scaled(amount))).collect();
        for (&(other_dial, times), &(other_move, amount)) in
            dials.iter().flat_map(|dial| moves.iter().map(move |each| (dial, each)))
        {
            self.add(other_dial, other_move, u32::from(times) * u32::from(amount));
        }
        let moves =
            moves.iter().map(|&(other, amount)| (other - self.dials as u32, scaled(amount))).collect();
        Some(Step { dial: dial as usize, move_index: move_line as usize - self.dials, factor, moves, dials })
    }
}

impl Peeling {
    /// Peels a puzzle whose dials have equal positions, and gives the core's moves too. `None` if it is too dense.
    pub fn new(rules: &Rules) -> Option<(Self, Turns)> {
        let (turns, dials, modulus) = (&rules.turns, rules.positions.len(), rules.positions[0].into());
        let amounts = (0..turns.len()).map(|move_index| turns.of(move_index).len()).sum();
        if amounts > MOST_AMOUNTS {
            return None;
        }
        let lines = dials + turns.len();
        let mut matrix = Matrix {
            modulus,
            dials,
            amounts: FxHashMap::with_capacity_and_hasher(amounts, Default::default()),
            crossing: vec![SmallVec::new(); lines],
            lengths: vec![0; lines],
            short: (0..lines as u32).rev().collect(),
        };
        for move_index in 0..turns.len() {
            rules.remainders(move_index).for_each(|(dial, amount)| {
                matrix.add(dial as u32, (dials + move_index) as u32, amount.into())
            });
        }

        let mut steps = Vec::new();
        let mut is_loose =
            Vec::from_iter((0..turns.len()).map(|move_index| !turns.of(move_index).is_empty()));
        let mut work = 0;
        while let Some(line) = matrix.short.pop().filter(|_| work < MOST_STEP_WORK) {
            let Some(step) = matrix.step(line) else { continue };
            work += (step.moves.len() + 1) * (step.dials.len() + 1);
            is_loose[step.move_index] = false;
            steps.push(step);
        }
        let mut core = Turns::with_room(turns.len());
        for (move_index, is_loose) in is_loose.iter_mut().enumerate() {
            let entries = matrix.entries((dials + move_index) as u32);
            *is_loose &= entries.is_empty();
            core.push(entries.into_iter().map(|(dial, amount)| (dial as usize, amount.into())));
        }
        let loose = (0..turns.len()).filter(|&move_index| is_loose[move_index]).collect();
        Some((Self { modulus, steps, loose }, core))
    }

    /// How many dials the steps have used up.
    pub fn dials(&self) -> usize {
        self.steps.len()
    }

    /// How many quiet patterns the steps have found beside those of the core.
    pub fn patterns(&self) -> usize {
        self.loose.len()
    }

    /// Turns an `offset` into that of the core, and returns what each step's dial had.
    pub fn reduce(&self, offset: &mut [u16]) -> Vec<u16> {
        let step = |step: &Step| {
            let value = std::mem::take(&mut offset[step.dial]);
            for &(dial, factor) in &step.dials {
                let sum = u32::from(offset[dial as usize]) + u32::from(factor) * u32::from(value);
                offset[dial as usize] = (sum % self.modulus) as u16;
            }
            value
        };
        self.steps.iter().map(step).collect()
    }

    /// Turns the `counts` that solve the core into those of the whole, given the `values` from [`Self::reduce`].
    pub fn complete(&self, values: &[u16], counts: &mut [u32]) {
        for (step, &value) in self.steps.iter().zip(values).rev() {
            let sum = u64::from(step.factor) * u64::from(value) + weighted(&step.moves, counts);
            counts[step.move_index] = (sum % u64::from(self.modulus)) as u32;
        }
    }

    /// Turns a `witness` of the core into one of the whole.
    pub fn complete_witness(&self, witness: &mut Witness) {
        for step in self.steps.iter().rev() {
            witness.weights[step.dial] =
                (weighted(&step.dials, &witness.weights) % u64::from(witness.modulus)) as u32;
        }
    }

    /// Turns the quiet `patterns` of the core into those of the whole. `None` if they are too many to hold.
    pub fn complete_patterns(&self, mut patterns: QuietPatterns) -> Option<QuietPatterns> {
        if self.steps.is_empty() {
            return Some(patterns);
        }
        let order = self.modulus;
        for &move_index in &self.loose {
            patterns.column_of[move_index] = patterns.columns.len() as u32;
            patterns.columns.push(Column { order, counts: vec![(patterns.count as u32, 1)] });
            patterns.count += 1;
        }
        let mut room = limits::QUIET_COUNTS;
        for step in self.steps.iter().rev() {
            let mut terms = Vec::new();
            for &(move_index, factor) in &step.moves {
                let counts = &patterns.columns[patterns.column_of[move_index as usize] as usize].counts;
                room = room.checked_sub(counts.len())?;
                terms.extend(
                    counts.iter().map(|&(pattern, count)| (pattern, count * u32::from(factor) % order)),
                );
            }
            terms.sort_unstable();
            let sum = |alike: &[(u32, u32)]| {
                (alike[0].0, alike.iter().fold(0, |sum, &(_, count)| (sum + count) % order))
            };
            let counts = terms
                .chunk_by(|one, next| one.0 == next.0)
                .map(sum)
                .filter(|&(_, count)| count != 0)
                .collect();
            patterns.column_of[step.move_index] = patterns.columns.len() as u32;
            patterns.columns.push(Column { order, counts });
        }
        patterns.with_orders(std::iter::repeat(order))
    }
}

/// The sum of the `values` that the `terms` name, each times its factor.
fn weighted(terms: &Terms, values: &[u32]) -> u64 {
    terms.iter().map(|&(place, factor)| u64::from(factor) * u64::from(values[place as usize])).sum()
}
