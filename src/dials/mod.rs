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
mod counts;
mod definition;
mod direct;
mod draw;
mod echelon;
mod explain;
mod grade;
mod group;
mod index;
mod pick;
mod product;
mod report;
mod solver;
mod spelling;
mod survey;
pub(crate) mod table;
mod witness;
mod worksheet;

use answer::Counts;
pub use answer::{Answer, Share};
pub use definition::board::{Cell, Grid};
pub(crate) use definition::changes::CUSTOM;
pub use definition::changes::Changes;
pub use definition::rules::Play;
pub use definition::state_text::{Extent, Notation, StateText};
pub use definition::{Definition, Goal, State};
pub use explain::Explanation;
pub use report::{Form, Report};
pub use solver::Solver;
