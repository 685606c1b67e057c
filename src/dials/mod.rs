//! Dial puzzles: The Clocks, Lights Out, geared locks, and any other whose moves
//! each add a fixed amount to each dial.
//!
//! `rules` defines puzzles, and `solver` answers their states from `table` or through `solve`. `notation`
//! reads and writes definitions, states and answers, `grade` checks someone's moves, `present` shows
//! answers, and `survey` covers many states at once.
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
mod grade;
mod notation;
#[cfg(test)]
mod plain;
mod present;
mod replay;
mod rules;
mod solve;
mod solver;
mod survey;
pub(crate) mod table;

pub use answer::Answer;
pub use notation::counting::{Counting, Notation};
pub use notation::definition::changes::Changes;
pub use notation::definition::description::{Description, Origin};
pub use notation::definition::edges::EdgeList;
pub use notation::definition::schema;
pub use notation::script::Script;
pub use notation::state::shape::{Extent, Likeness, LineShape};
pub use notation::state::{Given, StateText, Typed};
pub use present::proof::Proof;
pub use present::report::Report;
pub use present::steps::{ClockTurn, Step};
pub use present::view::{CellView, MoveView, PuzzleView};
pub use rules::{Definition, Goal, Grid, Look, Play, State};
pub use solver::{Effort, Solver};
pub use survey::explain::Explanation;
