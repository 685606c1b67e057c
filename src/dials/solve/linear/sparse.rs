//! The system of a sparse puzzle, whether it is a board, a graph or a list of moves. It is
//! chased, after peeling if a chase alone would leave too many moves free.
//!
//! Both of those count every move modulo the dials' positions. A move that comes round sooner, as one that turns
//! dials of four positions by 2 does, is put right here.

use std::sync::Arc;

use super::chase::Chase;
use super::chase::order::ChaseOrder;
use super::echelon::radices;
use super::group::Group;
use super::peeling::Peeling;
use super::quiet::QuietPatterns;
use super::witness::Witness;
use crate::dials::rules::spec::too_many_free_moves;
use crate::dials::rules::{Board, Metric, Rules, State};
use crate::error::Result;
use crate::primes::prime_factors;

pub struct Sparse {
    /// It has no steps unless they were needed.
    peeling: Peeling,
    chase: Chase,
    /// Each move's order. `None` if all that turn anything have the modulus as theirs.
    orders: Option<Vec<u32>>,
}

impl Sparse {
    /// All dials must have equal positions. `board` is where they stand, if each has a press.
    pub fn new(rules: &Arc<Rules>, board: Option<&Board>) -> Result<Self> {
        let chased = ChaseOrder::choose(rules, board).map(|order| Self::chased(rules, order));
        chased.or_else(|| Self::peeled(rules)).ok_or_else(too_many_free_moves)
    }

    pub fn chased(rules: &Arc<Rules>, order: ChaseOrder) -> Self {
        Self::of_parts(rules, Peeling::default(), Chase::new(rules, order))
    }

    /// `None` if the core is still past the limits of a chase.
    pub fn peeled(rules: &Rules) -> Option<Self> {
        let (peeling, turns) = Peeling::new(rules)?;
        let core =
            Arc::new(Rules { turns, positions: rules.positions.clone(), goal: rules.goal.clone(), ..*rules });
        let chase = Chase::new(&core, ChaseOrder::choose(&core, None)?);
        Some(Self::of_parts(rules, peeling, chase))
    }

    fn of_parts(rules: &Rules, peeling: Peeling, chase: Chase) -> Self {
        Self { peeling, chase, orders: (!rules.turns.are_all_ones()).then(|| rules.orders().collect()) }
    }

    /// The group of the small puzzle that is left.
    pub fn group(&self) -> &Group {
        &self.chase.group
    }

    pub fn pattern_count(&self) -> usize {
        self.chase.group.null_space().len() + self.peeling.patterns()
    }

    /// Some counts, each below its move's order, that bring `offset` to zero, if any do.
    pub fn solve(&self, mut offset: State) -> Option<Vec<u32>> {
        let values = self.peeling.reduce(&mut offset.0);
        let mut counts = self.chase.solve(offset)?;
        self.peeling.complete(&values, &mut counts);
        counts.iter_mut().zip(self.orders.iter().flatten()).for_each(|(count, order)| *count %= order);
        Some(counts)
    }

    pub fn signed(&self, counts: Vec<u32>, metric: Metric) -> Vec<i32> {
        let counts = counts.into_iter();
        match &self.orders {
            Some(orders) => counts.zip(orders).map(|(count, &order)| metric.signed(count, order)).collect(),
            None => counts.map(|count| metric.signed(count, self.chase.modulus())).collect(),
        }
    }

    pub fn quiet_patterns(&self) -> Option<QuietPatterns> {
        let patterns = self.peeling.complete_patterns(self.chase.quiet_patterns()?)?;
        match &self.orders {
            Some(orders) => patterns.with_orders(orders.iter().copied()),
            None => Some(patterns),
        }
    }

    fn of_core(&self, offset: &State) -> State {
        let mut offset = offset.clone();
        self.peeling.reduce(&mut offset.0);
        offset
    }

    pub fn is_solvable(&self, offset: &State) -> bool {
        self.chase.is_solvable(&self.of_core(offset))
    }

    pub fn witness(&self, offset: &State) -> Option<Witness> {
        let mut witness = self.chase.witness(&self.of_core(offset))?;
        self.peeling.complete_witness(&mut witness);
        Some(witness)
    }

    /// As [`Group::strides`], for some order of the dials.
    pub fn strides(&self) -> Vec<u32> {
        let mut strides = self.chase.group.strides();
        // The dials that peeling has used up are among those that the core does not turn.
        strides
            .resize(strides.len() + self.chase.unturned_dials() - self.peeling.dials(), self.chase.modulus());
        strides.resize(self.chase.dials(), 1);
        strides
    }

    /// Factors whose product is the number of solutions that each solvable state has.
    pub fn solutions(&self) -> Vec<u32> {
        let modulus = self.chase.modulus();
        let factors =
            radices(self.chase.group.null_space()).into_iter().chain(vec![modulus; self.peeling.patterns()]);
        let mut primes = Vec::from_iter(factors.flat_map(prime_factors));
        // Counts that differ by a move's own order are one solution.
        let early = self.orders.iter().flatten().filter(|&&order| order > 1);
        let mut repeats = Vec::from_iter(early.flat_map(|order| prime_factors(modulus / order)));
        primes.sort_unstable_by(|one, other| other.cmp(one));
        repeats.sort_unstable();
        primes.retain(|prime| repeats.pop_if(|repeat| repeat == prime).is_none());
        primes
    }
}
