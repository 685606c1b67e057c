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
mod grade;
mod memory;
mod pair;
mod pick;
mod plain;
mod plan;
mod puzzle;
mod render;
mod report;
mod sand;
mod search;
mod solver;
mod survey;
pub(crate) mod table;
mod worksheet;

pub use answer::Answer;
pub use plan::instructions::Instruction;
pub use plan::{Plan, Run};
pub use puzzle::{Cost, Glasses, Options, Prefer, Puzzle};
pub use report::Report;
pub use sand::Flip;
pub use search::times::Times;
pub use solver::Solver;
pub use table::Range;
