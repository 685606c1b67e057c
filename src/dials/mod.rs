//! Dial puzzles: The Clocks, Lights Out, geared locks, and any other whose moves commute and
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
mod definition;
mod definition_file;
mod direct;
mod encoding;
pub(crate) mod generate;
mod grade;
mod group;
mod index;
mod product;
mod rules;
mod solver;
mod survey;
mod sweep;
pub(crate) mod table;
pub(crate) mod verify;

pub use answer::{Answer, Share};
pub use definition::{Definition, Goal, Grid, State};
pub use solver::Solver;
