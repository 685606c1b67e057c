//! The states that have been picked, and the work budget that is left for finding more. A draw fills one
//! *bucket* at a time: there is one for each length, or one for a whole pool.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use rustc_hash::FxHashSet;

use super::symmetry::Symmetries;
use crate::dials::rules::State;
use crate::dials::solver::Solver;
use crate::error::{Error, Result};
use crate::limits;
use crate::progress::Meter;
use crate::survey::{Draw, Picked, Pool};

pub struct Selection<'a> {
    pub solver: &'a mut Solver,
    pub draw: &'a Draw,
    pub picked: Vec<Picked<State>>,
    /// Where the current bucket begins in `picked`, and a digest of each of its states, to reject repeats.
    bucket_start: usize,
    digests: FxHashSet<u64>,
    /// The symmetries under which two states count as the same; empty unless the draw asks for distinct states.
    symmetries: Symmetries,
    /// The work that may still be done with no find. Each find earns more, so a pick
    /// goes on for as long as it keeps finding. Only two finds' worth can be saved up, so one that has stopped finding
    /// is refused within seconds.
    work_left: u64,
    meter: Meter<'static>,
}

pub fn digest(state: &State) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(state)
}

impl<'a> Selection<'a> {
    pub fn new(solver: &'a mut Solver, draw: &'a Draw) -> Self {
        let mut meter = solver.handle.meter();
        meter.expect((draw.buckets().count() * draw.count) as u64);
        let symmetries =
            if draw.distinct { Symmetries::of(solver.definition()) } else { Symmetries::default() };
        Self {
            solver,
            draw,
            symmetries,
            picked: Vec::new(),
            bucket_start: 0,
            digests: FxHashSet::default(),
            work_left: 0,
            meter,
        }
    }

    /// As much as one proof may take, but never less than at the usual effort.
    fn work_for_a_find(&self) -> u64 {
        self.solver.effort.proof_work().max(limits::DIAL_SEARCH_WORK)
    }

    pub fn begin_bucket(&mut self) {
        self.bucket_start = self.picked.len();
        self.digests.clear();
        self.work_left = self.work_for_a_find();
    }

    /// Empties the current bucket, renews its work budget, and returns the picks that it held.
    pub fn restart_bucket(&mut self) -> Vec<Picked<State>> {
        let taken = self.picked.split_off(self.bucket_start);
        self.begin_bucket();
        taken
    }

    pub fn is_bucket_full(&self) -> bool {
        self.picked.len() - self.bucket_start >= self.draw.count
    }

    /// Charges `work` to the work budget, and returns whether any is left.
    pub fn spend(&mut self, work: u64) -> bool {
        self.work_left = self.work_left.saturating_sub(work);
        self.work_left > 0
    }

    /// The length of a state's optimal answer. Any search for it is charged to the work budget.
    pub fn length_of(&mut self, state: &State) -> Result<Option<u64>> {
        self.meter.step(0)?;
        let work_before = self.solver.search_work;
        let length = self.solver.optimal_length(state)?;
        self.spend(self.solver.search_work - work_before);
        Ok(length)
    }

    /// The length to give a state from the solvable pool.
    pub fn pool_length_of(&mut self, state: &State) -> Result<u64> {
        if self.draw.skips_lengths { Ok(0) } else { Ok(self.length_of(state)?.unwrap_or(0)) }
    }

    /// Keeps a state if it is new, its optimal answer has this length, and it meets the draw's conditions.
    pub fn offer(&mut self, state: State, length: u64, is_length_known: bool) -> Result<()> {
        let digest = digest(&self.symmetries.least_image(&state));
        let work_before = self.solver.search_work;
        let is_kept = !self.digests.contains(&digest)
            && (is_length_known || self.solver.optimal_length(&state)? == Some(length))
            && (!self.draw.unique
                || self.solver.count_optimal(&state)?.is_some_and(|optimum| optimum.ties == 1));
        self.spend(self.solver.search_work - work_before);
        if is_kept {
            self.check_room(&state)?;
            self.digests.insert(digest);
            self.picked.push(Picked { length, puzzle: state });
            let earned = self.work_for_a_find();
            self.work_left = self.work_left.min(earned) + earned;
        }
        self.meter.step(is_kept.into())
    }

    fn check_room(&self, state: &State) -> Result<()> {
        let most = limits::PICKED_DIALS / state.len();
        if self.picked.len() < most {
            return Ok(());
        }
        Err(Error::limit(format_args!(
            "more than {most} states of so many dials are past the limit; ask for fewer"
        )))
    }

    /// The error for a draw that has reached its limit before finding enough states.
    pub fn too_few(&self) -> Error {
        let unique = if self.draw.unique { " with a unique answer" } else { "" };
        let found = match self.picked.len() {
            0 => format!("no such puzzle{unique} turned up within the search limit; ask"),
            found => format!(
                "only {found} of the puzzles{unique} turned up within the search limit; ask for fewer, or"
            ),
        };
        let other = if self.draw.pool == Pool::EachLength { "a more usual length" } else { "any puzzle" };
        Error::limit(format_args!("{found} for {other}"))
    }
}
