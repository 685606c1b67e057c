//! Hourglass puzzles: measure a target with two or more glasses, in the fewest steps or with the
//! least setup.
//!
//! ```
//! use puztab::Tables;
//! use puztab::hourglass::{Cost, Options, Puzzle, Solver};
//!
//! let mut options = Options::default();
//! options.depth = Some(12);
//! let answer = Solver::new(&Tables::none()).solve(&Puzzle::new(&[13, 11], 27)?, &options)?;
//! assert_eq!(answer.plans()[0].cost(), Cost { steps: 10, setup: 13 });
//! assert_eq!(answer.least_setup(), Some(Cost { steps: 18, setup: 0 }));
//! # Ok::<(), puztab::Error>(())
//! ```

mod answer;
pub(crate) mod generate;
mod grade;
mod graph;
mod kernel;
mod line;
mod notation;
mod plan;
mod plan_text;
mod puzzle;
mod replay;
mod route;
mod search;
mod solver;
mod survey;
mod sweep;
pub(crate) mod table;
mod times;
pub(crate) mod verify;
mod walker;

pub use answer::{Answer, Status};
pub use plan::{Flip, Plan, Run};
pub use puzzle::{Cost, Glasses, Options, Prefer, Puzzle};
pub use solver::Solver;
pub use table::Range;
pub use times::Times;
