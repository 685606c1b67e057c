//! Endgame tablebases for small puzzles: an optimal answer or a definite "impossible", at once.
//!
//! [`Tables`] is a folder of tables. A solver answers from it, and solves on the spot, with the
//! same result, whatever no table covers.
//!
//! ```
//! use puztab::{Request, Source, Tables, dials, hourglass};
//!
//! # let folder = tempfile::tempdir()?;
//! let tables = Tables::at(folder.path());
//! tables.build(&Request::Hourglass(hourglass::Range::new(30, 30)?), |_| {})?;
//!
//! let puzzle = hourglass::Puzzle::new(&[13, 11], 27)?;
//! let answer = hourglass::Solver::new(&tables).solve(&puzzle, &Default::default())?;
//! assert_eq!(answer.source(), Source::Table);
//! assert_eq!(answer.plans()[0].to_string(), "start AB 11 B 2 (AB 2)x7");
//!
//! let clocks = dials::Definition::built_in("clocks")?;
//! let answer = dials::Solver::new(&tables, clocks).solve(&[3, 3, 0, 2, 2, 2, 2, 1, 2].into())?;
//! assert_eq!(answer.source(), Source::Search);
//! assert_eq!(answer.counts(), Some(&[0, 0, 0, 1, 1, 0, 0, 1, 1][..]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The library never prints or exits. Building, verifying and surveying run on rayon's current
//! thread pool.

pub mod dials;
mod error;
mod grade;
pub mod hourglass;
mod limits;
mod probe;
mod progress;
mod request;
mod store;
mod survey;
mod tables;

pub use error::{Error, ErrorKind};
pub use grade::{Grade, Verdict};
pub use probe::{Notice, Source};
pub use progress::{Estimate, Progress};
pub use request::Request;
pub use survey::Stats;
pub use tables::{Built, TableInfo, Tables};
