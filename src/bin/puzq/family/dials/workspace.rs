//! What a thread keeps from row to row: the command's solver, and one bounded cache of the puzzles that rows
//! have described, each with its solver.

use std::sync::Arc;

use puztab::dials::{Counting, Effort, Goal, Solver};
use puztab::{Error, Tables};
use rustc_hash::FxHashMap;

use super::variant::{Key, Variant};
use crate::common::bar;
use crate::common::failure::Failure;

/// Roughly the most memory that the cache holds, beside the solver in use. Past that it is emptied.
const MOST_BYTES: usize = 128 << 20;
/// What every entry is charged for, at least. It bounds the number of entries, and so of mapped tables.
const ENTRY_BYTES: usize = 1 << 17;

/// What the flags ask of every solver's search.
#[derive(Clone, Copy, Default)]
pub struct SearchOptions {
    pub effort: Effort,
    pub is_best_effort: bool,
}

impl SearchOptions {
    fn solver(self, tables: &Tables, variant: &Variant) -> Solver {
        let mut solver = Solver::new(tables, variant.definition.clone());
        solver.set_effort(self.effort);
        solver.set_best_effort(self.is_best_effort);
        solver.watch(bar::for_long_jobs("searching"));
        solver
    }
}

struct Entry {
    variant: Arc<Variant>,
    solver: Option<Solver>,
    /// The memory that the cache has counted for this entry.
    bytes: usize,
}

pub struct Workspace {
    /// How the last row that showed it counts its numbers.
    pub earlier: Option<Counting>,
    pub base: Solver,
    /// Whether a row may have left `base` aimed at its own goal.
    is_base_astray: bool,
    /// `None` on a worker thread, which leaves rows with rules of their own to the main one.
    tables: Option<Tables>,
    search: SearchOptions,
    cache: FxHashMap<Key, Entry>,
    bytes: usize,
    /// The variant that was solved last, unless that was the base.
    last: Option<Arc<Variant>>,
}

impl Workspace {
    pub fn new(tables: &Tables, base: &Variant, search: SearchOptions) -> Self {
        Self::with(search.solver(tables, base), Some(tables.clone()), search)
    }

    pub fn for_worker(&self) -> Self {
        Self { is_base_astray: self.is_base_astray, ..Self::with(self.base.for_lookups(), None, self.search) }
    }

    fn with(base: Solver, tables: Option<Tables>, search: SearchOptions) -> Self {
        Self {
            earlier: None,
            base,
            is_base_astray: false,
            tables,
            search,
            cache: FxHashMap::default(),
            bytes: 0,
            last: None,
        }
    }

    /// The variant of this `key`, which `make` is called for unless it is in the cache.
    pub fn variant(
        &mut self,
        key: Key,
        make: impl FnOnce(Key) -> Result<Variant, Failure>,
    ) -> Result<Arc<Variant>, Failure> {
        if self.tables.is_none() {
            return Err(Failure::input("a worker reads only the command's own puzzle"));
        }
        if let Some(entry) = self.cache.get(&key) {
            return Ok(Arc::clone(&entry.variant));
        }
        Ok(Arc::clone(&self.entry(&make(key)?.into()).variant))
    }

    /// The variant's entry, which is made anew if the cache has been emptied since.
    fn entry(&mut self, variant: &Arc<Variant>) -> &mut Entry {
        if self.bytes > MOST_BYTES {
            self.cache.retain(|key, _| *key == variant.key);
            self.bytes = self.cache.values().map(|entry| entry.bytes).sum();
        }
        self.cache.entry(variant.key.clone()).or_insert_with(|| {
            self.bytes += variant.memory_bytes() + ENTRY_BYTES;
            Entry { variant: Arc::clone(variant), solver: None, bytes: variant.memory_bytes() + ENTRY_BYTES }
        })
    }

    /// The solver of a `variant`, or else of the `base`, aimed at `goal`, or else at its own.
    #[inline(always)]
    pub fn solver(
        &mut self,
        base: &Variant,
        variant: Option<&Arc<Variant>>,
        goal: Option<&Goal>,
    ) -> Result<&mut Solver, Error> {
        if let Some(variant) = variant {
            let solver = self.cached_solver(variant);
            return solver.aim_at(goal.unwrap_or(&variant.goal)).map(|()| solver);
        }
        if self.last.is_some() {
            self.count_last();
        }
        if goal.is_some() || self.is_base_astray {
            self.base.aim_at(goal.unwrap_or(&base.goal))?;
            self.is_base_astray = goal.is_some();
        }
        Ok(&mut self.base)
    }

    fn cached_solver(&mut self, variant: &Arc<Variant>) -> &mut Solver {
        self.count_last();
        self.last = Some(Arc::clone(variant));
        let solver = self.entry(variant).solver.take().unwrap_or_else(|| self.new_solver(variant));
        self.entry(variant).solver.insert(solver)
    }

    fn new_solver(&mut self, variant: &Variant) -> Solver {
        let tables = self.tables.take().unwrap_or_else(Tables::none);
        let solver = self.search.solver(&tables, variant);
        // Rows may have many rules, and one suggestion to build a table is enough.
        self.tables = Some(tables.without_suggestions());
        solver
    }

    /// Counts the memory of the solver that was used last, which may have made a table in it.
    fn count_last(&mut self) {
        let Some(entry) = self.last.take().and_then(|last| self.cache.get_mut(&last.key)) else { return };
        let bytes = entry.variant.memory_bytes()
            + ENTRY_BYTES
            + entry.solver.as_ref().map_or(0, Solver::memory_bytes);
        self.bytes = self.bytes - entry.bytes + bytes;
        entry.bytes = bytes;
    }

    pub fn take_fallback(&mut self) -> Option<Error> {
        match &self.last {
            Some(last) => self.cache.get_mut(&last.key)?.solver.as_mut()?.take_fallback(),
            None => self.base.take_fallback(),
        }
    }
}
