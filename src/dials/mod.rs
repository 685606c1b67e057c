//! Dial puzzles: The Clocks, Lights Out, geared locks, and any other whose moves
//! each add a fixed amount to each dial.
//!
//! ```
//! use puztab::Tables;
//! use puztab::dials::{Definition, Grid, Solver};
//!
//! let board = Definition::built_in("lights-out")?.with_grid(Grid { rows: 3, columns: 3 })?;
//! let answer = Solver::new(&Tables::none(), board).solve(&[1; 9].into())?;
//! assert_eq!(answer.counts(), Some(&[1, 0, 1, 0, 1, 0, 1, 0, 1][..]));
//! # Ok::<(), puztab::Error>(())
//! ```

mod answer;
mod built_in;
mod chase;
mod classes;
mod counters;
mod counting;
mod decoder;
mod definition;
mod description;
mod direct;
mod echelon;
mod explain;
mod forms;
mod grade;
mod group;
mod index;
mod model;
mod packing;
mod pick;
#[cfg(test)]
mod plain;
mod render;
mod report;
mod run_search;
mod solver;
mod steps;
mod survey;
mod system;
pub(crate) mod table;
mod witness;
mod worksheet;

pub use answer::Answer;
use answer::Counts;
pub use definition::board::{Cell, Grid};

pub use definition::changes::Changes;
pub use definition::clock::Turn;
pub use definition::hours::Notation;
pub use definition::look::Look;
pub use definition::rules::Play;
pub use definition::script::Script;
pub use definition::state_text::{LineKind, StateText, Typed};
pub use definition::{Definition, Goal, State};
pub use description::{Description, Origin};
pub use explain::Explanation;
pub use report::Report;
pub use solver::Solver;
pub use steps::Step;
