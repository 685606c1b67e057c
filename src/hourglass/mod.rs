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
mod notation;
mod present;
mod rules;
mod solve;
mod solver;
mod survey;
pub(crate) mod table;

pub use answer::Answer;
pub use present::instructions::Instruction;
pub use present::report::Report;
pub use rules::{Cost, Flip, Glasses, Options, Plan, Prefer, Puzzle, Run};
pub use solver::Solver;
pub use survey::times::Times;
pub use table::Range;
