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
//! assert_eq!(answer.plans()[0].to_string(), "start AB 11 B 2 (AB 2)x6 B 2");
//!
//! let clocks = dials::Definition::built_in("clocks")?;
//! let answer = dials::Solver::new(&tables, clocks).solve(&[3, 3, 0, 2, 2, 2, 2, 1, 2].into())?;
//! assert_eq!(answer.source(), Source::Search);
//! assert_eq!(answer.counts(), Some(&[0, 0, 0, 1, 1, 0, 0, 1, 1][..]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A solver's `report` gives the answer as a [`Report`]: in words, drawn, and through serde as JSON.
//!
//! `docs/rust.md` shows a whole use.
//!
//! The library never prints or exits. Building, verifying and surveying run on rayon's current
//! thread pool.

mod attempt;
mod budget;
mod catalog;
pub mod dials;
mod error;
pub mod hourglass;
mod limits;
mod outcome;
mod present;
mod primes;
mod progress;
mod proved;
mod remedy;
mod store;
mod survey;
mod tables;
pub mod text;

pub use attempt::Attempt;
pub use catalog::{Built, Request, TableInfo, Verified};
pub use error::{Error, ErrorKind};
pub use outcome::{Grade, Source, Status, Verdict};
pub use present::report::Report;
pub use present::worksheet::{SharedRules, Worksheet};
pub use progress::{Control, Estimate, Progress};
pub use proved::{Proved, VerifyMode};
pub use remedy::{BuildArgs, Remedy, Setting, Wording};
pub use survey::{Distribution, Draw, Picked, Pool};
pub use tables::Tables;

/// Runs the Rust in `docs/rust.md` as a doctest.
#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Manual;

/// Every instruction set that this CPU can run, the scalar one first.
#[cfg(test)]
fn levels() -> Vec<fearless_simd::Level> {
    use fearless_simd::Level;
    #[cfg(target_arch = "x86_64")]
    use fearless_simd::Simd;
    let mut levels = vec![Level::fallback(), Level::baseline(), Level::new()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [Level::new().as_sse4_2().map(Simd::level), Level::new().as_avx2().map(Simd::level)]
            .into_iter()
            .flatten(),
    );
    levels.dedup_by_key(|level| format!("{level:?}"));
    levels
}
