//! Hourglass puzzles: measure a target with two or more glasses, in the fewest steps or with the least setup
//! (the minutes before the timer starts). A plan with no setup is *perfect*. A puzzle's *front* is its Pareto
//! front: the plans that no other beats on both steps and setup.
//!
//! `rules` defines puzzles and plans, and `solver` answers them from `table` or through `solve`. `notation`
//! reads and writes plans, `grade` checks someone's plan, `present` shows answers, and `survey` covers many
//! puzzles at once.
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
pub use rules::{Cost, Flip, Glasses, Options, Plan, Prefer, Puzzle, Run, Unit};
pub use solver::Solver;
pub use survey::times::Times;
pub use table::Range;
