//! `--grid auto`: each state brings its own board, and each size is prepared once.

use std::sync::{Arc, Mutex, PoisonError};

use puztab::dials::{Definition, Grid, Solver};
use puztab::{Error, Tables};
use rustc_hash::FxHashMap;

use super::DialFamily;
use crate::common::puzzle::Unsized;

/// Roughly the most memory that one cache of sizes may take.
const MOST_BYTES: usize = 128 << 20;

/// A cache with one value for each size. It is emptied whenever it would pass [`MOST_BYTES`].
struct BySize<T> {
    made: FxHashMap<Grid, T>,
    bytes: usize,
}

impl<T> BySize<T> {
    fn new() -> Self {
        Self { made: FxHashMap::default(), bytes: 0 }
    }

    /// Estimates a solver's memory: a matrix of up to 2,048 moves a side, some words for each cell, and
    /// perhaps a table.
    fn bytes_for(grid: Grid) -> usize {
        let cells = grid.rows * grid.columns;
        let side = if cells <= 1024 { cells } else { grid.rows.min(grid.columns) };
        (1 << 18) + 8 * side * side + 48 * cells
    }

    fn put(&mut self, grid: Grid, value: T) {
        if self.bytes + Self::bytes_for(grid) > MOST_BYTES {
            *self = Self::new();
        }
        self.bytes += Self::bytes_for(grid);
        self.made.insert(grid, value);
    }

    fn take(&mut self, grid: Grid) -> Option<T> {
        self.made.remove(&grid).inspect(|_| self.bytes -= Self::bytes_for(grid))
    }
}

/// Makes a puzzle's board in each size that is asked for, and caches it.
pub struct Sizes {
    puzzle: Unsized,
    boards: Mutex<BySize<Arc<DialFamily>>>,
}

impl Sizes {
    pub fn new(puzzle: Unsized) -> Self {
        Self { puzzle, boards: Mutex::new(BySize::new()) }
    }

    pub fn board(&self, grid: Grid) -> Result<Arc<DialFamily>, Error> {
        let mut boards = self.boards.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(board) = boards.made.get(&grid) {
            return Ok(Arc::clone(board));
        }
        let mut changes = self.puzzle.changes.clone();
        changes.grid = Some(grid);
        let board =
            Arc::new(DialFamily::new(self.puzzle.definition.clone().changed(&changes)?, changes.notation)?);
        boards.put(grid, Arc::clone(&board));
        Ok(board)
    }
}

/// The solver of the latest state, and a cache of the solvers of other sizes.
pub struct Solvers {
    pub current: Solver,
    /// The size that `current` solves; `None` until a state brings its own board.
    size: Option<Grid>,
    others: BySize<Solver>,
    tables: Tables,
}

impl Solvers {
    pub fn new(tables: &Tables, definition: &Definition) -> Self {
        let current = Solver::new(tables, definition.clone());
        Self { current, size: None, others: BySize::new(), tables: tables.clone() }
    }

    /// Solvers for a worker thread. Workers never get mixed sizes, so only `current` is carried over.
    pub fn for_lookups(&self) -> Self {
        Self {
            current: self.current.for_lookups(),
            size: None,
            others: BySize::new(),
            tables: Tables::none(),
        }
    }

    /// Makes the solver of a state's own board the current one.
    pub fn switch_to(&mut self, board: &Definition) {
        let Some(size) = board.grid().filter(|&size| Some(size) != self.size) else { return };
        let next = self.others.take(size).unwrap_or_else(|| Solver::new(&self.tables, board.clone()));
        let last = std::mem::replace(&mut self.current, next);
        if let Some(last_size) = self.size.replace(size) {
            self.others.put(last_size, last);
        }
    }
}
